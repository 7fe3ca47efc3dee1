#include "config.h"

#include "reports/spread.h"

#include <glib/gi18n-lib.h>

enum
{
  BY_LABEL = HEC_N_SPREAD_OPTIONS,
  UNFINISHED,
  BY_PHASE,
  BY_MODULE,
  BY_TAG,
  LABEL,
  OVERLAPPING,
};

static gboolean
has_phases (const HecLog *log)
{
  return (log->dialects & HEC_DIALECT_GHC_PHASES) != 0;
}

static gboolean
has_tags (const HecLog *log)
{
  return (log->dialects & HEC_DIALECT_OTEL_SPANS) != 0;
}

static const HecReportOption options[] = {
  HEC_SPREAD_OPTIONS,
  [BY_LABEL] = { "by-label", HEC_REPORT_OPTION_VIEW, N_ ("By label"),
                 N_ ("Give only each label's count, total and percentiles") },
  [UNFINISHED] = { "unfinished", HEC_REPORT_OPTION_VIEW, N_ ("Unfinished"),
                   N_ ("List only the spans that never end") },
  [BY_PHASE] = { "by-phase", HEC_REPORT_OPTION_VIEW, N_ ("By phase"),
                 N_ ("Add up the compiler's own spans by phase"), .applies = has_phases },
  [BY_MODULE] = { "by-module", HEC_REPORT_OPTION_VIEW, N_ ("By module"),
                  N_ ("Add up the compiler's own spans by module"), .applies = has_phases },
  [BY_TAG] = { "by-tag", HEC_REPORT_OPTION_TEXT, N_ ("Group by tag"),
               N_ ("Add up the spans by the value of their tag KEY"), N_ ("KEY"),
               .applies = has_tags },
  [LABEL] = { "label", HEC_REPORT_OPTION_TEXT, NULL,
              N_ ("Keep the spans with this label, or else those whose label contains it"),
              N_ ("TEXT") },
  [OVERLAPPING] = { "overlapping", HEC_REPORT_OPTION_SWITCH, NULL,
                    N_ ("Include the spans that were already open when the range began") },
};

/* The window keeps a view chosen while a tag is typed, so the tag may go with --by-label. */
static gboolean
check (const HecReportValue *values, GError **error)
{
  for (guint view = 0; values[BY_TAG].given && view <= BY_MODULE; view++)
    if (values[view].given && view != BY_LABEL)
      {
        g_set_error (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
                     _ ("Choose one of --%s and --%s"), options[view].name, options[BY_TAG].name);
        return FALSE;
      }
  return TRUE;
}

/* A terminal gets several tables at once. */
static void
make_overview (HecSpanList *list, const HecLog *log, HecResult *result)
{
  if (has_phases (log))
    {
      result->table = hec_span_list_tabulate_groups (list, HEC_SPANS_BY_PHASE, NULL);
      hec_result_add_section (result, _ ("By module"),
                              hec_span_list_tabulate_groups (list, HEC_SPANS_BY_MODULE, NULL));
    }
  else
    {
      result->table = hec_span_list_tabulate_groups (list, HEC_SPANS_BY_LABEL, NULL);
    }
  hec_result_add_section (result, _ ("Slowest"), hec_span_list_tabulate (list));
  hec_result_add_section (result, _ ("Unfinished"), hec_span_list_tabulate_unfinished (list));
}

static void
tabulate (const HecRequest *request, HecSpanList *list, HecResult *result)
{
  const HecReportValue *values = request->values;

  if (hec_request_wants_spread (request))
    {
      HecDistribution lengths;

      hec_span_list_measure (list, &lengths);
      hec_result_set_spread (result, request, &lengths);
    }
  else if (values[BY_TAG].given)
    result->table = hec_span_list_tabulate_groups (list, HEC_SPANS_BY_TAG, values[BY_TAG].text);
  else if (values[BY_LABEL].given)
    result->table = hec_span_list_tabulate_groups (list, HEC_SPANS_BY_LABEL, NULL);
  else if (values[BY_PHASE].given)
    result->table = hec_span_list_tabulate_groups (list, HEC_SPANS_BY_PHASE, NULL);
  else if (values[BY_MODULE].given)
    result->table = hec_span_list_tabulate_groups (list, HEC_SPANS_BY_MODULE, NULL);
  else if (values[UNFINISHED].given)
    result->table = hec_span_list_tabulate_unfinished (list);
  else if (request->audience == HEC_FOR_TERMINAL && !request->will_sort)
    make_overview (list, hec_request_get_log (request), result);
  else
    result->table = hec_span_list_tabulate (list);
}

