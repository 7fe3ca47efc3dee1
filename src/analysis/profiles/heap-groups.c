#include "config.h"

#include "analysis/profiles/heap-private.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *description;
  const char *needs;
} groupings[HEC_N_GROUPINGS] = {
  [HEC_GROUP_CLOSURE_TYPE] = { N_ ("grouped by closure type"),
                               N_ ("The bands of this profile have no closure type. Record with "
                                   "+RTS -hT or -hi") },
  [HEC_GROUP_MODULE] = { N_ ("grouped by module"),
                         N_ ("The bands of this profile have no module. Record with +RTS -l and "
                             "-hi, -hc or -hm") },
  [HEC_GROUP_LOCATION] = { N_ ("grouped by source location"),
                           N_ ("The bands of this profile have no source location. Record with "
                               "+RTS -l and -hi or -hc") },
};

const char *
hec_grouping_describe (HecGrouping by)
{
  return by != HEC_GROUP_NONE ? _ (groupings[by].description) : NULL;
}

const char *
hec_grouping_explain_absence (HecGrouping by)
{
  return by != HEC_GROUP_NONE ? _ (groupings[by].needs) : NULL;
}

/* Returns: (nullable) */
static const char *
get_attribute (const HecBand *band, HecGrouping by)
{
  return by == HEC_GROUP_CLOSURE_TYPE ? band->closure_type
         : by == HEC_GROUP_MODULE     ? band->module
         : by == HEC_GROUP_LOCATION   ? band->location
                                      : band->label;
}

gboolean
hec_heap_profile_can_group (const HecHeapProfile *self, HecGrouping by)
{
  for (guint i = 0; i < self->bands->len; i++)
    if (get_attribute (hec_heap_profile_band (self, i), by) != NULL)
      return TRUE;
  return by == HEC_GROUP_NONE;
}

/* A group keeps whatever all of its bands have in common. Equal texts are one pointer. */
static void
keep_common (HecBand *group, const HecBand *band)
{
  group->module = group->module == band->module ? band->module : NULL;
  group->location = group->location == band->location ? band->location : NULL;
  group->type = group->type == band->type ? band->type : NULL;
  group->closure_type = group->closure_type == band->closure_type ? band->closure_type : NULL;
  group->is_thunk &= band->is_thunk;
}

/* Returns: (transfer full): the group of each band of @profile */
static guint32 *
make_groups (HecHeapProfile *self, const HecHeapProfile *profile)
{
  g_autoptr (HecInterner) keys = hec_interner_new ();
  guint32 *groups = g_new (guint32, profile->bands->len);

  for (guint i = 0; i < profile->bands->len; i++)
    {
      HecBand band = *hec_heap_profile_band (profile, i);
      const char *attribute = get_attribute (&band, self->grouping);
      const gsize key[] = { GPOINTER_TO_SIZE (attribute), band.process };

      groups[i] = hec_interner_add (keys, key, sizeof key);
      if (groups[i] < self->bands->len)
        {
          keep_common (&g_array_index (self->bands, HecBand, groups[i]), &band);
          continue;
        }

      band.label = attribute != NULL ? attribute : "(unknown)";
      band.info_table = NULL;
      band.is_bare_address = FALSE;
      band.peak = 0;
      g_array_append_val (self->bands, band);
    }
  return groups;
}

HecHeapProfile *
hec_heap_profile_group (HecHeapProfile *profile, HecGrouping by)
{
  if (by == HEC_GROUP_NONE)
    return hec_heap_profile_ref (profile);

  HecHeapProfile *self = hec_heap_profile_new (profile->censuses->len);
  HecHeapProfile empty = *self;

  *self = *profile;
  self->bands = empty.bands;
  self->censuses = empty.censuses;
  self->texts = empty.texts;
  self->grouping = by;
  self->ungrouped = hec_heap_profile_ref (profile);

  g_autofree guint32 *groups = make_groups (self, profile);
  g_autofree guint *slots = g_new0 (guint, self->bands->len);
  HecCensusDraft draft = { 0 };

  for (guint process = 0; process < profile->censuses->len; process++)
    for (guint c = 0; c < hec_heap_profile_censuses (profile, process)->len; c++)
      {
        HecCensus census =
            g_array_index (hec_heap_profile_censuses (profile, process), HecCensus, c);

        for (guint i = 0; i < census.n_bands; i++)
          hec_census_draft_add (&draft, groups[census.bands[i]], &slots[groups[census.bands[i]]],
                                hec_census_size (&census, i));
        hec_census_draft_finish (&draft, self, process, &census);
      }
  hec_census_draft_clear (&draft);
  return self;
}
