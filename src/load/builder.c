#include "config.h"

#include "load/builder.h"

#include "base/parallel.h"
#include "eventlog/frame.h"
#include "import/import.h"
#include "load/beginning.h"
#include "load/pause-builder.h"
#include "load/topology.h"
#include "model/revisions.h"
#include "model/runtime.h"
#include "model/track-private.h"

#include <glib/gi18n-lib.h>

/* A log that begins later than this is that of a forked child, or of part of a run. */
#define LATEST_START (100 * HEC_MS)

/* Streams take turns, so that no core is left idle while another finishes one. A turn is for half
 * of what is left, but at least this many bytes. */
#define LEAST_TURN (2 << 20)

struct HecBuilder
{
  HecLog *log;
  HecTopology *topology;
  GPtrArray *streams; /* HecStreamBuilder, as the reader has them */
  guint n_leaders;    /* Streams with stats events. */
  gboolean has_gaps;
  HecRange extent; /* The log's range, or for an excerpt all that its events cover. */
};

typedef struct
{
  HecStreamBuilder *stream;
  goffset size;
  GError *error;
} Job;

typedef struct
{
  HecIndexing indexing;
  GMutex lock;
  GQueue waiting; /* Job; the one with most left to do comes first */
} Jobs;

HecBuilder *
hec_builder_new (HecLog *log)
{
  HecBuilder *self = g_new0 (HecBuilder, 1);

  self->log = log;
  self->topology = hec_topology_new (log);
  self->streams = g_ptr_array_new_with_free_func ((GDestroyNotify) hec_stream_builder_free);
  return self;
}

void
hec_builder_free (HecBuilder *self)
{
  g_ptr_array_unref (self->streams);
  hec_topology_free (self->topology);
  g_free (self);
}

static void
add_new_streams (HecBuilder *self)
{
  GPtrArray *streams = self->log->reader->streams;

  while (self->streams->len < streams->len)
    {
      HecStream *stream = g_ptr_array_index (streams, self->streams->len);
      HecCapability *capability =
          stream->capability != HEC_NONE
              ? hec_topology_get_capability (self->topology, stream->capability)
              : NULL;

      g_ptr_array_add (self->streams, hec_stream_builder_new (stream, capability));
    }
}

static int
largest_first (gconstpointer a, gconstpointer b, gpointer user_data)
{
  goffset x = ((const Job *) a)->size, y = ((const Job *) b)->size;
  return (x < y) - (x > y);
}

/* @unfinished is nullable. Returns: (nullable): the job whose turn it is */
static Job *
take_turn (Jobs *jobs, Job *unfinished)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&jobs->lock);

  if (unfinished != NULL)
    g_queue_insert_sorted (&jobs->waiting, unfinished, largest_first, NULL);
  return g_queue_pop_head (&jobs->waiting);
}

static void
run_jobs (guint index, gpointer user_data)
{
  Jobs *jobs = user_data;

  for (Job *job = NULL; (job = take_turn (jobs, job)) != NULL;)
    {
      gssize turn = MAX (job->size / 2, LEAST_TURN);

      job->size -= turn;
      if (!hec_stream_builder_run (job->stream, &jobs->indexing, turn, &job->error))
        job = NULL;
    }
}

/* Returns: the time from which any track, or any capability's events, may have changed */
static HecTime
index_streams (HecBuilder *self, HecMonitor *monitor, GError **error)
{
  g_autoptr (GArray) array = g_array_new (FALSE, FALSE, sizeof (Job));
  Jobs jobs = { { self->log->reader, self->log->labels, self->log->instants, monitor } };
  HecTime changed = HEC_TIME_MAX;

  for (guint i = 0; i < self->streams->len; i++)
    {
      Job job = { g_ptr_array_index (self->streams, i) };

      job.stream->stream->changed = HEC_TIME_MAX;
      job.size = hec_stream_count_unindexed (job.stream->stream);
      if (job.size == 0)
        continue;
      jobs.indexing.total += job.size;
      g_array_append_val (array, job);
    }
  for (guint i = 0; i < array->len; i++)
    g_queue_push_tail (&jobs.waiting, &g_array_index (array, Job, i));
  g_queue_sort (&jobs.waiting, largest_first, NULL);
  g_mutex_init (&jobs.lock);
  hec_parallel_for (array->len, run_jobs, &jobs);
  g_mutex_clear (&jobs.lock);

  for (guint i = 0; i < array->len; i++)
    {
      const Job *job = &g_array_index (array, Job, i);

      if (job->stream->capability != NULL)
        changed = MIN (changed, job->stream->stream->changed);
      if (job->error != NULL)
        g_propagate_error (*error == NULL ? error : NULL, job->error);
    }
  return changed;
}

