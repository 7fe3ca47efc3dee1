/* A log does not say which MVar a thread waits on, and a join or an empty queue looks just like a
 * lock. What marks a lock is that it is passed on: a thread waits, is woken by another that had
 * waited, and in its turn wakes one. Only such waits are counted.
 *
 * For example, B wakes A at 10. C begins to wait at 12, and A wakes it at 30. So A probably held a
 * lock from 10 to 30, and kept C waiting for 18 of that. If C later wakes another waiter, that is
 * confirmed, and those 18 count as time for which the lock was held against someone. A thread that
 * only ever wakes others, as a producer does, or is only ever woken, never counts.
 *
 * It takes constant time for each wait, and memory for each thread that has waited. */
#include "config.h"

#include "findings/lock-watch.h"

#include "analysis/causes/losses.h"

/* A thread can finish before the one that it woke has run, so this many are remembered. */
#define N_FINISHED_KEPT 4096

/* How many capabilities are asked whether anything was running. */
#define MAX_WITNESSES 16

/* A sleep with the lock counts for at most this many times the waiter's own. */
#define MAX_UNEVEN_SLEEP 4

typedef struct
{
  HecRange wait; /* Its last wait. */
  gboolean wait_is_stm;

  HecRange turn;       /* The last wait that a peer ended... */
  gint64 waker;        /* ...that peer, or HEC_NONE... */
  HecTime held;        /* ...for how much of the wait it had the lock... */
  HecTime held_asleep; /* ...and for how much of that it slept. */
  gboolean turn_is_stm;
  gboolean has_turn;  /* It has woken nobody since. */
  HecTime slept;      /* Since. */
  HecTime last_slept; /* In its last turn that had a sleep. */

  gboolean is_rival;
  HecTime waited; /* In the waits that count. */
  HecTime holding;
} Waiter;

static Waiter *
find_waiter (const HecLockWatch *self, guint32 thread)
{
  return g_hash_table_lookup (self->waiters, GUINT_TO_POINTER (thread));
}

