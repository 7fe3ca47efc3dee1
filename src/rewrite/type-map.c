#include "config.h"

#include "rewrite/type-map.h"

#include "containers/key-map.h"
#include "eventlog/reader.h"

#include <glib/gi18n-lib.h>

/* From here on, programs number types of their own, so only the description tells them apart. */
#define FIRST_PRIVATE_ID 1000

/* Moved types go above the ids that anything gives a meaning to, the "hd" of a header included. */
#define FIRST_SPARE_ID 0x7000
#define RESTART_ID 0x6864

struct HecTypeMap
{
  GPtrArray *types;
  HecEventType *by_id[G_MAXUINT16];
  HecKeyMap by_origin; /* By header and id. */
  GHashTable *custom;  /* By all that is declared about them. */
  guint next_spare;
  guint8 used[HEC_N_EVENT_KINDS];
  guint8 shortened[HEC_N_EVENT_KINDS];
};

/* What a merge or a cut may write although no log has it. */
static const HecEventKind made_up_kinds[] = {
  HEC_EVENT_CREATE_THREAD,     HEC_EVENT_RUN_THREAD,
  HEC_EVENT_STOP_THREAD,       HEC_EVENT_THREAD_LABEL,
  HEC_EVENT_STARTUP,           HEC_EVENT_CAPSET_CREATE,
  HEC_EVENT_CAPSET_ASSIGN_CAP, HEC_EVENT_CAP_CREATE,
  HEC_EVENT_CAP_DELETE,        HEC_EVENT_LOST,
  HEC_EVENT_EXCERPT,
};

static guint
id_of_kind (HecEventKind kind)
{
  if (kind == HEC_EVENT_NONMOVING_CENSUS_LOG2)
    return HEC_EVENT_NONMOVING_CENSUS;
  return kind >= HEC_EVENT_FIRST_OWN ? HEC_OWN_ID (kind) : kind;
}

static HecEventType *
add_type (HecTypeMap *self, const HecEventType *model, guint id)
{
  HecEventType *type = g_memdup2 (model, sizeof *model);

  type->id = id;
  if (type->base_id == (gint) id)
    type->base_id = HEC_NONE;
  g_ptr_array_add (self->types, type);
  return self->by_id[id] = type;
}

/* Settles on a size that the events of both can be given without making up a figure. */
static void
reconcile (HecTypeMap *self, HecEventType *type, const HecEventType *other)
{
  if (type->layout != other->layout)
    {
      /* A census's block size follows from its logarithm. */
      type->layout = HEC_EVENT_NONMOVING_CENSUS;
      type->size = hec_event_spec_min_size (hec_event_spec (type->layout));
    }
  else if (type->layout == HEC_EVENT_STOP_THREAD)
    {
      /* Its last field is 0 when there is nothing to say. */
      type->size = MAX (type->size, other->size);
    }
  else if (type->size != other->size)
    {
      type->size = MIN (type->size, other->size);
      self->shortened[type->layout] = TRUE;
    }
}

static HecEventType *
map_known (HecTypeMap *self, const HecEventType *origin, gboolean used)
{
  guint id = id_of_kind (origin->layout);
  HecEventType *type = self->by_id[id];
  guint slot = id <= HEC_EVENT_LAST_STANDARD ? id : origin->layout;

  if (type == NULL)
    type = add_type (self, origin, id);
  else if (used && self->used[slot])
    reconcile (self, type, origin);
  else if (used)
    {
      type->size = origin->size;
      type->layout = origin->layout;
    }
  self->used[slot] |= used;
  return type;
}

/* Returns: (nullable): %NULL if the ids have run out */
static HecEventType *
map_custom (HecTypeMap *self, HecEventType origin)
{
  g_autofree char *key = NULL;
  HecEventType *type;
  guint id = origin.id;

  if (origin.layout != HEC_EVENT_UNKNOWN)
    origin.base_id = (gint) id_of_kind (origin.layout);
  key = g_strdup_printf ("%u %u %d %s", id, origin.size, origin.base_id,
                         id >= FIRST_PRIVATE_ID ? origin.description : "");
  if ((type = g_hash_table_lookup (self->custom, key)) != NULL)
    return type;

  while (id == RESTART_ID || id == HEC_EVENT_BLOCK_MARKER ||
         (id < G_MAXUINT16 && self->by_id[id] != NULL))
    id = self->next_spare++;
  if (id >= G_MAXUINT16)
    return NULL;
  type = add_type (self, &origin, id);
  g_hash_table_insert (self->custom, g_steal_pointer (&key), type);
  return type;
}

