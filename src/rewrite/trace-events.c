/* Each process becomes two: one with a track for its pauses and for each capability, and one with a
 * track for each thread. Spans may overlap, so they are asynchronous events. */
#include "config.h"

#include "rewrite/convert.h"

#include "analysis/gc/pauses.h"
#include "analysis/threads/replay.h"
#include "load/load.h"
#include "rewrite/trace.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

enum
{
  TID_PAUSES = 1,
  TID_CONCURRENT_SYNCS,
  TID_FIRST_CAPABILITY,
};

/* Tracks */

static guint
pid_of (const HecProcess *process)
{
  return hec_trace_pid (process->index);
}

static HecTraceTrack
track_of (const HecTrace *self, gint capability)
{
  if ((guint) capability >= self->log->capabilities->len)
    return (HecTraceTrack){ pid_of (hec_log_process (self->log, 0)), TID_PAUSES };
  return (HecTraceTrack){ pid_of (hec_log_capability (self->log, capability)->process),
                          TID_FIRST_CAPABILITY + capability };
}

static void
name_process (HecTrace *self, const HecProcess *process)
{
  gboolean has_name = process->arguments != NULL && process->arguments[0] != NULL;
  g_autofree char *name = g_path_get_basename (has_name ? process->arguments[0] : self->log->name);
  g_autofree char *threads = g_strdup_printf (_ ("Threads of %s"), name);

  hec_trace_write_name (self, "process_name", (HecTraceTrack){ pid_of (process) }, name);
  hec_trace_write_name (self, "process_name", (HecTraceTrack){ pid_of (process) + 1 }, threads);
  hec_trace_write_name (self, "thread_name", (HecTraceTrack){ pid_of (process), TID_PAUSES },
                        _ ("GC pauses"));
  hec_trace_write_name (self, "thread_name",
                        (HecTraceTrack){ pid_of (process), TID_CONCURRENT_SYNCS },
                        _ ("Non-moving syncs"));
}

static void
write_stop_reason (HecTrace *self, gint reason)
{
  if (reason != HEC_NONE && hec_stop_reason_name (reason) != NULL)
    hec_json_string (&self->json, "stop_reason", hec_stop_reason_name (reason));
}

