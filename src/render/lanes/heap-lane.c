/* The size of one process's heap, and the live data within it. */
#include "config.h"

#include "output/units.h"
#include "render/lanes/default-lanes.h"

#include <glib/gi18n-lib.h>

static const HecSeries *
get_gauge (const HecLane *lane, HecHeapGauge gauge)
{
  return hec_log_process (lane->log, lane->process)->heap[gauge];
}

static gint64
get_peak (const HecLane *lane, HecHeapGauge gauge)
{
  return hec_series_max (get_gauge (lane, gauge), (HecRange){ 0, HEC_TIME_MAX });
}

static gboolean
heap_update (HecLane *lane)
{
  return get_peak (lane, HEC_HEAP_SIZE) > 0 || get_peak (lane, HEC_HEAP_LIVE) > 0;
}

/* Returns: when the last of the process's capabilities was deleted. A merged log can go on. */
static HecTime
find_exit (const HecLane *lane)
{
  const HecLog *log = lane->log;
  HecTime last = HEC_NONE;

  for (guint id = 0; log->processes->len > 1 && id < log->capabilities->len; id++)
    {
      const HecCapability *capability = hec_log_capability (log, id);
      HecInterval tail;

      if ((gint) capability->process->index != lane->process)
        continue;
      if (!hec_track_interval_at (capability->track, log->range.to - 1, &tail) ||
          tail.state != HEC_STATE_DISABLED)
        return HEC_TIME_MAX;
      last = MAX (last, tail.range.from);
    }
  return last != HEC_NONE ? last : HEC_TIME_MAX;
}

static HecFill
get_blocks_fill (const HecTheme *theme)
{
  return hec_fill_solid (hec_color_mix (theme->heap_size, theme->heap_live, 0.3));
}

/* Hangs a mark from the top for each return of memory, as long as the memory on the lane's scale.
 */
static void
draw_returns (HecLane *lane, HecDrawing *drawing, HecRect rect, double top)
{
  const HecSeries *returns = get_gauge (lane, HEC_HEAP_RETURNED);
  const HecTime *edges = drawing->columns.edges;

  if (get_peak (lane, HEC_HEAP_RETURNED) <= 0)
    return;
  for (guint i = 0; i < drawing->columns.n; i++)
    {
      HecRange column = { edges[i], edges[i + 1] };
      gint64 returned = hec_series_max (returns, column);

      if (returned <= 0)
        continue;

      HecRect mark = hec_drawing_bar (drawing, rect, column);
      mark.height *= CLAMP ((double) returned / top, 0.15, 1);
      hec_canvas_fill (drawing->canvas, mark, drawing->theme->text, 1);
    }
}

static void
heap_draw (HecLane *lane, HecDrawing *drawing, HecRect rect)
{
  const HecColumns *columns = &drawing->columns;
  const HecTheme *theme = drawing->theme;
  const HecFill fills[] = { { theme->heap_live },
                            get_blocks_fill (theme),
                            { theme->heap_size },
                            { theme->grid, HEC_PATTERN_HATCHED } };
  gint64 peak = MAX (get_peak (lane, HEC_HEAP_SIZE), get_peak (lane, HEC_HEAP_LIVE));
  HecTime exit_time = find_exit (lane);
  double top = hec_axis_top ((double) peak);
  float *values = hec_drawing_values (drawing, columns->n, G_N_ELEMENTS (fills));
  HecStack stack = { columns->n, G_N_ELEMENTS (fills), fills, values, top, theme->trough };
  g_autofree gint64 *size = g_new (gint64, columns->n);
  g_autofree gint64 *live = g_new (gint64, columns->n);
  g_autofree gint64 *blocks = g_new (gint64, columns->n);

  hec_series_sample_max (get_gauge (lane, HEC_HEAP_BLOCKS), columns->edges, columns->n, blocks);
  hec_series_sample_max (get_gauge (lane, HEC_HEAP_SIZE), columns->edges, columns->n, size);
  hec_series_sample_max (get_gauge (lane, HEC_HEAP_LIVE), columns->edges, columns->n, live);
  for (guint i = 0; i < columns->n; i++)
    {
      if (columns->edges[i] >= exit_time)
        size[i] = live[i] = blocks[i] = 0;

      gint64 below = MAX (live[i], 0);

      *values++ = (float) below;
      *values++ = blocks[i] > below ? (float) (blocks[i] - below) : 0;
      below = MAX (below, blocks[i]);
      *values++ = size[i] > below ? (float) (size[i] - below) : 0;
      *values++ = size[i] == HEC_NONE && live[i] == HEC_NONE ? (float) top : 0;
    }
  hec_canvas_stack (drawing->canvas, rect, &stack);
  draw_returns (lane, drawing, rect, top);
  hec_drawing_draw_axis (drawing, rect, top, HEC_UNIT_BYTES);
}

