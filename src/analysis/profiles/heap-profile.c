#include "config.h"

#include "analysis/profiles/heap-private.h"
#include "model/reading.h"

#include <glib/gi18n-lib.h>

void
hec_census_draft_clear (HecCensusDraft *self)
{
  g_free (self->bands);
  g_free (self->sizes);
}

void
hec_census_draft_add (HecCensusDraft *self, guint32 band, guint *slot, gint64 size)
{
  /* Types of one name from different modules come as separate samples. */
  if (*slot < self->length && self->bands[*slot] == band)
    {
      self->sizes[*slot] = hec_profile_add (self->sizes[*slot], size);
      return;
    }

  if (self->length == self->allocated)
    {
      self->allocated = MAX (2 * self->allocated, 16);
      self->bands = g_renew (guint32, self->bands, self->allocated);
      self->sizes = g_renew (gint64, self->sizes, self->allocated);
    }
  *slot = self->length++;
  self->bands[*slot] = band;
  self->sizes[*slot] = size;
}

void
hec_census_draft_finish (HecCensusDraft *self,
                         HecHeapProfile *profile,
                         guint process,
                         HecCensus *census)
{
  guint n = self->length;

  self->length = 0;
  if (census == NULL)
    return;

  census->total = 0;
  census->n_bands = n;
  census->bands = g_new (guint32, 2 * (gsize) n);
  census->low = n > 0 ? census->bands + n : NULL;
  census->high = NULL;
  for (guint i = 0; i < n; i++)
    {
      HecBand *band = &g_array_index (profile->bands, HecBand, self->bands[i]);
      gint64 size = self->sizes[i];

      if (size > G_MAXUINT32 && census->high == NULL)
        census->high = g_new0 (guint32, n);
      if (census->high != NULL)
        census->high[i] = (guint32) (size >> 32);
      census->bands[i] = self->bands[i];
      census->low[i] = (guint32) size;
      band->peak = MAX (band->peak, size);
      census->total = hec_profile_add (census->total, size);
    }
  g_array_append_vals (g_ptr_array_index (profile->censuses, process), census, 1);
}

static void
clear_census (gpointer data)
{
  HecCensus *census = data;

  g_free (census->bands);
  g_free (census->high);
}

HecHeapProfile *
hec_heap_profile_new (guint n_processes)
{
  HecHeapProfile *self = g_atomic_rc_box_new0 (HecHeapProfile);

  self->bands = g_array_new (FALSE, FALSE, sizeof (HecBand));
  self->censuses = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  self->texts = hec_interner_new ();
  for (guint i = 0; i < n_processes; i++)
    {
      GArray *censuses = g_array_new (FALSE, FALSE, sizeof (HecCensus));

      g_array_set_clear_func (censuses, clear_census);
      g_ptr_array_add (self->censuses, censuses);
    }
  return self;
}

HecHeapProfile *
hec_heap_profile_ref (HecHeapProfile *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_profile (gpointer data)
{
  HecHeapProfile *self = data;

  g_array_unref (self->bands);
  g_ptr_array_unref (self->censuses);
  hec_interner_free (self->texts);
  g_clear_pointer (&self->ungrouped, hec_heap_profile_unref);
}

void
hec_heap_profile_unref (HecHeapProfile *self)
{
  g_atomic_rc_box_release_full (self, clear_profile);
}

const char *
hec_heap_profile_describe_breakdown (const HecHeapProfile *self)
{
  static const char *const names[] = {
    N_ ("by cost centre"),  N_ ("by module"),     N_ ("by closure description"),
    N_ ("by type"),         N_ ("by retainer"),   N_ ("by biography"),
    N_ ("by closure type"), N_ ("by info table"), N_ ("by era"),
  };
  guint index = self->breakdown - 1;

  return index < G_N_ELEMENTS (names) ? _ (names[index]) : NULL;
}

const char *
hec_heap_profile_explain_addresses (const HecHeapProfile *self)
{
  if (self->n_bare_addresses == 0)
    return NULL;

  if (self->has_mutator_times && !self->has_info_tables)
    return _ ("to name these addresses, build with -finfo-table-map, add +RTS -l, and keep that "
              "run’s eventlog beside this file");

  return self->has_info_tables
             ? _ ("a bare address is from a library that was built without -finfo-table-map")
             : _ ("to name these addresses, build with -finfo-table-map "
                  "-fdistinct-constructor-tables");
}
