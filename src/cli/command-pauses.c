#include "config.h"

#include "analysis/pauses.h"
#include "cli/cli.h"

#include <glib/gi18n-lib.h>

static gboolean
run (HecCli *cli, GError **error)
{
  if (!hec_cli_parse (cli, NULL, error))
    return FALSE;

  g_autoptr (HecLog) log = hec_cli_load (cli, error);
  if (log == NULL)
    return FALSE;

  g_autoptr (HecTable) table = hec_pauses_table_new (log, cli->range);
  if (hec_log_records (log, HEC_CLASS_GC))
    hec_cli_print_table (cli, table);
  else
    hec_cli_print_not_recorded (cli, table, log, HEC_CLASS_GC);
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
