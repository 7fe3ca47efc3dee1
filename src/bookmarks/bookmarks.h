/* Named times in a log, kept in the user's data folder.
 *
 * They are filed under the log's contents, not its name: they follow a log that is moved,
 * compressed or added to, and another run that overwrites it starts with none. */
#pragma once

#include "model/log.h"

typedef struct
{
  HecTime time; /* No two of a log's have the same. */
  char *name;
  gboolean inherited; /* From the run that was open before a reload, and not stored for this one. */
  HecTime length;     /* 0 unless it marks a range that begins at @time. */
} HecBookmark;

/* Returns: (transfer full): the file that holds, or would hold, @log's bookmarks */
char *hec_bookmarks_locate (const HecLog *log, GError **error);

/* Returns: (transfer full) (element-type HecBookmark): an empty list */
GArray *hec_bookmarks_new (void);

/* Adds a copy of @bookmark in time order, unless there is already one at that time. */
void hec_bookmarks_insert (GArray *bookmarks, const HecBookmark *bookmark);

/* Returns: the index of the one at @time, or HEC_NONE */
gint hec_bookmarks_find (const GArray *bookmarks, HecTime time);

/* Returns: (transfer full): those in @file, which need not exist; %NULL if it is damaged or is from
 * a newer version */
GArray *hec_bookmarks_load (const char *file, GError **error);

/* Adds or renames the bookmark at @time, or removes it if @name is %NULL. What other windows have
 * stored meanwhile is kept, and a file that cannot be loaded is left as it is. */
gboolean hec_bookmarks_store (const char *file, HecTime time, const char *name, GError **error);

/* The same for a bookmark at the start of @range. If that is empty, its length stays as it is. */
gboolean
hec_bookmarks_store_range (const char *file, HecRange range, const char *name, GError **error);

/* Returns: (transfer full): its name, fit to be shown */
char *hec_bookmark_describe (const HecBookmark *self);
