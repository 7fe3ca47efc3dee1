#include "config.h"

#include "analysis/sparks.h"
#include "cli/cli.h"
#include "cli/progress.h"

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
print_sizes (HecCli *cli, const HecLog *log, gboolean histogram, GError **error)
{
  HecDistribution sizes;
  HecProgress *progress = hec_progress_start (_("Measuring sparks"));
  gboolean done =
      hec_spark_sizes (log, cli->range, &sizes, hec_progress_get_monitor (progress), error);

  hec_progress_stop (progress);
  if (!done)
    return FALSE;

  g_autoptr (HecTable) table =
      histogram ? hec_distribution_histogram (&sizes) : hec_distribution_percentiles (&sizes);
  if (hec_spark_sizes_lack (log) == HEC_CLASS_NONE)
    hec_cli_print_series (cli, table);
  else
    hec_cli_print_not_recorded (cli, table, log, hec_spark_sizes_lack (log));
  return TRUE;
}

static gboolean
run (HecCli *cli, GError **error)
{
  gboolean histogram = FALSE;
  gboolean percentiles = FALSE;
  const GOptionEntry entries[] = {
    { "histogram", 0, 0, G_OPTION_ARG_NONE, &histogram, N_("Count the sparks by size") },
      { "percentiles", 0, 0, G_OPTION_ARG_NONE, &percentiles,
        N_("Give percentiles of their sizes") },
        G_OPTION_ENTRY_NULL };

  if (!hec_cli_parse (cli, entries, error))
    return FALSE;
  if (histogram && percentiles)
    return hec_cli_usage_error (error, _("Choose one of --histogram and --percentiles"));

  g_autoptr (HecLog) log = hec_cli_load (cli, error);
  if (log == NULL)
    return FALSE;
  if (histogram || percentiles)
    return print_sizes (cli, log, histogram, error);
  print_outcomes (cli, log);
  return TRUE;
}

const HecCommand hec_command_sparks = {
  .name = "sparks",
  .operands = "LOG",
  .summary = N_("Say what became of the sparks, and how long they ran"),
                 .example = "--histogram program.eventlog",
                 .options = HEC_OPTION_RANGE | HEC_OPTION_JSON | HEC_OPTION_CSV,
                 .run = run,
  };
