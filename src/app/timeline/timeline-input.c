#include "config.h"

#include "app/timeline/timeline-input.h"

#include "app/document/places.h"
#include "app/widgets/scroll.h"

/* In pixels. */
#define DRAG_THRESHOLD 4
#define EDGE_REACH 4

typedef enum
{
  DRAG_NONE,
  DRAG_UNDECIDED, /* A click, unless the pointer moves. */
  DRAG_SELECT,
  DRAG_PAN,
} Drag;

struct HecTimelineInput
{
  HecTimelineView *view;
  HecDocument *document;
  GtkGesture *pinch;
  double pinch_scale;

  Drag drag;
  double x; /* Of the press; while panning, of the last motion. */
  double y;
  HecTime anchor; /* The end of the selection that stays. */
};

static HecTime
time_at (HecTimelineInput *self, double x)
{
  return hec_viewport_time_at (hec_document_get_view (self->document), x);
}

static void
find_hit (HecTimelineInput *self, double x, double y, HecHit *hit)
{
  hec_timeline_hit (hec_document_get_timeline (self->document),
                    hec_document_get_view (self->document), x, y, hit);
}

/* Returns: the far end of the selection if @x is on one of its edges, or HEC_NONE */
static HecTime
find_opposite_edge (HecTimelineInput *self, double x)
{
  const HecViewport *view = hec_document_get_view (self->document);
  HecRange selection = hec_document_get_selection (self->document);

  if (!hec_document_has_selection (self->document))
    return HEC_NONE;
  if (fabs (hec_viewport_x_of (view, selection.to) - x) <= EDGE_REACH)
    return selection.from;
  if (fabs (hec_viewport_x_of (view, selection.from) - x) <= EDGE_REACH)
    return selection.to;
  return HEC_NONE;
}

static void
click (HecTimelineInput *self)
{
  HecRange selection = hec_document_get_selection (self->document);
  HecTime time = time_at (self, self->x);
  g_auto (HecHit) hit = { 0 };

  find_hit (self, self->x, self->y, &hit);
  hec_document_set_cursor (self->document, time);

  HecPlace place = hec_hit_get_place (&hit);
  gboolean is_inside = time >= selection.from && time <= selection.to;

  /* A click within the selection keeps its range, and so can ask about a thread in that range. */
  if (place.kind == HEC_PLACE_RANGE)
    place = hec_range_place (is_inside ? selection : (HecRange){ 0 });
  else if (place.kind == HEC_PLACE_THREAD && !is_inside)
    hec_document_select (self->document, 0, 0);
  hec_document_select_place (self->document, &place);
}

static void
zoom_to_thing (HecTimelineInput *self, double x, double y)
{
  g_auto (HecHit) hit = { 0 };

  find_hit (self, x, y, &hit);
  if (hit.is_thing)
    hec_document_frame (self->document, hit.range);
  else
    hec_document_zoom (self->document, 8, x);
}

static void
begin_selection (HecTimelineInput *self, gboolean from_cursor)
{
  HecTime cursor = hec_document_get_cursor (self->document);
  HecTime edge = find_opposite_edge (self, self->x);

  if (from_cursor && cursor != HEC_NONE)
    {
      self->drag = DRAG_SELECT;
      self->anchor = cursor;
      hec_document_select (self->document, cursor, time_at (self, self->x));
      return;
    }
  self->drag = DRAG_UNDECIDED;
  self->anchor = edge != HEC_NONE ? edge : time_at (self, self->x);
}

static gboolean
on_button_press (HecTimelineInput *self, GdkEventButton *event)
{
  gboolean on_plot = event->x >= hec_document_get_view (self->document)->left;
  gboolean handled;

  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  self->drag = DRAG_NONE;
  self->x = event->x;
  self->y = event->y;

  if (gdk_event_triggers_context_menu ((GdkEvent *) event))
    g_signal_emit_by_name (self->view, "popup-menu", &handled);
  else if (event->button == GDK_BUTTON_MIDDLE)
    self->drag = DRAG_PAN;
  else if (event->button != GDK_BUTTON_PRIMARY || !on_plot)
    return GDK_EVENT_PROPAGATE;
  else if (event->type == GDK_2BUTTON_PRESS)
    zoom_to_thing (self, event->x, event->y);
  else if (event->type == GDK_BUTTON_PRESS)
    begin_selection (self, (event->state & GDK_SHIFT_MASK) != 0);
  return GDK_EVENT_STOP;
}

