#include "config.h"

#include "analysis/threads/replay-private.h"

#include "analysis/threads/losses.h"
#include "analysis/threads/wake-links.h"

typedef struct
{
  const HecWakeLink *link;
  gpointer state;
} Link;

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
next_loss (const HecReplay *self, const HecStretch *stretch)
{
  const HecRangeSet *lost;
  gsize index;

  if (self->losses == NULL || stretch->capability == HEC_NONE ||
      stretch->state == HEC_THREAD_UNKNOWN)
    return HEC_TIME_MAX;
  lost = g_ptr_array_index (self->losses, stretch->capability);
  index = hec_range_set_find (lost, stretch->range.from, 0);
  return index < lost->items->len ? g_array_index (lost->items, HecRangeSetItem, index).range.from
                                  : HEC_TIME_MAX;
}

static inline void
emit (HecReplay *self, HecLiveThread *thread, HecTime time)
{
  HecStretch *stretch = &thread->stretch;

  stretch->range.to = time;
  self->options.on_stretch (thread, stretch, self->options.user_data);
  stretch->range.from = time;
  stretch->cause = stretch->state == HEC_THREAD_BLOCKED ? stretch->cause : HEC_NONE;
  stretch->cause_capability = HEC_NONE;
  stretch->migrated = FALSE;
}

static void
check_losses (HecReplay *self, HecLiveThread *thread)
{
  HecTime lost = next_loss (self, &thread->stretch);

  if (lost < self->now)
    {
      emit (self, thread, MAX (lost, thread->stretch.range.from));
      thread->stretch.state = HEC_THREAD_UNKNOWN;
    }
}

static inline void
enter (HecReplay *self, HecLiveThread *thread, HecThreadState state)
{
  if (G_UNLIKELY (self->losses != NULL))
    check_losses (self, thread);
  emit (self, thread, self->now);
  thread->stretch.state = state;
  thread->stretch.cause = HEC_NONE;
}

void
hec_replay_split (HecReplay *self, HecLiveThread *thread)
{
  check_losses (self, thread);
  emit (self, thread, self->now);
}

/* Threads */

static inline HecLiveThread **
recent_slot (HecReplay *self, guint32 id)
{
  return &self->recent[id % G_N_ELEMENTS (self->recent)];
}

static inline HecLiveThread *
find_thread (HecReplay *self, guint32 id)
{
  HecLiveThread **recent = recent_slot (self, id);

  if (G_UNLIKELY (*recent == NULL || (*recent)->id != id))
    *recent = hec_key_map_get (&self->threads, (HecKey){ id });
  return *recent;
}

static HecLiveThread *
add_thread (HecReplay *self, guint32 id, HecThreadState state, gint capability)
{
  HecLiveThread *thread = g_new (HecLiveThread, 1);

  *thread = (HecLiveThread){
    .stretch = { { self->now, self->now },
                 HEC_NONE,
                 self->now,
                 HEC_NONE,
                 (gint16) capability,
                 state },
    .id = id,
    .waker_capability = HEC_NONE,
  };
  hec_key_map_set (&self->threads, (HecKey){ id }, thread);
  *recent_slot (self, id) = thread;
  return thread;
}

static void
finish_thread (HecReplay *self, HecLiveThread *thread)
{
  check_losses (self, thread);
  thread->stretch.finishes = TRUE;
  emit (self, thread, self->now);
  *recent_slot (self, thread->id) = NULL;
  g_free (hec_key_map_set (&self->threads, (HecKey){ thread->id }, NULL));
}

