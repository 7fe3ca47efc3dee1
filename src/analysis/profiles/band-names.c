#include "analysis/profiles/band-names.h"

#include "analysis/profiles/cost-centres.h"
#include "model/reading.h"

/* A stack repeats names that the log holds once, so its label is cut to keep memory in bounds. */
#define MAX_STACK_LABEL 1000

typedef struct
{
  guint64 process;
  guint64 address;
} Address;

typedef struct
{
  const HecLog *log;
  HecHeapProfile *profile;
  const HecInterner *keys;
  HecCostCentres *centres;
  HecInterner *addresses;
  GArray *address_bands; /* The band of each address. */
} Namer;

/* Returns: whether @name is a stack, and not a label */
static gboolean
get_name (const Namer *self, guint band, HecField *name)
{
  const guint8 *bytes = hec_interner_get (self->keys, band, &name->size);
  HecBandKey key;

  memcpy (&key, bytes, sizeof key);
  name->data = bytes + sizeof key;
  name->size -= sizeof key;
  return key.is_stack;
}

static HecBand *
get_band (const Namer *self, guint index)
{
  return &g_array_index (self->profile->bands, HecBand, index);
}

static void
name_by_label (Namer *self, guint index, const HecField *name)
{
  HecBand *band = get_band (self, index);
  Address address = { band->process };

  band->label = name->size > 0 ? hec_profile_keep_text (self->profile->texts, name) : "";
  if (g_str_has_prefix (band->label, "0x") &&
      g_ascii_string_to_unsigned (band->label + 2, 16, 0, G_MAXUINT64, &address.address, NULL) &&
      hec_interner_add (self->addresses, &address, sizeof address) == self->address_bands->len)
    {
      g_array_append_val (self->address_bands, index);
      band->is_bare_address = TRUE;
      self->profile->n_bare_addresses++;
    }
}

static const char *
keep (Namer *self, const char *text)
{
  return text != NULL ? g_string_chunk_insert_const (self->profile->texts, text) : NULL;
}

static void
name_by_stack (Namer *self, guint index, const HecField *stack)
{
  const HecCostCentre *innermost = hec_cost_centre (self->centres, HEC_COST_CENTRE_MAIN);
  g_autoptr (GString) label = g_string_new (stack->size == 0 ? innermost->label : NULL);
  HecBand *band = get_band (self, index);

  for (gsize at = 0; at < stack->size && label->len <= MAX_STACK_LABEL; at += sizeof (guint32))
    {
      const HecCostCentre *centre = hec_cost_centre (
          self->centres, hec_cost_centres_use (self->centres, hec_read_u32 (stack->data + at)));

      if (at == 0)
        innermost = centre;
      else
        g_string_append_c (label, '/');
      hec_cost_centre_append_name (centre, label);
    }
  if (label->len > MAX_STACK_LABEL)
    {
      g_string_truncate (label, g_utf8_prev_char (label->str + MAX_STACK_LABEL) - label->str);
      g_string_append (label, "…");
    }
  band->label = g_string_chunk_insert (self->profile->texts, label->str);
  band->module = keep (self, innermost->module);
  band->location = keep (self, innermost->location);
}

static void
define_info_table (gpointer data, const HecEvent *event)
{
  enum
  {
    NAME = 1,
    TYPE = 3,
    LABEL,
    MODULE,
    LOCATION
  };
  Namer *self = data;
  GStringChunk *texts = self->profile->texts;
  Address address = { hec_profile_process_of (self->log, event),
                      HEC_READ (event, INFO_TABLE, address) };
  gint found = hec_interner_find (self->addresses, &address, sizeof address);
  HecField fields[HEC_MAX_FIELDS] = { 0 };

  if (found == HEC_NONE)
    return;

  HecBand *band = get_band (self, g_array_index (self->address_bands, guint, found));
  hec_event_get_fields (event, fields);
  band->info_table = hec_profile_keep_text (texts, &fields[NAME]);
  band->type = hec_profile_keep_text (texts, &fields[TYPE]);
  band->module = hec_profile_keep_text (texts, &fields[MODULE]);
  band->location = hec_profile_keep_text (texts, &fields[LOCATION]);
  self->profile->n_bare_addresses -= band->is_bare_address;
  band->is_bare_address = FALSE;

  /* GHC joins an empty file name to an empty position. */
  if (g_strcmp0 (band->location, ":") == 0)
    band->location = NULL;
  if (fields[LABEL].size > 0)
    band->label = hec_profile_keep_text (texts, &fields[LABEL]);
  else if (band->info_table != NULL)
    band->label = band->info_table;
}

gboolean
hec_bands_name (HecHeapProfile *profile,
                const HecInterner *keys,
                const HecLog *log,
                HecMonitor *monitor,
                GError **error)
{
  static const HecEventKind info_table = HEC_EVENT_INFO_TABLE;
  g_autoptr (HecCostCentres) centres = hec_cost_centres_new ();
  g_autoptr (HecInterner) addresses = hec_interner_new ();
  g_autoptr (GArray) address_bands = g_array_new (FALSE, FALSE, sizeof (guint));
  Namer self = { log, profile, keys, centres, addresses, address_bands };
  HecField name;

  profile->has_info_tables = log->has_kind[HEC_EVENT_INFO_TABLE];
  for (guint i = 0; i < profile->bands->len; i++)
    if (get_name (&self, i, &name))
      for (gsize at = 0; at < name.size; at += sizeof (guint32))
        hec_cost_centres_use (centres, hec_read_u32 (name.data + at));
    else
      name_by_label (&self, i, &name);

  if (!hec_cost_centres_define (centres, log, monitor, error))
    return FALSE;
  for (guint i = 0; i < profile->bands->len; i++)
    if (get_name (&self, i, &name))
      name_by_stack (&self, i, &name);

  /* A program can define millions of info tables: only those with a band are kept. */
  return address_bands->len == 0 ||
         hec_profile_read (log, &info_table, 1, define_info_table, &self, monitor, error);
}
