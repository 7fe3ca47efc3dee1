#include "config.h"

#include "app/widgets/canvas-area.h"

typedef struct
{
  HecDocument *document;
  cairo_surface_t *picture;
  gboolean valid;
  const char *pointer_shape;
} HecCanvasAreaPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (HecCanvasArea, hec_canvas_area, GTK_TYPE_DRAWING_AREA)

GtkWidget *
hec_canvas_area_new (GType type, HecDocument *document, const char *name)
{
  HecCanvasArea *self = g_object_new (type, "visible", TRUE, "has-tooltip", TRUE, NULL);
  HecCanvasAreaPrivate *priv = hec_canvas_area_get_instance_private (self);

  priv->document = g_object_ref (document);
  hec_document_connect (document, "lanes-changed", hec_canvas_area_invalidate, self);
  hec_document_connect (document, "cursor-changed", gtk_widget_queue_draw, self);
  hec_document_connect (document, "selection-changed", gtk_widget_queue_draw, self);
  atk_object_set_name (gtk_widget_get_accessible (GTK_WIDGET (self)), name);
  return GTK_WIDGET (self);
}

HecDocument *
hec_canvas_area_get_document (gpointer self)
{
  HecCanvasAreaPrivate *priv = hec_canvas_area_get_instance_private (self);
  return priv->document;
}

HecTimeline *
hec_canvas_area_get_timeline (gpointer self)
{
  HecDocument *document = hec_canvas_area_get_document (self);
  return document != NULL ? hec_document_get_timeline (document) : NULL;
}

void
hec_canvas_area_invalidate (gpointer self)
{
  HecCanvasAreaPrivate *priv = hec_canvas_area_get_instance_private (self);

  priv->valid = FALSE;
  gtk_widget_queue_draw (self);
}

void
hec_canvas_area_set_pointer_shape (gpointer self, const char *name)
{
  HecCanvasAreaPrivate *priv = hec_canvas_area_get_instance_private (self);

  if (g_strcmp0 (name, priv->pointer_shape) == 0)
    return;

  g_autoptr (GdkCursor) cursor =
      name != NULL ? gdk_cursor_new_from_name (gtk_widget_get_display (self), name) : NULL;
  priv->pointer_shape = g_intern_string (name);
  gdk_window_set_cursor (gtk_widget_get_window (self), cursor);
}

static void
update_picture (HecCanvasArea *self)
{
  HecCanvasAreaPrivate *priv = hec_canvas_area_get_instance_private (self);
  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  int width = scale * gtk_widget_get_allocated_width (GTK_WIDGET (self));
  int height = scale * gtk_widget_get_allocated_height (GTK_WIDGET (self));

  if (priv->picture == NULL || cairo_image_surface_get_width (priv->picture) != width ||
      cairo_image_surface_get_height (priv->picture) != height)
    {
      g_clear_pointer (&priv->picture, cairo_surface_destroy);
      priv->picture = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
      cairo_surface_set_device_scale (priv->picture, scale, scale);
    }
  else if (priv->valid)
    return;

  cairo_t *cr = cairo_create (priv->picture);
  HEC_CANVAS_AREA_GET_CLASS (self)->draw_picture (self, cr, scale);
  cairo_destroy (cr);
  priv->valid = TRUE;
}

static gboolean
hec_canvas_area_draw (GtkWidget *widget, cairo_t *cr)
{
  HecCanvasArea *self = HEC_CANVAS_AREA (widget);
  HecCanvasAreaPrivate *priv = hec_canvas_area_get_instance_private (self);
  const HecCanvasAreaClass *klass = HEC_CANVAS_AREA_GET_CLASS (self);

  if (hec_canvas_area_get_timeline (self) == NULL)
    return GDK_EVENT_PROPAGATE;

  update_picture (self);
  cairo_set_source_surface (cr, priv->picture, 0, 0);
  cairo_paint (cr);

  HecOverlay overlay = { hec_document_get_cursor (priv->document),
                         *hec_document_get_selected (priv->document) };
  if (klass->draw_overlay != NULL)
    klass->draw_overlay (self, cr, &overlay);
  return GDK_EVENT_PROPAGATE;
}

static gboolean
hec_canvas_area_query_tooltip (
    GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  if (keyboard || hec_canvas_area_get_timeline (widget) == NULL)
    return FALSE;

  g_autofree char *text =
      HEC_CANVAS_AREA_GET_CLASS (widget)->get_tooltip (HEC_CANVAS_AREA (widget), x, y);
  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
hec_canvas_area_dispose (GObject *object)
{
  HecCanvasAreaPrivate *priv = hec_canvas_area_get_instance_private (HEC_CANVAS_AREA (object));

  hec_document_release (&priv->document, object);
  g_clear_pointer (&priv->picture, cairo_surface_destroy);

  G_OBJECT_CLASS (hec_canvas_area_parent_class)->dispose (object);
}

static void
hec_canvas_area_class_init (HecCanvasAreaClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hec_canvas_area_dispose;
  GTK_WIDGET_CLASS (klass)->draw = hec_canvas_area_draw;
  GTK_WIDGET_CLASS (klass)->query_tooltip = hec_canvas_area_query_tooltip;
}

static void
hec_canvas_area_init (HecCanvasArea *self)
{
  gtk_widget_add_events (GTK_WIDGET (self), GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK |
                                                GDK_POINTER_MOTION_MASK | GDK_LEAVE_NOTIFY_MASK |
                                                GDK_SCROLL_MASK | GDK_SMOOTH_SCROLL_MASK |
                                                GDK_TOUCHPAD_GESTURE_MASK);
}
