#include "config.h"

#include "analysis/causes/choose-span.h"
#include "analysis/causes/mention.h"
#include "analysis/gc/pauses.h"
#include "reports/report.h"
#include "table/table-writer.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

enum
{
  SPAN,
  ID,
  PAUSE,
  THREAD,
  PATH,
};

static const HecReportOption options[] = {
  [SPAN] = { "span", HEC_REPORT_OPTION_TEXT, NULL, N_ ("Explain the slowest span with this label"),
             "LABEL" },
  [ID] = { "id", HEC_REPORT_OPTION_NUMBER, NULL, N_ ("With --span, choose the one numbered N"),
           "N" },
  [PAUSE] = { "pause", HEC_REPORT_OPTION_NUMBER, NULL, N_ ("Explain the Nth longest pause"), "N" },
  [THREAD] = { "thread", HEC_REPORT_OPTION_NUMBER, NULL,
               N_ ("Explain this thread's time within the range"), "ID" },
  [PATH] = { "path", HEC_REPORT_OPTION_VIEW, NULL, N_ ("List each step in order, not their sums") },
};

static gboolean
check (const HecReportValue *values, GError **error)
{
  const char *message = NULL;

  if (values[SPAN].given + values[PAUSE].given + values[THREAD].given != 1)
    message = _ ("Choose one of --span, --pause and --thread");
  else if (values[ID].given && !values[SPAN].given)
    message = _ ("--id needs --span");
  else if (values[PAUSE].given && values[PAUSE].number < 1)
    message = _ ("--pause counts from 1, the longest");
  if (message != NULL)
    g_set_error_literal (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT, message);
  return message == NULL;
}

static gboolean
find_span (const HecRequest *request, HecPlace *place, GError **error)
{
  const HecSpans *spans = hec_request_get_answer (request, &hec_spans_answer, error);
  const HecReportValue *values = request->values;

  return spans != NULL &&
         hec_choose_span (spans, values[SPAN].text, values[ID].given ? values[ID].number : HEC_NONE,
                          request->range, place, error);
}

static gboolean
find_pause (const HecRequest *request, HecPlace *place, GError **error)
{
  const HecLog *log = hec_request_get_log (request);
  gint64 rank = request->values[PAUSE].number;
  const HecCollection *collection = hec_pauses_find_longest (log, request->range, (gsize) rank);

  if (collection == NULL)
    {
      g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED,
                   _ ("There is no pause %s in this range. The pauses command lists them."),
                   hec_format_count (rank).text);
      return FALSE;
    }
  *place = (HecPlace){ .kind = HEC_PLACE_PAUSE, .index = collection - hec_log_collection (log, 0) };
  return TRUE;
}

static gboolean
find_thread (const HecRequest *request, HecPlace *place, GError **error)
{
  const HecThreads *threads = hec_request_get_answer (request, &hec_threads_answer, error);
  gint64 id = request->values[THREAD].number;

  if (threads == NULL)
    return FALSE;

  gssize index = id <= G_MAXUINT32 ? hec_threads_find (threads, (guint32) id) : HEC_NONE;
  if (index == HEC_NONE ||
      hec_range_overlap (hec_threads_get (threads, index).life, request->range) == 0)
    {
      g_autofree char *number = g_strdup_printf ("%" G_GINT64_FORMAT, id);

      g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED,
                   _ ("There is no thread %s in this range. The threads command lists them."),
                   number);
      return FALSE;
    }
  *place = (HecPlace){ request->range, HEC_NONE, id, HEC_PLACE_THREAD };
  return TRUE;
}

/* The result's data is the HecPath. */
static gboolean
run (const HecRequest *request, HecResult *result, GError **error)
{
  const HecReportValue *values = request->values;
  HecPlace place;
  HecPath *path;

  if (!check (values, error) ||
      !(values[SPAN].given    ? find_span
        : values[PAUSE].given ? find_pause
                              : find_thread) (request, &place, error) ||
      (path = hec_answers_explain (request->answers, &place, request->monitor, error)) == NULL)
    return FALSE;

  g_autofree char *range = hec_range_describe (path->range);
  g_autofree char *name = NULL;
  if (place.kind == HEC_PLACE_SPAN)
    {
      HecSpan span = hec_spans_get (path->spans, place.index);

      name = hec_mention_span (&span);
      result->footnote =
          g_strdup (_ ("\nA span cannot show the time that its work waited before the START.\n"));
    }
  else if (place.kind == HEC_PLACE_THREAD)
    name = hec_mention_thread (hec_request_get_log (request), (guint32) place.thread);
  else
    name =
        hec_collection_describe (hec_log_collection (hec_request_get_log (request), place.index));

  result->caption = g_strdup_printf ("%s · %s\n%s", name, range, path->message);
  result->table =
      values[PATH].given ? hec_path_steps_table_new (path) : hec_path_shares_table_new (path);
  result->data = path;
  result->free_data = (GDestroyNotify) hec_path_unref;
  return TRUE;
}

static void
write_json (const HecResult *result, const HecTable *rows, HecJson *json, HecSink *sink)
{
  HecPath *path = result->data;
  g_autoptr (HecTable) steps = hec_path_steps_table_new (path);
  g_autoptr (HecTable) shares = hec_path_shares_table_new (path);
  gboolean rows_are_shares = hec_table_find_column (rows, "time_ns") != HEC_NONE;

  hec_json_begin_object (json, NULL);
  hec_json_integer (json, "from_ns", path->range.from);
  hec_json_integer (json, "to_ns", path->range.to);
  hec_json_string (json, "message", path->message);
  hec_table_write_json (steps, sink, json, "path");
  hec_table_write_json (rows_are_shares ? rows : shares, sink, json, "shares");
  hec_json_end_object (json);
}

const HecReport hec_report_explain = {
  .name = "explain",
  .title = N_ ("Critical path"),
  .summary = N_ ("Say whom a span, a pause or a thread was waiting for"),
  .example = "--span request program.eventlog",
  .activity = N_ ("Following threads"),
  .flags = HEC_REPORT_NO_TAB | HEC_REPORT_ON_DEMAND,
  .options = options,
  .n_options = G_N_ELEMENTS (options),
  .check = check,
  .run = run,
  .write_json = write_json,
};
