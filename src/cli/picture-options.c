#include "config.h"

#include "cli/picture-options.h"

#include <glib/gi18n-lib.h>

#define MAX_SCALE 8

gboolean
hec_picture_options_parse (HecPictureOptions *self,
                           HecCli *cli,
                           const GOptionEntry *entries,
                           GError **error)
{
  g_autofree char *theme_name = NULL;
  g_autofree char *title = NULL;
  HecThemeKind theme = HEC_THEME_LIGHT;
  HecExportFormat format;
  const GOptionEntry own[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output,
      N_ ("Write to FILE, ending in .png, .svg or .pdf"), N_ ("FILE") },
    { "width", 0, 0, G_OPTION_ARG_INT, &self->width, N_ ("Make the picture PX pixels wide"),
      N_ ("PX") },
    { "scale", 0, 0, G_OPTION_ARG_INT, &self->scale, N_ ("Draw a PNG at N times the resolution"),
      "N" },
    { "theme", 0, 0, G_OPTION_ARG_FILENAME, &theme_name,
      N_ ("Use light, dark, high-contrast or print"), N_ ("NAME") },
    { "title", 0, 0, G_OPTION_ARG_FILENAME, &title, N_ ("Put TEXT in place of the log's name"),
      N_ ("TEXT") },
  };
  g_autoptr (GArray) all = g_array_new (TRUE, TRUE, sizeof (GOptionEntry));

  g_array_append_vals (all, own, G_N_ELEMENTS (own));
  for (; entries->long_name != NULL; entries++)
    g_array_append_vals (all, entries, 1);

  self->width = HEC_EXPORT_DEFAULT_WIDTH;
  self->scale = 1;
  if (!hec_cli_parse (cli, (const GOptionEntry *) all->data, error))
    return FALSE;
  if (self->scale < 1 || self->scale > MAX_SCALE)
    return hec_cli_usage_error (error, _ ("--scale takes a number from 1 to %d"), MAX_SCALE);
  if ((self->output != NULL && !hec_export_format_for_path (self->output, &format, error)) ||
      !hec_export_check_width (self->width, error) ||
      (theme_name != NULL && !hec_theme_kind_parse (theme_name, &theme, error)))
    return hec_cli_blame_usage (error);

  self->title = title != NULL ? hec_printable (title, -1) : NULL;
  hec_theme_init (&self->theme, theme);
  return TRUE;
}

void
hec_picture_options_clear (HecPictureOptions *self)
{
  g_free (self->output);
  g_free (self->title);
}
