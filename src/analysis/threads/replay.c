/* The index keeps what each capability did. What each thread did is not kept, since that would take
 * as much memory as the log. It is worked out when needed by playing the scheduler's events, of all
 * capabilities, in time order.
 *
 * Every living thread is in one state, and has been since its current stretch began. An event that
 * changes the state ends the stretch, which goes to the subscriber and is then forgotten. So the
 * memory used is that of the living threads, and a thread's stretches have no gap or overlap.
 *
 * For example, thread 7 takes an MVar that thread 5 holds:
 *
 *   10  cap 0: stop thread 7 (MVar)       ends "7 running, until 10"
 *   40  cap 1: wake thread 7 on cap 0     is only sent; 5 runs on cap 1, so 5 is the waker
 *   42  cap 0: wake thread 7 on cap 0     ends "7 blocked from 10 to 42, woken by 5 at 40"
 *   45  cap 0: run thread 7               ends "7 runnable from 42 to 45"
 *
 * Had the timer manager been running on cap 1, the same events would have been a sleep. */

#include "config.h"

#include "analysis/threads/replay-private.h"

#include "analysis/threads/gaps.h"

/* All but the first two show that the log records waiting. */
static const HecEventKind scheduler_kinds[] = {
  HEC_EVENT_RUN_THREAD,          HEC_EVENT_STOP_THREAD,   HEC_EVENT_CREATE_THREAD,
  HEC_EVENT_CREATE_SPARK_THREAD, HEC_EVENT_THREAD_WAKEUP, HEC_EVENT_THREAD_RUNNABLE,
  HEC_EVENT_MIGRATE_THREAD,
};

static gboolean
has_any (const HecLog *log, const HecEventKind *kinds, gsize n_kinds)
{
  for (gsize i = 0; i < n_kinds; i++)
    if (hec_reader_count (log->reader, kinds[i]) > 0)
      return TRUE;
  return FALSE;
}

gboolean
hec_log_records_waits (const HecLog *log)
{
  return has_any (log, scheduler_kinds + 2, G_N_ELEMENTS (scheduler_kinds) - 2);
}

/* Stretches */

/* Returns: when the events of the capability that @stretch is on are next missing */
static HecTime
next_gap (const HecReplay *self, const HecStretch *stretch)
{
  if (self->gaps == NULL || stretch->capability == HEC_NONE || stretch->state == HEC_THREAD_UNKNOWN)
    return HEC_TIME_MAX;
  return hec_gaps_find_next (self->gaps, stretch->capability, stretch->range.from);
}

/* Returns: what a wait is for if its reason says so, as it does without the threaded runtime */
static inline HecWait
wait_of_reason (guint reason)
{
  switch (reason)
    {
    case HEC_STOP_FOREIGN_CALL:
      return HEC_WAIT_FOREIGN;
    case HEC_STOP_DELAY:
      return HEC_WAIT_SLEEP;
    case HEC_STOP_READ:
    case HEC_STOP_WRITE:
    case HEC_STOP_IO_COMPLETION:
    case HEC_STOP_DO_PROC:
      return HEC_WAIT_IO;
    default:
      return HEC_WAIT_UNKNOWN;
    }
}

/* Says in @thread's blocked stretch, which ends at @time, what it was waiting for. */
static inline void
judge_wait (HecLiveThread *thread, HecTime time)
{
  static const guint8 by_role[] = {
    [HEC_ROLE_PROGRAM] = HEC_WAIT_THREAD,
    [HEC_ROLE_TIMER] = HEC_WAIT_SLEEP,
    [HEC_ROLE_IO] = HEC_WAIT_IO,
    [HEC_ROLE_FINALIZER] = HEC_WAIT_THREAD,
  };
  HecStretch *stretch = &thread->stretch;

  stretch->wait = wait_of_reason (stretch->reason);
  stretch->cause_time = time;
  stretch->waker_capability = HEC_NONE;
  if (stretch->wait != HEC_WAIT_UNKNOWN)
    return;

  /* Whichever thread happens to end a wait on a black hole, it was the owner's doing. */
  if (stretch->cause != HEC_NONE)
    {
      stretch->wait = HEC_WAIT_THREAD;
      stretch->waker = (guint32) stretch->cause;
    }
  if (thread->waker_capability != HEC_NONE && thread->waker != HEC_NONE &&
      thread->waker != thread->id &&
      (stretch->cause == HEC_NONE || stretch->cause == thread->waker))
    {
      stretch->wait = by_role[thread->waker_role];
      stretch->waker = (guint32) thread->waker;
      stretch->waker_capability = thread->waker_capability;
      stretch->cause_time = MIN (thread->waker_time, time);
    }
}

