#include "render/canvas/canvas-private.h"

#include <math.h>

#define CORNER_RADIUS 3.0

HecCanvas *
hec_canvas_new (const HecTheme *theme)
{
  HecCanvas *self = g_new0 (HecCanvas, 1);

  self->own_theme = *theme;
  self->theme = &self->own_theme;
  self->scale = 1;
  self->line = (int) ceil (theme->font_size * 1.23);
  self->texts = hec_text_cache_new ();
  self->pixels = g_array_new (FALSE, FALSE, sizeof (guint32));
  return self;
}

void
hec_canvas_free (HecCanvas *self)
{
  hec_text_cache_free (self->texts);
  g_array_unref (self->pixels);
  g_free (self);
}

void
hec_canvas_begin (HecCanvas *self, cairo_t *cr, double scale)
{
  cairo_surface_type_t type = cairo_surface_get_type (cairo_get_target (cr));

  self->cr = cr;
  self->scale = scale;
  self->is_vector = type == CAIRO_SURFACE_TYPE_SVG || type == CAIRO_SURFACE_TYPE_PDF;
  cairo_save (cr);
}

void
hec_canvas_end (HecCanvas *self)
{
  cairo_new_path (self->cr);
  cairo_restore (g_steal_pointer (&self->cr));
}

void
hec_canvas_set_color (HecCanvas *self, HecColor color, double alpha)
{
  cairo_set_source_rgba (self->cr, (color >> 16 & 0xff) / 255.0, (color >> 8 & 0xff) / 255.0,
                         (color & 0xff) / 255.0, alpha);
}

void
hec_canvas_set_fill (HecCanvas *self, HecFill fill)
{
  if (fill.pattern == HEC_PATTERN_SOLID)
    {
      hec_canvas_set_color (self, fill.color, 1);
      return;
    }

  int zoom = self->is_vector ? 4 : (int) ceil (self->scale);
  int side = HEC_PATTERN_PERIOD * zoom;
  cairo_surface_t *tile = cairo_image_surface_create (CAIRO_FORMAT_RGB24, side, side);
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (tile);
  int stride = cairo_image_surface_get_stride (tile) / 4;
  cairo_matrix_t matrix;

  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      pixels[y * stride + x] = hec_fill_pixel (fill, self->theme->background, x, y, zoom);
  cairo_surface_mark_dirty (tile);

  cairo_set_source_surface (self->cr, tile, 0, 0);
  cairo_matrix_init_scale (&matrix, zoom, zoom);
  cairo_pattern_set_matrix (cairo_get_source (self->cr), &matrix);
  cairo_pattern_set_extend (cairo_get_source (self->cr), CAIRO_EXTEND_REPEAT);
  cairo_surface_destroy (tile);
}

HecFill
hec_fill_for_key (const HecTheme *theme, const char *key)
{
  const struct
  {
    const char *key;
    HecColor color;
  } colors[] = {
    { "running", theme->states[HEC_STATE_RUNNING] },
    { "gc", theme->states[HEC_STATE_GC_WORK] },
    { "no-work", theme->states[HEC_STATE_IDLE] },
    { "sync", theme->sync },
    { "flush", theme->flush },
    { "foreign", theme->foreign },
    { "runnable", theme->runnable },
    { "blocked", theme->blocked },
    { "waiting", theme->waiting },
    { "sleep", theme->waiting },
    { "io", theme->waiting },
  };

  for (guint i = 0; i < G_N_ELEMENTS (colors); i++)
    if (g_str_equal (key, colors[i].key))
      return hec_fill_solid (colors[i].color);
  return (HecFill){ theme->states[HEC_STATE_UNKNOWN], HEC_PATTERN_HATCHED };
}

double
hec_canvas_snap (const HecCanvas *self, double position)
{
  return round (position * self->scale) / self->scale;
}

void
hec_canvas_rectangle (HecCanvas *self, HecRect rect)
{
  double x = hec_canvas_snap (self, rect.x);
  double y = hec_canvas_snap (self, rect.y);

  cairo_rectangle (self->cr, x, y,
                   fmax (hec_canvas_snap (self, rect.x + rect.width) - x, 1 / self->scale),
                   fmax (hec_canvas_snap (self, rect.y + rect.height) - y, 1 / self->scale));
}

void
hec_canvas_fill (HecCanvas *self, HecRect rect, HecColor color, double alpha)
{
  hec_canvas_set_color (self, color, alpha);
  hec_canvas_rectangle (self, rect);
  cairo_fill (self->cr);
}

void
hec_canvas_fill_rounded (HecCanvas *self, HecRect rect, HecColor color, double alpha)
{
  double radius = fmin (CORNER_RADIUS, fmin (rect.width, rect.height) / 2);
  double left = hec_canvas_snap (self, rect.x) + radius;
  double top = hec_canvas_snap (self, rect.y) + radius;
  double right = hec_canvas_snap (self, rect.x + rect.width) - radius;
  double bottom = hec_canvas_snap (self, rect.y + rect.height) - radius;

  cairo_new_sub_path (self->cr);
  cairo_arc (self->cr, right, top, radius, -G_PI_2, 0);
  cairo_arc (self->cr, right, bottom, radius, 0, G_PI_2);
  cairo_arc (self->cr, left, bottom, radius, G_PI_2, G_PI);
  cairo_arc (self->cr, left, top, radius, G_PI, 3 * G_PI_2);
  hec_canvas_set_color (self, color, alpha);
  cairo_fill (self->cr);
}

void
hec_canvas_outline (HecCanvas *self, HecRect rect, double thickness, HecColor color)
{
  double right = rect.x + rect.width - thickness;
  double bottom = rect.y + rect.height - thickness;

  hec_canvas_rectangle (self, (HecRect){ rect.x, rect.y, rect.width, thickness });
  hec_canvas_rectangle (self, (HecRect){ rect.x, bottom, rect.width, thickness });
  hec_canvas_rectangle (self, (HecRect){ rect.x, rect.y, thickness, rect.height });
  hec_canvas_fill (self, (HecRect){ right, rect.y, thickness, rect.height }, color, 1);
}

void
hec_canvas_push_clip (HecCanvas *self, HecRect rect)
{
  cairo_save (self->cr);
  hec_canvas_rectangle (self, rect);
  cairo_clip (self->cr);
}
