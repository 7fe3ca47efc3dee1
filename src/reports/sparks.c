#include "config.h"

#include "analysis/sparks/sparks.h"
#include "reports/report.h"
#include "reports/spread.h"

#include <glib/gi18n-lib.h>

static gboolean
measure_sizes (const HecRequest *request, HecResult *result, GError **error)
{
  const HecLog *log = hec_request_get_log (request);
  HecDistribution sizes;

  if (!hec_spark_sizes (log, request->range, &sizes, request->monitor, error))
    return FALSE;

  hec_result_set_spread (result, request, &sizes);
  hec_result_require (result, log, hec_spark_sizes_lack (log));
  result->if_empty = g_strdup (_ ("No spark begins to run in the selection"));
  return TRUE;
}

static gboolean
run (const HecRequest *request, HecResult *result, GError **error)
{
  const HecLog *log = hec_request_get_log (request);

  if (hec_request_wants_spread (request))
    return measure_sizes (request, result, error);

  g_autoptr (HecSummary) summary = hec_summary_new (log, request->range);
  result->table = hec_sparks_table_new (log, summary);
  result->is_series = TRUE;
  hec_result_require (result, log, HEC_CLASS_SPARK_COUNTERS | HEC_CLASS_SPARKS);
  return TRUE;
}

const HecReport hec_report_sparks = {
  .name = "sparks",
  .title = N_ ("Sparks"),
  .summary = N_ ("Say what became of the sparks, and how long they ran"),
  .example = "--histogram program.eventlog",
  .activity = N_ ("Measuring sparks"),
  .flags = HEC_REPORT_NO_TAB | HEC_REPORT_NO_TOP,
  .options = hec_spread_options,
  .n_options = HEC_N_SPREAD_OPTIONS,
  .applies = hec_log_has_sparks,
  .run = run,
};
