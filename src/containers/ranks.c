/* The first pass counts the values into bins, 64 to each doubling. That tells which bin holds each
 * percentile, and the second pass keeps only the values of those bins. */
#include "config.h"

#include "containers/ranks.h"

#define BIN_BITS 6
#define N_BINS ((64 - BIN_BITS) << BIN_BITS)

/* Up to so many are simply kept, which takes about as much memory as the bins would. */
#define FEW 2048

void
hec_ranks_clear (HecRanks *self)
{
  g_clear_pointer (&self->kept, g_array_unref);
  g_clear_pointer (&self->counts, g_free);
}

static inline guint
find_bin (HecTime value)
{
  guint shift = g_bit_storage ((guint64) value >> BIN_BITS | 1) - 1;

  return (shift << BIN_BITS) + (guint) (value >> shift);
}

void
hec_ranks_count (HecRanks *self, HecTime value)
{
  self->greatest = MAX (self->greatest, value);
  if (self->length++ == 0)
    self->kept = g_array_new (FALSE, FALSE, sizeof (HecTime));
  if (self->length <= FEW)
    {
      g_array_append_val (self->kept, value);
      return;
    }

  if (self->counts == NULL)
    {
      self->counts = g_new0 (guint32, N_BINS);
      for (guint i = 0; i < FEW; i++)
        self->counts[find_bin (g_array_index (self->kept, HecTime, i))]++;
      g_array_set_size (self->kept, 0);
    }
  self->counts[find_bin (value)]++;
}

static gsize
find_rank (const HecRanks *self, HecPercentile percentile)
{
  static const guint64 permille[] = { 500, 900, 990, 999 };

  return (self->length * permille[percentile] - 1) / 1000;
}

static void
choose_bins (HecRanks *self)
{
  gsize before = 0;
  guint bin = 0;

  for (HecPercentile percentile = 0; percentile < HEC_P100; percentile++)
    {
      while (before + self->counts[bin] <= find_rank (self, percentile))
        before += self->counts[bin++];
      self->bins[percentile] = bin;
    }
  self->has_chosen = TRUE;
}

static inline gboolean
is_chosen (const HecRanks *self, guint bin)
{
  for (HecPercentile percentile = 0; percentile < HEC_P100; percentile++)
    if (bin == self->bins[percentile])
      return TRUE;
  return FALSE;
}

void
hec_ranks_keep (HecRanks *self, HecTime value)
{
  if (self->counts == NULL)
    return;
  if (!self->has_chosen)
    choose_bins (self);
  if (is_chosen (self, find_bin (value)))
    g_array_append_val (self->kept, value);
}

/* Returns: the @rank-th least of @times, from 0; none is above @max. It is found a byte at a time,
 * which takes linear time on any input, and reorders @times. */
static HecTime
select_rank (HecTime *times, gsize n, gsize rank, HecTime max)
{
  for (gint shift = (gint) (g_bit_storage (max) - 1) / 8 * 8; shift >= 0 && n > 1; shift -= 8)
    {
      gsize counts[256] = { 0 }, kept = 0;
      gint64 digit = 0;

      for (gsize i = 0; i < n; i++)
        counts[times[i] >> shift & 255]++;
      for (; digit < 255 && rank >= counts[digit]; digit++)
        rank -= counts[digit];
      for (gsize i = 0; i < n; i++)
        if ((times[i] >> shift & 255) == digit)
          {
            HecTime time = times[i];

            times[i] = times[kept];
            times[kept++] = time;
          }
      n = kept;
    }
  return times[0];
}

HecTime
hec_ranks_get (HecRanks *self, HecPercentile percentile)
{
  if (self->length == 0)
    return HEC_NONE;
  if (percentile == HEC_P100)
    return self->greatest;

  gsize rank = find_rank (self, percentile);

  for (guint bin = 0; self->counts != NULL && bin < self->bins[percentile]; bin++)
    rank -= is_chosen (self, bin) ? 0 : self->counts[bin];
  return select_rank ((HecTime *) self->kept->data, self->kept->len, rank, self->greatest);
}
