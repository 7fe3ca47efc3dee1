/* All capabilities in one graph. */
#include "config.h"

#include "output/units.h"
#include "render/lanes/default-lanes.h"
#include "render/timeline/states.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  HecLane lane;
  HecStateTimes totals;
} ActivityLane;

static gboolean
activity_update (HecLane *lane)
{
  hec_states_total (lane->log, HEC_NONE, lane->log->range, &((ActivityLane *) lane)->totals);
  return TRUE;
}

static void
activity_draw (HecLane *lane, HecDrawing *drawing, HecRect rect)
{
  guint n_capabilities = lane->log->capabilities->len;

  hec_states_draw (drawing, rect, hec_drawing_sample_all (drawing), n_capabilities);
  if (n_capabilities > 0)
    hec_drawing_draw_axis (drawing, rect, hec_format_count (n_capabilities).text);
  if (!hec_log_records (lane->log, HEC_CLASS_SCHEDULER))
    {
      g_autofree char *why = hec_states_explain_unknown (lane->log);
      hec_drawing_draw_note (drawing, rect, why);
    }
}

static void
activity_hit (HecLane *lane, const HecProbe *probe, HecHit *hit)
{
  hec_states_describe (lane->log, hit);
}

static void
activity_legend (HecLane *lane, const HecTheme *theme, HecLegend *legend)
{
  hec_states_add_to_legend (lane->log, &((ActivityLane *) lane)->totals, theme, legend);
}

const HecLaneClass hec_activity_lane_class = {
  .id = "activity",
  .title = N_ ("Activity"),
  .description = N_ ("How many of the program’s processors were in each state"),
  .order = HEC_ORDER_ACTIVITY,
  .size = { 2.25, 5, 9 },
  .instance_size = sizeof (ActivityLane),
  .update = activity_update,
  .draw = activity_draw,
  .hit = activity_hit,
  .legend = activity_legend,
};
