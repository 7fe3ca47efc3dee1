#include "config.h"

#include "findings/rule.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *kind;
  const char *title;
  HecRule *find;
} rules[] = {
  { "gc-time", N_ ("Much time in GC"), hec_find_gc_time },
  { "long-pause", N_ ("Long pause"), hec_find_long_pause },
  { "slow-sync", N_ ("Slow to stop for GC"), hec_find_slow_sync },
  { "imbalance", N_ ("Uneven load"), hec_find_imbalance },
  { "wasted-sparks", N_ ("Wasted sparks"), hec_find_wasted_sparks },
  { "contention", N_ ("Contention"), hec_find_contention },
  { "heap-growth", N_ ("Growing heap"), hec_find_heap_growth },
  { "not-recorded", N_ ("Not recorded"), hec_find_not_recorded },
};

static void
finding_clear (gpointer data)
{
  HecFinding *finding = data;

  g_free (finding->message);
  g_free (finding->advice);
}

static int
compare_costs (gconstpointer a, gconstpointer b)
{
  double first = ((const HecFinding *) a)->cost;
  double second = ((const HecFinding *) b)->cost;

  return (first < second) - (first > second);
}

GArray *
hec_findings_new (
    const HecLog *log, HecRange range, HecFindingsDepth depth, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecSummary) summary = hec_summary_new (log, range);
  g_autoptr (GArray) findings = g_array_new (FALSE, FALSE, sizeof (HecFinding));
  HecInquiry inquiry = { log,
                         summary,
                         summary->range,
                         (double) MAX (hec_range_length (summary->range), 1),
                         depth == HEC_FINDINGS_THOROUGH,
                         monitor };

  g_array_set_clear_func (findings, finding_clear);
  for (guint i = 0; i < G_N_ELEMENTS (rules); i++)
    {
      HecFinding finding = { rules[i].kind, _ (rules[i].title),
                             .place = { summary->range, HEC_NONE, HEC_NONE } };

      if (hec_monitor_report (monitor, i, G_N_ELEMENTS (rules), &inquiry.error))
        rules[i].find (&inquiry, &finding);
      if (finding.message != NULL)
        g_array_append_val (findings, finding);
      if (inquiry.error != NULL)
        {
          g_propagate_error (error, inquiry.error);
          return NULL;
        }
    }
  g_array_sort (findings, compare_costs);
  return g_steal_pointer (&findings);
}

static HecCell
get_cell (gconstpointer data, gsize item, guint column)
{
  const HecFinding *finding = &g_array_index ((const GArray *) data, HecFinding, item);
  const HecCell cells[] = {
    hec_cell_text (finding->kind),
    hec_cell_text (finding->message),
    hec_cell_text (finding->advice),
    hec_cell_number (finding->place.range.from),
    hec_cell_number (finding->place.range.to),
    hec_cell_number (finding->place.capability),
    hec_cell_number (finding->place.thread),
  };

  return cells[column];
}

HecTable *
hec_findings_table_new (GArray *findings)
{
  static const HecColumn columns[] = {
    { "kind", NULL, HEC_COLUMN_TEXT },   { "message", NULL, HEC_COLUMN_TEXT },
    { "advice", NULL, HEC_COLUMN_TEXT }, { "from_ns", NULL, HEC_COLUMN_TIME },
    { "to_ns", NULL, HEC_COLUMN_TIME },  { "capability", NULL, HEC_COLUMN_ID },
    { "thread", NULL, HEC_COLUMN_ID },
  };
  static const HecTableSource source = { columns, G_N_ELEMENTS (columns),         get_cell,
                                         NULL,    (GDestroyNotify) g_array_unref, HEC_NONE };

  return hec_table_new (&source, g_array_ref (findings), findings->len);
}
