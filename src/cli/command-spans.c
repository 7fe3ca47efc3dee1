#include "config.h"

#include "analysis/spans/spans.h"
#include "cli/cli.h"
#include "cli/progress.h"

#include <glib/gi18n-lib.h>

static HecSpans *
find_spans (HecLog *log, GError **error)
{
  HecProgress *progress = hec_progress_start (_ ("Finding spans"));
  HecSpans *spans = hec_spans_new (log, hec_progress_get_monitor (progress), error);

  hec_progress_stop (progress);
  for (guint i = 0; spans != NULL && i < hec_spans_get_problems (spans)->len; i++)
    {
      g_autofree char *problem =
          hec_problem_describe (&g_array_index (hec_spans_get_problems (spans), HecProblem, i));
      hec_cli_warn ("%s: %s", log->name, problem);
    }
  return spans;
}

/* Takes @table. */
static void
print_section (HecCli *cli, const char *title, HecTable *table)
{
  if (hec_table_get_n_rows (table) > 0)
    {
      g_string_append_printf (cli->out->text, "\n%s\n", title);
      hec_cli_print_table (cli, table);
    }
  hec_table_unref (table);
}

static void
print_report (HecCli *cli, HecSpans *spans)
{
  g_autoptr (HecTable) labels = hec_spans_by_label_table_new (spans, cli->range);

  if (hec_table_get_n_rows (labels) == 0)
    {
      g_string_append_printf (cli->out->text, "%s\n", hec_spans_explain_none (spans));
      return;
    }
  hec_cli_print_table (cli, labels);
  print_section (cli, _ ("Slowest"), hec_spans_table_new (spans, cli->range));
  print_section (cli, _ ("Unfinished"), hec_spans_unfinished_table_new (spans, cli->range));
}

static gboolean
run (HecCli *cli, GError **error)
{
  gboolean by_label = FALSE, unfinished = FALSE;
  const GOptionEntry entries[] = {
    { "by-label", 0, 0, G_OPTION_ARG_NONE, &by_label,
      N_ ("Give only each label's count, total and percentiles") },
    { "unfinished", 0, 0, G_OPTION_ARG_NONE, &unfinished,
      N_ ("List only the spans that never end") },
    G_OPTION_ENTRY_NULL,
  };

  if (!hec_cli_parse (cli, entries, error))
    return FALSE;
  if (by_label && unfinished)
    return hec_cli_usage_error (error, _ ("Give --by-label or --unfinished, not both"));

  g_autoptr (HecLog) log = hec_cli_load (cli, error);
  g_autoptr (HecSpans) spans = log != NULL ? find_spans (log, error) : NULL;
  if (spans == NULL)
    return FALSE;

  g_autoptr (HecTable) table = by_label     ? hec_spans_by_label_table_new (spans, cli->range)
                               : unfinished ? hec_spans_unfinished_table_new (spans, cli->range)
                                            : hec_spans_table_new (spans, cli->range);

  if (!hec_log_records_spans (log))
    hec_cli_print_not_recorded (cli, table, log, HEC_CLASS_USER);
  else if (by_label || unfinished || cli->json || cli->csv || cli->sort != NULL)
    hec_cli_print_table (cli, table);
  else
    print_report (cli, spans);
  return TRUE;
}

const HecCommand hec_command_spans = {
  .name = "spans",
  .operands = "LOG",
  .summary = N_ ("List START/STOP spans, slowest first, and where their time went"),
  .example = "--top 10 server.eventlog",
  .options = HEC_OPTION_TABLE,
  .run = run,
};
