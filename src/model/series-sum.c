#include "config.h"

#include "model/series-sum.h"

#include "eventlog/parallel.h"

/* Fewer than this are not worth a thread. */
#define SERIES_PER_JOB 32

typedef struct
{
  const GPtrArray *series;
  HecSeriesAddFunc add;
  const HecTime *edges;
  gsize n_columns;
  double *sums; /* A row for each job. */
} Summing;

static void
sum_group (guint job, gpointer user_data)
{
  const Summing *self = user_data;
  guint end = MIN ((job + 1) * SERIES_PER_JOB, self->series->len);

  for (guint i = job * SERIES_PER_JOB; i < end; i++)
    self->add (g_ptr_array_index (self->series, i), self->edges, self->n_columns,
               self->sums + job * self->n_columns);
}

double *
hec_series_sum (const GPtrArray *series,
                HecSeriesAddFunc add,
                const HecTime *edges,
                guint n_columns)
{
  gsize n_jobs = (MAX (series->len, 1) - 1) / SERIES_PER_JOB + 1;
  Summing self = { series, add, edges, n_columns, g_new0 (double, n_jobs *n_columns) };

  hec_parallel_for (n_jobs, sum_group, &self);
  for (gsize job = 1; job < n_jobs; job++)
    for (gsize i = 0; i < n_columns; i++)
      self.sums[i] += self.sums[job * n_columns + i];
  return self.sums;
}

void
hec_series_add_max (const HecSeries *self, const HecTime *edges, guint n_columns, double *sums)
{
  g_autofree gint64 *values = g_new (gint64, n_columns);

  hec_series_sample_max (self, edges, n_columns, values);
  for (guint i = 0; i < n_columns; i++)
    sums[i] += (double) MAX (values[i], 0);
}
