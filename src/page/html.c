#include "config.h"

#include "page/html.h"

#include "page/page-resources.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  HecFill light;
  HecFill dark;
} FillPair;

HecHtml *
hec_html_new (void)
{
  HecHtml *self = g_new0 (HecHtml, 1);

  self->body = g_string_new (NULL);
  self->contents = g_string_new (NULL);
  self->fills = g_array_new (FALSE, FALSE, sizeof (FillPair));
  hec_theme_init (&self->light, HEC_THEME_LIGHT);
  hec_theme_init (&self->dark, HEC_THEME_DARK);
  return self;
}

void
hec_html_free (HecHtml *self)
{
  g_string_free (self->body, TRUE);
  g_string_free (self->contents, TRUE);
  g_array_unref (self->fills);
  g_free (self);
}

static void G_GNUC_PRINTF (2, 0) append_valist (GString *out, const char *format, va_list arguments)
{
  g_autofree char *markup = g_markup_vprintf_escaped (format, arguments);

  g_string_append (out, markup);
}

static void G_GNUC_PRINTF (2, 3) append (GString *out, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  append_valist (out, format, arguments);
  va_end (arguments);
}

void
hec_html_add (HecHtml *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  append_valist (self->body, format, arguments);
  va_end (arguments);
}

static void
end_section (HecHtml *self)
{
  if (self->in_section)
    hec_html_add (self, "</section>\n");
}

void
hec_html_begin_section (HecHtml *self, const char *id, const char *title)
{
  end_section (self);
  self->in_section = TRUE;
  hec_html_add (self, "<section id=\"%s\">\n<h2>%s</h2>\n", id, title);
  append (self->contents, "<a href=\"#%s\">%s</a>\n", id, title);
}

void
hec_html_add_paragraph (HecHtml *self, const char *class_name, const char *text)
{
  if (text != NULL)
    hec_html_add (self, "<p class=\"%s\">%s</p>\n", class_name, text);
}

guint
hec_html_use_fill (HecHtml *self, HecFill light, HecFill dark)
{
  FillPair pair = { light, dark };

  for (guint i = 0; i < self->fills->len; i++)
    if (memcmp (&g_array_index (self->fills, FillPair, i), &pair, sizeof pair) == 0)
      return i;
  return g_array_append_val (self->fills, pair)->len - 1;
}

/* Returns: the kind of lane that shows @place best, or "" */
static const char *
choose_lane (const HecPlace *place)
{
  switch (place->kind)
    {
    case HEC_PLACE_PAUSE:
      return "pauses";
    case HEC_PLACE_SPAN:
      return "spans";
    case HEC_PLACE_BAND:
      return "heap-profile";
    default:
      return "";
    }
}

void
hec_html_begin_link (HecHtml *self, guint timeline, const HecPlace *place)
{
  hec_html_add (self,
                "<a href=\"#timeline-%u\" data-from=\"%" G_GINT64_FORMAT
                "\" data-to=\"%" G_GINT64_FORMAT "\" data-kind=\"%s\">",
                timeline, place->range.from, place->range.to, choose_lane (place));
}

static void
append_fill (GString *out, guint index, HecFill fill, const HecTheme *theme)
{
  gboolean is_striped = fill.pattern == HEC_PATTERN_STRIPED;
  HecColor ground =
      is_striped || fill.pattern == HEC_PATTERN_SOLID ? fill.color : theme->background;

  g_string_append_printf (out, ".f%u{--fill:#%06x;--ink:#%06x", index, ground,
                          hec_color_contrasting (ground));
  if (fill.pattern != HEC_PATTERN_SOLID)
    g_string_append_printf (out, ";--lines:#%06x;background:var(--hatching)",
                            is_striped ? hec_color_mix (ground, theme->background, 0.6)
                                       : fill.color);
  g_string_append (out, "}\n");
}

/* The script reads these properties too, so that the canvas matches the page. */
static void
append_colors (GString *out, const HecHtml *self, gboolean is_dark)
{
  const HecTheme *theme = is_dark ? &self->dark : &self->light;

  g_string_append_printf (out,
                          ":root{color-scheme:%s;--background:#%06x;--trough:#%06x;--grid:#%06x;"
                          "--text:#%06x;--dim:#%06x;--accent:#%06x;--marker:#%06x}\n",
                          is_dark ? "dark" : "light", theme->background, theme->trough, theme->grid,
                          theme->text, theme->dim_text, theme->accent, theme->marker);
  for (guint i = 0; i < self->fills->len; i++)
    {
      const FillPair *pair = &g_array_index (self->fills, FillPair, i);

      append_fill (out, i, is_dark ? pair->dark : pair->light, theme);
    }
}

static GBytes *
load (const char *path)
{
  return g_resource_lookup_data (hec_page_get_resource (), path, 0, NULL);
}

/* Returns: (transfer full): a policy that lets nothing be loaded, and only @script be run */
static char *
make_policy (GBytes *script)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  guint8 digest[32];
  gsize size = sizeof digest;

  g_checksum_update (checksum, g_bytes_get_data (script, NULL), (gssize) g_bytes_get_size (script));
  g_checksum_get_digest (checksum, digest, &size);

  g_autofree char *hash = g_base64_encode (digest, size);
  return g_strdup_printf (
      "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-%s'", hash);
}

gboolean
hec_html_finish (
    HecHtml *self, const char *title, const char *subtitle, HecSink *sink, GError **error)
{
  g_autoptr (GBytes) style = load ("/page/page.css");
  g_autoptr (GBytes) script = load ("/page/page.js");
  g_autofree char *policy = make_policy (script);
  GString *out = sink->text;

  end_section (self);
  append (out,
          "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" content=\"%s\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<meta name=\"generator\" content=\"Hecscope " PACKAGE_VERSION "\">\n"
          "<link rel=\"icon\" href=\"data:,\">\n<title>%s</title>\n<style>\n",
          /* Translators: the code of your language, for the HTML page. */
          C_ ("language code", "en"), policy, title);
  g_string_append (out, g_bytes_get_data (style, NULL));
  append_colors (out, self, FALSE);
  g_string_append (out, "@media screen and (prefers-color-scheme: dark){\n");
  append_colors (out, self, TRUE);

  append (out, "}\n</style>\n</head>\n<body>\n<header>\n<h1>%s</h1>\n<p class=\"dim\">%s</p>\n",
          title, subtitle);
  g_string_append_printf (out, "</header>\n<nav>\n%s</nav>\n<main>\n", self->contents->str);
  g_string_append_len (out, self->body->str, (gssize) self->body->len);
  g_string_append_printf (out, "</main>\n<script type=\"module\">%s</script>\n</body>\n</html>\n",
                          (const char *) g_bytes_get_data (script, NULL));
  return hec_sink_finish (sink, error);
}
