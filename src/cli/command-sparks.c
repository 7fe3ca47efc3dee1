#include "config.h"

#include "analysis/sparks/sparks.h"
#include "cli/cli.h"
#include "cli/progress.h"
#include "cli/spread.h"

#include <glib/gi18n-lib.h>

static void
print_outcomes (HecCli *cli, const HecLog *log)
{
  g_autoptr (HecSummary) summary = hec_summary_new (log, cli->range);
  g_autoptr (HecTable) table = hec_sparks_table_new (log, summary);

  if (hec_log_records (log, HEC_CLASS_SPARK_COUNTERS | HEC_CLASS_SPARKS))
    hec_cli_print_series (cli, table);
  else
    hec_cli_print_not_recorded (cli, table, log, HEC_CLASS_SPARK_COUNTERS);
}

static gboolean
print_sizes (HecCli *cli, const HecLog *log, HecSpreadFunc spread, GError **error)
{
  HecDistribution sizes;
  HecProgress *progress = hec_progress_start (_ ("Measuring sparks"));
  gboolean done =
      hec_spark_sizes (log, cli->range, &sizes, hec_progress_get_monitor (progress), error);

  hec_progress_stop (progress);
  if (!done)
    return FALSE;

  g_autoptr (HecTable) table = spread (&sizes);
  if (hec_spark_sizes_lack (log) == HEC_CLASS_NONE)
    hec_cli_print_series (cli, table);
  else
    hec_cli_print_not_recorded (cli, table, log, hec_spark_sizes_lack (log));
  return TRUE;
}

static gboolean
run (HecCli *cli, GError **error)
{
  HecSpreadFunc spread;

  if (!hec_cli_parse_spread (cli, &spread, error))
    return FALSE;

  g_autoptr (HecLog) log = hec_cli_load (cli, error);
  if (log == NULL)
    return FALSE;
  if (spread != NULL)
    return print_sizes (cli, log, spread, error);
  print_outcomes (cli, log);
  return TRUE;
}

const HecCommand hec_command_sparks = {
  .name = "sparks",
  .operands = "LOG",
  .summary = N_ ("Say what became of the sparks, and how long they ran"),
  .example = "--histogram program.eventlog",
  .options = HEC_OPTION_RANGE | HEC_OPTION_JSON | HEC_OPTION_CSV | HEC_OPTION_SORT,
  .run = run,
};
