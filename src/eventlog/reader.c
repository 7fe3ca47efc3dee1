#include "config.h"

#include "eventlog/reader.h"

#include "base/input-limits.h"
#include "eventlog/problems.h"
#include "eventlog/scanner.h"

static gboolean
lacks_header (HecSource *source)
{
  gsize size = MIN (source->size, HEC_MAX_HEADER_SIZE);
  g_autofree guint8 *data = g_malloc (size);
  g_autoptr (HecHeader) header = NULL;
  g_autoptr (GError) error = NULL;

  if (size < HEC_MAX_HEADER_SIZE && hec_source_read (source, 0, data, size, NULL))
    header = hec_header_parse (data, size, &error);
  return header == NULL && g_error_matches (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT);
}

gboolean
hec_reader_await_header (HecSource *source, HecMonitor *monitor, GError **error)
{
  HecSourceState state = HEC_SOURCE_GROWN;

  while (state == HEC_SOURCE_GROWN && lacks_header (source))
    if (!hec_source_wait (source, &state, monitor, error) ||
        !hec_source_refresh (source, monitor, error))
      return FALSE;
  return TRUE;
}

HecReader *
hec_reader_new (HecSource *source, GError **error)
{
  g_autoptr (HecReader) self = g_new0 (HecReader, 1);

  self->source = source;
  self->headers = g_ptr_array_new_with_free_func ((GDestroyNotify) hec_header_free);
  self->streams = g_ptr_array_new_with_free_func ((GDestroyNotify) hec_stream_free);
  g_ptr_array_add (self->streams, hec_stream_new (HEC_NONE));
  self->scanner = hec_scanner_new (self, error);
  return self->scanner != NULL ? g_steal_pointer (&self) : NULL;
}

void
hec_reader_free (HecReader *self)
{
  g_clear_pointer (&self->scanner, hec_scanner_free);
  g_ptr_array_unref (self->streams);
  g_ptr_array_unref (self->headers);
  hec_source_free (self->source);
  g_free (self);
}

gboolean
hec_reader_scan (HecReader *self, gboolean may_grow, HecMonitor *monitor, GError **error)
{
  return hec_scanner_run (self->scanner, may_grow, monitor, error);
}

void
hec_reader_list_problems (const HecReader *self, GArray *problems)
{
  hec_scanner_list_problems (self->scanner, problems);
  hec_source_list_problems (self->source, problems);
  for (guint i = 0; i < self->streams->len; i++)
    hec_problems_add_all (problems, ((HecStream *) self->streams->pdata[i])->problems);
}

guint64
hec_reader_count (const HecReader *self, HecEventKind kind)
{
  guint64 count = 0;

  for (guint i = 0; i < self->streams->len; i++)
    count += ((HecStream *) self->streams->pdata[i])->counts[kind];
  return count;
}

HecTime
hec_reader_known_until (const HecReader *self, const HecStream *stream)
{
  const HecBlock *last = stream != NULL ? hec_stream_last_block (stream) : NULL;

  if (last == NULL)
    return self->complete && self->n_breaks == 0 ? HEC_TIME_MAX : 0;
  if (last->cut || hec_scanner_is_inside (self->scanner, stream))
    return MAX (stream->indexed.latest, 0);
  if (self->complete && stream->n_breaks == self->n_breaks)
    return HEC_TIME_MAX;
  return MAX (MAX (last->closed, stream->indexed.latest), 0);
}
