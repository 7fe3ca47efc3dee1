/* How fast a counter rises, with a layer for each capability; or the level of a gauge. */
#include "config.h"

#include "output/units.h"
#include "render/lanes/lanes.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Capabilities share the colours in turn. The last layer is for what is on none. */
#define N_LAYERS (HEC_N_CATEGORY_COLORS + 1)
#define MAX_TOOLTIP_LINES 16

static const HecCounterPart *
get_part (const HecLane *lane, guint index)
{
  const HecCounter *counter = hec_annotation_lane_subject (lane);
  return index < counter->parts->len ? &g_array_index (counter->parts, HecCounterPart, index)
                                     : NULL;
}

static guint
layer_of (const HecCounterPart *part)
{
  return part->capability != HEC_NONE ? part->capability % HEC_N_CATEGORY_COLORS : N_LAYERS - 1;
}

static HecFill
layer_fill (const HecTheme *theme, guint layer)
{
  return hec_fill_solid (layer < N_LAYERS - 1
                             ? theme->bands[layer]
                             : hec_color_mix (theme->bands[N_LAYERS - 2], theme->background, 0.4));
}

static char *
name_part (const HecLane *lane, const HecCounterPart *part)
{
  if (get_part (lane, 1) == NULL && part->capability == HEC_NONE)
    return g_strdup (_ ("Rate"));
  return part->capability != HEC_NONE ? hec_capability_name (lane->log, part->capability)
                                      : g_strdup (_ ("Other OS threads"));
}

static gboolean
counter_update (HecLane *lane)
{
  hec_lane_take_name (lane,
                      g_strdup (((const HecCounter *) hec_annotation_lane_subject (lane))->name));
  return TRUE;
}

static void
counter_draw (HecLane *lane, HecDrawing *drawing, HecRect rect)
{
  const HecColumns *columns = &drawing->capability_columns;
  float *values = hec_drawing_values (drawing, columns->n, N_LAYERS);
  g_autofree double *growth = g_new0 (double, (gsize) columns->n *N_LAYERS);
  const HecCounterPart *part;
  HecFill fills[N_LAYERS];
  double peak = 0;

  for (guint i = 0; (part = get_part (lane, i)) != NULL; i++)
    hec_series_add_growth (part->total, columns->edges, columns->n,
                           growth + (gsize) layer_of (part) * columns->n);
  for (guint i = 0; i < columns->n; i++)
    {
      double seconds = (double) (columns->edges[i + 1] - columns->edges[i]) / (double) HEC_SECOND,
             height = 0;

      for (guint layer = 0; layer < N_LAYERS; layer++)
        height += values[i * N_LAYERS + layer] =
            (float) fmax (growth[layer * columns->n + i] / seconds, 0);
      peak = fmax (peak, height);
    }
  for (guint layer = 0; layer < N_LAYERS; layer++)
    fills[layer] = layer_fill (drawing->theme, layer);

  HecStack stack = {
    columns->n, N_LAYERS, fills, values, hec_axis_top (peak), drawing->theme->trough
  };

  hec_canvas_stack (drawing->canvas, rect, &stack);
  hec_drawing_draw_axis (drawing, rect, stack.full, HEC_UNIT_RATE);
}

static void
counter_hit (HecLane *lane, const HecProbe *probe, HecHit *hit)
{
  const HecTime edges[] = { probe->pixel.from, probe->pixel.to };
  const HecCounterPart *part;

  hec_hit_add_value (hit, lane->name,
                     hec_format_time (probe->time, hec_range_length (probe->pixel)).text);
  for (guint i = 0; i < MAX_TOOLTIP_LINES && (part = get_part (lane, i)) != NULL; i++)
    {
      gint64 total = hec_series_value_before (part->total, probe->pixel.to);
      double growth = 0;

      hec_series_add_growth (part->total, edges, 1, &growth);

      g_autofree char *name = name_part (lane, part);
      HecText rate = hec_format_in_unit (
          growth * (double) HEC_SECOND / (double) hec_range_length (probe->pixel), HEC_UNIT_RATE);
      /* Translators: a capability, a rate, and a running total. */
      hec_hit_add_line (hit, _ ("%s: %s, %s so far"), name, rate.text,
                        hec_format_count (MAX (total, 0)).text);
    }
}

