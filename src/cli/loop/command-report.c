#include "config.h"

#include "cli/loop/sides.h"
#include "cli/progress.h"
#include "page/page.h"

#include <glib/gi18n-lib.h>

static gboolean
report_run (HecCli *cli, gboolean anonymise, const char *output, GError **error)
{
  g_autoptr (HecLog) log = hec_cli_load (cli, error);

  if (log == NULL)
    return FALSE;

  g_autoptr (HecProgress) progress = hec_progress_start (_ ("Writing the report"));
  g_autoptr (HecAnswers) answers = hec_answers_new (log);
  return hec_page_write (answers, &(HecPageOptions){ cli->range, anonymise }, output,
                         hec_progress_get_monitor (progress), error);
}

static gboolean
report_comparison (HecCli *cli, gboolean anonymise, const char *output, GError **error)
{
  g_autoptr (HecComparison) comparison = hec_cli_load_comparison (cli, error);

  if (comparison == NULL)
    return FALSE;

  g_autoptr (HecProgress) progress = hec_progress_start (_ ("Writing the report"));
  return hec_page_write_comparison (comparison, anonymise, output,
                                    hec_progress_get_monitor (progress), error);
}

static gboolean
run (HecCli *cli, GError **error)
{
  g_autofree char *output = NULL;
  gboolean anonymise = FALSE;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("Write to FILE"), N_ ("FILE") },
    { "anonymise", 0, 0, G_OPTION_ARG_NONE, &anonymise,
      N_ ("Replace arguments, labels, messages and paths with made-up words") },
    { "anonymize", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &anonymise },
    G_OPTION_ENTRY_NULL,
  };

  if (!hec_cli_parse (cli, entries, error))
    return FALSE;
  if (output == NULL)
    return hec_cli_usage_error (error, _ ("Name the page with -o FILE.html"));

  /* The shell turns "-o *.eventlog" into this, and the first log would be lost. */
  if (g_regex_match_simple ("\\.(eventlog|hp|prof)(\\.zst|\\.gz)?$", output, G_REGEX_RAW, 0))
    return hec_cli_usage_error (error, _ ("Name the page with -o FILE.html"));

  return (cli->n_operands > 1 ? report_comparison : report_run) (cli, anonymise, output, error);
}

const HecCommand hec_command_report = {
  .name = "report",
  .operands = "LOG [AFTER...]",
  .summary = N_ ("Write a run, or a comparison of runs, as one HTML file to share"),
  .example = "--anonymise -o run.html program.eventlog",
  .options = HEC_OPTION_RANGE,
  .run = run,
};
