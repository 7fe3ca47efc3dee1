#include "config.h"

#include "analysis/profiles/costs.h"
#include "reports/profiles.h"
#include "reports/report.h"

#include <glib/gi18n-lib.h>

/* The result's data is the HecCosts, from which the flame graph is drawn. */
static gboolean
run (const HecRequest *request, HecResult *result, GError **error)
{
  HecTimeProfile *profile = hec_request_get_answer (request, &hec_time_profile_answer, error);

  if (profile == NULL)
    return FALSE;

  HecCosts *costs = hec_costs_new (profile, hec_request_get_counting_range (request));
  result->table = hec_costs_table_new (costs);
  result->caption = hec_costs_describe (costs);
  result->data = costs;
  result->free_data = (GDestroyNotify) hec_costs_unref;
  return TRUE;
}

const HecReport hec_report_costs = {
  .name = "costs",
  .title = N_ ("Time profile"),
  .summary = N_ ("List the cost centres of the time profile, or draw its flame graph"),
  .example = "-o flame.svg program.eventlog",
  .flags = HEC_REPORT_NO_TAB,
  .needs = HEC_CLASS_TIME_PROFILE,
  .run = run,
};
