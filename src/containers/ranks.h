/* Exact percentiles of millions of durations, without a copy of them all. Each is offered twice:
 * first to hec_ranks_count(), and when all have been counted, to hec_ranks_keep(). */
#pragma once

#include "base/basics.h"

typedef enum
{
  HEC_P50,
  HEC_P90,
  HEC_P99,
  HEC_P999,
  HEC_P100,
  HEC_N_PERCENTILES,
} HecPercentile;

/* It starts as zeros. */
typedef struct
{
  gsize length;
  HecTime greatest;

  /*< private >*/
  GArray *kept;    /* HecTime */
  guint32 *counts; /* By bin; %NULL while the values are few enough to keep. */
  gboolean has_chosen;
  guint16 bins[HEC_P100]; /* That of each percentile. */
} HecRanks;

void hec_ranks_clear (HecRanks *self);

/* @value must not be negative. */
void hec_ranks_count (HecRanks *self, HecTime value);
void hec_ranks_keep (HecRanks *self, HecTime value);

/* Returns: @percentile by nearest rank, or HEC_NONE if there are no values */
HecTime hec_ranks_get (HecRanks *self, HecPercentile percentile);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HecRanks, hec_ranks_clear)
