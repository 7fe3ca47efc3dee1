#include "analysis/profiles/cost-centres.h"

#include "model/reading.h"

#define BUILT_IN "<built-in>"

HecCostCentres *
hec_cost_centres_new (void)
{
  HecCostCentres *self = g_new (HecCostCentres, 1);
  HecCostCentre root = { 0, "MAIN", "MAIN", BUILT_IN };

  *self = (HecCostCentres){ g_array_new (FALSE, FALSE, sizeof root), hec_interner_new (),
                            hec_interner_new () };
  g_array_append_val (self->centres, root);
  hec_interner_add (self->ids, "", 0);
  return self;
}

void
hec_cost_centres_free (HecCostCentres *self)
{
  g_array_unref (self->centres);
  hec_interner_free (self->ids);
  hec_interner_free (self->texts);
  g_free (self);
}

guint
hec_cost_centres_use (HecCostCentres *self, guint32 id)
{
  guint index = hec_interner_add (self->ids, &id, sizeof id);

  if (index == self->centres->len)
    {
      g_autofree char *label = id == HEC_COST_CENTRE_CUT ? g_strdup ("(cut at 255 frames)")
                                                         : g_strdup_printf ("#%u", id);
      HecCostCentre centre = { id, hec_interner_keep (self->texts, label, -1) };

      g_array_append_val (self->centres, centre);
    }
  return index;
}

guint
hec_cost_centres_add (HecCostCentres *self,
                      const char *label,
                      const char *module,
                      const char *location)
{
  const char *key[] = { hec_interner_keep (self->texts, label, -1),
                        hec_interner_keep (self->texts, module, -1) };
  guint index = hec_interner_add (self->ids, key, sizeof key);

  if (index == self->centres->len)
    g_array_append_vals (self->centres, &(HecCostCentre){ index, key[0], key[1] }, 1);

  HecCostCentre *centre = &g_array_index (self->centres, HecCostCentre, index);
  if (centre->location == NULL)
    centre->location = hec_interner_keep (self->texts, location, -1);
  return index;
}

static void
define (gpointer data, const HecEvent *event)
{
  HecCostCentres *self = data;
  guint32 id = HEC_READ (event, COST_CENTRE, cost_centre);
  gint index = hec_interner_find (self->ids, &id, sizeof id);
  HecField fields[HEC_MAX_FIELDS] = { 0 };

  if (index == HEC_NONE)
    return;

  HecCostCentre *centre = &g_array_index (self->centres, HecCostCentre, index);
  hec_event_get_fields (event, fields);
  if (fields[1].size > 0)
    centre->label = hec_profile_keep_text (self->texts, &fields[1]);
  centre->module = hec_profile_keep_text (self->texts, &fields[2]);
  centre->location = hec_profile_keep_text (self->texts, &fields[3]);
  centre->is_runtime =
      g_strcmp0 (centre->location, BUILT_IN) == 0 && !g_str_equal (centre->label, "MAIN");
}

gboolean
hec_cost_centres_define (HecCostCentres *self,
                         const HecLog *log,
                         HecMonitor *monitor,
                         GError **error)
{
  static const HecEventKind kind = HEC_EVENT_COST_CENTRE;

  return self->centres->len == 1 || hec_profile_read (log, &kind, 1, define, self, monitor, error);
}

void
hec_cost_centre_append_name (const HecCostCentre *self, GString *out)
{
  if (self->module != NULL && g_str_equal (self->label, "CAF"))
    g_string_append_printf (out, "%s.", self->module);
  g_string_append (out, self->label);
}
