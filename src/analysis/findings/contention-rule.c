/* A log does not say which MVar a thread waits on, and in GHC a sleep, a join and an empty queue
 * all look like waits on one. What marks a lock is that it is passed on: a thread waits, is woken
 * by another that had waited, and in its turn wakes a third. Only such waits are counted. */
#include "config.h"

#include "analysis/findings/rule.h"
#include "analysis/sparks.h"
#include "analysis/threads/threads.h"

#include <glib/gi18n-lib.h>

/* A thread can finish before the one that it woke has run, so this many are remembered. */
#define N_FINISHED_KEPT 4096

/* How many capabilities are asked whether anything was running. */
#define MAX_WITNESSES 16

typedef struct
{
  HecRange wait; /* Its last wait, until it is woken. */
  HecRange turn; /* The last wait that a peer ended... */
  HecTime held;  /* ...and for how much of it that peer had the lock; 0 once it is counted. */
  gboolean has_turn;
  gboolean wait_is_stm;
  gboolean turn_is_stm;
  HecTime waited;
} Waiter;

typedef struct
{
  const HecInquiry *inquiry;
  gboolean ghc;
  GHashTable *waiters; /* By thread. */
  GQueue finished;

  HecTime edges[HEC_N_SLICES + 1];
  double held[HEC_N_SLICES];
  gint64 n_waits;
  gulong n_threads;
  HecTime waited;
  guint32 worst_thread;
  HecTime worst_waited;

  HecStretch black_hole; /* The longest wait on one. */
  guint32 black_hole_waiter;
} Watch;

static void
count_wait (Watch *self, guint32 thread, Waiter *waiter, HecRange wait, HecTime held)
{
  HecRange hold = { wait.to - held, wait.to };
  HecTime length = hec_range_overlap (wait, self->inquiry->range);

  if (length == 0)
    return;

  gsize slice = hec_count_before (self->edges + 1, HEC_N_SLICES, sizeof (HecTime), 0, hold.from);
  for (; slice < HEC_N_SLICES && self->edges[slice] < hold.to; slice++)
    self->held[slice] +=
        (double) hec_range_overlap (hold, (HecRange){ self->edges[slice], self->edges[slice + 1] });

  self->n_waits++;
  self->n_threads += waiter->waited == 0;
  self->waited = MIN (self->waited + length, HEC_TIME_MAX);
  waiter->waited = MIN (waiter->waited + length, HEC_TIME_MAX);
  if (waiter->waited > self->worst_waited)
    {
      self->worst_waited = waiter->waited;
      self->worst_thread = thread;
    }
}

static void
hand_over (Watch *self, guint32 from, Waiter *to)
{
  Waiter *giver = g_hash_table_lookup (self->waiters, GUINT_TO_POINTER (from));

  to->turn = to->wait;
  to->turn_is_stm = to->wait_is_stm;
  to->has_turn = TRUE;
  to->held = 0;

  /* An MVar and a transaction are never the same lock. */
  if (giver == NULL || !giver->has_turn || giver->turn_is_stm != to->wait_is_stm)
    return;

  if (giver->held > 0)
    count_wait (self, from, giver, giver->turn, giver->held);
  to->held = hec_range_overlap (to->wait, (HecRange){ giver->turn.to, HEC_TIME_MAX });
  giver->has_turn = FALSE;
}

static gboolean
anything_runs_at (const HecLog *log, HecTime time)
{
  HecInterval interval;

  for (guint id = 0; id < MIN (log->capabilities->len, MAX_WITNESSES); id++)
    if (hec_track_interval_at (hec_log_capability (log, id)->track, time, &interval) &&
        interval.state == HEC_STATE_RUNNING)
      return TRUE;
  return FALSE;
}

/* Other runtimes tell sleeping from locking, but need not say who woke a thread. There a wait
 * counts if some thread is at work meanwhile. */
static void
on_woken (Watch *self, guint32 thread, Waiter *waiter, gint64 waker)
{
  const HecLog *log = self->inquiry->log;
  HecRange wait = waiter->wait;

  if (waker != HEC_NONE && waker != thread)
    {
      if (!hec_thread_is_system (log, (guint32) waker))
        hand_over (self, (guint32) waker, waiter);
    }
  else if (!self->ghc && anything_runs_at (log, wait.from + hec_range_length (wait) / 2))
    count_wait (self, thread, waiter, wait, hec_range_length (wait));
  waiter->wait = (HecRange){ 0 };
}

