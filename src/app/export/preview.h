/* Shows an image whole, shrunk if need be. */
#pragma once

#include <gtk/gtk.h>

#define HEC_TYPE_PREVIEW (hec_preview_get_type ())
G_DECLARE_FINAL_TYPE (HecPreview, hec_preview, HEC, PREVIEW, GtkDrawingArea)

/* Takes @image, which may be %NULL. */
void hec_preview_take_image (HecPreview *self, cairo_surface_t *image);
