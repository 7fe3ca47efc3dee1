#include "config.h"

#include "analysis/pauses.h"
#include "cli/cli.h"

#include <glib/gi18n-lib.h>

static HecTable *
spread_table_new (const HecLog *log, HecRange range, gboolean histogram)
{
  HecDistribution lengths;

  hec_pauses_distribution (log, range, &lengths);
  return histogram ? hec_distribution_histogram (&lengths)
                   : hec_distribution_percentiles (&lengths);
}

static gboolean
run (HecCli *cli, GError **error)
{
  gboolean histogram = FALSE;
  gboolean percentiles = FALSE;
  const GOptionEntry entries[] = {
    { "histogram", 0, 0, G_OPTION_ARG_NONE, &histogram, N_("Count the pauses by length") },
      { "percentiles", 0, 0, G_OPTION_ARG_NONE, &percentiles,
        N_("Give percentiles of their lengths") },
        G_OPTION_ENTRY_NULL };

  if (!hec_cli_parse (cli, entries, error))
    return FALSE;
  if (histogram && percentiles)
    return hec_cli_usage_error (error, _("Choose one of --histogram and --percentiles"));

  g_autoptr (HecLog) log = hec_cli_load (cli, error);
  if (log == NULL)
    return FALSE;

  g_autoptr (HecTable) table = histogram || percentiles
                                   ? spread_table_new (log, cli->range, histogram)
                                   : hec_pauses_table_new (log, cli->range);
  if (!hec_log_records (log, HEC_CLASS_GC))
    hec_cli_print_not_recorded (cli, table, log, HEC_CLASS_GC);
  else if (histogram)
    hec_cli_print_series (cli, table);
  else
    hec_cli_print_table (cli, table);
  return TRUE;
}

const HecCommand hec_command_pauses = {
  .name = "pauses",
  .operands = "LOG",
  .summary = N_("List the GC pauses, longest first, and who held each up"),
                 .example = "--top 5 program.eventlog",
                 .options = HEC_OPTION_TABLE,
                 .run = run,
  };
