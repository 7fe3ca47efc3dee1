#include "config.h"

#include "import/charm-survey.h"

#include "base/input-limits.h"
#include "import/charm-reader.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  HecRange range;
  const char *label;
  gboolean is_note;
} Span;

static void
add_time (HecCharmSurvey *self, HecTime time)
{
  if (time != HEC_NONE)
    self->range = (HecRange){ MIN (self->range.from, time), MAX (self->range.to, time) };
}

/* @half is the record before, if that was the first of a pair. */
static void
add_late_record (HecCharmSurvey *self,
                 GArray *spans,
                 const HecCharmSymbols *symbols,
                 const HecCharmRecord *record,
                 HecCharmRecord *half)
{
  Span span = { record->span, record->text, record->kind == HEC_CHARM_LATE_NOTE };
  HecCharmNumberName buffer;

  if (!span.is_note)
    {
      if (half->kind != record->kind || half->id != record->id || half->count != record->count)
        {
          *half = *record;
          return;
        }
      half->kind = HEC_CHARM_UNKNOWN;
      span.range = (HecRange){ half->span.from, MAX (half->span.from, record->span.from) };
      add_time (self, span.range.from);
      add_time (self, span.range.to);
    }
  if (span.label == NULL || *span.label == '\0')
    span.label = hec_charm_symbols_name (symbols, HEC_CHARM_EVENTS, record->id, &buffer);
  span.label = g_string_chunk_insert_const (self->labels, span.label);
  g_array_append_val (spans, span);
}

static int
compare_span_ends (gconstpointer a, gconstpointer b)
{
  HecTime x = ((const HecCharmSpanEnd *) a)->time, y = ((const HecCharmSpanEnd *) b)->time;
  return (x > y) - (x < y);
}

static void
sort_spans (HecCharmSurvey *self, const GArray *spans)
{
  for (guint i = 0; i < spans->len; i++)
    {
      const Span *span = &g_array_index (spans, Span, i);
      const HecCharmSpanEnd ends[] = { { span->range.from, span->label, i + 1, TRUE },
                                       { span->range.to, span->label, i + 1, FALSE } };

      if (!span->is_note || hec_charm_survey_holds (self, span->range))
        g_array_append_vals (self->span_ends, ends, G_N_ELEMENTS (ends));
    }

  /* The sort is stable, so a span that took no time still starts before it stops. */
  g_array_sort (self->span_ends, compare_span_ends);
}

HecCharmSurvey *
hec_charm_survey_new (const HecCharmFiles *files,
                      guint pe,
                      const HecCharmSymbols *symbols,
                      HecTextJob *job,
                      GError **error)
{
  g_autoptr (HecCharmSurvey) self = g_new0 (HecCharmSurvey, 1);
  g_autoptr (HecCharmReader) reader = hec_charm_reader_new (files, pe, job);
  g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (Span));
  HecCharmRecord half = { HEC_CHARM_UNKNOWN };

  self->range = (HecRange){ HEC_TIME_MAX, 0 };
  self->span_ends = g_array_new (FALSE, FALSE, sizeof (HecCharmSpanEnd));
  self->labels = g_string_chunk_new (HEC_MAX_TEXT_LENGTH);

  for (const HecCharmRecord *record; (record = hec_charm_reader_next (reader)) != NULL;)
    {
      add_time (self, record->time);
      self->n_begins += record->kind == HEC_CHARM_BEGIN;
      self->n_ends += record->kind == HEC_CHARM_END;
      if (record->kind == HEC_CHARM_BEGIN_SPAN)
        self->max_nesting = MAX (self->max_nesting, hec_charm_span_nesting (record));
      else if (record->kind == HEC_CHARM_LATE_SPAN || record->kind == HEC_CHARM_LATE_NOTE)
        add_late_record (self, spans, symbols, record, &half);

      if (spans->len > HEC_MAX_LATE_SPANS)
        {
          g_set_error (error, HEC_ERROR, HEC_ERROR_LIMIT,
                       _ ("PE %u has more bracketed events than the limit of %d"), pe,
                       HEC_MAX_LATE_SPANS);
          return NULL;
        }
    }
  if (!hec_charm_reader_check (reader, error))
    return NULL;
  sort_spans (self, spans);
  return g_steal_pointer (&self);
}

void
hec_charm_survey_free (HecCharmSurvey *self)
{
  g_array_unref (self->span_ends);
  g_string_chunk_free (self->labels);
  g_free (self);
}

gboolean
hec_charm_survey_holds (const HecCharmSurvey *self, HecRange span)
{
  return self->range.from <= span.from && span.from <= span.to && span.to <= self->range.to;
}
