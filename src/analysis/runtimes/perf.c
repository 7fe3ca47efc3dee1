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

/* A sample of a counter, or a hit of a tracepoint. Those of one source and kind on one capability
 * are a track, which is a row of the table. */
typedef struct
{
  HecTime time;
  gint64 total; /* What it adds, and in the end its track's total so far. */
  guint32 source;
  gint16 capability;
  guint16 is_counter;
} Sample;

/* What is drawn of a source. A log can number millions, so only the first few have one. */
typedef struct
{
  guint32 number;
  HecCounter *counter; /* nullable */
  HecTerm *tracepoint; /* nullable */
} Drawn;

typedef struct
{
  HecAnnotations *out;
  GPtrArray *tasks;
  GArray *samples; /* By time, and in the end by track and time. */
  GPtrArray *track_names;
  guint n_tracepoints;
  HecTerm *other_tracepoints; /* nullable */
  HecKeyMap names;            /* By source. A name can come after its events. */
  HecKeyMap drawn;
  HecKeyMap series; /* Of each counter that is drawn, by source and capability. */
  HecKeyMap tasks_by_id;
  HecKeyMap tasks_by_thread;
} Perf;

static gpointer
perf_new (HecAnnotations *out)
{
  Perf *self = g_new (Perf, 1);

  *self = (Perf){ out, g_ptr_array_new_with_free_func (g_free),
                  g_array_new (FALSE, FALSE, sizeof (Sample)), g_ptr_array_new () };
  hec_key_map_init (&self->names);
  hec_key_map_init (&self->drawn);
  hec_key_map_init (&self->tasks_by_id);
  hec_key_map_init (&self->tasks_by_thread);
  hec_key_map_init (&self->series);
  return self;
}

static void
perf_free (gpointer data)
{
  Perf *self = data;

  hec_key_map_clear (&self->series, NULL);
  hec_key_map_clear (&self->tasks_by_thread, NULL);
  hec_key_map_clear (&self->tasks_by_id, NULL);
  hec_key_map_clear (&self->drawn, g_free);
  hec_key_map_clear (&self->names, NULL);
  g_ptr_array_unref (self->track_names);
  g_array_unref (self->samples);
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

/* Returns: (nullable): %NULL if it has none yet, and there is no room for it */
static Drawn *
get_drawn (Perf *self, guint32 source, gboolean has_room)
{
  Drawn *drawn = hec_key_map_get (&self->drawn, (HecKey){ source });

  if (drawn == NULL && has_room)
    {
      drawn = g_memdup2 (&(Drawn){ source }, sizeof *drawn);
      hec_key_map_set (&self->drawn, (HecKey){ source }, drawn);
    }
  return drawn;
}

static HecTerm *
add_term (Perf *self, const char *name)
{
  return hec_annotations_add_term (self->out, name, _ ("A perf tracepoint was reached"),
                                   self->out->terms->len + 3);
}

static void
draw_hit (Perf *self, const Sample *sample)
{
  gboolean has_room = self->n_tracepoints < HEC_MAX_COUNTER_LANES;
  Drawn *drawn = get_drawn (self, sample->source, has_room);

  if (has_room && drawn->tracepoint == NULL)
    {
      drawn->tracepoint = add_term (self, NULL);
      self->n_tracepoints++;
    }

  HecTerm *term = drawn != NULL ? drawn->tracepoint : NULL;

  if (term == NULL && self->other_tracepoints == NULL)
    self->other_tracepoints = add_term (self, _ ("Other tracepoints"));
  hec_annotations_mark (self->out, sample->capability, sample->time,
                        term != NULL ? term : self->other_tracepoints);
}

/* The rise is drawn as spread over the time for which the task has been here, @since, at most. */
static void
draw_rise (Perf *self, const Sample *sample, HecTime since)
{
  gboolean has_room = self->out->counters->len < HEC_MAX_COUNTER_LANES;
  Drawn *drawn = get_drawn (self, sample->source, has_room);
  HecKey key = { sample->source, sample->capability + 1 };
  HecSeries *series = hec_key_map_get (&self->series, key);

  if (has_room && drawn->counter == NULL)
    drawn->counter = hec_annotations_add_counter (self->out);
  if (drawn == NULL || drawn->counter == NULL)
    return;
  if (series == NULL)
    {
      series = hec_series_new ();
      hec_key_map_set (&self->series, key, series);
      g_array_append_vals (drawn->counter->parts, &(HecCounterPart){ sample->capability, series },
                           1);
    }

  gsize n;
  const HecPoint *points = hec_series_points (series, &n);
  HecPoint last = n > 0 ? points[n - 1] : (HecPoint){ HEC_NONE, 0 };

  if (since > last.time)
    hec_series_append (series, since, last.value);
  hec_series_append (series, sample->time, hec_profile_add (last.value, sample->total));
}

static void
read_sample (Perf *self, const HecEvent *event)
{
  const Task *task = find_task (self, HEC_READ (event, PERF_COUNTER, kernel_thread));
  gboolean is_counter = event->kind == HEC_EVENT_PERF_COUNTER;
  Sample sample = { event->time,
                    1 + (is_counter ? HEC_READ_QUANTITY (event, PERF_COUNTER, period) : 0),
                    HEC_READ (event, PERF_COUNTER, counter),
                    (gint16) (task != NULL ? task->capability : HEC_NONE), is_counter };

  g_array_append_val (self->samples, sample);
  if (is_counter)
    draw_rise (self, &sample, task != NULL ? task->since : self->out->range.from);
  else
    draw_hit (self, &sample);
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
      hec_key_map_set (&self->names, (HecKey){ HEC_READ (event, PERF_NAME, counter) },
                       (gpointer) hec_annotations_keep (self->out, hec_printable (name, -1)));
    }
}

