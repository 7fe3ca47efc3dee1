/* A track as whole intervals: its own, cut by pauses and disabled stretches, and joined up again
 * where neighbours count as the same state. */

#include "config.h"

#include "model/track-private.h"

/* How many chunks beyond the range asked for are read to find the ends of an interval. */
#define MARGIN 2

typedef struct
{
  const HecTrack *track;
  HecRange range;
  HecIntervalFunc func;
  gpointer user_data;
  gboolean only_logged;
  gboolean done;

  HecInterval pending; /* Not running, and may yet grow. Empty if there is none. */
  HecTime ignore_before;
  gsize pause_hint;
  gsize disabled_hint;
} Lister;

static HecRange
range_at (const HecRangeSet *set, gsize index)
{
  if (index >= set->items->len)
    return (HecRange){ HEC_TIME_MAX, HEC_TIME_MAX };
  return g_array_index (set->items, HecRangeSetItem, index).range;
}

static gboolean
has_running (const HecTrack *track, HecRange range)
{
  HecStateTimes totals;

  hec_track_totals (track, range, &totals);
  return totals.time[HEC_STATE_RUNNING] > 0;
}

/* A disabled capability can go on attending collections, for more chunks than are read. */
static HecRange
widen_disabled (const HecTrack *track, HecRange range)
{
  HecRange whole = range_at (track->disabled, hec_range_set_find (track->disabled, range.from, 0));

  whole.to = MIN (whole.to, track->run.to);
  if (!has_running (track, (HecRange){ whole.from, range.from }))
    range.from = whole.from;
  if (!has_running (track, (HecRange){ range.to, whole.to }))
    range.to = whole.to;
  return range;
}

static inline void
emit (Lister *self, HecInterval interval)
{
  HecRange run = self->track->run;
  gboolean instant = interval.state == HEC_STATE_RUNNING && hec_range_length (interval.range) == 0;

  interval.range =
      (HecRange){ MAX (interval.range.from, run.from), MIN (interval.range.to, run.to) };
  if (self->done || interval.range.from >= self->range.to)
    self->done = TRUE;
  else if (instant ? interval.range.from >= self->range.from
                   : hec_range_overlap (interval.range, self->range) > 0)
    self->done = !self->func (&interval, self->user_data);
}

G_ALWAYS_INLINE static inline void
flush (Lister *self, gboolean at_edge)
{
  if (hec_range_length (self->pending.range) > 0)
    {
      if (self->pending.state == HEC_STATE_DISABLED && at_edge)
        self->pending.range = widen_disabled (self->track, self->pending.range);
      emit (self, self->pending);
    }
  self->pending.range.from = self->pending.range.to;
}

static gboolean
reaches_edge (const Lister *self)
{
  return self->pending.range.from <= self->range.from && self->pending.range.to > self->range.from;
}

static inline void
add_piece (Lister *self, HecState state, HecRange range)
{
  if (self->pending.state == state && self->pending.range.to == range.from)
    {
      self->pending.range.to = range.to;
      return;
    }
  flush (self, reaches_edge (self) || self->pending.range.to >= self->range.to);
  self->pending = (HecInterval){ range, state, HEC_NONE, HEC_NONE };
  self->done |= range.from >= self->range.to;
}

static void
add_enabled (Lister *self, HecRawState state, HecRange range)
{
  const HecRangeSet *pauses = self->track->pauses;
  HecState paused = hec_track_resolve (self->track, state, TRUE);
  HecState unpaused = hec_track_resolve (self->track, state, FALSE);

  if (paused == unpaused || (self->only_logged && state == HEC_RAW_IDLE))
    {
      add_piece (self, unpaused, range);
      return;
    }

  range.from = MAX (range.from, self->ignore_before);
  while (range.from < range.to && !self->done)
    {
      HecRange pause;
      HecTime until;

      self->pause_hint = hec_range_set_find (pauses, range.from, self->pause_hint);
      pause = range_at (pauses, self->pause_hint);
      until = MIN (pause.from > range.from ? pause.from : pause.to, range.to);
      add_piece (self, pause.from > range.from ? unpaused : paused,
                 (HecRange){ range.from, until });
      range.from = until;
    }
}

static void
add_not_running (Lister *self, HecRawState state, HecRange range)
{
  const HecRangeSet *disabled = self->track->disabled;

  while (range.from < range.to && !self->done)
    {
      HecRange off, piece = range;

      self->disabled_hint = hec_range_set_find (disabled, range.from, self->disabled_hint);
      off = range_at (disabled, self->disabled_hint);
      piece.to = MIN (off.from > range.from ? off.from : off.to, range.to);
      if (off.from > range.from)
        add_enabled (self, state, piece);
      else
        add_piece (self, HEC_STATE_DISABLED, piece);
      range.from = piece.to;
    }
}

