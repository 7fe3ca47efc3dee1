/* Time in GC has many causes, whose cures are opposite. A larger nursery helps if data dies young,
 * and does nothing if it is kept; rarer major collections help throughput, and harm an idle server.
 * These rules tell them apart by what set each collection off, and by what it copied. */
#include "config.h"

#include "findings/rule.h"

#include <glib/gi18n-lib.h>

/* Fewer slow minor collections than this, or a smaller share of them, could be a busy machine. */
#define LEAST_ROOTS_COLLECTIONS 10
#define LEAST_ROOTS_SHARE 0.3
#define ROOTS_SLOWDOWN 4
#define LEAST_WORDS_IN_ARRAY 4

/* Data is copied twice on its way to the old generation, and the last major collection may have
 * seen only half of it. So data that is kept explains about this many times its size in copying. */
#define COPIES_OF_KEPT_DATA 6

static HecTime
gc_time_of (const HecCollection *collection)
{
  return collection->end - collection->start;
}

static HecFinding *
add_group (HecCase *self, HecCause cause, const HecGcGroup *group, HecTime lost)
{
  gboolean is_long = gc_time_of (group->worst) >= HEC_FELT_PAUSE &&
                     (double) group->time < HEC_GC_SHARE * self->gc.elapsed;
  HecFinding *finding = hec_case_add (self, is_long ? "long-pause" : "gc-time", cause, lost);

  hec_finding_point_at_pause (finding, self->log, group->worst);
  return finding;
}

static void
say_cost (HecFinding *finding, const HecCase *self, const HecGcGroup *group)
{
  hec_finding_say (finding, _ ("They take %s, or %s of the time, and the longest %s."),
                   hec_format_duration (group->time).text,
                   hec_format_percent (100 * (double) group->time / self->gc.elapsed).text,
                   hec_format_duration (gc_time_of (group->worst)).text);
  hec_finding_say_process (finding, self, self->gc.process);
}

/* Idle GC is harmless until work arrives in the middle of it, or it keeps a core busy. */
static void
find_idle_gc (HecCase *self)
{
  const HecGcFacts *gc = &self->gc;
  gboolean delays_work = gc->idle_hit_time >= HEC_NOTICEABLE &&
                         gc->idle_hit_time / gc->n_idle_hits >= HEC_FELT_PAUSE / 2;
  gboolean burns_time = gc->idle.count >= 3 && gc->idle.time / gc->idle.count >= HEC_FELT_PAUSE &&
                        (double) gc->idle.time >= HEC_NEEDLESS_GC_SHARE / 2 * gc->elapsed;

  if (gc->idle.count < 2 || !(delays_work || burns_time))
    return;

  HecFinding *finding = add_group (self, HEC_CAUSE_IDLE_GC, &gc->idle, gc->idle.time);
  hec_finding_say (
      finding,
      _ ("The idle timer sets off %s major collections, each of which goes through all "
         "the live data."),
      hec_format_count (gc->idle.count).text);
  say_cost (finding, self, &gc->idle);
  if (gc->n_idle_hits > 0)
    hec_finding_say (finding, _ ("Work arrives during %s of them, and has to wait."),
                     hec_format_count (gc->n_idle_hits).text);
  hec_finding_advise_on_gc (finding, self);
}

/* One collection after loading is a common and sensible thing to ask for. */
static void
find_forced_gc (HecCase *self)
{
  const HecGcFacts *gc = &self->gc;

  if (gc->forced.count < 3 || gc->forced.time < HEC_NOTICEABLE ||
      ((double) gc->forced.time < HEC_NEEDLESS_GC_SHARE * gc->elapsed &&
       gc->forced.time / gc->forced.count < HEC_LONG_PAUSE))
    return;

  HecFinding *finding = add_group (self, HEC_CAUSE_FORCED_GC, &gc->forced, gc->forced.time);
  g_autofree char *caller = hec_mention_thread (self->log, (guint32) gc->caller);

  hec_finding_blame (finding, self->log, (guint32) gc->caller);
  hec_finding_say (finding,
                   _ ("The program asks for %s collections itself, as %s does with performGC."),
                   hec_format_count (gc->forced.count).text, caller);
  say_cost (finding, self, &gc->forced);
  hec_finding_advise_on_gc (finding, self);
}

