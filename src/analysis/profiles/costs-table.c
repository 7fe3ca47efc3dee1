#include "config.h"

#include "analysis/profiles/costs.h"
#include "model/reading.h"
#include "table/rows.h"

#include <glib/gi18n-lib.h>

/* GHC has six. */
#define MAX_DESCRIBED 8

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
  CENTRE,
  SELF_BYTES,
  TOTAL_BYTES,
  ENTRIES,
  SELF_RUNNING,
  RUNNING,
  NOTE,
  N_COLUMNS
};

static const HecColumn columns[N_COLUMNS] = {
  { "label", N_ ("Cost centre"), HEC_COLUMN_TEXT,
    .help = N_ ("A function, or another part of the program, to which costs are charged.") },
  { "module", N_ ("Module"), HEC_COLUMN_TEXT, .help = N_ ("The module that defines it.") },
  { "self_samples", N_ ("Self"), HEC_COLUMN_COUNT,
    .help = N_ ("Samples in which it was at the top of the stack.") },
  /* xgettext:no-c-format */
  { "self_percent", N_ ("Self %"), HEC_COLUMN_PERCENT,
    .help = N_ ("The share of the cost that is its own.") },
  { "total_samples", N_ ("Total"), HEC_COLUMN_COUNT,
    .help = N_ ("Samples in which it was anywhere on the stack.") },
  /* xgettext:no-c-format */
  { "total_percent", N_ ("Total %"), HEC_COLUMN_PERCENT,
    .help = N_ ("The share of the cost that is its own or that of what it calls.") },
  { "location", N_ ("Source"), HEC_COLUMN_TEXT, HEC_COLUMN_DATA_ONLY },
  { "runtime", N_ ("Runtime"), HEC_COLUMN_BOOLEAN, HEC_COLUMN_DATA_ONLY },
  { "id", N_ ("Cost centre"), HEC_COLUMN_ID, HEC_COLUMN_DATA_ONLY },
  { "self_bytes", N_ ("Self allocated"), HEC_COLUMN_BYTES,
    .help = N_ ("What its own code allocated.") },
  { "total_bytes", N_ ("Total allocated"), HEC_COLUMN_BYTES,
    .help = N_ ("What it allocated, with all that it calls.") },
  { "entries", N_ ("Entries"), HEC_COLUMN_COUNT, .help = N_ ("How many times it was entered.") },
  { "self_running_samples", N_ ("Self running"), HEC_COLUMN_COUNT,
    .help = N_ ("Its own samples in which the thread was running, and not waiting.") },
  { "running_samples", N_ ("Total running"), HEC_COLUMN_COUNT,
    .help = N_ ("All its samples in which the thread was running, and not waiting.") },
  { "note", N_ ("Source"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY,
    .help = N_ ("Where it is defined.") },
};

/* What one cost centre has, either in the program or in the runtime. */
typedef struct
{
  guint centre;
  gboolean is_runtime;
  HecRange seen;
  gint64 entries;
  gint64 self[HEC_N_MEASURES];
  gint64 total[HEC_N_MEASURES];
} Sum;

static gint
compare_sums (gconstpointer a, gconstpointer b, gpointer data)
{
  const Sum *one = a, *other = b;
  HecMeasure by = ((const HecCosts *) data)->measure;

  if (one->is_runtime != other->is_runtime)
    return one->is_runtime - other->is_runtime;
  if (one->self[by] != other->self[by])
    return one->self[by] < other->self[by] ? 1 : -1;
  return (one->total[by] < other->total[by]) - (one->total[by] > other->total[by]);
}

static Sum *
get_sum (GArray *sums, const HecStackNode *node)
{
  return &g_array_index (sums, Sum, 2 * node->centre + node->is_runtime);
}

/* Returns: the program's total */
static gint64
add_to_sums (GArray *sums, const HecCosts *costs, HecMeasure measure)
{
  const HecTimeProfile *profile = costs->profile;
  g_autofree gint64 *amounts = hec_costs_count_own (costs, measure);

  for (guint i = 0; i < profile->stacks->len; i++)
    {
      const HecStackNode *node = hec_time_profile_stack (profile, i);
      Sum *sum = get_sum (sums, node);

      sum->centre = node->centre;
      sum->is_runtime = node->is_runtime;
      sum->self[measure] = hec_profile_add (sum->self[measure], amounts[i]);
      if (measure == HEC_MEASURE_SAMPLES && i < profile->reported->len)
        sum->entries = hec_profile_add (
            sum->entries, g_array_index (profile->reported, HecReportedCosts, i).entries);
    }

  hec_costs_add_callees (costs, amounts);
  for (guint i = 0; i < profile->stacks->len; i++)
    {
      const HecStackNode *node = hec_time_profile_stack (profile, i);
      Sum *sum = get_sum (sums, node);

      if (!node->is_recursive)
        sum->total[measure] = hec_profile_add (sum->total[measure], amounts[i]);
    }
  return amounts[HEC_STACK_ROOT];
}

/* Going through the samples forwards, the first to reach a stack is its earliest, and it has
 * reached all the callers too. Backwards it is the latest. So each stack is visited once. */
static void
add_times (GArray *sums, const HecCosts *costs, gboolean backwards)
{
  const HecTimeProfile *profile = costs->profile;
  g_autofree guint8 *is_reached = g_new0 (guint8, profile->stacks->len);
  gsize n;
  const HecTimeSample *samples = hec_time_profile_find_samples (profile, costs->range, &n);

  for (gsize i = 0; i < n; i++)
    {
      const HecTimeSample *sample = &samples[backwards ? n - 1 - i : i];

      for (guint stack = sample->stack; !is_reached[stack];)
        {
          const HecStackNode *node = hec_time_profile_stack (profile, stack);

          is_reached[stack] = TRUE;
          hec_seen_include (&get_sum (sums, node)->seen, hec_time_profile_tick (profile, sample));
          if (!node->is_runtime || node->parent != HEC_STACK_ROOT)
            stack = node->parent;
        }
    }
}

/* Returns: (transfer full) (element-type Sum): in the table's order */
static GArray *
sum_by_centre (const HecCosts *self, gint64 *n_samples)
{
  GArray *sums = g_array_new (FALSE, TRUE, sizeof (Sum));

  g_array_set_size (sums, 2 * self->profile->centres->centres->len);
  *n_samples = add_to_sums (sums, self, HEC_MEASURE_SAMPLES);
  for (HecMeasure measure = HEC_MEASURE_SAMPLES + 1; measure < HEC_N_MEASURES; measure++)
    if (hec_time_profile_has_measure (self->profile, measure))
      add_to_sums (sums, self, measure);
  add_times (sums, self, FALSE);
  add_times (sums, self, TRUE);
  g_array_sort_with_data (sums, compare_sums, (gpointer) self);
  return sums;
}

static HecCell
share_cell (const Sum *sum, gint64 samples, gint64 all)
{
  return hec_cell_percent (sum->is_runtime || all == 0 ? HEC_NONE
                                                       : 100.0 * (double) samples / (double) all);
}

HecTable *
hec_costs_table_new (const HecCosts *self)
{
  gint64 n_samples = 0;
  g_autoptr (GArray) sums = sum_by_centre (self, &n_samples);
  gboolean is_report = hec_time_profile_has_measure (self->profile, HEC_MEASURE_BYTES);
  gboolean knows_running = hec_time_profile_has_measure (self->profile, HEC_MEASURE_RUNNING);
  HecRows *rows = hec_rows_new (columns, N_COLUMNS, hec_time_profile_ref (self->profile),
                                (GDestroyNotify) hec_time_profile_unref);

  for (guint i = 0; i < sums->len; i++)
    {
      const Sum *sum = &g_array_index (sums, Sum, i);
      const HecCostCentre *centre = hec_cost_centre (self->profile->centres, sum->centre);
      const HecCell cells[N_COLUMNS] = {
        [LABEL] = hec_cell_text (centre->label),
        [MODULE] = hec_cell_text (centre->module),
        [SELF] = hec_cell_number (sum->self[HEC_MEASURE_SAMPLES]),
        [SELF_PERCENT] = share_cell (sum, sum->self[HEC_MEASURE_SAMPLES], n_samples),
        [TOTAL] = hec_cell_number (sum->total[HEC_MEASURE_SAMPLES]),
        [TOTAL_PERCENT] = share_cell (sum, sum->total[HEC_MEASURE_SAMPLES], n_samples),
        [LOCATION] = hec_cell_text (centre->location),
        [RUNTIME] = hec_cell_number (sum->is_runtime),
        [CENTRE] = hec_cell_number (sum->centre),
        [SELF_BYTES] = hec_cell_signed (sum->self[HEC_MEASURE_BYTES], is_report),
        [TOTAL_BYTES] = hec_cell_signed (sum->total[HEC_MEASURE_BYTES], is_report),
        [ENTRIES] = hec_cell_signed (sum->entries, is_report),
        [SELF_RUNNING] = hec_cell_signed (sum->self[HEC_MEASURE_RUNNING], knows_running),
        [RUNNING] = hec_cell_signed (sum->total[HEC_MEASURE_RUNNING], knows_running),
        [NOTE] = hec_cell_text (sum->is_runtime ? _ ("the runtime, set apart") : centre->location),
      };

      if (sum->total[HEC_MEASURE_SAMPLES] > 0 || sum->total[HEC_MEASURE_BYTES] > 0 ||
          sum->entries > 0)
        hec_rows_add (rows, cells, sum->seen);
    }

  for (guint column = SELF_BYTES; column <= RUNNING; column++)
    if (!(column <= ENTRIES ? is_report : knows_running))
      hec_rows_hide (rows, column);
  return hec_rows_finish (rows, HEC_NONE);
}

guint
hec_costs_table_get_centre (const HecTable *table, gsize row)
{
  return hec_table_get_cell (table, row, CENTRE).number;
}

static void add_clause (GString *text, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
add_clause (GString *text, const char *format, ...)
{
  va_list arguments;

  g_string_append (text, text->len > 0 ? " · " : "");
  va_start (arguments, format);
  g_string_append_vprintf (text, format, arguments);
  va_end (arguments);
}

/* Returns: (transfer full): that of each stack */
static gint64 *
count_totals (const HecCosts *self, HecMeasure measure)
{
  gint64 *amounts = hec_costs_count_own (self, measure);

  hec_costs_add_callees (self, amounts);
  return amounts;
}

static void
describe_total (const HecCosts *self, gint64 n, GString *text)
{
  HecText amount = hec_costs_format (self, n);

  if (self->measure == HEC_MEASURE_BYTES)
    add_clause (text, _ ("%s allocated in the program"), amount.text);
  else if (self->measure == HEC_MEASURE_RUNNING)
    add_clause (text,
                g_dngettext (GETTEXT_PACKAGE, "%s sample of a running thread",
                             "%s samples of running threads", n),
                amount.text);
  else if (self->measure == HEC_MEASURE_WAITING)
    add_clause (text,
                g_dngettext (GETTEXT_PACKAGE, "%s sample of a waiting thread",
                             "%s samples of waiting threads", n),
                amount.text);
  else
    add_clause (
        text,
        g_dngettext (GETTEXT_PACKAGE, "%s sample in the program", "%s samples in the program", n),
        amount.text);
}

static void
describe_stack_samples (const HecCosts *self, GString *text)
{
  const HecTimeProfile *profile = self->profile;

  if (!profile->knows_running)
    {
      add_clause (text, _ ("waiting threads are sampled too, and +RTS -l would tell them apart"));
    }
  else if (self->measure == HEC_MEASURE_SAMPLES)
    {
      g_autofree gint64 *waiting = count_totals (self, HEC_MEASURE_WAITING);

      add_clause (text, _ ("%s of a thread that was only waiting"),
                  hec_format_count (waiting[HEC_STACK_ROOT]).text);
    }

  if (profile->n_bare_addresses > 0)
    add_clause (text, _ ("the log does not name some frames: a killed run loses its info tables"));
  if (profile->n_damaged > 0)
    add_clause (text,
                g_dngettext (GETTEXT_PACKAGE, "%s damaged sample is left out",
                             "%s damaged samples are left out", profile->n_damaged),
                hec_format_count (profile->n_damaged).text);
}

static void
describe_runtime (const HecCosts *self, const gint64 *totals, GString *text)
{
  const HecTimeProfile *profile = self->profile;
  guint n_described = 0;

  for (guint i = 1; i < profile->stacks->len && n_described < MAX_DESCRIBED; i++)
    {
      const HecStackNode *node = hec_time_profile_stack (profile, i);

      if (!node->is_runtime || node->parent != HEC_STACK_ROOT || totals[i] == 0)
        continue;
      if (n_described++ == 0)
        add_clause (text, "%s ", _ ("the runtime, set apart:"));
      else
        g_string_append (text, ", ");
      hec_append_printable (text, hec_time_profile_centre (profile, i)->label, -1);
      g_string_append_printf (text, " %s", hec_costs_format (self, totals[i]).text);
    }
}

char *
hec_costs_describe (const HecCosts *self)
{
  const HecTimeProfile *profile = self->profile;
  g_autofree gint64 *totals = count_totals (self, self->measure);
  HecText cut = hec_costs_format (self, totals[profile->cut_stack]);
  GString *text = g_string_new (NULL);

  describe_total (self, totals[HEC_STACK_ROOT], text);
  if (self->measure == HEC_MEASURE_SAMPLES && hec_time_profile_has_only_bytes (profile))
    add_clause (text, _ ("the run was too short for a tick, so rank it by allocation"));
  else if (profile->interval > 0 && self->measure != HEC_MEASURE_BYTES)
    add_clause (text, _ ("a tick every %s"), hec_format_duration (profile->interval).text);
  if (profile->is_estimated)
    add_clause (text, _ ("estimated from rounded percentages; +RTS -P gives exact figures"));
  if (profile->source == HEC_SOURCE_STACK_SAMPLES)
    describe_stack_samples (self, text);

  if (profile->cut_stack != HEC_STACK_ROOT && profile->source == HEC_SOURCE_TICKS)
    add_clause (
        text,
        _ ("GHC cut the stacks of %s at 255 frames, so their outer callers’ totals are too low"),
        cut.text);
  else if (profile->cut_stack != HEC_STACK_ROOT)
    add_clause (text, _ ("the stacks of %s were too deep, and have lost their outer callers"),
                cut.text);

  describe_runtime (self, totals, text);
  return g_string_free (text, FALSE);
}
