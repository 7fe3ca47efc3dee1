#include "config.h"

#include "reports/report.h"

#include <glib/gi18n-lib.h>

enum
{
  BY_LABEL,
  UNFINISHED,
};

static const HecReportOption options[] = {
  [BY_LABEL] = { "by-label", HEC_REPORT_OPTION_VIEW, N_ ("By label"),
                 N_ ("Give only each label's count, total and percentiles") },
  [UNFINISHED] = { "unfinished", HEC_REPORT_OPTION_VIEW, N_ ("Unfinished"),
                   N_ ("List only the spans that never end") },
};

/* A terminal gets all three tables at once. */
static void
make_overview (HecSpans *spans, HecRange range, HecResult *result)
{
  result->table = hec_spans_by_label_table_new (spans, range);
  if (hec_table_get_n_rows (result->table) == 0)
    {
      result->text = g_strdup (result->if_empty);
      return;
    }
  hec_result_add_section (result, _ ("Slowest"), hec_spans_table_new (spans, range));
  hec_result_add_section (result, _ ("Unfinished"), hec_spans_unfinished_table_new (spans, range));
}

static gboolean
run (const HecRequest *request, HecResult *result, GError **error)
{
  const HecLog *log = hec_request_get_log (request);
  HecSpans *spans = hec_request_get_answer (request, &hec_spans_answer, error);

  if (spans == NULL)
    return FALSE;

  const GArray *problems = hec_spans_get_problems (spans);
  for (guint i = 0; i < problems->len; i++)
    g_ptr_array_add (result->warnings,
                     hec_problem_describe (&g_array_index (problems, HecProblem, i)));
  result->if_empty = g_strdup (hec_spans_explain_none (spans));
  if (!hec_log_records_spans (log))
    hec_result_require (result, log, HEC_CLASS_USER);

  if (request->values[BY_LABEL].given)
    result->table = hec_spans_by_label_table_new (spans, request->range);
  else if (request->values[UNFINISHED].given)
    result->table = hec_spans_unfinished_table_new (spans, request->range);
  else if (request->audience == HEC_FOR_TERMINAL && !request->will_sort)
    make_overview (spans, request->range, result);
  else
    result->table = hec_spans_table_new (spans, request->range);
  return TRUE;
}

const HecReport hec_report_spans = {
  .name = "spans",
  .title = N_ ("Spans"),
  .summary = N_ ("List START/STOP spans, slowest first, and where their time went"),
  .example = "--top 10 server.eventlog",
  .activity = N_ ("Finding spans"),
  .options = options,
  .n_options = G_N_ELEMENTS (options),
  .usual_view = N_ ("Slowest"),
  .applies = hec_log_may_have_spans,
  .run = run,
};
