#include "config.h"

#include "analysis/profiles/costs.h"
#include "answers/profiles.h"
#include "reports/report.h"

#include <glib/gi18n-lib.h>

enum
{
  BY,
};

/* In the order of HecMeasure. */
static const HecReportChoice measures[] = {
  { "time", N_ ("Time") },
  { "allocation", N_ ("Allocation") },
  { "running", N_ ("Running") },
  { "waiting", N_ ("Waiting") },
  { NULL },
};

static gboolean
has_several_measures (const HecLog *log)
{
  return log->has_kind[HEC_EVENT_CALL] || (log->dialects & HEC_DIALECT_STACK_SAMPLES);
}

static const HecReportOption options[] = {
  [BY] = { "by", HEC_REPORT_OPTION_TEXT, N_ ("Measure"),
           N_ ("Rank and draw by time; by allocation, from a .prof file; or by the running or "
               "waiting samples of ghc-stack-profiler"),
           N_ ("WHAT"), measures, has_several_measures },
};

static HecMeasure
find_measure (const HecReportValue *value)
{
  for (HecMeasure measure = 0; value->given && measure < HEC_N_MEASURES; measure++)
    if (g_str_equal (value->text, measures[measure].name))
      return measure;
  return HEC_MEASURE_SAMPLES;
}

/* The result's data is the HecCosts. It is flat, but for the window, which draws a flame graph. */
static gboolean
run (const HecRequest *request, HecResult *result, GError **error)
{
  HecTimeProfile *profile = hec_request_get_answer (request, &hec_time_profile_answer, error);

  if (profile == NULL)
    return FALSE;

  HecMeasure measure = find_measure (&request->values[BY]);

  /* The window would otherwise open on an empty flame graph. */
  if (request->audience == HEC_FOR_WINDOW && !request->values[BY].given &&
      hec_time_profile_has_only_bytes (profile))
    measure = HEC_MEASURE_BYTES;
  if (!hec_time_profile_has_measure (profile, measure))
    {
      if (hec_log_records (hec_request_get_log (request), HEC_CLASS_TIME_PROFILE))
        result->not_recorded = g_strdup (hec_measure_explain_absence (measure));
      measure = HEC_MEASURE_SAMPLES;
    }

  HecRange range = hec_request_get_counting_range (request);
  HecCosts *costs = request->audience == HEC_FOR_WINDOW
                        ? hec_costs_new_by (profile, range, measure)
                        : hec_costs_new_flat (profile, range, measure);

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
  .options = options,
  .n_options = G_N_ELEMENTS (options),
  .needs = HEC_CLASS_TIME_PROFILE,
  .run = run,
};
