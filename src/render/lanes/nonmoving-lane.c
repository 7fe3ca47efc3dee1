/* What one process's non-moving collector is doing. */
#include "config.h"

#include "output/units.h"
#include "render/lanes/profile-lanes.h"

#include <glib/gi18n-lib.h>

/* The share of a column that a phase gets however short it is. */
#define MIN_SHARE 0.25F

typedef struct
{
  HecLane lane;
  HecNonmoving *nonmoving;
} NonmovingLane;

static const HecNonmovingProcess *
get_process (const HecLane *lane)
{
  return &((const NonmovingLane *) lane)->nonmoving->processes[lane->process];
}

static HecColor
get_color (const HecTheme *theme, HecNonmovingPhase phase)
{
  return theme->nonmoving[phase];
}

static const char *
get_meaning (HecNonmovingPhase phase)
{
  if (phase == HEC_PHASE_SYNC)
    return _ ("The program is stopped while marking is finished");
  if (phase == HEC_PHASE_MARK)
    return _ ("Live data is being found, while the program runs");
  return _ ("Dead data is being freed, while the program runs");
}

/* Returns: whether @phase is on at any time in @range, and if so first as @found */
static gboolean
find_phase (const HecLane *lane, HecNonmovingPhase phase, HecRange range, HecRange *found)
{
  const HecRangeSet *set = get_process (lane)->phases[phase];
  gsize index = hec_range_set_find (set, range.from, 0);

  if (index >= set->items->len)
    return FALSE;
  *found = g_array_index (set->items, HecRangeSetItem, index).range;
  return found->from < range.to;
}

static gboolean
nonmoving_update (HecLane *lane)
{
  for (guint phase = 0; phase < HEC_N_PHASES; phase++)
    if (get_process (lane)->phases[phase]->items->len > 0)
      return TRUE;
  return FALSE;
}

static void
draw_labels (HecLane *lane, HecDrawing *drawing, HecRect rect, HecNonmovingPhase phase)
{
  HecRange rest = hec_viewport_range (drawing->view), found;
  HecTime pixel = hec_viewport_resolution (drawing->view);

  for (; rest.from < rest.to && find_phase (lane, phase, rest, &found);
       rest.from = MAX (found.to, rest.from + pixel))
    {
      HecRect bar = hec_drawing_bar (drawing, rect, found);

      if (!hec_drawing_wants_label (drawing, bar))
        continue;

      g_autofree char *longer =
          g_strdup_printf ("%s · %s", hec_nonmoving_phase_name (phase),
                           hec_format_duration (hec_range_length (found)).text);
      hec_drawing_label_bar (drawing, bar, get_color (drawing->theme, phase),
                             (const char *[]){ longer, hec_nonmoving_phase_name (phase), NULL });
    }
}

static void
nonmoving_draw (HecLane *lane, HecDrawing *drawing, HecRect rect)
{
  HecFill fills[HEC_N_PHASES];

  for (guint phase = 0; phase < HEC_N_PHASES; phase++)
    fills[phase] = hec_fill_solid (get_color (drawing->theme, phase));
  hec_drawing_draw_sets (drawing, rect, get_process (lane)->phases, fills, HEC_N_PHASES, MIN_SHARE);
  for (guint phase = 0; phase < HEC_N_PHASES && !drawing->options->hide_labels; phase++)
    draw_labels (lane, drawing, rect, phase);
}

static void
describe (const HecLane *lane, HecNonmovingPhase phase, HecRange range, HecHit *hit)
{
  const HecSeries *marked = get_process (lane)->marked;
  gint64 before = hec_series_value_before (marked, range.from + 1);
  gint64 objects = hec_series_value_before (marked, range.to + 1) - MAX (before, 0);

  hec_hit_add_line (hit, "%s", hec_nonmoving_phase_name (phase));
  hec_hit_set_thing (hit, range);
  if (objects > 0)
    hec_hit_add_value (hit, _ ("Objects marked"), hec_format_count (objects).text);
  hec_hit_add_line (hit, "%s", get_meaning (phase));
}

static void
nonmoving_hit (HecLane *lane, const HecProbe *probe, HecHit *hit)
{
  const HecRange places[] = { probe->pixel, probe->nearby };
  HecRange found;

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    for (guint phase = 0; phase < HEC_N_PHASES; phase++)
      if (find_phase (lane, phase, places[i], &found))
        {
          describe (lane, phase, found, hit);
          return;
        }
  hec_hit_add_line (hit, "%s", _ ("The non-moving collector is at rest"));
}

static void
nonmoving_legend (HecLane *lane, const HecTimeline *timeline, HecLegend *legend)
{
  const HecTheme *theme = hec_timeline_get_theme (timeline);
  for (guint phase = 0; phase < HEC_N_PHASES; phase++)
    if (get_process (lane)->phases[phase]->items->len > 0)
      hec_legend_add (legend, hec_fill_solid (get_color (theme, phase)),
                      hec_nonmoving_phase_name (phase), get_meaning (phase));
}

static void
nonmoving_finalize (HecLane *lane)
{
  hec_nonmoving_unref (((NonmovingLane *) lane)->nonmoving);
}

static const HecLaneClass nonmoving_class = {
  .id = "nonmoving",
  .title = N_ ("Non-moving"),
  .description = N_ ("The phases of the non-moving collector. Only its syncs stop the program"),
  .order = HEC_ORDER_PAUSES + 10,
  .size = { 1.25, 1.5, 2 },
  .instance_size = sizeof (NonmovingLane),
  .update = nonmoving_update,
  .draw = nonmoving_draw,
  .hit = nonmoving_hit,
  .legend = nonmoving_legend,
  .finalize = nonmoving_finalize,
};

HecLane *
hec_nonmoving_lane_new (const HecLog *log, guint process, HecNonmoving *nonmoving)
{
  NonmovingLane *self = hec_lane_new (&nonmoving_class, log);

  self->lane.process = (gint) process;
  self->nonmoving = hec_nonmoving_ref (nonmoving);
  return &self->lane;
}
