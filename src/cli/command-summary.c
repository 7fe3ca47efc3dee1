#include "config.h"

#include "analysis/summary/capabilities.h"
#include "analysis/summary/figures.h"
#include "cli/cli.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

static void
write_json (HecSink *out,
            const HecLog *log,
            const HecSummary *summary,
            const HecTable *capabilities)
{
  HecJson json = { out->text, 2 };

  hec_json_begin_object (&json, NULL);
  hec_json_string (&json, "runtime", hec_log_process (log, 0)->runtime);
  hec_json_integer (&json, "events", (gint64) log->n_events);
  hec_json_integer (&json, "from_ns", summary->range.from);
  hec_json_integer (&json, "to_ns", summary->range.to);
  hec_cli_write_problems (&json, log);
  hec_table_write_json (capabilities, out, &json, "capabilities");
  hec_summary_write_json (summary, log, &json);
  hec_json_end_object (&json);
}

static void
write_heading (const HecCli *cli, const HecLog *log, HecRange range)
{
  GString *out = cli->out->text;
  g_autofree char *description = hec_log_describe (log);
  HecTime resolution = hec_range_length (range) / 1000;

  hec_append_printable (out, log->name, -1);
  g_string_append_printf (out, " · %s · ", description);
  g_string_append_printf (out,
                          g_dngettext (GETTEXT_PACKAGE, "%s event\n", "%s events\n", log->n_events),
                          hec_format_count ((gint64) log->n_events).text);
  if (cli->has_range)
    g_string_append_printf (out, _ ("From %s to %s\n"),
                            hec_format_time (range.from, resolution).text,
                            hec_format_time (range.to, resolution).text);
}

static gboolean
run (HecCli *cli, GError **error)
{
  if (!hec_cli_parse (cli, NULL, error))
    return FALSE;

  g_autoptr (HecLog) log = hec_cli_load (cli, error);
  if (log == NULL)
    return FALSE;

  g_autoptr (HecSummary) summary = hec_summary_new (log, cli->range);
  g_autoptr (HecTable) capabilities = hec_capabilities_table_new (log, summary);
  if (cli->json)
    {
      write_json (cli->out, log, summary, capabilities);
      return TRUE;
    }

  g_autoptr (GArray) facts = hec_summary_facts (summary, log);
  write_heading (cli, log, summary->range);
  hec_cli_print_facts (cli, facts);
  if (hec_table_get_n_rows (capabilities) > 0)
    {
      g_string_append_c (cli->out->text, '\n');
      hec_table_write_text (capabilities, cli->out);
    }
  return TRUE;
}

const HecCommand hec_command_summary = {
  .name = "summary",
  .operands = "LOG",
  .summary = N_ ("Give the figures of +RTS -s, and more, for any range"),
  .example = "--from 300ms --to 1.5s --json program.eventlog",
  .options = HEC_OPTION_RANGE | HEC_OPTION_JSON,
  .run = run,
};