static void
hover (HecTimelineInput *self, double x, double y)
{
  hec_timeline_view_hover (self->view, x, y);
  hec_canvas_area_set_pointer_shape (
      self->view, find_opposite_edge (self, x) != HEC_NONE ? "col-resize" : NULL);
}

static gboolean
on_button_release (HecTimelineInput *self, GdkEventButton *event)
{
  if (self->drag == DRAG_UNDECIDED)
    click (self);
  self->drag = DRAG_NONE;
  hover (self, event->x, event->y);
  return GDK_EVENT_STOP;
}

static void
drag_view (HecTimelineInput *self, double x, double y)
{
  if (x != self->x)
    hec_document_pan (self->document, self->x - x);
  hec_timeline_view_scroll_by (self->view, self->y - y);
  self->x = x;
  self->y = y;
}

static gboolean
on_motion (HecTimelineInput *self, GdkEventMotion *event)
{
  hec_document_set_pointer (self->document, event->x);
  if (self->drag == DRAG_UNDECIDED && fabs (event->x - self->x) >= DRAG_THRESHOLD)
    self->drag = DRAG_SELECT;

  if (self->drag == DRAG_NONE || self->drag == DRAG_UNDECIDED)
    {
      hover (self, event->x, event->y);
      return GDK_EVENT_PROPAGATE;
    }

  hec_timeline_view_hover (self->view, -1, -1);
  hec_canvas_area_set_pointer_shape (self->view,
                                     self->drag == DRAG_PAN ? "grabbing" : "col-resize");
  if (self->drag == DRAG_PAN)
    drag_view (self, event->x, event->y);
  else
    hec_document_select (self->document, self->anchor, time_at (self, event->x));
  return GDK_EVENT_STOP;
}

static gboolean
on_leave (HecTimelineInput *self)
{
  hec_document_set_pointer (self->document, -1);
  hec_timeline_view_hover (self->view, -1, -1);
  return GDK_EVENT_PROPAGATE;
}

static gboolean
on_scroll (HecTimelineInput *self, GdkEventScroll *event)
{
  double dx, dy;

  hec_scroll_get_deltas (event, &dx, &dy);
  if (event->state & gtk_widget_get_modifier_mask (GTK_WIDGET (self->view),
                                                   GDK_MODIFIER_INTENT_PRIMARY_ACCELERATOR))
    hec_document_zoom (self->document, hec_scroll_zoom_factor (dy), event->x);
  else if ((event->state & GDK_SHIFT_MASK) && dx + dy != 0)
    hec_document_pan (self->document, (dx + dy) * HEC_SCROLL_PIXELS);
  else if (fabs (dx) > fabs (dy))
    hec_document_pan (self->document, dx * HEC_SCROLL_PIXELS);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (HecTimelineInput *self)
{
  self->drag = DRAG_NONE;
  self->pinch_scale = 1;
}

/* @scale counts from the start of the gesture. */
static void
on_pinch (HecTimelineInput *self, double scale)
{
  double x, y;

  if (scale <= 0 || !gtk_gesture_get_bounding_box_center (self->pinch, &x, &y))
    return;
  hec_document_zoom (self->document, scale / self->pinch_scale, x);
  self->pinch_scale = scale;
}

HecTimelineInput *
hec_timeline_input_new (HecTimelineView *view)
{
  HecTimelineInput *self = g_new0 (HecTimelineInput, 1);

  self->view = view;
  self->document = hec_canvas_area_get_document (view);
  self->pinch = gtk_gesture_zoom_new (GTK_WIDGET (view));

  g_signal_connect_swapped (view, "button-press-event", G_CALLBACK (on_button_press), self);
  g_signal_connect_swapped (view, "button-release-event", G_CALLBACK (on_button_release), self);
  g_signal_connect_swapped (view, "motion-notify-event", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (view, "leave-notify-event", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (view, "scroll-event", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (self->pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect_swapped (self->pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  return self;
}

void
hec_timeline_input_free (HecTimelineInput *self)
{
  g_signal_handlers_disconnect_by_data (self->view, self);
  g_object_unref (self->pinch);
  g_free (self);
}
