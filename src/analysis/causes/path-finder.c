/* The walk starts at the end of the range and goes back in time, following one thread at a time.
 * Where that thread ran, the time is its own. Where it was blocked, the walk turns to the thread
 * that woke it, and stays with that one back to the start of the wait. That thread may have been
 * blocked in turn, so the walk keeps a stack of the waits that it is within.
 *
 * For example, a request is blocked from 10 to 90, and A wakes it. A was blocked until 80, and B
 * woke it, having run since 0. Going back, the path is the request from 90 on, A from 80 to 90, B
 * from 10 to 80, and the request again before 10. B's first 10 ns are not on the path, since the
 * request was not waiting for them.
 *
 * A thread's waker was running before the wait ended, so each turn leads to an earlier event and
 * the walk ends. */
#include "config.h"

#include "analysis/causes/path-private.h"

#include "analysis/causes/flushes.h"
#include "analysis/gc/last-to-stop.h"
#include "containers/key-map.h"

/* The walk needs the part that it is in, and now and then another for where a thread began. */
#define N_KEPT_PARTS 3

typedef struct
{
  gssize index;        /* or HEC_NONE */
  HecKeyMap stretches; /* A GArray of HecStretch for each thread. */
} Part;

struct HecPathFinder
{
  HecThreads *threads;
  HecSpans *spans;
  const HecLog *log;
  GPtrArray *flushes;
  Part parts[N_KEPT_PARTS]; /* The last used comes first. */
};

HecPathFinder *
hec_path_finder_new (HecThreads *threads, HecSpans *spans)
{
  HecPathFinder *self = g_new0 (HecPathFinder, 1);

  self->threads = hec_threads_ref (threads);
  self->spans = hec_spans_ref (spans);
  self->log = hec_threads_get_log (threads);
  self->flushes = hec_flushes_find (self->log);
  for (guint i = 0; i < N_KEPT_PARTS; i++)
    {
      self->parts[i].index = HEC_NONE;
      hec_key_map_init (&self->parts[i].stretches);
    }
  return self;
}

void
hec_path_finder_free (HecPathFinder *self)
{
  for (guint i = 0; i < N_KEPT_PARTS; i++)
    hec_key_map_clear (&self->parts[i].stretches, (GDestroyNotify) g_array_unref);
  g_ptr_array_unref (self->flushes);
  hec_spans_unref (self->spans);
  hec_threads_unref (self->threads);
  g_free (self);
}

/* A wait that the walk is within. */
typedef struct
{
  guint32 thread; /* The one that it is following... */
  HecTime floor;  /* ...back to this time. */
} Frame;

typedef struct
{
  HecPathFinder *finder;
  HecRange range;
  HecTime time;        /* All from here on is explained. */
  GArray *frames;      /* Frame; the first is the path's own thread */
  GHashTable *visited; /* The threads that it has turned to at @time. */
  GArray *steps;       /* HecPathStep, the latest first */
  HecPathWait longest_wait;
  HecMonitor *monitor;
  GError *error;
} Walk;

/* Stretches */

static void
keep_stretch (HecLiveThread *thread, const HecStretch *stretch, gpointer data)
{
  Part *part = data;
  GArray *own = hec_key_map_get (&part->stretches, (HecKey){ thread->id });

  if (own == NULL)
    hec_key_map_set (&part->stretches, (HecKey){ thread->id },
                     own = g_array_new (FALSE, FALSE, sizeof (HecStretch)));
  g_array_append_vals (own, stretch, 1);
}

/* Returns: (nullable): the stretches of @thread in the part that holds @time */
static const GArray *
get_stretches (Walk *self, guint32 thread, HecTime time)
{
  const HecSnapshots *snapshots = hec_threads_get_snapshots (self->finder->threads);
  gssize index = (gssize) hec_snapshots_find_part (snapshots, time);
  Part *parts = self->finder->parts, part;
  guint at = 0;

  while (at < N_KEPT_PARTS - 1 && parts[at].index != index)
    at++;
  part = parts[at];
  memmove (parts + 1, parts, at * sizeof *parts);
  parts[0] = part;

  if (part.index != index && hec_monitor_report (self->monitor, self->range.to - self->time,
                                                 hec_range_length (self->range), &self->error))
    {
      HecReplayOptions options = { { time, time + 1 }, keep_stretch, parts, .resume = snapshots };
      g_autoptr (HecReplay) replay = hec_replay_new (self->finder->log, &options, NULL);

      hec_key_map_clear (&parts->stretches, (GDestroyNotify) g_array_unref);
      hec_key_map_init (&parts->stretches);
      parts->index = hec_replay_finish (replay, &self->error) ? index : HEC_NONE;
    }
  return self->error == NULL ? hec_key_map_get (&parts->stretches, (HecKey){ thread }) : NULL;
}

