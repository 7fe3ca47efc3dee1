#include "config.h"

#include "render/canvas/theme.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <pango/pango.h>

#define DEFAULT_FONT "Cantarell,sans-serif"
#define DEFAULT_FONT_SIZE 13

/* The green is bluish, and the kinds of GC differ in lightness, so that they stay apart for
 * colour-blind eyes. States are in the order of HecState. */
static const HecTheme themes[] = {
  [HEC_THEME_LIGHT] = {
    .background = 0xffffff, .trough = 0xf5f5f7, .grid = 0xd4d4d9,
    .text = 0x26262b, .dim_text = 0x686872, .accent = 0x1c71d8, .marker = 0xa3327c,
    .states = { 0x12916f, 0xf39019, 0xf7b75c, 0xfad7a3, 0x7cb9e3, 0xececef, 0xb9b9c2, 0xb9b9c2 },
    .pause = 0xf39019, .major_pause = 0xc2480a, .sync = 0x6d4bc3,
    .heap_size = 0xb3d1f0, .heap_live = 0x3a78bd,
    .categories = { 0x3a78bd, 0xe6b422, 0x2aa198, 0xcc6699, 0x7cc0ec, 0xc2480a, 0x8a6fd1, 0x93a543 },
  },
  [HEC_THEME_DARK] = {
    .background = 0x1e1e21, .trough = 0x28282c, .grid = 0x46464d,
    .text = 0xededf0, .dim_text = 0xa3a3ad, .accent = 0x78aeed, .marker = 0xee8fcb,
    .states = { 0x1c9675, 0xf59e2e, 0xb87a2e, 0x70502a, 0x5f9fcb, 0x313136, 0x5e5e68, 0x5e5e68 },
    .pause = 0xf59e2e, .major_pause = 0xd9531a, .sync = 0xa98df0,
    .heap_size = 0x31506f, .heap_live = 0x62a0e0,
    .categories = { 0x4f8fd6, 0xe6bd45, 0x35b0a6, 0xd67aa8, 0x9ad0f2, 0xdd6a30, 0x9f87e0, 0xa3b555 },
  },
  [HEC_THEME_HIGH_CONTRAST] = {
    .background = 0xffffff, .trough = 0xf0f0f0, .grid = 0x777777,
    .text = 0x000000, .dim_text = 0x000000, .accent = 0x0040dd, .marker = 0x8a005c,
    .states = { 0x005c45, 0xe87400, 0xffb04d, 0xffdba1, 0x3d9be0, 0xf0f0f0, 0x555555, 0x555555 },
    .pause = 0xe87400, .major_pause = 0x8f2900, .sync = 0x4a1fb8,
    .heap_size = 0x85b6ea, .heap_live = 0x0b3f7a,
    .categories = { 0x0b4f9e, 0xd9a400, 0x00786e, 0xb83280, 0x56b4e9, 0x8f2900, 0x6a45c4, 0x6f8215 },
  },
  [HEC_THEME_PRINT] = {
    .background = 0xffffff, .trough = 0xf7f7f7, .grid = 0xbbbbbb,
    .text = 0x000000, .dim_text = 0x444444, .accent = 0x000000, .marker = 0x000000,
    .states = { 0x3c3c3c, 0x909090, 0xb4b4b4, 0xd6d6d6, 0x666666, 0xf7f7f7, 0x888888, 0x888888 },
    .pause = 0x909090, .major_pause = 0x222222, .sync = 0xcccccc,
    .heap_size = 0xcccccc, .heap_live = 0x555555,
    .categories = { 0x333333, 0xbbbbbb, 0x666666, 0xdddddd, 0x4c4c4c, 0xa2a2a2, 0x1a1a1a, 0x848484 },
  },
};

static const char *const kind_names[] = { "light", "dark", "high-contrast", "print" };

void
hec_theme_init (HecTheme *self, HecThemeKind kind)
{
  g_return_if_fail (kind < G_N_ELEMENTS (themes));

  *self = themes[kind];
  self->kind = kind;
  self->font_size = DEFAULT_FONT_SIZE;
  g_strlcpy (self->font, DEFAULT_FONT, sizeof self->font);
}

void
hec_theme_set_font (HecTheme *self, const char *description)
{
  PangoFontDescription *font = pango_font_description_from_string (description);
  const char *family = pango_font_description_get_family (font);
  double size = pango_units_to_double (pango_font_description_get_size (font));

  if (!pango_font_description_get_size_is_absolute (font))
    size *= 96.0 / 72;
  if (family != NULL)
    g_strlcpy (self->font, family, sizeof self->font);

  /* A chart's text is a step smaller than that around it. */
  if (size > 0)
    self->font_size = CLAMP (round (size * 0.9), 8, 48);
  pango_font_description_free (font);
}

gboolean
hec_theme_kind_parse (const char *name, HecThemeKind *kind, GError **error)
{
  for (guint i = 0; i < G_N_ELEMENTS (kind_names); i++)
    if (g_str_equal (name, kind_names[i]))
      {
        *kind = i;
        return TRUE;
      }
  g_set_error (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
               _ ("There is no theme “%s”: use light, dark, high-contrast or print"), name);
  return FALSE;
}

HecColor
hec_color_mix (HecColor from, HecColor to, double amount)
{
  HecColor mixed = 0;

  for (int shift = 0; shift < 24; shift += 8)
    {
      double a = from >> shift & 0xff;
      double b = to >> shift & 0xff;

      mixed |= (HecColor) lround (a + (b - a) * amount) << shift;
    }
  return mixed;
}

HecColor
hec_color_contrasting (HecColor fill)
{
  guint luma = 299 * (fill >> 16 & 0xff) + 587 * (fill >> 8 & 0xff) + 114 * (fill & 0xff);

  return luma > 130000 ? 0x1a1a1a : 0xffffff;
}
