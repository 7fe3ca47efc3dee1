#include "config.h"

#include "reports/report.h"

#include <glib/gi18n-lib.h>

static gboolean
applies (const HecLog *log)
{
  return log->capabilities->len > 0;
}

/* The result's data is the HecLosses. */
static gboolean
run (const HecRequest *request, HecResult *result, GError **error)
{
  HecAccounts *accounts = hec_request_get_answer (request, &hec_accounts_answer, error);
  g_autofree HecLosses *losses = g_new (HecLosses, 1);

  if (accounts == NULL ||
      !hec_accounts_measure (accounts, request->range, losses, request->monitor, error))
    return FALSE;

  result->table = hec_losses_table_new (losses, hec_request_get_log (request));
  if (!applies (hec_request_get_log (request)))
    hec_result_require (result, hec_request_get_log (request), HEC_CLASS_SCHEDULER);
  result->is_series = TRUE;
  result->data = g_steal_pointer (&losses);
  result->free_data = g_free;
  return TRUE;
}

const HecReport hec_report_losses = {
  .name = "losses",
  .title = N_ ("Where the time went"),
  .summary = N_ ("Account for all the capabilities' time: why the run is not N times faster"),
  .activity = N_ ("Following threads"),
  .flags = HEC_REPORT_NO_TAB | HEC_REPORT_ONE_ANSWER,
  .applies = applies,
  .run = run,
};