HecLiveThread *
hec_replay_get_running (const HecReplay *self, gint capability)
{
  HecLiveThread *thread =
      (guint) capability < self->n_capabilities ? self->running[capability] : NULL;

  if (G_UNLIKELY (self->losses != NULL) && thread != NULL &&
      (thread->stretch.state != HEC_THREAD_RUNNING ||
       next_loss (self, &thread->stretch) < self->now))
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
create (HecReplay *self, const HecEvent *event)
{
  if (find_thread (self, hec_event_thread (event)) == NULL)
    {
      HecLiveThread *thread =
          add_thread (self, hec_event_thread (event), HEC_THREAD_RUNNABLE, event->capability);

      thread->stretch.cause = running_id (self, event->capability);
      thread->stretch.cause_capability = (gint16) event->capability;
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
stop (HecReplay *self, const HecEvent *event)
{
  HecLiveThread *thread = self->running[event->capability];
  guint32 id = hec_event_thread (event);
  guint reason = hec_event_stop_reason (event);

  if (G_LIKELY (thread != NULL && thread->id == id))
    {
      self->running[event->capability] = NULL;
      thread->n_runs--;
    }
  else
    {
      if (thread != NULL)
        evict (self, event->capability);
      if ((thread = find_thread (self, id)) == NULL)
        thread = add_thread (self, id, HEC_THREAD_UNKNOWN, event->capability);
    }
  if (G_UNLIKELY (thread->n_runs > 0))
    return;

  if (reason == HEC_STOP_FINISHED)
    {
      finish_thread (self, thread);
      return;
    }
  if (G_UNLIKELY (reason != HEC_STOP_MVAR && reason != HEC_STOP_YIELD &&
                  hec_stop_reason_name (reason) == NULL))
    reason = HEC_STOP_BLOCKED;
  enter (self, thread, reason <= HEC_STOP_YIELD ? HEC_THREAD_RUNNABLE : HEC_THREAD_BLOCKED);
  thread->stretch.reason = reason;
  thread->stretch.capability = (gint16) event->capability;
  if (reason == HEC_STOP_BLACK_HOLE && HEC_HAS_FIELD (event, STOP_THREAD, info) &&
      HEC_READ (event, STOP_THREAD, info) != 0)
    thread->stretch.cause = HEC_READ (event, STOP_THREAD, info);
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
      thread->waker = running_id (self, capability);
      thread->waker_capability = (gint16) capability;
      thread->waker_time = self->now;
    }
  if (has_arrived && thread->n_runs == 0)
    {
      enter (self, thread, HEC_THREAD_RUNNABLE);
      credit_waker (thread);
    }
}

void
hec_replay_wake (HecReplay *self, guint32 id, gint capability)
{
  wake (self, id, capability, TRUE);
}

static void
migrate (HecReplay *self, const HecEvent *event)
{
  HecLiveThread *thread = find_thread (self, HEC_READ (event, MIGRATE_THREAD, thread));
  guint target = HEC_READ (event, MIGRATE_THREAD, new_capability);

  if (thread == NULL)
    thread = add_thread (self, HEC_READ (event, MIGRATE_THREAD, thread), HEC_THREAD_RUNNABLE,
                         event->capability);
  hec_replay_split (self, thread);
  thread->stretch.migrated = TRUE;
  if (thread->n_runs == 0)
    thread->stretch.capability =
        (gint16) (target < self->n_capabilities ? (gint) target : HEC_NONE);
}

static inline void
play (HecReplay *self, const HecEvent *event)
{
  gboolean has_capability = (guint) event->capability < self->n_capabilities;

  if (event->kind == HEC_EVENT_RUN_THREAD && has_capability)
    run (self, hec_event_thread (event), event->capability);
  else if (event->kind == HEC_EVENT_STOP_THREAD && has_capability)
    stop (self, event);
  else if (event->kind == HEC_EVENT_THREAD_WAKEUP) /* From another capability, it is only sent. */
    wake (self, HEC_READ (event, THREAD_WAKEUP, thread), event->capability,
          HEC_READ (event, THREAD_WAKEUP, other_capability) == event->capability);
  else if (event->kind == HEC_EVENT_THREAD_RUNNABLE)
    hec_replay_wake (self, hec_event_thread (event), event->capability);
  else if (event->kind == HEC_EVENT_CREATE_THREAD || event->kind == HEC_EVENT_CREATE_SPARK_THREAD)
    create (self, event);
  else if (event->kind == HEC_EVENT_MIGRATE_THREAD)
    migrate (self, event);
}

/* The replay */

static void
follow_links (HecReplay *self, const HecEvent *event)
{
  for (guint i = 0; i < self->links->len; i++)
    {
      const Link *link = &g_array_index (self->links, Link, i);

      for (gsize k = 0; k < link->link->n_kinds; k++)
        if (link->link->kinds[k] == event->kind)
          link->link->read (link->state, self, event);
    }
}

const HecEvent *
hec_replay_next (HecReplay *self)
{
  const HecEvent *event;

  while ((event = hec_interleaver_next (&self->events)) != NULL)
    {
      if (G_UNLIKELY (--self->until_snapshot < 0) && event->time > self->now)
        hec_replay_take_snapshot (self, event->time);
      self->now = MAX (self->now, event->time);
      if (G_UNLIKELY (self->is_linked[event->kind]))
        follow_links (self, event);
      play (self, event);
      if (self->yields[event->kind])
        break;
    }
  return event;
}

gboolean
hec_replay_finish (HecReplay *self, GError **error)
{
  g_autoptr (GPtrArray) threads = NULL;

  while (hec_replay_next (self) != NULL)
    continue;
  if (!hec_interleaver_check (&self->events, error))
    return FALSE;

  self->now = MAX (self->now, MIN (self->options.range.to, self->log->range.to));
  threads = hec_replay_list_threads (self);
  for (guint i = 0; i < threads->len; i++)
    hec_replay_split (self, g_ptr_array_index (threads, i));
  return TRUE;
}

HecTime
hec_replay_get_time (const HecReplay *self)
{
  return self->now;
}

static void
link_clear (gpointer data)
{
  Link *link = data;

  if (link->link->free_state != NULL)
    link->link->free_state (link->state);
}

static void
add_links (HecReplay *self)
{
  self->links = g_array_new (FALSE, FALSE, sizeof (Link));
  g_array_set_clear_func (self->links, link_clear);
  for (const HecWakeLink *const *next = hec_wake_links (); *next != NULL; next++)
    if (has_any (self->log, (*next)->kinds, (*next)->n_kinds))
      {
        Link link = { *next, (*next)->new_state != NULL ? (*next)->new_state (self->log) : NULL };

        g_array_append_val (self->links, link);
        for (gsize i = 0; i < link.link->n_kinds; i++)
          self->is_linked[link.link->kinds[i]] = TRUE;
      }
}

HecReplay *
hec_replay_new (const HecLog *log, const HecReplayOptions *options, HecMonitor *monitor)
{
  HecReplay *self = g_new0 (HecReplay, 1);
  HecSelection selection;

  self->log = log;
  self->options = *options;
  self->n_capabilities = log->capabilities->len;
  self->running = g_new0 (HecLiveThread *, self->n_capabilities);
  self->shares_ids = !hec_log_records_waits (log);
  self->losses = hec_losses_find (log, monitor);
  hec_key_map_init (&self->threads);
  add_links (self);

  /* A snapshot cannot hold a link's state. */
  self->until_snapshot = options->snapshots != NULL && self->links->len == 0 ? 0 : G_MAXINT64;
  if (options->resume != NULL)
    self->now = hec_replay_resume (self, options->resume, options->range.from);

  if (options->kinds != NULL)
    memcpy (self->yields, options->kinds, sizeof self->yields);
  hec_selection_init_kinds (&selection, scheduler_kinds, G_N_ELEMENTS (scheduler_kinds));
  for (guint kind = 0; kind < HEC_N_EVENT_KINDS; kind++)
    selection.kinds[kind] |= self->yields[kind] | self->is_linked[kind];
  selection.range = (HecRange){ self->now, options->range.to };
  hec_interleaver_init (&self->events, log->reader, &selection, hec_log_clip (log, selection.range),
                        monitor);
  return self;
}

void
hec_replay_free (HecReplay *self)
{
  hec_interleaver_clear (&self->events);
  hec_key_map_clear (&self->threads, g_free);
  g_clear_pointer (&self->losses, g_ptr_array_unref);
  g_array_unref (self->links);
  g_free (self->running);
  g_free (self);
}
