/* The bytes of a log, readable at any offset by any number of threads. */
#pragma once

#include "eventlog/basics.h"

typedef struct
{
  int fd;
  goffset size; /* When it was last refreshed. */
} HecSource;

HecSource *hec_source_open (const char *path, HecMonitor *monitor, GError **error);

/* Returns: an empty source in a nameless file on disk, to be written through its descriptor and then
 * refreshed */
HecSource *hec_source_new_temporary (GError **error);
void hec_source_free (HecSource *self);

/* Takes in what has been added to the log since. */
gboolean hec_source_refresh (HecSource *self, HecMonitor *monitor, GError **error);

/* Reads exactly @size bytes. Fails with %HEC_ERROR_FILE_CHANGED if they are no longer there. */
gboolean
hec_source_read (HecSource *self, goffset offset, void *buffer, gsize size, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecSource, hec_source_free)
