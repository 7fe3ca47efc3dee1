#include "analysis/profiles/sample-tracks.h"

/* The usual gap between samples is judged from so many of them. */
#define MAX_GAPS 255

static const HecTimeSample *
get_sample (const HecSampleTrack *self, guint index)
{
  return &g_array_index (self->samples, HecTimeSample, index);
}

static void
track_clear (gpointer data)
{
  g_array_unref (((HecSampleTrack *) data)->samples);
}

static gint
compare_busy (gconstpointer a, gconstpointer b)
{
  const HecSampleTrack *first = a, *second = b;

  return (first->n_busy < second->n_busy) - (first->n_busy > second->n_busy);
}

static gint
compare_owners (gconstpointer a, gconstpointer b)
{
  const HecSampleTrack *first = a, *second = b;

  if (first->thread != second->thread)
    return first->thread < second->thread ? -1 : 1;
  return first->capability - second->capability;
}

static gint
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const HecTime *) a > *(const HecTime *) b) -
         (*(const HecTime *) a < *(const HecTime *) b);
}

/* On a busy machine a timer is far from regular, so a sample reaches twice as far as most gaps. */
static HecTime
measure_reach (const HecSampleTrack *self, HecTime interval)
{
  g_autoptr (GArray) gaps = g_array_new (FALSE, FALSE, sizeof (HecTime));

  for (guint i = 1; i < self->samples->len; i += self->samples->len / MAX_GAPS + 1)
    g_array_append_vals (
        gaps, &(HecTime){ get_sample (self, i)->time - get_sample (self, i - 1)->time }, 1);
  g_array_sort (gaps, compare_times);
  if (gaps->len > 0)
    interval = MAX (interval, g_array_index (gaps, HecTime, (gaps->len - 1) * 9 / 10));
  return interval > 0 ? 2 * MIN (interval, HEC_TIME_MAX / 2) : HEC_MS;
}

/* A stack comes later in the profile than any that it is on top of. */
static guint
find_common_stack (const HecTimeProfile *profile, guint a, guint b)
{
  while (a != b)
    if (a > b)
      a = hec_time_profile_stack (profile, a)->parent;
    else
      b = hec_time_profile_stack (profile, b)->parent;
  return a;
}

static void
measure_depths (HecSampleTrack *self, const HecTimeProfile *profile)
{
  guint common = HEC_STACK_ROOT;

  for (guint i = 0; i < self->samples->len; i++)
    {
      guint stack = get_sample (self, i)->stack;
      const HecStackNode *node = hec_time_profile_stack (profile, stack);

      if (node->is_runtime || node->depth == 0)
        continue;
      common = self->max_depth == 0 ? stack : find_common_stack (profile, common, stack);
      self->max_depth = MAX (self->max_depth, node->depth);
    }
  self->shared_depth = hec_time_profile_stack (profile, common)->depth;
}

GArray *
hec_sample_tracks_new (const HecTimeProfile *profile, guint *n_left_out)
{
  GArray *tracks = g_array_new (FALSE, FALSE, sizeof (HecSampleTrack));
  g_autoptr (GHashTable) by_thread = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) by_capability = g_hash_table_new (NULL, NULL);

  g_array_set_clear_func (tracks, track_clear);
  for (guint i = 0; i < profile->samples->len; i++)
    {
      const HecTimeSample *sample = &g_array_index (profile->samples, HecTimeSample, i);
      GHashTable *places = sample->thread != 0 ? by_thread : by_capability;
      gpointer key = sample->thread != 0 ? GUINT_TO_POINTER (sample->thread)
                                         : GINT_TO_POINTER (sample->capability);
      guint place = GPOINTER_TO_UINT (g_hash_table_lookup (places, key));

      if (place == 0)
        {
          HecSampleTrack track = { sample->thread, sample->capability,
                                   g_array_new (FALSE, FALSE, sizeof (HecTimeSample)) };

          place = g_array_append_val (tracks, track)->len;
          g_hash_table_insert (places, key, GUINT_TO_POINTER (place));
        }

      HecSampleTrack *track = &g_array_index (tracks, HecSampleTrack, place - 1);

      g_array_append_vals (track->samples, sample, 1);
      track->n_busy +=
          sample->is_running != 0 && !hec_time_profile_stack (profile, sample->stack)->is_runtime;
    }

  g_array_sort (tracks, compare_busy);
  *n_left_out = MAX (tracks->len, HEC_MAX_SAMPLE_TRACKS) - HEC_MAX_SAMPLE_TRACKS;
  g_array_set_size (tracks, tracks->len - *n_left_out);
  g_array_sort (tracks, compare_owners);
  for (guint i = 0; i < tracks->len; i++)
    {
      HecSampleTrack *track = &g_array_index (tracks, HecSampleTrack, i);

      track->reach = measure_reach (track, profile->interval);
      measure_depths (track, profile);
    }
  return tracks;
}

HecRange
hec_sample_track_get_range (const HecSampleTrack *self, guint index)
{
  HecTime time = get_sample (self, index)->time;
  HecTime before = index > 0 ? get_sample (self, index - 1)->time : HEC_NONE;

  if (before == HEC_NONE || time - before > self->reach)
    before = MAX (time - self->reach / 2, 0);
  return (HecRange){ before, time };
}

gint
hec_sample_track_find (const HecSampleTrack *self, HecTime time)
{
  guint index = HEC_ARRAY_COUNT_BEFORE (self->samples, HecTimeSample, time, time + 1);

  return index < self->samples->len && hec_sample_track_get_range (self, index).from <= time
             ? (gint) index
             : HEC_NONE;
}
