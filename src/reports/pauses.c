#include "config.h"

#include "analysis/gc/pauses.h"
#include "reports/report.h"
#include "reports/spread.h"

#include <glib/gi18n-lib.h>

static gboolean
applies (const HecLog *log)
{
  return log->collections->len > 0;
}

static gboolean
run (const HecRequest *request, HecResult *result, GError **error)
{
  HecLog *log = hec_request_get_log (request);
  HecDistribution lengths;

  if (hec_request_wants_spread (request))
    {
      hec_pauses_distribution (log, request->range, &lengths);
      hec_result_set_spread (result, request, &lengths);
    }
  else
    result->table = hec_pauses_table_new (log, request->range);

  result->if_empty = g_strdup (_ ("No pause begins in the selection"));
  return TRUE;
}

const HecReport hec_report_pauses = {
  .name = "pauses",
  .title = N_ ("GC pauses"),
  .summary = N_ ("List the GC pauses, longest first, and who held each up"),
  .example = "--top 5 program.eventlog",
  .flags = HEC_REPORT_NO_TAB,
  .options = hec_spread_options,
  .n_options = HEC_N_SPREAD_OPTIONS,
  .needs = HEC_CLASS_GC,
  .applies = applies,
  .run = run,
};
