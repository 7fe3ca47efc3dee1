/* Finds the time that a capability spent in each state, for any range, without reading the range.
 *
 * The head of each chunk has the totals from time 0 up to that chunk. A meter starts at the last
 * head before some time and adds the intervals from there, which are fewer than a hundred or so. A
 * range's totals are the difference between the meter's readings at its two ends. So they cost two
 * searches and two chunks however long the range is, and adjacent ranges add up exactly.
 *
 * What an interval counts as is not in the chunk, since another capability can pause this one. The
 * meter lays the process's pauses, and the times when the capability was disabled, over it.
 *
 * For example, a head at 100 says 60 running and 40 idle. In its chunk a thread runs until 130, and
 * then nothing does; the process is paused from 140 to 150. The reading at 170 is 90 running, 10
 * waiting for GC, and 70 idle. Less the head, the range from 100 to 170 has 30, 10 and 30. */

#include "config.h"

#include "containers/sorted.h"
#include "model/track-private.h"

/* How many edges ahead a chunk is fetched into the cache. */
#define LOOK_AHEAD 4

typedef struct
{
  HecWalk walk; /* Its thread is not kept up. */
  HecTime time; /* Within the walk's interval. */
  HecStateTimes totals;
  guint8 counts_as[2][HEC_RAW_UNKNOWN + 1]; /* By whether it is paused, then by state. */

  gsize pause_hint;
  gsize disabled_hint;
  gboolean paused;
  HecTime steady_until; /* From @time to this, it is enabled and @paused holds. */
} Meter;

G_STATIC_ASSERT (HEC_STATE_RUNNING == 0);

static inline void
read_head (const HecTrack *track, const HecChunkHead *head, HecStateTimes *totals)
{
  const HecOtherTotals *others = &g_array_index (track->others, HecOtherTotals, head->others);
  HecTime rest = head->time - head->running;

  totals->time[HEC_STATE_RUNNING] = head->running;
  for (guint i = 0; i < G_N_ELEMENTS (others->time); i++)
    {
      totals->time[i + 1] = others->time[i];
      rest -= others->time[i];
    }
  totals->time[track->rest_state] += rest;
}

/* Moves it, forwards only, to the head of @chunk. */
static void
meter_jump (Meter *self, const HecTrack *track, guint chunk)
{
  hec_walk_init (&self->walk, track, chunk);
  read_head (track, hec_track_head (track, chunk), &self->totals);
  self->time = self->walk.range.from;
}

static void
meter_init (Meter *self, const HecTrack *track, guint chunk)
{
  *self = (Meter){ 0 };
  for (guint state = 0; state < G_N_ELEMENTS (self->counts_as[0]); state++)
    for (gboolean paused = FALSE; paused <= TRUE; paused++)
      self->counts_as[paused][state] = hec_track_resolve (track, state, paused);
  meter_jump (self, track, chunk);
}

/* Returns: the first range of @set that ends after @time, or an empty one at the end of time */
static inline HecRange
next_range (const HecRangeSet *set, HecTime time, gsize *hint)
{
  *hint = hec_range_set_find (set, time, *hint);
  if (*hint == set->items->len)
    return (HecRange){ HEC_TIME_MAX, HEC_TIME_MAX };
  return g_array_index (set->items, HecRangeSetItem, *hint).range;
}

static void
add_enabled (Meter *self, HecRawState state, HecRange range)
{
  const HecTrack *track = self->walk.track;
  HecTime before = hec_range_set_length_before (track->pauses, range.from, &self->pause_hint);
  HecTime paused =
      hec_range_set_length_before (track->pauses, range.to, &self->pause_hint) - before;

  self->totals.time[self->counts_as[TRUE][state]] += paused;
  self->totals.time[self->counts_as[FALSE][state]] += hec_range_length (range) - paused;
}

static G_GNUC_NO_INLINE void
add_overlaid (Meter *self, HecRawState state, HecRange range)
{
  const HecTrack *track = self->walk.track;

  while (range.from < range.to && state != HEC_RAW_RUNNING)
    {
      HecRange off = next_range (track->disabled, range.from, &self->disabled_hint);
      HecTime until = MIN (off.from > range.from ? off.from : off.to, range.to);

      if (off.from > range.from)
        add_enabled (self, state, (HecRange){ range.from, until });
      else
        self->totals.time[HEC_STATE_DISABLED] += until - range.from;
      range.from = until;
    }
  self->totals.time[HEC_STATE_RUNNING] += hec_range_length (range);

  HecRange pause = next_range (track->pauses, range.to, &self->pause_hint);
  HecRange off = next_range (track->disabled, range.to, &self->disabled_hint);

  self->paused = pause.from <= range.to;
  self->steady_until = MIN (self->paused ? pause.to : pause.from, off.from);
}

/* Adds the walk's interval up to @to. */
static inline void
add_interval (Meter *self, HecTime to)
{
  if (G_LIKELY (to <= self->steady_until))
    self->totals.time[self->counts_as[self->paused][self->walk.state]] += to - self->time;
  else
    add_overlaid (self, self->walk.state, (HecRange){ self->time, to });
  self->time = to;
}