static gboolean
write_interval (const HecInterval *interval, gpointer user_data)
{
  HecTrace *self = user_data;
  gboolean running = interval->state == HEC_STATE_RUNNING;
  gboolean in_gc = interval->state >= HEC_STATE_GC_WORK && interval->state <= HEC_STATE_GC_WAIT;
  g_autofree char *thread = running ? hec_thread_name (self->log, interval->thread) : NULL;

  if (interval->state == HEC_STATE_IDLE ||
      !hec_trace_begin_slice (self,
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
  hec_trace_end_event (self);
  return !self->stopped;
}

static void
write_point (HecTrace *self, guint pid, const char *name, const char *unit, HecPoint point)
{
  hec_trace_begin_event (self, "C", "counter", name, (HecTraceTrack){ pid }, point.time);
  hec_trace_begin_arguments (self);
  hec_json_integer (&self->json, unit, point.value);
  hec_trace_end_event (self);
}

static void
write_counter (
    HecTrace *self, guint pid, const char *name, const char *unit, const HecSeries *series)
{
  gsize n_points, first = hec_series_count_before (series, self->counting.from);
  const HecPoint *points = hec_series_points (series, &n_points);

  if (first > 0)
    write_point (self, pid, name, unit, (HecPoint){ self->range.from, points[first - 1].value });
  for (gsize i = first; i < n_points && points[i].time < self->counting.to && !self->stopped; i++)
    write_point (self, pid, name, unit, points[i]);
}

static void
write_capability (HecTrace *self, const HecCapability *capability)
{
  HecTraceTrack track = track_of (self, (gint) capability->id);
  g_autofree char *name = hec_capability_name (self->log, capability->id);
  g_autofree char *allocated = g_strdup_printf (_ ("%s allocated"), name);
  g_autofree char *pool = g_strdup_printf (_ ("%s spark pool"), name);
  const HecSeries *sparks = capability->sparks[HEC_SPARKS_REMAINING];

  self->capability = capability->id;
  hec_trace_write_name (self, "thread_name", track, name);

  /* An idle capability gets no slice for each pause, which has a track of its own. */
  hec_track_foreach_logged (capability->track, self->range, write_interval, self);
  write_counter (self, track.pid, allocated, "bytes", capability->allocated);
  if (hec_series_max (sparks, (HecRange){ 0, HEC_TIME_MAX }) > 0)
    write_counter (self, track.pid, pool, "sparks", sparks);
}

static void
write_pause (HecTrace *self, const HecCollection *collection)
{
  HecTraceTrack track = { track_of (self, collection->leader).pid,
                          collection->concurrent_sync ? TID_CONCURRENT_SYNCS : TID_PAUSES };
  g_autofree char *generation = collection->generation != HEC_NONE
                                    ? g_strdup_printf (_ ("GC gen %d"), collection->generation)
                                    : NULL;
  const char *name = collection->concurrent_sync ? _ ("Non-moving sync")
                     : generation != NULL        ? generation
                                                 : _ ("GC");

  if (!hec_trace_begin_slice (self, "pause", name, track, hec_collection_pause (collection)))
    return;
  hec_json_number (&self->json, "sync_ns", hec_pauses_get_sync (self->log, collection));
  hec_json_integer (&self->json, "gc_ns", collection->end - collection->start);
  hec_json_number (&self->json, "generation", collection->generation);
  hec_json_number (&self->json, "copied_bytes", collection->copied);
  hec_json_number (&self->json, "live_bytes", collection->live);
  hec_trace_end_event (self);
}

static void
write_marker (HecTrace *self, const HecMarker *marker)
{
  hec_trace_begin_event (self, "i", "marker", marker->label, track_of (self, marker->capability),
                         marker->time);
  hec_json_string (&self->json, "s", "g");
  hec_trace_begin_arguments (self);
  hec_trace_end_event (self);
}

static void
write_index (HecTrace *self)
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
  HecTrace *self = user_data;
  g_autofree char *reason = NULL;
  const char *name = stretch->state == HEC_THREAD_RUNNING ? _ ("running") : _ ("runnable");

  if (stretch->state == HEC_THREAD_UNKNOWN ||
      hec_range_overlap (stretch->range, self->range) == 0 || self->stopped)
    return;
  if (thread->data == NULL)
    {
      g_autofree char *label = hec_thread_name (self->log, thread->id);

      thread->data = GUINT_TO_POINTER (track_of (self, stretch->capability).pid + 1);
      hec_trace_write_name (self, "thread_name",
                            (HecTraceTrack){ GPOINTER_TO_UINT (thread->data), thread->id }, label);
    }
  if (stretch->state == HEC_THREAD_BLOCKED)
    name = reason = hec_stop_reason_describe (stretch->reason);
  hec_trace_begin_slice (self, "thread", name,
                         (HecTraceTrack){ GPOINTER_TO_UINT (thread->data), thread->id },
                         stretch->range);
  hec_json_number (&self->json, "capability", stretch->capability);
  hec_trace_end_event (self);
}

static gboolean
write_threads (HecTrace *self, GError **error)
{
  guint8 kinds[HEC_N_EVENT_KINDS] = { [HEC_EVENT_RUN_THREAD] = TRUE };
  g_autoptr (HecReplay) replay = hec_replay_new (
      self->log, &(HecReplayOptions){ self->counting, write_stretch, self, kinds }, self->monitor);

  while (!self->stopped && hec_replay_next (replay) != NULL)
    continue;
  return self->stopped || hec_replay_finish (replay, error);
}

static void
write_tags (HecTrace *self, const HecSpans *spans, gsize index)
{
  g_autoptr (GArray) tags = hec_spans_list_tags (spans, index);

  if (tags->len == 0)
    return;

  hec_json_begin_object (&self->json, "tags");
  for (guint i = 0; i < tags->len; i++)
    hec_json_string (&self->json, g_array_index (tags, HecSpanNote, i).key,
                     g_array_index (tags, HecSpanNote, i).value);
  hec_json_end_object (&self->json);
}

static void
write_notes (HecTrace *self, const HecSpans *spans, gsize index)
{
  g_autoptr (GArray) notes = hec_spans_list_notes (spans, index);

  for (guint i = 0; i < notes->len; i++)
    {
      const HecSpanNote *note = &g_array_index (notes, HecSpanNote, i);

      if (note->time < self->counting.from || note->time >= self->counting.to)
        continue;
      hec_trace_begin_event (self, "n", "span", note->key, track_of (self, HEC_NONE), note->time);
      hec_json_integer (&self->json, "id", (gint64) index + 1);
      hec_trace_begin_arguments (self);
      hec_json_string (&self->json, "value", note->value);
      hec_trace_end_event (self);
    }
}

static void
write_span (HecTrace *self, const HecSpans *spans, const HecSpan *span, gsize index)
{
  HecTraceTrack track = track_of (self, HEC_NONE);

  hec_trace_begin_event (self, "b", "span", span->label, track,
                         MAX (span->range.from, self->range.from));
  hec_json_integer (&self->json, "id", (gint64) index + 1);
  hec_trace_begin_arguments (self);
  hec_json_number (&self->json, "id", span->id);
  hec_json_number (&self->json, "thread", span->thread);
  hec_json_boolean (&self->json, "finished", span->finished);
  hec_json_number (&self->json, "running_ns", span->running);
  hec_json_number (&self->json, "blocked_ns", span->blocked);
  hec_json_number (&self->json, "gc_ns", span->gc);
  hec_json_number (&self->json, "self_ns", span->self);
  if (span->parent != HEC_NONE)
    hec_json_integer (&self->json, "parent_event", span->parent + 1);
  if (span->allocated != HEC_NONE)
    hec_json_integer (&self->json, "allocated_bytes", span->allocated);
  if (span->module != NULL)
    hec_json_string (&self->json, "module", span->module);
  write_tags (self, spans, index);
  hec_trace_end_event (self);
  write_notes (self, spans, index);

  hec_trace_begin_event (self, "e", "span", span->label, track,
                         MIN (span->range.to, self->range.to));
  hec_json_integer (&self->json, "id", (gint64) index + 1);
  hec_trace_begin_arguments (self);
  hec_trace_end_event (self);
}

static gboolean
write_spans (HecTrace *self, GError **error)
{
  if (self->stopped || !hec_log_may_have_spans (self->log))
    return TRUE;

  const HecSpans *spans = hec_answers_get (self->answers, &hec_spans_answer, self->monitor, error);
  if (spans == NULL)
    return FALSE;

  for (gsize i = 0, n = hec_spans_count_before (spans, self->counting.to); i < n && !self->stopped;
       i++)
    {
      HecSpan span = hec_spans_get (spans, i);

      if (span.range.to > self->range.from || span.range.from >= self->range.from)
        write_span (self, spans, &span, i);
    }
  return TRUE;
}

gboolean
hec_convert_to_trace_events (
    HecAnswers *answers, HecRange range, const char *path, HecMonitor *monitor, GError **error)
{
  HecLog *log = hec_answers_get_log (answers);
  g_autoptr (HecSink) sink = hec_sink_open (path, hec_log_inputs (log), error);
  HecTrace self = {
    answers,           log, hec_log_clip (log, range), hec_log_counting_range (log, range), sink,
    .monitor = monitor
  };

  if (sink == NULL)
    return FALSE;
  self.json = (HecJson){ sink->text, 2 };
  hec_json_begin_object (&self.json, NULL);
  hec_json_string (&self.json, "displayTimeUnit", "ns");
  hec_json_begin_array (&self.json, "traceEvents");
  write_index (&self);
  if (!write_threads (&self, error) || !write_spans (&self, error) ||
      !hec_trace_write_bands (&self, error) || !hec_trace_write_samples (&self, error) ||
      !hec_monitor_report (monitor, 1, 1, error))
    return FALSE;
  hec_json_end_array (&self.json);
  hec_json_end_object (&self.json);
  return hec_sink_finish (sink, error);
}
