#include "config.h"

#include "eventlog/header.h"

#include "base/bytes.h"

#include <glib/gi18n-lib.h>

#define EXTENSION_EXTENDS 1
#define MAX_EXTENSION_DEPTH 8

typedef struct
{
  const guint8 *data;
  gsize size;
  gsize at;
  gboolean ran_out;
} Input;

/* Returns: (nullable): the next @size bytes */
static const guint8 *
take (Input *input, gsize size)
{
  if (input->ran_out || size > input->size - input->at)
    {
      input->ran_out = TRUE;
      return NULL;
    }
  input->at += size;
  return input->data + input->at - size;
}

static const guint8 *
take_counted (Input *input, gsize *size)
{
  const guint8 *count = take (input, 4);

  *size = count != NULL ? hec_read_u32 (count) : 0;
  return take (input, *size);
}

static gboolean
accept_tag (Input *input, const char *tag)
{
  const guint8 *found = take (input, 4);

  if (found == NULL)
    return FALSE;
  if (memcmp (found, tag, 4) == 0)
    return TRUE;
  input->at -= 4;
  return FALSE;
}

static gint
find_base_id (const guint8 *records, gsize size)
{
  for (gsize at = 0; at + 6 <= size; at += 4 + hec_read_u16 (records + at + 2))
    if (hec_read_u16 (records + at) == EXTENSION_EXTENDS && hec_read_u16 (records + at + 2) == 2)
      return hec_read_u16 (records + at + 4);
  return HEC_NONE;
}

static gboolean
parse_type (Input *input, GArray *types)
{
  gsize description_size, extension_size;
  const guint8 *numbers = take (input, 4);
  const guint8 *description = take_counted (input, &description_size);
  const guint8 *extension = take_counted (input, &extension_size);
  HecEventType type;

  if (numbers == NULL || description == NULL || extension == NULL || !accept_tag (input, "ete"))
    return FALSE;

  type = (HecEventType){
    .id = hec_read_u16 (numbers),
    .size = hec_read_u16 (numbers + 2),
    .description = g_utf8_make_valid ((const char *) description, (gssize) description_size),
    .base_id = find_base_id (extension, extension_size),
  };
  g_array_append_val (types, type);
  return TRUE;
}

static gboolean
parse_types (Input *input, GArray *types)
{
  if (!accept_tag (input, HEC_HEADER_MAGIC) || !accept_tag (input, "hetb"))
    return FALSE;
  while (accept_tag (input, "etb"))
    if (!parse_type (input, types))
      return FALSE;
  return accept_tag (input, "hete") && accept_tag (input, "hdre") && accept_tag (input, "datb");
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return ((const HecEventType *) a)->id - ((const HecEventType *) b)->id;
}

const HecEventType *
hec_header_find_type (const HecHeader *self, guint id)
{
  HecEventType key = { .id = id };
  guint index;

  if (!g_array_binary_search (self->types, &key, compare_ids, &index))
    return NULL;
  return &g_array_index (self->types, HecEventType, index);
}

static gboolean
declares (const HecHeader *self, guint id, guint size)
{
  const HecEventType *type = hec_header_find_type (self, id);
  return type != NULL && type->size == size;
}

/* Some releases of GHC declare sizes that they do not write. */
static void
correct_sizes (HecHeader *self)
{
  static const struct
  {
    guint16 id, declared, written;
    gboolean only_6_12; /* The same declaration is true in other logs. */
  } faults[] = {
    { HEC_EVENT_CREATE_THREAD, 8, 4, TRUE },
    { HEC_EVENT_RUN_THREAD, 8, 4, TRUE },
    { HEC_EVENT_STOP_THREAD, 10, 6, TRUE },
    { HEC_EVENT_THREAD_RUNNABLE, 8, 4, TRUE },
    { HEC_EVENT_MIGRATE_THREAD, 10, 6, TRUE },
    { HEC_EVENT_RUN_SPARK, 8, 4, TRUE },
    { HEC_EVENT_STEAL_SPARK, 10, 6, TRUE },
    { HEC_EVENT_THREAD_WAKEUP, 10, 6, TRUE },
    { HEC_EVENT_CREATE_SPARK_THREAD, 8, 4, TRUE },
    { HEC_EVENT_STARTUP, 0, 2, TRUE },
    { HEC_EVENT_TASK_CREATE, 14, 18 },
    { HEC_EVENT_CONCURRENT_MARK_END, 0, 4 },
    { HEC_EVENT_TICKY_SAMPLE_BEGIN, 32, 0 },
  };
  /* A later runtime may lengthen the first of these, but would not declare the second. */
  gboolean is_6_12 = declares (self, HEC_EVENT_CREATE_THREAD, 8) &&
                     hec_header_find_type (self, HEC_EVENT_CAPSET_CREATE) == NULL &&
                     hec_header_find_type (self, HEC_EVENT_GC_WORK) == NULL;

  for (guint i = 0; i < self->types->len; i++)
    for (guint f = 0; f < G_N_ELEMENTS (faults); f++)
      {
        HecEventType *type = &g_array_index (self->types, HecEventType, i);
        if (type->id == faults[f].id && type->size == faults[f].declared &&
            (is_6_12 || !faults[f].only_6_12))
          type->size = faults[f].written;
      }
}

