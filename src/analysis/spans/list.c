/* Chooses spans by their time and their label. */

#include "config.h"

#include "analysis/spans/spans-private.h"

HecSpanList *
hec_span_list_new_starting (HecSpans *spans, HecRange range)
{
  HecSpanList *self = g_atomic_rc_box_new0 (HecSpanList);
  HecRange counting = hec_log_counting_range (spans->log, range);

  /* A cut keeps the spans that were under way at its start, and nothing else from before that. */
  if (!spans->log->is_excerpt || counting.from != spans->log->range.from)
    self->first = hec_spans_count_before (spans, counting.from);
  self->length = hec_spans_count_before (spans, counting.to) - self->first;
  self->spans = hec_spans_ref (spans);
  return self;
}

/* Takes @indices. */
static void
set_indices (HecSpanList *self, GArray *indices)
{
  g_clear_pointer (&self->indices, g_array_unref);
  self->indices = indices;
  self->length = indices->len;
}

static void
keep_label (HecSpanList *self, const char *text)
{
  const HecInterner *labels = self->spans->labels;
  gint exact = hec_interner_find (labels, text, strlen (text));
  g_autofree guint8 *matches = g_new0 (guint8, hec_interner_count (labels) + 1);
  GArray *kept = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < hec_interner_count (labels); i++)
    matches[i] = exact != HEC_NONE ? i == (guint) exact
                                   : strstr (hec_interner_get_text (labels, i), text) != NULL;
  for (gsize item = 0; item < self->length; item++)
    {
      guint index = hec_span_list_index (self, item);

      if (matches[hec_spans_row (self->spans, index).label])
        g_array_append_val (kept, index);
    }
  set_indices (self, kept);
}

HecSpanList *
hec_span_list_new (HecSpans *spans, const HecSpanQuery *query)
{
  HecSpanList *self = hec_span_list_new_starting (spans, query->range);

  if (query->overlapping && (self->first > 0 || spans->log->is_excerpt))
    set_indices (self, hec_spans_find_overlapping (spans, query->range));
  if (query->label != NULL)
    keep_label (self, query->label);
  return self;
}

HecSpanList *
hec_span_list_ref (HecSpanList *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
list_clear (gpointer data)
{
  HecSpanList *self = data;

  g_clear_pointer (&self->indices, g_array_unref);
  hec_spans_unref (self->spans);
}

void
hec_span_list_unref (HecSpanList *self)
{
  g_atomic_rc_box_release_full (self, list_clear);
}

gsize
hec_span_list_get_length (const HecSpanList *self)
{
  return self->length;
}

void
hec_span_list_measure (const HecSpanList *self, HecDistribution *lengths)
{
  g_autofree HecTime *times = g_new (HecTime, self->length + 1);
  gsize n = 0;

  for (gsize item = 0; item < self->length; item++)
    {
      HecSpanRow row = hec_spans_row (self->spans, hec_span_list_index (self, item));

      if (row.finished)
        times[n++] = row.length;
    }
  hec_distribution_init (lengths, times, n);
}
