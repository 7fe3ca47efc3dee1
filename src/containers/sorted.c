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
