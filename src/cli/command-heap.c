#include "config.h"

#include "analysis/profiles/heap-tables.h"
#include "cli/cli.h"
#include "cli/progress.h"

#include <glib/gi18n-lib.h>

static gboolean
print_bands (HecCli *cli, const HecLog *log, GError **error)
{
  HecProgress *progress = hec_progress_start (_ ("Analysing"));
  g_autoptr (HecHeapProfile) profile =
      hec_heap_profile_load (log, hec_progress_get_monitor (progress), error);

  hec_progress_stop (progress);
  if (profile == NULL)
    return FALSE;

  g_autoptr (HecTable) table = hec_heap_bands_table_new (profile, cli->range);
  g_autofree char *caption = hec_heap_profile_describe (profile, cli->range);

  if ((profile->n_incomplete > 0 || profile->filter != NULL ||
       (profile->n_bare_addresses > 0 && !profile->has_info_tables)) &&
      (cli->json || cli->csv))
    hec_cli_warn ("%s: %s", log->name, caption);
  hec_cli_print_recorded (cli, table, caption, log, HEC_CLASS_HEAP_PROFILE);
  return TRUE;
}

static gboolean
run (HecCli *cli, GError **error)
{
  gboolean counters = FALSE;
  const GOptionEntry entries[] = {
    { "counters", 0, 0, G_OPTION_ARG_NONE, &counters,
      N_ ("List the heap's size, live data and allocation instead") },
    G_OPTION_ENTRY_NULL,
  };

  if (!hec_cli_parse (cli, entries, error))
    return FALSE;

  g_autoptr (HecLog) log = hec_cli_load (cli, error);
  if (log == NULL)
    return FALSE;
  if (!counters)
    return print_bands (cli, log, error);

  g_autoptr (HecTable) table = hec_heap_counters_table_new (log, cli->range);
  hec_cli_print_recorded (cli, table, NULL, log, HEC_CLASS_GC);
  return TRUE;
}

const HecCommand hec_command_heap = {
  .name = "heap",
  .operands = "LOG",
  .summary = N_ ("List the bands of the heap profile, largest first"),
  .example = "--top 10 program.eventlog",
  .options = HEC_OPTION_TABLE,
  .run = run,
};
