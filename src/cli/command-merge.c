#include "config.h"

#include "analysis/rewrite/merge-logs.h"
#include "cli/cli.h"
#include "cli/progress.h"

#include <glib/gi18n-lib.h>

static gboolean
run (HecCli *cli, GError **error)
{
  g_autoptr (GPtrArray) logs = g_ptr_array_new_with_free_func ((GDestroyNotify) hec_log_unref);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  gboolean align = FALSE;
  const GOptionEntry entries[] = {
    { "align", 0, 0, G_OPTION_ARG_NONE, &align, N_ ("Line the logs up by their wall clocks") },
    G_OPTION_ENTRY_NULL,
  };

  if (!hec_cli_parse (cli, entries, error) ||
      !hec_cli_check_binary_output (cli->operands[0], error))
    return FALSE;
  for (guint i = 1; i < cli->n_operands; i++)
    {
      HecLog *log = hec_cli_load_path (cli, cli->operands[i], error);

      if (log == NULL)
        return FALSE;
      g_ptr_array_add (logs, log);
    }

  HecProgress *progress = hec_progress_start (_ ("Merging"));
  gboolean merged = hec_merge_logs ((HecLog *const *) logs->pdata, logs->len, cli->operands[0],
                                    align, warnings, hec_progress_get_monitor (progress), error);
  hec_progress_stop (progress);

  for (guint i = 0; i < warnings->len; i++)
    hec_cli_warn ("%s", (const char *) g_ptr_array_index (warnings, i));
  return merged;
}

const HecCommand hec_command_merge = {
  .name = "merge",
  .operands = "OUT LOG...",
  .summary = N_ ("Join logs into one, each as a process of its own"),
  .example = "--align both.eventlog server.eventlog client.eventlog",
  .run = run,
};
