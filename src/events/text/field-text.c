#include "config.h"

#include "events/text/field-text.h"

#include "output/append.h"
#include "output/units.h"

#define FIRST_MESSAGE_TAG 0x50

// clang-format off
static const char *const capset_types[] = {
  "CapsetUnknown", "CapsetCustom", "CapsetOsProcess", "CapsetClockDomain",
};
static const char *const message_tags[] = {
  "Ready", "NewPE", "PETIDS", "Finish", "FailPE", "RFork", "Connect", "DataMes", "Head", "Constr",
  "Part", "Terminate", "Packet",
};
static const char *const breakdowns[] = {
  "cost centre", "module", "closure description", "type description", "retainer", "biography",
  "closure type", "info table", "era",
};
static const char *const haskell_escapes[] = {
  "NUL", "SOH", "STX", "ETX", "EOT", "ENQ", "ACK", "a", "b", "t", "n", "v", "f", "r", "SO", "SI",
  "DLE", "DC1", "DC2", "DC3", "DC4", "NAK", "SYN", "ETB", "CAN", "EM", "SUB", "ESC", "FS", "GS",
  "RS", "US",
};
// clang-format on

void
hec_append_log_text (GString *out, const guint8 *text, gsize length, gboolean escape)
{
  const char *chars = (const char *) text;
  gsize plain = 0;

  while (plain < length && text[plain] >= ' ' && text[plain] <= '~')
    plain++;
  if (plain == length || (!escape && g_utf8_validate_len (chars, length, NULL)))
    hec_append (out, chars, length);
  else
    hec_append_printable (out, chars, (gssize) length);
}

static void
append_hex (GString *out, guint64 number)
{
  char digits[16];
  gsize first = sizeof digits;

  do
    digits[--first] = "0123456789abcdef"[number % 16];
  while ((number /= 16) != 0);
  hec_append (out, digits + first, sizeof digits - first);
}

/* Appends the name of @number, where the @n_names names start at @first. */
static void
append_name (GString *out, guint64 number, guint first, const char *const *names, gsize n_names)
{
  if (number - first < n_names)
    g_string_append (out, names[number - first]);
  else
    hec_append_decimal (out, number);
}

static void
append_haskell_character (GString *out, gunichar c, char next)
{
  if (c < ' ' || c > '~' || c == '"' || c == '\\')
    g_string_append_c (out, '\\');

  if (c < ' ')
    g_string_append (out, haskell_escapes[c]);
  else if (c <= '~')
    g_string_append_c (out, (char) c);
  else if (c == 0x7F)
    g_string_append (out, "DEL");
  else
    hec_append_decimal (out, c);

  /* An escape must not run into the next character. */
  if ((c > 0x7F && g_ascii_isdigit (next)) || (c == 0x0E && next == 'H'))
    g_string_append (out, "\\&");
}

static void
append_haskell_strings (GString *out, const HecEvent *event, const HecField *field)
{
  g_auto (GStrv) strings = hec_event_dup_strings (event, field->data - event->payload);

  g_string_append (out, "[\"");
  for (guint i = 0; strings[i] != NULL; i++)
    {
      g_string_append (out, i > 0 ? "\",\"" : "");
      for (const char *at = strings[i]; *at != '\0'; at = g_utf8_next_char (at))
        append_haskell_character (out, g_utf8_get_char (at), *g_utf8_next_char (at));
    }
  g_string_append (out, "\"]");
}

static void
append_stack (GString *out, const HecField *field)
{
  for (gsize at = 0; at + 4 <= field->size; at += 4)
    {
      hec_append (out, ", ", at > 0 ? 2 : 0);
      hec_append_decimal (out, hec_read_u32 (field->data + at));
    }
}

static void
append_binary (GString *out, const HecField *field)
{
  const char *at = (const char *) field->data, *end = at + field->size;

  while (at < end)
    {
      gunichar c = g_utf8_get_char_validated (at, end - at);
      gboolean valid = g_unichar_validate (c);

      g_string_append_unichar (out, valid && g_unichar_isprint (c) ? c : '.');
      at = valid ? g_utf8_next_char (at) : at + 1;
    }
}

static void
append_filters (GString *out, const HecField *filters, const HecField *end, gboolean escape)
{
  const char *lead = " filtered by ";

  for (; filters < end; filters++)
    if (filters->size > 0)
      {
        g_string_append (out, lead);
        hec_append_log_text (out, filters->data, filters->size, escape);
        g_string_append (out, ", ");
        lead = "";
      }
}

static void
append_plain (GString *out, const HecEvent *event, const HecField *field, gboolean escape)
{
  if (field->spec == NULL || hec_field_type_size (field->spec->type) > 0)
    hec_append_decimal (out, field->number);
  else if (field->spec->type == HEC_FIELD_STRINGS)
    append_haskell_strings (out, event, field);
  else if (field->spec->type == HEC_FIELD_STACK)
    append_stack (out, field);
  else if (field->spec->type == HEC_FIELD_BYTES)
    append_binary (out, field);
  else
    hec_append_log_text (out, field->data, field->size, escape);
}

static void
append_description (GString *out, const HecEvent *event, gboolean escape)
{
  const char *description = hec_event_get_type (event)->description;

  hec_append_log_text (out, (const guint8 *) description, strlen (description), escape);
}

void
hec_append_field (GString *out, const HecEvent *event, guint index, HecStyle style, gboolean escape)
{
  HecField fields[HEC_MAX_FIELDS];
  guint n_fields = hec_event_get_fields (event, fields);
  HecField field = index < n_fields ? fields[index] : (HecField){ NULL };

  switch (style)
    {
    case HEC_STYLE_PLAIN:
      append_plain (out, event, &field, escape);
      break;
    case HEC_STYLE_HEX:
      append_hex (out, field.number);
      break;
    case HEC_STYLE_PLUS_ONE:
      hec_append_decimal (out, field.number + 1);
      break;
    case HEC_STYLE_POWER_OF_TWO:
      hec_append_decimal (out, field.number < 64 ? (guint64) 1 << field.number : 0);
      break;
    case HEC_STYLE_CAPSET_TYPE:
      g_string_append (out,
                       capset_types[field.number < G_N_ELEMENTS (capset_types) ? field.number : 0]);
      break;
    case HEC_STYLE_MESSAGE_TAG:
      append_name (out, field.number, FIRST_MESSAGE_TAG, message_tags, G_N_ELEMENTS (message_tags));
      break;
    case HEC_STYLE_BREAKDOWN:
      append_name (out, field.number, 1, breakdowns, G_N_ELEMENTS (breakdowns));
      append_filters (out, fields + index + 1, fields + n_fields, escape);
      break;
    case HEC_STYLE_CAF:
      g_string_append (out, field.number & 1 ? " CAF" : "");
      break;
    case HEC_STYLE_DESCRIPTION:
      append_description (out, event, escape);
      break;
    }
}
