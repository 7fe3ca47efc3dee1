/* Time added up in a few thousand equal bins, for lanes whose data takes a replay and is too much
 * to keep. Such a lane is made again, with finer bins, when the view outgrows them. */
#pragma once

#include "render/timeline/drawing.h"

typedef struct
{
  HecRange range;
  HecTime width; /* Of each bin but the last. */
  guint n_bins;
  guint n_layers;

  /*< private >*/
  double *totals;
  gint64 *steps;
} HecBins;

/* Covers @detail, or all of @log if that is empty. */
void hec_bins_init (HecBins *self, const HecLog *log, HecRange detail, guint n_layers);
void hec_bins_clear (HecBins *self);

/* Returns: where @bin begins. The one past the last begins at the end of the range. */
HecTime hec_bins_get_edge (const HecBins *self, guint bin);

/* Both take constant time. Call hec_bins_finish() after the last. */
void hec_bins_add_range (HecBins *self, guint layer, HecRange range);
void hec_bins_add_time (HecBins *self, guint layer, guint bin, HecTime time);
void hec_bins_finish (HecBins *self);

/* Returns: the time in @layer within @range, taking it as even within a bin */
double hec_bins_measure (const HecBins *self, guint layer, HecRange range);

/* Gives, for each column and layer, the time in it divided by the column's length.
 * Returns: the greatest sum of a column */
double hec_bins_sample (const HecBins *self, const HecColumns *columns, float *values);

gboolean hec_bins_suit (const HecBins *self, const HecLog *log, const HecViewport *view);
