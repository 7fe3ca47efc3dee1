/* Before a collection every capability must stop. If one thread is always the last, or is seen to
 * run on for long, it cannot be stopped. If every wait is slow whoever runs, then cores are
 * lacking. */
#include "config.h"

#include "analysis/causes/flushes.h"
#include "analysis/gc/last-to-stop.h"
#include "analysis/summary/gc-load.h"
#include "findings/rule.h"

#include <glib/gi18n-lib.h>

/* One wait of this length is a finding by itself. A shorter one could be the system's scheduler. */
#define UNMISTAKABLE_SYNC (3 * HEC_SLOW_SYNC)

/* The syncs that one thread holds up, or all of them. */
typedef struct
{
  gint64 count;
  HecTime time;
  const HecCollection *worst; /* nullable */
  gint capability;            /* These two are those of the run that held up @worst, or HEC_NONE. */
  gint64 thread;
} Syncs;

typedef struct
{
  const HecProcess *process;
  double elapsed;
  Syncs all;
  Syncs slow;    /* Each of these is long, and a thread runs for most of it. */
  Syncs culprit; /* Those of the thread that holds up the most. */
} Tally;

static HecTime
sync_of (const HecCollection *collection)
{
  return collection->start - collection->request;
}

static void
add_sync (Syncs *self, const HecCollection *collection, gint capability, gint64 thread)
{
  self->count++;
  hec_time_add (&self->time, sync_of (collection));
  if (self->worst == NULL || sync_of (collection) > sync_of (self->worst))
    *self = (Syncs){ self->count, self->time, collection, capability, thread };
}

static void
tally_syncs (const HecCase *about, Tally *self)
{
  const HecLog *log = about->log;
  g_autoptr (GHashTable) by_thread = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GPtrArray) flushes = hec_flushes_find (log);
  HecStragglers *last_runs = hec_stragglers_new (log, about->gc.first, about->gc.count);

  for (gsize i = 0; i < about->gc.count; i++)
    {
      const HecCollection *collection = hec_log_collection (log, about->gc.first + i);
      HecRange sync = { collection->request, collection->start };
      HecInterval run;

      if (hec_log_process_of (log, collection) != self->process ||
          hec_collection_is_at_exit (log, collection))
        continue;

      gint capability = sync_of (collection) >= HEC_BLAMED_SYNC
                            ? hec_stragglers_find (last_runs, i, &run)
                            : HEC_NONE;
      if (hec_flushes_hold_up (flushes, capability, collection))
        continue;
      add_sync (&self->all, collection, HEC_NONE, HEC_NONE);
      if (capability == HEC_NONE || hec_range_overlap (run.range, sync) <= sync_of (collection) / 2)
        continue;

      Syncs *own = g_hash_table_lookup (by_thread, GUINT_TO_POINTER (run.thread));
      if (own == NULL)
        g_hash_table_insert (by_thread, GUINT_TO_POINTER (run.thread), own = g_new0 (Syncs, 1));
      add_sync (own, collection, capability, run.thread);
      if (own->time > self->culprit.time)
        self->culprit = *own;
      if (sync_of (collection) >= HEC_SLOW_SYNC)
        add_sync (&self->slow, collection, capability, run.thread);
    }
  hec_stragglers_free (last_runs);
}

static void
report_no_yield (HecCase *self, const Tally *tally)
{
  const Syncs *culprit = &tally->culprit;
  HecFinding *finding =
      hec_case_add (self, "slow-sync", HEC_CAUSE_NO_YIELD, MAX (culprit->time, tally->slow.time));
  g_autofree char *name = hec_mention_thread (self->log, (guint32) culprit->thread);

  hec_finding_point_at_pause (finding, self->log, culprit->worst);
  hec_finding_blame (finding, self->log, (guint32) culprit->thread);
  finding->place.capability = culprit->capability;
  hec_finding_say (finding, _ ("Everything waits %s for %s to stop for GC."),
                   hec_format_duration (sync_of (culprit->worst)).text, name);
  if (culprit->count > 1)
    hec_finding_say (finding,
                     g_dngettext (GETTEXT_PACKAGE, "It holds up %s collection, by %s in all.",
                                  "It holds up %s collections, by %s in all.", culprit->count),
                     hec_format_count (culprit->count).text,
                     hec_format_duration (culprit->time).text);
  hec_finding_say_process (finding, self, tally->process);
  hec_finding_advise_on_gc (finding, self);
}

static void
report_oversubscribed (HecCase *self, const Tally *tally)
{
  /* The collector's own threads lack cores as well. */
  HecTime in_gc = self->gc.process == tally->process ? self->gc.slow_minor.time : 0;
  HecFinding *finding =
      hec_case_add (self, "slow-sync", HEC_CAUSE_OVERSUBSCRIBED, tally->all.time + in_gc);

  hec_finding_say (
      finding,
      _ ("Waiting for every capability to stop for GC takes %s of the time (%s), and no "
         "one thread causes it. There are probably more capabilities than free cores."),
      hec_format_percent (100 * (double) tally->all.time / tally->elapsed).text,
      hec_format_duration (tally->all.time).text);
  hec_finding_say_process (finding, self, tally->process);
  hec_finding_advise_on_gc (finding, self);
}

void
hec_find_slow_sync (HecCase *self)
{
  const HecLog *log = self->log;

  /* A capability on its own has nobody to wait for. */
  if (log->capabilities->len <= log->processes->len)
    return;

  HecGcLoad load = hec_gc_load_find_worst (log, self->range, TRUE, HEC_NOTICEABLE);
  Tally tally = { load.process, load.elapsed };

  if (load.sync < HEC_NOTICEABLE)
    return;
  tally_syncs (self, &tally);

  double all = (double) tally.all.time, share = all / tally.elapsed;
  gboolean has_long = tally.slow.time >= UNMISTAKABLE_SYNC ||
                      (double) tally.slow.time >= HEC_CROWDED_SYNC_SHARE * tally.elapsed;
  gboolean has_one = (double) tally.culprit.time >= HEC_BLAMED_SYNC_SHARE * all &&
                     share >= HEC_CROWDED_SYNC_SHARE && tally.culprit.time >= HEC_NOTICEABLE;
  gboolean is_crowded = log->capabilities->len > 2 * log->processes->len &&
                        share >= HEC_CROWDED_SYNC_SHARE && tally.all.time >= load.time / 3;

  if (has_one || (has_long && (double) tally.slow.time >= all / 3))
    report_no_yield (self, &tally);
  else if (tally.all.time >= HEC_NOTICEABLE && (share >= HEC_SYNC_SHARE || is_crowded) &&
           tally.all.time / tally.all.count >=
               (share >= HEC_SYNC_SHARE ? HEC_CROWDED_SYNC / 5 : HEC_CROWDED_SYNC))
    report_oversubscribed (self, &tally);
}
