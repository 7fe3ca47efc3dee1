/* Searching and sorting for arrays that are too large for the processor's cache. */
#pragma once

#include "base/basics.h"

/* hec_count_before() for each of @n_times ascending @times, several times as fast.
 * Returns: (transfer full): the counts */
guint *hec_count_before_each (
    const GArray *items, gsize size, gsize offset, const HecTime *times, guint n_times);

#define HEC_ARRAY_COUNT_BEFORE_EACH(array, type, member, times, n_times)                           \
  hec_count_before_each (array, sizeof (type), offsetof (type, member), times, n_times)

/* As g_array_sort(), and stable too, for an array that is a few sorted runs end to end. */
void hec_merge_runs (GArray *array, GCompareFunc compare);