G_ALWAYS_INLINE static inline void
publish (HecReplay *self, HecLiveThread *thread)
{
  const HecStretch *stretch = &thread->stretch;
  HecStopwatch *stopwatch = thread->stopwatch;

  if (stopwatch != NULL && stretch->range.to <= stopwatch->alarm && !stretch->finishes)
    hec_stopwatch_count (stopwatch, stretch->range.to, stretch->state);
  else if (stopwatch != NULL)
    self->listener.on_alarm (stopwatch, stretch);
  if (self->subscriber.on_stretch != NULL)
    self->subscriber.on_stretch (thread, stretch, self->subscriber.user_data);
}

G_ALWAYS_INLINE static inline void
emit (HecReplay *self, HecLiveThread *thread, HecTime time)
{
  HecStretch *stretch = &thread->stretch;

  stretch->range.to = time;
  if (stretch->state == HEC_THREAD_BLOCKED)
    {
      judge_wait (thread, time);
      if (G_UNLIKELY (stretch->range.from < self->last_snapshot))
        hec_snapshots_note_wait (self->snapshots, thread);
    }
  publish (self, thread);
  stretch->range.from = time;
  stretch->cause = stretch->state == HEC_THREAD_BLOCKED ? stretch->cause : HEC_NONE;
  stretch->cause_capability = HEC_NONE;
  stretch->migrated = FALSE;
}

static void
check_gaps (HecReplay *self, HecLiveThread *thread)
{
  HecTime lost = next_gap (self, &thread->stretch);

  if (lost < self->now)
    {
      emit (self, thread, MAX (lost, thread->stretch.range.from));
      thread->stretch.state = HEC_THREAD_UNKNOWN;
    }
}

G_ALWAYS_INLINE static inline void
enter (HecReplay *self, HecLiveThread *thread, HecThreadState state)
{
  if (G_UNLIKELY (self->now > self->first_gap))
    check_gaps (self, thread);
  emit (self, thread, self->now);
  thread->stretch.state = state;
  thread->stretch.cause = HEC_NONE;
}

HecThreadState
hec_replay_get_state (HecReplay *self, HecLiveThread *thread)
{
  if (G_UNLIKELY (self->now > self->first_gap))
    check_gaps (self, thread);
  return thread->stretch.state;
}

/* Threads */

static inline HecLiveThread **
recent_slot (HecReplay *self, guint32 id)
{
  return &self->recent[id % G_N_ELEMENTS (self->recent)];
}

static inline void
make_recent (HecReplay *self, HecLiveThread *thread)
{
  HecLiveThread **recent = recent_slot (self, thread->id);

  if (G_UNLIKELY (*recent != NULL) && !(*recent)->is_mapped)
    {
      (*recent)->is_mapped = TRUE;
      hec_key_map_set (&self->threads, (HecKey){ (*recent)->id }, *recent);
    }
  *recent = thread;
}

static inline HecLiveThread *
find_thread (HecReplay *self, guint32 id)
{
  HecLiveThread *thread = *recent_slot (self, id);

  if (G_LIKELY (thread != NULL && thread->id == id))
    return thread;
  if ((thread = hec_key_map_get (&self->threads, (HecKey){ id })) != NULL)
    make_recent (self, thread);
  return thread;
}

HecLiveThread *
hec_replay_find_thread (HecReplay *self, guint32 id)
{
  return find_thread (self, id);
}

HecLiveThread *
hec_replay_adopt_thread (HecReplay *self, const HecLiveThread *saved)
{
  HecLiveThread *thread = g_memdup2 (saved, sizeof *saved);

  thread->is_mapped = FALSE;
  thread->role = hec_role_of_thread (&self->roles, self->log, thread->id);
  make_recent (self, thread);
  return thread;
}

static HecLiveThread *
add_thread (HecReplay *self, guint32 id, HecThreadState state, gint capability)
{
  HecLiveThread *thread = self->spare != NULL ? self->spare : g_new0 (HecLiveThread, 1);

  self->spare = thread->data;
  *thread = (HecLiveThread){
    .stretch = { { self->now, self->now },
                 HEC_NONE,
                 self->now,
                 HEC_NONE,
                 (gint16) capability,
                 state },
    .id = id,
    .role = hec_role_of_thread (&self->roles, self->log, id),
    .waker_capability = HEC_NONE,
  };
  make_recent (self, thread);
  return thread;
}

