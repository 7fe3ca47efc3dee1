#include "config.h"

#include "containers/sorted.h"

/* The searches go in step, so that their cache misses overlap, and none has a branch. */
guint *
hec_count_before_each (
    const GArray *items, gsize size, gsize offset, const HecTime *times, guint n_times)
{
  guint *counts = g_new (guint, n_times);
  guint first = 0, left = items->len;

  /* One search does for all, until the first and the last part ways. */
  for (; left > 0; left /= 2)
    {
      guint step = left - left / 2;
      HecTime key = *(const HecTime *) (items->data + (first + step - 1) * size + offset);

      if (key < times[0])
        first += step;
      else if (key < times[n_times - 1])
        break;
    }

  for (guint i = 0; i < n_times; i++)
    counts[i] = first;
  for (; left > 0; left /= 2)
    {
      guint step = left - left / 2;
      const char *keys = items->data + (step - 1) * size + offset;
      const char *next_keys = items->data + (MAX (left / 2 - left / 4, 1) - 1) * size + offset;

      for (guint i = 0; i < n_times; i++)
        {
          counts[i] += step & -(guint) (*(const HecTime *) (keys + counts[i] * size) < times[i]);
          __builtin_prefetch (next_keys + counts[i] * size);
        }
    }
  return counts;
}

/* Merges the run that starts at @to with that from @right to @end. */
static void
merge (char *to, const char *right, const char *end, gsize size, GCompareFunc compare)
{
  g_autofree char *copy = g_memdup2 (to, right - to);
  const char *left = copy, *left_end = copy + (right - to);

  for (; left < left_end; to += size)
    {
      const char **from = right < end && compare (left, right) > 0 ? &right : &left;

      memcpy (to, *from, size);
      *from += size;
    }
}

void
hec_merge_runs (GArray *array, GCompareFunc compare)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new ();
  gsize size = g_array_get_element_size (array);

  for (gsize i = 0; i < array->len; i++)
    if (i == 0 || compare (array->data + (i - 1) * size, array->data + i * size) > 0)
      g_ptr_array_add (runs, array->data + i * size);

  for (gsize width = 1; width < runs->len; width *= 2)
    for (gsize i = 0; i + width < runs->len; i += 2 * width)
      merge (runs->pdata[i], runs->pdata[i + width],
             i + 2 * width < runs->len ? runs->pdata[i + 2 * width]
                                       : array->data + array->len * size,
             size, compare);
}