static int
compare_notes (gconstpointer a, gconstpointer b)
{
  const HecEvent *x = a, *y = b;

  if (x->time != y->time)
    return x->time < y->time ? -1 : 1;
  return (x->offset > y->offset) - (x->offset < y->offset);
}

static void
take_excerpt (HecLog *log, const HecEvent *event)
{
  guint64 from = HEC_READ (event, EXCERPT, from_ns), to = HEC_READ (event, EXCERPT, to_ns);

  if (from > to || to >= HEC_PLAUSIBLE_TIME)
    return;
  log->is_excerpt = TRUE;
  log->range = (HecRange){ (HecTime) from, (HecTime) to };
  log->classes |= HEC_READ (event, EXCERPT, classes) & (2 * HEC_CLASS_LAST - 1);
  log->open_ended = HEC_READ (event, EXCERPT, open_ended) != 0;
}

static void
take_origin (HecLog *log, const HecEvent *event)
{
  if (HEC_READ (event, ORIGIN, format) < HEC_N_FORMATS)
    log->format = HEC_READ (event, ORIGIN, format);
  log->is_estimated = HEC_READ (event, ORIGIN, estimated) != 0;
}

/* Returns: as index_streams() */
static HecTime
take_notes (HecBuilder *self)
{
  g_autoptr (GArray) notes = g_array_new (FALSE, FALSE, sizeof (HecEvent));
  HecTime changed = HEC_TIME_MAX;

  for (guint i = 0; i < self->streams->len; i++)
    {
      const HecStreamBuilder *stream = g_ptr_array_index (self->streams, i);

      g_array_append_vals (notes, stream->notes->data, stream->notes->len);
      self->log->dialects |= stream->dialects;
    }
  if (self->log->dialects & HEC_DIALECT_STACK_SAMPLES)
    self->log->classes |= HEC_CLASS_TIME_PROFILE;

  g_array_sort (notes, compare_notes);
  for (guint i = 0; i < notes->len; i++)
    {
      const HecEvent *note = &g_array_index (notes, HecEvent, i);
      HecTime time = 0;

      if (note->kind == HEC_EVENT_EXCERPT)
        take_excerpt (self->log, note);
      else if (note->kind == HEC_EVENT_ORIGIN)
        take_origin (self->log, note);
      else
        time = hec_topology_add (self->topology, note);
      changed = MIN (changed, time);
    }
  for (guint i = 0; i < self->streams->len; i++)
    g_array_set_size (((HecStreamBuilder *) self->streams->pdata[i])->notes, 0);
  return changed;
}

static int
compare_markers (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const HecMarker *x = a, *y = b;

  if (x->time != y->time)
    return x->time < y->time ? -1 : 1;
  return x->capability - y->capability;
}

static void
take_markers (HecBuilder *self)
{
  GArray *markers = self->log->markers;
  gsize sorted = markers->len;

  for (guint i = 0; i < self->streams->len; i++)
    {
      GArray *own = ((HecStreamBuilder *) self->streams->pdata[i])->markers;

      for (guint m = 0; m < own->len; m++)
        sorted =
            hec_count_before (markers->data, sorted, sizeof (HecMarker), offsetof (HecMarker, time),
                              g_array_index (own, HecMarker, m).time);
      g_array_append_vals (markers, own->data, own->len);
      g_array_set_size (own, 0);
    }
  if (sorted < markers->len)
    g_qsort_with_data (&g_array_index (markers, HecMarker, sorted), (gint) (markers->len - sorted),
                       sizeof (HecMarker), compare_markers, NULL);
}

static void
take_gauge (HecBuilder *self, HecHeapGauge gauge)
{
  GPtrArray *processes = self->log->processes;
  g_autofree GArray **points = g_new0 (GArray *, processes->len);

  for (guint i = 0; i < self->streams->len; i++)
    {
      HecStreamBuilder *stream = g_ptr_array_index (self->streams, i);
      GArray **all = &points[stream->capability != NULL ? stream->capability->process->index : 0];
      GArray *own = stream->heap[gauge];

      if (own->len == 0)
        continue;
      stream->heap[gauge] = g_array_new (FALSE, FALSE, sizeof (HecPoint));
      if (*all == NULL)
        *all = g_array_new (FALSE, FALSE, sizeof (HecPoint));
      g_array_append_vals (*all, own->data, own->len);
      g_array_unref (own);
    }
  for (guint i = 0; i < processes->len; i++)
    if (points[i] != NULL)
      {
        hec_series_insert (hec_log_process (self->log, i)->heap[gauge],
                           (const HecPoint *) points[i]->data, points[i]->len);
        g_array_unref (points[i]);
      }
}

