#include "analysis/profiles/heap-bands.h"

/* One band, part of the way through the censuses, which are numbered from the range's first. */
typedef struct
{
  HecBandStats stats;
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
follow (Follower *self, guint census, HecPoint point)
{
  HecBandStats *stats = &self->stats;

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

/* A band has a follower only from the first census that lists it to the last, so that a profile of
 * many short-lived bands needs few. */
typedef struct
{
  Follower **followers; /* These two are by band. */
  guint *last_censuses;
  HecBandFunc func;
  gpointer user_data;
} Survey;

static inline void
follow_sample (Survey *self, const HecCensus *censuses, guint n, guint c, guint index)
{
  guint band = censuses[c].bands[index];

  if (self->followers[band] == NULL)
    self->followers[band] = g_new0 (Follower, 1);

  Follower *follower = self->followers[band];

  /* It was zero wherever it was absent, and only the last of those zeroes matters. */
  if (follower->seen < c)
    follow (follower, c - 1, (HecPoint){ censuses[c - 1].time, 0 });
  follow (follower, c, (HecPoint){ censuses[c].time, hec_census_size (&censuses[c], index) });
  if (c != self->last_censuses[band])
    return;

  follower->stats.band = band;
  follower->stats.n_censuses = n;
  if (c + 1 < n)
    follower->stats.last = 0;
  self->func (&follower->stats, self->user_data);
  g_clear_pointer (&self->followers[band], g_free);
}

static void
follow_censuses (Survey *self, const HecCensus *censuses, guint n)
{
  for (guint c = 0; c < n; c++)
    for (guint i = 0; i < censuses[c].n_bands; i++)
      self->last_censuses[censuses[c].bands[i]] = c;
  for (guint c = 0; c < n; c++)
    for (guint i = 0; i < censuses[c].n_bands; i++)
      follow_sample (self, censuses, n, c, i);
}

void
hec_heap_profile_survey (const HecHeapProfile *self,
                         HecRange range,
                         HecBandFunc func,
                         gpointer user_data)
{
  g_autofree Follower **followers = g_new0 (Follower *, self->bands->len + 1);
  g_autofree guint *last_censuses = g_new0 (guint, self->bands->len + 1);
  Survey survey = { followers, last_censuses, func, user_data };

  for (guint process = 0; process < self->censuses->len; process++)
    {
      const GArray *censuses = hec_heap_profile_censuses (self, process);
      guint first, n = hec_heap_profile_find_censuses (self, process, range, &first);

      if (n > 0)
        follow_censuses (&survey, &g_array_index (censuses, HecCensus, first), n);
    }
}

static void
append_stats (const HecBandStats *stats, gpointer all)
{
  g_array_append_vals (all, stats, 1);
}

static gint
compare_bands (gconstpointer a, gconstpointer b)
{
  const HecBandStats *one = a, *other = b;

  return (one->band > other->band) - (one->band < other->band);
}

GArray *
hec_heap_profile_measure (const HecHeapProfile *self, HecRange range)
{
  GArray *all = g_array_new (FALSE, FALSE, sizeof (HecBandStats));

  hec_heap_profile_survey (self, range, append_stats, all);
  g_array_sort (all, compare_bands);
  return all;
}
