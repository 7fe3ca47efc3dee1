#pragma once

#include "analysis/spans/spans.h"

/* Kept small: a server can have millions. */
typedef struct
{
  HecRange range;
  HecTime running;
  HecTime blocked;
  HecTime gc;
  HecTime nested; /* The time that the spans within it cover. */
  gint64 id;
  guint32 thread;
  guint32 label : 28;
  guint32 is_handed_off : 1; /* Another thread ended it, so it holds no spans and is in none. */
  guint32 finished : 1;
  guint32 has_thread : 1;
  guint32 is_covered : 1; /* Its thread's state is known throughout. */
} HecSpanRow;

struct HecSpans
{
  HecLog *log;
  GArray *rows;
  GArray *latest_ends; /* For each group of a few hundred rows, the HecTime when the last ends. */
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

  /* A cut says when such a span began, but not what its thread did until the cut. */
  gboolean has_split = row->has_thread && row->range.from >= self->log->range.from;

  return (HecSpan){
    .label = g_ptr_array_index (self->labels, row->label),
    .label_number = row->label,
    .id = row->id,
    .thread = row->has_thread ? (gint64) row->thread : HEC_NONE,
    .range = row->range,
    .finished = row->finished,
    .running = has_split ? row->running : HEC_NONE,
    .gc = self->has_pauses && row->range.from >= self->log->range.from ? row->gc : HEC_NONE,
    .blocked = has_split && self->has_waits ? row->blocked : HEC_NONE,
    .runnable = has_split && row->is_covered && self->has_waits ? rest : HEC_NONE,
    .self = row->finished ? hec_range_length (row->range) - row->nested : HEC_NONE,
  };
}

HecSpans *hec_spans_new_empty (HecLog *log);

/* Fills in @latest_ends, once the rows are complete. */
void hec_spans_index_ends (HecSpans *self);

/* Returns: how many start in @range, from index @first on */
gsize hec_spans_find_starting (const HecSpans *self, HecRange range, gsize *first);

void hec_span_row_get_place (const HecSpanRow *row, HecPlace *place);
