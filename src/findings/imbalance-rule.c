/* Some capabilities do far less than the busiest, though no one worker has most of the work. This
 * goes by the capabilities alone, so it also serves runtimes whose threads say little. */
#include "config.h"

#include "findings/workers.h"

#include <glib/gi18n-lib.h>

/* A capability is compared with the busiest only if it was there for this share of its time. */
#define PRESENT_SHARE 0.9

/* Time that was paused, disabled or lost could not have been used. */
static double
usable_time (const HecStateTimes *states)
{
  return (double) (states->time[HEC_STATE_RUNNING] + states->time[HEC_STATE_IDLE] +
                   states->time[HEC_STATE_OVERHEAD]);
}

static double
load_of (const HecStateTimes *states)
{
  return (double) states->time[HEC_STATE_RUNNING] / MAX (usable_time (states), 1);
}

static guint
find_busiest (const HecSummary *summary, const GArray *peers)
{
  const HecCapabilitySummary *all = (const HecCapabilitySummary *) summary->capabilities->data;
  guint busiest = g_array_index (peers, guint, 0);

  for (guint i = 1; i < peers->len; i++)
    if (all[g_array_index (peers, guint, i)].running > all[busiest].running)
      busiest = g_array_index (peers, guint, i);
  return busiest;
}

static const HecTrack *
get_track (const HecLog *log, const GArray *peers, guint index)
{
  return hec_log_capability (log, g_array_index (peers, guint, index))->track;
}

/* Returns: the stretch in which the others fall furthest behind @busiest */
static HecRange
find_uneven_stretch (const HecCase *self, const GArray *peers, guint busiest)
{
  const HecLog *log = self->log;
  HecTime edges[HEC_N_SLICES + 1];
  HecStateTimes lead[HEC_N_SLICES];
  HecStateTimes own[HEC_N_SLICES];
  double scores[HEC_N_SLICES] = { 0 };

  hec_slice_range (self->range, edges);
  hec_track_sample (hec_log_capability (log, busiest)->track, edges, HEC_N_SLICES, 0, lead);
  for (guint peer = 0; peer < peers->len; peer++)
    {
      hec_track_sample (get_track (log, peers, peer), edges, HEC_N_SLICES, 0, own);
      for (guint i = 0; i < HEC_N_SLICES; i++)
        scores[i] +=
            usable_time (&own[i]) * (load_of (&lead[i]) - load_of (&own[i]) - HEC_IMBALANCE_WASTE);
    }
  return hec_best_slices (edges, scores);
}

/* Returns: the thread that ran for most of @track's running time in @range, or HEC_NONE */
static gint64
find_dominant_thread (const HecTrack *track, HecRange range)
{
  HecTime edges[HEC_N_SLICES + 1];
  gint64 seen[HEC_N_SLICES];
  guint n_seen = 0;
  HecInterval interval;

  hec_slice_range (range, edges);
  for (guint i = 0; i < HEC_N_SLICES; i++)
    if (hec_track_interval_at (track, edges[i], &interval) && interval.thread != HEC_NONE)
      seen[n_seen++] = interval.thread;

  for (guint i = 0; i < n_seen; i++)
    {
      guint votes = 0;

      for (guint j = i; j < n_seen; j++)
        votes += seen[j] == seen[i];
      if (2 * votes > n_seen)
        return seen[i];
    }
  return HEC_NONE;
}

/* The capabilities that do far less than the busiest. */
typedef struct
{
  gulong count;
  guint last;
  HecTime most; /* Running time. */
  double waste; /* As a share of all usable time. */
} Starved;

static Starved
find_starved (const HecLog *log, const GArray *peers, HecRange range, const HecStateTimes *lead)
{
  Starved starved = { 0 };
  double usable = 0;

  for (guint peer = 0; peer < peers->len; peer++)
    {
      HecStateTimes own;

      hec_track_totals (get_track (log, peers, peer), range, &own);
      usable += usable_time (&own);

      if (usable_time (&own) < usable_time (lead) * PRESENT_SHARE ||
          load_of (&own) > HEC_IMBALANCE_STARVED * load_of (lead))
        continue;
      starved.count++;
      starved.last = g_array_index (peers, guint, peer);
      starved.most = MAX (starved.most, own.time[HEC_STATE_RUNNING]);
      starved.waste += usable_time (&own) * (load_of (lead) - load_of (&own));
    }
  starved.waste /= MAX (usable, 1);
  return starved;
}

