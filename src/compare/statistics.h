/* Statistics that assume nothing about how values are spread. Arrays are of gint64. */
#pragma once

#include <glib.h>

/* Returns: the median of @values, or HEC_NONE if there are none */
gint64 hec_median (const GArray *values);

/* Returns: the median distance of @values from their median */
gint64 hec_median_deviation (const GArray *values);

/* Returns: the greatest of @values less the least */
gint64 hec_spread (const GArray *values);

/* Returns: whether all the values of one array are below all those of the other */
gboolean hec_values_lie_apart (const GArray *one, const GArray *other);

/* The two-sided Mann-Whitney test. Neither array may be empty.
 * Returns: the chance that values drawn from one source would rank this far apart */
double hec_rank_test (const GArray *one, const GArray *other);

/* Returns: the least that hec_rank_test() gives for so many values that all differ */
double hec_rank_test_least (guint n_one, guint n_other);
