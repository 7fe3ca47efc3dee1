/* The base of widgets that show a picture of a document.
 *
 * The costly picture is kept in an image at the screen's scale, so that hovering and selecting
 * repaint only what lies over it. No function of the class is called until there is a log. */
#pragma once

#include "app/document/document.h"

#include <gtk/gtk.h>

#define HEC_TYPE_CANVAS_AREA (hec_canvas_area_get_type ())
G_DECLARE_DERIVABLE_TYPE (HecCanvasArea, hec_canvas_area, HEC, CANVAS_AREA, GtkDrawingArea)

struct _HecCanvasAreaClass
{
  GtkDrawingAreaClass parent_class;

  /* Paints every pixel. It is called again after "lanes-changed", a resize or invalidation. */
  void (*draw_picture) (HecCanvasArea *self, cairo_t *cr, double scale);

  /* Nullable. It is called for every frame, with the cursor and selection in @overlay. */
  void (*draw_overlay) (HecCanvasArea *self, cairo_t *cr, HecOverlay *overlay);

  /* Returns: (transfer full) (nullable): plain text */
  char *(*get_tooltip) (HecCanvasArea *self, double x, double y);
};

/* @name is what a screen reader calls it. */
GtkWidget *hec_canvas_area_new (GType type, HecDocument *document, const char *name);
HecDocument *hec_canvas_area_get_document (gpointer self);

/* Returns: (transfer none) (nullable): that of the document */
HecTimeline *hec_canvas_area_get_timeline (gpointer self);
void hec_canvas_area_invalidate (gpointer self);

/* @name is a CSS cursor such as "grab", or %NULL for the usual one. */
void hec_canvas_area_set_pointer_shape (gpointer self, const char *name);
