#include "config.h"

#include "analysis/runtimes/counters.h"

#include "base/input-limits.h"
#include "containers/key-map.h"
#include "model/reading.h"

#include <glib/gi18n-lib.h>

typedef struct Task Task;
struct Task
{
  gint capability; /* It may be one that wrote no events, and so has no row. */
  HecTime since;   /* When it came there. */
  gboolean deleted;
  Task *outer; /* One kernel thread has several tasks while it calls back into Haskell. */
};

/* A numbered source of events. Its name can come after them. */
typedef struct
{
  guint32 number;
  const char *name;
  HecCounter *counter; /* nullable */
  HecTerm *tracepoint; /* nullable */
} Source;

/* A source's samples, or its hits, on one capability. */
typedef struct
{
  const Source *source;
  gint capability;
  GArray *times;
  HecSeries *total; /* Borrowed; %NULL for a tracepoint. */
} Track;

typedef struct
{
  HecAnnotations *out;
  GPtrArray *tasks;
  GPtrArray *tracks;
  HecKeyMap sources;
  HecKeyMap tasks_by_id;
  HecKeyMap tasks_by_thread;
  HecKeyMap tracks_by_place;
} Perf;

static void
track_free (gpointer data)
{
  g_array_unref (((Track *) data)->times);
  g_free (data);
}

static gpointer
perf_new (HecAnnotations *out)
{
  Perf *self = g_new (Perf, 1);

  *self = (Perf){ out, g_ptr_array_new_with_free_func (g_free),
                  g_ptr_array_new_with_free_func (track_free) };
  hec_key_map_init (&self->sources);
  hec_key_map_init (&self->tasks_by_id);
  hec_key_map_init (&self->tasks_by_thread);
  hec_key_map_init (&self->tracks_by_place);
  return self;
}

static void
perf_free (gpointer data)
{
  Perf *self = data;

  hec_key_map_clear (&self->tracks_by_place, NULL);
  hec_key_map_clear (&self->tasks_by_thread, NULL);
  hec_key_map_clear (&self->tasks_by_id, NULL);
  hec_key_map_clear (&self->sources, g_free);
  g_ptr_array_unref (self->tracks);
  g_ptr_array_unref (self->tasks);
  g_free (self);
}

static void
read_task (Perf *self, const HecEvent *event)
{
  HecKey id = { HEC_READ (event, TASK_CREATE, task) };
  Task *task = hec_key_map_get (&self->tasks_by_id, id);

  if (event->kind == HEC_EVENT_TASK_CREATE)
    {
      task = g_new0 (Task, 1);
      task->outer = hec_key_map_set (
          &self->tasks_by_thread, (HecKey){ HEC_READ (event, TASK_CREATE, kernel_thread) }, task);
      hec_key_map_set (&self->tasks_by_id, id, task);
      g_ptr_array_add (self->tasks, task);
    }
  if (task == NULL)
    return;

  if (event->kind == HEC_EVENT_TASK_DELETE)
    {
      task->deleted = TRUE;
      return;
    }

  gint capability = hec_event_task_capability (event);
  task->capability = capability < HEC_MAX_CAPABILITIES ? capability : HEC_NONE;
  task->since = event->time;
}

static const Task *
find_task (Perf *self, guint64 kernel_thread)
{
  Task *task = hec_key_map_get (&self->tasks_by_thread, (HecKey){ kernel_thread });

  while (task != NULL && task->deleted)
    {
      task = task->outer;
      hec_key_map_set (&self->tasks_by_thread, (HecKey){ kernel_thread }, task);
    }
  return task;
}

static Source *
get_source (Perf *self, guint32 number)
{
  Source *source = hec_key_map_get (&self->sources, (HecKey){ number });

  if (source == NULL)
    {
      source = g_new0 (Source, 1);
      source->number = number;
      source->name =
          hec_annotations_keep (self->out, g_strdup_printf (_ ("perf event %u"), number));
      hec_key_map_set (&self->sources, (HecKey){ number }, source);
    }
  return source;
}

static Track *
get_track (Perf *self, Source *source, gint capability, gboolean is_counter)
{
  HecKey key = { (guint64) source->number << 1 | is_counter, capability + 1 };
  Track *track = hec_key_map_get (&self->tracks_by_place, key);

  if (track != NULL)
    return track;

  track = g_new (Track, 1);
  *track = (Track){ source, capability, g_array_new (FALSE, FALSE, sizeof (HecTime)) };
  hec_key_map_set (&self->tracks_by_place, key, track);
  g_ptr_array_add (self->tracks, track);
  if (is_counter)
    {
      HecCounterPart part = { capability, hec_series_new () };

      if (source->counter == NULL)
        source->counter = hec_annotations_add_counter (self->out);
      g_array_append_val (source->counter->parts, part);
      track->total = part.total;
    }
  else if (source->tracepoint == NULL)
    source->tracepoint = hec_annotations_add_term (
        self->out, NULL, _ ("A perf tracepoint was reached"), self->out->terms->len + 3);
  return track;
}

