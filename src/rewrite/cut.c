#include "config.h"

#include "rewrite/cut-private.h"

#include "analysis/gc/last-to-stop.h"
#include "analysis/profiles/heap-bands.h"
#include "analysis/spans/spans.h"
#include "eventlog/merge.h"
#include "rewrite/tape.h"

#include <glib/gi18n-lib.h>

/* How far past the end to look for the rest of a collection's events. */
#define MAX_OVERSHOOT 64

/* The edges */

/* Returns: @time moved out of every pause, to the start of them or just past their end */
static HecTime
leave_pauses (const HecLog *log, HecTime time, gboolean forwards)
{
  HecTime before;

  do
    {
      before = time;
      for (guint i = 0; i < log->processes->len; i++)
        {
          const HecRangeSet *pauses = hec_log_process (log, i)->pauses;
          gsize index = hec_range_set_find (pauses, time - 1, 0);
          HecRange pause;

          if (index == pauses->items->len)
            continue;
          pause = g_array_index (pauses->items, HecRangeSetItem, index).range;
          if (pause.from < time)
            time = forwards ? pause.to + 1 : pause.from;
        }
    }
  while (time != before);
  return time;
}

/* Returns: from when events are needed to tell which thread was the last to stop for @collection.
 * If none ran since the pause before, it takes that pause to show it. */
static HecTime
find_lead_in (const HecLog *log, const HecCollection *collection)
{
  const HecRangeSet *pauses = hec_log_process_of (log, collection)->pauses;
  gsize index = hec_range_set_find (pauses, collection->request, 0);
  HecInterval run;

  if (hec_find_last_to_stop (log, collection, &run) != HEC_NONE)
    return run.range.to;
  return index > 0 ? g_array_index (pauses->items, HecRangeSetItem, index - 1).range.from
                   : HEC_TIME_MAX;
}

static HecRange
find_copied_range (const HecLog *log, HecRange range, HecTime end)
{
  g_autofree guint8 *seen = g_new0 (guint8, log->processes->len);
  gsize last = hec_log_count_collections_before (log, range.to);
  HecTime from = range.from;

  for (gsize i = hec_log_count_collections_before (log, range.from); i < last; i++)
    {
      const HecCollection *collection = hec_log_collection (log, i);
      guint process = hec_log_process_of (log, collection)->index;

      if (!seen[process])
        from = MIN (from, find_lead_in (log, collection));
      seen[process] = TRUE;
    }
  return (HecRange){ leave_pauses (log, from, FALSE), leave_pauses (log, end + 1, TRUE) };
}

/* A range with no census is described by the one before it. */
static gboolean
find_first_censuses (HecCut *self, GError **error)
{
  for (guint i = 0; i < self->log->processes->len; i++)
    self->first_census[i] = self->range.from;
  if (!hec_log_records (self->log, HEC_CLASS_HEAP_PROFILE))
    return TRUE;

  g_autoptr (HecHeapProfile) profile = hec_heap_profile_load (self->log, self->monitor, error);
  for (guint i = 0, first; profile != NULL && i < self->log->processes->len; i++)
    if (hec_heap_profile_find_censuses (profile, i, self->range, &first) > 0)
      self->first_census[i] =
          MIN (self->range.from,
               g_array_index (hec_heap_profile_censuses (profile, i), HecCensus, first).time);
  return profile != NULL;
}

/* Spans that nest past the limit have no table, and are no reason to refuse a cut. */
static void
find_open_spans (HecCut *self, HecLog *log)
{
  g_autoptr (HecSpans) spans = self->range.from > log->range.from || log->is_excerpt
                                   ? hec_spans_new (log, self->monitor, NULL)
                                   : NULL;
  gsize n_before = spans != NULL ? hec_spans_count_before (spans, self->range.from) : 0;

  for (gsize i = 0; i < n_before; i++)
    {
      HecSpan span = hec_spans_get (spans, i);

      if (span.range.to >= self->range.from)
        g_hash_table_add (self->span_starts, g_memdup2 (&span.range.from, sizeof (HecTime)));
    }
}

