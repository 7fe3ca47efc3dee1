/* One process's sparks: how fast they are made, how fast they end, and how many are waiting. */
#include "config.h"

#include "model/counters.h"
#include "output/units.h"
#include "render/lanes/default-lanes.h"

#include <glib/gi18n-lib.h>

#define MAX_LAYERS 3

typedef struct
{
  const HecLaneClass *klass;
  const char *name;
  const char *meaning;
  HecSparkCounter counter;
} Layer;

static const Layer all_layers[] = {
  { &hec_spark_creation_lane_class, N_ ("Created"), N_ ("Sparks added to a pool"),
    HEC_SPARKS_CREATED },
  { &hec_spark_creation_lane_class, N_ ("Dud"), N_ ("Sparks for work that was already done"),
    HEC_SPARKS_DUD },
  { &hec_spark_creation_lane_class, N_ ("Overflowed"),
    N_ ("Sparks dropped because the pool was full"), HEC_SPARKS_OVERFLOWED },
  { &hec_spark_conversion_lane_class, N_ ("Converted"), N_ ("Sparks that were run"),
    HEC_SPARKS_CONVERTED },
  { &hec_spark_conversion_lane_class, N_ ("Fizzled"),
    N_ ("Sparks whose work was done by another thread first"), HEC_SPARKS_FIZZLED },
  { &hec_spark_conversion_lane_class, N_ ("GC’d"), N_ ("Sparks whose result was never needed"),
    HEC_SPARKS_GCD },
  { &hec_spark_pool_lane_class, N_ ("In pool"), N_ ("Sparks waiting to be run"),
    HEC_SPARKS_REMAINING },
};

typedef struct
{
  HecLane lane;
  guint n_layers; /* Only those that ever leave zero. */
  const Layer *layers[MAX_LAYERS];
} SparkLane;

/* Returns: (nullable): a capability's counter, if it belongs in @lane and ever leaves zero */
static const HecSeries *
get_series (const HecLane *lane, guint id, HecSparkCounter counter)
{
  const HecCapability *capability = hec_log_capability (lane->log, id);
  const HecSeries *series = capability->sparks[counter];

  if (capability->process != hec_log_process (lane->log, lane->process) ||
      (hec_series_last_value (series) <= 0 &&
       hec_series_max (series, (HecRange){ 0, HEC_TIME_MAX }) <= 0))
    return NULL;
  return series;
}

static gboolean
spark_update (HecLane *lane)
{
  SparkLane *self = (SparkLane *) lane;

  self->n_layers = 0;
  for (guint i = 0; i < G_N_ELEMENTS (all_layers); i++)
    for (guint id = 0; all_layers[i].klass == lane->klass && id < lane->log->capabilities->len;
         id++)
      if (get_series (lane, id, all_layers[i].counter) != NULL)
        {
          self->layers[self->n_layers++] = &all_layers[i];
          break;
        }
  return self->n_layers > 0;
}

/* Returns: (transfer full): for each column, the sparks in the pools or else the sparks a second */
static double *
sample (const HecLane *lane, HecSparkCounter counter, const HecColumns *columns)
{
  double *sums = hec_counter_sample (lane->log, hec_log_process (lane->log, lane->process), counter,
                                     columns->edges, columns->n);

  for (guint i = 0; counter != HEC_SPARKS_REMAINING && i < columns->n; i++)
    sums[i] *= (double) HEC_SECOND / (double) (columns->edges[i + 1] - columns->edges[i]);
  return sums;
}

static HecUnit
get_unit (const HecLane *lane)
{
  return lane->klass == &hec_spark_pool_lane_class ? HEC_UNIT_COUNT : HEC_UNIT_RATE;
}

