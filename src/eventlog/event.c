#include "config.h"

#include "eventlog/event.h"

const HecEventType *
hec_event_get_type (const HecEvent *self)
{
  return hec_header_find_type (self->header, self->id);
}

static guint64
read_number (const guint8 *data, gsize size)
{
  guint64 number = 0;

  for (gsize i = 0; i < size; i++)
    number = number << 8 | data[i];
  return number;
}

/* Returns: how many of the @left bytes at its data the field takes up, which may be too many */
static gsize
measure_field (HecField *field, gsize left)
{
  const HecFieldSpec *next = field->spec + 1;

  field->size = hec_field_type_size (field->spec->type);
  if (field->size > 0)
    return field->size;

  if (field->spec->type == HEC_FIELD_STRING)
    {
      field->size = strnlen ((const char *) field->data, left);
      return MIN (field->size + 1, left);
    }
  field->size = left - MIN (left, next->name != NULL ? hec_field_type_size (next->type) : 0);
  return field->size;
}

guint
hec_event_get_fields (const HecEvent *self, HecField fields[HEC_MAX_FIELDS])
{
  gboolean plain = self->kind == self->id || self->kind == HEC_EVENT_UNKNOWN;
  const HecEventSpec *spec =
      hec_event_spec (plain ? self->kind : hec_event_get_type (self)->layout);
  gsize at = 0;
  guint n = 0;

  for (; spec != NULL && spec->fields[n].name != NULL; n++)
    {
      HecField *field = &fields[n];
      gsize left = self->size - at, taken;

      *field = (HecField){ .spec = &spec->fields[n], .data = self->payload + at };
      taken = measure_field (field, left);
      if (taken > left || (left == 0 && field->spec->optional))
        break;
      field->number = read_number (field->data, hec_field_type_size (field->spec->type));
      at += taken;
    }
  return n;
}

char *
hec_event_dup_text (const HecEvent *self, gsize at)
{
  return g_utf8_make_valid ((const char *) self->payload + at, (gssize) (self->size - at));
}

GStrv
hec_event_dup_strings (const HecEvent *self, gsize at)
{
  GPtrArray *strings = g_ptr_array_new ();

  while (at < self->size)
    {
      const char *string = (const char *) self->payload + at;
      gsize length = strnlen (string, self->size - at);

      g_ptr_array_add (strings, g_utf8_make_valid (string, (gssize) length));
      at += length + 1;
    }
  g_ptr_array_add (strings, NULL);
  return (GStrv) g_ptr_array_free (strings, FALSE);
}