void
hec_find_needless_gc (HecCase *self)
{
  find_idle_gc (self);
  find_forced_gc (self);
}

/* Where GC's own time goes */

/* Every minor collection goes through a list of all the boxed mutable arrays, and GHC counts that
 * list as copied. So the same amount is copied each time, yet the old generation never fills. */
static gboolean
has_many_arrays (const HecGcFacts *gc)
{
  gint64 n_cycles = gc->growing.count + gc->steady.count + 1;

  return gc->minor.count >= LEAST_ROOTS_COLLECTIONS && gc->minor.time >= gc->own.time / 2 &&
         gc->slow_minor.time < gc->minor.time / 2 &&
         gc->n_level_minors >= gc->minor.count / 3 * 2 &&
         gc->minor.copied / gc->minor.count <= gc->peak_live / LEAST_WORDS_IN_ARRAY &&
         gc->minor.copied / n_cycles / COPIES_OF_KEPT_DATA >= gc->peak_live / 2;
}

/* Roots slow every collection alike. A collector that waits for cores is lucky now and then. */
static gboolean
has_many_roots (const HecGcFacts *gc)
{
  /* On a slow machine the major collections take as long for each byte. */
  double major_time = (double) (gc->growing.time + gc->steady.time);
  double major_copied = (double) (gc->growing.copied + gc->steady.copied);

  if (major_copied >= HEC_GROWTH_BYTES &&
      (double) gc->slow_minor.time * major_copied <
          ROOTS_SLOWDOWN * major_time * (double) gc->slow_minor.copied)
    return FALSE;
  return gc->slow_minor.count >= LEAST_ROOTS_COLLECTIONS &&
         gc->n_sudden_drops <= gc->slow_minor.count / 16 + 1 &&
         (double) gc->slow_minor.count >= LEAST_ROOTS_SHARE * (double) gc->minor.count &&
         gc->slow_minor.time >= gc->own.time / 2;
}

static gboolean
has_steady_heap (const HecGcFacts *gc)
{
  return gc->steady.count >= 2 && gc->steady.time / gc->steady.count >= HEC_FELT_PAUSE / 2 &&
         gc->least_live >= gc->peak_live / 2;
}

static HecCause
judge_gc_time (const HecGcFacts *gc)
{
  gint64 kept = gc->peak_live - gc->live_before;

  if (gc->own.copied == 0 && gc->own.worst->copied == HEC_NONE)
    return HEC_CAUSE_UNKNOWN;
  if (has_many_roots (gc) || has_many_arrays (gc))
    return HEC_CAUSE_ROOTS;
  if (gc->slow_minor.time + gc->slow_major.time >= gc->own.time / 3 * 2)
    return HEC_CAUSE_OVERSUBSCRIBED;
  if (has_steady_heap (gc) && gc->steady.time >= gc->own.time / 4)
    return HEC_CAUSE_LARGE_HEAP;
  if (gc->peak_live - gc->least_live >= HEC_LARGE_WORKING_SET ||
      (kept >= HEC_GROWTH_BYTES && kept >= gc->minor.copied / COPIES_OF_KEPT_DATA))
    return HEC_CAUSE_SURVIVAL;
  return gc->minor.count > 0 ? HEC_CAUSE_SMALL_NURSERY : HEC_CAUSE_LARGE_HEAP;
}

