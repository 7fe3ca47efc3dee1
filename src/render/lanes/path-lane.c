/* The critical path of the selected span, or of the selected thread in the selected range. */
#include "config.h"

#include "render/lanes/cause-lanes.h"
#include "render/lanes/span-lane.h"

#include <glib/gi18n-lib.h>

/* In logical pixels. */
#define MIN_BAR_WIDTH 6

typedef struct
{
  HecLane lane;
  HecPath *path;
  HecRangeSet *states[HEC_N_PATH_STATES];
} PathLane;

static HecFill
state_fill (const HecTheme *theme, HecPathState state)
{
  return hec_fill_for_key (theme, hec_path_state_name (state));
}

/* Returns: (nullable): the first step that ends after @time */
static const HecPathStep *
find_step (const HecPath *path, HecTime time)
{
  gsize index = HEC_ARRAY_COUNT_BEFORE (path->steps, HecPathStep, range.to, time + 1);

  return index < path->steps->len ? &g_array_index (path->steps, HecPathStep, index) : NULL;
}

static void
label_step (const HecPath *path, HecDrawing *drawing, HecRect bar, const HecPathStep *step)
{
  HecFill fill = state_fill (drawing->theme, step->state);

  if (fill.pattern != HEC_PATTERN_SOLID || !hec_drawing_wants_label (drawing, bar))
    return;

  const char *state = hec_path_state_title (step->state);
  g_autofree char *name = hec_path_name_step (path, step);
  g_autofree char *both =
      step->thread != HEC_NONE ? g_strdup_printf (_ ("%s: %s"), name, state) : g_strdup (name);
  g_autofree char *all =
      g_strdup_printf ("%s · %s", both, hec_format_duration (hec_range_length (step->range)).text);

  hec_drawing_label_bar (drawing, bar, fill.color, (const char *[]){ all, both, name, NULL });
}

static void
path_draw (HecLane *lane, HecDrawing *drawing, HecRect rect)
{
  const PathLane *self = (PathLane *) lane;
  HecRange view = hec_viewport_range (drawing->view);
  HecTime stride = MIN_BAR_WIDTH * hec_viewport_resolution (drawing->view);
  HecFill fills[HEC_N_PATH_STATES];
  const HecPathStep *step;

  for (HecPathState state = 0; state < HEC_N_PATH_STATES; state++)
    fills[state] = state_fill (drawing->theme, state);
  hec_drawing_draw_sets (drawing, rect, self->states, fills, HEC_N_PATH_STATES, 0);
  for (HecTime time = view.from; time < view.to && (step = find_step (self->path, time)) != NULL;
       time = MAX (time + stride, step->range.to))
    {
      HecRect bar = hec_drawing_bar (drawing, rect, step->range);

      if (bar.width < MIN_BAR_WIDTH)
        continue;
      hec_drawing_draw_edge (drawing, bar);
      label_step (self->path, drawing, bar, step);
    }
}

/* A step leads to the pause, the span or the thread that it blames. */
static void
path_hit (HecLane *lane, const HecProbe *probe, HecHit *hit)
{
  const HecPath *path = ((PathLane *) lane)->path;
  const HecPathStep *step = find_step (path, probe->time);

  if (step == NULL || step->range.from > probe->time)
    {
      hec_hit_add_line (hit, "%s", path->message);
      return;
    }

  g_autofree char *name = hec_path_name_step (path, step);
  hec_hit_add_value (hit, name, hec_path_state_title (step->state));
  hec_hit_set_thing (hit, step->range);
  hit->thread = step->thread;
  if (step->pause != HEC_NONE)
    hit->place = (HecPlace){ hec_collection_pause (hec_log_collection (lane->log, step->pause)),
                             HEC_NONE, HEC_NONE, HEC_PLACE_PAUSE, step->pause };
  else if (step->span != HEC_NONE)
    {
      HecSpan span = hec_spans_get (path->spans, step->span);

      hit->place = (HecPlace){ span.range, HEC_NONE, span.thread, HEC_PLACE_SPAN, step->span };
    }
}

static void
path_legend (HecLane *lane, const HecTimeline *timeline, HecLegend *legend)
{
  const PathLane *self = (PathLane *) lane;

  for (HecPathState state = 0; state < HEC_N_PATH_STATES; state++)
    {
      HecTime time = hec_range_set_overlap (self->states[state], self->path->range);
      g_autofree char *label =
          g_strdup_printf ("%s %s", hec_path_state_title (state), hec_format_duration (time).text);

      if (time > 0)
        hec_legend_add (legend, state_fill (hec_timeline_get_theme (timeline), state), label,
                        self->path->message);
    }
}

static void
path_finalize (HecLane *lane)
{
  PathLane *self = (PathLane *) lane;

  hec_path_unref (self->path);
  for (HecPathState state = 0; state < HEC_N_PATH_STATES; state++)
    hec_range_set_free (self->states[state]);
}

static const HecLaneClass path_lane_class = {
  .id = "path",
  .title = N_ ("Critical path"),
  .description = N_ ("Whom the selection was waiting for at each moment, and what they were doing"),
  .order = HEC_ORDER_THREADS + 5,
  .size = { 1.5, 1.75, 2 },
  .instance_size = sizeof (PathLane),
  .draw = path_draw,
  .hit = path_hit,
  .legend = path_legend,
  .finalize = path_finalize,
};

static gboolean
path_applies (const HecLog *log, const HecLaneWishes *wishes)
{
  const HecPlace *place = &wishes->selected;

  return (place->kind == HEC_PLACE_SPAN || place->kind == HEC_PLACE_THREAD) &&
         hec_range_length (place->range) > 0 && hec_log_records (log, HEC_CLASS_SCHEDULER);
}

static gboolean
path_make (HecAnswers *answers,
           const HecLaneWishes *wishes,
           GPtrArray *lanes,
           HecMonitor *monitor,
           GError **error)
{
  HecPath *path = hec_answers_explain (answers, &wishes->selected, monitor, error);

  if (path == NULL)
    return FALSE;

  PathLane *self = hec_lane_new (&path_lane_class, hec_answers_get_log (answers));
  self->path = path;
  for (HecPathState state = 0; state < HEC_N_PATH_STATES; state++)
    self->states[state] = hec_range_set_new ();
  for (guint i = 0; i < path->steps->len; i++)
    {
      const HecPathStep *step = &g_array_index (path->steps, HecPathStep, i);

      hec_range_set_add (self->states[step->state], step->range);
    }
  g_ptr_array_add (lanes, self);
  if (wishes->selected.kind != HEC_PLACE_SPAN)
    return TRUE;

  const HecSpanLayout *layout = hec_answers_get (answers, &hec_span_layout_answer, monitor, error);
  if (layout != NULL)
    self->lane.follows = hec_span_lanes_find_group (layout, wishes->selected.index);
  return layout != NULL;
}

const HecLaneSource hec_path_lanes = { path_applies, path_make,
                                       1 << HEC_PLACE_SPAN | 1 << HEC_PLACE_THREAD,
                                       .reveals = "path" };
