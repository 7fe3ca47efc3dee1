#include "config.h"

#include "analysis/summary/info.h"
#include "cli/cli.h"
#include "model/runtime.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

static void
write_strings (HecJson *json, const char *key, char **strings)
{
  if (strings == NULL)
    {
      hec_json_null (json, key);
      return;
    }
  hec_json_begin_array (json, key);
  for (char **string = strings; *string != NULL; string++)
    hec_json_string (json, NULL, *string);
  hec_json_end_array (json);
}

static void
write_process (HecJson *json, const HecLog *log, const HecProcess *process, gboolean environment)
{
  g_autofree char *start_time = hec_process_start_time (log, process);

  hec_json_begin_object (json, NULL);
  hec_json_string (json, "runtime", process->runtime);
  write_strings (json, "arguments", process->arguments);
  hec_json_string (json, "start_time", start_time);
  hec_json_number (json, "epoch_ns", process->epoch);
  hec_json_number (json, "pid", process->pid);
  hec_json_number (json, "parent_pid", process->parent_pid);
  hec_json_number (json, "generations", process->n_generations);
  hec_json_number (json, "nursery_bytes", process->nursery_size);
  if (environment)
    write_strings (json, "environment", process->environment);
  hec_json_end_object (json);
}

static void
write_json (HecJson *json, const HecLog *log, gboolean environment)
{
  hec_json_begin_object (json, NULL);
  hec_json_integer (json, "events", (gint64) log->n_events);
  hec_json_integer (json, "from_ns", log->range.from);
  hec_json_integer (json, "to_ns", log->range.to);

  hec_json_begin_array (json, "processes");
  for (guint i = 0; i < log->processes->len; i++)
    write_process (json, log, hec_log_process (log, i), environment);
  hec_json_end_array (json);

  hec_json_begin_array (json, "classes");
  for (guint bit = 1; bit <= HEC_CLASS_LAST; bit <<= 1)
    {
      hec_json_begin_object (json, NULL);
      hec_json_string (json, "name", hec_event_class_key (bit));
      hec_json_boolean (json, "recorded", hec_log_listens_for (log, bit));
      hec_json_string (json, "flags", hec_log_is_ghc (log) ? hec_event_class_flags (bit) : NULL);
      hec_json_end_object (json);
    }
  hec_json_end_array (json);

  hec_cli_write_problems (json, log);
  hec_json_end_object (json);
}

static void
print_text (HecCli *cli,
            const HecLog *log,
            const GArray *facts,
            const GArray *variables,
            gboolean environment)
{
  g_autofree char *description = hec_log_describe (log);

  g_string_append_printf (cli->out->text, "%s\n", description);
  hec_cli_print_facts (cli, facts);
  if (variables->len == 0)
    g_string_append_printf (cli->out->text, "\n%s\n", _ ("The environment was not recorded."));
  else if (environment)
    hec_cli_print_facts (cli, variables);
  else
    g_string_append_printf (cli->out->text, "\n%s\n",
                            _ ("The environment can hold secrets; --env shows it."));
}

static void
print_csv (HecCli *cli, GArray *facts, const GArray *variables, gboolean environment)
{
  for (guint i = 0; environment && i < variables->len; i++)
    {
      const HecFact *variable = &g_array_index (variables, HecFact, i);
      HecFact copy = { variable->section, g_strdup (variable->name), g_strdup (variable->value) };

      g_array_append_val (facts, copy);
    }

  g_autoptr (HecTable) table = hec_facts_table_new (facts);
  hec_cli_print_series (cli, table);
}

static gboolean
run (HecCli *cli, GError **error)
{
  gboolean environment = FALSE;
  const GOptionEntry entries[] = { { "env", 0, 0, G_OPTION_ARG_NONE, &environment,
                                     N_ ("Show the environment, which can hold secrets") },
                                   G_OPTION_ENTRY_NULL };

  if (!hec_cli_parse (cli, entries, error))
    return FALSE;

  g_autoptr (HecLog) log = hec_cli_load (cli, error);
  if (log == NULL)
    return FALSE;

  g_autoptr (GArray) facts = hec_info_facts (log);
  g_autoptr (GArray) variables = hec_environment_facts (log);
  if (cli->json)
    write_json (&(HecJson){ cli->out->text, 2 }, log, environment);
  else if (cli->csv)
    print_csv (cli, facts, variables, environment);
  else
    print_text (cli, log, facts, variables, environment);
  return TRUE;
}

const HecCommand hec_command_info = {
  .name = "info",
  .operands = "LOG",
  .summary = N_ ("Say how the program was run, and what the log records"),
  .example = "--env program.eventlog",
  .options = HEC_OPTION_JSON | HEC_OPTION_CSV,
  .run = run,
};