static void
say_why (HecFinding *finding, const HecGcFacts *gc)
{
  HecText live = hec_format_bytes (gc->peak_live);

  if (finding->cause == HEC_CAUSE_ROOTS && !has_many_roots (gc))
    hec_finding_say (
        finding,
        _ ("Each minor collection handles the same %s, and none of it is kept, so that "
           "is probably a list of very many mutable arrays."),
        hec_format_bytes (gc->minor.copied / gc->minor.count).text);
  else if (finding->cause == HEC_CAUSE_ROOTS)
    hec_finding_say (finding,
                     _ ("Minor collections take %s each though they copy only %s, so they probably "
                        "walk very many roots."),
                     hec_format_duration (gc->slow_minor.time / gc->slow_minor.count).text,
                     hec_format_bytes (gc->slow_minor.copied / gc->slow_minor.count).text);
  else if (finding->cause == HEC_CAUSE_OVERSUBSCRIBED)
    hec_finding_say (finding, _ ("Too little is copied to explain that, so the collector probably "
                                 "waits for a core."));
  else if (finding->cause == HEC_CAUSE_LARGE_HEAP)
    hec_finding_say (finding,
                     _ ("Major collections go through the same live data, about %s, again "
                        "and again."),
                     live.text);
  else if (finding->cause == HEC_CAUSE_SURVIVAL)
    hec_finding_say (finding,
                     _ ("Much of what the program allocates stays alive: live data reaches %s, and "
                        "%s is copied."),
                     live.text, hec_format_bytes (gc->own.copied).text);
  else if (finding->cause == HEC_CAUSE_SMALL_NURSERY)
    hec_finding_say (finding, _ ("Minor collections copy %s, nearly all of which dies soon after."),
                     hec_format_bytes (gc->minor.copied).text);
}

/* Returns: whether an earlier rule has found why the heap is large, or GC slow */
static gboolean
is_explained (const HecCase *self, HecCause cause)
{
  if (hec_case_find (self, HEC_CAUSE_FINE_SPARKS) != NULL ||
      hec_case_find (self, HEC_CAUSE_THREAD_LEAK) != NULL)
    return TRUE;
  if (hec_case_find (self, HEC_CAUSE_OVERSUBSCRIBED) != NULL)
    return cause != HEC_CAUSE_SURVIVAL && cause != HEC_CAUSE_LARGE_HEAP;
  return cause != HEC_CAUSE_ROOTS && hec_case_find (self, HEC_CAUSE_LEAK) != NULL;
}

void
hec_find_gc_time (HecCase *self)
{
  const HecGcFacts *gc = &self->gc;
  double share = (double) gc->own.time / MAX (gc->elapsed - (double) gc->census.time, 1);

  if (gc->own.time < HEC_NOTICEABLE || share < HEC_GC_SHARE)
    return;

  HecCause cause = judge_gc_time (gc);
  if (is_explained (self, cause) || hec_case_find (self, cause) != NULL)
    return;

  HecFinding *finding = hec_case_add (self, "gc-time", cause, gc->own.time);
  hec_finding_say (finding,
                   g_dngettext (GETTEXT_PACKAGE, "GC takes %s of the time: %s in %s collection.",
                                "GC takes %s of the time: %s in %s collections.", gc->own.count),
                   hec_format_percent (100 * (double) gc->own.time / gc->elapsed).text,
                   hec_format_duration (gc->own.time).text, hec_format_count (gc->own.count).text);
  say_why (finding, gc);
  if (gc->census.time + gc->forced.time + gc->idle.time > gc->own.time / 100)
    hec_finding_say (finding,
                     _ ("Only the collections that allocation sets off are counted here."));
  hec_finding_say_process (finding, self, gc->process);
  hec_finding_advise_on_gc (finding, self);
}

/* Long pauses */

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

/* Returns: until when the program was loading its data; 0 if it never stopped growing early on.
 * The last collection to find growth can come long after loading has ended, so it is not included.
 */
static HecTime
find_end_of_loading (const HecCase *self)
{
  HecRange run = self->log->range;
  HecTime limit = run.from + (HecTime) (HEC_LOADING_SHARE * (double) hec_range_length (run));
  HecTime end = 0;
  gint64 peak = 0;

  /* Whoever selects part of a run asks about the pauses in it. */
  if (hec_range_length (self->range) < hec_range_length (run))
    return 0;
  for (gsize i = 0; i < self->log->collections->len; i++)
    {
      const HecCollection *collection = hec_log_collection (self->log, i);

      if (collection->request > limit)
        break;

      /* With a large nursery, all the loading can fit into one minor collection. */
      gint64 live = MAX (collection->live, collection->copied);
      if (live > peak + peak / 3)
        end = collection->end;
      peak = MAX (peak, live);
    }
  return end;
}

