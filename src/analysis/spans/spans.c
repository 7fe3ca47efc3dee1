#include "config.h"

#include "analysis/spans/spans-private.h"

#include "analysis/spans/conventions.h"
#include "analysis/threads/replay.h"
#include "eventlog/reader.h"
#include "model/runtime.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

gboolean
hec_log_may_have_spans (const HecLog *log)
{
  for (const HecSpanConvention *const *next = hec_span_conventions (); *next != NULL; next++)
    if (hec_reader_count (log->reader, (*next)->kinds[0]) > 0)
      return TRUE;
  return FALSE;
}

gboolean
hec_log_records_spans (const HecLog *log)
{
  return hec_log_may_have_spans (log) || hec_log_listens_for (log, HEC_CLASS_USER);
}

HecSpans *
hec_spans_new (HecLog *log, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecSpans) self = g_atomic_rc_box_new0 (HecSpans);

  self->log = hec_log_ref (log);
  self->rows = g_array_new (FALSE, FALSE, sizeof (HecSpanRow));
  self->labels = g_ptr_array_new ();
  self->text = g_string_chunk_new (4096);
  self->problems = hec_problems_new ();
  self->has_waits = hec_log_records_waits (log);
  self->has_pauses = hec_log_records (log, HEC_CLASS_GC);
  if (hec_log_may_have_spans (log) && !hec_spans_build (self, monitor, error))
    return NULL;
  return g_steal_pointer (&self);
}

static void
spans_clear (gpointer data)
{
  HecSpans *self = data;

  hec_log_unref (self->log);
  g_array_unref (self->rows);
  g_ptr_array_unref (self->labels);
  g_string_chunk_free (self->text);
  g_array_unref (self->problems);
}

HecSpans *
hec_spans_ref (HecSpans *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
hec_spans_unref (HecSpans *self)
{
  g_atomic_rc_box_release_full (self, spans_clear);
}

HecLog *
hec_spans_get_log (const HecSpans *self)
{
  return self->log;
}

gsize
hec_spans_get_count (const HecSpans *self)
{
  return self->rows->len;
}

HecSpan
hec_spans_get (const HecSpans *self, gsize index)
{
  return hec_spans_describe_row (self, index);
}

void
hec_span_row_get_place (const HecSpanRow *row, HecPlace *place)
{
  place->range = row->range;
  place->thread = row->has_thread ? (gint64) row->thread : HEC_NONE;
}

gsize
hec_spans_count_before (const HecSpans *self, HecTime time)
{
  return HEC_ARRAY_COUNT_BEFORE (self->rows, HecSpanRow, range.from, time);
}

gsize
hec_spans_find_starting (const HecSpans *self, HecRange range, gsize *first)
{
  HecRange counting = hec_log_counting_range (self->log, range);

  /* A cut keeps the spans that were under way at its start, and nothing else from before that. */
  *first = self->log->is_excerpt && counting.from == self->log->range.from
               ? 0
               : hec_spans_count_before (self, counting.from);
  return hec_spans_count_before (self, counting.to) - *first;
}

guint
hec_spans_get_n_labels (const HecSpans *self)
{
  return self->labels->len;
}

const char *
hec_spans_get_label (const HecSpans *self, guint label_number)
{
  return g_ptr_array_index (self->labels, label_number);
}

const GArray *
hec_spans_get_problems (const HecSpans *self)
{
  return self->problems;
}

const char *
hec_spans_explain_none (const HecSpans *self)
{
  if (self->rows->len > 0)
    return _ ("No span starts in this range");
  if (!hec_log_is_ghc (self->log))
    return _ ("The program marked no spans");
  return _ ("No spans: mark one with traceEventIO \"START name\" and traceEventIO \"STOP name\"");
}
