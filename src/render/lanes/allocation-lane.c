/* How fast one process allocates. */
#include "config.h"

#include "model/counters.h"
#include "output/units.h"
#include "render/lanes/default-lanes.h"

#include <glib/gi18n-lib.h>

/* Returns: (nullable): a capability's running total, if it belongs in @lane and ever leaves zero */
static const HecSeries *
get_total (const HecLane *lane, guint id)
{
  const HecCapability *capability = hec_log_capability (lane->log, id);
  gboolean belongs = (gint) capability->process->index == lane->process;

  return belongs && hec_series_last_value (capability->allocated) > 0 ? capability->allocated
                                                                      : NULL;
}

/* Returns: (transfer full): bytes a second in each column */
static double *
measure_rates (const HecLane *lane, const HecTime *edges, guint n_columns)
{
  double *rates = hec_counter_sample (lane->log, hec_log_process (lane->log, lane->process),
                                      HEC_COUNTER_ALLOCATED, edges, n_columns);

  for (guint i = 0; i < n_columns; i++)
    rates[i] *= (double) HEC_SECOND / (double) (edges[i + 1] - edges[i]);
  return rates;
}

/* Totals are written at collections, so without any there is only the one at exit. */
static gboolean
allocation_update (HecLane *lane)
{
  for (guint id = 0; id < lane->log->capabilities->len; id++)
    if (get_total (lane, id) != NULL &&
        hec_series_count_before (get_total (lane, id), HEC_TIME_MAX) > 1)
      return TRUE;
  return FALSE;
}

static void
allocation_draw (HecLane *lane, HecDrawing *drawing, HecRect rect)
{
  const HecColumns *columns = &drawing->capability_columns;
  g_autofree double *rates = measure_rates (lane, columns->edges, columns->n);
  float *values = hec_drawing_values (drawing, columns->n, 1);
  HecFill fill = hec_fill_solid (drawing->theme->allocation);
  double peak = 0;

  for (guint i = 0; i < columns->n; i++)
    {
      values[i] = (float) rates[i];
      peak = MAX (peak, rates[i]);
    }

  HecStack stack = { columns->n, 1, &fill, values, hec_axis_top (peak), drawing->theme->trough };

  hec_canvas_stack (drawing->canvas, rect, &stack);
  hec_drawing_draw_axis (drawing, rect, stack.full, HEC_UNIT_BYTE_RATE);
}

static void
allocation_hit (HecLane *lane, const HecProbe *probe, HecHit *hit)
{
  g_autofree double *rate =
      measure_rates (lane, (HecTime[]){ probe->pixel.from, probe->pixel.to }, 1);
  HecText text = hec_format_in_unit (*rate, HEC_UNIT_BYTE_RATE);

  hec_hit_add_line (hit, "%s", hec_format_time (probe->time, hec_range_length (probe->pixel)).text);
  hec_hit_add_value (hit, _ ("Allocation"), text.text);
}

const HecLaneClass hec_allocation_lane_class = {
  .id = "allocation",
  .title = N_ ("Allocation"),
  .description = N_ ("Bytes allocated a second, shared over the running time between collections"),
  .order = HEC_ORDER_HEAP + 20,
  .size = { 1.25, 2, 4 },
  .has_scale = TRUE,
  .update = allocation_update,
  .draw = allocation_draw,
  .hit = allocation_hit,
};
