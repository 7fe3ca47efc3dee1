#include "config.h"

#include "load/stream-builder.h"

#include "eventlog/cursor.h"
#include "eventlog/damage.h"
#include "load/topology.h"
#include "model/instants.h"
#include "model/track-private.h"

#include <glib/gi18n-lib.h>

#define MEGABLOCK_SIZE (1 << 20)
#define PROGRESS_INTERVAL (1 << 20) /* bytes */

static void
clear_note (gpointer data)
{
  HecEvent *note = data;
  g_free ((gpointer) note->payload);
}

HecStreamBuilder *
hec_stream_builder_new (HecStream *stream, HecCapability *capability)
{
  HecStreamBuilder *self = g_new0 (HecStreamBuilder, 1);

  self->stream = stream;
  self->capability = capability;
  self->notes = g_array_new (FALSE, FALSE, sizeof (HecEvent));
  g_array_set_clear_func (self->notes, clear_note);
  self->markers = g_array_new (FALSE, FALSE, sizeof (HecMarker));
  self->collections = g_array_new (FALSE, FALSE, sizeof (HecCollection));
  for (guint gauge = 0; gauge < HEC_N_HEAP_GAUGES; gauge++)
    self->heap[gauge] = g_array_new (FALSE, FALSE, sizeof (HecPoint));
  self->request = self->sync_start = self->caller = HEC_NONE;
  self->gc = (HecRange){ HEC_NONE, 0 };
  return self;
}

void
hec_stream_builder_free (HecStreamBuilder *self)
{
  g_array_unref (self->notes);
  g_array_unref (self->markers);
  g_array_unref (self->collections);
  for (guint gauge = 0; gauge < HEC_N_HEAP_GAUGES; gauge++)
    g_array_unref (self->heap[gauge]);
  g_free (self);
}

/* Collections */

/* Returns: (nullable): the last one, to be added to */
static HecCollection *
amend_collection (HecStreamBuilder *self)
{
  guint n = self->collections->len;

  self->first_is_amended |= n == 1 && self->first_is_taken;
  return n > 0 ? &g_array_index (self->collections, HecCollection, n - 1) : NULL;
}

static HecCollection *
add_collection (HecStreamBuilder *self, HecTime request, HecRange gc)
{
  HecCollection collection = hec_collection_make (request, gc, MAX (self->stream->capability, 0));

  g_array_append_val (self->collections, collection);
  return amend_collection (self);
}

/* The leader writes these before its GC_END, or in some releases just after it. */
static void
add_stats (HecStreamBuilder *self, const HecEvent *event)
{
  HecRange gc = { event->time, event->time };
  HecCollection *collection;

  if (self->gc.from != HEC_NONE && !self->leading)
    gc = (HecRange){ self->gc.from, self->gc.to != HEC_NONE ? self->gc.to : event->time };
  collection = add_collection (
      self, self->request != HEC_NONE && !self->leading ? self->request : gc.from, gc);
  self->leading = TRUE;

  collection->generation =
      (gint16) MIN (HEC_READ (event, GC_STATS, generation), HEC_MAX_GENERATION);
  collection->copied = HEC_READ_QUANTITY (event, GC_STATS, copied_bytes);
  /* The non-moving collector's slop can wrap below zero. */
  collection->slop = HEC_READ (event, GC_STATS, slop_bytes) > G_MAXINT64
                         ? 0
                         : HEC_READ_QUANTITY (event, GC_STATS, slop_bytes);
  collection->n_threads = (gint16) MIN (HEC_READ (event, GC_STATS, threads), G_MAXINT16);
  if (collection->n_threads == self->last_gc_threads)
    self->n_gc_threads = MAX (self->n_gc_threads, collection->n_threads);
  self->last_gc_threads = collection->n_threads;

  collection->copied_alone =
      HEC_READ (event, GC_STATS, max_copied_bytes) == 0 && collection->copied > 0;
  if (HEC_HAS_FIELD (event, GC_STATS, balanced_bytes))
    collection->balanced =
        MIN (HEC_READ_QUANTITY (event, GC_STATS, balanced_bytes), collection->copied);
}

