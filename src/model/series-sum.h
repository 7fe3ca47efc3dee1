/* One counter of many capabilities, added up column by column. */
#pragma once

#include "model/series.h"

/* hec_series_add_growth() or hec_series_add_max(). */
typedef void (*HecSeriesAddFunc) (const HecSeries *series,
                                  const HecTime *edges,
                                  guint n_columns,
                                  double *sums);

/* Adds to @sums what hec_series_sample_max() gives, where that is known. */
void
hec_series_add_max (const HecSeries *self, const HecTime *edges, guint n_columns, double *sums);

/* Uses every processor if there are many @series.
 * Returns: (transfer full): the sum for each column */
double *hec_series_sum (const GPtrArray *series,
                        HecSeriesAddFunc add,
                        const HecTime *edges,
                        guint n_columns);
