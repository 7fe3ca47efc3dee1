#include "config.h"

#include "analysis/gc/utilisation.h"
#include "reports/report.h"

#include <glib/gi18n-lib.h>

enum
{
  WINDOW,
};

static const HecReportOption options[] = {
  [WINDOW] = { "window", HEC_REPORT_OPTION_TIME, NULL,
               N_ ("Give only the worst window of this length"), N_ ("TIME") },
};

static gboolean
check (const HecReportValue *values, GError **error)
{
  if (!values[WINDOW].given || values[WINDOW].number > 0)
    return TRUE;

  g_set_error (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
               _ ("--window must be longer than zero"));
  return FALSE;
}

static GArray *
find_curve (const HecRequest *request, GError **error)
{
  GCancellable *cancellable = request->monitor != NULL ? request->monitor->cancellable : NULL;
  GArray *curve =
      hec_utilisation_curve (hec_request_get_log (request), request->range, cancellable);

  if (curve == NULL)
    g_cancellable_set_error_if_cancelled (cancellable, error);
  return curve;
}

static GArray *
find_point (const HecRequest *request, HecTime window, GError **error)
{
  const HecLog *log = hec_request_get_log (request);
  HecTime length = hec_range_length (hec_log_clip (log, request->range));

  if (window > length)
    {
      g_set_error (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
                   _ ("The window is longer than the range, which lasts %s"),
                   hec_format_duration (length).text);
      return NULL;
    }

  HecUtilisation point = hec_utilisation_at (log, request->range, window);
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof point), &point, 1);
}

/* The result's data is a GArray of HecUtilisation. */
static gboolean
run (const HecRequest *request, HecResult *result, GError **error)
{
  const HecReportValue *window = &request->values[WINDOW];
  GArray *points =
      window->given ? find_point (request, window->number, error) : find_curve (request, error);

  if (points == NULL)
    return FALSE;

  result->table = hec_utilisation_table_new (points);
  result->is_series = TRUE;
  result->data = points;
  result->free_data = (GDestroyNotify) g_array_unref;
  return TRUE;
}

const HecReport hec_report_utilisation = {
  .name = "utilisation",
  .title = N_ ("Minimum mutator utilisation"),
  .summary = N_ ("Give the minimum mutator utilisation, and the worst windows"),
  .example = "--window 100ms program.eventlog",
  .flags = HEC_REPORT_NO_TAB | HEC_REPORT_NO_TOP,
  .options = options,
  .n_options = G_N_ELEMENTS (options),
  .needs = HEC_CLASS_GC,
  .check = check,
  .run = run,
};
