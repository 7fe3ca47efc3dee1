/* gc-time and long-pause. */
#include "config.h"

#include "analysis/gc/nonmoving.h"
#include "analysis/summary/gc-load.h"
#include "findings/rule.h"

#include <glib/gi18n-lib.h>

/* Below this percentage, parallel collection is not paying for itself. */
#define POOR_WORK_BALANCE 25

/* In nanoseconds a byte. A slower collection was doing something else. */
#define SLOWEST_COPY 20

/* The one that the advice names. */
#define LARGE_NURSERY (64 << 20)

/* The collections that take too long. */
typedef struct
{
  const HecCollection *worst;
  HecTime longest;
  gulong count;
  double total;
} Offenders;

static HecTime
gc_time_of (const HecCollection *collection)
{
  return collection->end - collection->start;
}

static Offenders
find_offenders (const HecInquiry *inquiry)
{
  const HecLog *log = inquiry->log;
  Offenders found = { 0 };
  gsize first, n = hec_inquiry_find_pauses (inquiry, &first);

  for (gsize i = first; i < first + n; i++)
    {
      HecTime time = gc_time_of (hec_log_collection (log, i));

      if (time < HEC_LONG_PAUSE)
        continue;
      found.count++;
      found.total += (double) time;
      if (time > found.longest)
        {
          found.longest = time;
          found.worst = hec_log_collection (log, i);
        }
    }
  return found;
}

/* Censuses are taken within collections, so in a profiled run GC is more symptom than cause. */
static void
allow_for_censuses (const HecInquiry *inquiry, HecFinding *finding)
{
  if (!hec_log_records (inquiry->log, HEC_CLASS_HEAP_PROFILE))
    return;
  finding->cost /= 4;
  hec_finding_advise (finding, _ ("Heap profiling adds to GC time, so measure again without it."));
}

static void
advise_on_gc_time (const HecInquiry *inquiry, const HecProcess *process, HecFinding *finding)
{
  const HecGcSummary *gc = &inquiry->summary->gc;
  HecTime old = 0;

  for (guint i = 0; i < gc->generations->len; i++)
    if (g_array_index (gc->generations, HecGenerationSummary, i).generation > 0)
      old += MIN (g_array_index (gc->generations, HecGenerationSummary, i).time, gc->time - old);

  if (old > gc->time / 2 || process->n_generations == 1)
    {
      if (old > 0 && inquiry->log->processes->len == 1)
        hec_finding_say (finding, _ ("Major collections take %s of that."),
                         hec_format_duration (old).text);
      hec_finding_advise (finding, _ ("Keep less data alive."));
      hec_finding_advise_ghc (
          finding, inquiry,
          _ ("+RTS -F4 or -H makes major collections rarer, at a cost in memory."));
    }
  else
    {
      hec_finding_advise (finding, _ ("Allocate less, or collect less often."));
      if (process->nursery_size < LARGE_NURSERY)
        hec_finding_advise_ghc (finding, inquiry, _ ("Try a larger nursery, such as +RTS -A64m."));
    }
  if (gc->work_balance >= 0 && gc->work_balance < POOR_WORK_BALANCE)
    hec_finding_advise_ghc (
        finding, inquiry,
        _ ("The work is poorly shared, so +RTS -qg (sequential GC) may be faster."));
}

void
hec_find_gc_time (HecInquiry *inquiry, HecFinding *finding)
{
  HecGcLoad load = hec_gc_load_find_worst (inquiry->log, inquiry->range, FALSE, HEC_NOTICEABLE);
  double share = (double) load.time / load.elapsed;

  if (load.time < HEC_NOTICEABLE || share < HEC_GC_SHARE)
    return;

  finding->cost = share;
  hec_finding_say (finding,
                   g_dngettext (GETTEXT_PACKAGE, "GC takes %s of the time: %s in %s collection.",
                                "GC takes %s of the time: %s in %s collections.",
                                MAX (load.collections, 1)),
                   hec_format_percent (100 * share).text, hec_format_duration (load.time).text,
                   hec_format_count (MAX (load.collections, 1)).text);
  hec_finding_say_process (finding, inquiry, load.process);
  advise_on_gc_time (inquiry, load.process, finding);
  allow_for_censuses (inquiry, finding);
}

static void
advise_on_pause (const HecInquiry *inquiry, const HecCollection *worst, HecFinding *finding)
{
  /* Compacting works through the live data without copying it. */
  if (worst->copied != HEC_NONE &&
      MAX (worst->copied, worst->live) < gc_time_of (worst) / SLOWEST_COPY)
    {
      hec_finding_advise (finding, _ ("It copied too little to explain that, so check that each "
                                      "capability has a free core."));
      if (worst->n_threads > 1)
        hec_finding_advise_ghc (finding, inquiry,
                                _ ("+RTS -qg or -qn collects with fewer threads."));
      return;
    }

  hec_finding_advise (finding, _ ("A pause grows with the live data, so keep less."));
  if (hec_log_process_of (inquiry->log, worst)->n_generations == 1)
    hec_finding_advise_ghc (finding, inquiry,
                            _ ("With +RTS -G1, every collection copies all of it."));
  else if (worst->generation == 0)
    hec_finding_advise_ghc (finding, inquiry,
                            _ ("A smaller nursery (+RTS -A) shortens minor collections."));
  else if (!hec_nonmoving_is_recorded (inquiry->log))
    hec_finding_advise_ghc (
        finding, inquiry, _ ("Try +RTS --nonmoving-gc, or a compact region for data that lasts."));
}

/* Returns: (nullable): the last that @collection's own process wrote before it */
static const HecMarker *
find_marker_before (const HecLog *log, const HecCollection *collection)
{
  for (gsize i = hec_log_count_markers_before (log, collection->request + 1); i-- > 0;)
    {
      const HecMarker *marker = &g_array_index (log->markers, HecMarker, i);

      if (marker->capability == HEC_NONE || hec_log_capability (log, marker->capability)->process ==
                                                hec_log_process_of (log, collection))
        return marker;
    }
  return NULL;
}

void
hec_find_long_pause (HecInquiry *inquiry, HecFinding *finding)
{
  const HecLog *log = inquiry->log;
  Offenders found = find_offenders (inquiry);

  if (found.worst == NULL)
    return;

  g_autofree char *description = hec_collection_describe (found.worst);
  const HecMarker *last_marker = find_marker_before (log, found.worst);

  finding->cost = MIN (found.total / inquiry->elapsed, 1) / 2;
  finding->place.range = hec_collection_pause (found.worst);
  if (last_marker != NULL)
    {
      g_autofree char *marker = hec_quote (last_marker->label);

      hec_finding_say (finding, _ ("One pause (%s) stops the program after the marker %s."),
                       description, marker);
    }
  else
    hec_finding_say (finding, _ ("One pause (%s) stops the program."), description);
  if (found.count > 1)
    hec_finding_say (finding,
                     g_dngettext (GETTEXT_PACKAGE, "%s collection takes over %s.",
                                  "%s collections take over %s.", found.count),
                     hec_format_count ((gint64) found.count).text,
                     hec_format_duration (HEC_LONG_PAUSE).text);

  advise_on_pause (inquiry, found.worst, finding);
  allow_for_censuses (inquiry, finding);
}
