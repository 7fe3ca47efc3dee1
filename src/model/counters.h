/* A capability's running totals, such as bytes allocated, at any time between their readings.
 * Tables and lanes both get them here, so they agree, and adjacent ranges add up. */

#pragma once

#include "model/log.h"

/* The counters that a capability has: its HecSparkCounter values, and this. */
#define HEC_COUNTER_ALLOCATED HEC_N_SPARK_COUNTERS

const HecSeries *hec_capability_counter (const HecCapability *self, guint counter);

/* Returns: the total before @time, or HEC_NONE if it is never read */
gint64 hec_counter_total_at (const HecLog *log,
                             const HecCapability *capability,
                             guint counter,
                             HecTime time);

/* Returns: how much it grew in @range, or HEC_NONE if it is never read */
gint64 hec_counter_growth (const HecLog *log,
                           const HecCapability *capability,
                           guint counter,
                           HecRange range);

/* Adds up a counter over the capabilities of @process, which may be %NULL for all, in each of
 * @n_columns columns between ascending @edges. For HEC_SPARKS_REMAINING it adds up the greatest
 * values, and for the others the growth, to within a column.
 * Returns: (transfer full): the sum for each column */
double *hec_counter_sample (const HecLog *log,
                            const HecProcess *process,
                            guint counter,
                            const HecTime *edges,
                            guint n_columns);

/* Returns: how many were sparked, whether or not they entered a pool: the total of `+RTS -s` */
gint64 hec_sparks_total (const gint64 counters[HEC_N_SPARK_COUNTERS]);

/* Sparks from before a range can end in it, so an outcome can outnumber the range's total.
 * Returns: @count as a percentage of the total, or HEC_NONE if it is no part of that */
double hec_sparks_share (const gint64 counters[HEC_N_SPARK_COUNTERS], gint64 count);
