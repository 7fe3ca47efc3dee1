#include "config.h"

#include "cli/cli.h"
#include "cli/progress.h"
#include "rewrite/convert.h"
#include "rewrite/cut.h"

#include <glib/gi18n-lib.h>

typedef enum
{
  JSON,
  SQLITE,
  EVENTLOG,
} Format;

static gboolean
choose_format (const char *output, const char *given, Format *format, GError **error)
{
  static const struct
  {
    const char *name;
    Format format;
  } formats[] = {
    { "json", JSON }, { "sqlite", SQLITE },     { "sqlite3", SQLITE },
    { "db", SQLITE }, { "eventlog", EVENTLOG },
  };
  const char *dot = strrchr (output, '.');
  const char *name = given != NULL ? given : dot != NULL ? dot + 1 : "";

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strcasecmp (name, formats[i].name) == 0)
      {
        *format = formats[i].format;
        return *format == JSON || hec_cli_check_binary_output (output, error);
      }

  if (given != NULL)
    return hec_cli_usage_error (error, _ ("--format takes sqlite, json or eventlog"));
  return hec_cli_usage_error (
      error, _ ("End the file's name in .sqlite, .json or .eventlog, or give --format"));
}

static gboolean
run (HecCli *cli, GError **error)
{
  g_autofree char *output = NULL;
  g_autofree char *format_name = NULL;
  Format format = EVENTLOG;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      N_ ("Write to FILE, ending in .sqlite, .json or .eventlog"), N_ ("FILE") },
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &format_name,
      N_ ("Write sqlite, json or eventlog, whatever the file's name"), N_ ("NAME") },
    G_OPTION_ENTRY_NULL,
  };

  if (!hec_cli_parse (cli, entries, error))
    return FALSE;
  if (output == NULL)
    return hec_cli_usage_error (error, _ ("Name the new file with -o FILE"));
  if (!choose_format (output, format_name, &format, error))
    return FALSE;
  if (format != EVENTLOG)
    hec_cli_stop_translating ();

  g_autoptr (HecLog) log = hec_cli_load (cli, error);
  if (log == NULL)
    return FALSE;

  g_autoptr (HecProgress) progress = hec_progress_start (_ ("Converting"));
  HecMonitor *monitor = hec_progress_get_monitor (progress);
  g_autoptr (HecAnswers) answers = hec_answers_new (log);
  if (format == SQLITE)
    return hec_convert_to_sqlite (answers, cli->range, output, monitor, error);
  if (format == JSON)
    {
      hec_answers_set_demand (answers, HEC_DEMAND_ONE);
      return hec_convert_to_trace_events (answers, cli->range, output, monitor, error);
    }
  if (cli->has_range)
    return hec_cut (log, cli->range, 0, output, monitor, error);
  return hec_convert_to_eventlog (log, output, monitor, error);
}

const HecCommand hec_command_convert = {
  .name = "convert",
  .operands = "LOG",
  .summary = N_ ("Write a log as SQLite tables, for Perfetto, or as a plain eventlog"),
  .example = "--from 1.2s --to 1.5s -o trace.json program.eventlog",
  .options = HEC_OPTION_RANGE,
  .run = run,
};
