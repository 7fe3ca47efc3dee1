#include "config.h"

#include "reports/report.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

enum
{
  BY_LABEL,
  SYSTEM,
};

static const HecReportOption options[] = {
  [BY_LABEL] = { "by-label", HEC_REPORT_OPTION_SWITCH, N_ ("By label"),
                 N_ ("Add up the threads that share a label") },
  [SYSTEM] = { "system", HEC_REPORT_OPTION_SWITCH, N_ ("System"),
               N_ ("List the runtime's own threads too, as JSON and CSV always do") },
};

static HecThreads *
find_threads (const HecRequest *request, GError **error)
{
  HecThreads *whole = hec_request_get_answer (request, &hec_threads_answer, error);

  return whole != NULL ? hec_threads_narrow (whole, request->range, request->monitor, error) : NULL;
}

static gboolean
run (const HecRequest *request, HecResult *result, GError **error)
{
  g_autoptr (HecThreads) threads = find_threads (request, error);

  if (threads == NULL)
    return FALSE;

  gboolean with_system = request->values[SYSTEM].given || request->audience == HEC_FOR_SCRIPTS;
  gsize n_aside = with_system ? 0 : hec_threads_count_system (threads);

  result->table = request->values[BY_LABEL].given
                      ? hec_threads_by_label_table_new (threads, with_system)
                      : hec_threads_table_new (threads, with_system);
  result->if_empty = g_strdup (
      hec_word (hec_request_get_log (request), N_ ("No thread is alive in the selection")));
  if (n_aside > 0)
    result->footnote = g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%s thread is the runtime's own; --system shows it\n",
                     "%s threads are the runtime's own; --system shows them\n", n_aside),
        hec_format_count ((gint64) n_aside).text);
  return TRUE;
}

const HecReport hec_report_threads = {
  .name = "threads",
  .title = N_ ("Threads"),
  .summary = N_ ("List the threads, longest blocked first, and what they waited for"),
  .example = "--top 10 program.eventlog",
  .activity = N_ ("Following threads"),
  .flags = HEC_REPORT_ONE_ANSWER,
  .options = options,
  .n_options = G_N_ELEMENTS (options),
  .needs = HEC_CLASS_SCHEDULER,
  .run = run,
};
