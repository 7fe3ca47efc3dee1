/* One process's heap profile reduced to a few layers, so that drawing it costs the same however
 * many bands and censuses there are. It never changes, and any thread may use it. */
#pragma once

#include "analysis/profiles/heap-profile.h"

#define HEC_MAX_LAYERED_BANDS 8

typedef struct
{
  HecHeapProfile *profile;
  const GArray *censuses;

  /* Those with the highest peaks, after the picked one if there is one. The layer above them is
   * all the others together. */
  guint n_bands;
  guint bands[HEC_MAX_LAYERED_BANDS + 1];
  guint ranks[HEC_MAX_LAYERED_BANDS + 1]; /* By peak; HEC_MAX_LAYERED_BANDS for any lower. */
  gboolean has_picked;
  gboolean has_others;
  gint64 peak; /* Of the total. */

  /*< private >*/
  gint64 *sizes;
  HecSeries *fullness;
} HecHeapLayers;

/* @picked is a band, or HEC_NONE. It takes time in proportion to the samples. */
HecHeapLayers *hec_heap_layers_new (HecHeapProfile *profile, guint process, gint picked);
HecHeapLayers *hec_heap_layers_ref (HecHeapLayers *self);
void hec_heap_layers_unref (HecHeapLayers *self);

/* Returns: the sizes of the @n_bands + 1 layers in @census */
static inline const gint64 *
hec_heap_layers_get (const HecHeapLayers *self, guint census)
{
  return self->sizes + (gsize) census * (self->n_bands + 1);
}

/* Returns: the census with the greatest total in @range, or HEC_NONE; in logarithmic time */
gint hec_heap_layers_find_fullest (const HecHeapLayers *self, HecRange range);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecHeapLayers, hec_heap_layers_unref)