static void
finish_thread (HecReplay *self, HecLiveThread *thread)
{
  check_gaps (self, thread);
  thread->stretch.finishes = TRUE;
  emit (self, thread, self->now);
  if (*recent_slot (self, thread->id) == thread)
    *recent_slot (self, thread->id) = NULL;
  if (G_UNLIKELY (thread->is_mapped))
    hec_key_map_set (&self->threads, (HecKey){ thread->id }, NULL);
  thread->data = self->spare;
  self->spare = thread;
}

static gint
compare_ids (gconstpointer a, gconstpointer b)
{
  guint32 x = (*(HecLiveThread *const *) a)->id, y = (*(HecLiveThread *const *) b)->id;

  return (x > y) - (x < y);
}

GPtrArray *
hec_replay_list_threads (const HecReplay *self)
{
  GPtrArray *threads = g_ptr_array_sized_new (self->threads.count);

  for (gsize at = 0; at < G_N_ELEMENTS (self->recent); at++)
    if (self->recent[at] != NULL && !self->recent[at]->is_mapped)
      g_ptr_array_add (threads, self->recent[at]);
  for (gsize at = 0; at <= self->threads.mask; at++)
    if (self->threads.slots[at].value != NULL)
      g_ptr_array_add (threads, self->threads.slots[at].value);
  g_ptr_array_sort (threads, compare_ids);
  return threads;
}

HecLiveThread *
hec_replay_get_running (const HecReplay *self, gint capability)
{
  HecLiveThread *thread =
      (guint) capability < self->n_capabilities ? self->running[capability] : NULL;

  if (G_UNLIKELY (self->now > self->first_gap) && thread != NULL &&
      (thread->stretch.state != HEC_THREAD_RUNNING ||
       next_gap (self, &thread->stretch) < self->now))
    return NULL;
  return thread;
}

static inline gint64
running_id (const HecReplay *self, gint capability)
{
  const HecLiveThread *thread = hec_replay_get_running (self, capability);
  return thread != NULL ? (gint64) thread->id : HEC_NONE;
}

/* For a run that has no stop event. */
static void
evict (HecReplay *self, gint capability)
{
  HecLiveThread *thread = g_steal_pointer (&self->running[capability]);

  if (--thread->n_runs == 0)
    enter (self, thread, HEC_THREAD_UNKNOWN);
}

static void
create (HecReplay *self, const HecMove *move)
{
  if (find_thread (self, move->thread) == NULL)
    {
      HecLiveThread *thread =
          add_thread (self, move->thread, HEC_THREAD_RUNNABLE, move->capability);

      thread->stretch.cause = running_id (self, move->capability);
      thread->stretch.cause_capability = move->capability;
    }
}

static inline void
credit_waker (HecLiveThread *thread)
{
  thread->stretch.cause = thread->waker;
  thread->stretch.cause_capability = thread->waker_capability;
  thread->stretch.cause_time = thread->waker_time;
  thread->waker_capability = HEC_NONE;
}

static inline void
run (HecReplay *self, guint32 id, gint capability)
{
  HecLiveThread *thread = find_thread (self, id);

  if (G_UNLIKELY (self->running[capability] != NULL))
    evict (self, capability);
  if (G_UNLIKELY (thread == NULL))
    thread = add_thread (self, id, HEC_THREAD_RUNNING, capability);
  else if (G_UNLIKELY (thread->n_runs > 0 && !self->shares_ids))
    evict (self, thread->stretch.capability);

  if (thread->n_runs++ == 0)
    {
      gboolean was_blocked = thread->stretch.state == HEC_THREAD_BLOCKED;

      enter (self, thread, HEC_THREAD_RUNNING);
      if (G_UNLIKELY (was_blocked) && thread->waker_capability != HEC_NONE)
        credit_waker (thread);
      thread->stretch.capability = (gint16) capability;
      thread->waker_capability = HEC_NONE;
    }
  self->running[capability] = thread;
}

