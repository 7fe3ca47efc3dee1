#include "config.h"

#include "rewrite/ids.h"

#include "eventlog/frame.h"
#include "rewrite/rewriter.h"

/* An info table's address is left alone: people look it up in the program, and readers tell those
 * of two processes apart by their capabilities. */
static HecIdSort
sort_by_name (const HecFieldSpec *field)
{
  static const struct
  {
    const char *name;
    HecFieldType type;
    HecIdSort sort;
  } names[] = {
    { "info", HEC_FIELD_U32, HEC_IDS_THREAD }, /* See holds_id(). */
    { "spark", HEC_FIELD_U32, HEC_IDS_SPARK },
    { "counter", HEC_FIELD_U32, HEC_IDS_PERF_COUNTER },
    { "counter", HEC_FIELD_U64, HEC_IDS_TICKY_COUNTER },
    { "kernel_thread", HEC_FIELD_U64, HEC_IDS_KERNEL_THREAD },
    { "conjunction", HEC_FIELD_U64, HEC_IDS_CONJUNCTION },
    { "future", HEC_FIELD_U64, HEC_IDS_FUTURE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (names[i].type == field->type && g_str_equal (names[i].name, field->name))
      return names[i].sort;
  return HEC_IDS_NONE;
}

static HecIdSort
sort_of (const HecFieldSpec *field)
{
  switch (field->type)
    {
    case HEC_FIELD_THREAD:
      return HEC_IDS_THREAD;
    case HEC_FIELD_CAPABILITY:
    case HEC_FIELD_WIDE_CAPABILITY:
      return HEC_IDS_CAPABILITY;
    case HEC_FIELD_CAPSET:
      return HEC_IDS_CAPSET;
    case HEC_FIELD_TASK:
      return HEC_IDS_TASK;
    case HEC_FIELD_STRING_ID:
      return HEC_IDS_STRING;
    case HEC_FIELD_COST_CENTRE:
    case HEC_FIELD_STACK:
      return HEC_IDS_COST_CENTRE;
    default:
      return sort_by_name (field);
    }
}

void
hec_id_table_init (HecIdTable *self)
{
  *self = (HecIdTable){ 0 };
  for (guint kind = 0; kind < HEC_N_EVENT_KINDS; kind++)
    for (guint i = 0;
         hec_event_spec (kind) != NULL && hec_event_spec (kind)->fields[i].name != NULL; i++)
      {
        self->fields[kind][i] = sort_of (&hec_event_spec (kind)->fields[i]);
        self->has_ids[hec_event_kind_base (kind)] |= self->fields[kind][i] != HEC_IDS_NONE;
      }
}

static const guint8 *
sorts_of (const HecIdTable *table, const HecEvent *event)
{
  return table->fields[event->kind == event->id ? event->kind : hec_event_get_type (event)->layout];
}

/* Some values stand for "none", and a stop's last field is a thread only for a black hole. */
static gboolean
holds_id (const HecEvent *event, const HecField *field, HecIdSort sort)
{
  if (event->kind == HEC_EVENT_STOP_THREAD && field->spec->optional)
    return hec_event_stop_reason (event) == HEC_STOP_BLACK_HOLE && field->number != 0;
  if (sort == HEC_IDS_CAPABILITY)
    return field->number < HEC_NO_CAPABILITY;
  return sort != HEC_IDS_NONE &&
         field->number != (sort >= HEC_IDS_FIRST_WIDE ? G_MAXUINT64 : G_MAXUINT32);
}

void
hec_ids_note (HecIds *self, HecIdSort sort, guint64 id)
{
  self->sorts[sort].least = self->sorts[sort].seen ? MIN (self->sorts[sort].least, id) : id;
  self->sorts[sort].greatest = MAX (self->sorts[sort].greatest, id);
  self->sorts[sort].seen = TRUE;
}

void
hec_ids_note_event (HecIds *self, const HecIdTable *table, const HecEvent *event)
{
  HecField fields[HEC_MAX_FIELDS];
  guint n_fields = table->has_ids[event->kind] ? hec_event_get_fields (event, fields) : 0;

  for (guint i = 0; i < n_fields; i++)
    if (fields[i].spec->type == HEC_FIELD_STACK)
      for (gsize at = 0; at + 4 <= fields[i].size; at += 4)
        hec_ids_note (self, HEC_IDS_COST_CENTRE, hec_read_u32 (fields[i].data + at));
    else if (holds_id (event, &fields[i], sorts_of (table, event)[i]))
      hec_ids_note (self, sorts_of (table, event)[i], fields[i].number);
}

gboolean
hec_ids_place (HecIds *self, HecIds *taken)
{
  for (guint sort = 0; sort < HEC_N_ID_SORTS; sort++)
    {
      guint64 limit = (sort >= HEC_IDS_FIRST_WIDE ? G_MAXUINT64 : G_MAXUINT32) - 1;
      guint64 least = self->sorts[sort].least, greatest = self->sorts[sort].greatest;
      guint64 top = taken->sorts[sort].greatest;

      if (!self->sorts[sort].seen || sort == HEC_IDS_CAPABILITY)
        continue;
      if (taken->sorts[sort].seen && least <= top && greatest >= taken->sorts[sort].least)
        {
          if (top >= limit || greatest - least >= limit - top)
            return FALSE;
          self->sorts[sort].offset = top + 1 - least;
        }
      hec_ids_note (taken, sort, least + self->sorts[sort].offset);
      hec_ids_note (taken, sort, greatest + self->sorts[sort].offset);
    }
  return TRUE;
}

guint8 *
hec_event_edit (HecEvent *event, GByteArray *buffer)
{
  if (event->payload != buffer->data)
    {
      g_byte_array_set_size (buffer, event->size);
      event->payload = memcpy (buffer->data, event->payload, event->size);
    }
  return buffer->data;
}

static guint64
renumber (const HecIds *self, HecIdSort sort, guint64 id)
{
  if (sort == HEC_IDS_CAPSET && self->one_capset)
    id = self->sorts[sort].least;
  return id + self->sorts[sort].offset;
}

void
hec_ids_apply (const HecIds *self, const HecIdTable *table, HecEvent *event, GByteArray *buffer)
{
  HecField fields[HEC_MAX_FIELDS];
  guint8 *payload;
  guint n_fields;

  if (!table->has_ids[event->kind] || event->size == 0)
    return;

  payload = hec_event_edit (event, buffer);
  n_fields = hec_event_get_fields (event, fields);
  for (guint i = 0; i < n_fields; i++)
    {
      guint8 *data = payload + (fields[i].data - payload);
      HecIdSort sort = sorts_of (table, event)[i];

      if (fields[i].spec->type == HEC_FIELD_STACK)
        for (gsize at = 0; at + 4 <= fields[i].size; at += 4)
          hec_store_number (data + at, 4, renumber (self, sort, hec_read_u32 (data + at)));
      else if (holds_id (event, &fields[i], sort))
        hec_store_number (data, fields[i].size, renumber (self, sort, fields[i].number));
    }
}
