/* A stretch can cover thousands of bins, and there can be millions of stretches. So a stretch only
 * notes a step up in the bin where it begins and a step down where it ends, with the odd parts of
 * those two bins, and finishing adds the steps up. With bins of 10, the stretch from 7 to 32 steps
 * up in bin 0 and down in bin 3, which gives 10, 10, 10, 0; the odd parts, -7 and +2, make that
 * 3, 10, 10, 2. Finishing also turns the bins into running totals, so that any column is the
 * difference of two. */
#include "render/lanes/bins.h"

#include <math.h>

/* Three views' worth on a wide screen. */
#define MAX_BINS 6144

void
hec_bins_init (HecBins *self, const HecLog *log, HecRange detail, guint n_layers)
{
  HecRange range = hec_range_length (detail) > 0 ? hec_log_clip (log, detail) : log->range;
  HecTime length = MAX (hec_range_length (range), 1);
  HecTime width = (length - 1) / MAX_BINS + 1;

  *self = (HecBins){
    { range.from, range.from + length }, width, (guint) ((length - 1) / width + 1), n_layers
  };
  self->totals = g_new0 (double, (gsize) (self->n_bins + 1) * n_layers);
  self->steps = g_new0 (gint64, (gsize) (self->n_bins + 1) * n_layers);
}

void
hec_bins_clear (HecBins *self)
{
  g_clear_pointer (&self->totals, g_free);
  g_clear_pointer (&self->steps, g_free);
}

HecTime
hec_bins_get_edge (const HecBins *self, guint bin)
{
  return MIN (self->range.from + bin * self->width, self->range.to);
}

static void
add_step (HecBins *self, guint layer, HecTime time, int step)
{
  gsize at = (gsize) ((time - self->range.from) / self->width) * self->n_layers + layer;

  self->steps[at] += step;
  self->totals[at] -= (double) (step * ((time - self->range.from) % self->width));
}

void
hec_bins_add_range (HecBins *self, guint layer, HecRange range)
{
  if (hec_range_overlap (range, self->range) <= 0)
    return;
  add_step (self, layer, MAX (range.from, self->range.from), 1);
  add_step (self, layer, MIN (range.to, self->range.to), -1);
}

void
hec_bins_add_time (HecBins *self, guint layer, guint bin, HecTime time)
{
  self->totals[(gsize) bin * self->n_layers + layer] += (double) time;
}

void
hec_bins_finish (HecBins *self)
{
  for (guint layer = 0; layer < self->n_layers; layer++)
    {
      double total = 0, level = 0;

      for (gsize at = layer; at < (gsize) (self->n_bins + 1) * self->n_layers; at += self->n_layers)
        {
          double odd = self->totals[at];

          self->totals[at] = total;
          level += (double) self->steps[at];
          total += level * (double) self->width + odd;
        }
    }
  g_clear_pointer (&self->steps, g_free);
}

/* Sets @totals to the time in each of @n layers before @time. */
static void
get_totals (const HecBins *self, HecTime time, guint first, guint n, double *totals)
{
  time = CLAMP (time, self->range.from, self->range.to);

  guint bin = (guint) MIN ((time - self->range.from) / self->width, self->n_bins - 1);
  HecTime edge = hec_bins_get_edge (self, bin);
  double along = (double) (time - edge) / (double) (hec_bins_get_edge (self, bin + 1) - edge);
  const double *before = self->totals + (gsize) bin * self->n_layers + first;

  for (guint i = 0; i < n; i++)
    totals[i] = before[i] + (before[i + self->n_layers] - before[i]) * along;
}

double
hec_bins_measure (const HecBins *self, guint layer, HecRange range)
{
  double before, after;

  get_totals (self, range.from, layer, 1, &before);
  get_totals (self, range.to, layer, 1, &after);
  return fmax (after - before, 0);
}

double
hec_bins_sample (const HecBins *self, const HecColumns *columns, float *values)
{
  g_autofree double *before = g_new0 (double, self->n_layers);
  g_autofree double *after = g_new0 (double, self->n_layers);
  double peak = 0;

  get_totals (self, columns->edges[0], 0, self->n_layers, before);
  for (guint i = 0; i < columns->n; i++)
    {
      double per_nanosecond = 1 / (double) (columns->edges[i + 1] - columns->edges[i]), sum = 0;

      get_totals (self, columns->edges[i + 1], 0, self->n_layers, after);
      for (guint layer = 0; layer < self->n_layers; layer++)
        {
          sum += *values++ = (float) (MAX (after[layer] - before[layer], 0) * per_nanosecond);
          before[layer] = after[layer];
        }
      peak = MAX (peak, sum);
    }
  return peak;
}

gboolean
hec_bins_suit (const HecBins *self, const HecLog *log, const HecViewport *view)
{
  HecRange shown = hec_log_clip (log, hec_viewport_range (view));

  return hec_range_overlap (self->range, shown) == hec_range_length (shown) &&
         self->width <= 2 * hec_viewport_resolution (view);
}