static void
counter_legend (HecLane *lane, const HecTimeline *timeline, HecLegend *legend)
{
  const HecTheme *theme = hec_timeline_get_theme (timeline);
  const HecCounterPart *part;

  for (guint i = 0; (part = get_part (lane, i)) != NULL; i++)
    if (part->capability < HEC_N_CATEGORY_COLORS && get_part (lane, 1) != NULL)
      {
        g_autofree char *name = name_part (lane, part);
        hec_legend_add (legend, layer_fill (theme, layer_of (part)), name,
                        _ ("Its share of a counter"));
      }
}

static void
gauge_draw (HecLane *lane, HecDrawing *drawing, HecRect rect)
{
  const HecColumns *columns = &drawing->columns;
  const HecSeries *series = get_part (lane, 0)->total;
  const HecFill fills[] = { layer_fill (drawing->theme, N_LAYERS - 1),
                            { drawing->theme->grid, HEC_PATTERN_HATCHED } };
  double top = hec_axis_top ((double) hec_series_max (series, (HecRange){ 0, HEC_TIME_MAX }));
  float *values = hec_drawing_values (drawing, columns->n, G_N_ELEMENTS (fills));
  HecStack stack = { columns->n, G_N_ELEMENTS (fills), fills, values, top, drawing->theme->trough };
  g_autofree gint64 *levels = g_new (gint64, columns->n);

  hec_series_sample_max (series, columns->edges, columns->n, levels);
  for (guint i = 0; i < columns->n; i++)
    {
      *values++ = (float) MAX (levels[i], 0);
      *values++ = levels[i] == HEC_NONE ? (float) top : 0;
    }
  hec_canvas_stack (drawing->canvas, rect, &stack);
  hec_drawing_draw_axis (drawing, rect, top, HEC_UNIT_COUNT);
}

static void
gauge_hit (HecLane *lane, const HecProbe *probe, HecHit *hit)
{
  const HecTime edges[] = { probe->pixel.from, probe->pixel.to };
  gint64 level;

  hec_series_sample_max (get_part (lane, 0)->total, edges, 1, &level);
  hec_hit_add_line (hit, "%s", hec_format_time (probe->time, hec_range_length (probe->pixel)).text);
  hec_hit_add_value (hit, lane->name,
                     level != HEC_NONE ? hec_format_count (level).text : _ ("Not yet measured"));
}

const HecLaneClass hec_gauge_lane_class = {
  .id = "counters",
  .title = N_ ("Counters"),
  .description = N_ ("The level that the program last reported"),
  .order = HEC_ORDER_COUNTERS,
  .size = { 1.75, 3, 6 },
  .instance_size = sizeof (HecAnnotationLane),
  .has_scale = TRUE,
  .stands_alone = TRUE,
  .update = counter_update,
  .draw = gauge_draw,
  .hit = gauge_hit,
  .finalize = hec_annotation_lane_finalize,
};

const HecLaneClass hec_counter_lane_class = {
  .id = "counters",
  .title = N_ ("Counters"),
  .description = N_ ("How fast the counter rises"),
  .order = HEC_ORDER_COUNTERS,
  .size = { 1.75, 4, 7 },
  .instance_size = sizeof (HecAnnotationLane),
  .has_scale = TRUE,
  .stands_alone = TRUE,
  .update = counter_update,
  .draw = counter_draw,
  .hit = counter_hit,
  .legend = counter_legend,
  .finalize = hec_annotation_lane_finalize,
};