/* Returns: whether the pauses must be found anew: these are the first GC events or the first gap,
 * or a process may have had its first stats event, which replace derived ones */
static gboolean
add_up_streams (HecBuilder *self)
{
  HecLog *log = self->log;
  HecRange range = { HEC_TIME_MAX, 0 };
  guint n_leaders = self->n_leaders;
  gboolean had_gc = hec_log_records (log, HEC_CLASS_GC), had_gaps = self->has_gaps;

  log->n_events = self->n_leaders = 0;
  for (guint i = 0; i < log->reader->streams->len; i++)
    {
      const HecStream *stream = g_ptr_array_index (log->reader->streams, i);

      self->has_gaps |= ((HecStreamBuilder *) self->streams->pdata[i])->has_gaps;
      if (stream->first_time == HEC_NONE)
        continue;
      range = (HecRange){ MIN (range.from, stream->first_time),
                          MAX (range.to, stream->indexed.latest) };
      self->n_leaders += stream->counts[HEC_EVENT_GC_STATS] > 0;
      for (guint kind = 0; kind < HEC_N_EVENT_KINDS; kind++)
        if (stream->counts[kind] > 0)
          {
            log->n_events += stream->counts[kind];
            log->has_kind[kind] = TRUE;
            log->classes |= kind != HEC_EVENT_UNKNOWN ? hec_event_spec (kind)->event_class : 0;
          }
    }

  /* A profile that was merged into a trace no longer says what the whole is. */
  if (hec_log_records (log, HEC_CLASS_SCHEDULER | HEC_CLASS_GC))
    log->format = HEC_FORMAT_EVENTLOG;
  if (!log->is_excerpt)
    log->range = (HecRange){ range.from > LATEST_START && range.from <= range.to ? range.from : 0,
                             range.to };
  self->extent = log->is_excerpt ? (HecRange){ 0, MAX (range.to, log->range.to) } : log->range;
  return self->n_leaders != n_leaders || self->has_gaps != had_gaps ||
         had_gc != hec_log_records (log, HEC_CLASS_GC);
}

/* A killed run can lose every block of a capability, and with the global buffer all mention of it.
 * Each thread of a parallel collection has one. */
static void
add_unflushed_capabilities (HecBuilder *self)
{
  const HecLog *log = self->log;

  if (log->reader->complete || log->has_kind[HEC_EVENT_CAP_CREATE] || log->processes->len > 1)
    return;
  for (guint i = 0; i < self->streams->len; i++)
    {
      const HecStreamBuilder *stream = g_ptr_array_index (self->streams, i);

      if (stream->n_gc_threads > 0)
        hec_topology_get_capability (self->topology, stream->n_gc_threads - 1);
    }
}

/* The parts of a merged log may each have recorded different things.
 * Returns: (transfer full): the classes of each process, or of the log if it shows none */
static HecEventClass *
find_process_classes (const HecLog *log)
{
  HecEventClass *classes = g_new0 (HecEventClass, log->processes->len);

  for (guint id = 0; id < log->capabilities->len && log->processes->len > 1; id++)
    {
      const HecStream *stream = hec_reader_stream (log->reader, (gint) id);

      for (guint kind = 0; stream != NULL && kind < HEC_EVENT_UNKNOWN; kind++)
        if (stream->counts[kind] > 0)
          classes[hec_log_capability (log, id)->process->index] |=
              hec_event_spec (kind)->event_class;
    }
  for (guint i = 0; i < log->processes->len; i++)
    if (classes[i] == HEC_CLASS_NONE)
      classes[i] = log->classes;
  return classes;
}

/* GHC always collects, so without GC events its idle time cannot be told from its GC time. */
static HecState
find_rest_state (HecEventClass classes, const HecProcess *process)
{
  gboolean is_ghc = process->runtime != NULL && g_str_has_prefix (process->runtime, "GHC");

  if (!(classes & HEC_CLASS_SCHEDULER) || (is_ghc && !(classes & HEC_CLASS_GC)))
    return HEC_STATE_UNKNOWN;
  return HEC_STATE_IDLE;
}

