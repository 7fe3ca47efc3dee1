#include "config.h"

#include "analysis/sparks/sparks.h"
#include "findings/lock-watch.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const HecInquiry *inquiry;
  HecLockWatch locks;
  HecStretch black_hole; /* The longest wait on one. */
  guint32 black_hole_waiter;
} Watch;

static void
on_stretch (HecLiveThread *thread, const HecStretch *stretch, gpointer data)
{
  Watch *self = data;
  HecRange range = self->inquiry->range;

  hec_lock_watch_add (&self->locks, thread, stretch);
  if (stretch->state == HEC_THREAD_BLOCKED && stretch->reason == HEC_STOP_BLACK_HOLE &&
      hec_range_overlap (stretch->range, range) > hec_range_overlap (self->black_hole.range, range))
    {
      self->black_hole = *stretch;
      self->black_hole_waiter = thread->id;
    }
}

/* Returns: the share of the range that is lost in @stretch, or 0 if that is too little to matter */
static double
cost_of (const HecInquiry *inquiry, HecRange stretch)
{
  HecTime length = hec_range_length (stretch);
  double lasts = (double) length / inquiry->elapsed;
  double idle = hec_idle_share (inquiry->log, stretch);

  return length >= HEC_NOTICEABLE && lasts >= HEC_CONTENTION_LASTS && idle >= HEC_IDLE_SHARE
             ? lasts * idle
             : 0;
}

static void
report_lock (const HecInquiry *inquiry, const HecLockWatch *self, HecFinding *finding)
{
  double scores[HEC_N_SLICES];

  for (guint i = 0; i < HEC_N_SLICES; i++)
    {
      double width = (double) (self->edges[i + 1] - self->edges[i]);

      scores[i] = MIN (self->held[i], width) - HEC_LOCK_HELD_SHARE * width;
    }

  HecRange stretch = hec_best_slices (self->edges, scores);
  double cost = cost_of (inquiry, stretch);
  if (self->n_waits < HEC_LOCK_WAITS || self->n_threads < 2 || cost == 0)
    return;

  g_autofree char *worst = hec_mention_thread (inquiry->log, self->worst_thread);
  finding->cost = cost;
  finding->place = (HecPlace){ stretch, HEC_NONE, self->worst_thread };
  hec_finding_say (
      finding,
      g_dngettext (GETTEXT_PACKAGE, "%s thread takes turns at %s, and waits %s in all.",
                   "%s threads take turns at %s, and wait %s in all.", self->n_threads),
      hec_format_count ((gint64) self->n_threads).text,
      hec_log_is_ghc (inquiry->log) ? _ ("an MVar or other lock") : _ ("a lock"),
      hec_format_duration (self->waited).text);
  hec_finding_say (finding, _ ("The worst off is %s, which waits %s."), worst,
                   hec_format_duration (self->worst_waited).text);
  hec_finding_advise (finding, _ ("Do less while holding the lock, or split what it guards."));
  hec_finding_advise_ghc (finding, inquiry,
                          _ ("Evaluate values before modifyMVar, not within it."));
}

/* GHC labels its spark threads even where it records no spark. */
static gboolean
runs_sparks (const HecLog *log, guint32 thread)
{
  return hec_log_has_sparks (log) ||
         g_strcmp0 (hec_log_thread_label (log, thread), "spark evaluator") == 0;
}

/* To wait for a spark's result is only to wait for a worker. */
static void
report_black_hole (const Watch *self, HecFinding *finding)
{
  const HecLog *log = self->inquiry->log;
  HecRange range = self->inquiry->range;
  HecRange wait = { MAX (self->black_hole.range.from, range.from),
                    MIN (self->black_hole.range.to, range.to) };
  double cost = wait.from < wait.to ? cost_of (self->inquiry, wait) : 0;

  if (cost == 0 || self->black_hole.cause == HEC_NONE ||
      runs_sparks (log, (guint32) self->black_hole.cause) || log->capabilities->len < 2)
    return;

  g_autofree char *waiter = hec_mention_thread (log, self->black_hole_waiter);
  g_autofree char *owner = hec_mention_thread (log, (guint32) self->black_hole.cause);
  if (finding->message == NULL)
    {
      finding->cost = cost;
      finding->place = (HecPlace){ wait, HEC_NONE, self->black_hole_waiter };
      hec_finding_advise (finding, _ ("Compute a shared value before the threads that need it "
                                      "start, or compute it in parallel."));
    }
  hec_finding_say (finding, _ ("For %s, %s waits for a value that %s is computing."),
                   hec_format_duration (hec_range_length (wait)).text, waiter, owner);
}

void
hec_find_contention (HecInquiry *inquiry, HecFinding *finding)
{
  const HecLog *log = inquiry->log;
  double least_idle = HEC_IDLE_SHARE * HEC_CONTENTION_LASTS;

  if (!inquiry->thorough || inquiry->elapsed < HEC_NOTICEABLE || !hec_log_records_waits (log) ||
      hec_idle_share (log, inquiry->range) < least_idle)
    return;

  Watch watch = { inquiry };
  HecReplayOptions options = { inquiry->range, on_stretch, &watch };

  hec_lock_watch_init (&watch.locks, inquiry);

  g_autoptr (HecReplay) replay = hec_replay_new (log, &options, inquiry->monitor);
  if (hec_replay_finish (replay, &inquiry->error))
    {
      report_lock (inquiry, &watch.locks, finding);
      report_black_hole (&watch, finding);
    }
  hec_lock_watch_clear (&watch.locks);
}
