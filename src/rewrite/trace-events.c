/* Each process becomes two: one with a track for its pauses and for each capability, and one with a
 * track for each thread. Spans may overlap, so they are asynchronous events. */
#include "config.h"

#include "rewrite/convert.h"

#include "analysis/gc/pauses.h"
#include "analysis/spans/spans.h"
#include "analysis/threads/replay.h"
#include "load/load.h"
#include "output/json-writer.h"
#include "output/sink.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

enum
{
  TID_PAUSES = 1,
  TID_CONCURRENT_SYNCS,
  TID_FIRST_CAPABILITY,
};

typedef struct
{
  guint pid;
  gint64 tid;
} Track;

typedef struct
{
  HecLog *log;
  HecRange range;    /* For lengths of time... */
  HecRange counting; /* ...and for instants. */
  HecSink *sink;
  HecJson json;
  HecMonitor *monitor;
  gboolean stopped; /* It was cancelled, or a write failed. */
  guint capability; /* The one being written. */
} Trace;

/* Events */

/* The format counts in microseconds. */
static void
write_time (Trace *self, const char *key, HecTime time)
{
  const char fraction[] = { '.', (char) ('0' + time / 100 % 10), (char) ('0' + time / 10 % 10),
                            (char) ('0' + time % 10) };

  hec_json_integer (&self->json, key, time / HEC_US);
  g_string_append_len (self->json.out, fraction, sizeof fraction);
}

static void
begin_event (Trace *self,
             const char *phase,
             const char *category,
             const char *name,
             Track track,
             HecTime time)
{
  hec_json_begin_object (&self->json, NULL);
  hec_json_string (&self->json, "ph", phase);
  hec_json_string (&self->json, "cat", category);
  hec_json_string (&self->json, "name", name);
  hec_json_integer (&self->json, "pid", track.pid);
  hec_json_integer (&self->json, "tid", track.tid);
  write_time (self, "ts", time);
}

static void
begin_arguments (Trace *self)
{
  hec_json_begin_object (&self->json, "args");
}

static void
end_event (Trace *self)
{
  hec_json_end_object (&self->json);
  hec_json_end_object (&self->json);
  self->stopped |= !hec_sink_drain (self->sink) || !hec_monitor_report (self->monitor, 0, 0, NULL);
}

/* Goes as far as its arguments. Returns: %FALSE, having written nothing, if it is out of range */
static gboolean
begin_slice (Trace *self, const char *category, const char *name, Track track, HecRange range)
{
  HecTime length = hec_range_overlap (range, self->range);

  if (length == 0 && (range.from < self->counting.from || range.from >= self->counting.to))
    return FALSE;
  begin_event (self, "X", category, name, track, MAX (range.from, self->range.from));
  write_time (self, "dur", length);
  begin_arguments (self);
  return TRUE;
}

static void
write_name (Trace *self, const char *what, Track track, const char *name)
{
  begin_event (self, "M", "__metadata", what, track, 0);
  begin_arguments (self);
  hec_json_string (&self->json, "name", name);
  end_event (self);
}

/* Tracks */

static guint
pid_of (const HecProcess *process)
{
  return 2 * process->index + 1;
}

static Track
track_of (const Trace *self, gint capability)
{
  if ((guint) capability >= self->log->capabilities->len)
    return (Track){ pid_of (hec_log_process (self->log, 0)), TID_PAUSES };
  return (Track){ pid_of (hec_log_capability (self->log, capability)->process),
                  TID_FIRST_CAPABILITY + capability };
}

static void
name_process (Trace *self, const HecProcess *process)
{
  gboolean has_name = process->arguments != NULL && process->arguments[0] != NULL;
  g_autofree char *name = g_path_get_basename (has_name ? process->arguments[0] : self->log->name);
  g_autofree char *threads = g_strdup_printf (_ ("Threads of %s"), name);

  write_name (self, "process_name", (Track){ pid_of (process) }, name);
  write_name (self, "process_name", (Track){ pid_of (process) + 1 }, threads);
  write_name (self, "thread_name", (Track){ pid_of (process), TID_PAUSES }, _ ("GC pauses"));
  write_name (self, "thread_name", (Track){ pid_of (process), TID_CONCURRENT_SYNCS },
              _ ("Non-moving syncs"));
}

static void
write_stop_reason (Trace *self, gint reason)
{
  if (reason != HEC_NONE && hec_stop_reason_name (reason) != NULL)
    hec_json_string (&self->json, "stop_reason", hec_stop_reason_name (reason));
}

