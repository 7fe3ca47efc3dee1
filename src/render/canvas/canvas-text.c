/* Laying text out costs far more than drawing it, so layouts are kept from frame to frame. */
#include "output/units.h"
#include "render/canvas/canvas-private.h"

#include <math.h>
#include <pango/pangocairo.h>

#define MAX_LAYOUTS 4096
#define MAX_TEXT_BYTES 400
#define MAX_PARAGRAPH_LINES 16
#define LABEL_PADDING 5.0

/* Shortened text comes in steps of this many pixels, so that zooming can reuse it. */
#define WIDTH_STEP 8

struct HecTextCache
{
  PangoContext *context;
  GHashTable *layouts; /* By font, width and text. */
  GString *key;
};

HecTextCache *
hec_text_cache_new (void)
{
  HecTextCache *self = g_new (HecTextCache, 1);
  cairo_font_options_t *options = cairo_font_options_create ();

  /* Without hinted metrics, one layout is right at every scale and on paper. */
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  self->context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  pango_cairo_context_set_font_options (self->context, options);
  cairo_font_options_destroy (options);

  self->layouts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  self->key = g_string_new (NULL);
  return self;
}

void
hec_text_cache_free (HecTextCache *self)
{
  g_hash_table_unref (self->layouts);
  g_object_unref (self->context);
  g_string_free (self->key, TRUE);
  g_free (self);
}

static double
font_size (const HecCanvas *self, HecFont font)
{
  static const double sizes[] = {
    [HEC_FONT_NORMAL] = 1, [HEC_FONT_SMALL] = 0.92, [HEC_FONT_BOLD] = 1, [HEC_FONT_TITLE] = 1.3
  };

  return round (self->theme->font_size * sizes[font]);
}

static PangoLayout *
lay_out (HecCanvas *self, const char *text, gsize length, HecFont font)
{
  PangoLayout *layout = pango_layout_new (self->texts->context);
  PangoFontDescription *description = pango_font_description_new ();
  g_autofree char *printable = hec_printable (text, (gssize) length);

  pango_font_description_set_family (description, self->theme->font);
  pango_font_description_set_absolute_size (description, font_size (self, font) * PANGO_SCALE);
  if (font == HEC_FONT_BOLD || font == HEC_FONT_TITLE)
    pango_font_description_set_weight (description, PANGO_WEIGHT_BOLD);
  pango_layout_set_font_description (layout, description);
  pango_font_description_free (description);

  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_text (layout, printable, -1);
  return layout;
}

/* Returns: (transfer none): a layout that lasts until the next call */
static PangoLayout *
get_layout (HecCanvas *self, const char *text, HecFont font, int max_width, PangoEllipsizeMode cut)
{
  HecTextCache *cache = self->texts;
  gsize length = strnlen (text, MAX_TEXT_BYTES);

  while (length > 0 && (text[length] & 0xc0) == 0x80)
    length--;
  g_string_printf (cache->key, "%d %d %d ", font, max_width, cut);
  g_string_append_len (cache->key, text, (gssize) length);

  PangoLayout *layout = g_hash_table_lookup (cache->layouts, cache->key->str);
  if (layout != NULL)
    return layout;

  if (g_hash_table_size (cache->layouts) >= MAX_LAYOUTS)
    g_hash_table_remove_all (cache->layouts);
  layout = lay_out (self, text, length, font);
  pango_layout_set_width (layout, max_width > 0 ? max_width * PANGO_SCALE : -1);
  pango_layout_set_ellipsize (layout, cut);
  g_hash_table_insert (cache->layouts, g_strdup (cache->key->str), layout);
  return layout;
}

