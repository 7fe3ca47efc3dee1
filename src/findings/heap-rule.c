#include "config.h"

#include "analysis/profiles/heap-bands.h"
#include "findings/rule.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  HecPoint from;
  HecPoint to;
} Rise;

/* Finds the climb to the greatest of @points above an earlier one, without the level stretches
 * before and after it. Returns: whether it is large, long and steady */
static gboolean
find_rise (const HecInquiry *inquiry, const HecPoint *points, gsize n_points, Rise *rise)
{
  gsize from = 0;
  gsize to = 0;

  for (gsize i = 1, lowest = 0; i < n_points; i++)
    {
      if (points[i].value <= points[lowest].value)
        lowest = i;
      if (points[i].value - points[lowest].value > points[to].value - points[from].value)
        {
          from = lowest;
          to = i;
        }
    }
  if (to == from)
    return FALSE;

  gint64 base = points[from].value;
  gint64 growth = points[to].value - base;
  gsize top = from;

  *rise = (Rise){ points[from], points[to] };
  while (points[top].value - base < growth - growth / 20)
    top++;
  for (gsize i = from; i < top; i++)
    if (points[i].value - base <= growth / 100)
      from = i;

  /* Data that is loaded and then kept makes a step, which is no growth. */
  HecTime length = points[top].time - points[from].time;
  gsize midway = from;
  while (midway < top && points[midway + 1].time <= points[from].time + length / 2)
    midway++;

  gsize kept = top;
  while (kept + 1 < n_points && points[kept + 1].value - base >= growth - growth / 5)
    kept++;

  return growth >= HEC_GROWTH_BYTES &&
         (double) rise->to.value >= HEC_GROWTH_FACTOR * (double) base &&
         top - from + 1 >= HEC_GROWTH_SAMPLES &&
         (double) length >= HEC_GROWTH_LASTS * inquiry->elapsed &&
         points[midway].value - base < growth - growth / 5 &&
         points[kept].time - points[top].time <= length;
}

static void
report (const HecInquiry *inquiry, const char *what, const Rise *rise, HecFinding *finding)
{
  finding->place.range = (HecRange){ rise->from.time, rise->to.time };
  finding->cost = (double) hec_range_length (finding->place.range) / inquiry->elapsed / 2;

  /* Translators: "Live data" or "The band “THUNK”", two sizes and a duration. */
  hec_finding_say (finding, _ ("%s grows from %s to %s in %s."), what,
                   hec_format_bytes (rise->from.value).text, hec_format_bytes (rise->to.value).text,
                   hec_format_duration (hec_range_length (finding->place.range)).text);
  hec_finding_advise (finding, _ ("Look for a cache or a list that nothing empties."));
}

static GArray *
trace_band (const HecHeapProfile *profile, guint band, HecRange range)
{
  guint process = hec_heap_profile_band (profile, band)->process;
  GArray *points = g_array_new (FALSE, FALSE, sizeof (HecPoint));
  guint first;
  guint n_censuses = hec_heap_profile_find_censuses (profile, process, range, &first);

  for (guint i = first; i < first + n_censuses; i++)
    {
      const HecCensus *census =
          &g_array_index (hec_heap_profile_censuses (profile, process), HecCensus, i);
      HecPoint point = { census->time, 0 };

      for (guint j = 0; j < census->n_bands; j++)
        if (census->bands[j] == band)
          point.value = hec_census_size (census, j);
      g_array_append_val (points, point);
    }
  return points;
}

static gboolean
find_in_live_bytes (const HecInquiry *inquiry, Rise *rise)
{
  HecRange counting = hec_log_counting_range (inquiry->log, inquiry->range);

  for (guint i = 0; i < inquiry->log->processes->len; i++)
    {
      const HecSeries *live = hec_log_process (inquiry->log, i)->heap[HEC_HEAP_LIVE];
      gsize n_points;
      const HecPoint *points = hec_series_points (live, &n_points);
      gsize first = hec_series_count_before (live, counting.from);

      if (first < n_points && find_rise (inquiry, points + first,
                                         hec_series_count_before (live, counting.to) - first, rise))
        return TRUE;
    }
  return FALSE;
}

static gboolean
explains (const HecBandStats *band, const Rise *total)
{
  return total != NULL &&
         (double) (band->rise_to.value - band->rise_from.value) >=
             HEC_GROWTH_BAND_SHARE * (double) (total->to.value - total->from.value);
}

/* A band that explains the nullable @total is named whatever its own shape. */
static void
find_in_profile (HecInquiry *inquiry, const Rise *total, HecFinding *finding)
{
  g_autoptr (HecHeapProfile) profile =
      hec_heap_profile_load (inquiry->log, inquiry->monitor, &inquiry->error);
  HecBandStats stats;
  Rise rise;

  if (profile == NULL || !hec_heap_profile_find_growth (profile, inquiry->range, &stats))
    return;

  g_autoptr (GArray) points = trace_band (profile, stats.band, inquiry->range);
  if (!find_rise (inquiry, (const HecPoint *) points->data, points->len, &rise) &&
      !explains (&stats, total))
    return;

  const HecBand *band = hec_heap_profile_band (profile, stats.band);
  g_autofree char *label = hec_quote (band->label);
  g_autofree char *what = g_strdup_printf (_ ("The band %s"), label);

  report (inquiry, what, &(Rise){ stats.rise_from, stats.rise_to }, finding);
  if (band->location != NULL)
    {
      g_autofree char *location = hec_quote (band->location);

      hec_finding_say (finding, _ ("Its source is at %s."), location);
    }
  hec_finding_advise_ghc (finding, inquiry,
                          _ ("If it is made of thunks, force values as they are stored: try "
                             "Data.Map.Strict, foldl' or a bang pattern."));
}

void
hec_find_heap_growth (HecInquiry *inquiry, HecFinding *finding)
{
  gboolean profiled = hec_log_records (inquiry->log, HEC_CLASS_HEAP_PROFILE);
  Rise rise;
  gboolean grows = find_in_live_bytes (inquiry, &rise);

  if (profiled && inquiry->thorough)
    find_in_profile (inquiry, grows ? &rise : NULL, finding);
  if (!grows || finding->message != NULL)
    return;

  report (inquiry, _ ("Live data"), &rise, finding);
  if (!profiled)
    hec_finding_advise_ghc (finding, inquiry,
                            _ ("Run with +RTS -l -hT to see what it is made of."));
  else if (inquiry->thorough)
    hec_finding_advise_ghc (finding, inquiry,
                            _ ("No one band explains it. +RTS -i0.01 takes more censuses."));
}