static void
heap_hit (HecLane *lane, const HecProbe *probe, HecHit *hit)
{
  const HecTime edges[] = { probe->pixel.from, probe->pixel.to };
  gint64 size;
  gint64 live;
  gint64 blocks;
  gint64 returned = hec_series_max (get_gauge (lane, HEC_HEAP_RETURNED), probe->nearby);

  hec_series_sample_max (get_gauge (lane, HEC_HEAP_BLOCKS), edges, 1, &blocks);
  hec_series_sample_max (get_gauge (lane, HEC_HEAP_SIZE), edges, 1, &size);
  hec_series_sample_max (get_gauge (lane, HEC_HEAP_LIVE), edges, 1, &live);
  hec_hit_add_line (hit, "%s", hec_format_time (probe->time, hec_range_length (probe->pixel)).text);
  if (probe->pixel.from >= find_exit (lane))
    {
      hec_hit_add_line (hit, "%s", _ ("The process has ended"));
      return;
    }
  hec_hit_add_value (hit, _ ("Heap size"), hec_format_bytes (size).text);
  if (!hec_log_records (lane->log, HEC_CLASS_GC))
    return;
  if (blocks != HEC_NONE)
    hec_hit_add_value (hit, _ ("Blocks in use"), hec_format_bytes (blocks).text);
  hec_hit_add_value (hit, _ ("Live data"), hec_format_bytes (live).text);
  if (returned > 0)
    hec_hit_add_value (hit, _ ("Returned to the system"), hec_format_bytes (returned).text);
  if (size == HEC_NONE)
    hec_hit_add_line (hit, "%s", _ ("The heap is first measured when it is collected"));
}

static void
heap_legend (HecLane *lane, const HecTimeline *timeline, HecLegend *legend)
{
  const HecTheme *theme = hec_timeline_get_theme (timeline);
  if (get_peak (lane, HEC_HEAP_SIZE) > 0)
    hec_legend_add (legend, hec_fill_solid (theme->heap_size), _ ("Heap size"),
                    _ ("The memory that the runtime holds for its heap"));
  if (get_peak (lane, HEC_HEAP_BLOCKS) > 0)
    hec_legend_add (legend, get_blocks_fill (theme), _ ("Blocks in use"),
                    _ ("The part of the heap that is not free"));
  if (get_peak (lane, HEC_HEAP_RETURNED) > 0)
    hec_legend_add (legend, hec_fill_solid (theme->text), _ ("Returned to the system"),
                    _ ("Memory that a major collection gave back"));
  if (get_peak (lane, HEC_HEAP_LIVE) > 0)
    hec_legend_add (legend, hec_fill_solid (theme->heap_live), _ ("Live data"),
                    _ ("What survived the last major collection"));
  if (hec_series_value_before (get_gauge (lane, HEC_HEAP_SIZE),
                               lane->log->range.from + hec_range_length (lane->log->range) / 50) ==
      HEC_NONE)
    hec_legend_add (legend, (HecFill){ theme->grid, HEC_PATTERN_HATCHED }, _ ("Not yet measured"),
                    _ ("The heap is first measured when it is collected"));
}

const HecLaneClass hec_heap_lane_class = {
  .id = "heap",
  .title = N_ ("Heap"),
  .description = N_ ("The size of the heap, and the live data within it"),
  .order = HEC_ORDER_HEAP,
  .size = { 1.75, 3.5, 7 },
  .has_scale = TRUE,
  .update = heap_update,
  .draw = heap_draw,
  .hit = heap_hit,
  .legend = heap_legend,
};