/* A program with one thread and no spans cares for the total time, not for any one pause. */
static gboolean
has_victims (const HecCase *self)
{
  guint n_busy = 0;

  for (gsize i = 0; i < hec_threads_get_count (self->threads) && n_busy < 2; i++)
    {
      HecThread thread = hec_threads_get (self->threads, i);

      n_busy += !thread.system && thread.creator != HEC_NONE;
    }
  return n_busy >= 2 || hec_log_may_have_spans (self->log) ||
         !hec_log_records (self->log, HEC_CLASS_SCHEDULER);
}

static void
report_pauses (HecCase *self, HecCause cause, const HecGcGroup *pauses)
{
  HecFinding *finding = hec_case_add (self, "long-pause", cause, pauses->time);
  g_autofree char *description = hec_collection_describe (pauses->worst);
  const HecMarker *last_marker = find_marker_before (self->log, pauses->worst);

  hec_finding_point_at_pause (finding, self->log, pauses->worst);
  if (last_marker != NULL)
    {
      g_autofree char *marker = hec_quote (last_marker->label);

      hec_finding_say (finding, _ ("One pause (%s) stops the program after the marker %s."),
                       description, marker);
    }
  else
    hec_finding_say (finding, _ ("One pause (%s) stops the program."), description);
  if (pauses->count > 1)
    hec_finding_say (
        finding, _ ("%s pauses of over %s take %s in all."), hec_format_count (pauses->count).text,
        hec_format_duration (HEC_FELT_PAUSE).text, hec_format_duration (pauses->time).text);
  if (cause == HEC_CAUSE_OVERSUBSCRIBED)
    say_why (finding, &self->gc);
  hec_finding_advise_on_gc (finding, self);
}

void
hec_find_long_pause (HecCase *self)
{
  const HecGcFacts *gc = &self->gc;
  HecTime loaded = find_end_of_loading (self);
  HecGcGroup copying = { 0 }, stalled = { 0 };
  double many = HEC_FELT_PAUSES_SHARE * gc->elapsed;

  for (gsize i = gc->first; i < gc->first + gc->count; i++)
    {
      const HecCollection *collection = hec_log_collection (self->log, i);

      if (gc_time_of (collection) < HEC_FELT_PAUSE || collection->end <= loaded)
        continue;

      HecTrigger trigger = hec_triggers_get (gc->triggers, collection, NULL);
      if (trigger == HEC_TRIGGER_ALLOCATION || trigger == HEC_TRIGGER_UNKNOWN)
        hec_gc_group_add (hec_collection_is_slow (collection) ? &stalled : &copying, collection);
    }

  gboolean is_symptom = hec_case_find (self, HEC_CAUSE_LARGE_HEAP) != NULL ||
                        hec_case_find (self, HEC_CAUSE_SMALL_NURSERY) != NULL ||
                        hec_case_find (self, HEC_CAUSE_ROOTS) != NULL ||
                        (hec_case_find (self, HEC_CAUSE_SURVIVAL) != NULL && !has_victims (self));
  if (is_symptom || is_explained (self, HEC_CAUSE_LARGE_HEAP))
    return;

  if (copying.count > 0 && (gc_time_of (copying.worst) >= HEC_LONG_PAUSE ||
                            (copying.count >= 3 && (double) copying.time >= many)))
    {
      /* A minor collection is long only if much of a large nursery survives it. */
      HecCause cause = copying.worst->generation == 0 && gc->process->n_generations > 1
                           ? HEC_CAUSE_SURVIVAL
                           : HEC_CAUSE_LARGE_HEAP;

      if (hec_case_find (self, cause) == NULL)
        report_pauses (self, cause, &copying);
    }
  else if (stalled.count > 0 && gc_time_of (stalled.worst) >= HEC_LONG_PAUSE &&
           (double) stalled.time >= many && hec_case_find (self, HEC_CAUSE_OVERSUBSCRIBED) == NULL)
    report_pauses (self, HEC_CAUSE_OVERSUBSCRIBED, &stalled);
}