/* Adds the chunk's intervals that end before @limit, on a copy of the walk that fits registers. */
static inline void
add_steady_intervals (Meter *self, HecTime limit)
{
  const guint8 *counts_as = self->counts_as[self->paused];
  HecWalk walk = self->walk;

  walk.range.from = self->time;
  while (walk.range.to < limit && walk.at != walk.end)
    {
      self->totals.time[counts_as[walk.state]] += hec_range_length (walk.range);
      walk.range.from = walk.range.to;
      walk.state = walk.next_state;
      hec_walk_decode (&walk);
    }
  self->time = walk.range.from;
  self->walk = walk;
}

static inline void
meter_advance (Meter *self, HecTime to)
{
  while (self->walk.range.to < to)
    {
      add_interval (self, self->walk.range.to);
      hec_walk_next (&self->walk);
      add_steady_intervals (self, MIN (to, self->steady_until));
    }
  add_interval (self, to);
}

/* Most chunks have only runs and the gaps between them, with no pause. Such a chunk need not be
 * read, since the next head knows the running time already, and the rest is idle. */
static gboolean
is_plain (Meter *meter, const HecChunkHead *head)
{
  const HecTrack *track = meter->walk.track;

  return head->is_plain &&
         next_range (track->pauses, head->time, &meter->pause_hint).from >= head[1].time &&
         next_range (track->disabled, head->time, &meter->disabled_hint).from >= head[1].time;
}

void
hec_track_settle (HecTrack *self, HecTime changed)
{
  guint chunk = MIN (hec_track_find_chunk (self, changed), self->n_settled - 1);
  Meter meter;

  meter_init (&meter, self, chunk);
  g_array_set_size (self->others, hec_track_head (self, chunk)->others + 1);
  while (++chunk < self->heads->len)
    {
      HecChunkHead *head = &g_array_index (self->heads, HecChunkHead, chunk);

      if (!is_plain (&meter, head - 1))
        {
          meter_jump (&meter, self, chunk - 1);
          meter_advance (&meter, head->time);
          g_array_append_vals (self->others, meter.totals.time + 1, 1);
        }
      head->others = self->others->len - 1;
    }
  self->n_settled = self->heads->len;
}

static void
interpolate (const HecTrack *self, const HecChunkHead *head, HecTime time, HecStateTimes *totals)
{
  double share = (double) (time - head->time) / (double) (head[1].time - head->time);
  HecStateTimes next;

  read_head (self, head, totals);
  read_head (self, head + 1, &next);
  for (guint state = 0; state < HEC_N_STATES; state++)
    totals->time[state] += (HecTime) (share * (double) (next.time[state] - totals->time[state]));
}

static inline void
prefetch_chunk (const HecTrack *self, guint chunk)
{
  const guint8 *bytes = g_array_index (self->chunks, HecChunk, chunk).bytes;

  __builtin_prefetch (&hec_track_head (self, chunk)->used);
  for (guint line = 0; line < HEC_CHUNK_SIZE; line += 64)
    __builtin_prefetch (bytes + line);
}

void
hec_track_sample (const HecTrack *self,
                  const HecTime *edges,
                  guint n_columns,
                  HecTime tolerance,
                  HecStateTimes *columns)
{
  g_autofree guint *begun =
      HEC_ARRAY_COUNT_BEFORE_EACH (self->heads, HecChunkHead, time, edges, n_columns + 1);
  HecStateTimes before = { 0 }, totals;
  Meter meter;

  meter_init (&meter, self, MAX (begun[0], 1) - 1);
  for (guint edge = 0; edge <= n_columns; edge++)
    {
      HecTime time = CLAMP (edges[edge], 0, HEC_TIME_MAX);
      guint chunk = MAX (begun[edge], 1) - 1;
      const HecChunkHead *head = hec_track_head (self, chunk);

      if (chunk + 1 < self->heads->len && head->time < time &&
          head[1].time - head->time <= tolerance)
        {
          interpolate (self, head, time, &totals);
        }
      else
        {
          if (edge + LOOK_AHEAD <= n_columns && begun[edge + LOOK_AHEAD] > chunk + 1)
            prefetch_chunk (self, begun[edge + LOOK_AHEAD] - 1);
          if (head->time > meter.time)
            meter_jump (&meter, self, chunk);
          meter_advance (&meter, MAX (time, meter.time));
          totals = meter.totals;
        }

      if (edge > 0)
        for (guint state = 0; state < HEC_N_STATES; state++)
          columns[edge - 1].time[state] = totals.time[state] - before.time[state];
      before = totals;
    }
}

void
hec_track_totals (const HecTrack *self, HecRange range, HecStateTimes *totals)
{
  const HecTime edges[] = { range.from, MAX (range.from, range.to) };

  hec_track_sample (self, edges, 1, 0, totals);
}
