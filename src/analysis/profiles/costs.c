#include "analysis/profiles/costs.h"

#include "model/reading.h"

/* Counts the samples of @other in the total of @self. */
static void
include (HecCall *self, const HecCall *other)
{
  if (other->total == 0)
    return;
  self->seen.from = self->total > 0 ? MIN (self->seen.from, other->seen.from) : other->seen.from;
  self->seen.to = MAX (self->seen.to, other->seen.to);
  self->total = hec_profile_add (self->total, other->total);
}

static void
count_samples (HecCosts *self, HecRange range)
{
  const HecTimeProfile *profile = self->profile;
  gsize end = HEC_ARRAY_COUNT_BEFORE (profile->samples, HecTimeSample, time, range.to);
  HecTime tick = MAX (profile->interval, 1);

  for (gsize i = HEC_ARRAY_COUNT_BEFORE (profile->samples, HecTimeSample, time, range.from);
       i < end; i++)
    {
      const HecTimeSample *sample = &g_array_index (profile->samples, HecTimeSample, i);

      if ((self->measure == HEC_MEASURE_RUNNING && sample->is_running != TRUE) ||
          (self->measure == HEC_MEASURE_WAITING && sample->is_running != FALSE))
        continue;

      self->calls[sample->stack].self++;
      include (&self->calls[sample->stack],
               &(HecCall){ .total = 1, .seen = { MAX (sample->time - tick, 0), sample->time } });
    }
}

static void
count_reported (HecCosts *self)
{
  for (guint i = 0; i < self->profile->reported->len; i++)
    {
      const HecReportedCosts *costs = &g_array_index (self->profile->reported, HecReportedCosts, i);

      self->calls[i].self = self->calls[i].total =
          self->measure == HEC_MEASURE_BYTES ? costs->bytes : costs->ticks;
    }
}

static void
add_callees (HecCosts *self)
{
  const HecTimeProfile *profile = self->profile;

  for (guint i = profile->stacks->len; i-- > 1;)
    {
      const HecStackNode *node = hec_time_profile_stack (profile, i);

      if (!node->is_runtime || node->parent != HEC_STACK_ROOT)
        include (&self->calls[node->parent], &self->calls[i]);
    }
}

static gint
compare_totals (gconstpointer a, gconstpointer b, gpointer data)
{
  const HecCall *calls = data;
  gint64 one = calls[*(const guint *) a].total, other = calls[*(const guint *) b].total;

  return (one < other) - (one > other);
}

static void
lay_out (HecCosts *self)
{
  const HecTimeProfile *profile = self->profile;
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));
  HecCall *calls = self->calls;

  for (guint i = 1; i < profile->stacks->len; i++)
    if (calls[i].total > 0 && !hec_time_profile_stack (profile, i)->is_runtime)
      g_array_append_val (order, i);
  g_array_sort_with_data (order, compare_totals, calls);

  for (guint i = order->len; i-- > 0;)
    {
      guint stack = g_array_index (order, guint, i);
      const HecStackNode *node = hec_time_profile_stack (profile, stack);

      calls[stack].next_sibling = calls[node->parent].first_child;
      calls[node->parent].first_child = stack;
      self->depth = MAX (self->depth, node->depth);
    }

  for (guint i = 0; i < profile->stacks->len; i++)
    {
      gint64 start = calls[i].start;

      for (guint child = calls[i].first_child; child != 0; child = calls[child].next_sibling)
        {
          calls[child].start = start;
          start = hec_profile_add (start, calls[child].total);
        }
    }
}

HecCosts *
hec_costs_new (HecTimeProfile *profile, HecRange range)
{
  return hec_costs_new_by (profile, range, HEC_MEASURE_SAMPLES);
}

HecCosts *
hec_costs_new_by (HecTimeProfile *profile, HecRange range, HecMeasure measure)
{
  HecCosts *self = g_atomic_rc_box_new0 (HecCosts);

  self->profile = hec_time_profile_ref (profile);
  self->calls = g_new0 (HecCall, profile->stacks->len);
  self->measure = measure;
  self->range = range;
  count_samples (self, range);
  count_reported (self);
  add_callees (self);
  lay_out (self);
  return self;
}

HecCosts *
hec_costs_ref (HecCosts *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_costs (gpointer data)
{
  HecCosts *self = data;

  hec_time_profile_unref (self->profile);
  g_free (self->calls);
}

void
hec_costs_unref (HecCosts *self)
{
  g_atomic_rc_box_release_full (self, clear_costs);
}

double
hec_costs_percent (const HecCosts *self, gint64 samples)
{
  gint64 all = self->calls[HEC_STACK_ROOT].total;
  return all > 0 ? 100.0 * (double) samples / (double) all : HEC_NONE;
}

HecText
hec_costs_format (const HecCosts *self, gint64 amount)
{
  return self->measure == HEC_MEASURE_BYTES ? hec_format_bytes (amount) : hec_format_count (amount);
}