static inline void
stop (HecReplay *self, const HecMove *move)
{
  HecLiveThread *thread = self->running[move->capability];
  guint32 id = move->thread;
  guint reason = move->reason;
  guint32 owner = G_UNLIKELY (reason == HEC_STOP_BLACK_HOLE) ? *self->batch.detail++ : 0;

  if (G_LIKELY (thread != NULL && thread->id == id))
    {
      self->running[move->capability] = NULL;
      thread->n_runs--;
    }
  else
    {
      if (thread != NULL)
        evict (self, move->capability);
      if ((thread = find_thread (self, id)) == NULL)
        thread = add_thread (self, id, HEC_THREAD_UNKNOWN, move->capability);
    }
  if (G_UNLIKELY (thread->n_runs > 0))
    return;

  if (reason == HEC_STOP_FINISHED)
    {
      finish_thread (self, thread);
      return;
    }
  enter (self, thread, reason <= HEC_STOP_YIELD ? HEC_THREAD_RUNNABLE : HEC_THREAD_BLOCKED);
  thread->stretch.reason = reason;
  thread->stretch.capability = move->capability;
  if (owner != 0)
    thread->stretch.cause = owner;
}

/* Of several wake-ups, the first has the credit. */
static inline void
wake (HecReplay *self, guint32 id, gint capability, gboolean has_arrived)
{
  HecLiveThread *thread = find_thread (self, id);

  if (thread == NULL || thread->stretch.state == HEC_THREAD_RUNNABLE)
    return;
  if (thread->waker_capability == HEC_NONE)
    {
      const HecLiveThread *waker = hec_replay_get_running (self, capability);

      thread->waker = waker != NULL ? (gint64) waker->id : HEC_NONE;
      thread->waker_role = waker != NULL ? waker->role : HEC_ROLE_PROGRAM;
      thread->waker_capability = (gint16) capability;
      thread->waker_time = self->now;
    }
  if (has_arrived && thread->n_runs == 0)
    {
      enter (self, thread, HEC_THREAD_RUNNABLE);
      credit_waker (thread);
    }
}

static void
migrate (HecReplay *self, const HecMove *move)
{
  HecLiveThread *thread = find_thread (self, move->thread);
  guint target = *self->batch.detail++;

  if (thread == NULL)
    thread = add_thread (self, move->thread, HEC_THREAD_RUNNABLE, move->capability);
  check_gaps (self, thread);
  emit (self, thread, self->now);
  thread->stretch.migrated = TRUE;
  if (thread->n_runs == 0)
    thread->stretch.capability =
        (gint16) (target < self->n_capabilities ? (gint) target : HEC_NONE);
}

static inline void
play (HecReplay *self, const HecMove *move)
{
  if (move->type == HEC_MOVE_RUN)
    run (self, move->thread, move->capability);
  else if (move->type == HEC_MOVE_STOP)
    stop (self, move);
  else if (move->type == HEC_MOVE_WAKE || move->type == HEC_MOVE_SEND_WAKE)
    wake (self, move->thread, move->capability, move->type == HEC_MOVE_WAKE);
  else if (move->type == HEC_MOVE_CREATE)
    create (self, move);
  else if (move->type == HEC_MOVE_MIGRATE)
    migrate (self, move);
}

/* The replay */

static void
start (HecReplay *self)
{
  const HecJournal *journal =
      self->resumed != NULL ? hec_snapshots_get_journal (self->resumed) : NULL;
  guint8 whole[HEC_N_EVENT_KINDS];

  for (guint kind = 0; kind < HEC_N_EVENT_KINDS; kind++)
    {
      whole[kind] = self->yields[kind] || self->listener.kinds[kind];
      self->selection.kinds[kind] |= whole[kind];
    }
  if (journal != NULL && memchr (whole, TRUE, sizeof whole) == NULL)
    self->moves = hec_moves_new_from_journal (journal, self->selection.range, self->monitor);
  else
    self->moves =
        hec_moves_new (self->log, &self->selection, whole,
                       self->snapshots != NULL ? hec_snapshots_get_journal (self->snapshots) : NULL,
                       self->monitor);
}

/* Returns: whether there is another move */
static gboolean
read_moves (HecReplay *self)
{
  if (self->moves == NULL)
    start (self);
  self->batch = hec_moves_read (self->moves);
  return self->batch.move != self->batch.end;
}