static gboolean
write_interval (const HecInterval *interval, gpointer user_data)
{
  Trace *self = user_data;
  gboolean running = interval->state == HEC_STATE_RUNNING;
  gboolean in_gc = interval->state >= HEC_STATE_GC_WORK && interval->state <= HEC_STATE_GC_WAIT;
  g_autofree char *thread = running ? hec_thread_name (self->log, interval->thread) : NULL;

  if (interval->state == HEC_STATE_IDLE ||
      !begin_slice (self,
                    running ? "running"
                    : in_gc ? "gc"
                            : "state",
                    running ? thread : hec_state_name (self->log, interval->state),
                    track_of (self, (gint) self->capability), interval->range))
    return TRUE;
  if (running)
    {
      hec_json_integer (&self->json, "thread", interval->thread);
      write_stop_reason (self, interval->stop_reason);
    }
  end_event (self);
  return !self->stopped;
}

static void
write_point (Trace *self, guint pid, const char *name, const char *unit, HecPoint point)
{
  begin_event (self, "C", "counter", name, (Track){ pid }, point.time);
  begin_arguments (self);
  hec_json_integer (&self->json, unit, point.value);
  end_event (self);
}

static void
write_counter (Trace *self, guint pid, const char *name, const char *unit, const HecSeries *series)
{
  gsize n_points, first = hec_series_count_before (series, self->counting.from);
  const HecPoint *points = hec_series_points (series, &n_points);

  if (first > 0)
    write_point (self, pid, name, unit, (HecPoint){ self->range.from, points[first - 1].value });
  for (gsize i = first; i < n_points && points[i].time < self->counting.to && !self->stopped; i++)
    write_point (self, pid, name, unit, points[i]);
}

static void
write_capability (Trace *self, const HecCapability *capability)
{
  Track track = track_of (self, (gint) capability->id);
  g_autofree char *name = hec_capability_name (self->log, capability->id);
  g_autofree char *allocated = g_strdup_printf (_ ("%s allocated"), name);
  g_autofree char *pool = g_strdup_printf (_ ("%s spark pool"), name);
  const HecSeries *sparks = capability->sparks[HEC_SPARKS_REMAINING];

  self->capability = capability->id;
  write_name (self, "thread_name", track, name);
  hec_track_foreach (capability->track, self->range, write_interval, self);
  write_counter (self, track.pid, allocated, "bytes", capability->allocated);
  if (hec_series_max (sparks, (HecRange){ 0, HEC_TIME_MAX }) > 0)
    write_counter (self, track.pid, pool, "sparks", sparks);
}

static void
write_pause (Trace *self, const HecCollection *collection)
{
  Track track = { track_of (self, collection->leader).pid,
                  collection->concurrent_sync ? TID_CONCURRENT_SYNCS : TID_PAUSES };
  g_autofree char *generation = collection->generation != HEC_NONE
                                    ? g_strdup_printf (_ ("GC gen %d"), collection->generation)
                                    : NULL;
  const char *name = collection->concurrent_sync ? _ ("Non-moving sync")
                     : generation != NULL        ? generation
                                                 : _ ("GC");

  if (!begin_slice (self, "pause", name, track, hec_collection_pause (collection)))
    return;
  hec_json_number (&self->json, "sync_ns", hec_pauses_get_sync (self->log, collection));
  hec_json_integer (&self->json, "gc_ns", collection->end - collection->start);
  hec_json_number (&self->json, "generation", collection->generation);
  hec_json_number (&self->json, "copied_bytes", collection->copied);
  hec_json_number (&self->json, "live_bytes", collection->live);
  end_event (self);
}

static void
write_marker (Trace *self, const HecMarker *marker)
{
  begin_event (self, "i", "marker", marker->label, track_of (self, marker->capability),
               marker->time);
  hec_json_string (&self->json, "s", "g");
  begin_arguments (self);
  end_event (self);
}

static void
write_index (Trace *self)
{
  const HecLog *log = self->log;
  gsize n_collections = hec_log_count_collections_before (log, self->counting.to);
  gsize n_markers = hec_log_count_markers_before (log, self->counting.to);

  for (guint i = 0; i < log->processes->len; i++)
    {
      const HecProcess *process = hec_log_process (log, i);

      name_process (self, process);
      write_counter (self, pid_of (process), _ ("Heap size"), "bytes",
                     process->heap[HEC_HEAP_SIZE]);
      write_counter (self, pid_of (process), _ ("Live data"), "bytes",
                     process->heap[HEC_HEAP_LIVE]);
      write_counter (self, pid_of (process), _ ("Blocks in use"), "bytes",
                     process->heap[HEC_HEAP_BLOCKS]);
    }
  for (guint id = 0; id < log->capabilities->len &&
                     hec_monitor_report (self->monitor, id, log->capabilities->len, NULL);
       id++)
    write_capability (self, hec_log_capability (log, id));
  for (gsize i = 0; i < n_collections && !self->stopped; i++)
    if (hec_log_collection (log, i)->end >= self->range.from)
      write_pause (self, hec_log_collection (log, i));
  for (gsize i = hec_log_count_markers_before (log, self->counting.from);
       i < n_markers && !self->stopped; i++)
    write_marker (self, &g_array_index (log->markers, HecMarker, i));
}

