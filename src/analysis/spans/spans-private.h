#pragma once

#include "analysis/spans/spans.h"

/* Kept small: a server can have millions. */
typedef struct
{
  HecRange range;
  HecTime running;
  HecTime blocked;
  HecTime gc;
  gint64 id;
  guint32 thread;
  guint32 label : 29;
  guint32 finished : 1;
  guint32 has_thread : 1;
  guint32 is_covered : 1; /* Its thread's state is known throughout. */
} HecSpanRow;

struct HecSpans
{
  HecLog *log;
  GArray *rows;
  GPtrArray *labels;
  GStringChunk *text;
  GArray *problems;
  gboolean has_waits;
  gboolean has_pauses;
};

static inline HecSpanRow *
hec_spans_row (const HecSpans *self, gsize index)
{
  return &g_array_index (self->rows, HecSpanRow, index);
}

/* hec_spans_get(), inline so that a caller pays only for the fields it reads. */
static inline HecSpan
hec_spans_describe_row (const HecSpans *self, gsize index)
{
  const HecSpanRow *row = hec_spans_row (self, index);
  HecTime rest = hec_range_length (row->range) - row->running - row->blocked - row->gc;

  return (HecSpan){
    .label = g_ptr_array_index (self->labels, row->label),
    .label_number = row->label,
    .id = row->id,
    .thread = row->has_thread ? (gint64) row->thread : HEC_NONE,
    .range = row->range,
    .finished = row->finished,
    .running = row->has_thread ? row->running : HEC_NONE,
    .gc = self->has_pauses ? row->gc : HEC_NONE,
    .blocked = row->has_thread && self->has_waits ? row->blocked : HEC_NONE,
    .runnable = row->is_covered && self->has_waits ? rest : HEC_NONE,
  };
}

/* Fills in @spans from its log. */
gboolean hec_spans_build (HecSpans *spans, HecMonitor *monitor, GError **error);

/* Returns: how many start in @range, from index @first on */
gsize hec_spans_find_starting (const HecSpans *self, HecRange range, gsize *first);

void hec_span_row_get_place (const HecSpanRow *row, HecPlace *place);
