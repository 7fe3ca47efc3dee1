#include "config.h"

#include "cli/cli.h"
#include "cli/progress.h"
#include "rewrite/merge-logs.h"

#include <glib/gi18n-lib.h>

static gboolean
check_replaceable (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  if (!hec_is_recording (path))
    return TRUE;

  g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED,
               _ ("“%s” is a recording, and the merged log would replace it. Name a new file with "
                  "-o FILE, or give --force"),
               name);
  return FALSE;
}

static gboolean
run (HecCli *cli, GError **error)
{
  g_autoptr (GPtrArray) logs = g_ptr_array_new_with_free_func ((GDestroyNotify) hec_log_unref);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *named_output = NULL;
  gboolean align = FALSE, force = FALSE;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &named_output,
      N_ ("Write to FILE; without this, the first argument names it"), N_ ("FILE") },
    { "force", 0, 0, G_OPTION_ARG_NONE, &force, N_ ("Replace the file even if it is a recording") },
    { "align", 0, 0, G_OPTION_ARG_NONE, &align, N_ ("Line the logs up by their wall clocks") },
    G_OPTION_ENTRY_NULL,
  };

  if (!hec_cli_parse (cli, entries, error))
    return FALSE;

  const char *output = named_output != NULL ? named_output : cli->operands[0];
  guint first = named_output != NULL ? 0 : 1;

  if (first == cli->n_operands)
    return hec_cli_usage_error (error, _ ("Name the new log with -o FILE"));
  if (!hec_cli_check_binary_output (output, error) ||
      (!force && !check_replaceable (output, error)))
    return FALSE;

  for (guint i = first; i < cli->n_operands; i++)
    {
      HecLog *log = hec_cli_load_path (cli, cli->operands[i], error);

      if (log == NULL)
        return FALSE;
      g_ptr_array_add (logs, log);
    }

  HecProgress *progress = hec_progress_start (_ ("Merging"));
  gboolean merged = hec_merge_logs ((HecLog *const *) logs->pdata, logs->len, output, align,
                                    warnings, hec_progress_get_monitor (progress), error);
  hec_progress_stop (progress);

  for (guint i = 0; i < warnings->len; i++)
    hec_cli_warn ("%s", (const char *) g_ptr_array_index (warnings, i));
  return merged;
}

const HecCommand hec_command_merge = {
  .name = "merge",
  .operands = "[OUT] LOG...",
  .summary = N_ ("Join logs into one, each as a process of its own"),
  .example = "--align -o both.eventlog server.eventlog client.eventlog",
  .run = run,
};
