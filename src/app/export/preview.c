#include "app/export/preview.h"

#include <math.h>

struct _HecPreview
{
  GtkDrawingArea parent_instance;

  cairo_surface_t *image;
};

G_DEFINE_FINAL_TYPE (HecPreview, hec_preview, GTK_TYPE_DRAWING_AREA)

void
hec_preview_take_image (HecPreview *self, cairo_surface_t *image)
{
  g_clear_pointer (&self->image, cairo_surface_destroy);
  self->image = image;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
hec_preview_draw (GtkWidget *widget, cairo_t *cr)
{
  cairo_surface_t *image = HEC_PREVIEW (widget)->image;
  double scale;

  if (image == NULL)
    return GDK_EVENT_PROPAGATE;
  cairo_surface_get_device_scale (image, &scale, NULL);

  double width = cairo_image_surface_get_width (image) / scale;
  double height = cairo_image_surface_get_height (image) / scale;
  double room_x = gtk_widget_get_allocated_width (widget) - 2;
  double room_y = gtk_widget_get_allocated_height (widget) - 2;
  double zoom = fmin (1, fmin (room_x / width, room_y / height));

  cairo_translate (cr, 1 + floor ((room_x - width * zoom) / 2),
                   1 + floor ((room_y - height * zoom) / 2));
  cairo_set_source_rgba (cr, 0.5, 0.5, 0.5, 0.5);
  cairo_rectangle (cr, -1, -1, ceil (width * zoom) + 2, ceil (height * zoom) + 2);
  cairo_fill (cr);
  cairo_scale (cr, zoom, zoom);
  cairo_set_source_surface (cr, image, 0, 0);
  cairo_paint (cr);
  return GDK_EVENT_PROPAGATE;
}

static void
hec_preview_finalize (GObject *object)
{
  g_clear_pointer (&HEC_PREVIEW (object)->image, cairo_surface_destroy);

  G_OBJECT_CLASS (hec_preview_parent_class)->finalize (object);
}

static void
hec_preview_class_init (HecPreviewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hec_preview_finalize;
  GTK_WIDGET_CLASS (klass)->draw = hec_preview_draw;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), ATK_ROLE_IMAGE);
}

static void
hec_preview_init (HecPreview *self)
{
}