static inline HecInterval
get_run (const HecWalk *walk)
{
  gboolean stopped = walk->next_state != HEC_RAW_RUNNING && walk->next_detail > 0;
  HecRange range = { walk->range.from,
                     CLAMP (walk->track->run.to, walk->range.from, walk->range.to) };

  return (HecInterval){ range, HEC_STATE_RUNNING, walk->thread,
                        stopped ? (gint) walk->next_detail - 1 : HEC_NONE };
}

/* Nothing that comes before a run can join up with what follows it. So the walk starts at the last
 * run of @chunk to begin before @time, or failing that a chunk earlier. */
static void
start_walk (HecWalk *walk, const HecTrack *track, guint chunk, HecTime time)
{
  HecWalk ahead;

  hec_walk_init (walk, track, MAX (chunk, 1) - 1);
  for (hec_walk_init (&ahead, track, chunk); ahead.range.from < time; hec_walk_next (&ahead))
    if (ahead.state == HEC_RAW_RUNNING)
      *walk = ahead;
}

static void
list (Lister lister)
{
  const HecTrack *self = lister.track;
  HecRange range = lister.range;
  guint first = hec_track_find_chunk (self, range.from - 1);
  guint last = hec_track_find_chunk (self, range.to) + MARGIN;
  gsize pause = hec_range_set_find (self->pauses, range.from, 0);
  HecWalk walk;

  /* One idle stretch may span millions of pauses. */
  lister.ignore_before = pause > 0 ? range_at (self->pauses, pause - 1).from : 0;

  start_walk (&walk, self, first, MIN (range.from, HEC_TIME_MAX));
  for (; !lister.done && walk.range.from < HEC_TIME_MAX && walk.chunk <= last;
       hec_walk_next (&walk))
    {
      if (walk.state != HEC_RAW_RUNNING)
        {
          add_not_running (&lister, walk.state, walk.range);
        }
      else
        {
          flush (&lister, reaches_edge (&lister));
          emit (&lister, get_run (&walk));
        }
    }
  flush (&lister, TRUE);
}

void
hec_track_foreach (const HecTrack *self, HecRange range, HecIntervalFunc func, gpointer user_data)
{
  list ((Lister){ self, range, func, user_data });
}

void
hec_track_foreach_logged (const HecTrack *self,
                          HecRange range,
                          HecIntervalFunc func,
                          gpointer user_data)
{
  list ((Lister){ self, range, func, user_data, .only_logged = TRUE });
}

void
hec_track_foreach_run (const HecTrack *self,
                       HecRange range,
                       HecIntervalFunc func,
                       gpointer user_data)
{
  HecWalk walk;

  for (hec_walk_init (&walk, self, hec_track_find_chunk (self, range.from));
       walk.range.from < MIN (range.to, HEC_TIME_MAX); hec_walk_next (&walk))
    if (walk.state == HEC_RAW_RUNNING)
      {
        HecInterval run = get_run (&walk);
        gboolean is_instant = run.range.from == run.range.to && run.range.from >= range.from;

        if ((is_instant || hec_range_overlap (run.range, range) > 0) && !func (&run, user_data))
          return;
      }
}

static gboolean
keep_first (const HecInterval *interval, gpointer user_data)
{
  *(HecInterval *) user_data = *interval;
  return hec_range_length (interval->range) == 0;
}

gboolean
hec_track_interval_at (const HecTrack *self, HecTime time, HecInterval *interval)
{
  *interval = (HecInterval){ 0 };
  hec_track_foreach (self, (HecRange){ time, time + 1 }, keep_first, interval);
  return hec_range_length (interval->range) > 0;
}

gboolean
hec_track_last_run (const HecTrack *self, HecRange range, HecInterval *run)
{
  gboolean found = FALSE;

  for (guint chunk = hec_track_find_chunk (self, range.to);; chunk--)
    {
      HecWalk walk;

      for (hec_walk_init (&walk, self, chunk);
           walk.chunk == chunk && walk.range.to <= MIN (range.to, self->time);
           hec_walk_next (&walk))
        if (walk.state == HEC_RAW_RUNNING && walk.range.to >= range.from)
          {
            *run = get_run (&walk);
            found = TRUE;
          }
      if (found || chunk == 0 || hec_track_head (self, chunk)->time < range.from)
        return found;
    }
}
