/* The commands that print a table which only some runtimes have. Each bears its report's name. */
#include "config.h"

#include "analysis/runtimes/reports.h"
#include "cli/cli.h"
#include "cli/progress.h"

#include <glib/gi18n-lib.h>

HecAnnotations *
hec_cli_read_annotations (HecLog *log, GError **error)
{
  g_autoptr (HecProgress) progress = hec_progress_start (_ ("Reading the runtime’s events"));

  return hec_annotations_new (log, hec_progress_get_monitor (progress), error);
}

static gboolean
run (HecCli *cli, GError **error)
{
  const HecReport *report = hec_report_find (cli->command->name);

  if (!hec_cli_parse (cli, NULL, error))
    return FALSE;

  g_autoptr (HecLog) log = hec_cli_load (cli, error);
  g_autoptr (HecAnnotations) annotations =
      log != NULL ? hec_cli_read_annotations (log, error) : NULL;
  if (annotations == NULL)
    return FALSE;

  g_autoptr (HecTable) table = hec_report_table_new (report, annotations, cli->range);
  gboolean applies = hec_report_applies (report, log);

  if (!applies)
    hec_cli_warn ("%s", _ (report->absence));
  if (applies || cli->json || cli->csv)
    hec_cli_print_table (cli, table);
  return TRUE;
}

const HecCommand hec_command_counters = {
  .name = "counters",
  .operands = "LOG",
  .summary = N_ ("Total the perf counters and tracepoints on each capability"),
  .example = "--json program.eventlog",
  .options = HEC_OPTION_TABLE,
  .run = run,
};

const HecCommand hec_command_engines = {
  .name = "engines",
  .operands = "LOG",
  .summary = N_ ("Mercury: say how each engine spent its time, and count its sparks"),
  .example = "--json program.eventlog",
  .options = HEC_OPTION_TABLE,
  .run = run,
};

const HecCommand hec_command_futures = {
  .name = "futures",
  .operands = "LOG",
  .summary = N_ ("Mercury: list the futures by name, longest waited for first"),
  .example = "--json program.eventlog",
  .options = HEC_OPTION_TABLE,
  .run = run,
};

const HecCommand hec_command_machines = {
  .name = "machines",
  .operands = "LOG",
  .summary = N_ ("Eden: list the machines, and the time each spent receiving"),
  .example = "--json program.eventlog",
  .options = HEC_OPTION_TABLE,
  .run = run,
};

const HecCommand hec_command_processes = {
  .name = "processes",
  .operands = "LOG",
  .summary = N_ ("Eden: list the processes, busiest first"),
  .example = "--json program.eventlog",
  .options = HEC_OPTION_TABLE,
  .run = run,
};

const HecCommand hec_command_messages = {
  .name = "messages",
  .operands = "LOG",
  .summary = N_ ("Eden: count the messages on each route, and time their transit"),
  .example = "--json program.eventlog",
  .options = HEC_OPTION_TABLE,
  .run = run,
};