static HecEventKind
kind_by_id (const HecHeader *self, const HecEventType *type)
{
  gboolean mercury_2011 = declares (self, HEC_EVENT_SPARK_STEAL, HEC_VARIABLE_SIZE);

  if (mercury_2011 && type->id == HEC_EVENT_SPARK_STEAL)
    return HEC_EVENT_INTERN_STRING;
  if (mercury_2011 && type->id == HEC_EVENT_SPARK_FIZZLE)
    return HEC_EVENT_CALLING_MAIN;
  if (type->id == HEC_EVENT_NONMOVING_CENSUS && type->size == 13)
    return HEC_EVENT_NONMOVING_CENSUS_LOG2;
  if (type->id <= HEC_EVENT_LAST_STANDARD)
    return type->id;
  if (type->id >= HEC_FIRST_OWN_ID && type->id < HEC_OWN_ID (HEC_EVENT_UNKNOWN))
    return type->id - HEC_FIRST_OWN_ID + HEC_EVENT_FIRST_OWN;
  return HEC_EVENT_UNKNOWN;
}

static gboolean
has_layout (const HecEventType *type, HecEventKind kind, gboolean extending)
{
  const HecEventSpec *spec = hec_event_spec (kind);

  if (spec == NULL || (extending && kind == HEC_EVENT_BLOCK_MARKER))
    return FALSE;
  if (type->size == HEC_VARIABLE_SIZE)
    return extending || hec_event_spec_is_variable (spec);
  return type->size >= hec_event_spec_min_size (spec) &&
         (extending || !hec_event_spec_is_variable (spec));
}

static void
choose_layout (const HecHeader *self, HecEventType *type)
{
  const HecEventType *ancestor = type;

  for (guint depth = 0; ancestor != NULL && depth < MAX_EXTENSION_DEPTH; depth++)
    {
      HecEventType undeclared = { .id = ancestor->base_id, .base_id = HEC_NONE };

      type->layout = kind_by_id (self, ancestor);
      type->custom = depth > 0;
      if (has_layout (type, type->layout, type->custom))
        return;
      if (ancestor->base_id == HEC_NONE)
        break;

      ancestor = hec_header_find_type (self, ancestor->base_id);
      type->layout = kind_by_id (self, &undeclared);
      type->custom = TRUE;
      if (ancestor == NULL && has_layout (type, type->layout, TRUE))
        return;
    }
  type->layout = HEC_EVENT_UNKNOWN;
  type->custom = TRUE;
}

static HecEventRule
make_rule (const HecEventType *type)
{
  const HecEventSpec *spec = hec_event_spec (type->layout);
  HecEventRule rule = { type->size, hec_event_kind_base (type->layout), HEC_FRAMING_FIXED };

  if (type->layout == HEC_EVENT_BLOCK_MARKER)
    {
      rule.framing = HEC_FRAMING_MARKER;
    }
  else if (type->size == HEC_VARIABLE_SIZE)
    {
      rule.size = spec != NULL ? hec_event_spec_min_size (spec) : 0;
      rule.framing =
          type->id == HEC_EVENT_INFO_TABLE ? HEC_FRAMING_INFO_TABLE : HEC_FRAMING_VARIABLE;
    }
  return rule;
}

static void
make_rules (HecHeader *self)
{
  self->rules = g_new0 (HecEventRule, G_MAXUINT16 + 1);
  for (guint i = 0; i < self->types->len; i++)
    {
      HecEventType *type = &g_array_index (self->types, HecEventType, i);

      choose_layout (self, type);
      if (type->id != G_MAXUINT16) /* That is the end marker, whatever the header says. */
        self->rules[type->id] = make_rule (type);
    }
}

static gboolean
has_rule (const HecHeader *self, HecEventKind kind, guint size)
{
  HecEventRule rule = self->rules[kind];
  return rule.kind == kind && rule.size == size && rule.framing == HEC_FRAMING_FIXED;
}

static void
clear_type (gpointer data)
{
  HecEventType *type = data;
  g_free (type->description);
}

HecHeader *
hec_header_parse (const guint8 *data, gsize size, GError **error)
{
  g_autoptr (HecHeader) self = g_new0 (HecHeader, 1);
  Input input = { data, size };

  self->types = g_array_new (FALSE, FALSE, sizeof (HecEventType));
  g_array_set_clear_func (self->types, clear_type);
  if (!parse_types (&input, self->types))
    {
      if (input.ran_out)
        g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT,
                             _ ("It ends inside its header, before any event"));
      else
        g_set_error (error, HEC_ERROR, HEC_ERROR_NOT_EVENTLOG,
                     _ ("Its header is damaged at byte %lu"), (gulong) input.at);
      return NULL;
    }

  self->bytes = g_bytes_new (data, input.at);
  g_array_sort (self->types, compare_ids);
  correct_sizes (self);
  make_rules (self);
  self->usual_sizes =
      has_rule (self, HEC_EVENT_CREATE_THREAD, 4) && has_rule (self, HEC_EVENT_RUN_THREAD, 4) &&
      has_rule (self, HEC_EVENT_STOP_THREAD, 10) && has_rule (self, HEC_EVENT_THREAD_WAKEUP, 6);
  self->shifted_stop_codes = hec_header_find_type (self, HEC_EVENT_USER_MARKER) != NULL &&
                             hec_header_find_type (self, HEC_EVENT_STOP_CODES_FIXED) == NULL;
  return g_steal_pointer (&self);
}

void
hec_header_free (HecHeader *self)
{
  g_clear_pointer (&self->bytes, g_bytes_unref);
  g_array_unref (self->types);
  g_free (self->rules);
  g_free (self);
}