/* Returns: (transfer full) */
static char *
explain_missing_tag (const HecSpans *spans, const char *key)
{
  g_autoptr (GPtrArray) keys = hec_spans_list_tag_keys (spans);

  if (keys->len == 0)
    return g_strdup (_ ("No span has a tag. Tags come from the opentelemetry library."));

  g_ptr_array_add (keys, NULL);

  g_autofree char *joined = g_strjoinv (", ", (char **) keys->pdata);
  g_autofree char *all = hec_printable_brief (joined);
  g_autofree char *name = hec_printable_brief (key);

  return g_strdup_printf (_ ("None of these spans has the tag “%s”. The log's tags are: %s"), name,
                          all);
}

/* Returns: (transfer full) (nullable): why the options leave no rows, in a log that has spans */
static char *
explain_no_match (const HecReportValue *values, const HecSpans *spans, const HecSpanList *list)
{
  if (hec_spans_get_count (spans) == 0)
    return NULL;
  if (hec_span_list_get_length (list) == 0 && values[LABEL].given)
    return g_strdup (_ ("No span in this range has such a label"));
  if (hec_span_list_get_length (list) == 0)
    return values[OVERLAPPING].given ? g_strdup (_ ("No span is open in this range")) : NULL;
  if (values[BY_TAG].given)
    return explain_missing_tag (spans, values[BY_TAG].text);
  if (values[BY_PHASE].given || values[BY_MODULE].given)
    return g_strdup (_ ("These spans are not the compiler's. Record its own log with "
                        "ghc -ddump-timings +RTS -l."));
  return values[UNFINISHED].given ? g_strdup (_ ("Every span ends")) : NULL;
}

static void
explain_empty (const HecRequest *request,
               const HecSpans *spans,
               const HecSpanList *list,
               HecResult *result)
{
  const HecReportValue *values = request->values;
  char *reason = explain_no_match (values, spans, list);

  result->if_empty = reason != NULL ? reason : g_strdup (hec_spans_explain_none (spans));
  if (request->audience == HEC_FOR_TERMINAL && result->sections->len == 0)
    result->text = g_strdup (result->if_empty);
  else if (request->audience == HEC_FOR_SCRIPTS && reason != NULL && !values[UNFINISHED].given)
    g_ptr_array_add (result->warnings, g_strdup (reason));
}

/* A request that is still in a socket's queue during a pause is a victim too, but has no span. */
static void
warn_of_unseen_waits (const HecRequest *request, HecResult *result)
{
  const char *warning = _ ("A span cannot show the time that its work waited before the START.");

  if (request->audience == HEC_FOR_TERMINAL)
    result->footnote = g_strdup_printf ("\n%s\n", warning);
  else if (request->audience == HEC_FOR_WINDOW)
    result->caption = g_strdup (warning);
  else
    g_ptr_array_add (result->warnings, g_strdup (warning));
}

static gboolean
run (const HecRequest *request, HecResult *result, GError **error)
{
  const HecLog *log = hec_request_get_log (request);
  const HecReportValue *values = request->values;
  HecSpans *spans = hec_request_get_answer (request, &hec_spans_answer, error);

  if (spans == NULL)
    return FALSE;

  const GArray *problems = hec_spans_get_problems (spans);
  for (guint i = 0; i < problems->len; i++)
    g_ptr_array_add (result->warnings,
                     hec_problem_describe (&g_array_index (problems, HecProblem, i)));
  if (!hec_log_records_spans (log))
    hec_result_require (result, log, HEC_CLASS_USER);

  HecSpanQuery query = { request->range, values[OVERLAPPING].given,
                         values[LABEL].given ? values[LABEL].text : NULL };
  g_autoptr (HecSpanList) list = hec_span_list_new (spans, &query);

  tabulate (request, list, result);
  if (hec_table_get_n_rows (result->table) == 0)
    explain_empty (request, spans, list, result);
  if (query.overlapping && hec_spans_get_count (spans) > 0)
    warn_of_unseen_waits (request, result);
  return TRUE;
}

const HecReport hec_report_spans = {
  .name = "spans",
  .title = N_ ("Spans"),
  .summary = N_ ("List spans, such as requests, slowest first, and where their time went"),
  .example = "--top 10 server.eventlog",
  .activity = N_ ("Finding spans"),
  .flags = HEC_REPORT_ONE_ANSWER,
  .options = options,
  .n_options = G_N_ELEMENTS (options),
  .usual_view = N_ ("Slowest"),
  .applies = hec_log_may_have_spans,
  .check = check,
  .run = run,
};