static int
layout_width (PangoLayout *layout)
{
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

double
hec_canvas_text_width (HecCanvas *self, const char *text, HecFont font)
{
  return layout_width (get_layout (self, text, font, 0, PANGO_ELLIPSIZE_NONE));
}

double
hec_canvas_text (
    HecCanvas *self, const char *text, HecRect box, HecFont font, HecAlign align, HecColor color)
{
  PangoLayout *layout = get_layout (self, text, font, 0, PANGO_ELLIPSIZE_NONE);

  if (layout_width (layout) > box.width)
    {
      if (box.width < 3 * self->line)
        return 0;

      /* The names of lanes are set to the right, and often differ only in the number that ends
       * them. */
      layout = get_layout (self, text, font, (int) box.width / WIDTH_STEP * WIDTH_STEP,
                           align == HEC_ALIGN_END ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_END);
    }

  double width = layout_width (layout);
  double x = box.x + (box.width - width) * align / HEC_ALIGN_END;
  double baseline = box.y + box.height / 2 + font_size (self, font) * 0.35;

  hec_canvas_set_color (self, color, 1);
  cairo_move_to (self->cr, hec_canvas_snap (self, x), hec_canvas_snap (self, baseline));
  pango_cairo_show_layout_line (self->cr, pango_layout_get_line_readonly (layout, 0));
  cairo_new_path (self->cr);
  return width;
}

double
hec_canvas_paragraph (HecCanvas *self, const char *text, HecRect box, HecColor color)
{
  g_autoptr (PangoLayout) layout = lay_out (self, text, strlen (text), HEC_FONT_NORMAL);
  int height;

  pango_layout_set_width (layout, (int) box.width * PANGO_SCALE);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_height (layout, -MAX_PARAGRAPH_LINES);
  pango_layout_get_pixel_size (layout, NULL, &height);
  if (self->cr != NULL)
    {
      hec_canvas_set_color (self, color, 1);
      cairo_move_to (self->cr, box.x, box.y);
      pango_cairo_show_layout (self->cr, layout);
      cairo_new_path (self->cr);
    }
  return height;
}

gboolean
hec_canvas_bar_fits_label (const HecCanvas *self, HecRect bar)
{
  return bar.width >= 2.5 * self->line && bar.height >= self->line - 2;
}

gboolean
hec_canvas_bar_fits_text (HecCanvas *self, HecRect bar, const char *text)
{
  return hec_canvas_text_width (self, text, HEC_FONT_SMALL) <= bar.width - 2 * LABEL_PADDING;
}

void
hec_canvas_label_bar (HecCanvas *self, const char *text, HecRect bar, HecColor fill)
{
  HecRect box = { bar.x + LABEL_PADDING, bar.y, bar.width - 2 * LABEL_PADDING, bar.height };

  if (hec_canvas_bar_fits_label (self, bar))
    hec_canvas_text (self, text, box, HEC_FONT_SMALL, HEC_ALIGN_START,
                     hec_color_contrasting (fill));
}

static double
swatch_size (const HecCanvas *self)
{
  return round (self->line * 0.6);
}

double
hec_canvas_key_entry_width (HecCanvas *self, const char *text)
{
  return swatch_size (self) + LABEL_PADDING + hec_canvas_text_width (self, text, HEC_FONT_SMALL);
}

void
hec_canvas_key_entry (HecCanvas *self, HecFill fill, const char *text, HecRect box)
{
  double size = swatch_size (self);
  HecRect swatch = { box.x, box.y + (box.height - size) / 2, size, size };

  hec_canvas_set_fill (self, fill);
  hec_canvas_rectangle (self, swatch);
  cairo_fill (self->cr);
  hec_canvas_outline (self, swatch, 1, hec_color_mix (fill.color, self->theme->text, 0.15));

  box.x += size + LABEL_PADDING;
  box.width -= size + LABEL_PADDING;
  hec_canvas_text (self, text, box, HEC_FONT_SMALL, HEC_ALIGN_START, self->theme->dim_text);
}

void
hec_canvas_tag (HecCanvas *self, const char *text, double x, HecRect area, HecColor fill)
{
  double width = hec_canvas_text_width (self, text, HEC_FONT_SMALL) + 2 * LABEL_PADDING;
  HecRect tag = { .width = fmin (width, area.width), .height = fmin (self->line + 2, area.height) };

  tag.x = CLAMP (x - tag.width / 2, area.x, area.x + area.width - tag.width);
  tag.y = area.y + (area.height - tag.height) / 2;
  hec_canvas_fill_rounded (self, tag, fill, 1);
  hec_canvas_text (self, text, tag, HEC_FONT_SMALL, HEC_ALIGN_CENTER, hec_color_contrasting (fill));
}