/* Finds the last stretch of @thread to begin before @time, if it is in the same part of the log. */
static gboolean
find_stretch (Walk *self, guint32 thread, HecTime time, HecStretch *stretch)
{
  const GArray *own = get_stretches (self, thread, time - 1);
  gsize n = own != NULL ? HEC_ARRAY_COUNT_BEFORE (own, HecStretch, range.from, time) : 0;

  if (n > 0)
    *stretch = g_array_index (own, HecStretch, n - 1);
  return n > 0;
}

/* Returns: the thread that created @thread, if that was at or after @time; or else HEC_NONE */
static gint64
find_creator (Walk *self, guint32 thread, HecTime time)
{
  const HecThreads *threads = self->finder->threads;
  gssize index = hec_threads_find (threads, thread);
  HecTime birth = index != HEC_NONE ? hec_threads_get (threads, index).life.from : HEC_NONE;
  const GArray *own = birth >= time ? get_stretches (self, thread, birth) : NULL;

  return own != NULL && g_array_index (own, HecStretch, 0).reason == 0
             ? g_array_index (own, HecStretch, 0).cause
             : HEC_NONE;
}

/* Steps */

static void
add_step (Walk *self, HecTime from, HecPathState state, gint64 thread, gssize pause)
{
  HecPathStep step = { { from, self->time }, thread, HEC_NONE, pause, state };

  if (from < self->time)
    {
      g_array_append_val (self->steps, step);
      self->time = from;
    }
}

/* Goes back to @from, which is within collection @index. */
static void
add_pause (Walk *self, HecTime from, gsize index)
{
  const HecLog *log = self->finder->log;
  const HecCollection *collection = hec_log_collection (log, index);
  HecInterval last = { .thread = HEC_NONE };

  add_step (self, MAX (from, collection->start), HEC_PATH_GC, HEC_NONE, (gssize) index);
  if (from < self->time)
    {
      gint capability = hec_find_last_to_stop (log, collection, &last);
      gboolean is_flush = hec_flushes_hold_up (self->finder->flushes, capability, collection);

      add_step (self, from, HEC_PATH_GC, is_flush ? HEC_NONE : last.thread, (gssize) index);
      g_array_index (self->steps, HecPathStep, self->steps->len - 1).is_flush = is_flush;
    }
}

/* Goes back to @from, through a time in which @process was paused throughout. */
static void
add_pauses (Walk *self, HecTime from, const HecProcess *process)
{
  const HecLog *log = self->finder->log;

  for (gsize i = hec_log_count_collections_before (log, self->time); i-- > 0 && self->time > from;)
    {
      const HecCollection *collection = hec_log_collection (log, i);

      if (hec_log_process_of (log, collection) == process)
        add_pause (self, MAX (from, collection->request), i);
    }
  add_step (self, from, HEC_PATH_GC, HEC_NONE, HEC_NONE);
}

static void
add_unheld (Walk *self, HecTime from, guint32 thread)
{
  if (from < self->time)
    {
      add_step (self, from, HEC_PATH_RUNNABLE, thread, HEC_NONE);
      g_array_index (self->steps, HecPathStep, self->steps->len - 1).is_unheld = TRUE;
    }
}

static gboolean
keep_run (const HecInterval *run, gpointer runs)
{
  if (hec_range_length (run->range) > 0)
    g_array_append_vals (runs, run, 1);
  return TRUE;
}

/* Goes back to @from, through a time in which @thread could have run on @capability. */
static void
add_holders (Walk *self, HecTime from, guint32 thread, const HecCapability *capability)
{
  g_autoptr (GArray) runs = g_array_new (FALSE, FALSE, sizeof (HecInterval));

  if (capability != NULL && from < self->time)
    hec_track_foreach_run (capability->track, (HecRange){ from, self->time }, keep_run, runs);
  for (guint i = runs->len; i-- > 0;)
    {
      const HecInterval *run = &g_array_index (runs, HecInterval, i);

      add_unheld (self, MAX (from, run->range.to), thread);
      add_step (self, MAX (from, run->range.from), HEC_PATH_RUNNABLE, run->thread, HEC_NONE);
    }
  add_unheld (self, from, thread);
}

