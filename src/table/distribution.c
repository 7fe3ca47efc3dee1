#include "config.h"

#include "table/distribution.h"

#include <glib/gi18n-lib.h>

static HecTime
bin_start (guint bin)
{
  static const int leading[] = { 1, 2, 5 };

  if (bin == 0 || bin == HEC_N_BINS)
    return bin == 0 ? 0 : G_MAXINT64;

  HecTime start = leading[(bin - 1) % 3];
  for (guint i = 0; i < (bin - 1) / 3; i++)
    start *= 10;
  return start;
}

HecRange
hec_bin_range (guint bin)
{
  return (HecRange){ bin_start (bin), bin_start (bin + 1) };
}

static void
add_to_bin (HecBin *bin, HecTime value)
{
  bin->count++;
  if (__builtin_add_overflow (bin->total, value, &bin->total))
    bin->total = G_MAXINT64;
}

void
hec_distribution_init (HecDistribution *self, const HecTime *values, gsize n_values)
{
  g_auto (HecRanks) ranks = { 0 };
  HecTime starts[HEC_N_BINS];

  *self = (HecDistribution){ .first_bin = n_values > 0 ? HEC_N_BINS : 0 };
  for (guint bin = 0; bin < HEC_N_BINS; bin++)
    starts[bin] = bin_start (bin);

  for (gsize i = 0; i < n_values; i++)
    {
      HecTime value = values[i];
      guint end =
          hec_count_before (starts, HEC_N_BINS, sizeof *starts, 0, MIN (value, HEC_TIME_MAX) + 1);

      add_to_bin (&self->bins[end - 1], value);
      add_to_bin (&self->all, value);
      self->first_bin = MIN (self->first_bin, end - 1);
      self->end_bin = MAX (self->end_bin, end);
      hec_ranks_count (&ranks, value);
    }

  for (gsize i = 0; i < n_values; i++)
    hec_ranks_keep (&ranks, values[i]);
  for (guint i = 0; i < HEC_N_PERCENTILES; i++)
    self->percentiles[i] = hec_ranks_get (&ranks, i);
}

void
hec_distribution_discount (HecDistribution *self, HecTime value, HecTime time)
{
  guint bin = self->first_bin;

  while (bin + 1 < self->end_bin && hec_bin_range (bin).to <= value)
    bin++;

  self->bins[bin].total -= time;
  self->all.total -= time;
}

static HecCell
get_bin_cell (gconstpointer data, gsize item, guint column)
{
  const HecDistribution *self = data;
  const HecBin *bin = &self->bins[self->first_bin + item];
  HecRange range = hec_bin_range (self->first_bin + item);
  const HecCell cells[] = {
    hec_cell_number (range.from),
    hec_cell_number (range.to),
    hec_cell_number (bin->count),
    hec_cell_percent (100 * (double) bin->count / (double) self->all.count),
    hec_cell_number (bin->total),
  };

  return cells[column];
}

HecTable *
hec_distribution_histogram (const HecDistribution *self)
{
  static const HecColumn columns[] = {
    { "min_ns", N_ ("At least"), HEC_COLUMN_DURATION,
      .help = N_ ("The shortest length in this bin.") },
    { "below_ns", N_ ("Below"), HEC_COLUMN_DURATION,
      .help = N_ ("The length at which the next bin begins.") },
    { "count", N_ ("Count"), HEC_COLUMN_COUNT, .help = N_ ("How many there are.") },
    { "percent", N_ ("Share"), HEC_COLUMN_PERCENT, .help = N_ ("Their share of the count.") },
    { "total_ns", N_ ("Total"), HEC_COLUMN_DURATION, .help = N_ ("Their lengths, added up.") },
  };
  static const HecTableSource source = { columns,      G_N_ELEMENTS (columns),
                                         get_bin_cell, NULL,
                                         g_free,       HEC_NONE };

  return hec_table_new (&source, g_memdup2 (self, sizeof *self), self->end_bin - self->first_bin);
}

static HecCell
get_percentile_cell (gconstpointer data, gsize item, guint column)
{
  const HecDistribution *self = data;

  if (column < 2)
    return hec_cell_number (column == 0 ? self->all.count : self->all.total);
  return hec_cell_number (self->percentiles[column - 2]);
}

HecTable *
hec_distribution_percentiles (const HecDistribution *self)
{
  static const HecColumn columns[2 + HEC_N_PERCENTILES] = {
    { "count", N_ ("Count"), HEC_COLUMN_COUNT, .help = N_ ("How many there are.") },
    { "total_ns", N_ ("Total"), HEC_COLUMN_DURATION, .help = N_ ("Their lengths, added up.") },
    { "p50_ns", N_ ("Median"), HEC_COLUMN_DURATION, .help = N_ ("Half take no longer than this.") },
    { "p90_ns", N_ ("p90"), HEC_COLUMN_DURATION,
      .help = N_ ("Nine in ten take no longer than this.") },
    { "p99_ns", N_ ("p99"), HEC_COLUMN_DURATION,
      .help = N_ ("99 in 100 take no longer than this.") },
    { "p999_ns", N_ ("p99.9"), HEC_COLUMN_DURATION,
      .help = N_ ("999 in 1,000 take no longer than this.") },
    { "max_ns", N_ ("Longest"), HEC_COLUMN_DURATION, .help = N_ ("The length of the longest.") },
  };
  static const HecTableSource source = {
    columns, G_N_ELEMENTS (columns), get_percentile_cell, NULL, g_free, HEC_NONE
  };

  return hec_table_new (&source, g_memdup2 (self, sizeof *self), 1);
}

char *
hec_distribution_describe (const HecDistribution *self)
{
  const HecTime *at = self->percentiles;

  return g_strdup_printf (
      _ ("median %s · p90 %s · p99 %s · longest %s"), hec_format_duration (at[HEC_P50]).text,
      hec_format_duration (at[HEC_P90]).text, hec_format_duration (at[HEC_P99]).text,
      hec_format_duration (at[HEC_P100]).text);
}
