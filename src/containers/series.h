/* A value sampled over time: a gauge such as the heap's size, or a running total. */
#pragma once

#include "base/basics.h"

typedef struct
{
  HecTime time;
  gint64 value;
} HecPoint;

typedef struct HecSeries HecSeries;

HecSeries *hec_series_new (void);
void hec_series_free (HecSeries *self);

/* Adds a point that is no earlier than the last. Of a run of equal values only the ends are kept.
 */
void hec_series_append (HecSeries *self, HecTime time, gint64 value);

/* Adds and keeps every one of @points, in any order and at any times. */
void hec_series_insert (HecSeries *self, const HecPoint *points, gsize n_points);
void hec_series_clear (HecSeries *self);

/* Returns: (transfer none): the points in time order */
const HecPoint *hec_series_points (const HecSeries *self, gsize *n_points);
gboolean hec_series_is_empty (const HecSeries *self);

/* Returns: HEC_NONE if it is empty */
gint64 hec_series_last_value (const HecSeries *self);

/* Returns: the number of points before @time */
gsize hec_series_count_before (const HecSeries *self, HecTime time);

/* Returns: (transfer full): that number for each of @n_times ascending @times */
guint *hec_series_count_before_each (const HecSeries *self, const HecTime *times, guint n_times);

/* Returns: the value of the last point before @time, or HEC_NONE */
gint64 hec_series_value_before (const HecSeries *self, HecTime time);

/* Returns: the greatest value among points in @range, or HEC_NONE; in logarithmic time */
gint64 hec_series_max (const HecSeries *self, HecRange range);

/* For a gauge: the greatest value held in each of @n_columns columns, which lie between
 * @n_columns + 1 ascending @edges. HEC_NONE before the first point. */
void hec_series_sample_max (const HecSeries *self,
                            const HecTime *edges,
                            guint n_columns,
                            gint64 *values);

/* For a running total: adds its growth in each column to @sums, spreading each step evenly over the
 * time since the point before. */
void
hec_series_add_growth (const HecSeries *self, const HecTime *edges, guint n_columns, double *sums);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecSeries, hec_series_free)
