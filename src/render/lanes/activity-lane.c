/* All capabilities in one graph. */
#include "config.h"

#include "output/units.h"
#include "render/lanes/default-lanes.h"
#include "render/timeline/states.h"

#include <glib/gi18n-lib.h>

/* In logical pixels. */
#define MIN_LEVEL_SPACING 7

/* With no state recorded at all, one line is enough to say so. */
static gboolean
activity_update (HecLane *lane)
{
  lane->has_scale = hec_states_are_recorded (lane->log);
  lane->size = lane->has_scale ? lane->klass->size : HEC_NOTE_LANE_SIZE;
  return lane->log->capabilities->len > 0 ||
         !hec_log_records (lane->log, HEC_CLASS_HEAP_PROFILE | HEC_CLASS_TIME_PROFILE);
}

/* A line for each capability, or for every second or fourth where there are many. */
static void
draw_levels (HecDrawing *drawing, HecRect rect, guint n_capabilities)
{
  guint step = 1;

  while (rect.height * step / n_capabilities < MIN_LEVEL_SPACING && step < n_capabilities)
    step *= 2;
  for (guint level = step; level < n_capabilities; level += step)
    hec_canvas_fill (drawing->canvas,
                     (HecRect){ rect.x,
                                rect.y + rect.height * (n_capabilities - level) / n_capabilities,
                                rect.width, 1 / drawing->canvas->scale },
                     drawing->theme->text, 0.18);
}

static void
activity_draw (HecLane *lane, HecDrawing *drawing, HecRect rect)
{
  guint n_capabilities = lane->log->capabilities->len;
  g_autofree char *why = hec_log_records (lane->log, HEC_CLASS_SCHEDULER)
                             ? NULL
                             : hec_states_explain_unknown (lane->log);

  if (!lane->has_scale)
    {
      hec_drawing_draw_not_recorded (drawing, rect, why);
      return;
    }
  hec_states_draw (drawing, rect, hec_drawing_sample_all (drawing), HEC_NONE);
  if (n_capabilities > 0)
    {
      draw_levels (drawing, rect, n_capabilities);
      hec_drawing_draw_axis (drawing, rect, n_capabilities, HEC_UNIT_COUNT);
    }
}

static void
activity_hit (HecLane *lane, const HecProbe *probe, HecHit *hit)
{
  hec_states_describe (probe->timeline, hit);
}

static void
activity_legend (HecLane *lane, const HecTimeline *timeline, HecLegend *legend)
{
  if (!lane->has_scale)
    return;
  hec_states_add_to_legend (timeline, legend);
  if (!hec_log_records (lane->log, HEC_CLASS_SCHEDULER))
    {
      g_autofree char *why = hec_states_explain_unknown (lane->log);

      hec_legend_add_note (legend, why, NULL);
    }
}

const HecLaneClass hec_activity_lane_class = {
  .id = "activity",
  .title = N_ ("Activity"),
  .description = N_ ("How many of the program’s processors were in each state"),
  .order = HEC_ORDER_ACTIVITY,
  .size = { 2.25, 4.5, 8 },
  .update = activity_update,
  .draw = activity_draw,
  .hit = activity_hit,
  .legend = activity_legend,
};
