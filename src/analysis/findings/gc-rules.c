/* gc-time, long-pause and slow-sync. */
#include "config.h"

#include "analysis/findings/rule.h"
#include "analysis/gc-load.h"
#include "analysis/last-to-stop.h"
#include "analysis/profiles/nonmoving.h"

#include <glib/gi18n-lib.h>

/* Below this percentage, parallel collection is not paying for itself. */
#define POOR_WORK_BALANCE 25

/* In nanoseconds a byte. A slower collection was doing something else. */
#define SLOWEST_COPY 20

/* The one that the advice names. */
#define LARGE_NURSERY (64 << 20)

/* The collections that take one kind of time longest. */
typedef struct
{
  const HecCollection *worst;
  HecTime longest;
  gsize first; /* The indices that were searched. */
  gsize end;
  gulong count; /* Those that reach the threshold, and their time. */
  double total;
} Offenders;

static HecTime
gc_time_of (const HecCollection *collection)
{
  return collection->end - collection->start;
}

static HecTime
sync_time_of (const HecCollection *collection)
{
  return collection->start - collection->request;
}

static Offenders
find_offenders (const HecInquiry *inquiry,
                HecTime (*time_of) (const HecCollection *),
                HecTime threshold)
{
  const HecLog *log = inquiry->log;
  HecRange counting = hec_log_counting_range (log, inquiry->range);
  Offenders found = { .first = hec_log_count_collections_before (log, counting.from),
                      .end = hec_log_count_collections_before (log, counting.to) };

  /* A selection that begins within a pause is about that pause. */
  if (found.first > 0 && hec_log_collection (log, found.first - 1)->end > counting.from)
    found.first--;

  for (gsize i = found.first; i < found.end; i++)
    {
      HecTime time = time_of (hec_log_collection (log, i));

      if (time < threshold)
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

static void
say_which_process (const HecInquiry *inquiry, const HecProcess *process, HecFinding *finding)
{
  if (inquiry->log->processes->len == 1)
    return;

  g_autofree char *name = hec_process_name (inquiry->log, process->index);
  /* Translators: a heading of the timeline, such as "Process 2 · server". */
  hec_finding_say (finding, _ ("That is in %s."), name);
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
  say_which_process (inquiry, load.process, finding);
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
  Offenders found = find_offenders (inquiry, gc_time_of, HEC_LONG_PAUSE);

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

/* Returns: the capability whose thread ran on for most of @collection's sync, or HEC_NONE */
static gint
find_culprit (const HecLog *log, const HecCollection *collection, HecInterval *run)
{
  gint capability = hec_find_last_to_stop (log, collection, run);
  HecRange sync = { collection->request, collection->start };

  return capability != HEC_NONE &&
                 hec_range_overlap (run->range, sync) > hec_range_length (sync) / 2
             ? capability
             : HEC_NONE;
}

static void
advise_on_safe_points (const HecInquiry *inquiry, HecFinding *finding)
{
  hec_finding_advise (finding, _ ("Make it reach a safe point more often."));
  hec_finding_advise_ghc (finding, inquiry,
                          _ ("Compile loops that do not allocate with -fno-omit-yields, and mark "
                             "long foreign calls safe."));
}

static void
blame_thread (const HecInquiry *inquiry, const Offenders *found, HecFinding *finding)
{
  g_autofree char *name = hec_mention_thread (inquiry->log, (guint32) finding->place.thread);
  gulong count = 0;
  HecTime total = 0;

  for (gsize i = found->first; i < found->end; i++)
    {
      const HecCollection *collection = hec_log_collection (inquiry->log, i);
      HecInterval run;

      if (sync_time_of (collection) >= HEC_SLOW_SYNC &&
          find_culprit (inquiry->log, collection, &run) != HEC_NONE &&
          run.thread == finding->place.thread)
        {
          count++;
          total = MIN (total + sync_time_of (collection), HEC_TIME_MAX);
        }
    }

  hec_finding_say (finding, _ ("Everything waits %s for %s to stop for GC."),
                   hec_format_duration (found->longest).text, name);
  if (count > 1)
    hec_finding_say (finding,
                     g_dngettext (GETTEXT_PACKAGE, "It holds up %s collection, by %s in all.",
                                  "It holds up %s collections, by %s in all.", count),
                     hec_format_count ((gint64) count).text, hec_format_duration (total).text);
  advise_on_safe_points (inquiry, finding);
}

/* Where a core is lacking, no one thread is always the last.
 * Returns: whether one thread is behind most of the sync time, having said so */
static gboolean
blame_repeat_offender (const HecInquiry *inquiry,
                       const Offenders *found,
                       const HecGcLoad *load,
                       HecFinding *finding)
{
  g_autoptr (GHashTable) totals = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  double most = 0;
  gint64 worst = HEC_NONE;

  for (gsize i = found->first; i < found->end; i++)
    {
      const HecCollection *collection = hec_log_collection (inquiry->log, i);
      HecInterval run;

      if (sync_time_of (collection) < HEC_BLAMED_SYNC ||
          hec_log_process_of (inquiry->log, collection) != load->process ||
          find_culprit (inquiry->log, collection, &run) == HEC_NONE)
        continue;

      double *total = g_hash_table_lookup (totals, GUINT_TO_POINTER (run.thread));
      if (total == NULL)
        g_hash_table_insert (totals, GUINT_TO_POINTER (run.thread), total = g_new0 (double, 1));
      *total += (double) sync_time_of (collection);
      if (*total > most)
        {
          most = *total;
          worst = run.thread;
        }
    }
  if (most < HEC_BLAMED_SYNC_SHARE * (double) load->sync)
    return FALSE;

  g_autofree char *name = hec_mention_thread (inquiry->log, (guint32) worst);
  finding->place.thread = worst;
  hec_finding_say (finding, _ ("Most of that is spent waiting for %s."), name);
  advise_on_safe_points (inquiry, finding);
  return TRUE;
}

void
hec_find_slow_sync (HecInquiry *inquiry, HecFinding *finding)
{
  HecGcLoad load = hec_gc_load_find_worst (inquiry->log, inquiry->range, TRUE, HEC_NOTICEABLE);
  double share = (double) load.sync / load.elapsed;
  Offenders found = find_offenders (inquiry, sync_time_of, HEC_SLOW_SYNC);
  HecInterval run;

  /* A capability on its own has nobody to wait for. */
  if (inquiry->log->capabilities->len <= inquiry->log->processes->len)
    return;

  finding->cost = share;
  if (found.worst != NULL)
    {
      finding->place.range = hec_collection_pause (found.worst);
      finding->place.capability = find_culprit (inquiry->log, found.worst, &run);
      if (finding->place.capability != HEC_NONE)
        {
          finding->place.thread = run.thread;
          blame_thread (inquiry, &found, finding);
          return;
        }
      hec_finding_say (finding,
                       _ ("A collection waits %s for every capability to stop, and no running "
                          "thread is seen to cause it."),
                       hec_format_duration (found.longest).text);
    }
  else if (load.sync >= HEC_NOTICEABLE && share >= HEC_SYNC_SHARE)
    {
      hec_finding_say (
          finding,
          _ ("Many short waits for every capability to stop for GC take %s of the time (%s)."),
          hec_format_percent (100 * share).text, hec_format_duration (load.sync).text);
      say_which_process (inquiry, load.process, finding);
      if (blame_repeat_offender (inquiry, &found, &load, finding))
        return;
    }
  else
    return;

  hec_finding_advise (finding, _ ("Check that each capability has a free core."));
  hec_finding_advise_ghc (finding, inquiry,
                          _ ("Try a lower +RTS -N, or -A64m to collect less often."));
}
