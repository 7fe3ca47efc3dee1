#include "config.h"

#include "analysis/gc/pauses.h"
#include "cli/cli.h"
#include "cli/spread.h"

#include <glib/gi18n-lib.h>

static HecTable *
spread_table_new (const HecLog *log, HecRange range, HecSpreadFunc spread)
{
  HecDistribution lengths;

  hec_pauses_distribution (log, range, &lengths);
  return spread (&lengths);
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

  g_autoptr (HecTable) table = spread != NULL ? spread_table_new (log, cli->range, spread)
                                              : hec_pauses_table_new (log, cli->range);
  if (!hec_log_records (log, HEC_CLASS_GC))
    hec_cli_print_not_recorded (cli, table, log, HEC_CLASS_GC);
  else if (spread != NULL)
    hec_cli_print_series (cli, table);
  else
    hec_cli_print_table (cli, table);
  return TRUE;
}

const HecCommand hec_command_pauses = {
  .name = "pauses",
  .operands = "LOG",
  .summary = N_ ("List the GC pauses, longest first, and who held each up"),
  .example = "--top 5 program.eventlog",
  .options = HEC_OPTION_TABLE,
  .run = run,
};