/* Goes back to @from, through a time in which @thread did not run. No thread can go on while the
 * world is stopped, so the pauses in that time go to GC. */
static void
add_wait (Walk *self, HecTime from, HecPathState state, gint64 thread, gint capability_id)
{
  const HecLog *log = self->finder->log;
  const HecCapability *capability =
      capability_id != HEC_NONE ? hec_log_capability (log, capability_id) : NULL;
  const HecProcess *process = capability != NULL ? capability->process : hec_log_process (log, 0);
  const GArray *pauses = process->pauses->items;
  gsize n = HEC_ARRAY_COUNT_BEFORE (pauses, HecRangeSetItem, range.from, self->time);

  while (self->time > from)
    {
      HecRange pause = n > 0 ? g_array_index (pauses, HecRangeSetItem, --n).range : (HecRange){ 0 };

      if (state == HEC_PATH_RUNNABLE)
        add_holders (self, MAX (from, pause.to), (guint32) thread, capability);
      else
        add_step (self, MAX (from, pause.to), state, thread, HEC_NONE);
      add_pauses (self, MAX (from, pause.from), process);
    }
}

/* The walk */

/* Only a log that contradicts itself, or a deadlock on black holes, leads round in a circle. */
static gboolean
turn_to (Walk *self, guint32 thread, HecTime floor)
{
  if (!g_hash_table_add (self->visited, GUINT_TO_POINTER (thread)))
    return FALSE;
  g_array_append_vals (self->frames, &(Frame){ thread, floor }, 1);
  return TRUE;
}

static void
follow_wait (Walk *self, guint32 thread, const HecStretch *wait, HecTime from)
{
  static const HecPathState states[HEC_N_WAITS] = {
    [HEC_WAIT_UNKNOWN] = HEC_PATH_UNKNOWN, [HEC_WAIT_THREAD] = HEC_PATH_UNKNOWN,
    [HEC_WAIT_SLEEP] = HEC_PATH_SLEEP,     [HEC_WAIT_IO] = HEC_PATH_IO,
    [HEC_WAIT_FOREIGN] = HEC_PATH_FOREIGN,
  };
  HecRange range = { from, self->time };

  /* A wake-up from another capability waits until the thread's own takes it in. */
  add_wait (self, MAX (from, wait->cause_time), HEC_PATH_RUNNABLE, thread, wait->capability);
  if (wait->wait == HEC_WAIT_THREAD && self->frames->len == 1 &&
      hec_range_length (range) > hec_range_length (self->longest_wait.range))
    self->longest_wait = (HecPathWait){ range, wait->waker, wait->reason };
  if (self->time > from && (wait->wait != HEC_WAIT_THREAD || !turn_to (self, wait->waker, from)))
    add_wait (self, from, states[wait->wait], thread, wait->capability);
}

static void
take_step (Walk *self, Frame frame)
{
  HecStretch stretch;

  if (!find_stretch (self, frame.thread, self->time, &stretch))
    {
      const HecSnapshots *snapshots = hec_threads_get_snapshots (self->finder->threads);
      gint64 creator = find_creator (self, frame.thread, self->time);
      HecRange part =
          hec_snapshots_get_part (snapshots, hec_snapshots_find_part (snapshots, self->time - 1));

      if (creator == HEC_NONE || !turn_to (self, (guint32) creator, frame.floor))
        add_wait (self, MAX (frame.floor, part.from), HEC_PATH_UNKNOWN, HEC_NONE, HEC_NONE);
      return;
    }

  HecTime from = MAX (frame.floor, stretch.range.from);
  if (stretch.range.to < self->time)
    add_wait (self, MAX (from, stretch.range.to), HEC_PATH_UNKNOWN, HEC_NONE, stretch.capability);
  else if (stretch.state == HEC_THREAD_RUNNING)
    add_step (self, from, HEC_PATH_RUNNING, frame.thread, HEC_NONE);
  else if (stretch.state == HEC_THREAD_BLOCKED)
    follow_wait (self, frame.thread, &stretch, from);
  else
    add_wait (self, from,
              stretch.state == HEC_THREAD_RUNNABLE ? HEC_PATH_RUNNABLE : HEC_PATH_UNKNOWN,
              frame.thread, stretch.capability);
}