static const char *
name_source (Perf *self, guint32 source)
{
  const char *name = hec_key_map_get (&self->names, (HecKey){ source });

  return name != NULL
             ? name
             : hec_annotations_keep (self->out, g_strdup_printf (_ ("perf event %u"), source));
}

static gint
compare_tracks (gconstpointer a, gconstpointer b)
{
  const Sample *x = a, *y = b;

  if (x->source != y->source)
    return x->source < y->source ? -1 : 1;
  return x->capability != y->capability ? x->capability - y->capability
                                        : y->is_counter - x->is_counter;
}

static void
perf_finish (gpointer state)
{
  Perf *self = state;
  Sample *samples = (Sample *) self->samples->data;

  /* The sort is stable, so each track stays in time order. */
  g_array_sort (self->samples, compare_tracks);
  for (guint i = 0; i < self->samples->len; i++)
    if (i > 0 && compare_tracks (&samples[i - 1], &samples[i]) == 0)
      samples[i].total = hec_profile_add (samples[i - 1].total, samples[i].total);
    else
      g_ptr_array_add (self->track_names, (gpointer) name_source (self, samples[i].source));

  for (gsize i = 0; i <= self->drawn.mask; i++)
    {
      const Drawn *drawn = self->drawn.slots[i].value;

      if (drawn != NULL && drawn->counter != NULL)
        drawn->counter->name = name_source (self, drawn->number);
      if (drawn != NULL && drawn->tracepoint != NULL)
        drawn->tracepoint->name = name_source (self, drawn->number);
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
    .help = N_ ("A metric’s value at the end of the range.") },
  { "peak", N_ ("Peak"), HEC_COLUMN_COUNT, .help = N_ ("A metric’s greatest value in the range.") },
};

static void
add_row (
    const Perf *self, const char *name, const Sample *track, gsize n, HecRange range, HecRows *rows)
{
  gsize first = hec_count_before (track, n, sizeof *track, offsetof (Sample, time), range.from);
  gsize end = hec_count_before (track, n, sizeof *track, offsetof (Sample, time), range.to);

  if (first >= end)
    return;

  const HecCell cells[HEC_COUNTERS_N_COLUMNS] = {
    hec_cell_number (track->source),
    hec_cell_text (name),
    hec_cell_text (track->is_counter ? "counter" : "tracepoint"),
    hec_cell_number (track->capability),
    hec_cell_number ((gint64) (end - first)),
    hec_cell_number (track[end - 1].total - (first > 0 ? track[first - 1].total : 0)),
  };

  hec_rows_add_at (rows, cells,
                   (HecPlace){ { track[first].time, track[end - 1].time },
                               hec_annotations_strip (self->out, track->capability)->capability,
                               HEC_NONE });
}

static void
fill (gconstpointer state, HecRange range, HecRows *rows)
{
  const Perf *self = state;
  const Sample *samples = (const Sample *) self->samples->data;

  for (guint track = 0, first = 0, end = 0; track < self->track_names->len; track++, first = end)
    {
      while (end < self->samples->len && compare_tracks (&samples[first], &samples[end]) == 0)
        end++;
      add_row (self, g_ptr_array_index (self->track_names, track), samples + first, end - first,
               range, rows);
    }
}

const HecRuntimeTable hec_counters_table = {
  &hec_perf_module, columns, G_N_ELEMENTS (columns), HEC_NONE, fill, &hec_metrics_table,
};
