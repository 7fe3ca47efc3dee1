/* A log's events, which stay on disk. The fields are for reading. */
#pragma once

#include "eventlog/source.h"
#include "eventlog/stream.h"

typedef struct HecScanner HecScanner;

typedef struct HecReader
{
  HecSource *source;
  GPtrArray *headers; /* HecHeader. A restarted log can have several, but most have one. */
  GPtrArray *streams; /* HecStream: that of no capability, then one for each by id */
  gboolean complete;  /* It ends in an end marker. */
  goffset first_end;  /* Just past its first end marker, or 0. */
  guint n_breaks;     /* Restarts, and places where whole blocks may be lost. */

  /*< private >*/
  HecScanner *scanner;
} HecReader;

/* For a log that is being written: waits until the source holds a whole header, or never will. */
gboolean hec_reader_await_header (HecSource *source, HecMonitor *monitor, GError **error);

/* Takes @source, which must begin with a header. */
HecReader *hec_reader_new (HecSource *source, GError **error);
void hec_reader_free (HecReader *self);

/* Finds the blocks in the part of the source that has not been scanned. While it @may_grow,
 * damage near its end is left until the bytes that it must be judged by have come. */
gboolean hec_reader_scan (HecReader *self, gboolean may_grow, HecMonitor *monitor, GError **error);

/* Adds all that was found wrong with the bytes so far. */
void hec_reader_list_problems (const HecReader *self, GArray *problems);

/* Returns: the number of events of @kind that have been indexed */
guint64 hec_reader_count (const HecReader *self, HecEventKind kind);

/* Returns: the time after which @stream's events may be missing, or HEC_TIME_MAX */
HecTime hec_reader_known_until (const HecReader *self, const HecStream *stream);

/* @capability may be HEC_NONE. Returns: (nullable) */
static inline HecStream *
hec_reader_stream (const HecReader *self, gint capability)
{
  guint index = capability + 1;
  return index < self->streams->len ? g_ptr_array_index (self->streams, index) : NULL;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecReader, hec_reader_free)