static void
forget_gc (HecStreamBuilder *self)
{
  self->request = HEC_NONE;
  self->gc = (HecRange){ HEC_NONE, 0 };
  self->leading = FALSE;
}

/* GHC 9.0 writes each of these twice: the first beginning pairs with the last end. */
static void
add_concurrent_sync (HecStreamBuilder *self, const HecEvent *event)
{
  HecCollection *last;

  if (event->kind == HEC_EVENT_CONCURRENT_SYNC_BEGIN)
    {
      if (self->sync_start == HEC_NONE)
        self->sync_start = event->time;
    }
  else if (self->sync_start != HEC_NONE)
    {
      add_collection (self, self->sync_start, (HecRange){ self->sync_start, event->time })
          ->concurrent_sync = TRUE;
      self->sync_start = HEC_NONE;
    }
  else if ((last = amend_collection (self)) != NULL && last->concurrent_sync)
    {
      last->end = MAX (last->end, event->time);
    }
}

/* States */

static void
report_unmatched (HecStreamBuilder *self, HecEventKind kind, goffset offset)
{
  if (kind == HEC_EVENT_RUN_THREAD)
    hec_problems_add (self->stream->problems, HEC_PROBLEM_UNMATCHED, offset,
                      _ ("A thread starts at byte %lu although the one before it has not stopped."),
                      (gulong) offset);
  else
    hec_problems_add (self->stream->problems, HEC_PROBLEM_UNMATCHED, offset,
                      _ ("A thread stops at byte %lu although none was running."), (gulong) offset);
}

static void
set_phase (HecStreamBuilder *self, HecTrack *track, HecTime time, HecRawState phase)
{
  self->phase = phase;
  if (track->state != HEC_RAW_RUNNING && track->state != phase)
    hec_track_append (track, time, phase, 0);
}

static inline void
run_thread (HecStreamBuilder *self, HecTrack *track, const HecEvent *event)
{
  if (G_UNLIKELY (track->state == HEC_RAW_RUNNING))
    report_unmatched (self, HEC_EVENT_RUN_THREAD, event->offset);
  if (G_UNLIKELY (self->phase != self->rest || self->gc.from != HEC_NONE))
    {
      forget_gc (self);
      self->phase = self->rest;
    }
  self->in_step = TRUE;
  hec_track_append_run (track, event->time, hec_event_thread (event));
}

/* A log can begin in mid-run, as after a restart or a fork. That is no damage, nor was it idle. */
static void
stop_without_run (HecStreamBuilder *self, HecTrack *track, goffset offset)
{
  if (self->in_step)
    report_unmatched (self, HEC_EVENT_STOP_THREAD, offset);
  else if (track->state == HEC_RAW_IDLE)
    {
      hec_stream_note_change (self->stream, track->time);
      hec_track_append (track, track->time, HEC_RAW_UNKNOWN, 0);
    }
}

static inline void
stop_thread (HecStreamBuilder *self, HecTrack *track, const HecEvent *event)
{
  if (G_UNLIKELY (track->state != HEC_RAW_RUNNING))
    stop_without_run (self, track, event->offset);
  self->in_step = TRUE;
  hec_track_append (track, event->time, self->phase, hec_event_stop_reason (event) + 1);
  if (G_UNLIKELY (hec_event_stop_reason (event) == HEC_STOP_FOREIGN_CALL))
    {
      self->caller = hec_event_thread (event);
      self->call_start = track->time;
    }
}

static inline void
wake_thread (HecStreamBuilder *self, const HecEvent *event)
{
  if (G_UNLIKELY (hec_event_thread (event) == self->caller))
    {
      g_array_append_vals (self->capability->woken_calls,
                           &(HecRange){ self->call_start, event->time }, 1);
      self->caller = HEC_NONE;
    }
}

