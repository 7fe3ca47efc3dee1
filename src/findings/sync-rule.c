#include "config.h"

#include "analysis/gc/last-to-stop.h"
#include "analysis/summary/gc-load.h"
#include "findings/rule.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const HecLog *log;
  gsize first;
  gsize count;
  HecStragglers *stragglers;
} Syncs;

static HecRange
get_sync (const Syncs *self, gsize item)
{
  const HecCollection *collection = hec_log_collection (self->log, self->first + item);

  return (HecRange){ collection->request, collection->start };
}

/* Returns: the item, or HEC_NONE if none is slow */
static gssize
find_slowest (const Syncs *self)
{
  HecTime longest = HEC_SLOW_SYNC - 1;
  gssize slowest = HEC_NONE;

  for (gsize i = 0; i < self->count; i++)
    if (hec_range_length (get_sync (self, i)) > longest)
      {
        longest = hec_range_length (get_sync (self, i));
        slowest = (gssize) i;
      }
  return slowest;
}

/* Returns: the capability whose thread ran on for most of a sync of @least or more, or HEC_NONE */
static gint
find_culprit (const Syncs *self, gsize item, HecTime least, HecInterval *run)
{
  HecRange sync = get_sync (self, item);
  gint capability = hec_range_length (sync) >= least
                        ? hec_stragglers_find (self->stragglers, item, run)
                        : HEC_NONE;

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

/* Returns: whether a thread is to blame */
static gboolean
report_slowest (const HecInquiry *inquiry, const Syncs *syncs, gsize slowest, HecFinding *finding)
{
  HecText longest = hec_format_duration (hec_range_length (get_sync (syncs, slowest)));
  HecInterval run;
  gulong count = 0;
  HecTime total = 0;

  finding->place.range =
      hec_collection_pause (hec_log_collection (syncs->log, syncs->first + slowest));
  finding->place.capability = find_culprit (syncs, slowest, 0, &run);
  if (finding->place.capability == HEC_NONE)
    {
      hec_finding_say (finding,
                       _ ("A collection waits %s for every capability to stop, and no running "
                          "thread is seen to cause it."),
                       longest.text);
      return FALSE;
    }

  finding->place.thread = run.thread;
  for (gsize i = 0; i < syncs->count; i++)
    if (find_culprit (syncs, i, HEC_SLOW_SYNC, &run) != HEC_NONE &&
        run.thread == finding->place.thread)
      {
        count++;
        total = MIN (total + hec_range_length (get_sync (syncs, i)), HEC_TIME_MAX);
      }

  g_autofree char *name = hec_mention_thread (inquiry->log, (guint32) finding->place.thread);
  hec_finding_say (finding, _ ("Everything waits %s for %s to stop for GC."), longest.text, name);
  if (count > 1)
    hec_finding_say (finding,
                     g_dngettext (GETTEXT_PACKAGE, "It holds up %s collection, by %s in all.",
                                  "It holds up %s collections, by %s in all.", count),
                     hec_format_count ((gint64) count).text, hec_format_duration (total).text);
  return TRUE;
}

/* Where a core is lacking, no one thread is always the last.
 * Returns: the thread behind most of @load's sync time, or HEC_NONE */
static gint64
find_repeat_offender (const Syncs *syncs, const HecGcLoad *load)
{
  g_autoptr (GHashTable) totals = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (gsize i = 0; i < syncs->count; i++)
    {
      HecInterval run;
      gint capability = find_culprit (syncs, i, HEC_BLAMED_SYNC, &run);

      if (capability == HEC_NONE ||
          hec_log_capability (syncs->log, capability)->process != load->process)
        continue;

      double *total = g_hash_table_lookup (totals, GUINT_TO_POINTER (run.thread));
      if (total == NULL)
        g_hash_table_insert (totals, GUINT_TO_POINTER (run.thread), total = g_new0 (double, 1));
      *total += (double) hec_range_length (get_sync (syncs, i));
      if (*total >= HEC_BLAMED_SYNC_SHARE * (double) load->sync)
        return run.thread;
    }
  return HEC_NONE;
}

/* Returns: whether a thread is to blame */
static gboolean
report_many (const HecInquiry *inquiry,
             const Syncs *syncs,
             const HecGcLoad *load,
             HecFinding *finding)
{
  hec_finding_say (
      finding, _ ("Many short waits for every capability to stop for GC take %s of the time (%s)."),
      hec_format_percent (100 * finding->cost).text, hec_format_duration (load->sync).text);
  hec_finding_say_process (finding, inquiry, load->process);

  finding->place.thread = find_repeat_offender (syncs, load);
  if (finding->place.thread == HEC_NONE)
    return FALSE;

  g_autofree char *name = hec_mention_thread (inquiry->log, (guint32) finding->place.thread);
  hec_finding_say (finding, _ ("Most of that is spent waiting for %s."), name);
  return TRUE;
}

void
hec_find_slow_sync (HecInquiry *inquiry, HecFinding *finding)
{
  /* A capability on its own has nobody to wait for. */
  if (inquiry->log->capabilities->len <= inquiry->log->processes->len)
    return;

  HecGcLoad load = hec_gc_load_find_worst (inquiry->log, inquiry->range, TRUE, HEC_NOTICEABLE);
  Syncs syncs = { inquiry->log };

  syncs.count = hec_inquiry_find_pauses (inquiry, &syncs.first);
  finding->cost = (double) load.sync / load.elapsed;

  gssize slowest = find_slowest (&syncs);
  if (slowest == HEC_NONE && (load.sync < HEC_NOTICEABLE || finding->cost < HEC_SYNC_SHARE))
    return;

  syncs.stragglers = hec_stragglers_new (syncs.log, syncs.first, syncs.count);
  gboolean has_culprit = slowest != HEC_NONE ? report_slowest (inquiry, &syncs, slowest, finding)
                                             : report_many (inquiry, &syncs, &load, finding);
  hec_stragglers_free (syncs.stragglers);

  if (has_culprit)
    advise_on_safe_points (inquiry, finding);
  else
    {
      hec_finding_advise (finding, _ ("Check that each capability has a free core."));
      hec_finding_advise_ghc (finding, inquiry,
                              _ ("Try a lower +RTS -N, or -A64m to collect less often."));
    }
}
