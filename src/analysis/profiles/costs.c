#include "config.h"

#include "analysis/profiles/costs.h"

#include "table/rows.h"

#include <glib/gi18n-lib.h>

/* GHC has six. */
#define MAX_DESCRIBED 8

/* Counts the samples of @other in the total of @self. */
static void
include (HecCall *self, const HecCall *other)
{
  if (other->total == 0)
    return;
  self->seen.from = self->total > 0 ? MIN (self->seen.from, other->seen.from) : other->seen.from;
  self->seen.to = MAX (self->seen.to, other->seen.to);
  self->total += other->total;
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

      self->calls[sample->stack].self++;
      include (&self->calls[sample->stack],
               &(HecCall){ .total = 1, .seen = { MAX (sample->time - tick, 0), sample->time } });
    }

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
          start += calls[child].total;
        }
    }
}

HecCosts *
hec_costs_new (HecTimeProfile *profile, HecRange range)
{
  HecCosts *self = g_atomic_rc_box_new0 (HecCosts);

  self->profile = hec_time_profile_ref (profile);
  self->calls = g_new0 (HecCall, profile->stacks->len);
  count_samples (self, range);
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

enum
{
  LABEL,
  MODULE,
  SELF,
  SELF_PERCENT,
  TOTAL,
  TOTAL_PERCENT,
  LOCATION,
  RUNTIME,
  NOTE,
  CENTRE,
  N_COLUMNS
};

static const HecColumn columns[N_COLUMNS] = {
  { "label", N_ ("Cost centre"), HEC_COLUMN_TEXT },
  { "module", N_ ("Module"), HEC_COLUMN_TEXT },
  { "self_samples", N_ ("Self"), HEC_COLUMN_COUNT },
  /* xgettext:no-c-format */
  { "self_percent", N_ ("Self %"), HEC_COLUMN_PERCENT },
  { "total_samples", N_ ("Total"), HEC_COLUMN_COUNT },
  /* xgettext:no-c-format */
  { "total_percent", N_ ("Total %"), HEC_COLUMN_PERCENT },
  { "location", N_ ("Source"), HEC_COLUMN_TEXT, HEC_COLUMN_DATA_ONLY },
  { "runtime", N_ ("Runtime"), HEC_COLUMN_BOOLEAN, HEC_COLUMN_DATA_ONLY },
  { "note", N_ ("Source"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY },
  { "id", N_ ("Cost centre"), HEC_COLUMN_ID, HEC_COLUMN_DATA_ONLY },
};

/* What one cost centre has, either in the program or in the runtime. */
typedef struct
{
  HecCall call;
  guint centre;
  gboolean is_runtime;
} Sum;

static gint
compare_sums (gconstpointer a, gconstpointer b)
{
  const Sum *one = a, *other = b;

  if (one->is_runtime != other->is_runtime)
    return one->is_runtime - other->is_runtime;
  if (one->call.self != other->call.self)
    return one->call.self < other->call.self ? 1 : -1;
  return (one->call.total < other->call.total) - (one->call.total > other->call.total);
}

static GArray *
sum_by_centre (const HecCosts *self)
{
  const HecTimeProfile *profile = self->profile;
  GArray *sums = g_array_new (FALSE, TRUE, sizeof (Sum));

  g_array_set_size (sums, 2 * profile->centres->centres->len);
  for (guint i = 0; i < profile->stacks->len; i++)
    {
      const HecStackNode *node = hec_time_profile_stack (profile, i);
      Sum *sum = &g_array_index (sums, Sum, 2 * node->centre + node->is_runtime);

      sum->centre = node->centre;
      sum->is_runtime = node->is_runtime;
      sum->call.self += self->calls[i].self;
      if (!node->is_recursive)
        include (&sum->call, &self->calls[i]);
    }
  g_array_sort (sums, compare_sums);
  return sums;
}

HecTable *
hec_costs_table_new (const HecCosts *self)
{
  g_autoptr (GArray) sums = sum_by_centre (self);
  HecRows *rows = hec_rows_new (columns, N_COLUMNS, hec_time_profile_ref (self->profile),
                                (GDestroyNotify) hec_time_profile_unref);

  for (guint i = 0; i < sums->len; i++)
    {
      const Sum *sum = &g_array_index (sums, Sum, i);
      const HecCostCentre *centre = hec_cost_centre (self->profile->centres, sum->centre);
      gboolean apart = sum->is_runtime;
      const HecCell cells[N_COLUMNS] = {
        [LABEL] = hec_cell_text (centre->label),
        [MODULE] = hec_cell_text (centre->module),
        [SELF] = hec_cell_number (sum->call.self),
        [SELF_PERCENT] =
            hec_cell_percent (apart ? HEC_NONE : hec_costs_percent (self, sum->call.self)),
        [TOTAL] = hec_cell_number (sum->call.total),
        [TOTAL_PERCENT] =
            hec_cell_percent (apart ? HEC_NONE : hec_costs_percent (self, sum->call.total)),
        [LOCATION] = hec_cell_text (centre->location),
        [RUNTIME] = hec_cell_number (apart),
        [NOTE] = hec_cell_text (apart ? _ ("the runtime, set apart") : centre->location),
        [CENTRE] = hec_cell_number (sum->centre),
      };

      if (sum->call.total > 0)
        hec_rows_add (rows, cells, sum->call.seen);
    }
  return hec_rows_finish (rows, HEC_NONE);
}

guint
hec_costs_table_get_centre (const HecTable *table, gsize row)
{
  return hec_table_get_cell (table, row, CENTRE).number;
}

char *
hec_costs_describe (const HecCosts *self)
{
  const HecTimeProfile *profile = self->profile;
  gint64 n = self->calls[HEC_STACK_ROOT].total;
  GString *text = g_string_new (NULL);
  guint n_described = 0;

  g_string_printf (
      text,
      g_dngettext (GETTEXT_PACKAGE, "%s sample in the program", "%s samples in the program", n),
      hec_format_count (n).text);
  if (profile->interval > 0)
    {
      g_string_append (text, " · ");
      g_string_append_printf (text, _ ("a tick every %s"),
                              hec_format_duration (profile->interval).text);
    }
  if (profile->cut_stack != HEC_STACK_ROOT)
    {
      g_string_append (text, " · ");
      g_string_append_printf (
          text,
          _ ("GHC cut the stacks of %s at 255 frames, so their outer callers’ totals are too low"),
          hec_format_count (self->calls[profile->cut_stack].total).text);
    }

  for (guint i = 1; i < profile->stacks->len && n_described < MAX_DESCRIBED; i++)
    {
      const HecStackNode *node = hec_time_profile_stack (profile, i);

      if (!node->is_runtime || node->parent != HEC_STACK_ROOT || self->calls[i].total == 0)
        continue;
      if (n_described++ == 0)
        g_string_append_printf (text, " · %s ", _ ("the runtime, set apart:"));
      else
        g_string_append (text, ", ");
      hec_append_printable (text, hec_time_profile_centre (profile, i)->label, -1);
      g_string_append_printf (text, " %s", hec_format_count (self->calls[i].total).text);
    }
  return g_string_free (text, FALSE);
}
