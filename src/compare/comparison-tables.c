#include "config.h"

#include "compare/comparison.h"

#include "table/rows.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Of the labelled figures of one side. */
#define MAX_BRIEF_ROWS 16

enum
{
  SIDE,
  METRIC,
  LABEL,
  BEFORE,
  AFTER,
  CHANGE,
  P,
  VERDICT,
  MODULE,
  ONLY,
  BEFORE_RUNS,
  AFTER_RUNS,
  BEFORE_FLAGS,
  AFTER_FLAGS,

  /* Rows differ in their units, so people are shown text. */
  SHOWN_SIDE,
  SHOWN_NAME,
  SHOWN_BEFORE,
  SHOWN_AFTER,
  SHOWN_CHANGE,
  SHOWN_P,
  SHOWN_VERDICT,
  N_COLUMNS
};

static const HecColumn columns[N_COLUMNS] = {
  { "side", N_ ("Side"), HEC_COLUMN_TEXT, HEC_COLUMN_DATA_ONLY },
  { "metric", N_ ("Figure"), HEC_COLUMN_TEXT, HEC_COLUMN_DATA_ONLY },
  { "label", N_ ("Label"), HEC_COLUMN_TEXT, HEC_COLUMN_DATA_ONLY },
  { "before", N_ ("Before"), HEC_COLUMN_COUNT, HEC_COLUMN_DATA_ONLY },
  { "after", N_ ("After"), HEC_COLUMN_COUNT, HEC_COLUMN_DATA_ONLY },
  { "change_percent", N_ ("Change"), HEC_COLUMN_PERCENT, HEC_COLUMN_DATA_ONLY },
  { "p", N_ ("p"), HEC_COLUMN_PERCENT, HEC_COLUMN_DATA_ONLY },
  { "verdict", N_ ("Verdict"), HEC_COLUMN_TEXT, HEC_COLUMN_DATA_ONLY },
  { "module", N_ ("Module"), HEC_COLUMN_TEXT, HEC_COLUMN_DATA_ONLY },
  { "only", N_ ("Only"), HEC_COLUMN_TEXT, HEC_COLUMN_DATA_ONLY },
  { "before_runs", N_ ("Runs"), HEC_COLUMN_COUNT, HEC_COLUMN_DATA_ONLY },
  { "after_runs", N_ ("Runs"), HEC_COLUMN_COUNT, HEC_COLUMN_DATA_ONLY },
  { "before_flags", N_ ("RTS flags"), HEC_COLUMN_TEXT, HEC_COLUMN_DATA_ONLY },
  { "after_flags", N_ ("RTS flags"), HEC_COLUMN_TEXT, HEC_COLUMN_DATA_ONLY },
  { "shown_side", N_ ("Side"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY,
    N_ ("The side that is compared with the first.") },
  { "shown_name", N_ ("Figure"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY,
    N_ ("What is compared. Less is better in every row.") },
  { "shown_before", N_ ("Before"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY | HEC_COLUMN_ALIGN_END,
    N_ ("The median of the first side’s runs.") },
  { "shown_after", N_ ("After"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY | HEC_COLUMN_ALIGN_END,
    N_ ("The median of the other side’s runs.") },
  { "shown_change", N_ ("Change"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY | HEC_COLUMN_ALIGN_END,
    N_ ("The difference between the medians, as a share of the first.") },
  { "shown_p", N_ ("p"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY | HEC_COLUMN_ALIGN_END,
    N_ ("The chance that noise alone would set the runs this far apart.") },
  { "shown_verdict", N_ ("Verdict"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY,
    N_ ("“Same” is too small a change to matter, and “unsure” one that may be noise.") },
};

/* Takes @text. */
static HecCell
keep (GStringChunk *texts, char *text)
{
  HecCell cell = hec_cell_text (text != NULL ? g_string_chunk_insert_const (texts, text) : NULL);

  g_free (text);
  return cell;
}

static HecCell
keep_copy (GStringChunk *texts, const char *text)
{
  return keep (texts, g_strdup (text));
}

static char *
join_flags (const HecSide *side)
{
  return g_strjoinv (" ", hec_side_get_typical (side)->flags);
}

static HecCell
count_runs (const HecSide *side)
{
  g_autoptr (GPtrArray) runs = hec_side_list_runs (side);

  return hec_cell_number (runs->len);
}

static void
describe_side (const HecComparison *self, guint side, GStringChunk *texts, HecCell *cells)
{
  const HecSide *before = hec_comparison_side (self, 0), *after = hec_comparison_side (self, side);

  cells[SIDE] = keep_copy (texts, after->name);
  cells[SHOWN_SIDE] = keep_copy (texts, self->sides->len > 2 ? self->titles[side] : NULL);
  cells[BEFORE_RUNS] = count_runs (before);
  cells[AFTER_RUNS] = count_runs (after);
  cells[BEFORE_FLAGS] = keep (texts, join_flags (before));
  cells[AFTER_FLAGS] = keep (texts, join_flags (after));
}

static char *
format_p (double p)
{
  if (p < 0)
    return NULL;
  return p < 0.001 ? g_strdup_printf ("<%.3f", 0.001) : g_strdup_printf ("%.3f", p);
}

static void
describe_difference (const HecDifference *self, GStringChunk *texts, HecCell *cells)
{
  static const char *const only[] = { [HEC_ONLY_BEFORE] = "before", [HEC_ONLY_AFTER] = "after" };
  const HecChange *change = &self->change;
  HecMetric metric = self->figure->metric;

  cells[METRIC] = hec_cell_text (hec_metric_key (metric));
  cells[LABEL] = keep_copy (texts, self->figure->label);
  cells[MODULE] = keep_copy (texts, self->figure->module);
  cells[BEFORE] = hec_cell_number (change->before);
  cells[AFTER] = hec_cell_number (change->after);
  cells[CHANGE] = (HecCell){ .known = !isnan (change->percent), .real = change->percent };
  cells[P] = hec_cell_percent (change->p);
  cells[VERDICT] = hec_cell_text (hec_change_verdict_key (change->verdict));
  cells[ONLY] = hec_cell_text (only[self->presence]);

  cells[SHOWN_NAME] = keep (texts, hec_difference_name (self));
  cells[SHOWN_BEFORE] = keep_copy (texts, hec_metric_format (metric, change->before).text);
  cells[SHOWN_AFTER] = keep_copy (texts, hec_metric_format (metric, change->after).text);
  cells[SHOWN_CHANGE] = keep_copy (texts, hec_format_change (change->percent).text);
  cells[SHOWN_P] = keep (texts, format_p (change->p));
  cells[SHOWN_VERDICT] = hec_cell_text (hec_change_verdict_title (change->verdict));
}

static gboolean
is_measured (const HecDifference *self)
{
  return self->figure->label == NULL ||
         (self->presence == HEC_ON_BOTH_SIDES && self->figure->metric != HEC_METRIC_FINDING);
}

static gint
compare_addresses (gconstpointer a, gconstpointer b)
{
  const HecDifference *one = *(HecDifference *const *) a, *other = *(HecDifference *const *) b;

  return (one > other) - (one < other);
}

/* Returns: (transfer container): the differences of @side that belong among @rows, in order */
static GPtrArray *
choose_rows (const HecComparison *self, guint side, HecComparisonRows rows)
{
  g_autoptr (GPtrArray) ranked = hec_comparison_rank (self, side);
  GPtrArray *chosen = g_ptr_array_new ();
  guint n_labelled = 0;

  for (guint i = 0; i < ranked->len; i++)
    {
      const HecDifference *difference = ranked->pdata[i];

      if (rows != HEC_ROWS_ALL && !is_measured (difference))
        continue;
      if (rows != HEC_ROWS_BRIEF || difference->figure->label == NULL ||
          n_labelled++ < MAX_BRIEF_ROWS)
        g_ptr_array_add (chosen, ranked->pdata[i]);
    }

  g_ptr_array_sort (chosen, compare_addresses);
  return chosen;
}

HecTable *
hec_comparison_table_new (HecComparison *self, HecComparisonRows rows)
{
  GStringChunk *texts = g_string_chunk_new (4096);
  HecRows *table = hec_rows_new (columns, N_COLUMNS, texts, (GDestroyNotify) g_string_chunk_free);
  HecCell cells[N_COLUMNS];

  for (guint side = 1; side < self->sides->len; side++)
    {
      g_autoptr (GPtrArray) chosen = choose_rows (self, side, rows);

      describe_side (self, side, texts, cells);
      for (guint i = 0; i < chosen->len; i++)
        {
          describe_difference (chosen->pdata[i], texts, cells);
          hec_rows_add (table, cells, (HecRange){ 0 });
        }
    }
  return hec_rows_finish (table, HEC_NONE);
}

static char *
describe_speed_up (const HecComparison *self, guint side)
{
  for (guint i = 0; i < self->speed_ups->len; i++)
    {
      const HecSpeedUp *point = &g_array_index (self->speed_ups, HecSpeedUp, i);

      /* Translators: a speed-up, and the most that so many capabilities could give. */
      if (point->side == side)
        return g_strdup_printf (_ ("%.2f× of %.3g×"), point->speed_up, point->ideal);
    }
  return NULL;
}

HecTable *
hec_comparison_sides_table_new (HecComparison *self)
{
  static const HecColumn side_columns[] = {
    { "role", N_ ("Side"), HEC_COLUMN_TEXT },
    { "name", N_ ("Logs"), HEC_COLUMN_TEXT },
    { "runs", N_ ("Runs"), HEC_COLUMN_COUNT },
    { "capabilities", N_ ("Capabilities"), HEC_COLUMN_COUNT },
    { "flags", N_ ("RTS flags"), HEC_COLUMN_TEXT },
    { "speed_up", N_ ("Speed-up"), HEC_COLUMN_TEXT },
  };
  GStringChunk *texts = g_string_chunk_new (256);
  HecRows *table = hec_rows_new (side_columns, G_N_ELEMENTS (side_columns), texts,
                                 (GDestroyNotify) g_string_chunk_free);

  for (guint i = 0; i < self->sides->len; i++)
    {
      const HecSide *side = hec_comparison_side (self, i);
      const HecRun *typical = hec_side_get_typical (side);
      const HecCell cells[] = {
        hec_cell_text (i == 0 ? _ ("Before") : _ ("After")),
        keep_copy (texts, side->name),
        count_runs (side),
        hec_cell_number (typical->n_capabilities > 0 ? (gint64) typical->n_capabilities : HEC_NONE),
        keep (texts, typical->flags[0] != NULL ? join_flags (side) : NULL),
        keep (texts, describe_speed_up (self, i)),
      };

      hec_rows_add (table, cells, (HecRange){ 0 });
    }
  return hec_rows_finish (table, HEC_NONE);
}
