/* Threads wait for one another while capabilities idle: at a lock, or on each other's thunks. */
#include "config.h"

#include "analysis/sparks/sparks.h"
#include "findings/lock-watch.h"
#include "findings/workers.h"

#include <glib/gi18n-lib.h>

/* The stages of a pipeline, and threads at a barrier, wake each other too. But they run at once. */
static gboolean
is_serial (const HecLockWatch *locks, HecRange stretch, const HecUse *use)
{
  double held = 0, n_slices = 0;

  for (guint i = 0; i < HEC_N_SLICES; i++)
    if (locks->edges[i] >= stretch.from && locks->edges[i] < stretch.to)
      {
        held += locks->held[i];
        n_slices++;
      }
  return use->n_running <= HEC_LOCK_RUNNING ||
         (held >= HEC_LOCK_SATURATED_SHARE * n_slices && use->idle_share >= HEC_IMBALANCE_LASTS);
}

static void
find_lock (HecCase *self)
{
  double scores[HEC_N_SLICES];
  HecLockWatch locks;

  if (!hec_lock_watch_run (&locks, self))
    return;
  for (guint i = 0; i < HEC_N_SLICES; i++)
    scores[i] = locks.held[i] - HEC_LOCK_HELD_SHARE;

  HecRange stretch = hec_best_slices (locks.edges, scores);
  double length = (double) hec_range_length (stretch);
  HecUse use = hec_measure_use (self->log, stretch);
  if (locks.n_waits < HEC_LOCK_WAITS || locks.n_threads < 2 || length < HEC_NOTICEABLE ||
      length < HEC_CONTENTION_LASTS * self->elapsed || use.idle_share < HEC_IDLE_SHARE ||
      !is_serial (&locks, stretch, &use))
    return;

  /* A semaphore that lets several threads wait for I/O at once is a limit that someone chose. */
  gboolean is_asleep = use.n_running < HEC_IDLE_SHARE;
  if (is_asleep && locks.n_holders > HEC_SEMAPHORE_HOLDERS)
    return;

  /* Without enough cores, even a brief lock is held while its holder waits for one. */
  const HecFinding *crowding = hec_case_find (self, HEC_CAUSE_OVERSUBSCRIBED);
  if (crowding != NULL && (double) crowding->lost >= length * use.idle_share / 3)
    return;

  HecFinding *finding =
      hec_case_add (self, "contention", HEC_CAUSE_LOCK, (HecTime) (length * use.idle_share));
  g_autofree char *worst = hec_mention_thread (self->log, locks.worst_thread);

  finding->place.range = stretch;
  hec_finding_blame (finding, self->log,
                     locks.longest_holding > 0 ? locks.holder : locks.worst_thread);
  hec_finding_add_thread (finding, locks.worst_thread);
  hec_finding_say (
      finding,
      g_dngettext (GETTEXT_PACKAGE, "%s thread takes turns at %s, and waits %s in all.",
                   "%s threads take turns at %s, and wait %s in all.", locks.n_threads),
      hec_format_count (locks.n_threads).text,
      hec_log_is_ghc (self->log) ? _ ("an MVar or other lock") : _ ("a lock"),
      hec_format_duration (locks.waited).text);
  if (locks.longest_holding > 0)
    {
      g_autofree char *holder = hec_mention_thread (self->log, locks.holder);

      hec_finding_say (finding, _ ("The one that holds it longest is %s."), holder);
    }
  hec_finding_say (finding, _ ("The worst off is %s, which waits %s."), worst,
                   hec_format_duration (locks.worst_waited).text);
  hec_finding_advise (finding, _ ("Do less while holding the lock, or split what it guards."));
  if (is_asleep)
    hec_finding_advise (finding, _ ("Its holder is mostly asleep or waiting, so do that outside "
                                    "the lock, unless the lock is meant to limit a rate."));
  else
    hec_finding_advise_ghc (finding, self, _ ("Evaluate values before modifyMVar, not within it."));
}

/* To wait for a spark's result is only to wait for a worker. */
static void
find_black_holes (HecCase *self, const HecUse *use)
{
  const HecLog *log = self->log;
  HecTime total = 0, longest = 0;
  guint32 waiter = 0, owner = 0;

  if (log->capabilities->len < 2 || hec_log_has_sparks (log) || use->idle_share < HEC_IDLE_SHARE)
    return;
  for (gsize i = 0; hec_threads_skip_to_reason (self->threads, HEC_STOP_BLACK_HOLE, &i); i++)
    {
      HecTime time = hec_threads_get_blocked_by (self->threads, i, HEC_STOP_BLACK_HOLE);
      gint64 own = time > 0 ? hec_threads_get_black_hole_owner (self->threads, i) : HEC_NONE;

      if (own == HEC_NONE || hec_thread_runs_sparks (log, (guint32) own))
        continue;
      hec_time_add (&total, time);
      if (time > longest)
        {
          longest = time;
          waiter = hec_threads_get (self->threads, i).id;
          owner = (guint32) own;
        }
    }
  if (longest < HEC_NOTICEABLE || (double) total < HEC_BLACK_HOLE_SHARE * self->elapsed)
    return;

  HecFinding *finding =
      hec_case_add (self, "contention", HEC_CAUSE_BLACK_HOLE,
                    MIN (total / log->capabilities->len, hec_use_get_saving (use)));
  g_autofree char *waiter_name = hec_mention_thread (log, waiter);
  g_autofree char *owner_name = hec_mention_thread (log, owner);

  hec_finding_blame (finding, log, owner);
  hec_finding_add_thread (finding, waiter);
  hec_finding_say (finding, _ ("Threads wait %s in all for thunks that another is evaluating."),
                   hec_format_duration (total).text);
  hec_finding_say (finding, _ ("For %s, %s waits for a value that %s is computing."),
                   hec_format_duration (longest).text, waiter_name, owner_name);
  hec_finding_advise (finding,
                      _ ("Let each thread compute its own part first, and only then combine "
                         "it with the shared value. In particular, do no heavy work within "
                         "atomicModifyIORef', and store no thunks in an MVar or a TVar."));
}

void
hec_find_contention (HecCase *self)
{
  HecUse use = hec_measure_use (self->log, self->range);

  if (self->elapsed < HEC_NOTICEABLE || !hec_log_records_waits (self->log) ||
      use.idle_share < HEC_IDLE_SHARE * HEC_CONTENTION_LASTS)
    return;

  find_black_holes (self, &use);
  find_lock (self);
}
