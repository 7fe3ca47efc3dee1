/* Stacked columns. Cairo is slow at thousands of slivers and leaves seams between them, so for a
 * screen they are written straight into pixels. A vector file gets one outline for each layer. */
#include "render/canvas/canvas-private.h"

#include <math.h>

/* Heights are counted in parts of a pixel. */
#define PARTS 256

/* A stack lower than this, in logical pixels, would read as stripes: its colours are mixed. */
#define MIN_PILED_HEIGHT 6

/* In a pixel's unused byte. Those without it take the colour of the pixel below. */
#define WRITTEN 0xff000000

/* Rows are padded to a multiple of this many pixels, which is a cache line. */
#define GROUP 16

typedef guint32 Pixels __attribute__ ((vector_size (16), aligned (4), may_alias));

typedef struct
{
  guint32 *pixels; /* The canvas's. */
  int width;
  int height;
  gssize stride;
} Image;

/* A column, being filled from the bottom. */
typedef struct
{
  guint32 *bottom;
  gssize stride;
  int x;
  int width; /* In pixels. */
  int zoom;
  HecColor paper;

  int level;        /* How far it is filled. */
  guint32 red_blue; /* The pixel at that level so far: each colour times its parts. */
  guint32 green;
} Column;

static inline void
put (Column *self, int row, HecColor color)
{
  guint32 *pixels = self->bottom - row * self->stride;

  for (int x = 0; x < self->width; x++)
    pixels[x] = WRITTEN | color;
}

static inline void
blend (Column *self, HecFill fill, int parts)
{
  int row = self->level / PARTS;
  HecColor color = hec_fill_pixel (fill, self->paper, self->x, G_MAXINT16 - row, self->zoom);

  self->red_blue += (color & 0xff00ff) * parts;
  self->green += (color & 0xff00) * parts;
  self->level += parts;
  if (self->level % PARTS == 0)
    {
      put (self, row, (self->red_blue / PARTS & 0xff00ff) | (self->green / PARTS & 0xff00));
      self->red_blue = self->green = 0;
    }
}

static inline void
fill_up_to (Column *self, HecFill fill, int level)
{
  if (self->level % PARTS != 0 && level > self->level)
    blend (self, fill, MIN (level - self->level, PARTS - self->level % PARTS));

  int first = self->level / PARTS;
  int end = level / PARTS;

  if (fill.pattern != HEC_PATTERN_SOLID)
    for (int row = first; row < end; row++)
      put (self, row, hec_fill_pixel (fill, self->paper, self->x, G_MAXINT16 - row, self->zoom));
  else if (first < end)
    put (self, first, fill.color);

  self->level = MAX (self->level, end * PARTS);
  if (level > self->level)
    blend (self, fill, level - self->level);
}

/* With a pattern, each pixel of a column's width has to be written by itself. */
static inline gboolean
has_pattern (const HecStack *stack, const float *values)
{
  for (guint i = 0; i < stack->n_layers; i++)
    if (stack->fills[i].pattern != HEC_PATTERN_SOLID && values[i] > 0)
      return TRUE;
  return FALSE;
}

static inline void
write_column (Column *column, const HecStack *stack, const float *values, int height)
{
  float top = (float) height * PARTS;
  float parts_per_unit = top / (float) stack->full;
  float level = 0.5F;

  for (guint i = 0; i < stack->n_layers && level < top; i++)
    if (values[i] > 0)
      {
        level += values[i] * parts_per_unit;
        fill_up_to (column, stack->fills[i], (int) MIN (level, top));
      }
  if (level < top)
    fill_up_to (column, hec_fill_solid (stack->background), height * PARTS);
}

/* What write_column() gives for a height of 1, without its branches, for hundreds of thin lanes.
 * Returns: %FALSE if the column has a pattern, which this cannot draw */
static inline gboolean
mix_column (guint32 *pixel, const HecStack *stack, const float *values, float parts_per_unit)
{
  guint32 red_blue = 0, green = 0, filled = 0;
  gboolean patterned = FALSE;
  float level = 0.5F;

  for (guint i = 0; i < stack->n_layers; i++)
    {
      level += values[i] * parts_per_unit;

      guint32 parts = (int) (level < PARTS ? level : PARTS) - filled;
      red_blue += (stack->fills[i].color & 0xff00ff) * parts;
      green += (stack->fills[i].color & 0xff00) * parts;
      filled += parts;
      patterned |= stack->fills[i].pattern != HEC_PATTERN_SOLID && parts > 0;
    }
  red_blue += (stack->background & 0xff00ff) * (PARTS - filled);
  green += (stack->background & 0xff00) * (PARTS - filled);
  *pixel = (red_blue / PARTS & 0xff00ff) | (green / PARTS & 0xff00);
  return !patterned;
}

/* Along a row, several pixels are filled at once, with no branch to mispredict. */
static void
inherit_row (guint32 *row, const guint32 *below, gssize width)
{
  for (gssize x = 0; x < width; x += sizeof (Pixels) / sizeof *row)
    {
      Pixels *pixels = (Pixels *) (row + x);

      *pixels |= *(const Pixels *) (below + x) & (Pixels) (*pixels == 0);
    }
}

