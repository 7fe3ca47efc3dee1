#include "config.h"

#include "events/text/event-json.h"

#include "output/append.h"

const char *
hec_event_kind_name (HecEventKind kind)
{
  const HecEventSpec *spec = hec_event_spec (kind);

  return spec != NULL ? spec->name : "custom";
}

static void
write_hex (HecJson *json, const char *key, const guint8 *data, gsize size)
{
  hec_json_begin_value (json, key);
  g_string_append_c (json->out, '"');
  for (gsize i = 0; i < 2 * size; i++)
    g_string_append_c (json->out,
                       "0123456789abcdef"[i % 2 == 0 ? data[i / 2] / 16 : data[i / 2] % 16]);
  g_string_append_c (json->out, '"');
}

static void
write_list (HecJson *json, const HecEvent *event, const HecField *field)
{
  hec_json_begin_array (json, field->spec->name);
  if (field->spec->type == HEC_FIELD_STACK)
    {
      for (gsize at = 0; at + 4 <= field->size; at += 4)
        hec_json_integer (json, NULL, hec_read_u32 (field->data + at));
    }
  else
    {
      g_auto (GStrv) strings = hec_event_dup_strings (event, field->data - event->payload);

      for (guint i = 0; strings[i] != NULL; i++)
        hec_json_string (json, NULL, strings[i]);
    }
  hec_json_end_array (json);
}

static void
write_field (HecJson *json, const HecEvent *event, const HecField *field)
{
  switch (field->spec->type)
    {
    case HEC_FIELD_STRING:
    case HEC_FIELD_TEXT:
      hec_json_string_len (json, field->spec->name, (const char *) field->data,
                           (gssize) field->size);
      break;
    case HEC_FIELD_STRINGS:
    case HEC_FIELD_STACK:
      write_list (json, event, field);
      break;
    case HEC_FIELD_BYTES:
      write_hex (json, field->spec->name, field->data, field->size);
      break;
    default:
      hec_json_begin_value (json, field->spec->name);
      hec_append_decimal (json->out, field->number);
    }
}

void
hec_event_write_json (const HecEvent *event,
                      gint64 thread,
                      const HecFormatter *formatter,
                      GString *scratch,
                      HecJson *json)
{
  HecField fields[HEC_MAX_FIELDS];
  guint n_fields = hec_event_get_fields (event, fields);

  hec_json_integer (json, "time_ns", event->time);
  hec_json_number (json, "capability", event->capability);
  hec_json_number (json, "thread", thread);
  hec_json_string (json, "kind", hec_event_kind_name (hec_event_layout (event)));

  for (guint i = 0; i < n_fields; i++)
    if (!g_str_equal (fields[i].spec->name, "thread"))
      write_field (json, event, &fields[i]);
  if (event->kind == HEC_EVENT_STOP_THREAD)
    hec_json_string (json, "reason", hec_stop_reason_name (hec_event_stop_reason (event)));
  if (event->kind != event->id && hec_event_get_type (event)->custom)
    {
      hec_json_integer (json, "type_id", event->id);
      write_hex (json, "payload", event->payload, event->size);
    }

  hec_formatter_describe (formatter, event, g_string_truncate (scratch, 0));
  hec_json_string_len (json, "description", scratch->str, (gssize) scratch->len);
}