static gboolean
map_header (HecTypeMap *self, const HecHeader *header, const guint8 *used, gboolean custom)
{
  for (guint i = 0; i < header->types->len; i++)
    {
      const HecEventType *origin = &g_array_index (header->types, HecEventType, i);
      HecEventType *type;

      if (origin->custom != custom || origin->id == G_MAXUINT16 ||
          origin->layout == HEC_EVENT_BLOCK_MARKER)
        continue;
      type = custom ? map_custom (self, *origin)
                    : map_known (self, origin, used[hec_event_kind_base (origin->layout)]);
      if (type == NULL)
        return FALSE;
      hec_key_map_set (&self->by_origin, (HecKey){ (guintptr) header, origin->id }, type);
    }
  return TRUE;
}

static gboolean
map_logs (HecTypeMap *self, HecLog *const *logs, guint n_logs, gboolean custom)
{
  for (guint i = 0; i < n_logs; i++)
    {
      const HecReader *reader = logs[i]->reader;
      guint8 used[HEC_N_EVENT_KINDS];

      for (guint kind = 0; kind < HEC_N_EVENT_KINDS; kind++)
        used[kind] = hec_reader_count (reader, kind) > 0;
      for (guint h = 0; h < reader->headers->len; h++)
        if (!map_header (self, g_ptr_array_index (reader->headers, h), used, custom))
          return FALSE;
    }
  return TRUE;
}

static void
add_made_up_types (HecTypeMap *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (made_up_kinds); i++)
    {
      HecEventKind kind = made_up_kinds[i];
      const HecEventSpec *spec = hec_event_spec (kind);
      HecEventType type = { .size = hec_event_spec_is_variable (spec)
                                        ? HEC_VARIABLE_SIZE
                                        : hec_event_spec_min_size (spec),
                            .description = (char *) spec->name,
                            .base_id = HEC_NONE,
                            .layout = kind };

      map_known (self, &type, FALSE);
    }
}

HecTypeMap *
hec_type_map_new (HecLog *const *logs, guint n_logs, GError **error)
{
  g_autoptr (HecTypeMap) self = g_new0 (HecTypeMap, 1);

  self->types = g_ptr_array_new_with_free_func (g_free);
  self->custom = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->next_spare = FIRST_SPARE_ID;
  hec_key_map_init (&self->by_origin);

  map_logs (self, logs, n_logs, FALSE);
  add_made_up_types (self);
  if (map_logs (self, logs, n_logs, TRUE))
    return g_steal_pointer (&self);
  g_set_error_literal (error, HEC_ERROR, HEC_ERROR_LIMIT,
                       _ ("The headers disagree on more event types than one log can number"));
  return NULL;
}

void
hec_type_map_free (HecTypeMap *self)
{
  hec_key_map_clear (&self->by_origin, NULL);
  g_hash_table_unref (self->custom);
  g_ptr_array_unref (self->types);
  g_free (self);
}

const HecEventType *
hec_type_map_for_event (HecTypeMap *self, const HecEvent *event)
{
  return hec_key_map_get (&self->by_origin, (HecKey){ (guintptr) event->header, event->id });
}

const HecEventType *
hec_type_map_for_kind (const HecTypeMap *self, HecEventKind kind)
{
  return self->by_id[id_of_kind (kind)];
}

const GPtrArray *
hec_type_map_list (const HecTypeMap *self)
{
  return self->types;
}

void
hec_type_map_list_losses (const HecTypeMap *self, GPtrArray *warnings)
{
  for (guint kind = 0; kind < HEC_N_EVENT_KINDS; kind++)
    if (self->shortened[kind])
      g_ptr_array_add (warnings,
                       g_strdup_printf (_ ("The logs' “%s” events differ in size, so only the "
                                           "fields that all of them have are kept."),
                                        hec_event_spec (kind)->name));
}