/* Threads and spans */

static void
write_stretch (HecLiveThread *thread, const HecStretch *stretch, gpointer user_data)
{
  Trace *self = user_data;
  g_autofree char *reason = NULL;
  const char *name = stretch->state == HEC_THREAD_RUNNING ? _ ("running") : _ ("runnable");

  if (stretch->state == HEC_THREAD_UNKNOWN ||
      hec_range_overlap (stretch->range, self->range) == 0 || self->stopped)
    return;
  if (thread->data == NULL)
    {
      g_autofree char *label = hec_thread_name (self->log, thread->id);

      thread->data = GUINT_TO_POINTER (track_of (self, stretch->capability).pid + 1);
      write_name (self, "thread_name", (Track){ GPOINTER_TO_UINT (thread->data), thread->id },
                  label);
    }
  if (stretch->state == HEC_THREAD_BLOCKED)
    name = reason = hec_stop_reason_describe (stretch->reason);
  begin_slice (self, "thread", name, (Track){ GPOINTER_TO_UINT (thread->data), thread->id },
               stretch->range);
  hec_json_number (&self->json, "capability", stretch->capability);
  end_event (self);
}

static gboolean
write_threads (Trace *self, GError **error)
{
  guint8 kinds[HEC_N_EVENT_KINDS] = { [HEC_EVENT_RUN_THREAD] = TRUE };
  g_autoptr (HecReplay) replay = hec_replay_new (
      self->log, &(HecReplayOptions){ self->counting, write_stretch, self, kinds }, self->monitor);

  while (!self->stopped && hec_replay_next (replay) != NULL)
    continue;
  return self->stopped || hec_replay_finish (replay, error);
}

static void
write_span (Trace *self, const HecSpan *span, gsize index)
{
  Track track = track_of (self, HEC_NONE);

  begin_event (self, "b", "span", span->label, track, MAX (span->range.from, self->range.from));
  hec_json_integer (&self->json, "id", (gint64) index + 1);
  begin_arguments (self);
  hec_json_number (&self->json, "id", span->id);
  hec_json_number (&self->json, "thread", span->thread);
  hec_json_boolean (&self->json, "finished", span->finished);
  hec_json_number (&self->json, "running_ns", span->running);
  hec_json_number (&self->json, "blocked_ns", span->blocked);
  hec_json_number (&self->json, "gc_ns", span->gc);
  end_event (self);

  begin_event (self, "e", "span", span->label, track, MIN (span->range.to, self->range.to));
  hec_json_integer (&self->json, "id", (gint64) index + 1);
  begin_arguments (self);
  end_event (self);
}

static gboolean
write_spans (Trace *self, GError **error)
{
  g_autoptr (HecSpans) spans = NULL;

  if (self->stopped || !hec_log_may_have_spans (self->log))
    return TRUE;
  if ((spans = hec_spans_new (self->log, self->monitor, error)) == NULL)
    return FALSE;
  for (gsize i = 0, n = hec_spans_count_before (spans, self->counting.to); i < n && !self->stopped;
       i++)
    {
      HecSpan span = hec_spans_get (spans, i);

      if (span.range.to > self->range.from || span.range.from >= self->range.from)
        write_span (self, &span, i);
    }
  return TRUE;
}

gboolean
hec_convert_to_trace_events (
    HecLog *log, HecRange range, const char *path, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecSink) sink = hec_sink_open (path, hec_log_inputs (log), error);
  Trace self = { log, hec_log_clip (log, range), hec_log_counting_range (log, range), sink,
                 .monitor = monitor };

  if (sink == NULL)
    return FALSE;
  self.json = (HecJson){ sink->text, 2 };
  hec_json_begin_object (&self.json, NULL);
  hec_json_string (&self.json, "displayTimeUnit", "ns");
  hec_json_begin_array (&self.json, "traceEvents");
  write_index (&self);
  if (!write_threads (&self, error) || !write_spans (&self, error) ||
      !hec_monitor_report (monitor, 1, 1, error))
    return FALSE;
  hec_json_end_array (&self.json);
  hec_json_end_object (&self.json);
  return hec_sink_finish (sink, error);
}