static void
start_gc (HecStreamBuilder *self, HecTrack *track, const HecEvent *event)
{
  if (self->phase != HEC_RAW_REQUEST)
    self->request = HEC_NONE;
  self->gc = (HecRange){ event->time, HEC_NONE };
  self->leading = FALSE;

  /* It works from the start, unless a phase event shows that it was waiting until then. */
  set_phase (self, track, event->time, HEC_RAW_GC_WORK);
  self->first_phase = track->state == HEC_RAW_GC_WORK ? track->n_transitions : 0;
}

static void
end_gc (HecStreamBuilder *self, HecTrack *track, const HecEvent *event)
{
  if (self->gc.to == HEC_NONE)
    {
      self->gc.to = MAX (event->time, self->gc.from);
      if (self->leading)
        amend_collection (self)->end = self->gc.to;
    }
  set_phase (self, track, event->time, self->rest);
}

static void
set_gc_phase (HecStreamBuilder *self, HecTrack *track, const HecEvent *event, HecRawState phase)
{
  if (self->gc.to != HEC_NONE)
    return;
  if (self->first_phase > 0 && self->first_phase == track->n_transitions)
    hec_track_amend (track, HEC_RAW_GC_WAIT);
  self->first_phase = 0;
  set_phase (self, track, event->time, phase);
}

static void
set_rest_state (HecStreamBuilder *self, HecTrack *track, const HecEvent *event)
{
  static const guint8 states[] = { [HEC_REST_IDLE] = HEC_RAW_IDLE,
                                   [HEC_REST_OVERHEAD] = HEC_RAW_OVERHEAD,
                                   [HEC_REST_UNKNOWN] = HEC_RAW_UNKNOWN };

  self->rest = states[MIN (HEC_READ (event, REST_STATE, state), HEC_REST_UNKNOWN)];
  set_phase (self, track, event->time, self->rest);
}

static void
on_gap (HecTime from, gpointer user_data)
{
  HecStreamBuilder *self = user_data;

  if (self->capability == NULL)
    return;
  forget_gc (self);
  self->phase = self->rest;
  self->in_step = FALSE;
  hec_track_append (self->capability->track, from, HEC_RAW_UNKNOWN, 0);
  self->has_gaps = TRUE;
}

/* Counters */

static void
add_spark_counters (HecStreamBuilder *self, const HecEvent *event)
{
  for (gsize counter = 0; counter < HEC_N_SPARK_COUNTERS; counter++)
    {
      if (!self->capability->has_spark_counters)
        hec_series_clear (self->capability->sparks[counter]);
      hec_series_append (self->capability->sparks[counter], event->time,
                         hec_event_quantity (event, 8 * counter));
    }
  self->capability->has_spark_counters = TRUE;
}

/* Returns: whether the set of spark events that @event is from has one for @counter */
static gboolean
is_recorded_beside (const HecEvent *event, HecSparkCounter counter)
{
  if (event->kind < HEC_EVENT_SPARK_CREATE) /* The oldest logs have nothing but conversions. */
    return counter == HEC_SPARKS_CONVERTED;
  if (event->id >= HEC_EVENT_CONJUNCTION_SPARK) /* A spark with a number is always run. */
    return counter == HEC_SPARKS_CREATED || counter == HEC_SPARKS_CONVERTED;
  return TRUE;
}

/* Only for want of counters, which count the same sparks. */
static void
count_spark (HecStreamBuilder *self, const HecEvent *event, HecSparkCounter counter)
{
  HecSeries **series = self->capability->sparks;

  if (self->capability->has_spark_counters)
    return;

  for (guint other = 0; other < HEC_SPARKS_REMAINING; other++)
    if (hec_series_is_empty (series[other]) && is_recorded_beside (event, other))
      hec_series_append (series[other], event->time, 0);
  hec_series_append (series[counter], event->time, hec_series_last_value (series[counter]) + 1);
}