gboolean
hec_cut_starts_open_span (const HecCut *self, const HecEvent *event)
{
  return hec_marks_spans (event->kind) && g_hash_table_contains (self->span_starts, &event->time);
}

/* The original's own events */

void
hec_cut_write (HecCut *self, const HecEvent *event)
{
  HecCutStream *stream = hec_cut_stream (self, event->capability);

  if (event->kind == HEC_EVENT_PROGRAM_ENV && (self->flags & HEC_CUT_STRIP_ENVIRONMENT))
    return;
  stream->time = MAX (stream->time, event->time);
  stream->written[hec_latest_of (event->kind)] = TRUE;
  hec_tape_copy (self->out, event);
}

/* A census is kept whole or not at all, by the time that it describes. */
gboolean
hec_cut_keeps_census (HecCut *self, const HecEvent *event)
{
  HecCutStream *stream = hec_cut_stream (self, event->capability);
  guint process = event->capability != HEC_NONE
                      ? hec_log_capability (self->log, event->capability)->process->index
                      : 0;
  gboolean is_biography = event->kind == HEC_EVENT_HEAP_BIOGRAPHY_SAMPLE_BEGIN;
  HecTime time = is_biography
                     ? (HecTime) HEC_READ (event, HEAP_BIOGRAPHY_SAMPLE_BEGIN, sample_time_ns)
                     : event->time;

  if (is_biography || event->kind == HEC_EVENT_HEAP_SAMPLE_BEGIN)
    stream->in_census = time >= self->first_census[process] && time < self->range.to;
  return stream->in_census;
}

static gboolean
pause_begins_at (const HecLog *log, HecTime time)
{
  return hec_log_count_collections_before (log, time + 1) >
         hec_log_count_collections_before (log, time);
}

static gboolean
keeps (HecCut *self, const HecEvent *event)
{
  switch (event->kind)
    {
    case HEC_EVENT_EXCERPT:
      return FALSE;
    case HEC_EVENT_USER_MESSAGE:
    case HEC_EVENT_USER_MARKER:
    case HEC_EVENT_USER_BINARY_MESSAGE:
      return (event->time >= self->range.from && event->time <= self->range.to) ||
             hec_cut_starts_open_span (self, event);
    case HEC_EVENT_GC_STATS: /* Those of a collection just before the cut can fall inside it. */
      return hec_cut_stream (self, event->capability)->in_gc ||
             pause_begins_at (self->log, event->time);
    default:
      return !hec_is_census (event->kind) || hec_cut_keeps_census (self, event);
    }
}

static void
follow_label (HecCut *self, const HecEvent *event)
{
  gpointer key = GUINT_TO_POINTER (HEC_READ (event, THREAD_LABEL, thread));
  const char *last = hec_log_thread_label (self->log, GPOINTER_TO_UINT (key));

  if (last == NULL)
    return;
  if (event->kind == HEC_EVENT_THREAD_LABEL)
    g_hash_table_insert (
        self->labelled, key,
        GINT_TO_POINTER (strlen (last) == event->size - HEC_OFFSET (THREAD_LABEL, label) &&
                         memcmp (last, event->payload + HEC_OFFSET (THREAD_LABEL, label),
                                 event->size - HEC_OFFSET (THREAD_LABEL, label)) == 0));
  else if (!g_hash_table_contains (self->labelled, key))
    g_hash_table_insert (self->labelled, key, GINT_TO_POINTER (FALSE));
}

