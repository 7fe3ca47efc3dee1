/* The bytes of a log, readable at any offset by any number of threads. They may come from a file,
 * "-" for standard input, a FIFO or a socket, and be compressed with gzip or zstd. */
#pragma once

#include "base/basics.h"

#include <sys/stat.h>

#define HEC_FINGERPRINT_SIZE 256

typedef struct HecSpool HecSpool;

typedef struct
{
  int fd;
  goffset size;                  /* When it was last refreshed. */
  const GError *damage;          /* nullable: why decompression stopped early */
  const GError *overflow;        /* nullable: why the rest of a pipe or a socket is thrown away */
  goffset dropped;               /* How much has been thrown away. */
  gboolean is_copy;              /* @fd is a temporary file. */
  goffset max_growth;            /* The most that one refresh takes in; 0 for no limit. */
  GSocketConnection *connection; /* nullable: the socket that it comes from */

  /*< private >*/
  HecSpool *spool;
  gboolean is_frozen;
  char *path;           /* nullable: the regular file that it came from */
  struct stat original; /* Of that file. */

  /* The bytes before @size, which another run would not repeat. */
  guint8 fingerprint[HEC_FINGERPRINT_SIZE];
  gsize fingerprint_size;
} HecSource;

typedef enum
{
  HEC_SOURCE_UNCHANGED,
  HEC_SOURCE_GROWN,    /* A refresh would find more of the same log. */
  HEC_SOURCE_ENDED,    /* A pipe or a socket has closed, and all of it has been taken in. */
  HEC_SOURCE_REPLACED, /* The file now holds something else. */
  HEC_SOURCE_DELETED,
} HecSourceState;

/* Waits for the end of a pipe or a socket, unless it is to be followed. */
HecSource *hec_source_open (const char *path, gboolean follow, HecMonitor *monitor, GError **error);

/* Opens a regular file as it is, even if it is compressed, and refuses anything else. */
HecSource *hec_source_open_file (const char *path, GError **error);

/* Returns: (transfer full): another source of the same bytes, which may outlast @temporary */
HecSource *hec_source_share (const HecSource *temporary, GError **error);

/* Returns: an empty source in a nameless file on disk, to be written through its descriptor and
 * then refreshed */
HecSource *hec_source_new_temporary (GError **error);
void hec_source_free (HecSource *self);

/* For a temporary source: makes hec_source_check() watch the file that it was made from. */
void hec_source_set_origin (HecSource *self, const char *path);

/* Takes in what has been added to the log since. Nothing else may use the source meanwhile. */
gboolean hec_source_refresh (HecSource *self, HecMonitor *monitor, GError **error);

/* Takes in what a pipe or a socket has sent so far, and treats that as its end. */
gboolean hec_source_freeze (HecSource *self, GError **error);

/* Adds to @problems what was dropped from it, or could not be decompressed. */
void hec_source_list_problems (const HecSource *self, GArray *problems);

/* It is quick, and does not wait. */
HecSourceState hec_source_check (HecSource *self);

/* Returns: %FALSE for a pipe that has ended, and for a decompressed or translated copy */
gboolean hec_source_can_grow (HecSource *self);

/* Waits until it is not unchanged. Returns: %FALSE if cancelled */
gboolean
hec_source_wait (HecSource *self, HecSourceState *state, HecMonitor *monitor, GError **error);

/* Reads exactly @size bytes. Fails with %HEC_ERROR_FILE_CHANGED sooner than give another run's. */
gboolean
hec_source_read (HecSource *self, goffset offset, void *buffer, gsize size, GError **error);

/* Returns: whether @path, or standard input for "-", is a pipe or a socket */
gboolean hec_path_is_stream (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecSource, hec_source_free)
