/* How some durations are spread: exact percentiles, and a histogram. */
#pragma once

#include "containers/ranks.h"
#include "table/table.h"

/* Bins begin at 0, then at 1, 2 and 5 times each power of ten. */
#define HEC_N_BINS 57

typedef struct
{
  gint64 count;
  HecTime total;
} HecBin;

/* A plain value: copy it freely. */
typedef struct
{
  HecBin all;
  HecTime percentiles[HEC_N_PERCENTILES]; /* By nearest rank; HEC_NONE if there are no values. */
  HecBin bins[HEC_N_BINS];
  guint first_bin; /* The bins before this one, and those from @end_bin on, are empty. */
  guint end_bin;
} HecDistribution;

/* Takes linear time. No value may be negative. */
void hec_distribution_init (HecDistribution *self, const HecTime *values, gsize n_values);

/* Takes @time out of the totals that @value counts towards. */
void hec_distribution_discount (HecDistribution *self, HecTime value, HecTime time);

/* Returns: the durations that @bin holds */
HecRange hec_bin_range (guint bin);

/* Returns: (transfer full): a row for each bin, from the first that holds anything to the last */
HecTable *hec_distribution_histogram (const HecDistribution *self);

/* Returns: (transfer full): one row, with the count, total and percentiles */
HecTable *hec_distribution_percentiles (const HecDistribution *self);

/* Returns: (transfer full): such as "median 1.2 ms · p90 2 ms · p99 30 ms · longest 50 ms" */
char *hec_distribution_describe (const HecDistribution *self);
