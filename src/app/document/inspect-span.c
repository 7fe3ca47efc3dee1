/* Inspects a span, and lists the spans that a pause held up. */
#include "config.h"

#include "app/document/inspect-private.h"

#include <glib/gi18n-lib.h>

#define MAX_NOTES 20

/* A span begins "just after" a pause if that is within this share of the pause's length. */
#define LATE_SHARE 0.05

void
hec_place_links_add_span (HecPlaceLinks *list,
                          const HecSpans *spans,
                          gsize index,
                          const char *detail)
{
  HecSpan span = hec_spans_get (spans, index);

  hec_place_links_add (list, hec_span_name (&span), g_strdup (detail),
                       hec_span_place (spans, index));
}

static gint
compare_longest_first (gconstpointer a, gconstpointer b, gpointer spans)
{
  HecTime one = hec_range_length (hec_spans_get (spans, *(const guint *) a).range);
  HecTime other = hec_range_length (hec_spans_get (spans, *(const guint *) b).range);

  return (one < other) - (one > other);
}

/* Sorts the guint @indices. */
static HecPlaceLinks *
add_longest_spans (HecInspecting *self, const char *title, const HecSpans *spans, GArray *indices)
{
  HecPlaceLinks *list = hec_inspection_add_list (self->out, title);

  g_array_sort_with_data (indices, compare_longest_first, (gpointer) spans);
  for (guint i = 0; i < MIN (indices->len, HEC_MAX_LINKS); i++)
    hec_place_links_add_span (list, spans, g_array_index (indices, guint, i), NULL);
  hec_place_links_note_more (list, indices->len);
  return list;
}

/* A request that arrives during a pause gets its span only once the program runs again. */
static void
add_latecomers (HecInspecting *self, const HecSpans *spans)
{
  gsize first = hec_spans_count_before (spans, self->range.to);
  gsize end = hec_spans_count_before (
      spans, self->range.to + (HecTime) (LATE_SHARE * (double) hec_range_length (self->range)));

  if (first == end)
    return;

  HecPlaceLinks *list = hec_inspection_add_list (self->out, _ ("Spans that began just after"));
  for (gsize i = first; i < MIN (end, first + HEC_MAX_LINKS / 2); i++)
    hec_place_links_add_span (list, spans, i, NULL);
  list->note = g_strdup (_ ("They may have been waiting: a span shows no time before its START."));
}

gboolean
hec_inspect_add_victims (HecInspecting *self, GError **error)
{
  HecSpans *spans = hec_answers_get (self->answers, &hec_spans_answer, self->monitor, error);

  if (spans == NULL || hec_spans_get_count (spans) == 0)
    return spans != NULL;

  g_autoptr (GArray) victims = hec_spans_find_overlapping (spans, self->range);
  HecPlaceLinks *list = add_longest_spans (self, _ ("Spans that it held up"), spans, victims);

  if (victims->len == 0)
    list->note = g_strdup (_ ("None was under way."));
  add_latecomers (self, spans);
  return TRUE;
}

/* Returns: the nearest span in @direction that has the label of span @index, if there is one */
static HecPlace
find_namesake (const HecSpans *spans, gsize index, int direction)
{
  guint label = hec_spans_get (spans, index).label_number;

  for (gssize i = (gssize) index + direction; i >= 0 && (gsize) i < hec_spans_get_count (spans);
       i += direction)
    if (hec_spans_get (spans, i).label_number == label)
      return hec_span_place (spans, i);
  return hec_range_place ((HecRange){ 0 });
}

static void
add_relatives (HecInspecting *self, const HecSpans *spans, const HecSpan *span)
{
  g_autoptr (GArray) children = g_array_new (FALSE, FALSE, sizeof (guint));
  gsize end = hec_spans_count_before (spans, span->range.to);

  if (span->parent != HEC_NONE)
    hec_place_links_add_span (hec_inspection_add_list (self->out, _ ("It is part of")), spans,
                              span->parent, NULL);

  for (guint i = (guint) self->place.index + 1; i < end; i++)
    if (hec_spans_get (spans, i).parent == self->place.index)
      g_array_append_val (children, i);
  if (children->len > 0)
    add_longest_spans (self, _ ("Spans within it"), spans, children);
}

/* Takes @notes. A note is named by its time, and a tag by its key. */
static void
add_span_notes (HecInspecting *self, GArray *notes, const HecSpan *timed_from)
{
  for (guint i = 0; i < MIN (notes->len, MAX_NOTES); i++)
    {
      const HecSpanNote *note = &g_array_index (notes, HecSpanNote, i);
      g_autofree char *key = hec_printable_brief (note->key);
      g_autofree char *value = hec_printable_brief (note->value);
      HecFact fact = { 0 };

      if (timed_from == NULL)
        fact = (HecFact){ NULL, g_steal_pointer (&key), g_steal_pointer (&value) };
      else
        {
          HecText after = hec_format_duration (MAX (note->time - timed_from->range.from, 0));

          fact.name = g_strdup_printf (_ ("After %s"), after.text);
          fact.value = g_strdup_printf ("%s: %s", key, value);
        }
      g_array_append_val (self->out->facts, fact);
    }
  g_array_unref (notes);
}

gboolean
hec_inspect_span (HecInspecting *self, GError **error)
{
  HecSpans *spans = hec_answers_get (self->answers, &hec_spans_answer, self->monitor, error);

  if (spans == NULL)
    return FALSE;
  if ((self->place.index = hec_place_find_span (&self->place, spans)) == HEC_NONE)
    return hec_inspect_range (self, error);

  HecSpan span = hec_spans_get (spans, self->place.index);
  g_autoptr (HecTable) table =
      hec_spans_table_new (spans, (HecRange){ span.range.from, span.range.from + 1 });

  self->range = span.range;
  self->out->kind = span.finished ? _ ("Span") : _ ("Unfinished span");
  self->out->name = hec_span_name (&span);
  self->out->previous = find_namesake (spans, self->place.index, -1);
  self->out->next = find_namesake (spans, self->place.index, 1);
  hec_inspect_set_time (self, span.range);
  hec_inspect_add_row (
      self, table,
      (const char *[]){ "label", "id", "start_ns", "duration_ns", "parent", "tags_text", NULL });
  add_span_notes (self, hec_spans_list_tags (spans, self->place.index), NULL);
  add_span_notes (self, hec_spans_list_notes (spans, self->place.index), &span);
  if (self->may_replay && !hec_inspect_add_path (self, _ ("Its time went to"), error))
    return FALSE;
  add_relatives (self, spans, &span);
  return TRUE;
}
