#include "config.h"

#include "containers/sorted.h"

#define DIGIT_BITS 11
#define N_BUCKETS (1 << DIGIT_BITS)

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

static void
sort_by_digit (const HecSortEntry *from, HecSortEntry *to, gsize n_entries, guint shift)
{
  gsize next[N_BUCKETS + 1] = { 0 };

  for (gsize i = 0; i < n_entries; i++)
    next[(from[i].key >> shift) % N_BUCKETS + 1]++;
  for (guint bucket = 1; bucket < N_BUCKETS; bucket++)
    next[bucket] += next[bucket - 1];
  for (gsize i = 0; i < n_entries; i++)
    to[next[(from[i].key >> shift) % N_BUCKETS]++] = from[i];
}

gboolean
hec_radix_sort (HecSortEntry *entries, gsize n_entries, GCancellable *cancellable)
{
  g_autofree HecSortEntry *spare = g_new0 (HecSortEntry, n_entries);
  HecSortEntry *buffers[] = { entries, spare };
  guint current = 0;
  guint64 varying = 0;

  for (gsize i = 0; i < n_entries; i++)
    varying |= entries[i].key ^ entries[0].key;

  for (guint shift = 0; shift < 64; shift += DIGIT_BITS)
    {
      if (g_cancellable_is_cancelled (cancellable))
        return FALSE;
      if ((varying >> shift) % N_BUCKETS == 0)
        continue;
      sort_by_digit (buffers[current], buffers[!current], n_entries, shift);
      current = !current;
    }

  if (current == 1)
    memcpy (entries, spare, n_entries * sizeof (HecSortEntry));
  return TRUE;
}