static void
follow (HecCut *self, const HecEvent *event)
{
  HecCutStream *stream = hec_cut_stream (self, event->capability);

  switch (event->kind)
    {
    case HEC_EVENT_RUN_THREAD:
      stream->running = hec_event_thread (event);
      stream->has_converted = FALSE;
      stream->in_gc = FALSE;
      G_GNUC_FALLTHROUGH;
    case HEC_EVENT_CREATE_THREAD:
    case HEC_EVENT_THREAD_LABEL:
    case HEC_EVENT_SEND:
    case HEC_EVENT_UNSIZED_SEND:
      follow_label (self, event);
      break;
    case HEC_EVENT_STOP_THREAD:
    case HEC_EVENT_LOST:
      stream->running = HEC_NONE;
      break;
    case HEC_EVENT_GC_START:
      stream->in_gc = TRUE;
      break;
    case HEC_EVENT_CREATE_SPARK_THREAD:
      g_hash_table_add (self->spark_threads, GUINT_TO_POINTER (hec_event_thread (event)));
      break;
    default:
      stream->has_converted |= hec_is_conversion (event->kind);
      break;
    }
}

static gboolean
ends_collection (HecEventKind kind)
{
  return kind == HEC_EVENT_GC_END || kind == HEC_EVENT_GC_STATS ||
         kind == HEC_EVENT_GC_GLOBAL_SYNC || kind == HEC_EVENT_HEAP_LIVE;
}

/* Returns: whether there may be more of the last collection to come */
static gboolean
take_past_end (HecCut *self, const HecEvent *event)
{
  HecCutStream *stream = hec_cut_stream (self, event->capability);

  if (event->kind == HEC_EVENT_RUN_THREAD || event->kind == HEC_EVENT_GC_START)
    return FALSE;
  if (stream->in_gc && ends_collection (event->kind))
    hec_cut_write (self, event);
  return ++stream->overshoot < MAX_OVERSHOOT;
}

static gboolean
take (HecTape *tape, gpointer user_data)
{
  const HecEvent *event = &tape->event;
  HecCut *self = user_data;

  hec_cut_write_counters (self, event->capability, event->time);
  if (event->time >= self->copied.to)
    return take_past_end (self, event);
  if (event->time >= self->copied.from && keeps (self, event))
    {
      follow (self, event);
      hec_cut_write (self, event);
    }
  return TRUE;
}

static gboolean
write_body (HecCut *self, GError **error)
{
  g_autoptr (GPtrArray) tapes = hec_tapes_new (self->log, self->copied.from, TRUE);
  double share =
      (double) hec_range_length (self->range) / (double) (hec_range_length (self->log->range) + 1);
  HecPlayer player = { take, self, .out = self->out, .monitor = self->monitor,
                       .total = (gint64) (share * (double) self->log->n_events) };

  hec_rewriter_flush (self->out);
  return hec_player_play (&player, tapes, error);
}

/* The closing */

static HecTime
closing_time (const HecCut *self, gint capability)
{
  return MAX (hec_cut_stream (self, capability)->time, self->copied.to);
}

/* Other viewers draw no run that does not end. A spark thread may not yield before its first spark.
 */
static void
end_runs (HecCut *self)
{
  for (gint capability = 0; capability < (gint) self->log->capabilities->len; capability++)
    {
      const HecCutStream *stream = hec_cut_stream (self, capability);

      if (stream->running != HEC_NONE &&
          (stream->has_converted ||
           !g_hash_table_contains (self->spark_threads, GUINT_TO_POINTER (stream->running))))
        HEC_REWRITER_ADD (self->out, capability, closing_time (self, capability),
                          HEC_EVENT_STOP_THREAD, stream->running, HEC_STOP_YIELD);
    }
}

static void
write_last_labels (HecCut *self)
{
  GHashTableIter iter;
  gpointer thread, written;

  g_hash_table_iter_init (&iter, self->labelled);
  while (g_hash_table_iter_next (&iter, &thread, &written))
    if (!written)
      hec_rewriter_add_label (self->out, HEC_NONE, closing_time (self, HEC_NONE),
                              GPOINTER_TO_UINT (thread),
                              hec_log_thread_label (self->log, GPOINTER_TO_UINT (thread)));
}

