/* A leak is live data that rises for most of the run, by a small share of what is allocated. Data
 * that is loaded once rises and then stays level, and a result that is kept rises by a large share.
 *
 * Live data is known only after major collections, and those come ever further apart. After the
 * last, the sign of a leak is that minor collections go on finding survivors at the same rate. */
#include "config.h"

#include "analysis/gc/nonmoving.h"
#include "analysis/profiles/heap-bands.h"
#include "answers/profiles.h"
#include "findings/rule.h"
#include "model/counters.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  HecPoint from;
  HecPoint to;
} Rise;

static gint64
rise_height (const Rise *self)
{
  return self->to.value - self->from.value;
}

/* Returns: the bytes that minor collections copied in @range, for each nanosecond */
static double
survival_rate (const HecLog *log, HecRange range)
{
  gsize end = hec_log_count_collections_before (log, range.to);
  double copied = 0;

  for (gsize i = hec_log_count_collections_before (log, range.from); i < end; i++)
    if (hec_log_collection (log, i)->generation == 0)
      copied += (double) MAX (hec_log_collection (log, i)->copied, 0);
  return copied / (double) MAX (hec_range_length (range), 1);
}

/* Returns: whether growth that was last seen at the end of @seen seems to go on to the end */
static gboolean
goes_on (const HecCase *self, HecRange seen)
{
  HecRange late = { seen.to + (self->gc.end - seen.to) / 2, self->gc.end };
  double early_rate = survival_rate (self->log, seen);

  /* At a steady rate the heap would have doubled, and been collected, within three times as long.
   */
  return late.to - seen.to <= 3 * hec_range_length (seen) && early_rate > 0 &&
         survival_rate (self->log, late) >= early_rate / 3;
}

/* Finds the climb to the greatest of @points above an earlier one, without the level stretches
 * before and after it. Returns: whether it is large, long and steady */
