#include "config.h"

#include "app/widgets/desktop-theme.h"

#include <math.h>

static HecColor
color_from_rgba (const GdkRGBA *rgba)
{
  return (HecColor) (lround (rgba->red * 255) << 16 | lround (rgba->green * 255) << 8 |
                     lround (rgba->blue * 255));
}

static gboolean
is_high_contrast (GtkSettings *settings)
{
  const char *forced = g_getenv ("GTK_THEME");
  g_autofree char *name = NULL;

  g_object_get (settings, "gtk-theme-name", &name, NULL);
  return g_str_has_prefix (forced != NULL ? forced : name, "HighContrast");
}

void
hec_desktop_theme_init (HecTheme *theme, GtkWidget *widget)
{
  GtkStyleContext *style = gtk_widget_get_style_context (widget);
  PangoContext *pango = gtk_widget_get_pango_context (widget);
  g_autoptr (PangoFontDescription) font =
      pango_font_description_copy (pango_context_get_font_description (pango));
  GdkRGBA base;

  if (!gtk_style_context_lookup_color (style, "theme_base_color", &base))
    base = (GdkRGBA){ 1, 1, 1, 1 };

  if (base.red + base.green + base.blue < 1.5)
    hec_theme_init (theme, HEC_THEME_DARK);
  else if (is_high_contrast (gtk_widget_get_settings (widget)))
    hec_theme_init (theme, HEC_THEME_HIGH_CONTRAST);
  else
    hec_theme_init (theme, HEC_THEME_LIGHT);
  theme->background = color_from_rgba (&base);

  /* The renderer assumes 96 dots an inch; the desktop's Large Text changes that. */
  double dpi = gdk_screen_get_resolution (gtk_widget_get_screen (widget));
  if (dpi > 0 && !pango_font_description_get_size_is_absolute (font))
    pango_font_description_set_size (font,
                                     (int) (pango_font_description_get_size (font) * dpi / 96));

  g_autofree char *description = pango_font_description_to_string (font);
  hec_theme_set_font (theme, description);
}
