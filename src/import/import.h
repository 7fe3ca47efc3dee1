/* Opens any kind of trace as a modern eventlog, translating those that are something else. */
#pragma once

#include "eventlog/problems.h"
#include "eventlog/source.h"

typedef struct HecHpReader HecHpReader;

/* Where a log came from. */
typedef struct HecImport
{
  char *name;           /* For display. */
  GPtrArray *inputs;    /* The path of each file, and then %NULL. */
  GArray *problems;     /* HecProblem: those of the original, which its translation cannot show. */
  HecSource *original;  /* nullable: the profile that was translated */
  gboolean was_stopped; /* A pipe or a socket had not ended when its listener had had enough. */

  /*< private >*/
  HecHpReader *hp;
} HecImport;

HecImport *hec_import_new (const char *path, const char *name);
void hec_import_free (HecImport *self);

/* Says when to stop reading a pipe or a socket that has not ended. */
typedef struct
{
  /* Asked many times a second, with the time since it was opened and the bytes that have come. */
  gboolean (*go_on) (HecTime elapsed, goffset size, gpointer user_data);
  gpointer user_data;
} HecListening;

/* As hec_source_open(), and waits for the header. @listening is nullable, and is only for a source
 * that is not followed. Of the translations, only that of a heap profile can grow. */
HecSource *hec_import_open (HecImport *self,
                            gboolean follow,
                            const HecListening *listening,
                            HecMonitor *monitor,
                            GError **error);

/* Returns: (transfer none): the source that grows or changes, given the one that was opened */
HecSource *hec_import_get_watched (const HecImport *self, HecSource *opened);

/* As hec_source_check() and hec_source_can_grow(), but of the original if there is one. */
HecSourceState hec_import_check (const HecImport *self, HecSource *opened);
gboolean hec_import_can_grow (const HecImport *self, HecSource *opened);

/* As hec_source_refresh() of the source that was @opened, having translated what is new. */
gboolean
hec_import_refresh (HecImport *self, HecSource *opened, HecMonitor *monitor, GError **error);

/* Adds the trace that @path belongs to to @seen, a set of strings that it owns.
 * Returns: %FALSE if it is one of several files of a trace that is there already */
gboolean hec_import_is_new_trace (GHashTable *seen, const char *path);

/* Adds the original's problems to those found in its translation. */
void hec_import_list_problems (const HecImport *self, GArray *problems);