static gboolean
find_rise (const HecCase *self, const HecPoint *points, gsize n_points, Rise *rise)
{
  gsize from = 0;
  gsize to = 0;

  for (gsize i = 1, lowest = 0, highest = 0; i < n_points; i++)
    {
      /* A leak gives nothing back, so a deep fall ends the climb. */
      if (points[i].value <= points[lowest].value ||
          points[i].value < points[highest].value / 3 * 2)
        lowest = highest = i;
      if (points[i].value > points[highest].value)
        highest = i;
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
  HecRange climb = { points[from].time, points[top].time };
  gsize midway = from;
  while (midway < top && points[midway + 1].time <= climb.from + hec_range_length (climb) / 2)
    midway++;

  gsize kept = top;
  while (kept + 1 < n_points && points[kept + 1].value - base >= growth - growth / 5)
    kept++;

  HecTime level = points[kept].time - points[top].time;
  if (top + 1 == n_points && goes_on (self, climb))
    climb.to = self->gc.end;

  /* A .hp file's clock stops during GC, which is where a growing heap spends much of its time. */
  double lasts = self->log->format == HEC_FORMAT_HP ? HEC_GROWTH_LASTS * 2 / 3 : HEC_GROWTH_LASTS;
  return growth >= HEC_GROWTH_BYTES &&
         (double) rise->to.value >= HEC_GROWTH_FACTOR * (double) base &&
         top - from + 1 >= HEC_GROWTH_SAMPLES &&
         (double) hec_range_length (climb) >= lasts * self->elapsed &&
         points[midway].value - base < growth - growth / 5 && level <= hec_range_length (climb) / 2;
}

static gboolean
find_in_live_bytes (const HecCase *self, Rise *rise)
{
  HecRange counting = hec_log_counting_range (self->log, self->range);

  if (self->gc.end < self->range.to && self->log->processes->len == 1)
    counting.to = self->gc.end;
  for (guint i = 0; i < self->log->processes->len; i++)
    {
      const HecSeries *live = hec_log_process (self->log, i)->heap[HEC_HEAP_LIVE];
      gsize n_points;
      const HecPoint *points = hec_series_points (live, &n_points);
      gsize first = hec_series_count_before (live, counting.from);
      gsize end = hec_series_count_before (live, counting.to);

      if (first < end && find_rise (self, points + first, end - first, rise))
        return TRUE;
    }
  return FALSE;
}

/* Bands */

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

/* Thunks hold on to data, so a band of them is the cause even where that data is the larger.
 * Returns: whether some band grows; one that explains the nullable @total does, whatever its shape
 */
static gboolean
find_band (const HecCase *self,
           const HecHeapProfile *profile,
           const Rise *total,
           HecBandStats *found)
{
  g_autoptr (GArray) all = hec_heap_profile_measure (profile, self->range);
  gint64 best = 0;
  Rise rise;

  for (guint i = 0; i < all->len; i++)
    {
      const HecBandStats *stats = &g_array_index (all, HecBandStats, i);
      gint64 weight = rise_height (&(Rise){ stats->rise_from, stats->rise_to }) *
                      (hec_heap_profile_band (profile, stats->band)->is_thunk ? 2 : 1);

      if (weight > best)
        {
          best = weight;
          *found = *stats;
        }
    }
  if (best == 0)
    return FALSE;
  if (total != NULL && (double) best >= HEC_GROWTH_BAND_SHARE * (double) rise_height (total))
    return TRUE;

  g_autoptr (GArray) points = trace_band (profile, found->band, self->range);
  return find_rise (self, (const HecPoint *) points->data, points->len, &rise);
}

static void
point_at_band (HecFinding *finding, const HecHeapProfile *profile, guint band)
{
  finding->subject = g_strdup (hec_heap_profile_band (profile, band)->label);
  finding->place.kind = HEC_PLACE_BAND;
  finding->place.index = band;
}

/* Pinned memory */

static guint
find_largest_band (const HecCensus *census)
{
  guint largest = 0;

  for (guint i = 1; i < census->n_bands; i++)
    if (hec_census_size (census, i) > hec_census_size (census, largest))
      largest = i;
  return census->bands[largest];
}

/* Live data counts each pinned block whole, and a census only the objects in it. */
static gboolean
find_pinned (HecCase *self, const HecHeapProfile *profile, gboolean grows)
{
  const GArray *censuses = hec_heap_profile_censuses (profile, self->gc.process->index);
  const HecCensus *worst = NULL;
  guint first,
      n = hec_heap_profile_find_censuses (profile, self->gc.process->index, self->range, &first);

  for (guint i = first; i < first + n; i++)
    {
      const HecCensus *census = &g_array_index (censuses, HecCensus, i);

      if (census->n_bands > 0 && (worst == NULL || census->live > worst->live))
        worst = census;
    }
  if (worst == NULL || profile->filter != NULL || hec_nonmoving_is_recorded (self->log) ||
      profile->breakdown == HEC_BY_RETAINER || worst->live - worst->total < HEC_GROWTH_BYTES ||
      worst->live / HEC_PINNED_FACTOR < worst->total)
    return FALSE;

  HecFinding *finding =
      hec_case_add (self, grows ? "heap-growth" : "fragmentation", HEC_CAUSE_PINNED, HEC_NONE);
  guint band = find_largest_band (worst);

  for (guint i = 0; i < worst->n_bands; i++)
    if (g_str_equal (hec_heap_profile_band (profile, worst->bands[i])->label, "ARR_WORDS"))
      band = worst->bands[i];
  finding->cost = HEC_MEMORY_COST;
  point_at_band (finding, profile, band);
  hec_finding_say (
      finding,
      _ ("Live data reaches %s, of which the census finds only %s. The rest is probably "
         "blocks that a few small pinned objects keep alive."),
      hec_format_bytes (worst->live).text, hec_format_bytes (worst->total).text);
  hec_finding_advise (finding, _ ("Keep small values that last in ShortByteString or Text, not in "
                                  "ByteString, which is pinned. Converting them costs a copy."));
  return TRUE;
}

/* Leaks */

static gboolean
keeps_most (const HecCase *self, const Rise *rise)
{
  const HecGcFacts *gc = &self->gc;
  double allocated = 0;

  for (guint id = 0; id < self->log->capabilities->len; id++)
    allocated += (double) MAX (hec_counter_growth (self->log, hec_log_capability (self->log, id),
                                                   HEC_COUNTER_ALLOCATED,
                                                   (HecRange){ rise->from.time, rise->to.time }),
                               0);
  return (double) rise_height (rise) >= HEC_SURVIVAL_SHARE * allocated &&
         (double) gc->own.time >= HEC_GC_SHARE * (gc->elapsed - (double) gc->census.time);
}

static HecFinding *
report_growth (HecCase *self, HecCause cause, const char *what, const Rise *rise)
{
  HecFinding *finding = hec_case_add (self, "heap-growth", cause,
                                      cause == HEC_CAUSE_LEAK ? HEC_NONE : self->gc.own.time);
  double in_gc = (double) self->gc.own.time;

  finding->place.range = (HecRange){ rise->from.time, rise->to.time };
  finding->cost = MAX (HEC_MEMORY_COST, in_gc / self->elapsed);

  /* Translators: "Live data" or "The band “THUNK”", two sizes and a duration. */
  hec_finding_say (finding, _ ("%s grows from %s to %s in %s."), what,
                   hec_format_bytes (rise->from.value).text, hec_format_bytes (rise->to.value).text,
                   hec_format_duration (hec_range_length (finding->place.range)).text);
  if (in_gc >= HEC_GC_SHARE * self->elapsed)
    hec_finding_say (finding, _ ("Copying it helps to make GC %s of the time."),
                     hec_case_format_share (self, in_gc).text);
  return finding;
}

static void
report_band (HecCase *self,
             HecCause cause,
             const HecHeapProfile *profile,
             const HecBandStats *stats)
{
  const HecBand *band = hec_heap_profile_band (profile, stats->band);
  g_autofree char *label = hec_quote (band->label);
  g_autofree char *what = g_strdup_printf (_ ("The band %s"), label);
  HecFinding *finding =
      report_growth (self, cause, what, &(Rise){ stats->rise_from, stats->rise_to });

  point_at_band (finding, profile, stats->band);
  if (band->location != NULL)
    {
      g_autofree char *location = hec_quote (band->location);

      hec_finding_say (finding, _ ("Its source is at %s."), location);
    }
  if (cause == HEC_CAUSE_SURVIVAL)
    hec_finding_advise_on_gc (finding, self);
  else if (band->is_thunk)
    hec_finding_advise (finding, _ ("It is made of thunks, so force values as they are stored: try "
                                    "Data.Map.Strict, foldl', strict fields or a bang pattern."));
  else
    hec_finding_advise (finding,
                        _ ("Look for a cache or a list that nothing empties, or for thunks "
                           "that hold on to it."));
  if (profile->breakdown == HEC_BY_CLOSURE_TYPE)
    hec_finding_advise (finding, _ ("To see where it is made, build with -finfo-table-map (GHC 9.2 "
                                    "or later) and run with +RTS -l -hi."));
}

void
hec_find_heap_growth (HecCase *self)
{
  const HecHeapProfile *profile = hec_log_records (self->log, HEC_CLASS_HEAP_PROFILE)
                                      ? hec_case_get_answer (self, &hec_heap_profile_answer)
                                      : NULL;
  Rise rise;
  gboolean grows = find_in_live_bytes (self, &rise);
  HecBandStats stats;

  if (hec_case_find (self, HEC_CAUSE_THREAD_LEAK) != NULL ||
      (profile != NULL && find_pinned (self, profile, grows)))
    return;

  gboolean has_band = profile != NULL && find_band (self, profile, grows ? &rise : NULL, &stats);
  gboolean survives = grows && keeps_most (self, &rise) &&
                      !(has_band && hec_heap_profile_band (profile, stats.band)->is_thunk);

  /* Without a band to name, there is no more to say of survival than that GC takes the time. */
  if (has_band)
    report_band (self, survives ? HEC_CAUSE_SURVIVAL : HEC_CAUSE_LEAK, profile, &stats);
  else if (grows && !survives)
    {
      HecFinding *finding = report_growth (self, HEC_CAUSE_LEAK, _ ("Live data"), &rise);

      hec_finding_advise (finding,
                          _ ("Unless the program needs all of it, that is a leak: look for "
                             "a cache or a list that nothing empties."));
      hec_finding_advise_ghc (
          finding, self,
          profile == NULL ? _ ("Run with +RTS -l -hT to see what it is made of.")
                          : _ ("No one band explains it. +RTS -i0.01 takes more censuses."));
    }
}