static void
write_pixels (const HecCanvas *self, const HecStack *stack, int width, int height, gssize stride)
{
  guint32 *pixels = (guint32 *) self->pixels->data;
  double pixels_per_column = (double) width / stack->n_columns;
  float parts_per_unit = PARTS / (float) stack->full;
  int zoom = (int) ceil (self->scale);
  int x = 0;

  memset (pixels, 0, height * stride * sizeof *pixels);
  for (gsize i = 0; i < stack->n_columns; i++)
    {
      int end = width - (int) ((double) (stack->n_columns - i - 1) * pixels_per_column);
      const float *values = stack->values + i * stack->n_layers;
      guint32 mixed;

      if (height == 1 && mix_column (&mixed, stack, values, parts_per_unit))
        while (x < end)
          pixels[x++] = mixed;
      while (x < end)
        {
          int count = end - x > 1 && !has_pattern (stack, values) ? end - x : 1;
          Column column = {
            pixels + (height - 1) * stride + x, stride, x, count, zoom, self->theme->background
          };

          write_column (&column, stack, values, height);
          x += count;
        }
    }
  for (int row = height - 2; row >= 0; row--)
    inherit_row (pixels + row * stride, pixels + (row + 1) * stride, stride);
}

/* Rows after the first @written repeat the top one. */
static void
paint_pixels (HecCanvas *self, HecRect rect, Image image, int written)
{
  for (int row = written; row < image.height; row++)
    memcpy (image.pixels + row * image.stride, image.pixels, image.width * sizeof (guint32));

  cairo_surface_t *surface =
      cairo_image_surface_create_for_data ((guchar *) image.pixels, CAIRO_FORMAT_RGB24, image.width,
                                           image.height, (int) image.stride * 4);

  cairo_save (self->cr);
  cairo_translate (self->cr, hec_canvas_snap (self, rect.x), hec_canvas_snap (self, rect.y));
  cairo_scale (self->cr, 1 / self->scale, 1 / self->scale);
  cairo_set_source_surface (self->cr, surface, 0, 0);
  cairo_rectangle (self->cr, 0, 0, image.width, image.height);
  cairo_fill (self->cr);
  cairo_restore (self->cr);
  cairo_surface_finish (surface);
  cairo_surface_destroy (surface);
}

/* Returns: whether @rect has any pixels */
static gboolean
image_init (Image *image, HecCanvas *canvas, HecRect rect)
{
  image->width = (int) lround (rect.width * canvas->scale);
  image->height = (int) lround (rect.height * canvas->scale);
  if (image->width <= 0 || image->height <= 0)
    return FALSE;

  /* An odd number of cache lines, or the rows of a column would evict each other. */
  image->stride = (gssize) ((image->width + GROUP - 1) / GROUP | 1) * GROUP;
  g_array_set_size (canvas->pixels, image->stride * image->height);
  image->pixels = (guint32 *) canvas->pixels->data;
  return TRUE;
}

static void
draw_pixels (HecCanvas *self, HecRect rect, const HecStack *stack)
{
  Image image;

  if (!image_init (&image, self, rect))
    return;

  int written = rect.height < MIN_PILED_HEIGHT ? 1 : image.height;
  write_pixels (self, stack, image.width, written, image.stride);
  paint_pixels (self, rect, image, written);
}

/* Traces the top of the layers up to and including @layer.
 * Returns: whether @layer has anything in it */
static gboolean
trace_layer (cairo_t *cr, HecRect rect, const HecStack *stack, guint layer)
{
  double bottom = rect.y + rect.height;
  double y = bottom;
  gboolean used = FALSE;

  cairo_new_path (cr);
  cairo_move_to (cr, rect.x, bottom);
  for (gsize i = 0; i < stack->n_columns; i++)
    {
      const float *values = stack->values + i * stack->n_layers;
      double x = rect.x + rect.width * (double) i / stack->n_columns;
      double sum = 0;

      for (guint j = 0; j <= layer; j++)
        sum += values[j];
      used |= values[layer] > 0;

      double next = bottom - round (fmin (sum / stack->full, 1) * rect.height * 16) / 16;
      if (next != y)
        {
          cairo_line_to (cr, x, y);
          cairo_line_to (cr, x, next);
          y = next;
        }
    }
  cairo_line_to (cr, rect.x + rect.width, y);
  cairo_line_to (cr, rect.x + rect.width, bottom);
  return used;
}

static void
draw_outlines (HecCanvas *self, HecRect rect, const HecStack *stack)
{
  hec_canvas_fill (self, rect, stack->background, 1);
  for (guint layer = stack->n_layers; layer-- > 0;)
    if (trace_layer (self->cr, rect, stack, layer))
      {
        hec_canvas_set_fill (self, stack->fills[layer]);
        cairo_fill (self->cr);
      }
  cairo_new_path (self->cr);
}

void
hec_canvas_stack (HecCanvas *self, HecRect rect, const HecStack *stack)
{
  g_return_if_fail (stack->n_columns > 0 && stack->full > 0);

  cairo_save (self->cr);
  if (self->recorder != NULL)
    self->recorder->stack (self->recorder, rect, stack);
  else if (self->is_vector)
    draw_outlines (self, rect, stack);
  else
    draw_pixels (self, rect, stack);
  cairo_restore (self->cr);
}

void
hec_canvas_ticks (HecCanvas *self,
                  HecRect rect,
                  const HecTick *ticks,
                  guint n_ticks,
                  double width,
                  HecColor background)
{
  Image image;

  if (self->is_vector || !image_init (&image, self, rect))
    {
      hec_canvas_fill (self, rect, background, 1);
      for (guint i = 0; i < n_ticks; i++)
        hec_canvas_fill (self, (HecRect){ rect.x + ticks[i].x, rect.y, width, rect.height },
                         ticks[i].color, 1);
      return;
    }

  for (int x = 0; x < image.width; x++)
    image.pixels[x] = background;
  for (guint i = 0; i < n_ticks; i++)
    {
      int end = (int) lround (MIN ((ticks[i].x + width) * self->scale, image.width));

      for (int x = (int) lround (MAX (ticks[i].x * self->scale, 0)); x < end; x++)
        image.pixels[x] = ticks[i].color;
    }
  paint_pixels (self, rect, image, 1);
}
