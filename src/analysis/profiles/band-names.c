/* Turns what a heap sample calls its band into words. */

#include "analysis/profiles/closure-types.h"
#include "analysis/profiles/cost-centres.h"
#include "analysis/profiles/heap-private.h"
#include "analysis/profiles/info-table.h"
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

/* Returns: the length of the module that @name begins with, as in "Data.Map.Internal.Bin" */
static gsize
measure_module (const char *name)
{
  gsize length = 0;

  for (const char *at = name; g_ascii_isupper (*at) || (guchar) *at > 127; at++)
    {
      while (g_ascii_isalnum (*at) || *at == '_' || *at == '\'' || (guchar) *at > 127)
        at++;
      if (at[0] != '.' || at[1] == '\0')
        break;
      length = at - name;
    }
  return length;
}

/* -hT labels a band with its closure type, or a constructor as "package:Module.Name". */
static void
read_closure_label (Namer *self, HecBand *band)
{
  const char *colon = strchr (band->label, ':');
  gsize length = colon != NULL ? measure_module (colon + 1) : 0;

  band->closure_type = hec_closure_type_from_label (length > 0 ? "CONSTR" : band->label);
  band->is_thunk = hec_closure_type_is_thunk (band->closure_type);
  if (length > 0)
    band->module = hec_interner_keep (self->profile->texts, colon + 1, (gssize) length);
}

static void
name_by_label (Namer *self, guint index, const HecField *name)
{
  HecBand *band = get_band (self, index);
  Address address = { band->process };

  band->label = name->size > 0 ? hec_profile_keep_text (self->profile->texts, name) : "";
  if (self->profile->breakdown == HEC_BY_MODULE)
    band->module = band->label;
  else if (self->profile->breakdown == HEC_BY_CLOSURE_TYPE ||
           self->profile->breakdown == HEC_BY_UNKNOWN)
    read_closure_label (self, band);

  if (g_str_has_prefix (band->label, "0x") &&
      g_ascii_string_to_unsigned (band->label + 2, 16, 0, G_MAXUINT64, &address.address, NULL) &&
      hec_interner_add (self->addresses, &address, sizeof address) == self->address_bands->len)
    {
      g_array_append_val (self->address_bands, index);
      band->is_bare_address = TRUE;
      self->profile->n_bare_addresses++;
    }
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
  band->label = hec_interner_keep (self->profile->texts, label->str, -1);
  band->module = hec_interner_keep (self->profile->texts, innermost->module, -1);
  band->location = hec_interner_keep (self->profile->texts, innermost->location, -1);
}

static void
define_info_table (gpointer data, const HecEvent *event)
{
  Namer *self = data;
  Address address = { hec_profile_process_of (self->log, event),
                      HEC_READ (event, INFO_TABLE, address) };
  gint found = hec_interner_find (self->addresses, &address, sizeof address);

  if (found == HEC_NONE)
    return;

  HecBand *band = get_band (self, g_array_index (self->address_bands, guint, found));
  HecInfoTable table = hec_info_table_read (event, self->profile->texts);

  band->label = table.label != NULL ? table.label : band->label;
  band->info_table = table.name;
  band->type = table.type;
  band->module = table.module;
  band->location = table.location;
  band->closure_type = table.closure_type;
  band->is_thunk = hec_closure_type_is_thunk (table.closure_type);
  self->profile->n_bare_addresses -= band->is_bare_address;
  band->is_bare_address = FALSE;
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