static void
spark_draw (HecLane *lane, HecDrawing *drawing, HecRect rect)
{
  const SparkLane *self = (SparkLane *) lane;
  g_auto (HecColumns) wide = { 0 };
  const HecColumns *columns = &wide;

  /* There are several counters to sample on each capability, and they change only now and then. */
  hec_columns_init (&wide, drawing->view, drawing->capability_columns.n / 3.0);

  float *values = hec_drawing_values (drawing, columns->n, self->n_layers);
  g_autofree double *heights = g_new0 (double, columns->n);
  HecFill fills[MAX_LAYERS];
  double peak = 0;

  for (guint layer = 0; layer < self->n_layers; layer++)
    {
      g_autofree double *sums = sample (lane, self->layers[layer]->counter, columns);

      fills[layer] = hec_fill_solid (drawing->theme->sparks[self->layers[layer]->counter]);
      for (gsize i = 0; i < columns->n; i++)
        {
          values[i * self->n_layers + layer] = (float) MAX (sums[i], 0);
          heights[i] += sums[i];
          peak = MAX (peak, heights[i]);
        }
    }

  HecStack stack = { columns->n, self->n_layers,      fills,
                     values,     hec_axis_top (peak), drawing->theme->trough };

  hec_canvas_stack (drawing->canvas, rect, &stack);
  hec_drawing_draw_axis (drawing, rect, stack.full, get_unit (lane));
}

static void
spark_hit (HecLane *lane, const HecProbe *probe, HecHit *hit)
{
  const SparkLane *self = (SparkLane *) lane;
  HecTime edges[] = { probe->pixel.from, probe->pixel.to };

  hec_hit_add_line (hit, "%s", hec_format_time (probe->time, hec_range_length (probe->pixel)).text);
  for (guint layer = 0; layer < self->n_layers; layer++)
    {
      g_autofree double *sum =
          sample (lane, self->layers[layer]->counter, &(HecColumns){ 1, edges });

      hec_hit_add_value (hit, _ (self->layers[layer]->name),
                         hec_format_in_unit (*sum, get_unit (lane)).text);
    }
}

/* The key counts each kind over the whole run. That none was converted is worth saying. */
static void
spark_legend (HecLane *lane, const HecTimeline *timeline, HecLegend *legend)
{
  for (guint i = 0; i < G_N_ELEMENTS (all_layers); i++)
    {
      const Layer *layer = &all_layers[i];
      gint64 total = 0;

      if (layer->klass != lane->klass || layer->counter == HEC_SPARKS_REMAINING)
        continue;
      for (guint id = 0; id < lane->log->capabilities->len; id++)
        if (get_series (lane, id, layer->counter) != NULL)
          hec_time_add (&total,
                        CLAMP (hec_counter_growth (
                                   lane->log, hec_log_capability (lane->log, id), layer->counter,
                                   hec_log_counting_range (lane->log, lane->log->range)),
                               0, HEC_TIME_MAX));

      g_autofree char *label =
          g_strdup_printf (_ ("%s: %s"), _ (layer->name), hec_format_count (total).text);
      if (total > 0 || layer->counter == HEC_SPARKS_CONVERTED)
        hec_legend_add (legend,
                        hec_fill_solid (hec_timeline_get_theme (timeline)->sparks[layer->counter]),
                        label, _ (layer->meaning));
    }
}

#define SPARK_LANE_FIELDS                                                                          \
  .size = { 1.5, 3, 5 }, .has_scale = TRUE, .instance_size = sizeof (SparkLane),                   \
  .update = spark_update, .draw = spark_draw, .hit = spark_hit, .legend = spark_legend

const HecLaneClass hec_spark_creation_lane_class = {
  .id = "spark-creation",
  .title = N_ ("Spark creation"),
  .description = N_ ("How fast sparks were made, shared over the running time between readings"),
  .order = HEC_ORDER_SPARKS,
  SPARK_LANE_FIELDS,
};

const HecLaneClass hec_spark_conversion_lane_class = {
  .id = "spark-conversion",
  .title = N_ ("Spark outcomes"),
  .description = N_ ("How fast sparks left the pools. Only those that were converted did any work"),
  .order = HEC_ORDER_SPARKS + 1,
  SPARK_LANE_FIELDS,
};

const HecLaneClass hec_spark_pool_lane_class = {
  .id = "spark-pool",
  .title = N_ ("Spark pool"),
  .description = N_ ("How many sparks were waiting, at the last reading of the counters"),
  .order = HEC_ORDER_SPARKS + 2,
  SPARK_LANE_FIELDS,
};