static void
read_sample (Perf *self, const HecEvent *event)
{
  Source *source = get_source (self, HEC_READ (event, PERF_COUNTER, counter));
  const Task *task = find_task (self, HEC_READ (event, PERF_COUNTER, kernel_thread));
  Track *track = get_track (self, source, task != NULL ? task->capability : HEC_NONE,
                            event->kind == HEC_EVENT_PERF_COUNTER);

  g_array_append_val (track->times, event->time);
  if (track->total == NULL)
    {
      hec_annotations_mark (self->out, track->capability, event->time, source->tracepoint);
      return;
    }

  /* The rise is drawn as spread over the time for which the task has been here, at most. */
  gint64 last = hec_series_last_value (track->total), before = MAX (last, 0);
  HecTime since = task != NULL ? task->since : self->out->range.from;

  if (last == HEC_NONE || since > g_array_index (track->times, HecTime, track->times->len - 2))
    hec_series_append (track->total, since, before);
  hec_series_append (track->total, event->time,
                     hec_profile_add (before, HEC_READ_QUANTITY (event, PERF_COUNTER, period) + 1));
}

static void
perf_read (gpointer state, const HecEvent *event)
{
  Perf *self = state;

  if (event->kind == HEC_EVENT_PERF_COUNTER || event->kind == HEC_EVENT_PERF_TRACEPOINT)
    read_sample (self, event);
  else if (event->kind != HEC_EVENT_PERF_NAME)
    read_task (self, event);
  else if (event->size > HEC_OFFSET (PERF_NAME, name) && HEC_READ (event, PERF_NAME, name) != '\0')
    {
      g_autofree char *name =
          g_strndup ((const char *) event->payload + HEC_OFFSET (PERF_NAME, name),
                     event->size - HEC_OFFSET (PERF_NAME, name));
      get_source (self, HEC_READ (event, PERF_NAME, counter))->name =
          hec_annotations_keep (self->out, hec_printable (name, -1));
    }
}

static gint
compare_tracks (gconstpointer a, gconstpointer b)
{
  const Track *x = *(Track *const *) a, *y = *(Track *const *) b;

  if (x->source != y->source)
    return x->source->number < y->source->number ? -1 : 1;
  return x->capability - y->capability;
}

static void
perf_finish (gpointer state)
{
  Perf *self = state;

  g_ptr_array_sort (self->tracks, compare_tracks);
  for (guint i = 0; i < self->tracks->len; i++)
    {
      const Source *source = ((Track *) g_ptr_array_index (self->tracks, i))->source;

      if (source->counter != NULL)
        source->counter->name = source->name;
      if (source->tracepoint != NULL)
        source->tracepoint->name = source->name;
    }
}

static const HecEventKind kinds[] = {
  HEC_EVENT_PERF_COUNTER, HEC_EVENT_PERF_TRACEPOINT, HEC_EVENT_PERF_NAME,
  HEC_EVENT_TASK_CREATE,  HEC_EVENT_TASK_MIGRATE,    HEC_EVENT_TASK_DELETE,
};

const HecRuntimeModule hec_perf_module = {
  kinds, G_N_ELEMENTS (kinds), .n_telling = 2, perf_new, perf_read, perf_finish, perf_free,
};

static const HecColumn columns[HEC_COUNTERS_N_COLUMNS] = {
  { "id", NULL, HEC_COLUMN_ID, HEC_COLUMN_DATA_ONLY },
  { "name", N_ ("Name"), HEC_COLUMN_TEXT, .help = N_ ("What is counted.") },
  { "kind", N_ ("Kind"), HEC_COLUMN_TEXT, .help = N_ ("The sort of counter that it is.") },
  { "capability", N_ ("Cap"), HEC_COLUMN_ID, .help = N_ ("Where it was recorded.") },
  { "events", N_ ("Events"), HEC_COLUMN_COUNT,
    .help = N_ ("How many times the log records it in the range.") },
  { "total", N_ ("Total"), HEC_COLUMN_COUNT, .help = N_ ("What those records add up to.") },
  { "last", N_ ("Last"), HEC_COLUMN_COUNT,
    .help = N_ ("A metric’s value at the end of the range") },
  { "peak", N_ ("Peak"), HEC_COLUMN_COUNT, .help = N_ ("A metric’s greatest value in the range") },
};

static gint64
total_before (const Track *track, HecTime time)
{
  gint64 value = hec_series_value_before (track->total, time);
  return MAX (value, 0);
}

static void
fill (gconstpointer state, HecRange range, HecRows *rows)
{
  const Perf *self = state;

  for (guint i = 0; i < self->tracks->len; i++)
    {
      const Track *track = g_ptr_array_index (self->tracks, i);
      gint64 n = hec_times_count (track->times, range);
      const HecTime *times = (HecTime *) track->times->data +
                             hec_times_count (track->times, (HecRange){ 0, range.from });
      const HecCell cells[HEC_COUNTERS_N_COLUMNS] = {
        hec_cell_number (track->source->number),
        hec_cell_text (track->source->name),
        hec_cell_text (track->total != NULL ? "counter" : "tracepoint"),
        hec_cell_number (track->capability),
        hec_cell_number (n),
        hec_cell_number (track->total != NULL
                             ? total_before (track, range.to) - total_before (track, range.from)
                             : n),
      };

      if (n > 0)
        hec_rows_add_at (
            rows, cells,
            (HecPlace){ { times[0], times[n - 1] },
                        hec_annotations_strip (self->out, track->capability)->capability,
                        HEC_NONE });
    }
}

const HecRuntimeTable hec_counters_table = {
  &hec_perf_module, columns, G_N_ELEMENTS (columns), HEC_NONE, fill, &hec_metrics_table,
};