static void
add_gauge (HecStreamBuilder *self, HecHeapGauge gauge, HecTime time, gint64 value)
{
  HecPoint point = { time, value };

  g_array_append_val (self->heap[gauge], point);
  if (gauge == HEC_HEAP_LIVE && self->leading)
    amend_collection (self)->live = value;
}

/* Dispatch */

static void
add_marker (HecStreamBuilder *self, HecLabels *labels, const HecEvent *event)
{
  HecMarker marker = { event->time, hec_labels_intern (labels, event->payload, event->size),
                       event->capability };

  g_array_append_val (self->markers, marker);
}

static void
add_note (HecStreamBuilder *self, HecEvent note)
{
  note.payload = g_memdup2 (note.payload, note.size);
  g_array_append_val (self->notes, note);
}

/* Returns: whether it was one of those that mean something only on a capability */
static gboolean
add_to_capability (HecStreamBuilder *self, HecTrack *track, const HecEvent *event)
{
  switch (event->kind)
    {
    case HEC_EVENT_REQUEST_SEQ_GC:
    case HEC_EVENT_REQUEST_PAR_GC:
      self->request = event->time;
      set_phase (self, track, event->time, HEC_RAW_REQUEST);
      break;
    case HEC_EVENT_GC_START:
      start_gc (self, track, event);
      break;
    case HEC_EVENT_GC_WORK:
      set_gc_phase (self, track, event, HEC_RAW_GC_WORK);
      break;
    case HEC_EVENT_GC_IDLE:
      set_gc_phase (self, track, event, HEC_RAW_GC_IDLE);
      break;
    case HEC_EVENT_GC_DONE:
      set_gc_phase (self, track, event, HEC_RAW_GC_WAIT);
      break;
    case HEC_EVENT_GC_END:
      end_gc (self, track, event);
      break;
    case HEC_EVENT_REST_STATE:
      set_rest_state (self, track, event);
      break;
    case HEC_EVENT_LOST:
      hec_problems_add (self->stream->problems, HEC_PROBLEM_NOT_RECORDED, event->offset,
                        _ ("Events are missing at byte %lu, as they were from the log that this "
                           "one was made from."),
                        (gulong) event->offset);
      break;
    case HEC_EVENT_HEAP_ALLOCATED:
      hec_series_append (self->capability->allocated, event->time,
                         HEC_READ_QUANTITY (event, HEAP_ALLOCATED, allocated_bytes));
      break;
    case HEC_EVENT_SPARK_COUNTERS:
      add_spark_counters (self, event);
      break;
    case HEC_EVENT_SPARK_CREATE:
      count_spark (self, event, HEC_SPARKS_CREATED);
      break;
    case HEC_EVENT_SPARK_DUD:
      count_spark (self, event, HEC_SPARKS_DUD);
      break;
    case HEC_EVENT_SPARK_OVERFLOW:
      count_spark (self, event, HEC_SPARKS_OVERFLOWED);
      break;
    case HEC_EVENT_RUN_SPARK:
    case HEC_EVENT_STEAL_SPARK:
    case HEC_EVENT_SPARK_RUN:
    case HEC_EVENT_SPARK_STEAL:
      count_spark (self, event, HEC_SPARKS_CONVERTED);
      break;
    case HEC_EVENT_SPARK_FIZZLE:
      count_spark (self, event, HEC_SPARKS_FIZZLED);
      break;
    case HEC_EVENT_SPARK_GC:
      count_spark (self, event, HEC_SPARKS_GCD);
      break;
    default:
      return FALSE;
    }
  return TRUE;
}

/* Text has no NULs as a rule, and an event has several. */
static inline void
check_text (HecStreamBuilder *self, const HecEvent *event, gsize at)
{
  if (event->size >= at + HEC_EVENT_HEAD_SIZE &&
      memchr (event->payload + at, 0, event->size - at) != NULL)
    {
      HecEvent copy = *event; /* So that the caller's can stay in registers. */
      hec_damage_check_length (self->stream->problems, &copy);
    }
}

