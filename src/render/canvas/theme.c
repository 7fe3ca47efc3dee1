#include "config.h"

#include "render/canvas/theme.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <pango/pango.h>

#define DEFAULT_FONT "Cantarell,sans-serif"
#define DEFAULT_FONT_SIZE 13

/* A colour means one thing. Each subject has a family: green for running, orange for collecting,
 * red for a stopped world, slate for memory and olive for sparks. The strong blue is kept for what
 * is selected, and the pale colours for the program's own names. The green is bluish, and members
 * of a family differ in lightness, so that they stay apart for colour-blind eyes. States are in the
 * order of HecState, and sparks in that of HecSparkCounter. */
static const HecTheme themes[] = {
  [HEC_THEME_LIGHT] = {
    .background = 0xffffff, .trough = 0xf5f5f7, .grid = 0xd4d4d9,
    .text = 0x26262b, .dim_text = 0x686872, .accent = 0x1c71d8,
    .marker = 0xa3327c, .bookmark = 0x3d3d99, .match = 0xb89400,
    .states = { 0x12916f, 0xf39019, 0xf7b75c, 0xfad7a3, 0x7cb9e3, 0xececef, 0xb9b9c2, 0xb9b9c2 },
    .foreign = 0x8d6748, .flush = 0x3f4450,
    .runnable = 0xf0d245, .blocked = 0xd9668f, .waiting = 0xaab4c6,
    .pause = 0xef7b6b, .major_pause = 0xb3261e, .sync = 0x6d4bc3,
    .nonmoving = { 0x701c40, 0xb8741a, 0xd9c08a },
    .heap_size = 0xc9dce3, .heap_live = 0x2f6478, .allocation = 0x45b3c9,
    .sparks = { 0xa6bf4b, 0xcfd1b4, 0x57432a, 0x4f8a10, 0x8f8a94, 0xcbbfb5, 0xbdb27a },
    .categories = { 0xa9bdf5, 0x9fdcc8, 0xd9b8ee, 0xeadf9c, 0xa5dcf0, 0xf3bccb, 0xc4e0a0, 0xdcc3ac },
    .bands = { 0x8577d1, 0x3fb5a8, 0xd9a92e, 0xc45bab, 0x7fa650, 0xc97e5c, 0x6ca6e0, 0x4b5f9e },
  },
  [HEC_THEME_DARK] = {
    .background = 0x1e1e21, .trough = 0x28282c, .grid = 0x46464d,
    .text = 0xededf0, .dim_text = 0xa3a3ad, .accent = 0x78aeed,
    .marker = 0xee8fcb, .bookmark = 0xc3c3ff, .match = 0xf8e45c,
    .states = { 0x1c9675, 0xf59e2e, 0xb87a2e, 0x70502a, 0x5f9fcb, 0x313136, 0x5e5e68, 0x5e5e68 },
    .foreign = 0xa8876b, .flush = 0xc9cedb,
    .runnable = 0xd9c04a, .blocked = 0xcf6189, .waiting = 0x566178,
    .pause = 0xf09488, .major_pause = 0xdb3b32, .sync = 0xa98df0,
    .nonmoving = { 0xf0b3cd, 0xc98f45, 0x80704a },
    .heap_size = 0x30454e, .heap_live = 0x7db3c7, .allocation = 0x2f9db3,
    .sparks = { 0x93ab40, 0x5f614b, 0xe0cba8, 0x7fc431, 0x8d8892, 0x615852, 0x948a57 },
    .categories = { 0x4d62a8, 0x35756a, 0x7a5499, 0x7f7434, 0x35708a, 0x8f4d62, 0x587a3a, 0x7d6148 },
    .bands = { 0x8c7fd9, 0x3fb0a4, 0xd1a638, 0xc968b3, 0x82a857, 0xc98363, 0x5a8fc7, 0xa6b4e0 },
  },
  [HEC_THEME_HIGH_CONTRAST] = {
    .background = 0xffffff, .trough = 0xf0f0f0, .grid = 0x777777,
    .text = 0x000000, .dim_text = 0x000000, .accent = 0x0040dd,
    .marker = 0x8a005c, .bookmark = 0x1a1a70, .match = 0x806600,
    .states = { 0x005c45, 0xe87400, 0xffb04d, 0xffdba1, 0x3d9be0, 0xf0f0f0, 0x555555, 0x555555 },
    .foreign = 0x6b4423, .flush = 0x20242e,
    .runnable = 0xf0cc00, .blocked = 0xc72c6b, .waiting = 0x8c9ab5,
    .pause = 0xf0604d, .major_pause = 0x8f0f08, .sync = 0x4a1fb8,
    .nonmoving = { 0x4d0a26, 0x9c5c00, 0xcfae66 },
    .heap_size = 0xa3c6d4, .heap_live = 0x0f4257, .allocation = 0x0089a6,
    .sparks = { 0x86a61a, 0xbabd94, 0x3d2a10, 0x336600, 0x6e6875, 0xb8a696, 0x9c8f45 },
    .categories = { 0x86a3f5, 0x6bcfae, 0xc794eb, 0xdecd66, 0x70c9eb, 0xf096af, 0xa3d169, 0xcca680 },
    .bands = { 0x6a52c7, 0x009487, 0xc49200, 0xb02e91, 0x578526, 0xb3572b, 0x3d87d4, 0x26397a },
  },
  [HEC_THEME_PRINT] = {
    .background = 0xffffff, .trough = 0xf7f7f7, .grid = 0xbbbbbb,
    .text = 0x000000, .dim_text = 0x444444, .accent = 0x000000,
    .marker = 0x000000, .bookmark = 0x000000, .match = 0x000000,
    .states = { 0x3c3c3c, 0x909090, 0xb4b4b4, 0xd6d6d6, 0x666666, 0xf7f7f7, 0x888888, 0x888888 },
    .foreign = 0x787878, .flush = 0x101010,
    .runnable = 0xa2a2a2, .blocked = 0x606060, .waiting = 0xe2e2e2,
    .pause = 0x909090, .major_pause = 0x222222, .sync = 0xcccccc,
    .nonmoving = { 0x222222, 0x808080, 0xc4c4c4 },
    .heap_size = 0xcccccc, .heap_live = 0x555555, .allocation = 0x777777,
    .sparks = { 0x777777, 0xcccccc, 0x222222, 0x222222, 0x888888, 0xcccccc, 0x888888 },
    .categories = { 0x333333, 0xbbbbbb, 0x666666, 0xdddddd, 0x4c4c4c, 0xa2a2a2, 0x1a1a1a, 0x848484 },
    .bands = { 0x333333, 0xbbbbbb, 0x666666, 0xdddddd, 0x4c4c4c, 0xa2a2a2, 0x1a1a1a, 0x848484 },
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
