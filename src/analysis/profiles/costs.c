#include "analysis/profiles/costs.h"

#include "model/reading.h"

static gboolean
counts_towards (const HecTimeSample *sample, HecMeasure measure)
{
  return (measure != HEC_MEASURE_RUNNING || sample->is_running == TRUE) &&
         (measure != HEC_MEASURE_WAITING || sample->is_running == FALSE);
}

gint64 *
hec_costs_count_own (const HecCosts *self, HecMeasure measure)
{
  const HecTimeProfile *profile = self->profile;
  gint64 *amounts = g_new0 (gint64, profile->stacks->len);
  gsize n;
  const HecTimeSample *samples = hec_time_profile_find_samples (profile, self->range, &n);

  for (gsize i = 0; i < n; i++)
    amounts[samples[i].stack] += counts_towards (&samples[i], measure);
  for (guint i = 0; i < profile->reported->len; i++)
    {
      const HecReportedCosts *costs = &g_array_index (profile->reported, HecReportedCosts, i);

      amounts[i] = measure == HEC_MEASURE_BYTES ? costs->bytes : costs->ticks;
    }
  return amounts;
}

void
hec_costs_add_callees (const HecCosts *self, gint64 *amounts)
{
  for (guint i = self->profile->stacks->len; i-- > 1;)
    {
      const HecStackNode *node = hec_time_profile_stack (self->profile, i);

      if (!node->is_runtime || node->parent != HEC_STACK_ROOT)
        amounts[node->parent] = hec_profile_add (amounts[node->parent], amounts[i]);
    }
}

static void
count_calls (HecCosts *self)
{
  g_autofree gint64 *amounts = hec_costs_count_own (self, self->measure);

  for (guint i = 0; i < self->profile->stacks->len; i++)
    self->calls[i].self = amounts[i];
  hec_costs_add_callees (self, amounts);
  for (guint i = 0; i < self->profile->stacks->len; i++)
    self->calls[i].total = amounts[i];
}

static void
find_times (HecCosts *self)
{
  const HecTimeProfile *profile = self->profile;
  gsize n;
  const HecTimeSample *samples = hec_time_profile_find_samples (profile, self->range, &n);

  for (gsize i = 0; i < n; i++)
    if (counts_towards (&samples[i], self->measure))
      hec_seen_include (&self->calls[samples[i].stack].seen,
                        hec_time_profile_tick (profile, &samples[i]));
  for (guint i = profile->stacks->len; i-- > 1;)
    {
      const HecStackNode *node = hec_time_profile_stack (profile, i);

      if (!node->is_runtime || node->parent != HEC_STACK_ROOT)
        hec_seen_include (&self->calls[node->parent].seen, self->calls[i].seen);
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
hec_costs_new_flat (HecTimeProfile *profile, HecRange range, HecMeasure measure)
{
  HecCosts *self = g_atomic_rc_box_new0 (HecCosts);

  self->profile = hec_time_profile_ref (profile);
  self->measure = measure;
  self->range = range;
  return self;
}

HecCosts *
hec_costs_new_by (HecTimeProfile *profile, HecRange range, HecMeasure measure)
{
  HecCosts *self = hec_costs_new_flat (profile, range, measure);

  self->calls = g_new0 (HecCall, profile->stacks->len);
  count_calls (self);
  find_times (self);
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