static inline void
add_message (HecStreamBuilder *self, HecInstantBatch *instants, const HecEvent *event)
{
  hec_instant_batch_add (instants, event->time);
  check_text (self, event, 0);
  if (G_UNLIKELY (hec_message_dialect (event) != HEC_DIALECT_NONE))
    self->dialects |= hec_message_dialect (event);
}

static inline void
add_label (HecStreamBuilder *self, HecLabelBatch *labels, const HecEvent *event)
{
  check_text (self, event, 4);
  hec_label_batch_add (labels, HEC_READ (event, THREAD_LABEL, thread), event->time,
                       event->payload + HEC_OFFSET (THREAD_LABEL, label),
                       event->size - HEC_OFFSET (THREAD_LABEL, label));
}

static G_GNUC_NO_INLINE void
add_rare_event (HecStreamBuilder *self, HecLabels *labels, const HecEvent *event)
{
  if (self->capability != NULL && add_to_capability (self, self->capability->track, event))
    return;

  switch (event->kind)
    {
    case HEC_EVENT_GC_STATS:
      add_stats (self, event);
      break;
    case HEC_EVENT_HEAP_SIZE:
      add_gauge (self, HEC_HEAP_SIZE, event->time,
                 HEC_READ_QUANTITY (event, HEAP_SIZE, size_bytes));
      break;
    case HEC_EVENT_HEAP_LIVE:
      add_gauge (self, HEC_HEAP_LIVE, event->time,
                 HEC_READ_QUANTITY (event, HEAP_LIVE, live_bytes));
      break;
    case HEC_EVENT_BLOCKS_SIZE:
      add_gauge (self, HEC_HEAP_BLOCKS, event->time,
                 HEC_READ_QUANTITY (event, BLOCKS_SIZE, size_bytes));
      break;
    case HEC_EVENT_MEM_RETURN:
      add_gauge (self, HEC_HEAP_RETURNED, event->time,
                 MIN ((gint64) HEC_READ (event, MEM_RETURN, returned_megablocks) * MEGABLOCK_SIZE,
                      HEC_QUANTITY_MAX));
      break;
    case HEC_EVENT_CONCURRENT_SYNC_BEGIN:
    case HEC_EVENT_CONCURRENT_SYNC_END:
      add_concurrent_sync (self, event);
      break;
    case HEC_EVENT_USER_MARKER:
      check_text (self, event, 0);

      /* The compiler writes a counter in this way, at each end of each of its phases. */
      if (!HEC_EVENT_BEGINS (event, HEC_GHC_ALLOCS_PREFIX))
        add_marker (self, labels, event);
      break;
    case HEC_EVENT_USER_BINARY_MESSAGE:
      self->dialects |= hec_binary_message_dialect (event);
      break;
    case HEC_EVENT_RTS_IDENTIFIER:
    case HEC_EVENT_PROGRAM_ARGS:
    case HEC_EVENT_PROGRAM_ENV:
      check_text (self, event, 4);
      add_note (self, *event);
      break;
    default:
      if (hec_topology_wants (event->kind) || event->kind == HEC_EVENT_EXCERPT ||
          event->kind == HEC_EVENT_ORIGIN)
        add_note (self, *event);
    }
}

/* Four events in five only start, stop or wake a thread, with nothing else going on. This adds a
 * run of those as run_thread() and the others would. Returns: the number of their bytes */