/* Returns: whether @thread woke or created its waker, between the path's start and its wait */
static gboolean
asked_waker (Walk *self, guint32 thread)
{
  const HecPathWait *wait = &self->longest_wait;
  const GArray *own = get_stretches (self, wait->waker, wait->range.from);
  gsize i = own != NULL ? HEC_ARRAY_COUNT_BEFORE (own, HecStretch, range.to, self->range.from) : 0;

  for (; own != NULL && i < own->len; i++)
    {
      const HecStretch *stretch = &g_array_index (own, HecStretch, i);

      if (stretch->range.from >= wait->range.to)
        break;
      if (stretch->cause_capability != HEC_NONE && stretch->cause == thread &&
          stretch->cause_time >= self->range.from && stretch->cause_time <= wait->range.from)
        return TRUE;
    }
  return FALSE;
}

static Walk
begin_walk (HecPathFinder *finder, HecRange range, HecMonitor *monitor)
{
  return (Walk){ finder, range, range.to, .steps = g_array_new (FALSE, FALSE, sizeof (HecPathStep)),
                 .monitor = monitor };
}

static HecPath *
end_walk (Walk *self, gint64 thread, GError **error)
{
  HecPathStep *steps = (HecPathStep *) self->steps->data;
  HecPath *path;

  if (self->error != NULL)
    {
      g_propagate_error (error, self->error);
      g_array_unref (self->steps);
      return NULL;
    }
  for (guint i = 0, j = self->steps->len; i + 1 < j--; i++)
    {
      HecPathStep later = steps[i];

      steps[i] = steps[j];
      steps[j] = later;
    }
  path =
      hec_path_new (self->finder->threads, self->finder->spans, self->range, thread, self->steps);
  path->longest_wait = self->longest_wait;
  return path;
}

static HecPath *
walk (HecPathFinder *finder, gint64 thread, HecRange range, HecMonitor *monitor, GError **error)
{
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (Frame));
  g_autoptr (GHashTable) visited = g_hash_table_new (NULL, NULL);
  Walk self = begin_walk (finder, range, monitor);

  self.frames = frames;
  self.visited = visited;
  if (thread == HEC_NONE)
    add_wait (&self, range.from, HEC_PATH_UNKNOWN, HEC_NONE, HEC_NONE);
  else
    turn_to (&self, (guint32) thread, range.from);

  while (self.time > range.from && self.error == NULL)
    {
      HecTime before = self.time;

      while (g_array_index (frames, Frame, frames->len - 1).floor >= self.time)
        g_array_set_size (frames, frames->len - 1);
      take_step (&self, g_array_index (frames, Frame, frames->len - 1));
      if (self.time < before)
        g_hash_table_remove_all (visited);
    }
  if (self.error == NULL && hec_range_length (self.longest_wait.range) > 0)
    self.longest_wait.was_asked = asked_waker (&self, (guint32) thread);
  return end_walk (&self, thread, error);
}

HecPath *
hec_path_of_span (HecPathFinder *finder, gsize index, HecMonitor *monitor, GError **error)
{
  HecSpan span = hec_spans_get (finder->spans, index);

  return walk (finder, span.last_thread, span.range, monitor, error);
}

HecPath *
hec_path_of_thread (
    HecPathFinder *finder, guint32 thread, HecRange range, HecMonitor *monitor, GError **error)
{
  gssize index = hec_threads_find (finder->threads, thread);
  HecRange life =
      index != HEC_NONE ? hec_threads_get (finder->threads, index).life : (HecRange){ 0 };
  HecTime from = CLAMP (range.from, life.from, life.to);

  return walk (finder, thread, (HecRange){ from, CLAMP (range.to, from, life.to) }, monitor, error);
}

HecPath *
hec_path_of_pause (HecPathFinder *finder, gsize index)
{
  Walk self =
      begin_walk (finder, hec_collection_pause (hec_log_collection (finder->log, index)), NULL);

  add_pause (&self, self.range.from, index);
  return end_walk (&self, HEC_NONE, NULL);
}