static void
describe (const HecCase *self, const Starved *starved, HecTime running, HecFinding *finding)
{
  g_autofree char *busiest = hec_capability_name (self->log, finding->place.capability);
  g_autofree char *other = hec_capability_name (self->log, starved->last);

  if (starved->count == 1)
    hec_finding_say (finding, _ ("%s runs for %s, while %s runs for %s."), busiest,
                     hec_format_duration (running).text, other,
                     hec_format_duration (starved->most).text);
  else
    hec_finding_say (
        finding,
        g_dngettext (GETTEXT_PACKAGE, "%s runs for %s, while %lu other runs for at most %s.",
                     "%s runs for %s, while %lu others run for at most %s each.", starved->count),
        busiest, hec_format_duration (running).text, starved->count,
        hec_format_duration (starved->most).text);
  if (finding->place.thread != HEC_NONE)
    {
      g_autofree char *thread = hec_mention_thread (self->log, (guint32) finding->place.thread);

      hec_finding_say (finding, _ ("Most of its work is %s."), thread);
    }
  hec_finding_advise (
      finding, _ ("Split the work into more and smaller pieces, and share them out evenly."));
  if (hec_log_records_waits (self->log))
    hec_finding_advise_ghc (finding, self,
                            _ ("Threads wait for that capability while others idle, so they were "
                               "probably made by forkOn, and cannot move."));
}

static gboolean
report_if_uneven (HecCase *self, const GArray *peers, guint busiest, HecRange stretch)
{
  const HecTrack *track = hec_log_capability (self->log, busiest)->track;
  double lasts = (double) hec_range_length (stretch) / self->elapsed;
  HecStateTimes lead;

  hec_track_totals (track, stretch, &lead);
  if (lasts < HEC_IMBALANCE_LASTS || lead.time[HEC_STATE_RUNNING] < HEC_NOTICEABLE ||
      load_of (&lead) < HEC_IMBALANCE_BUSY)
    return FALSE;

  Starved starved = find_starved (self->log, peers, stretch, &lead);
  if (starved.waste < HEC_IMBALANCE_WASTE)
    return FALSE;

  HecFinding *finding = hec_case_add (self, "imbalance", HEC_CAUSE_SKEW,
                                      (HecTime) (starved.waste * usable_time (&lead)));
  finding->place = (HecPlace){ stretch, (gint) busiest, find_dominant_thread (track, stretch) };
  if (finding->place.thread != HEC_NONE)
    hec_finding_blame (finding, self->log, (guint32) finding->place.thread);
  describe (self, &starved, lead.time[HEC_STATE_RUNNING], finding);
  return TRUE;
}

/* Merged programs share no work with each other, but Eden's machines are one program.
 * Returns: (transfer full): for each program, a GArray of its capabilities' ids */
static GPtrArray *
group_peers (const HecLog *log)
{
  gboolean is_one = log->has_kind[HEC_EVENT_CREATE_MACHINE];
  GPtrArray *groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint i = 0; i < log->processes->len; i++)
    g_ptr_array_add (groups, g_array_new (FALSE, FALSE, sizeof (guint)));
  for (guint id = 0; id < log->capabilities->len; id++)
    g_array_append_val (
        g_ptr_array_index (groups, is_one ? 0 : hec_log_capability (log, id)->process->index), id);
  return groups;
}

void
hec_find_imbalance (HecCase *self)
{
  g_autoptr (GPtrArray) groups = group_peers (self->log);

  /* Where GHC shows that no thread is kept waiting, the work is only sequential. */
  if (hec_log_is_ghc (self->log) && hec_log_records_waits (self->log) &&
      hec_measure_crowd (self) < HEC_CROWD)
    return;

  for (guint i = 0; i < groups->len && !hec_idleness_is_explained (self); i++)
    {
      const GArray *peers = g_ptr_array_index (groups, i);

      if (peers->len < 2)
        continue;

      guint busiest = find_busiest (self->summary, peers);
      if (!report_if_uneven (self, peers, busiest, self->range))
        report_if_uneven (self, peers, busiest, find_uneven_stretch (self, peers, busiest));
    }
}