/* Returns: as index_streams() */
static HecTime
update_tracks (HecLog *log, HecRange extent)
{
  g_autofree HecEventClass *classes = find_process_classes (log);
  HecTime changed = HEC_TIME_MAX;

  for (guint id = 0; id < log->capabilities->len; id++)
    {
      const HecCapability *capability = hec_log_capability (log, id);
      HecTrack *track = capability->track;
      HecState rest_state =
          find_rest_state (classes[capability->process->index], capability->process);
      HecTime known_until =
          hec_reader_known_until (log->reader, hec_reader_stream (log->reader, (gint) id));

      if (rest_state != track->rest_state || track->pauses != capability->process->pauses ||
          extent.from != track->run.from)
        changed = 0;
      else if (known_until != track->known_until)
        changed = MIN (changed, MIN (known_until, track->known_until));

      capability->process->classes = classes[capability->process->index];
      track->pauses = capability->process->pauses;
      track->rest_state = rest_state;
      track->known_until = known_until;
      track->run = extent;
    }
  return changed;
}

typedef struct
{
  HecLog *log;
  HecTime changed;
} Settling;

static void
settle_track (guint id, gpointer user_data)
{
  Settling *settling = user_data;
  hec_track_settle (hec_log_capability (settling->log, id)->track, settling->changed);
}

/* A block whose number is damaged names a capability that never was, and gets no lane. */
static void
drop_stray_streams (HecBuilder *self, guint n_known)
{
  GPtrArray *streams = self->log->reader->streams;
  guint n_kept = hec_topology_drop_strays (self->topology, n_known);

  if (n_kept + 1 < streams->len)
    {
      g_ptr_array_set_size (self->streams, (gint) n_kept + 1);
      g_ptr_array_set_size (streams, (gint) n_kept + 1);
    }
}

static void
settle (HecBuilder *self, HecTime changed, guint n_known)
{
  HecLog *log = self->log;
  HecTime by_notes = take_notes (self), by_tracks;
  Settling settling = { log };

  drop_stray_streams (self, n_known);
  if (add_up_streams (self))
    changed = 0;
  hec_log_examine_beginning (log);
  add_unflushed_capabilities (self);
  if (hec_topology_disable_unused (self->topology))
    changed = 0;
  by_tracks = update_tracks (log, self->extent);

  take_markers (self);
  for (guint gauge = 0; gauge < HEC_N_HEAP_GAUGES; gauge++)
    take_gauge (self, gauge);

  changed = MIN (MIN (changed, by_notes), by_tracks);
  settling.changed = hec_pauses_build (log, self->streams, changed);
  hec_parallel_for (log->capabilities->len, settle_track, &settling);

  HecRevision revision = { settling.changed, hec_reader_stream (log->reader, HEC_NONE)->changed,
                           hec_labels_get_history (log->labels)->len };
  g_array_append_val (log->revisions, revision);
  hec_labels_keep_history (log->labels);
}

/* The cause is said once, with the worst of the damage. */
static void
name_cause_of_damage (HecLog *log)
{
  HecProblem *worst = NULL;

  for (guint i = 0; i < log->problems->len; i++)
    {
      HecProblem *problem = &g_array_index (log->problems, HecProblem, i);

      if (hec_problem_is_damage (problem) && (worst == NULL || problem->lost > worst->lost))
        worst = problem;
    }

  if (worst != NULL && hec_log_explain_damage (log) != NULL)
    {
      g_autofree char *message = worst->message;

      worst->message = g_strjoin (" ", message, hec_log_explain_damage (log), NULL);
    }
}

gboolean
hec_builder_list_problems (HecBuilder *self, GError **error)
{
  HecLog *log = self->log;

  g_array_set_size (log->problems, 0);
  hec_reader_list_problems (log->reader, log->problems);
  hec_import_list_problems (log->import, log->problems);
  if (log->n_events == 0 && log->problems->len == 0)
    hec_problems_add (log->problems, HEC_PROBLEM_NO_EVENTS, log->reader->source->size,
                      _ ("The log has no events: none were flushed before the program stopped. Let "
                         "it exit normally. %s"),
                      hec_process_advise_on_flushing (hec_log_process (log, 0)));
  if (log->is_live)
    hec_problems_remove_unfinished (log->problems);
  gboolean is_within_limits = hec_topology_check (self->topology, log->problems, error);

  name_cause_of_damage (log);
  return is_within_limits;
}

gboolean
hec_builder_run (HecBuilder *self, HecMonitor *monitor, GError **error)
{
  g_autoptr (GError) cause = NULL;
  guint n_known = self->log->capabilities->len;
  gboolean may_grow =
      self->log->is_live && hec_import_can_grow (self->log->import, self->log->reader->source);
  HecTime changed;

  if (!hec_reader_scan (self->log->reader, may_grow, monitor, error))
    return FALSE;

  add_new_streams (self);
  changed = index_streams (self, monitor, &cause);
  settle (self, changed, n_known);
  if (hec_builder_list_problems (self, cause == NULL ? &cause : NULL) && cause == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}
