#include "config.h"

#include "app/document/places.h"

#include "words/names.h"

#include <glib/gi18n-lib.h>

HecPlace
hec_range_place (HecRange range)
{
  return (HecPlace){ range, HEC_NONE, HEC_NONE };
}

HecPlace
hec_thread_place (gint64 thread)
{
  return (HecPlace){ { 0 }, HEC_NONE, thread, HEC_PLACE_THREAD };
}

HecPlace
hec_pause_place (const HecLog *log, gsize index)
{
  return (HecPlace){ hec_collection_pause (hec_log_collection (log, index)), HEC_NONE, HEC_NONE,
                     HEC_PLACE_PAUSE, (gint64) index };
}

HecPlace
hec_span_place (const HecSpans *spans, gsize index)
{
  HecSpan span = hec_spans_get (spans, index);

  return (HecPlace){ span.range, HEC_NONE, span.thread, HEC_PLACE_SPAN, (gint64) index };
}

HecPlace
hec_phase_place (const HecLog *log, gsize index)
{
  const HecMarker *marker = &g_array_index (log->markers, HecMarker, index);
  HecTime end = index + 1 < log->markers->len ? marker[1].time : log->range.to;

  return (HecPlace){
    { marker->time, MAX (end, marker->time) }, HEC_NONE, HEC_NONE, HEC_PLACE_PHASE, (gint64) index
  };
}

static gboolean
same_range (HecRange a, HecRange b)
{
  return a.from == b.from && a.to == b.to;
}

gboolean
hec_place_same_thing (const HecPlace *a, const HecPlace *b)
{
  if (a->kind != b->kind)
    return FALSE;
  if (a->kind == HEC_PLACE_RANGE)
    return same_range (a->range, b->range) && a->thread == b->thread;
  return a->kind == HEC_PLACE_THREAD ? a->thread == b->thread : a->index == b->index;
}

gboolean
hec_place_equal (const HecPlace *a, const HecPlace *b)
{
  return hec_place_same_thing (a, b) && same_range (a->range, b->range);
}

void
hec_place_renumber (HecPlace *self, const HecLog *log)
{
  HecPlace found = hec_range_place (self->range);

  if (self->kind == HEC_PLACE_PAUSE)
    {
      gsize index = hec_log_count_collections_before (log, self->range.from);

      if (index < log->collections->len)
        found = hec_pause_place (log, index);
    }
  else if (self->kind == HEC_PLACE_PHASE)
    {
      gsize count = hec_log_count_markers_before (log, self->range.from + 1);

      if (count > 0)
        found = hec_phase_place (log, count - 1);
    }
  else
    return;
  *self = found.range.from == self->range.from ? found : hec_range_place (self->range);
}

gssize
hec_place_find_span (const HecPlace *self, const HecSpans *spans)
{
  gssize first = (gssize) hec_spans_count_before (spans, self->range.from);
  gssize end = (gssize) hec_spans_count_before (spans, self->range.from + 1);

  if (self->index >= first && self->index < end)
    return self->index;
  return first < end ? first : HEC_NONE;
}

char *
hec_span_name (const HecSpan *span)
{
  g_autofree char *label = hec_printable_brief (span->label);

  return span->id != HEC_NONE ? g_strdup_printf ("%s %" G_GINT64_FORMAT, label, span->id)
                              : g_steal_pointer (&label);
}

char *
hec_place_name_time (HecAnswers *answers, const HecPlace *place)
{
  const HecLog *log = hec_answers_get_log (answers);
  const HecSpans *spans = hec_answers_peek (answers, &hec_spans_answer);
  gssize index = place->kind == HEC_PLACE_SPAN && spans != NULL ? hec_place_find_span (place, spans)
                                                                : HEC_NONE;

  if (index != HEC_NONE)
    {
      HecSpan span = hec_spans_get (spans, index);
      return hec_span_name (&span);
    }
  if (place->kind == HEC_PLACE_PHASE)
    return hec_printable_brief (g_array_index (log->markers, HecMarker, place->index).label);
  if (place->kind == HEC_PLACE_PAUSE)
    return g_strdup_printf (
        _ ("pause at %s"),
        hec_format_time (place->range.from, MAX (hec_range_length (place->range) / 10, 1)).text);
  return hec_range_describe (place->range);
}
