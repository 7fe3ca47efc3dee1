#include "config.h"

#include "analysis/threads/threads.h"
#include "cli/cli.h"
#include "cli/progress.h"

#include <glib/gi18n-lib.h>

static HecThreads *
find_threads (HecLog *log, HecRange range, GError **error)
{
  HecProgress *progress = hec_progress_start (_ ("Following threads"));
  HecThreads *threads = hec_threads_new (log, range, hec_progress_get_monitor (progress), error);

  hec_progress_stop (progress);
  return threads;
}

static gboolean
run (HecCli *cli, GError **error)
{
  gboolean by_label = FALSE, with_system = FALSE;
  const GOptionEntry entries[] = {
    { "by-label", 0, 0, G_OPTION_ARG_NONE, &by_label,
      N_ ("Add up the threads that share a label") },
    { "system", 0, 0, G_OPTION_ARG_NONE, &with_system,
      N_ ("List the runtime's own threads too, as JSON and CSV always do") },
    G_OPTION_ENTRY_NULL,
  };

  if (!hec_cli_parse (cli, entries, error))
    return FALSE;
  with_system |= cli->json || cli->csv;

  g_autoptr (HecLog) log = hec_cli_load (cli, error);
  g_autoptr (HecThreads) threads = log != NULL ? find_threads (log, cli->range, error) : NULL;
  if (threads == NULL)
    return FALSE;

  g_autoptr (HecTable) table = by_label ? hec_threads_by_label_table_new (threads, with_system)
                                        : hec_threads_table_new (threads, with_system);
  gsize n_aside = with_system ? 0 : hec_threads_count_system (threads);

  if (hec_log_records (log, HEC_CLASS_SCHEDULER))
    hec_cli_print_table (cli, table);
  else
    hec_cli_print_not_recorded (cli, table, log, HEC_CLASS_SCHEDULER);
  if (n_aside > 0)
    g_string_append_printf (
        cli->out->text,
        g_dngettext (GETTEXT_PACKAGE, "%s thread is the runtime's own; --system shows it\n",
                     "%s threads are the runtime's own; --system shows them\n", n_aside),
        hec_format_count ((gint64) n_aside).text);
  return TRUE;
}

const HecCommand hec_command_threads = {
  .name = "threads",
  .operands = "LOG",
  .summary = N_ ("List the threads, longest blocked first, and what they waited for"),
  .example = "--top 10 program.eventlog",
  .options = HEC_OPTION_TABLE,
  .run = run,
};
