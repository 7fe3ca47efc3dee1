/* The pointer on a group's header: a click on its title folds it, a drag moves it, and a drag on
 * its lower edge resizes it. */
#include "config.h"

#include "app/timeline/lane-controls.h"

#include <math.h>

/* In logical pixels. */
#define DRAG_THRESHOLD 5
#define EDGE_REACH 4

static HecTimeline *
get_timeline (HecLaneControls *self)
{
  return hec_document_get_timeline (self->document);
}

/* Returns: the group whose header is at a position, or HEC_NONE */
static gint
find_header (HecLaneControls *self, double x, double y)
{
  g_auto (HecHit) hit = { 0 };

  hec_timeline_hit (get_timeline (self), hec_document_get_view (self->document), x, y, &hit);
  return hit.header;
}

static gboolean
is_on_edge (HecLaneControls *self, guint index, double y)
{
  HecRect rect = hec_timeline_get_group_rect (get_timeline (self), index);

  return !hec_timeline_get_group (get_timeline (self), index)->is_folded &&
         y >= rect.y + rect.height - EDGE_REACH;
}

static gboolean
on_button_press (HecLaneControls *self, GdkEventButton *event)
{
  gint index = find_header (self, event->x, event->y);

  self->shows_focus = FALSE;
  if (index == HEC_NONE || event->button == GDK_BUTTON_MIDDLE)
    return GDK_EVENT_PROPAGATE;

  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  hec_lane_controls_set_group (self, index);
  self->drag = HEC_HEADER_RELEASED;
  self->press_y = event->y;
  self->first_height = hec_timeline_get_group_rect (get_timeline (self), index).height;

  if (gdk_event_triggers_context_menu ((GdkEvent *) event) ||
      hec_rect_contains (hec_timeline_get_group_button (get_timeline (self), index), event->x,
                         event->y))
    hec_lane_controls_pop_up (self);
  else if (event->type == GDK_BUTTON_PRESS)
    self->drag = is_on_edge (self, index, event->y) ? HEC_HEADER_RESIZING : HEC_HEADER_PRESSED;
  else if (is_on_edge (self, index, event->y))
    g_action_group_activate_action (self->actions, "reset-size", NULL);
  return GDK_EVENT_STOP;
}

/* Returns: the first group whose middle is below @y, or one past the last */
static guint
find_drop (HecTimeline *timeline, double y)
{
  guint index = 0;

  for (; index < hec_timeline_count_groups (timeline); index++)
    {
      HecRect rect = hec_timeline_get_group_rect (timeline, index);

      if (y < rect.y + rect.height / 2)
        break;
    }
  return index;
}

static gboolean
hover (HecLaneControls *self, double x, double y)
{
  gint index =
      x < hec_document_get_view (self->document)->left ? find_header (self, x, y) : HEC_NONE;

  if (index == HEC_NONE)
    return GDK_EVENT_PROPAGATE;
  hec_document_set_pointer (self->document, x);
  hec_timeline_view_hover (self->view, x, y);
  hec_canvas_area_set_pointer_shape (self->view, is_on_edge (self, index, y) ? "row-resize" : NULL);
  return GDK_EVENT_STOP;
}

static gboolean
on_motion (HecLaneControls *self, GdkEventMotion *event)
{
  gint index = hec_lane_controls_get_group (self);

  /* A drag that began on the plot goes on over the headers. */
  if (self->drag == HEC_HEADER_RELEASED || index == HEC_NONE)
    return (event->state & (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK)) == 0 &&
           hover (self, event->x, event->y);

  if (self->drag == HEC_HEADER_PRESSED && fabs (event->y - self->press_y) >= DRAG_THRESHOLD)
    self->drag = HEC_HEADER_MOVING;

  if (self->drag == HEC_HEADER_MOVING)
    {
      self->before = find_drop (get_timeline (self), event->y);
      hec_canvas_area_set_pointer_shape (self->view, "grabbing");
    }
  else if (self->drag == HEC_HEADER_RESIZING)
    {
      hec_timeline_resize_group (get_timeline (self), index,
                                 fmax (self->first_height + event->y - self->press_y, 1));
      hec_document_lanes_changed (self->document);
    }
  if (self->drag != HEC_HEADER_PRESSED)
    hec_timeline_view_hover (self->view, -1, -1);
  return GDK_EVENT_STOP;
}

static gboolean
is_on_title (HecLaneControls *self, guint index, double y)
{
  HecRect button = hec_timeline_get_group_button (get_timeline (self), index);

  return y < button.y + button.height + EDGE_REACH;
}

static gboolean
on_button_release (HecLaneControls *self, GdkEventButton *event)
{
  gint index = hec_lane_controls_get_group (self);
  guint drag = self->drag;

  self->drag = HEC_HEADER_RELEASED;
  if (drag == HEC_HEADER_RELEASED || index == HEC_NONE)
    return GDK_EVENT_PROPAGATE;

  if (drag == HEC_HEADER_PRESSED && is_on_title (self, index, event->y))
    g_action_group_activate_action (self->actions, "fold", NULL);
  else if (drag == HEC_HEADER_MOVING)
    {
      hec_timeline_move_group (get_timeline (self), index, self->before);
      hec_document_lanes_changed (self->document);
    }
  hover (self, event->x, event->y);
  return GDK_EVENT_STOP;
}

void
hec_lane_controls_connect_pointer (HecLaneControls *self)
{
  g_signal_connect_swapped (self->view, "button-press-event", G_CALLBACK (on_button_press), self);
  g_signal_connect_swapped (self->view, "motion-notify-event", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (self->view, "button-release-event", G_CALLBACK (on_button_release),
                            self);
}
