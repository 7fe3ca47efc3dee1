#include "config.h"

#include "eventlog/event-types.h"

G_STATIC_ASSERT (HEC_EVENT_NONMOVING_CENSUS_LOG2 < HEC_EVENT_FIRST_OWN);

#define FIELD(type, name) { #name, HEC_FIELD_##type },
#define OPTIONAL(type, name) { #name, HEC_FIELD_##type, TRUE },
#define EVENT(kind, name, class, fields)                                                           \
  [HEC_EVENT_##kind] = { name, HEC_CLASS_##class, { fields{ NULL } } },

static const HecEventSpec specs[HEC_N_EVENT_KINDS] = {
#include "eventlog/event-types.def"
};

const HecEventSpec *
hec_event_spec (HecEventKind kind)
{
  return specs[kind].name != NULL ? &specs[kind] : NULL;
}

/* Today's Mercury says this in its header, but that of 2011 does not. */
HecEventKind
hec_event_kind_base (HecEventKind kind)
{
  switch (kind)
    {
    case HEC_EVENT_CONJUNCTION_SPARK:
      return HEC_EVENT_SPARK_CREATE;
    case HEC_EVENT_NUMBERED_SPARK_RUN:
      return HEC_EVENT_SPARK_RUN;
    case HEC_EVENT_NUMBERED_SPARK_STEAL:
      return HEC_EVENT_SPARK_STEAL;
    case HEC_EVENT_REUSE_CONTEXT:
      return HEC_EVENT_CREATE_THREAD;
    default:
      return kind;
    }
}

gsize
hec_field_type_size (HecFieldType type)
{
  switch (type)
    {
    case HEC_FIELD_U8:
      return 1;
    case HEC_FIELD_U16:
    case HEC_FIELD_CAPABILITY:
      return 2;
    case HEC_FIELD_U32:
    case HEC_FIELD_THREAD:
    case HEC_FIELD_WIDE_CAPABILITY:
    case HEC_FIELD_CAPSET:
    case HEC_FIELD_STRING_ID:
    case HEC_FIELD_COST_CENTRE:
      return 4;
    case HEC_FIELD_U64:
    case HEC_FIELD_TASK:
      return 8;
    default:
      return 0;
    }
}

gsize
hec_event_spec_min_size (const HecEventSpec *self)
{
  gsize size = 0;

  for (const HecFieldSpec *field = self->fields; field->name != NULL && !field->optional; field++)
    size += hec_field_type_size (field->type);
  return size;
}

gboolean
hec_event_spec_is_variable (const HecEventSpec *self)
{
  for (const HecFieldSpec *field = self->fields; field->name != NULL; field++)
    if (hec_field_type_size (field->type) == 0)
      return TRUE;
  return FALSE;
}