static void
on_blocked (Watch *self, HecLiveThread *thread, const HecStretch *stretch)
{
  HecRange range = self->inquiry->range;

  if (stretch->reason == HEC_STOP_MVAR || stretch->reason == HEC_STOP_MVAR_READ ||
      stretch->reason == HEC_STOP_STM)
    {
      Waiter *waiter = g_hash_table_lookup (self->waiters, GUINT_TO_POINTER (thread->id));

      if (waiter == NULL)
        {
          waiter = g_new0 (Waiter, 1);
          g_hash_table_insert (self->waiters, GUINT_TO_POINTER (thread->id), waiter);
        }
      waiter->wait = stretch->range;
      waiter->wait_is_stm = stretch->reason == HEC_STOP_STM;
      thread->data = self;
    }
  else if (stretch->reason == HEC_STOP_BLACK_HOLE &&
           hec_range_overlap (stretch->range, range) >
               hec_range_overlap (self->black_hole.range, range))
    {
      self->black_hole = *stretch;
      self->black_hole_waiter = thread->id;
    }
}

/* A thread's data is set from the end of a wait until it is known who ended it. */
static void
on_stretch (HecLiveThread *thread, const HecStretch *stretch, gpointer data)
{
  Watch *self = data;

  if (stretch->state == HEC_THREAD_BLOCKED)
    on_blocked (self, thread, stretch);
  else if (g_steal_pointer (&thread->data) != NULL)
    {
      Waiter *waiter = g_hash_table_lookup (self->waiters, GUINT_TO_POINTER (thread->id));

      if (waiter != NULL)
        on_woken (self, thread->id, waiter,
                  stretch->state == HEC_THREAD_RUNNABLE ? stretch->cause : HEC_NONE);
    }

  if (stretch->finishes && g_hash_table_contains (self->waiters, GUINT_TO_POINTER (thread->id)))
    g_queue_push_tail (&self->finished, GUINT_TO_POINTER (thread->id));
  if (self->finished.length > N_FINISHED_KEPT)
    g_hash_table_remove (self->waiters, g_queue_pop_head (&self->finished));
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
report_lock (const Watch *self, HecFinding *finding)
{
  double scores[HEC_N_SLICES];

  for (guint i = 0; i < HEC_N_SLICES; i++)
    {
      double width = (double) (self->edges[i + 1] - self->edges[i]);

      scores[i] = MIN (self->held[i], width) - HEC_LOCK_HELD_SHARE * width;
    }

  HecRange stretch = hec_best_slices (self->edges, scores);
  double cost = cost_of (self->inquiry, stretch);
  if (self->n_waits < HEC_LOCK_WAITS || self->n_threads < 2 || cost == 0)
    return;

  g_autofree char *worst = hec_mention_thread (self->inquiry->log, self->worst_thread);
  finding->cost = cost;
  finding->place = (HecPlace){ stretch, HEC_NONE, self->worst_thread };
  hec_finding_say (
      finding,
      g_dngettext (GETTEXT_PACKAGE, "%s thread takes turns at %s, and waits %s in all.",
                   "%s threads take turns at %s, and wait %s in all.", self->n_threads),
      hec_format_count ((gint64) self->n_threads).text,
      self->ghc ? _ ("an MVar or other lock") : _ ("a lock"),
      hec_format_duration (self->waited).text);
  hec_finding_say (finding, _ ("The worst off is %s, which waits %s."), worst,
                   hec_format_duration (self->worst_waited).text);
  hec_finding_advise (finding, _ ("Do less while holding the lock, or split what it guards."));
  hec_finding_advise_ghc (finding, self->inquiry,
                          _ ("Evaluate values before modifyMVar, not within it."));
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

  if (cost == 0 || self->black_hole.cause == HEC_NONE || hec_log_has_sparks (log) ||
      log->capabilities->len < 2)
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

  g_autoptr (GHashTable) waiters = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  Watch watch = { inquiry, hec_log_is_ghc (log), waiters, G_QUEUE_INIT };
  HecReplayOptions options = { inquiry->range, on_stretch, &watch };

  hec_slice_range (inquiry->range, watch.edges);

  g_autoptr (HecReplay) replay = hec_replay_new (log, &options, inquiry->monitor);
  if (hec_replay_finish (replay, &inquiry->error))
    {
      report_lock (&watch, finding);
      report_black_hole (&watch, finding);
    }
  g_queue_clear (&watch.finished);
}
