/* One capability. Its columns are true shares at every zoom; the intervals that are wide enough to
 * see are then given edges and labels. */
#include "config.h"

#include "analysis/runtimes/annotations.h"
#include "eventlog/stop-reason.h"
#include "render/lanes/default-lanes.h"
#include "render/timeline/states.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The lines of text that many capabilities share, before each is made thinner. */
#define SHARED_LINES 36.0

/* In logical pixels. */
#define MIN_EDGED_WIDTH 6
#define MIN_EDGED_HEIGHT 8

/* How many times in a frame the lanes together may look up an interval. */
#define MAX_LOOKUPS 2400.0

typedef struct
{
  HecDrawing *drawing;
  guint capability;
  HecRect rect;
  const HecStateTimes *columns;
} Row;

static const HecTrack *
get_track (const HecLane *lane)
{
  return hec_log_capability (lane->log, lane->capability)->track;
}

static gboolean
capability_update (HecLane *lane)
{
  double share = SHARED_LINES / lane->log->capabilities->len;

  hec_lane_take_name (lane, hec_capability_name (lane->log, lane->capability));
  lane->size.min = CLAMP (share / 4, 0.125, lane->klass->size.min);
  lane->size.natural = CLAMP (share, 0.25, lane->klass->size.natural);
  return hec_states_are_recorded (lane->log) || hec_log_has_annotations (lane->log);
}

static gboolean
is_highlighted (const HecDrawing *drawing, const HecInterval *interval)
{
  return interval->thread != HEC_NONE && interval->thread == drawing->options->highlighted_thread;
}

static gboolean
add_highlight (const HecInterval *interval, gpointer user_data)
{
  const Row *row = user_data;

  if (is_highlighted (row->drawing, interval))
    hec_canvas_rectangle (row->drawing->canvas,
                          hec_drawing_bar (row->drawing, row->rect, interval->range));
  return TRUE;
}

/* Labels the foreign calls or flushes that are found at steps of a label's width through @range.
 * Returns: whether there was one wide enough */
static gboolean
label_side_work (const Row *row, HecSideWork work, HecRange range)
{
  HecDrawing *drawing = row->drawing;
  const HecRangeSet *set = hec_timeline_get_side_work (drawing->timeline, row->capability, work);
  HecTime stride = drawing->canvas->line * hec_viewport_resolution (drawing->view);
  HecTime end = MIN (range.to, hec_viewport_range (drawing->view).to);
  gboolean found = FALSE;
  gsize index = 0;

  for (HecTime time = MAX (range.from, drawing->view->from);
       set != NULL && time < end &&
       (index = hec_range_set_find (set, time, index)) < set->items->len;)
    {
      HecRange item = g_array_index (set->items, HecRangeSetItem, index).range;
      HecRect bar = hec_drawing_bar (
          drawing, row->rect, (HecRange){ MAX (item.from, range.from), MIN (item.to, range.to) });

      if (bar.width >= drawing->canvas->line)
        {
          hec_drawing_label_bar (drawing, bar, hec_side_work_fill (drawing->theme, work).color,
                                 (const char *[]){ hec_side_work_name (work), NULL });
          found = TRUE;
        }
      time = MAX (item.to, time + stride);
    }
  return found;
}

/* A bar too narrow for a thread's name still has room for its number. */
static void
label_run (HecDrawing *drawing, HecRect bar, HecColor color, guint32 thread)
{
  g_autofree char *name =
      bar.width >= 2 * drawing->canvas->line || drawing->canvas->recorder != NULL
          ? hec_thread_name (drawing->log, thread)
          : NULL;
  char number[16];
  const char *labels[] = { name, number, NULL };

  g_snprintf (number, sizeof number, "%u", thread);
  if (bar.width > 10 * drawing->canvas->line)
    labels[1] = NULL;
  hec_drawing_label_bar (drawing, bar, color, labels + (name == NULL));
}

static gboolean
decorate (const HecInterval *interval, gpointer user_data)
{
  const Row *row = user_data;
  HecDrawing *drawing = row->drawing;
  HecRect bar = hec_drawing_bar (drawing, row->rect, interval->range);
  HecFill fill = hec_state_fill (drawing->theme, interval->state);
  const char *state = hec_state_name (drawing->log, interval->state);

  if (bar.width < MIN_EDGED_WIDTH)
    return TRUE;
  if (is_highlighted (drawing, interval))
    fill.color = drawing->theme->accent;
  if (interval->state == HEC_STATE_RUNNING)
    hec_drawing_draw_edge (drawing, bar);
  if (!hec_drawing_wants_label (drawing, bar) ||
      label_side_work (row, HEC_SIDE_FLUSH, interval->range))
    return TRUE;

  if (interval->state == HEC_STATE_IDLE)
    label_side_work (row, HEC_SIDE_FOREIGN, interval->range);
  else if (interval->thread != HEC_NONE)
    label_run (drawing, bar, fill.color, (guint32) interval->thread);
  else if (fill.pattern == HEC_PATTERN_SOLID)
    hec_drawing_label_bar (drawing, bar, fill.color, (const char *[]){ state, NULL });
  else if (bar.width > 12 * drawing->canvas->line)
    hec_drawing_draw_note (drawing, bar, state);
  return TRUE;
}

