#include "config.h"

#include "analysis/profiles/ticky.h"
#include "cli/cli.h"

#include <glib/gi18n-lib.h>

static gboolean
run (HecCli *cli, GError **error)
{
  g_autoptr (HecLog) log = hec_cli_parse (cli, NULL, error) ? hec_cli_load (cli, error) : NULL;
  g_autoptr (HecTicky) ticky = log != NULL ? hec_ticky_load (log, NULL, error) : NULL;

  if (ticky == NULL)
    return FALSE;

  g_autoptr (HecTable) table =
      hec_ticky_table_new (ticky, hec_log_counting_range (log, cli->range));
  hec_cli_print_recorded (cli, table, NULL, log, HEC_CLASS_TICKY);
  return TRUE;
}

const HecCommand hec_command_ticky = {
  .name = "ticky",
  .operands = "LOG",
  .summary = N_ ("List the ticky counters, by what they allocate"),
  .example = "--top 10 program.eventlog",
  .options = HEC_OPTION_TABLE,
  .run = run,
};
