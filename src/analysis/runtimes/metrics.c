/* The metrics of the opentelemetry library, as counters. */

#include "config.h"

#include "analysis/runtimes/counters.h"
#include "analysis/runtimes/otel-message.h"
#include "containers/key-map.h"
#include "model/reading.h"

#define MAX_LEVEL (G_MAXINT64 / 4)

typedef struct
{
  guint64 id;
  HecMetricType type;
  const char *name;
  HecTime declared;
  GArray *levels;    /* HecPoint: after each measurement */
  HecSeries *series; /* Borrowed, and %NULL until it is measured. It has no negative values. */
} Metric;

typedef struct
{
  HecAnnotations *out;
  GPtrArray *metrics;
  HecKeyMap by_id; /* And by process. */
} Metrics;

static void
metric_free (gpointer data)
{
  g_array_unref (((Metric *) data)->levels);
  g_free (data);
}

static gpointer
metrics_new (HecAnnotations *out)
{
  Metrics *self = g_new (Metrics, 1);

  *self = (Metrics){ out, g_ptr_array_new_with_free_func (metric_free) };
  hec_key_map_init (&self->by_id);
  return self;
}

static void
metrics_free (gpointer data)
{
  Metrics *self = data;

  hec_key_map_clear (&self->by_id, NULL);
  g_ptr_array_unref (self->metrics);
  g_free (self);
}

static gboolean
counts_increments (const Metric *metric)
{
  return metric->type <= HEC_METRIC_UP_DOWN_COUNTER;
}

static void
add_counter (Metrics *self, Metric *metric)
{
  HecCounter *counter = hec_annotations_add_counter (self->out);
  HecCounterPart part = { HEC_NONE, hec_series_new () };

  counter->name = metric->name;
  counter->is_gauge = metric->type != HEC_METRIC_COUNTER;
  g_array_append_val (counter->parts, part);
  metric->series = part.total;
  if (counts_increments (metric))
    hec_series_append (metric->series, metric->declared, 0);
}

static void
measure (Metrics *self, Metric *metric, HecTime time, gint64 value)
{
  GArray *levels = metric->levels;
  gint64 base = counts_increments (metric) && levels->len > 0
                    ? g_array_index (levels, HecPoint, levels->len - 1).value
                    : 0;
  gint64 level = base + CLAMP (value, -MAX_LEVEL, MAX_LEVEL);
  HecPoint point = { time, CLAMP (level, -MAX_LEVEL, MAX_LEVEL) };

  if (metric->series == NULL)
    add_counter (self, metric);
  g_array_append_val (levels, point);
  hec_series_append (metric->series, time, MAX (point.value, 0));
}

static void
metrics_read (gpointer state, const HecEvent *event)
{
  Metrics *self = state;
  HecOtelMessage message;

  if (!hec_otel_message_read (event, &message))
    return;

  /* A log that begins in mid-run has measurements of metrics that it never declares. */
  HecKey key = { message.subject, hec_profile_process_of (self->out->log, event) };
  Metric *metric = hec_key_map_get (&self->by_id, key);

  if (message.kind == HEC_OTEL_MEASUREMENT && metric != NULL)
    {
      measure (self, metric, event->time, (gint64) message.number);
    }
  else if (message.kind == HEC_OTEL_METRIC && metric == NULL)
    {
      char *name = hec_printable (message.value.at, (gssize) message.value.length);

      metric = g_new (Metric, 1);
      *metric = (Metric){ message.subject, (HecMetricType) message.number,
                          hec_annotations_keep (self->out, name), event->time,
                          g_array_new (FALSE, FALSE, sizeof (HecPoint)) };
      g_ptr_array_add (self->metrics, metric);
      hec_key_map_set (&self->by_id, key, metric);
    }
}

static const HecEventKind kinds[] = { HEC_EVENT_USER_BINARY_MESSAGE, HEC_EVENT_USER_MESSAGE };

const HecRuntimeModule hec_metrics_module = {
  .kinds = kinds,
  .n_kinds = G_N_ELEMENTS (kinds),
  .dialect = HEC_DIALECT_METRICS,
  .new_state = metrics_new,
  .read = metrics_read,
  .free_state = metrics_free,
};

static void
add_row (const Metric *metric, HecRange range, HecRows *rows)
{
  static const char *const names[HEC_N_METRIC_TYPES] = {
    NULL,
    "counter",
    "up-down-counter",
    "value-recorder",
    "sum-observer",
    "up-down-sum-observer",
    "value-observer",
  };
  const HecPoint *levels = (const HecPoint *) metric->levels->data;
  gsize first = HEC_ARRAY_COUNT_BEFORE (metric->levels, HecPoint, time, range.from);
  gsize end = HEC_ARRAY_COUNT_BEFORE (metric->levels, HecPoint, time, range.to);

  /* A level holds until it is next measured, but an observation is only of its moment. */
  gboolean holds = metric->type != HEC_METRIC_VALUE_RECORDER;
  gsize first_held = first - (holds && first > 0);

  if (first_held == end)
    return;

  gint64 before = first > 0 ? levels[first - 1].value : 0, last = levels[end - 1].value;
  gint64 peak = levels[first_held].value, sum = 0;

  for (gsize i = first; i < end; i++)
    {
      peak = MAX (peak, levels[i].value);
      sum = CLAMP (sum + levels[i].value, -MAX_LEVEL, MAX_LEVEL);
    }

  const HecCell cells[HEC_COUNTERS_N_COLUMNS] = {
    [HEC_COUNTERS_ID] = hec_cell_number ((gint64) metric->id),
    [HEC_COUNTERS_NAME] = hec_cell_text (metric->name),
    [HEC_COUNTERS_KIND] = hec_cell_text (names[metric->type]),
    [HEC_COUNTERS_EVENTS] = hec_cell_number ((gint64) (end - first)),
    [HEC_COUNTERS_TOTAL] =
        hec_cell_signed (holds ? last - before : sum, metric->type != HEC_METRIC_VALUE_OBSERVER),
    [HEC_COUNTERS_LAST] = hec_cell_signed (last, TRUE),
    [HEC_COUNTERS_PEAK] = hec_cell_signed (peak, TRUE),
  };

  hec_rows_add (rows, cells,
                first < end ? (HecRange){ levels[first].time, levels[end - 1].time } : range);
}

static void
fill (gconstpointer state, HecRange range, HecRows *rows)
{
  const Metrics *self = state;

  for (guint i = 0; i < self->metrics->len; i++)
    add_row (g_ptr_array_index (self->metrics, i), range, rows);
}

const HecRuntimeTable hec_metrics_table = { .module = &hec_metrics_module, .fill = fill };
