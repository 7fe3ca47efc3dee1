#include "config.h"

#include "analysis/gc/nonmoving.h"
#include "answers/profiles.h"
#include "reports/report.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

enum
{
  PHASES,
};

static const HecReportOption options[] = {
  [PHASES] = { "phases", HEC_REPORT_OPTION_VIEW, N_ ("Phases"),
               N_ ("List the time in sync, mark and sweep instead") },
};

static gboolean
run (const HecRequest *request, HecResult *result, GError **error)
{
  const HecLog *log = hec_request_get_log (request);
  HecRange range = hec_request_get_counting_range (request);
  HecNonmoving *nonmoving = hec_request_get_answer (request, &hec_nonmoving_answer, error);

  if (nonmoving == NULL)
    return FALSE;

  if (request->values[PHASES].given)
    {
      result->table = hec_nonmoving_phases_table_new (nonmoving, range);
      if (!hec_nonmoving_has_phases (log))
        result->not_recorded = hec_not_recorded_message (
            log, hec_nonmoving_is_recorded (log) ? HEC_CLASS_GC : HEC_CLASS_CENSUS);
    }
  else
    {
      result->table = hec_nonmoving_census_table_new (nonmoving, range);
      if (hec_nonmoving_has_phases (log))
        result->caption = hec_nonmoving_describe (nonmoving, range);
      hec_result_require (result, log, HEC_CLASS_CENSUS);
    }
  return TRUE;
}

const HecReport hec_report_nonmoving = {
  .name = "nonmoving",
  .title = N_ ("Non-moving collector"),
  .summary = N_ ("List the non-moving collector's segments, or its phases"),
  .example = "--phases program.eventlog",
  .flags = HEC_REPORT_NO_TAB,
  .options = options,
  .n_options = G_N_ELEMENTS (options),
  .usual_view = N_ ("Segments"),
  .applies = hec_nonmoving_is_recorded,
  .run = run,
};
