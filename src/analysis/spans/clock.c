#include "config.h"

#include "analysis/spans/clock.h"

struct HecClock
{
  HecClockReading reading;
  HecLiveThread *thread; /* %NULL once it has finished. */
  const HecRangeSet *pauses;
  gsize pause; /* The first that ends after the reading. */
  HecTime next_pause;
  guint n_users;

  HecClockReading at_finish; /* Its time is HEC_NONE until then. */
  HecClock *next_spare;
};

void
hec_clocks_init (HecClocks *self, const HecLog *log, HecReplay *replay)
{
  *self = (HecClocks){ log, replay, g_new0 (gsize, log->processes->len) };
}

void
hec_clocks_clear (HecClocks *self)
{
  while (self->spare != NULL)
    {
      g_autofree HecClock *first = self->spare;
      self->spare = first->next_spare;
    }
  g_free (self->pause_hints);
}

static void
find_next_pause (HecClock *clock, HecTime time)
{
  const GArray *items = clock->pauses->items;

  clock->pause = hec_range_set_find (clock->pauses, time, clock->pause);
  clock->next_pause = clock->pause < items->len
                          ? g_array_index (items, HecRangeSetItem, clock->pause).range.from
                          : HEC_TIME_MAX;
}

/* @paused is how much of the time up to @time lies in pauses. */
static inline void
add_time (HecClockReading *reading, HecTime time, HecThreadState state, HecTime paused)
{
  HecTime length = time - reading->time;

  reading->time = time;
  reading->running += state == HEC_THREAD_RUNNING ? length : 0;
  reading->gc += state != HEC_THREAD_RUNNING ? paused : 0;
  reading->blocked += state == HEC_THREAD_BLOCKED ? length - paused : 0;
  reading->known += state != HEC_THREAD_UNKNOWN ? length : 0;
}

static G_GNUC_NO_INLINE void
advance (HecClock *clock, HecTime time, HecThreadState state, gboolean finishes)
{
  HecTime paused = 0;

  if (time > clock->next_pause)
    {
      paused -= hec_range_set_length_before (clock->pauses, clock->reading.time, &clock->pause);
      paused += hec_range_set_length_before (clock->pauses, time, &clock->pause);
      find_next_pause (clock, time);
    }
  add_time (&clock->reading, time, state, paused);
  if (finishes)
    {
      clock->thread = NULL;
      clock->at_finish = clock->reading;
    }
}

void
hec_clocks_on_stretch (HecLiveThread *thread, const HecStretch *stretch, gpointer unused)
{
  HecClock *clock = thread->clock;

  if (clock == NULL)
    return;
  if (G_UNLIKELY (stretch->range.to > clock->next_pause || stretch->finishes))
    advance (clock, stretch->range.to, stretch->state, stretch->finishes);
  else
    add_time (&clock->reading, stretch->range.to, stretch->state, 0);
}

HecClock *
hec_clocks_take (HecClocks *self, HecLiveThread *thread, gint capability)
{
  HecClock *clock = thread != NULL ? thread->clock : NULL;
  const HecProcess *process;

  if (clock != NULL)
    {
      clock->n_users++;
      return clock;
    }

  process = (guint) capability < self->log->capabilities->len
                ? hec_log_capability (self->log, capability)->process
                : hec_log_process (self->log, 0);
  clock = self->spare != NULL ? self->spare : g_new0 (HecClock, 1);
  self->spare = clock->next_spare;
  clock->reading = (HecClockReading){ hec_replay_get_time (self->replay) };
  clock->thread = thread;
  clock->pauses = process->pauses;
  clock->pause = self->pause_hints[process->index];
  clock->n_users = 1;
  clock->at_finish.time = HEC_NONE;
  find_next_pause (clock, clock->reading.time);

  self->pause_hints[process->index] = clock->pause;
  if (thread != NULL)
    thread->clock = clock;
  return clock;
}

HecSavedClock
hec_clock_save (const HecClock *clock)
{
  return (HecSavedClock){ clock->reading, clock->at_finish, clock->pauses,
                          clock->thread != NULL ? (gint64) clock->thread->id : HEC_NONE };
}

HecClock *
hec_clocks_restore (HecClocks *self, const HecSavedClock *saved)
{
  HecLiveThread *thread = saved->thread != HEC_NONE
                              ? hec_replay_find_thread (self->replay, (guint32) saved->thread)
                              : NULL;
  HecClock *clock = hec_clocks_take (self, thread, HEC_NONE);

  clock->reading = saved->reading;
  clock->at_finish = saved->at_finish;
  clock->pauses = saved->pauses;
  clock->pause = 0;
  find_next_pause (clock, clock->reading.time);
  return clock;
}

void
hec_clocks_release (HecClocks *self, HecClock *clock)
{
  if (--clock->n_users > 0)
    return;
  if (clock->thread != NULL)
    clock->thread->clock = NULL;
  clock->next_spare = self->spare;
  self->spare = clock;
}

const HecClockReading *
hec_clocks_read (HecClocks *self, HecClock *clock)
{
  HecTime now = hec_replay_get_time (self->replay);

  if (clock->reading.time < now)
    {
      HecThreadState state = clock->thread != NULL
                                 ? hec_replay_get_state (self->replay, clock->thread)
                                 : HEC_THREAD_UNKNOWN;

      advance (clock, now, state, FALSE);
    }
  return &clock->reading;
}

const HecClockReading *
hec_clocks_read_last (HecClocks *self, HecClock *clock)
{
  return clock->at_finish.time != HEC_NONE ? &clock->at_finish : hec_clocks_read (self, clock);
}
