#include "config.h"

#include "analysis/spans/clock.h"

struct HecClock
{
  HecClockReading reading; /* It comes first, so that its stopwatch has the clock's address. */
  HecLiveThread *thread;   /* %NULL once it has finished. */
  const HecRangeSet *pauses;
  gsize pause; /* The first that ends after the reading. */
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
  clock->reading.states.alarm =
      clock->pause < items->len ? g_array_index (items, HecRangeSetItem, clock->pause).range.from
                                : HEC_TIME_MAX;
}

static G_GNUC_NO_INLINE void
count_pauses (HecClock *clock, HecTime time, HecThreadState state)
{
  HecClockReading *reading = &clock->reading;
  HecTime before = hec_range_set_length_before (clock->pauses, reading->states.time, &clock->pause);
  HecTime paused = hec_range_set_length_before (clock->pauses, time, &clock->pause) - before;

  reading->gc += state != HEC_THREAD_RUNNING ? paused : 0;
  reading->blocked_in_gc += state == HEC_THREAD_BLOCKED ? paused : 0;
  find_next_pause (clock, time);
}

static inline void
advance (HecClock *clock, HecTime time, HecThreadState state)
{
  if (time > clock->reading.states.alarm)
    count_pauses (clock, time, state);
  hec_stopwatch_count (&clock->reading.states, time, state);
}

void
hec_clock_on_alarm (HecStopwatch *stopwatch, const HecStretch *stretch)
{
  HecClock *clock = (HecClock *) stopwatch;

  advance (clock, stretch->range.to, stretch->state);
  if (stretch->finishes)
    {
      clock->thread = NULL;
      clock->at_finish = clock->reading;
    }
}

HecClock *
hec_clocks_take (HecClocks *self, HecLiveThread *thread, gint capability)
{
  HecClock *clock = thread != NULL ? (HecClock *) thread->stopwatch : NULL;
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
  clock->reading = (HecClockReading){ { hec_replay_get_time (self->replay) } };
  clock->thread = thread;
  clock->pauses = process->pauses;
  clock->pause = self->pause_hints[process->index];
  clock->n_users = 1;
  clock->at_finish.states.time = HEC_NONE;
  find_next_pause (clock, clock->reading.states.time);

  self->pause_hints[process->index] = clock->pause;
  if (thread != NULL)
    thread->stopwatch = &clock->reading.states;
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
  find_next_pause (clock, clock->reading.states.time);
  return clock;
}

void
hec_clocks_release (HecClocks *self, HecClock *clock)
{
  if (--clock->n_users > 0)
    return;
  if (clock->thread != NULL)
    clock->thread->stopwatch = NULL;
  clock->next_spare = self->spare;
  self->spare = clock;
}

const HecClockReading *
hec_clocks_read (HecClocks *self, HecClock *clock)
{
  HecTime now = hec_replay_get_time (self->replay);

  if (clock->reading.states.time < now)
    {
      HecThreadState state = clock->thread != NULL
                                 ? hec_replay_get_state (self->replay, clock->thread)
                                 : HEC_THREAD_UNKNOWN;

      advance (clock, now, state);
    }
  return &clock->reading;
}

const HecClockReading *
hec_clocks_read_last (HecClocks *self, HecClock *clock)
{
  return clock->at_finish.states.time != HEC_NONE ? &clock->at_finish
                                                  : hec_clocks_read (self, clock);
}
