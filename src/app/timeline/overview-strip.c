#include "config.h"

#include "app/timeline/overview-strip.h"

#include "app/widgets/scroll.h"
#include "render/timeline/overview.h"

#include <glib/gi18n-lib.h>

#define EDGE_REACH 5

typedef enum
{
  GRIP_NONE,
  GRIP_FRAME,
  GRIP_EDGE,
  GRIP_OUTSIDE,
} Grip;

struct _HecOverviewStrip
{
  HecCanvasArea parent_instance;

  Grip grip;
  HecTime anchor; /* The edge that stays; or, for the frame, how far from its middle it is held. */
};

G_DEFINE_FINAL_TYPE (HecOverviewStrip, hec_overview_strip, HEC_TYPE_CANVAS_AREA)

static const HecViewport *
get_view (gpointer self)
{
  return hec_document_get_view (hec_canvas_area_get_document (self));
}

static Grip
find_grip (const HecViewport *view, double x, HecTime *anchor)
{
  HecViewport strip = hec_overview_viewport (view);
  HecRange range = hec_viewport_range (view);
  double left = hec_viewport_x_of (&strip, range.from);
  double right = hec_viewport_x_of (&strip, range.to);
  gboolean has_edges = right - left > 4 * EDGE_REACH;

  *anchor = 0;
  if (x < left - EDGE_REACH || x > right + EDGE_REACH)
    return x >= strip.left ? GRIP_OUTSIDE : GRIP_NONE;

  if (has_edges && (x < left + EDGE_REACH || x > right - EDGE_REACH))
    {
      *anchor = x < left + EDGE_REACH ? range.to : range.from;
      return GRIP_EDGE;
    }

  /* A frame around everything cannot move, so a drag draws a new one. */
  if (view->span >= strip.span)
    {
      *anchor = hec_viewport_time_at (&strip, x);
      return GRIP_EDGE;
    }
  *anchor = hec_viewport_time_at (&strip, x) - (view->from + view->span / 2);
  return GRIP_FRAME;
}

static void
drag_to (HecOverviewStrip *self, double x)
{
  HecViewport view = *get_view (self);
  HecViewport strip = hec_overview_viewport (&view);
  HecTime time = hec_viewport_time_at (&strip, x);

  if (self->grip != GRIP_EDGE)
    hec_viewport_center (&view, time - self->anchor);
  else if (fabs (x - hec_viewport_x_of (&strip, self->anchor)) >= EDGE_REACH)
    hec_viewport_show (&view, (HecRange){ MIN (time, self->anchor), MAX (time, self->anchor) });
  hec_document_move (hec_canvas_area_get_document (self), &view);
}

static gboolean
hec_overview_strip_button_press_event (GtkWidget *widget, GdkEventButton *event)
{
  HecOverviewStrip *self = HEC_OVERVIEW_STRIP (widget);

  if (event->button != GDK_BUTTON_PRIMARY)
    return GDK_EVENT_PROPAGATE;

  self->grip = find_grip (get_view (self), event->x, &self->anchor);
  if (self->grip == GRIP_OUTSIDE)
    drag_to (self, event->x);
  return GDK_EVENT_STOP;
}

static gboolean
hec_overview_strip_button_release_event (GtkWidget *widget, GdkEventButton *event)
{
  HEC_OVERVIEW_STRIP (widget)->grip = GRIP_NONE;
  return GDK_EVENT_STOP;
}

static gboolean
hec_overview_strip_motion_notify_event (GtkWidget *widget, GdkEventMotion *event)
{
  static const char *const shapes[] = {
    [GRIP_FRAME] = "grab", [GRIP_EDGE] = "col-resize", [GRIP_OUTSIDE] = NULL
  };
  HecOverviewStrip *self = HEC_OVERVIEW_STRIP (widget);
  HecTime anchor;

  if (self->grip != GRIP_NONE)
    drag_to (self, event->x);
  else
    hec_canvas_area_set_pointer_shape (self,
                                       shapes[find_grip (get_view (self), event->x, &anchor)]);
  return GDK_EVENT_STOP;
}

static gboolean
hec_overview_strip_scroll_event (GtkWidget *widget, GdkEventScroll *event)
{
  HecDocument *document = hec_canvas_area_get_document (widget);
  const HecViewport *view = get_view (widget);
  double dx, dy;

  hec_scroll_get_deltas (event, &dx, &dy);
  if (event->state & gtk_widget_get_modifier_mask (widget, GDK_MODIFIER_INTENT_PRIMARY_ACCELERATOR))
    hec_document_zoom (document, hec_scroll_zoom_factor (dy), view->left + view->width / 2.0);
  else if (dx + dy != 0)
    hec_document_pan (document, (dx + dy) * HEC_SCROLL_PIXELS);
  return GDK_EVENT_STOP;
}

static void
hec_overview_strip_draw_picture (HecCanvasArea *area, cairo_t *cr, double scale)
{
  hec_overview_draw (hec_canvas_area_get_timeline (area), cr, get_view (area), scale);
}

static void
hec_overview_strip_draw_overlay (HecCanvasArea *area, cairo_t *cr, HecOverlay *overlay)
{
  hec_overview_draw_overlay (hec_canvas_area_get_timeline (area), cr, get_view (area), overlay);
}

static char *
hec_overview_strip_get_tooltip (HecCanvasArea *area, double x, double y)
{
  if (HEC_OVERVIEW_STRIP (area)->grip != GRIP_NONE)
    return NULL;
  return hec_overview_tooltip (hec_canvas_area_get_timeline (area), get_view (area), x);
}

static void
fit_height (GtkWidget *self)
{
  gtk_widget_set_size_request (self, -1,
                               hec_overview_get_height (hec_canvas_area_get_timeline (self)));
}

GtkWidget *
hec_overview_strip_new (HecDocument *document)
{
  GtkWidget *self =
      hec_canvas_area_new (HEC_TYPE_OVERVIEW_STRIP, document, _ ("Overview of the whole run"));

  hec_document_connect (document, "lanes-changed", fit_height, self);
  hec_document_connect (document, "view-changed", gtk_widget_queue_draw, self);
  return self;
}

static void
hec_overview_strip_class_init (HecOverviewStripClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  HecCanvasAreaClass *area_class = HEC_CANVAS_AREA_CLASS (klass);

  widget_class->button_press_event = hec_overview_strip_button_press_event;
  widget_class->button_release_event = hec_overview_strip_button_release_event;
  widget_class->motion_notify_event = hec_overview_strip_motion_notify_event;
  widget_class->scroll_event = hec_overview_strip_scroll_event;
  area_class->draw_picture = hec_overview_strip_draw_picture;
  area_class->draw_overlay = hec_overview_strip_draw_overlay;
  area_class->get_tooltip = hec_overview_strip_get_tooltip;
}

static void
hec_overview_strip_init (HecOverviewStrip *self)
{
}