static void
count_wait (HecLockWatch *self, guint32 thread, Waiter *waiter, HecRange wait, HecTime held)
{
  HecRange hold = { MAX (wait.to - held, self->window.from), wait.to };
  HecTime length = hec_range_overlap (wait, self->window);

  if (length == 0 || held == 0)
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

/* A server that waits for a sleeping client also takes turns with it. But it does not sleep itself,
 * whereas threads that sleep with a lock are alike.
 * Returns: how much of @held counts against @waiter, if its holder slept for @asleep of it */
static HecTime
discount_sleep (const Waiter *waiter, HecTime held, HecTime asleep)
{
  return held - asleep + MAX_UNEVEN_SLEEP * MIN (asleep / MAX_UNEVEN_SLEEP, waiter->last_slept);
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
    {
      /* At least two wait out each turn. */
      count_wait (self, thread, to, to->wait,
                  discount_sleep (to, held, MIN (giver->slept, held)) / 2);
    }
  else if (held > 0 && giver->has_turn)
    {
      count_wait (self, from, giver, giver->turn,
                  discount_sleep (giver, giver->held, giver->held_asleep));
      hec_time_add (&giver->holding, held);
      self->n_holders += (double) held;
      if (giver->holding > self->longest_holding)
        {
          self->longest_holding = giver->holding;
          self->holder = from;
        }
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

static void
on_wait (HecLockWatch *self, guint32 thread, const HecStretch *stretch)
{
  Waiter *waiter = find_waiter (self, thread);
  HecRange wait = stretch->range;
  gboolean could_be_lock = stretch->reason == HEC_STOP_MVAR || stretch->reason == HEC_STOP_STM ||
                           stretch->reason == HEC_STOP_MVAR_READ;

  /* readMVar takes nothing, so it has nothing to pass on. It is how a thread waits at an empty
   * Chan, while other readers queue behind it, and those are only idle. */
  if (self->ghc && stretch->reason == HEC_STOP_MVAR_READ && stretch->wait == HEC_WAIT_THREAD)
    {
      if (waiter != NULL)
        waiter->has_turn = FALSE;
      return;
    }

  /* Other runtimes tell sleeping from locking, but need not say who woke a thread. */
  if (!could_be_lock ||
      (stretch->wait != HEC_WAIT_THREAD && (self->ghc || stretch->wait != HEC_WAIT_UNKNOWN)))
    {
      if (waiter != NULL)
        {
          waiter->slept += hec_range_length (wait);
          waiter->last_slept = waiter->slept;
        }
      return;
    }
  if (wait.to >= self->window.to || hec_wait_is_join (self->log, thread, stretch))
    return;

  if (waiter == NULL)
    {
      waiter = g_memdup2 (&(Waiter){ .waker = HEC_NONE }, sizeof *waiter);
      g_hash_table_insert (self->waiters, GUINT_TO_POINTER (thread), waiter);
    }
  waiter->wait = wait;
  waiter->wait_is_stm = stretch->reason == HEC_STOP_STM;
  if (stretch->wait == HEC_WAIT_THREAD)
    hand_over (self, stretch->waker, thread, waiter);
  else if (anything_runs_at (self->log, wait.from + hec_range_length (wait) / 2))
    count_wait (self, thread, waiter, wait, hec_range_length (wait));
}

static void
on_stretch (HecLiveThread *thread, const HecStretch *stretch, gpointer data)
{
  HecLockWatch *self = data;

  /* The replay ends every stretch with its part, and the next part has those again. */
  if (stretch->range.to >= self->part_end)
    return;
  if (stretch->state == HEC_THREAD_BLOCKED)
    on_wait (self, thread->id, stretch);
  if (stretch->finishes && find_waiter (self, thread->id) != NULL)
    g_queue_push_tail (&self->finished, GUINT_TO_POINTER (thread->id));
  if (self->finished.length > N_FINISHED_KEPT)
    g_hash_table_remove (self->waiters, g_queue_pop_head (&self->finished));
}

/* Watches the parts that @window touches, and adds its time in each slice to @covered. */
static gboolean
watch (HecLockWatch *self, HecCase *about, HecRange window, double *covered)
{
  const HecSnapshots *parts = hec_threads_get_snapshots (about->whole);

  self->window = window;
  for (guint i = 0; i < HEC_N_SLICES; i++)
    covered[i] +=
        (double) hec_range_overlap (window, (HecRange){ self->edges[i], self->edges[i + 1] });

  for (gsize part = hec_snapshots_find_part (parts, window.from);
       part <= hec_snapshots_find_part (parts, window.to - 1); part++)
    {
      HecReplayOptions options = { hec_snapshots_get_part (parts, part), on_stretch, self,
                                   .resume = parts };
      g_autoptr (HecReplay) replay = hec_replay_new (self->log, &options, about->monitor);

      self->part_end = options.range.to;
      if (!hec_monitor_report (about->monitor, 0, 0, &about->error) ||
          !hec_replay_finish (replay, &about->error))
        return FALSE;
    }
  return TRUE;
}

/* Of the parts that a slice touches, it takes the one with the roundest number. So the same ones
 * are chosen again when a growing log has moved the slices a little. */
static HecRange
choose_part (const HecSnapshots *parts, HecRange slice)
{
  gsize first = hec_snapshots_find_part (parts, slice.from);
  gsize part = hec_snapshots_find_part (parts, MAX (slice.to - 1, slice.from));

  while (part > 0 && (part & (part - 1)) >= first)
    part &= part - 1;
  return hec_snapshots_get_part (parts, part);
}

gboolean
hec_lock_watch_run (HecLockWatch *self, HecCase *about)
{
  const HecSnapshots *parts = hec_threads_get_snapshots (about->whole);
  g_autoptr (GHashTable) waiters = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  double covered[HEC_N_SLICES] = { 0 }, seen = 0;
  HecRange range = about->range;
  gboolean ok = TRUE;

  *self =
      (HecLockWatch){ .log = about->log, .ghc = hec_log_is_ghc (about->log), .waiters = waiters };
  hec_slice_range (range, self->edges);
  if (hec_snapshots_find_part (parts, range.to) - hec_snapshots_find_part (parts, range.from) <
      HEC_N_SLICES)
    ok = watch (self, about, range, covered);
  else
    for (guint i = 0; i < HEC_N_SLICES && ok; i++)
      if (self->edges[i] >= self->window.to)
        {
          HecRange part = choose_part (parts, (HecRange){ self->edges[i], self->edges[i + 1] });

          ok = watch (self, about,
                      (HecRange){ MAX (part.from, MAX (self->window.to, range.from)),
                                  MIN (part.to, range.to) },
                      covered);
        }
  g_queue_clear (&self->finished);

  for (guint i = 0; i < HEC_N_SLICES; i++)
    {
      self->held[i] = MIN (self->held[i] / MAX (covered[i], 1), 1);
      seen += covered[i];
    }
  self->n_holders /= MAX (seen, 1);
  self->waited = (HecTime) MIN ((double) self->waited * about->elapsed / MAX (seen, 1),
                                (double) (HEC_TIME_MAX >> 1));
  return ok;
}
