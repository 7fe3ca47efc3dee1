#include "config.h"

#include "render/export/export.h"

#include "output/output-file.h"
#include "output/units.h"
#include "render/timeline/timeline-private.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n-lib.h>

static const char *const extensions[] = {
  [HEC_EXPORT_PNG] = ".png", [HEC_EXPORT_SVG] = ".svg", [HEC_EXPORT_PDF] = ".pdf"
};

typedef struct
{
  HecOutputFile *file;
  GError *error;
} Sink;

gboolean
hec_export_format_for_path (const char *path, HecExportFormat *format, GError **error)
{
  const char *extension = strrchr (path, '.');

  for (guint i = 0; extension != NULL && i < G_N_ELEMENTS (extensions); i++)
    if (g_ascii_strcasecmp (extension, extensions[i]) == 0)
      {
        *format = i;
        return TRUE;
      }

  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *printable = hec_printable (name, -1);

  g_set_error (
      error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
      _ ("Cannot tell what kind of picture “%s” should be: end its name with .png, .svg or .pdf"),
      printable);
  return FALSE;
}

gboolean
hec_export_check_width (int width, GError **error)
{
  if (width >= HEC_EXPORT_MIN_WIDTH && width <= HEC_EXPORT_MAX_SIDE)
    return TRUE;
  g_set_error (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
               _ ("A picture’s width must be from %d to %d pixels, not %d"), HEC_EXPORT_MIN_WIDTH,
               HEC_EXPORT_MAX_SIDE, width);
  return FALSE;
}

static gboolean
check_size (gint64 width, gint64 height, GError **error)
{
  if (width <= HEC_EXPORT_MAX_SIDE && height <= HEC_EXPORT_MAX_SIDE &&
      width * height <= HEC_EXPORT_MAX_PIXELS)
    return TRUE;
  g_set_error (
      error, HEC_ERROR, HEC_ERROR_LIMIT,
      _ ("A picture of %s by %s pixels is too large: the limits are %s a side and %s in all"),
      hec_format_count (width).text, hec_format_count (height).text,
      hec_format_count (HEC_EXPORT_MAX_SIDE).text, hec_format_count (HEC_EXPORT_MAX_PIXELS).text);
  return FALSE;
}

static cairo_status_t
write_bytes (void *closure, const unsigned char *data, unsigned int length)
{
  Sink *sink = closure;

  if (sink->error == NULL && hec_output_file_write (sink->file, data, length, &sink->error))
    return CAIRO_STATUS_SUCCESS;
  return CAIRO_STATUS_WRITE_ERROR;
}

static cairo_surface_t *
create_surface (HecExportFormat format, int width, int height, int scale, Sink *sink)
{
  cairo_surface_t *surface;

  if (format == HEC_EXPORT_PNG)
    {
      surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width * scale, height * scale);
      cairo_surface_set_device_scale (surface, scale, scale);
    }
  else if (format == HEC_EXPORT_SVG)
    {
      surface = cairo_svg_surface_create_for_stream (write_bytes, sink, width, height);
      cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PX);
    }
  else
    {
      surface = cairo_pdf_surface_create_for_stream (write_bytes, sink, width, height);
      cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATOR, "Hecscope");
    }
  return surface;
}

int
hec_picture_get_title_height (const HecPicture *picture, const HecCanvas *canvas)
{
  return canvas->line * (picture->subtitle != NULL ? 7 : 5) / 2;
}

static void
draw_picture (HecCanvas *canvas, const HecPicture *picture)
{
  const HecTheme *theme = canvas->theme;
  HecRect box = { HEC_MARGIN, canvas->line * 0.6, picture->width - 2 * HEC_MARGIN,
                  canvas->line * 1.4 };

  hec_canvas_set_color (canvas, theme->background, 1);
  cairo_paint (canvas->cr);
  hec_canvas_text (canvas, picture->title, box, HEC_FONT_TITLE, HEC_ALIGN_START, theme->text);
  box.y += canvas->line * 1.25;
  if (picture->subtitle != NULL)
    hec_canvas_text (canvas, picture->subtitle, box, HEC_FONT_NORMAL, HEC_ALIGN_START,
                     theme->dim_text);

  cairo_translate (canvas->cr, 0, hec_picture_get_title_height (picture, canvas));
  picture->draw (canvas, picture->width, picture->height, picture->user_data);
}

static cairo_status_t
draw_on (cairo_surface_t *surface, HecCanvas *canvas, const HecPicture *picture, int scale)
{
  cairo_t *cr = cairo_create (surface);

  hec_canvas_begin (canvas, cr, scale);
  draw_picture (canvas, picture);
  hec_canvas_end (canvas);

  cairo_status_t status = cairo_status (cr);
  cairo_destroy (cr);
  return status;
}

static gboolean
check_status (cairo_status_t status, GError **error)
{
  if (status != CAIRO_STATUS_SUCCESS)
    g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED, _ ("Could not draw the picture: %s"),
                 cairo_status_to_string (status));
  return status == CAIRO_STATUS_SUCCESS;
}

cairo_surface_t *
hec_picture_render (const HecPicture *picture, GError **error)
{
  g_autoptr (HecCanvas) canvas = hec_canvas_new (picture->theme);
  int height = hec_picture_get_title_height (picture, canvas) + picture->height;
  int scale = MAX (picture->scale, 1);

  if (!hec_export_check_width (picture->width, error) ||
      !check_size ((gint64) picture->width * scale, (gint64) height * scale, error))
    return NULL;

  cairo_surface_t *surface = create_surface (HEC_EXPORT_PNG, picture->width, height, scale, NULL);

  if (!check_status (draw_on (surface, canvas, picture, scale), error))
    g_clear_pointer (&surface, cairo_surface_destroy);
  return surface;
}

gboolean
hec_export_picture (const HecPicture *picture,
                    const char *path,
                    const char *const *inputs,
                    GError **error)
{
  g_autoptr (HecCanvas) canvas = hec_canvas_new (picture->theme);
  int height = hec_picture_get_title_height (picture, canvas) + picture->height;
  HecExportFormat format;

  if (!hec_export_format_for_path (path, &format, error) ||
      !hec_export_check_width (picture->width, error))
    return FALSE;

  int scale = format == HEC_EXPORT_PNG ? MAX (picture->scale, 1) : 1;
  if (!check_size ((gint64) picture->width * scale, (gint64) height * scale, error))
    return FALSE;

  g_autoptr (HecOutputFile) file = hec_output_file_open (path, inputs, error);
  if (file == NULL)
    return FALSE;

  Sink sink = { file, NULL };
  cairo_surface_t *surface = create_surface (format, picture->width, height, scale, &sink);
  cairo_status_t status = draw_on (surface, canvas, picture, scale);

  if (status == CAIRO_STATUS_SUCCESS && format == HEC_EXPORT_PNG)
    status = cairo_surface_write_to_png_stream (surface, write_bytes, &sink);
  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);

  if (sink.error != NULL)
    {
      g_propagate_error (error, sink.error);
      return FALSE;
    }
  return check_status (status, error) && hec_output_file_commit (file, error);
}
