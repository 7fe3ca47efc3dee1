#include "analysis/profiles/heap-bands.h"

/* One band, part of the way through the censuses, which are numbered from the range's first. */
typedef struct
{
  HecPoint low;
  guint seen; /* How many censuses it has been followed through. */
  guint low_census;
  guint rising_since_low;
} Follower;

guint
hec_heap_profile_find_censuses (const HecHeapProfile *self,
                                guint process,
                                HecRange range,
                                guint *first)
{
  const GArray *censuses = hec_heap_profile_censuses (self, process);
  guint end = HEC_ARRAY_COUNT_BEFORE (censuses, HecCensus, time, range.to + 1);

  *first = HEC_ARRAY_COUNT_BEFORE (censuses, HecCensus, time, range.from);
  if (*first >= end)
    *first = end - (end > 0);
  return end - *first;
}

static inline void
follow (Follower *self, HecBandStats *stats, guint census, HecPoint point)
{
  if (self->seen == 0)
    {
      stats->first = point.value;
      stats->peak = stats->rise_from = stats->rise_to = self->low = point;
    }
  if (point.value > stats->peak.value)
    stats->peak = point;

  self->rising_since_low += point.value > stats->last;
  if (point.value <= self->low.value)
    {
      self->low = point;
      self->low_census = census;
      self->rising_since_low = 0;
    }
  else if (point.value - self->low.value > stats->rise_to.value - stats->rise_from.value)
    {
      stats->rise_from = self->low;
      stats->rise_to = point;
      stats->n_rising = self->rising_since_low;
      stats->n_steps = census - self->low_census;
    }
  stats->last = point.value;
  self->seen = census + 1;
}

static void
follow_censuses (Follower *followers, HecBandStats *all, const HecCensus *censuses, guint n)
{
  for (guint c = 0; c < n; c++)
    for (guint i = 0; i < censuses[c].n_bands; i++)
      {
        Follower *follower = &followers[censuses[c].bands[i]];
        HecBandStats *stats = &all[censuses[c].bands[i]];

        /* It was zero wherever it was absent, and only the last of those zeroes matters. */
        if (follower->seen < c)
          follow (follower, stats, c - 1, (HecPoint){ censuses[c - 1].time, 0 });
        follow (follower, stats, c, (HecPoint){ censuses[c].time, hec_census_size (&censuses[c], i) });
        stats->n_censuses = n;
      }
}

GArray *
hec_heap_profile_measure (const HecHeapProfile *self, HecRange range)
{
  g_autofree Follower *followers = g_new0 (Follower, self->bands->len + 1);
  GArray *all = g_array_sized_new (FALSE, TRUE, sizeof (HecBandStats), self->bands->len);
  guint n_listed = 0;

  g_array_set_size (all, self->bands->len);
  HecBandStats *stats = (HecBandStats *) all->data;

  for (guint process = 0; process < self->censuses->len; process++)
    {
      guint first, n = hec_heap_profile_find_censuses (self, process, range, &first);

      if (n > 0)
        follow_censuses (
            followers, stats, &g_array_index (hec_heap_profile_censuses (self, process), HecCensus, first),
            n);
    }

  for (guint band = 0; band < self->bands->len; band++)
    if (followers[band].seen > 0)
      {
        stats[band].band = band;
        if (followers[band].seen < stats[band].n_censuses)
          stats[band].last = 0;
        stats[n_listed++] = stats[band];
      }
  return g_array_set_size (all, n_listed);
}

gboolean
hec_heap_profile_find_growth (const HecHeapProfile *self, HecRange range, HecBandStats *stats)
{
  g_autoptr (GArray) all = hec_heap_profile_measure (self, range);
  gint64 greatest = 0;

  for (guint i = 0; i < all->len; i++)
    {
      const HecBandStats *each = &g_array_index (all, HecBandStats, i);

      if (each->rise_to.value - each->rise_from.value > greatest)
        {
          greatest = each->rise_to.value - each->rise_from.value;
          *stats = *each;
        }
    }
  return greatest > 0;
}
