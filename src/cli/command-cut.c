#include "config.h"

#include "cli/cli.h"
#include "cli/progress.h"
#include "rewrite/cut.h"

#include <glib/gi18n-lib.h>

static gboolean
run (HecCli *cli, GError **error)
{
  g_autofree char *output = NULL;
  gboolean strip = FALSE;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("Write to FILE"), N_ ("FILE") },
    { "strip-env", 0, 0, G_OPTION_ARG_NONE, &strip, N_ ("Leave out the environment variables") },
    G_OPTION_ENTRY_NULL,
  };

  if (!hec_cli_parse (cli, entries, error))
    return FALSE;
  if (output == NULL)
    return hec_cli_usage_error (error, _ ("Name the new log with -o FILE"));
  if (!hec_cli_check_binary_output (output, error))
    return FALSE;

  g_autoptr (HecLog) log = hec_cli_load (cli, error);
  if (log == NULL)
    return FALSE;

  g_autoptr (HecProgress) progress = hec_progress_start (_ ("Cutting"));
  return hec_cut (log, cli->range, strip ? HEC_CUT_STRIP_ENVIRONMENT : 0, output,
                  hec_progress_get_monitor (progress), error);
}

const HecCommand hec_command_cut = {
  .name = "cut",
  .operands = "LOG",
  .summary = N_ ("Write part of a log as a small log of its own"),
  .example = "--from 1.2s --to 1.5s --strip-env -o part.eventlog program.eventlog",
  .options = HEC_OPTION_RANGE,
  .run = run,
};