/* Whether the column at @time holds one state alone, as it must within any wide interval. */
static gboolean
is_uniform (const Row *row, HecTime time)
{
  const HecViewport *view = row->drawing->view;
  guint n_columns = row->drawing->capability_columns.n;
  guint column = (guint) ((double) (time - view->from) / (double) view->span * n_columns);
  int n_states = 0;

  for (guint state = 0; state < HEC_N_STATES; state++)
    n_states += row->columns[MIN (column, n_columns - 1)].time[state] > 0;
  return n_states == 1;
}

/* Visits every interval in view if there are few. Otherwise it visits those found at steps of at
 * least @min_step pixels, among which is every interval a little wider than a step. */
static void
visit_intervals (const HecLane *lane, Row *row, double min_step, HecIntervalFunc func)
{
  const HecViewport *view = row->drawing->view;
  HecRange range = hec_viewport_range (view);
  double lookups = fmin (MAX_LOOKUPS / lane->log->capabilities->len, view->width / min_step);
  HecTime step = MAX ((HecTime) ((double) view->span / lookups), 1);
  HecInterval interval;

  /* A lookup costs as much as walking past this many intervals. */
  if ((double) hec_track_estimate_intervals (get_track (lane), range) < 200 + 16 * lookups)
    {
      hec_track_foreach (get_track (lane), range, func, row);
      return;
    }
  for (HecTime time = range.from; time < range.to;)
    {
      /* Steps are counted from time 0, so that panning finds the same intervals. */
      HecTime next = (time / step + 1) * step;

      if ((min_step <= 1 || is_uniform (row, time)) &&
          hec_track_interval_at (get_track (lane), time, &interval))
        {
          func (&interval, row);
          next = MAX (next, interval.range.to);
        }
      time = next;
    }
}

static void
capability_draw (HecLane *lane, HecDrawing *drawing, HecRect rect)
{
  Row row = { drawing, lane->capability, rect,
              hec_drawing_sample_capability (drawing, lane->capability) };

  hec_states_draw (drawing, rect, row.columns, lane->capability);
  if (drawing->options->highlighted_thread != HEC_NONE)
    {
      visit_intervals (lane, &row, 1, add_highlight);
      hec_canvas_set_color (drawing->canvas, drawing->theme->accent, 1);
      cairo_fill (drawing->canvas->cr);
    }
  if (rect.height >= MIN_EDGED_HEIGHT)
    visit_intervals (lane, &row, 2 * MIN_EDGED_WIDTH, decorate);
}

static void
describe_interval (const HecLane *lane, const HecInterval *interval, HecHit *hit)
{
  g_autofree char *thread =
      interval->thread != HEC_NONE ? hec_thread_lane_name (lane->log, interval->thread) : NULL;

  hit->thread = interval->thread;
  hec_hit_add_value (hit, lane->name,
                     thread != NULL ? thread : hec_state_name (lane->log, interval->state));
  hec_hit_set_thing (hit, interval->range);
  if (interval->stop_reason != HEC_NONE)
    {
      g_autofree char *reason = hec_stop_reason_describe (interval->stop_reason);
      hec_hit_add_value (hit, _ ("Stopped"), reason);
    }
  if (interval->state == HEC_STATE_UNKNOWN)
    {
      g_autofree char *why = hec_states_explain_unknown (lane->log);
      hec_hit_add_line (hit, "%s", why);
    }
}

/* Returns: whether the pointer is on a stretch of @work within @interval, which it then describes
 */
static gboolean
hit_side_work (const HecLane *lane,
               const HecProbe *probe,
               HecSideWork work,
               const HecInterval *interval,
               HecHit *hit)
{
  const HecRangeSet *set = hec_timeline_get_side_work (probe->timeline, lane->capability, work);

  if (set == NULL || hec_range_set_overlap (set, probe->pixel) < hec_range_length (probe->pixel))
    return FALSE;

  HecRange range =
      g_array_index (set->items, HecRangeSetItem, hec_range_set_find (set, probe->pixel.from, 0))
          .range;
  hec_hit_add_value (hit, lane->name, hec_side_work_name (work));
  hec_hit_set_thing (hit, (HecRange){ MAX (range.from, interval->range.from),
                                      MIN (range.to, interval->range.to) });
  return TRUE;
}

static void
capability_hit (HecLane *lane, const HecProbe *probe, HecHit *hit)
{
  HecInterval interval;

  if (hec_track_interval_at (get_track (lane), probe->time, &interval) &&
      hec_range_length (interval.range) >= hec_range_length (probe->pixel))
    {
      if (!hit_side_work (lane, probe, HEC_SIDE_FLUSH, &interval, hit) &&
          !(interval.state == HEC_STATE_IDLE &&
            hit_side_work (lane, probe, HEC_SIDE_FOREIGN, &interval, hit)))
        describe_interval (lane, &interval, hit);
      return;
    }
  hec_hit_add_line (hit, "%s", lane->name);
  hec_states_describe (probe->timeline, hit);
}

static void
capability_legend (HecLane *lane, const HecTimeline *timeline, HecLegend *legend)
{
  /* One key serves for all the lanes. */
  if (legend->entries->len == 0)
    hec_states_add_to_legend (timeline, legend);
}

const HecLaneClass hec_capability_lane_class = {
  .id = "capabilities",
  .title = N_ ("Capabilities"),
  .description = N_ ("What one of the program’s processors was doing"),
  .order = HEC_ORDER_CAPABILITIES,
  .size = { 1.25, 2, 3.5 },
  .update = capability_update,
  .draw = capability_draw,
  .hit = capability_hit,
  .legend = capability_legend,
};
