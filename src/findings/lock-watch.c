/* A log does not say which MVar a thread waits on, and in GHC a sleep, a join and an empty queue
 * all look like waits on one. What marks a lock is that it is passed on: a thread waits, is woken
 * by another that had waited, and in its turn wakes one. Only such waits are counted. */
#include "config.h"

#include "findings/lock-watch.h"

#include "analysis/threads/threads.h"

/* A thread can finish before the one that it woke has run, so this many are remembered. */
#define N_FINISHED_KEPT 4096

/* How many capabilities are asked whether anything was running. */
#define MAX_WITNESSES 16

/* A sleep with the lock counts for at most this many times the turn after it. */
#define MAX_UNEVEN_SLEEP 4

typedef struct
{
  HecRange wait; /* Its last wait, until it is woken. */
  gboolean wait_is_stm;

  HecRange turn;       /* The last wait that a peer ended... */
  gint64 waker;        /* ...that peer, or HEC_NONE... */
  HecTime held;        /* ...for how much of the wait it had the lock... */
  HecTime held_asleep; /* ...and for how much of that it slept. */
  gboolean turn_is_stm;
  gboolean has_turn; /* It has woken nobody since. */
  HecTime slept;     /* Since. */

  gboolean is_rival;
  HecTime waited;
} Waiter;

static Waiter *
find_waiter (const HecLockWatch *self, guint32 thread)
{
  return g_hash_table_lookup (self->waiters, GUINT_TO_POINTER (thread));
}

static void
count_wait (HecLockWatch *self, guint32 thread, Waiter *waiter, HecRange wait, HecTime held)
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

/* A server that waits for a sleeping client also takes turns with it, but very uneven ones. */
static void
count_turn (HecLockWatch *self, guint32 thread, Waiter *waiter, HecTime next_held)
{
  HecTime held = waiter->held - waiter->held_asleep +
                 MAX_UNEVEN_SLEEP * MIN (waiter->held_asleep / MAX_UNEVEN_SLEEP, next_held);

  if (held > 0)
    count_wait (self, thread, waiter, waiter->turn, held);
}

/* Returns: whether it was back to waiting so soon that it can have done nothing */
static gboolean
was_woken_in_vain (const Waiter *waiter)
{
  return waiter->wait.from - waiter->turn.to < hec_range_length (waiter->wait) / 4;
}

static void
hand_over (HecLockWatch *self, guint32 from, guint32 thread, Waiter *to)
{
  Waiter *giver = find_waiter (self, from);
  HecTime held = 0;

  /* An MVar and a transaction are never the same lock. */
  if (giver != NULL && giver->waker != HEC_NONE && giver->turn_is_stm == to->wait_is_stm)
    held = hec_range_overlap (to->wait, (HecRange){ giver->turn.to, HEC_TIME_MAX });

  /* A commit wakes every waiter, and its thread can take the lock again ahead of them. Rivals for
   * it show when one wakes another that had been waiting for the same thread. */
  if (held > 0 && to->wait_is_stm && to->turn_is_stm && giver->waker == to->waker)
    giver->is_rival = to->is_rival = TRUE;

  to->held = to->held_asleep = 0;
  if (held > 0 && to->wait_is_stm && giver->is_rival && to->is_rival && was_woken_in_vain (to))
    count_wait (self, thread, to, to->wait, held / 2); /* At least two wait out each turn. */
  else if (held > 0 && giver->has_turn)
    {
      count_turn (self, from, giver, held);
      giver->has_turn = FALSE;
      to->held = held;
      to->held_asleep = MIN (giver->slept, held);
    }

  to->turn = to->wait;
  to->waker = from;
  to->turn_is_stm = to->wait_is_stm;
  to->has_turn = TRUE;
  to->slept = 0;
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
on_woken (HecLockWatch *self, guint32 thread, Waiter *waiter, gint64 waker)
{
  const HecLog *log = self->inquiry->log;
  HecRange wait = waiter->wait;
  gboolean is_named = waker != HEC_NONE && waker != thread;

  if (is_named && !hec_thread_is_system (log, (guint32) waker))
    hand_over (self, (guint32) waker, thread, waiter);
  else if (self->ghc || is_named)
    waiter->slept += hec_range_length (wait);
  else if (anything_runs_at (log, wait.from + hec_range_length (wait) / 2))
    count_wait (self, thread, waiter, wait, hec_range_length (wait));
  waiter->wait = (HecRange){ 0 };
}

static void
on_blocked (HecLockWatch *self, HecLiveThread *thread, const HecStretch *stretch)
{
  Waiter *waiter = find_waiter (self, thread->id);

  if (stretch->reason != HEC_STOP_MVAR && stretch->reason != HEC_STOP_MVAR_READ &&
      stretch->reason != HEC_STOP_STM)
    {
      if (waiter != NULL)
        waiter->slept += hec_range_length (stretch->range);
      return;
    }

  if (waiter == NULL)
    {
      waiter = g_memdup2 (&(Waiter){ .waker = HEC_NONE }, sizeof *waiter);
      g_hash_table_insert (self->waiters, GUINT_TO_POINTER (thread->id), waiter);
    }
  waiter->wait = stretch->range;
  waiter->wait_is_stm = stretch->reason == HEC_STOP_STM;
  thread->data = self;
}

/* A thread's data is set from the end of a wait until it is known who ended it. */
void
hec_lock_watch_add (HecLockWatch *self, HecLiveThread *thread, const HecStretch *stretch)
{
  if (stretch->state == HEC_THREAD_BLOCKED)
    on_blocked (self, thread, stretch);
  else if (g_steal_pointer (&thread->data) != NULL)
    {
      Waiter *waiter = find_waiter (self, thread->id);

      if (waiter != NULL)
        on_woken (self, thread->id, waiter,
                  stretch->state == HEC_THREAD_RUNNABLE ? stretch->cause : HEC_NONE);
    }

  if (stretch->finishes && find_waiter (self, thread->id) != NULL)
    g_queue_push_tail (&self->finished, GUINT_TO_POINTER (thread->id));
  if (self->finished.length > N_FINISHED_KEPT)
    g_hash_table_remove (self->waiters, g_queue_pop_head (&self->finished));
}

void
hec_lock_watch_init (HecLockWatch *self, const HecInquiry *inquiry)
{
  *self = (HecLockWatch){ .inquiry = inquiry,
                          .ghc = hec_log_is_ghc (inquiry->log),
                          .waiters = g_hash_table_new_full (NULL, NULL, NULL, g_free) };
  hec_slice_range (inquiry->range, self->edges);
}

void
hec_lock_watch_clear (HecLockWatch *self)
{
  g_hash_table_unref (self->waiters);
  g_queue_clear (&self->finished);
}
