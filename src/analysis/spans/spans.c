#include "config.h"

#include "analysis/spans/spans-private.h"

#include "analysis/spans/conventions.h"
#include "analysis/threads/replay.h"
#include "model/runtime.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

/* A search for overlapping spans passes over this many at a time. */
#define GROUP_LENGTH HEC_PACKED_PAGE_LENGTH

gboolean
hec_log_may_have_spans (const HecLog *log)
{
  for (const HecSpanConvention *const *next = hec_span_conventions (); *next != NULL; next++)
    if (hec_span_convention_applies (*next, log))
      return TRUE;
  return FALSE;
}

gboolean
hec_log_records_spans (const HecLog *log)
{
  return hec_log_may_have_spans (log) || hec_log_listens_for (log, HEC_CLASS_USER);
}

HecSpans *
hec_spans_new_empty (HecLog *log)
{
  HecSpans *self = g_atomic_rc_box_new0 (HecSpans);

  self->log = hec_log_ref (log);
  hec_packed_array_init (&self->rows, sizeof (HecSpanRow));
  self->latest_ends = g_array_new (FALSE, TRUE, sizeof (HecTime));
  self->families = g_array_new (FALSE, TRUE, sizeof (HecSpanFamily));
  self->unlinked = g_array_new (FALSE, FALSE, sizeof (HecSpanFamily));
  self->details = g_array_new (FALSE, TRUE, sizeof (HecSpanDetails));
  self->tags = g_array_new (FALSE, FALSE, sizeof (HecStoredNote));
  self->notes = g_array_new (FALSE, FALSE, sizeof (HecStoredNote));
  self->labels = hec_interner_new ();
  self->texts = hec_interner_new ();
  self->problems = hec_problems_new ();
  self->has_waits = hec_log_records_waits (log);
  self->has_pauses = hec_log_records (log, HEC_CLASS_GC);
  return self;
}

HecSpans *
hec_spans_new (HecLog *log, HecMonitor *monitor, GError **error)
{
  if (!hec_log_may_have_spans (log))
    return hec_spans_new_empty (log);

  g_autoptr (HecReplay) replay =
      hec_replay_new (log, &(HecReplayOptions){ { 0, HEC_TIME_MAX } }, monitor);
  HecSpanBuilder *builder = hec_span_builder_new (log, replay, NULL);
  gboolean played = hec_replay_finish (replay, error);
  g_autoptr (HecSpans) self = hec_span_builder_finish (builder, played ? error : NULL);

  return played ? g_steal_pointer (&self) : NULL;
}

static void
spans_clear (gpointer data)
{
  HecSpans *self = data;

  hec_log_unref (self->log);
  hec_packed_array_clear (&self->rows);
  g_array_unref (self->latest_ends);
  g_array_unref (self->families);
  g_array_unref (self->unlinked);
  g_clear_pointer (&self->marks, g_ptr_array_unref);
  g_array_unref (self->details);
  g_array_unref (self->tags);
  g_array_unref (self->notes);
  hec_interner_free (self->labels);
  hec_interner_free (self->texts);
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

gsize
hec_spans_get_count (const HecSpans *self)
{
  return self->rows.length;
}

HecSpan
hec_spans_get (const HecSpans *self, gsize index)
{
  return hec_spans_describe_row (self, index);
}

void
hec_spans_get_place (const HecSpans *self, gsize index, HecPlace *place)
{
  HecSpan span = hec_spans_get (self, index);

  *place = (HecPlace){ span.range, HEC_NONE, span.thread, HEC_PLACE_SPAN, (gint64) index };
}

gsize
hec_spans_count_before (const HecSpans *self, HecTime time)
{
  gsize low = 0, high = self->rows.length;

  while (low < high)
    {
      gsize middle = low + (high - low) / 2;

      if (hec_spans_row (self, middle).start < time)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

void
hec_spans_index_ends (HecSpans *self, const HecSpans *earlier)
{
  for (gsize first = 0; first < self->rows.length; first += GROUP_LENGTH)
    {
      gsize page = first / GROUP_LENGTH;
      HecTime latest = 0;

      if (earlier != NULL && hec_packed_array_shares_page (&self->rows, &earlier->rows, page))
        latest = g_array_index (earlier->latest_ends, HecTime, page);
      else
        for (gsize i = first; i < MIN (first + GROUP_LENGTH, self->rows.length); i++)
          latest = MAX (latest, hec_spans_range (self, i).to);
      g_array_append_val (self->latest_ends, latest);
    }
}

GArray *
hec_spans_find_overlapping (const HecSpans *self, HecRange range)
{
  HecRange counting = hec_log_counting_range (self->log, range);
  guint end = hec_spans_count_before (self, counting.to);
  GArray *indices = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint first = 0; first < end; first += GROUP_LENGTH)
    if (g_array_index (self->latest_ends, HecTime, first / GROUP_LENGTH) >= counting.from)
      for (guint i = first; i < MIN (first + GROUP_LENGTH, end); i++)
        if (hec_spans_range (self, i).to > counting.from ||
            hec_spans_row (self, i).start >= counting.from)
          g_array_append_val (indices, i);
  return indices;
}

guint
hec_spans_get_n_labels (const HecSpans *self)
{
  return hec_interner_count (self->labels);
}

const char *
hec_spans_get_label (const HecSpans *self, guint label_number)
{
  return hec_interner_get_text (self->labels, label_number);
}

const GArray *
hec_spans_get_problems (const HecSpans *self)
{
  return self->problems;
}

const char *
hec_spans_explain_none (const HecSpans *self)
{
  if (self->rows.length > 0)
    return _ ("No span starts in this range");
  if (!hec_log_is_ghc (self->log))
    return _ ("The program marked no spans");
  return _ ("No spans: mark one with traceEventIO \"START name\" and traceEventIO \"STOP name\"");
}
