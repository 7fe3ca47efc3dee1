/* Searching and sorting for arrays that are too large for the processor's cache. */
#pragma once

#include "base/basics.h"

/* hec_count_before() for each of @n_times ascending @times, several times as fast.
 * Returns: (transfer full): the counts */
guint *hec_count_before_each (
    const GArray *items, gsize size, gsize offset, const HecTime *times, guint n_times);

#define HEC_ARRAY_COUNT_BEFORE_EACH(array, type, member, times, n_times)                           \
  hec_count_before_each (array, sizeof (type), offsetof (type, member), times, n_times)

/* Packed, since two arrays of these are most of what a large table costs. */
typedef struct __attribute__ ((packed))
{
  guint64 key;
  guint32 item;
} HecSortEntry;

/* Sorts @entries by ascending key, and keeps equal ones in order. Returns: %FALSE if cancelled */
gboolean hec_radix_sort (HecSortEntry *entries, gsize n_entries, GCancellable *cancellable);

/* Merges the run that starts at @to with that from @right to @end. */
G_ALWAYS_INLINE static inline void
hec_merge_two_runs (char *to, const char *right, const char *end, gsize size, GCompareFunc compare)
{
  g_autofree char *copy = g_memdup2 (to, right - to);
  const char *left = copy, *left_end = copy + (right - to);

  for (; left < left_end; to += size)
    {
      gboolean takes_right = right < end && compare (left, right) > 0;

      memcpy (to, takes_right ? right : left, size);
      right += takes_right ? size : 0;
      left += takes_right ? 0 : size;
    }
}

/* As g_array_sort(), and stable too, for an array that is a few sorted runs end to end. It is
 * inline so that the comparison and the copying are too. */
G_ALWAYS_INLINE static inline void
hec_merge_runs (GArray *array, gsize size, GCompareFunc compare)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new ();

  for (gsize i = 0; i < array->len; i++)
    if (i == 0 || compare (array->data + (i - 1) * size, array->data + i * size) > 0)
      g_ptr_array_add (runs, array->data + i * size);

  for (gsize width = 1; width < runs->len; width *= 2)
    for (gsize i = 0; i + width < runs->len; i += 2 * width)
      hec_merge_two_runs (runs->pdata[i], runs->pdata[i + width],
                          i + 2 * width < runs->len ? runs->pdata[i + 2 * width]
                                                    : array->data + array->len * size,
                          size, compare);
}
