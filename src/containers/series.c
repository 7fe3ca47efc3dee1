#include "config.h"

#include "containers/series.h"

#include "containers/sorted.h"

/* Each level of the pyramid holds the maxima of groups of this many in the level below. Only whole
 * groups are in it, so that appending touches it rarely. */
#define FAN_OUT 16
#define MAX_LEVELS 7

struct HecSeries
{
  GArray *points;
  GArray *maxima[MAX_LEVELS]; /* gint64; made when first needed */
};

static const HecPoint *
point_at (const HecSeries *self, gsize index)
{
  return &g_array_index (self->points, HecPoint, index);
}

/* Level 0 is the points themselves. */
static gint64
value_at (const HecSeries *self, guint level, gsize index)
{
  return level == 0 ? point_at (self, index)->value
                    : g_array_index (self->maxima[level - 1], gint64, index);
}

static gint64
scan_max (const HecSeries *self, guint level, gsize from, gsize to, gint64 max)
{
  for (gsize i = from; i < to; i++)
    max = MAX (max, value_at (self, level, i));
  return max;
}

static inline gint64
max_between (const HecSeries *self, gsize from, gsize to)
{
  gint64 max = HEC_NONE;
  guint level = 0;

  for (; to - from >= (gsize) 2 * FAN_OUT && level < MAX_LEVELS; level++)
    {
      gsize first_group = (from + FAN_OUT - 1) / FAN_OUT, last_group = to / FAN_OUT;

      max = scan_max (self, level, from, first_group * FAN_OUT, max);
      max = scan_max (self, level, last_group * FAN_OUT, to, max);
      from = first_group;
      to = last_group;
    }
  return scan_max (self, level, from, to, max);
}

static void
extend_pyramid (HecSeries *self)
{
  gsize length = self->points->len;

  for (guint level = 0; level < MAX_LEVELS && length % FAN_OUT == 0; level++, length /= FAN_OUT)
    {
      gint64 max = scan_max (self, level, length - FAN_OUT, length, HEC_NONE);

      if (self->maxima[level] == NULL)
        self->maxima[level] = g_array_new (FALSE, FALSE, sizeof (gint64));
      g_array_append_val (self->maxima[level], max);
    }
}

static void
truncate_points (HecSeries *self, gsize length)
{
  g_array_set_size (self->points, length);
  for (guint level = 0; level < MAX_LEVELS && self->maxima[level] != NULL; level++)
    g_array_set_size (self->maxima[level], length /= FAN_OUT);
}

HecSeries *
hec_series_new (void)
{
  HecSeries *self = g_new0 (HecSeries, 1);

  self->points = g_array_new (FALSE, FALSE, sizeof (HecPoint));
  return self;
}

void
hec_series_free (HecSeries *self)
{
  for (guint level = 0; level < MAX_LEVELS; level++)
    g_clear_pointer (&self->maxima[level], g_array_unref);
  g_array_unref (self->points);
  g_free (self);
}

static void
push (HecSeries *self, HecPoint point)
{
  g_array_append_val (self->points, point);
  extend_pyramid (self);
}

void
hec_series_append (HecSeries *self, HecTime time, gint64 value)
{
  gsize length = self->points->len;
  HecPoint *last = length > 0 ? &g_array_index (self->points, HecPoint, length - 1) : NULL;

  if (last != NULL)
    time = MAX (time, last->time);
  if (length >= 2 && last->value == value && last[-1].value == value)
    last->time = time;
  else
    push (self, (HecPoint){ time, value });
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  HecTime x = ((const HecPoint *) a)->time, y = ((const HecPoint *) b)->time;
  return (x > y) - (x < y);
}

void
hec_series_insert (HecSeries *self, const HecPoint *points, gsize n_points)
{
  g_autoptr (GArray) tail = g_array_new (FALSE, FALSE, sizeof (HecPoint));
  HecTime earliest = HEC_TIME_MAX;
  gsize kept;

  for (gsize i = 0; i < n_points; i++)
    earliest = MIN (earliest, points[i].time);
  kept = hec_series_count_before (self, earliest);
  if (kept < self->points->len)
    g_array_append_vals (tail, point_at (self, kept), self->points->len - kept);
  g_array_append_vals (tail, points, n_points);
  hec_merge_runs (tail, sizeof (HecPoint), compare_times);

  truncate_points (self, kept);
  for (guint i = 0; i < tail->len; i++)
    push (self, g_array_index (tail, HecPoint, i));
}

void
hec_series_clear (HecSeries *self)
{
  truncate_points (self, 0);
}

const HecPoint *
hec_series_points (const HecSeries *self, gsize *n_points)
{
  *n_points = self->points->len;
  return (const HecPoint *) self->points->data;
}

gboolean
hec_series_is_empty (const HecSeries *self)
{
  return self->points->len == 0;
}

gsize
hec_series_count_before (const HecSeries *self, HecTime time)
{
  return HEC_ARRAY_COUNT_BEFORE (self->points, HecPoint, time, time);
}

guint *
hec_series_count_before_each (const HecSeries *self, const HecTime *times, guint n_times)
{
  return HEC_ARRAY_COUNT_BEFORE_EACH (self->points, HecPoint, time, times, n_times);
}

gint64
hec_series_value_before (const HecSeries *self, HecTime time)
{
  gsize before = hec_series_count_before (self, time);
  return before > 0 ? point_at (self, before - 1)->value : HEC_NONE;
}

gint64
hec_series_max (const HecSeries *self, HecRange range)
{
  gsize from = hec_series_count_before (self, range.from);
  return max_between (self, from, MAX (hec_series_count_before (self, range.to), from));
}

void
hec_series_sample_max (const HecSeries *self, const HecTime *edges, guint n_columns, gint64 *values)
{
  g_autofree guint *before = hec_series_count_before_each (self, edges, n_columns + 1);

  for (guint column = 0; column < n_columns; column++)
    {
      gsize from = before[column], to = before[column + 1];
      gboolean carried = from > 0 && (from == to || point_at (self, from)->time > edges[column]);

      values[column] = max_between (self, from - carried, to);
    }
}

static inline double
interpolate (const HecSeries *self, gsize before, HecTime time)
{
  const HecPoint *next = point_at (self, MIN (before, self->points->len - 1)), *last = next - 1;

  if (before == 0 || before == self->points->len)
    return (double) next->value;
  return (double) last->value + (double) (next->value - last->value) *
                                    (double) (time - last->time) /
                                    (double) (next->time - last->time);
}

void
hec_series_add_growth (const HecSeries *self, const HecTime *edges, guint n_columns, double *sums)
{
  g_autofree guint *before = NULL;
  double total;

  if (hec_series_is_empty (self))
    return;
  before = hec_series_count_before_each (self, edges, n_columns + 1);
  total = interpolate (self, before[0], edges[0]);
  for (guint column = 0; column < n_columns; column++)
    {
      double next = interpolate (self, before[column + 1], edges[column + 1]);

      sums[column] += MAX (next - total, 0);
      total = next;
    }
}

gint64
hec_series_last_value (const HecSeries *self)
{
  return self->points->len > 0 ? point_at (self, self->points->len - 1)->value : HEC_NONE;
}
