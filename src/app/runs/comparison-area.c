#include "config.h"

#include "app/runs/comparison-area.h"

#include "app/widgets/desktop-theme.h"
#include "app/widgets/scroll.h"
#include "render/comparison/comparison-picture.h"

#include <glib/gi18n-lib.h>

struct _HecComparisonArea
{
  GtkDrawingArea parent_instance;

  HecComparison *comparison; /* nullable, as is the next */
  HecComparisonPicture *picture;
  GtkGesture *drag;
  double dragged; /* How far the drag had come when the view last followed it. */
};

G_DEFINE_FINAL_TYPE (HecComparisonArea, hec_comparison_area, GTK_TYPE_DRAWING_AREA)

static HecViewport *
get_view (HecComparisonArea *self)
{
  return hec_comparison_picture_get_view (self->picture);
}

static int
lay_out (HecComparisonArea *self, int width)
{
  if (self->picture == NULL)
    return 0;
  return hec_comparison_picture_layout (self->picture, MAX (width, HEC_EXPORT_MIN_WIDTH));
}

static void
make_picture (HecComparisonArea *self)
{
  HecTheme theme;

  g_clear_pointer (&self->picture, hec_comparison_picture_free);
  hec_desktop_theme_init (&theme, GTK_WIDGET (self));
  if (self->comparison != NULL)
    self->picture = hec_comparison_picture_new (self->comparison, &theme);
  lay_out (self, gtk_widget_get_allocated_width (GTK_WIDGET (self)));
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

HecComparisonArea *
hec_comparison_area_new (void)
{
  return g_object_new (HEC_TYPE_COMPARISON_AREA, "can-focus", TRUE, "has-tooltip", TRUE, NULL);
}

void
hec_comparison_area_set_comparison (HecComparisonArea *self, HecComparison *comparison)
{
  g_clear_pointer (&self->comparison, hec_comparison_unref);
  self->comparison = comparison != NULL ? hec_comparison_ref (comparison) : NULL;
  make_picture (self);
}

HecRange
hec_comparison_area_get_range (HecComparisonArea *self)
{
  return hec_viewport_range (get_view (self));
}

static void
hec_comparison_area_style_updated (GtkWidget *widget)
{
  HecComparisonArea *self = HEC_COMPARISON_AREA (widget);

  GTK_WIDGET_CLASS (hec_comparison_area_parent_class)->style_updated (widget);
  if (self->picture == NULL)
    return;

  HecRange range = hec_comparison_area_get_range (self);

  make_picture (self);
  hec_viewport_show (get_view (self), range);
}

static GtkSizeRequestMode
hec_comparison_area_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
hec_comparison_area_get_height_for_width (GtkWidget *widget, int width, int *least, int *natural)
{
  *least = *natural = lay_out (HEC_COMPARISON_AREA (widget), width);
}

static gboolean
hec_comparison_area_draw (GtkWidget *widget, cairo_t *cr)
{
  HecComparisonArea *self = HEC_COMPARISON_AREA (widget);
  int width = gtk_widget_get_allocated_width (widget);

  if (self->picture == NULL)
    return GDK_EVENT_PROPAGATE;

  /* GTK may have asked about other widths since it gave this one. */
  int height = lay_out (self, width);

  hec_comparison_picture_draw (self->picture, cr, gtk_widget_get_scale_factor (widget));
  if (gtk_widget_has_visible_focus (widget))
    gtk_render_focus (gtk_widget_get_style_context (widget), cr, 0, 0, width, height);
  return GDK_EVENT_PROPAGATE;
}

static gboolean
hec_comparison_area_query_tooltip (
    GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  HecComparisonArea *self = HEC_COMPARISON_AREA (widget);

  if (keyboard || self->picture == NULL)
    return FALSE;

  g_autofree char *text = hec_comparison_picture_get_tooltip (self->picture, x, y);

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static gboolean
move_view (HecComparisonArea *self, double zoom_notches, double x, double pan_pixels)
{
  if (self->picture == NULL)
    return GDK_EVENT_PROPAGATE;

  if (zoom_notches != 0)
    hec_viewport_zoom (get_view (self), hec_scroll_zoom_factor (zoom_notches), x);
  if (pan_pixels != 0)
    hec_viewport_pan (get_view (self), pan_pixels);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return GDK_EVENT_STOP;
}

/* The plain wheel is left to scroll the picture. */
static gboolean
hec_comparison_area_scroll_event (GtkWidget *widget, GdkEventScroll *event)
{
  HecComparisonArea *self = HEC_COMPARISON_AREA (widget);
  GdkModifierType primary =
      gtk_widget_get_modifier_mask (widget, GDK_MODIFIER_INTENT_PRIMARY_ACCELERATOR);
  double dx, dy;

  hec_scroll_get_deltas (event, &dx, &dy);
  if (event->state & primary)
    return move_view (self, dy, event->x, 0);
  if (event->state & GDK_SHIFT_MASK)
    return move_view (self, 0, 0, (dx + dy) * HEC_SCROLL_PIXELS);
  return fabs (dx) > fabs (dy) && move_view (self, 0, 0, dx * HEC_SCROLL_PIXELS);
}

static gboolean
hec_comparison_area_key_press_event (GtkWidget *widget, GdkEventKey *event)
{
  HecComparisonArea *self = HEC_COMPARISON_AREA (widget);
  double middle = gtk_widget_get_allocated_width (widget) / 2.0;

  switch (self->picture != NULL ? event->keyval : GDK_KEY_VoidSymbol)
    {
    case GDK_KEY_plus:
    case GDK_KEY_equal:
    case GDK_KEY_KP_Add:
      return move_view (self, -1, middle, 0);
    case GDK_KEY_minus:
    case GDK_KEY_KP_Subtract:
      return move_view (self, 1, middle, 0);
    case GDK_KEY_Left:
      return move_view (self, 0, 0, -HEC_SCROLL_PIXELS);
    case GDK_KEY_Right:
      return move_view (self, 0, 0, HEC_SCROLL_PIXELS);
    case GDK_KEY_0:
      hec_viewport_show (get_view (self), get_view (self)->bounds);
      return move_view (self, 0, 0, 0);
    default:
      return GTK_WIDGET_CLASS (hec_comparison_area_parent_class)->key_press_event (widget, event);
    }
}

static void
on_drag_begin (HecComparisonArea *self)
{
  self->dragged = 0;
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
on_drag_update (HecComparisonArea *self, double dx)
{
  move_view (self, 0, 0, self->dragged - dx);
  self->dragged = dx;
}

static void
hec_comparison_area_dispose (GObject *object)
{
  HecComparisonArea *self = HEC_COMPARISON_AREA (object);

  g_clear_object (&self->drag);
  g_clear_pointer (&self->picture, hec_comparison_picture_free);
  g_clear_pointer (&self->comparison, hec_comparison_unref);

  G_OBJECT_CLASS (hec_comparison_area_parent_class)->dispose (object);
}

static void
hec_comparison_area_class_init (HecComparisonAreaClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hec_comparison_area_dispose;
  widget_class->style_updated = hec_comparison_area_style_updated;
  widget_class->get_request_mode = hec_comparison_area_get_request_mode;
  widget_class->get_preferred_height_for_width = hec_comparison_area_get_height_for_width;
  widget_class->draw = hec_comparison_area_draw;
  widget_class->query_tooltip = hec_comparison_area_query_tooltip;
  widget_class->scroll_event = hec_comparison_area_scroll_event;
  widget_class->key_press_event = hec_comparison_area_key_press_event;
}

static void
hec_comparison_area_init (HecComparisonArea *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  gtk_widget_add_events (widget, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK |
                                     GDK_POINTER_MOTION_MASK | GDK_SCROLL_MASK |
                                     GDK_SMOOTH_SCROLL_MASK);
  atk_object_set_name (gtk_widget_get_accessible (widget), _ ("The runs on one time axis"));
  self->drag = gtk_gesture_drag_new (widget);
  g_signal_connect_swapped (self->drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (self->drag, "drag-update", G_CALLBACK (on_drag_update), self);
}
