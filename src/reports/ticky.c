#include "config.h"

#include "analysis/profiles/ticky.h"
#include "answers/profiles.h"
#include "reports/report.h"

#include <glib/gi18n-lib.h>

static gboolean
run (const HecRequest *request, HecResult *result, GError **error)
{
  HecTicky *ticky = hec_request_get_answer (request, &hec_ticky_answer, error);

  if (ticky == NULL)
    return FALSE;

  result->table = hec_ticky_table_new (ticky, hec_request_get_counting_range (request));
  return TRUE;
}

const HecReport hec_report_ticky = {
  .name = "ticky",
  .title = N_ ("Ticky"),
  .summary = N_ ("List the ticky counters, by what they allocate"),
  .example = "--top 10 program.eventlog",
  .flags = HEC_REPORT_NO_TAB,
  .needs = HEC_CLASS_TICKY,
  .run = run,
};
