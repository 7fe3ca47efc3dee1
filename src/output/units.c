#include "config.h"

#include "output/units.h"

#include <glib/gi18n-lib.h>
#include <langinfo.h>
#include <string.h>

static const HecText dash = { "–" };

/* Each is a thousand times the one before. */
static const char *const time_units[] = { "ns", "µs", "ms", "s", NULL };
static const char *const byte_units[] = { "B", "kB", "MB", "GB", "TB", "PB", "EB", NULL };

static HecText
format_scaled (gint64 number, const char *const *units)
{
  HecText result;
  double value = (double) number;
  guint unit = 0;

  if (number < 0)
    return dash;
  for (; value >= 999.5 && units[unit + 1] != NULL; unit++)
    value /= 1000;

  int decimals = unit == 0 ? 0 : (value < 99.95) + (value < 9.995);
  g_snprintf (result.text, sizeof result.text, "%.*f %s", decimals, value, units[unit]);
  return result;
}

HecText
hec_format_duration (HecTime duration)
{
  return format_scaled (duration, time_units);
}

HecText
hec_format_bytes (gint64 bytes)
{
  return format_scaled (bytes, byte_units);
}

HecText
hec_format_count (gint64 count)
{
  HecText result = { "" };
  char digits[24];

  if (count < 0)
    return dash;

  /* The C locale groups nothing, and long counts are unreadable that way. */
  const char *separator = nl_langinfo (THOUSEP);
  if (*separator == '\0' || !g_utf8_validate (separator, -1, NULL))
    separator = *nl_langinfo (RADIXCHAR) == '.' ? "," : " ";

  int n_digits = g_snprintf (digits, sizeof digits, "%" G_GINT64_FORMAT, count);
  for (int i = 0; i < n_digits; i++)
    {
      if (i > 0 && (n_digits - i) % 3 == 0)
        g_strlcat (result.text, separator, sizeof result.text);
      g_strlcat (result.text, (char[]){ digits[i], '\0' }, sizeof result.text);
    }
  return result;
}

HecText
hec_format_percent (double percent)
{
  HecText result;

  if (!(percent >= 0))
    return dash;
  g_snprintf (result.text, sizeof result.text, "%.1f%%", percent);
  return result;
}

HecText
hec_format_time (HecTime time, HecTime resolution)
{
  HecText result;
  HecTime scale = 1;
  guint unit = 0;
  int decimals = 0;

  if (time < 0)
    return dash;
  for (; MAX (time, resolution) >= scale * 1000 && time_units[unit + 1] != NULL; unit++)
    scale *= 1000;

  /* In integers, since a double drops nanoseconds late in a long run. */
  HecTime step = scale;
  for (; step > MAX (resolution, 1); step /= 10)
    decimals++;
  HecTime rounded = time + step / 2;

  /* With no decimals, the precision makes the zero fraction print as nothing. */
  g_snprintf (result.text, sizeof result.text, "%" G_GINT64_FORMAT "%s%.*" G_GINT64_FORMAT " %s",
              rounded / scale, decimals > 0 ? nl_langinfo (RADIXCHAR) : "", decimals,
              rounded % scale / step, time_units[unit]);
  return result;
}

/* Returns: the nanoseconds in @unit, or 0 */
static HecTime
find_time_unit (const char *unit)
{
  HecTime scale = 1;

  /* The second is the Greek letter, which looks the same as the micro sign. */
  if (g_str_equal (unit, "us") || g_str_equal (unit, "\u03bcs"))
    return HEC_US;
  for (guint i = 0; time_units[i] != NULL; i++, scale *= 1000)
    if (g_str_equal (unit, time_units[i]))
      return scale;
  return 0;
}

gboolean
hec_parse_time (const char *text, HecTime *time, GError **error)
{
  static const char digits[] = "0123456789";
  g_autofree char *shown = hec_printable (text, -1);
  gsize n_whole = strspn (text, digits);
  const char *fraction = text + n_whole + (text[n_whole] == '.');
  gsize n_fraction = strspn (fraction, digits);
  const char *unit = fraction + n_fraction + strspn (fraction + n_fraction, " ");
  HecTime scale = find_time_unit (unit);
  guint64 whole = g_ascii_strtoull (text, NULL, 10);

  if (n_whole + n_fraction > 0 && *unit == '\0')
    g_set_error (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
                 _ ("“%s” needs a unit, as in %ss or %sms"), shown, shown, shown);
  else if (n_whole + n_fraction == 0 || scale == 0)
    g_set_error (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
                 _ ("“%s” is not a time such as 1.5s, 250ms, 30us or 1200ns"), shown);
  else if (whole >= (guint64) (HEC_TIME_MAX / scale))
    g_set_error (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT, _ ("“%s” is longer than any log"),
                 shown);
  else
    {
      *time = (HecTime) whole * scale;
      for (gsize i = 0; i < n_fraction; i++)
        {
          scale /= 10;
          *time += (fraction[i] - '0') * scale;
        }
      return TRUE;
    }
  return FALSE;
}

/* Line separators and changes of direction disturb the text around them, as controls do. */
static gboolean
is_disruptive (gunichar c)
{
  return g_unichar_iscntrl (c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

/* Returns: the bytes consumed */
static gsize
append_character (GString *out, const char *text, gssize length)
{
  gunichar c = *text == '\0' ? 0 : g_utf8_get_char_validated (text, length);

  if (!g_unichar_validate (c))
    {
      g_string_append (out, "\ufffd");
      return 1;
    }

  if (c == '\n')
    g_string_append (out, "\\n");
  else if (c == '\t')
    g_string_append (out, "\\t");
  else if (c == '\r')
    g_string_append (out, "\\r");
  else if (is_disruptive (c) || c == 0xfffe || c == 0xffff) /* XML forbids these two. */
    g_string_append_printf (out, c < 0x100 ? "\\x%02x" : "\\u%04x", c);
  else
    g_string_append_unichar (out, c);
  return g_unichar_to_utf8 (c, NULL);
}

void
hec_append_printable (GString *out, const char *text, gssize length)
{
  const char *end = text + (length < 0 ? strlen (text) : (gsize) length);

  while (text < end)
    {
      const char *plain = text;

      while (text < end && g_ascii_isprint (*text))
        text++;
      g_string_append_len (out, plain, text - plain);
      if (text < end)
        text += append_character (out, text, end - text);
    }
}

char *
hec_printable (const char *text, gssize length)
{
  GString *out = g_string_new (NULL);

  hec_append_printable (out, text, length);
  return g_string_free (out, FALSE);
}

void
hec_shorten (GString *text, gsize from, gsize max_characters)
{
  const char *end = text->str + from;

  for (gsize n = 0; n < max_characters && *end != '\0'; n++)
    end = g_utf8_next_char (end);

  if (*end != '\0')
    g_string_append (g_string_truncate (text, end - text->str), "…");
}

char *
hec_printable_brief (const char *text)
{
  const gsize longest_character = 4;
  GString *out = g_string_new (NULL);

  hec_append_printable (out, text,
                        (gssize) strnlen (text, (HEC_BRIEF_CHARACTERS + 1) * longest_character));
  hec_shorten (out, 0, HEC_BRIEF_CHARACTERS);
  return g_string_free (out, FALSE);
}

gsize
hec_text_width (const char *text)
{
  gsize width = 0;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      gunichar c = g_utf8_get_char (text);

      if (c < 0x80)
        width++;
      else if (!g_unichar_iszerowidth (c))
        width += g_unichar_iswide (c) ? 2 : 1;
    }
  return width;
}