static void
take_later_event (HecCut *self, HecEvent event)
{
  HecLatest latest = hec_latest_of (event.kind);

  /* On a capability, this would be credited to the last collection. */
  if (latest == HEC_LATEST_HEAP_LIVE)
    event.capability = HEC_NONE;
  if (hec_is_census (event.kind)
          ? !hec_cut_keeps_census (self, &event)
          : latest != HEC_LATEST_NONE && hec_cut_stream (self, event.capability)->written[latest])
    return;
  if (event.kind != HEC_EVENT_WALL_CLOCK_TIME)
    event.time = closing_time (self, event.capability);
  hec_cut_write (self, &event);
}

static gboolean
write_closing (HecCut *self, GError **error)
{
  HecSelection selection = { .range = { self->copied.to, HEC_TIME_MAX } };
  g_autoptr (HecMerge) merge = NULL;
  const HecEvent *event;

  for (guint id = 0; id < self->log->capabilities->len; id++)
    hec_cut_write_counters (self, (gint) id, HEC_TIME_MAX);
  if (self->copied.to <= self->log->range.to)
    end_runs (self);
  write_last_labels (self);

  for (guint i = 0; i <= self->log->capabilities->len; i++)
    self->streams[0].written[HEC_LATEST_HEAP_LIVE] |=
        self->streams[i].written[HEC_LATEST_HEAP_LIVE];
  for (guint kind = 0; kind < HEC_N_EVENT_KINDS; kind++)
    selection.kinds[kind] = hec_is_definition (kind) || hec_is_census (kind) ||
                            hec_latest_of (kind) >= HEC_LATEST_FIRST_MEASURE;
  merge = hec_merge_new (self->log->reader, &selection, self->monitor);
  while ((event = hec_merge_next (merge)) != NULL)
    take_later_event (self, *event);
  return hec_merge_check (merge, error);
}

gboolean
hec_cut (HecLog *log,
         HecRange range,
         HecCutFlags flags,
         const char *path,
         HecMonitor *monitor,
         GError **error)
{
  guint n_streams = log->capabilities->len + 1;
  g_autofree HecCutStream *streams = g_new0 (HecCutStream, n_streams);
  g_autofree HecTime *first_census = g_new (HecTime, log->processes->len);
  g_autoptr (GHashTable) labelled = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) spark_threads = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) span_starts =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  g_autoptr (HecRewriter) out = NULL;
  HecRange clipped = hec_log_clip (log, range);
  HecCut self = { log,
                  flags,
                  hec_log_counting_range (log, range),
                  .first_census = first_census,
                  .streams = streams,
                  .labelled = labelled,
                  .spark_threads = spark_threads,
                  .span_starts = span_starts,
                  .monitor = monitor };

  if (hec_range_length (self.range) == 0)
    {
      g_set_error (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
                   _ ("The range holds nothing of “%s”"), log->name);
      return FALSE;
    }
  for (guint i = 0; i < n_streams; i++)
    streams[i].running = HEC_NONE;
  self.copied = find_copied_range (log, self.range, clipped.to);
  find_open_spans (&self, log);
  if (!find_first_censuses (&self, error) ||
      (self.out = out = hec_rewriter_new (path, &log, 1, error)) == NULL ||
      !hec_cut_write_opening (&self, error))
    return FALSE;

  /* A capability may be known only by events that are now left out. */
  if (hec_reader_count (log->reader, HEC_EVENT_CAP_CREATE) < log->capabilities->len &&
      hec_reader_count (log->reader, HEC_EVENT_STARTUP) == 0)
    HEC_REWRITER_ADD (out, HEC_NONE, self.copied.from, HEC_EVENT_STARTUP, log->capabilities->len);
  HEC_REWRITER_ADD (out, HEC_NONE, self.copied.from, HEC_EVENT_EXCERPT, clipped.from, clipped.to,
                    log->classes, self.range.to == clipped.to);
  return write_body (&self, error) && write_closing (&self, error) &&
         hec_rewriter_finish (out, NULL, error);
}
