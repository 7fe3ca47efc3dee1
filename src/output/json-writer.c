#include "config.h"

#include "output/json-writer.h"

#include "output/units.h"

#include <math.h>
#include <string.h>

static void
append_escaped (GString *out, gunichar c)
{
  if (c == '"' || c == '\\')
    g_string_append_c (g_string_append_c (out, '\\'), (char) c);
  else if (c == '\n')
    g_string_append (out, "\\n");
  else if (g_unichar_iscntrl (c))
    g_string_append_printf (out, "\\u%04x", c);
  else
    g_string_append_unichar (out, c);
}

static void
append_quoted (GString *out, const char *text, gsize length)
{
  const char *end = text + length;

  g_string_append_c (out, '"');
  while (text < end)
    {
      const char *plain = text;

      while (text < end && *text >= ' ' && *text <= '~' && *text != '"' && *text != '\\')
        text++;
      hec_append (out, plain, text - plain);
      if (text == end)
        break;

      gunichar c = *text == '\0' ? 0 : g_utf8_get_char_validated (text, end - text);
      gboolean valid = g_unichar_validate (c);
      append_escaped (out, valid ? c : 0xfffd);
      text = valid ? g_utf8_next_char (text) : text + 1;
    }
  g_string_append_c (out, '"');
}

static void
start_line (HecJson *self)
{
  g_string_append_c (self->out, '\n');
  for (guint i = 0; i < 2 * self->depth; i++)
    g_string_append_c (self->out, ' ');
}

static inline void
separate (HecJson *self)
{
  if (self->has_members)
    g_string_append_c (self->out, ',');
  if (self->depth <= self->line_depth)
    start_line (self);
  else if (self->has_members)
    g_string_append_c (self->out, ' ');
  self->has_members = TRUE;
}

static void
append_key (GString *out, const char *key)
{
  append_quoted (out, key, strlen (key));
  hec_append (out, ": ", 2);
}

static inline void
begin_value (HecJson *self, const char *key)
{
  if (self->has_key || self->depth == 0)
    {
      self->has_key = FALSE;
      return;
    }
  separate (self);
  if (key != NULL)
    append_key (self->out, key);
}

void
hec_json_begin_value (HecJson *self, const char *key)
{
  begin_value (self, key);
}

GString *
hec_json_quote_key (const char *key)
{
  GString *quoted = g_string_new (NULL);

  append_key (quoted, key);
  return quoted;
}

void
hec_json_quoted_key (HecJson *self, const GString *quoted)
{
  separate (self);
  hec_append (self->out, quoted->str, quoted->len);
  self->has_key = TRUE;
}

HecJson
hec_json_branch (const HecJson *self, GString *out, gboolean follows)
{
  return (HecJson){ out, self->line_depth, self->depth, follows };
}

static void
begin_container (HecJson *self, const char *key, char bracket)
{
  begin_value (self, key);
  g_string_append_c (self->out, bracket);
  self->depth++;
  self->has_members = FALSE;
}

static void
end_container (HecJson *self, char bracket)
{
  g_return_if_fail (self->depth > 0);

  self->depth--;
  if (self->has_members && self->depth < self->line_depth)
    start_line (self);
  g_string_append_c (self->out, bracket);
  self->has_members = TRUE;
  if (self->depth == 0)
    g_string_append_c (self->out, '\n');
}

void
hec_json_begin_object (HecJson *self, const char *key)
{
  begin_container (self, key, '{');
}

void
hec_json_end_object (HecJson *self)
{
  end_container (self, '}');
}

void
hec_json_begin_array (HecJson *self, const char *key)
{
  begin_container (self, key, '[');
}

void
hec_json_end_array (HecJson *self)
{
  end_container (self, ']');
}

void
hec_json_null (HecJson *self, const char *key)
{
  begin_value (self, key);
  hec_append (self->out, "null", 4);
}

void
hec_json_boolean (HecJson *self, const char *key, gboolean value)
{
  begin_value (self, key);
  hec_append (self->out, value ? "true" : "false", value ? 4 : 5);
}

void
hec_json_integer (HecJson *self, const char *key, gint64 value)
{
  begin_value (self, key);
  hec_append_integer (self->out, value);
}

void
hec_append_real (GString *out, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (out, g_ascii_formatd (text, sizeof text, "%.15g", value));
}

void
hec_json_real (HecJson *self, const char *key, double value)
{
  begin_value (self, key);
  if (isfinite (value))
    hec_append_real (self->out, value);
  else
    hec_append (self->out, "null", 4);
}

void
hec_json_number (HecJson *self, const char *key, gint64 value)
{
  if (value >= 0)
    hec_json_integer (self, key, value);
  else
    hec_json_null (self, key);
}

void
hec_json_percent (HecJson *self, const char *key, double value)
{
  hec_json_real (self, key, value >= 0 ? value : NAN);
}

void
hec_json_string_len (HecJson *self, const char *key, const char *text, gssize length)
{
  begin_value (self, key);
  if (text != NULL)
    append_quoted (self->out, text, length < 0 ? strlen (text) : (gsize) length);
  else
    hec_append (self->out, "null", 4);
}

void
hec_json_string (HecJson *self, const char *key, const char *text)
{
  hec_json_string_len (self, key, text, -1);
}
