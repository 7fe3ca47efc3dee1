#include "config.h"

#include "analysis/gc/nonmoving.h"
#include "cli/cli.h"

#include <glib/gi18n-lib.h>

static gboolean
run (HecCli *cli, GError **error)
{
  gboolean phases = FALSE;
  const GOptionEntry entries[] = {
    { "phases", 0, 0, G_OPTION_ARG_NONE, &phases,
      N_ ("List the time in sync, mark and sweep instead") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (HecLog) log = hec_cli_parse (cli, entries, error) ? hec_cli_load (cli, error) : NULL;
  g_autoptr (HecNonmoving) nonmoving = log != NULL ? hec_nonmoving_load (log, NULL, error) : NULL;

  if (nonmoving == NULL)
    return FALSE;

  HecRange range = hec_log_counting_range (log, cli->range);
  g_autoptr (HecTable) table = phases ? hec_nonmoving_phases_table_new (nonmoving, range)
                                      : hec_nonmoving_census_table_new (nonmoving, range);
  gboolean has_phases = hec_nonmoving_has_phases (log);
  g_autofree char *caption = has_phases ? hec_nonmoving_describe (nonmoving, range) : NULL;

  if (!phases)
    hec_cli_print_recorded (cli, table, caption, log, HEC_CLASS_CENSUS);
  else if (has_phases)
    hec_cli_print_table (cli, table);
  else
    hec_cli_print_not_recorded (cli, table, log,
                                hec_nonmoving_is_recorded (log) ? HEC_CLASS_GC : HEC_CLASS_CENSUS);
  return TRUE;
}

const HecCommand hec_command_nonmoving = {
  .name = "nonmoving",
  .operands = "LOG",
  .summary = N_ ("List the non-moving collector's segments, or its phases"),
  .example = "--phases program.eventlog",
  .options = HEC_OPTION_TABLE,
  .run = run,
};
