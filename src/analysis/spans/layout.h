/* Spans packed into bands of a few rows, for drawing. It never changes, and any thread may read it.
 */
#pragma once

#include "analysis/spans/spans.h"

#define HEC_MAX_SPAN_ROWS 8

/* Spans that do not overlap. */
typedef struct
{
  GArray *spans;      /* guint32 indices, in time order */
  GArray *long_spans; /* The few of those that can be seen from far out. */
  HecRangeSet *covered;
} HecSpanTrack;

/* Where more spans overlap than it has rows, the longest are kept. */
typedef struct
{
  gint label_number; /* HEC_NONE for all labels that have no band of their own. */
  guint n_rows;
  HecSpanTrack rows[HEC_MAX_SPAN_ROWS];
  gsize n_left_out;
} HecSpanBand;

typedef struct
{
  HecSpans *spans;
  GArray *bands; /* HecSpanBand; the labels with the most time come first */
  HecTime least_long;

  /*< private >*/
  GArray *stages;
} HecSpanLayout;

/* @earlier is nullable, and is from before the log grew. What has not changed is taken over. */
HecSpanLayout *hec_span_layout_new (HecSpans *spans, const HecSpanLayout *earlier);
HecSpanLayout *hec_span_layout_ref (HecSpanLayout *self);
void hec_span_layout_unref (HecSpanLayout *self);

/* Finds the first span of @row that ends after @time. It may pass over any shorter than @least. */
gboolean hec_span_layout_find (
    const HecSpanLayout *self, const HecSpanTrack *row, HecTime time, HecTime least, HecSpan *span);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecSpanLayout, hec_span_layout_unref)
