/* Arrows between capabilities. Where there are too many to tell apart, a sample is drawn. */
#include "config.h"

#include "output/units.h"
#include "render/lanes/lanes.h"

#include <glib/gi18n-lib.h>

/* In logical pixels. */
#define PIXELS_PER_ARROW 6
#define REACH 3.0

/* Told of an arrow that is drawn. */
typedef struct Visitor Visitor;
struct Visitor
{
  void (*visit) (Visitor *self, const HecLink *link, double from_y, double to_y);
  HecTimeline *timeline;
  HecDrawing *drawing;

  /* While looking for the nearest. */
  const HecProbe *probe;
  const HecLink *nearest;
  double distance;
  double top;
  double bottom;
};

/* Arrows keep off the labels in the middle of a row, and one within a row slopes down it. */
static void
place_link (const HecLink *link, gpointer user_data)
{
  Visitor *visitor = user_data;
  HecRect from, to;

  if (hec_timeline_get_capability_rect (visitor->timeline, link->from_capability, &from) &&
      hec_timeline_get_capability_rect (visitor->timeline, link->to_capability, &to))
    visitor->visit (visitor, link, from.y + from.height * (to.y > from.y ? 0.75 : 0.25),
                    to.y + to.height * (to.y > from.y ? 0.25 : 0.75));
}

static gboolean
visit_links (const HecLane *lane, const HecViewport *view, Visitor *visitor)
{
  return hec_links_sample (hec_annotation_lane_subject (lane), hec_viewport_range (view),
                           view->width / PIXELS_PER_ARROW, place_link, visitor);
}

static void
draw_link (Visitor *visitor, const HecLink *link, double from_y, double to_y)
{
  const HecTheme *theme = visitor->drawing->theme;
  gboolean is_picked =
      link->thread != HEC_NONE && link->thread == visitor->drawing->options->highlighted_thread;

  hec_drawing_draw_arrow (visitor->drawing, link->from, from_y, link->to, to_y,
                          is_picked ? theme->accent : theme->dim_text);
}

static void
link_draw_across (HecLane *lane, HecDrawing *drawing, HecRect area)
{
  Visitor visitor = { draw_link, drawing->timeline, drawing };
  double line = drawing->canvas->line;
  HecRect first;

  if (hec_timeline_get_capability_rect (drawing->timeline, 0, &first) &&
      !visit_links (lane, drawing->view, &visitor))
    hec_canvas_tag (drawing->canvas, _ ("Zoom in to see every arrow"), area.x + area.width,
                    (HecRect){ area.x, area.y, area.width, line + 4 }, drawing->theme->background);
}

static void
measure_link (Visitor *visitor, const HecLink *link, double from_y, double to_y)
{
  const HecProbe *probe = visitor->probe;
  double distance = hec_arrow_distance (
      hec_arrow_place (probe->view, link->from, from_y, link->to, to_y), probe->x, probe->y);

  if (distance < visitor->distance)
    {
      visitor->nearest = link;
      visitor->distance = distance;
      visitor->top = MIN (from_y, to_y);
      visitor->bottom = MAX (from_y, to_y);
    }
}

static gboolean
link_hit_across (HecLane *lane, const HecProbe *probe, HecHit *hit)
{
  Visitor visitor = { measure_link, probe->timeline, .probe = probe, .distance = REACH };

  visit_links (lane, probe->view, &visitor);
  if (visitor.nearest == NULL)
    return FALSE;

  const HecLink *link = visitor.nearest;
  hec_hit_add_line (hit, "%s", link->label);
  hec_hit_set_thing (hit, hec_link_range (link));
  if (link->size != HEC_NONE)
    hec_hit_add_value (hit, _ ("Size"), hec_format_count (link->size).text);
  if (link->thread != HEC_NONE)
    {
      g_autofree char *name = hec_thread_name (lane->log, link->thread);
      hec_hit_add_value (hit, _ ("Wakes"), name);
    }
  if (link->to < link->from)
    hec_hit_add_line (hit, "%s", _ ("It ends before it starts, so the two clocks disagree"));
  hit->lane = lane;
  hit->capability = link->to_capability;
  hit->thread = link->thread;
  hit->y = visitor.top;
  hit->height = visitor.bottom - visitor.top;
  return TRUE;
}

const HecLaneClass hec_link_lane_class = {
  .id = "arrows",
  .title = N_ ("Arrows"),
  .order = HEC_ORDER_COUNTERS + 1,
  .instance_size = sizeof (HecAnnotationLane),
  .draw_across = link_draw_across,
  .hit_across = link_hit_across,
  .finalize = hec_annotation_lane_finalize,
};
