#include "analysis/profiles/heap-layers.h"

/* A census's fullness is its share of the peak, with its index in the low bits, so that the maximum
 * of a series tells where it was found. */
#define INDEX_BITS 32
#define FULL (1 << 30)

/* Returns: how many it put in @best */
static guint
find_largest (const HecHeapProfile *profile, guint process, guint best[HEC_MAX_LAYERED_BANDS + 1])
{
  guint n = 0;

  for (guint index = 0; index < profile->bands->len; index++)
    {
      const HecBand *band = hec_heap_profile_band (profile, index);
      guint at = n;

      if (band->process != process || band->peak == 0)
        continue;
      for (; at > 0 && hec_heap_profile_band (profile, best[at - 1])->peak < band->peak; at--)
        best[at] = best[at - 1];
      best[at] = index;
      n = MIN (n + 1, HEC_MAX_LAYERED_BANDS);
    }
  return n;
}

static guint64
era_of (const HecHeapLayers *self, guint band)
{
  return g_ascii_strtoull (hec_heap_profile_band (self->profile, band)->label, NULL, 10);
}

static void
choose_bands (HecHeapLayers *self, guint process, gint picked)
{
  guint best[HEC_MAX_LAYERED_BANDS + 1];
  guint n = find_largest (self->profile, process, best);

  /* Eras are stacked from the oldest up. */
  for (guint i = 1; i < n && self->profile->breakdown == HEC_BY_ERA; i++)
    for (guint at = i; at > 0 && era_of (self, best[at - 1]) > era_of (self, best[at]); at--)
      {
        guint later = best[at - 1];

        best[at - 1] = best[at];
        best[at] = later;
      }

  self->has_picked = (guint) picked < self->profile->bands->len &&
                     hec_heap_profile_band (self->profile, picked)->process == process;
  if (self->has_picked)
    {
      self->bands[0] = picked;
      self->ranks[self->n_bands++] = HEC_MAX_LAYERED_BANDS;
    }

  for (guint rank = 0; rank < n; rank++)
    {
      guint layer = (gint) best[rank] == picked ? 0 : self->n_bands++;

      self->bands[layer] = best[rank];
      self->ranks[layer] = rank;
    }
}

static void
sum_layers (HecHeapLayers *self)
{
  g_autofree guint8 *layer_of = g_malloc0 (self->profile->bands->len + 1); /* Counted from 1. */
  guint n_layers = self->n_bands + 1;

  for (guint layer = 0; layer < self->n_bands; layer++)
    layer_of[self->bands[layer]] = layer + 1;

  self->sizes = g_new0 (gint64, (gsize) self->censuses->len * n_layers + 1);
  for (gsize c = 0; c < self->censuses->len; c++)
    {
      const HecCensus *census = &g_array_index (self->censuses, HecCensus, c);
      gint64 *sizes = self->sizes + c * n_layers;
      gint64 others = census->total;

      for (guint i = 0; i < census->n_bands; i++)
        if (layer_of[census->bands[i]] != 0)
          {
            sizes[layer_of[census->bands[i]] - 1] = hec_census_size (census, i);
            others = MAX (others - hec_census_size (census, i), 0);
          }
      sizes[self->n_bands] = others;
      self->has_others |= others > 0;
      self->peak = MAX (self->peak, census->total);
    }
}

HecHeapLayers *
hec_heap_layers_new (HecHeapProfile *profile, guint process, gint picked)
{
  HecHeapLayers *self = g_atomic_rc_box_new0 (HecHeapLayers);

  self->profile = hec_heap_profile_ref (profile);
  self->censuses = hec_heap_profile_censuses (profile, process);
  self->fullness = hec_series_new ();
  if (self->censuses->len > 0)
    {
      choose_bands (self, process, picked);
      sum_layers (self);
    }

  for (guint c = 0; c < self->censuses->len; c++)
    {
      const HecCensus *census = &g_array_index (self->censuses, HecCensus, c);
      gint64 share = (gint64) (FULL * (double) census->total / (double) MAX (self->peak, 1));

      hec_series_append (self->fullness, census->time, share << INDEX_BITS | c);
    }
  return self;
}

gint
hec_heap_layers_find_fullest (const HecHeapLayers *self, HecRange range)
{
  gint64 fullness = hec_series_max (self->fullness, range);
  return fullness == HEC_NONE ? HEC_NONE : (gint) (fullness & G_MAXINT32);
}

HecHeapLayers *
hec_heap_layers_ref (HecHeapLayers *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_layers (gpointer data)
{
  HecHeapLayers *self = data;

  hec_heap_profile_unref (self->profile);
  hec_series_free (self->fullness);
  g_free (self->sizes);
}

void
hec_heap_layers_unref (HecHeapLayers *self)
{
  g_atomic_rc_box_release_full (self, clear_layers);
}