static inline gssize
skim (HecStreamBuilder *self, HecTrack *track, HecCursor *cursor)
{
  guint64 *counts = self->stream->counts;
  HecSkimmer skimmer;
  HecEvent event;

  if (self->gc.from != HEC_NONE || self->phase != HEC_RAW_IDLE || self->rest != HEC_RAW_IDLE ||
      !self->in_step || !hec_skimmer_init (&skimmer, cursor) || skimmer.time < track->time)
    return 0;

  while (hec_skimmer_peek (&skimmer, &event))
    if (event.id == HEC_EVENT_THREAD_WAKEUP && hec_event_thread (&event) != self->caller)
      hec_skimmer_pass (&skimmer, &event, HEC_EVENT_THREAD_WAKEUP, counts);
    else if (event.id == HEC_EVENT_RUN_THREAD && hec_track_has_room (track) &&
             hec_track_try_run (track, event.time, hec_event_thread (&event)))
      hec_skimmer_pass (&skimmer, &event, HEC_EVENT_RUN_THREAD, counts);
    else if (event.id == HEC_EVENT_STOP_THREAD && hec_track_has_room (track) &&
             hec_track_try_stop (track, event.time, HEC_READ (&event, STOP_THREAD, status)))
      hec_skimmer_pass (&skimmer, &event, HEC_EVENT_STOP_THREAD, counts);
    else if (event.id == HEC_EVENT_CREATE_THREAD)
      hec_skimmer_pass (&skimmer, &event, HEC_EVENT_CREATE_THREAD, counts);
    else
      break;

  hec_track_commit (track);
  return hec_skimmer_finish (&skimmer, cursor);
}

static void
report_progress (HecIndexing *indexing, gssize bytes)
{
  gssize done = g_atomic_pointer_add (&indexing->done, bytes) + bytes;

  hec_monitor_report (indexing->monitor, done, indexing->total, NULL);
}

gboolean
hec_stream_builder_run (HecStreamBuilder *self, HecIndexing *indexing, gssize limit, GError **error)
{
  HecTrack *track = self->capability != NULL ? self->capability->track : NULL;
  HecLabelBatch *labels = hec_label_batch_new (indexing->labels);
  HecInstantBatch instants = { indexing->instants };
  guint64 *counts = self->stream->counts;
  gssize bytes = 0;
  HecCursor cursor;
  HecEvent event;

  hec_cursor_init_indexing (&cursor, indexing->reader, self->stream, indexing->monitor, on_gap,
                            self);

  /* Later events can amend a collection that is under way. */
  if (track != NULL && track->state >= HEC_RAW_REQUEST && track->state <= HEC_RAW_GC_IDLE)
    hec_stream_note_change (self->stream, track->time);

  while (hec_cursor_next (&cursor, &event))
    {
      counts[event.kind]++;
      bytes += HEC_EVENT_HEAD_SIZE + event.size;

      if (event.kind == HEC_EVENT_RUN_THREAD && track != NULL)
        run_thread (self, track, &event);
      else if (event.kind == HEC_EVENT_STOP_THREAD && track != NULL)
        stop_thread (self, track, &event);
      else if (event.kind == HEC_EVENT_THREAD_WAKEUP || event.kind == HEC_EVENT_THREAD_RUNNABLE)
        wake_thread (self, &event);
      else if (event.kind == HEC_EVENT_THREAD_LABEL)
        add_label (self, labels, &event);
      else if (event.kind == HEC_EVENT_USER_MESSAGE)
        add_message (self, &instants, &event);
      else if (event.kind != HEC_EVENT_CREATE_THREAD)
        {
          HecEvent copy = event; /* So that the usual events can stay in registers. */

          add_rare_event (self, indexing->labels, &copy);
          if (hec_event_kind_is_instant (event.kind))
            hec_instant_batch_add (&instants, event.time);
          if (G_UNLIKELY (event.kind == HEC_EVENT_LOST))
            hec_cursor_note_loss (&cursor, event.time);
        }

      if (track != NULL)
        bytes += skim (self, track, &cursor);
      if (G_UNLIKELY (bytes >= PROGRESS_INTERVAL))
        {
          report_progress (indexing, bytes);
          limit -= bytes;
          bytes = 0;
          if (limit <= 0)
            break;
        }
    }
  report_progress (indexing, bytes);
  hec_label_batch_finish (labels);
  hec_instant_batch_flush (&instants);
  return hec_cursor_finish (&cursor, error) && limit <= 0;
}
