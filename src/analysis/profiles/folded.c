/* The text that flame graph tools read. It has no escapes, and frames of one name are one frame. */
#include "analysis/profiles/costs.h"

static char *
make_frame (const HecCostCentre *centre, gboolean with_location, gboolean with_id)
{
  g_autoptr (GString) name = g_string_new (centre->label);

  if (centre->module != NULL && !centre->is_runtime && !g_str_equal (centre->module, "MAIN"))
    g_string_printf (name, "%s.%s", centre->module, centre->label);
  if (with_location && centre->location != NULL)
    g_string_append_printf (name, " (%s)", centre->location);
  if (with_id)
    g_string_append_printf (name, " #%u", centre->id);
  return g_strdelimit (hec_printable (name->str, -1), ";", ':');
}

/* Returns: (transfer full): a frame for each cost centre, with as much detail as tells them apart
 */
static GStrv
name_frames (const HecCostCentres *centres)
{
  guint n = centres->centres->len;
  GStrv frames = g_new0 (char *, n + 1);

  for (guint i = 0; i < n; i++)
    frames[i] = make_frame (hec_cost_centre (centres, i), FALSE, FALSE);

  for (guint round = 0; round < 2; round++)
    {
      g_autoptr (GHashTable) uses = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

      for (guint i = 0; i < n; i++)
        g_hash_table_insert (uses, g_strdup (frames[i]),
                             GUINT_TO_POINTER (g_hash_table_contains (uses, frames[i])));
      for (guint i = 1; i < n; i++)
        if (g_hash_table_lookup (uses, frames[i]) != NULL)
          {
            g_free (frames[i]);
            frames[i] = make_frame (hec_cost_centre (centres, i), TRUE, round > 0);
          }
    }
  return frames;
}

static void
append_stack (GString *out, const HecTimeProfile *profile, char **frames, guint stack)
{
  const HecStackNode *node = hec_time_profile_stack (profile, stack);

  if (node->depth > (node->is_runtime ? 1 : 0))
    {
      append_stack (out, profile, frames, node->parent);
      g_string_append_c (out, ';');
    }
  g_string_append (out, frames[node->centre]);
}

void
hec_costs_write_folded (const HecCosts *self, HecSink *sink)
{
  g_auto (GStrv) frames = name_frames (self->profile->centres);
  g_autofree gint64 *amounts = hec_costs_count_own (self, self->measure);

  for (guint stack = 0; stack < self->profile->stacks->len && hec_sink_drain (sink); stack++)
    if (amounts[stack] > 0)
      {
        append_stack (sink->text, self->profile, frames, stack);
        g_string_append_c (sink->text, ' ');
        hec_append_integer (sink->text, amounts[stack]);
        g_string_append_c (sink->text, '\n');
      }
}