const HecEvent *
hec_replay_next (HecReplay *self)
{
  while (G_LIKELY (self->batch.move != self->batch.end) || read_moves (self))
    {
      const HecMove *move = self->batch.move++;

      if (G_UNLIKELY (--self->until_snapshot < 0) && move->time > self->now)
        hec_replay_add_snapshot (self, move->time);
      self->now = MAX (self->now, move->time);
      play (self, move);
      if (!move->has_event)
        continue;

      const HecEvent *event = self->batch.event++;

      if (self->listener.kinds[event->kind])
        self->listener.on_event (event, self->listener.user_data);
      if (self->yields[event->kind])
        return event;
    }
  return NULL;
}

static void
end_last_stretch (HecReplay *self, HecLiveThread *thread)
{
  if (hec_replay_get_state (self, thread) == HEC_THREAD_BLOCKED && self->resumed != NULL)
    {
      thread->stretch.range.to = self->now;
      judge_wait (thread, self->now);
      hec_snapshots_recall_wait (self->resumed, thread);
      publish (self, thread);
    }
  else
    emit (self, thread, self->now);
}

static void
end_all_stretches (HecReplay *self)
{
  g_autoptr (GPtrArray) threads = NULL;

  self->now = MAX (self->now, MIN (self->selection.range.to, self->log->range.to));
  threads = hec_replay_list_threads (self);
  for (guint i = 0; i < threads->len; i++)
    end_last_stretch (self, g_ptr_array_index (threads, i));
  if (self->snapshots != NULL)
    hec_snapshots_finish (self->snapshots, &self->selection);
}

gboolean
hec_replay_finish (HecReplay *self, GError **error)
{
  while (hec_replay_next (self) != NULL)
    continue;

  gboolean is_whole = hec_moves_check (self->moves, error);

  if (is_whole)
    end_all_stretches (self);

  /* Asking for a thread's state can still end its stretch, when these may have been freed. */
  self->subscriber = (HecSubscriber){ 0 };
  self->snapshots = NULL;
  self->last_snapshot = 0;
  return is_whole;
}

gsize
hec_replay_get_part (const HecReplay *self)
{
  return self->part;
}

gboolean
hec_replay_may_go_on (const HecReplay *self)
{
  return self->earlier != NULL || !self->log->reader->complete;
}

HecTime
hec_replay_get_time (const HecReplay *self)
{
  return self->now;
}

void
hec_replay_subscribe (HecReplay *self, const HecSubscriber *subscriber)
{
  g_return_if_fail (self->moves == NULL && self->subscriber.on_stretch == NULL);

  self->subscriber = *subscriber;
}

void
hec_replay_listen (HecReplay *self, const HecListener *listener)
{
  g_return_if_fail (self->moves == NULL && self->listener.on_event == NULL);

  self->listener = *listener;
}

HecReplay *
hec_replay_new (const HecLog *log, const HecReplayOptions *options, HecMonitor *monitor)
{
  HecReplay *self = g_new0 (HecReplay, 1);

  self->log = log;
  self->monitor = monitor;
  self->n_capabilities = log->capabilities->len;
  self->running = g_new0 (HecLiveThread *, self->n_capabilities);
  self->until_snapshot = G_MAXINT64;
  hec_key_map_init (&self->threads);
  hec_selection_init_kinds (&self->selection, scheduler_kinds, G_N_ELEMENTS (scheduler_kinds));
  self->selection.range = (HecRange){ 0, options->range.to };

  if (options->resume != NULL)
    hec_replay_resume (self, options->resume, options->range);
  else
    {
      self->shares_ids = !hec_log_records_waits (log);
      self->gaps = hec_gaps_find (log);
    }
  self->first_gap = hec_gaps_find_difference (self->gaps, NULL, self->n_capabilities);
  if (options->kinds != NULL)
    memcpy (self->yields, options->kinds, sizeof self->yields);
  self->subscriber = (HecSubscriber){ options->on_stretch, .user_data = options->user_data };
  return self;
}

void
hec_replay_free (HecReplay *self)
{
  g_clear_pointer (&self->moves, hec_moves_free);
  for (gsize at = 0; at < G_N_ELEMENTS (self->recent); at++)
    if (self->recent[at] != NULL && !self->recent[at]->is_mapped)
      g_free (self->recent[at]);
  hec_key_map_clear (&self->threads, g_free);
  while (self->spare != NULL)
    {
      g_autofree HecLiveThread *first = self->spare;
      self->spare = first->data;
    }
  g_clear_pointer (&self->gaps, g_ptr_array_unref);
  g_free (self->running);
  g_free (self);
}
