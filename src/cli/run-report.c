/* The one command behind every report: it runs the report, and prints what that gives. */
#include "config.h"

#include "cli/cli.h"
#include "cli/progress.h"

#include <glib/gi18n-lib.h>

HecResult *
hec_cli_run_report (HecCli *self, HecLog *log, GError **error)
{
  const HecReport *report = self->command->report;
  g_autoptr (HecAnswers) answers = hec_answers_new (log);
  HecProgress *progress =
      hec_progress_start (report->activity != NULL ? _ (report->activity) : _ ("Analysing"));
  HecRequest request = {
    .answers = answers,
    .range = self->range,
    .audience = self->json || self->csv ? HEC_FOR_SCRIPTS : HEC_FOR_TERMINAL,
    .will_sort = self->sort != NULL,
    .monitor = hec_progress_get_monitor (progress),
  };

  if (report->flags & HEC_REPORT_ONE_ANSWER)
    hec_answers_set_demand (answers, HEC_DEMAND_ONE);
  memcpy (request.values, self->values, sizeof request.values);
  HecResult *result = hec_report_run (report, &request, error);
  hec_progress_stop (progress);

  for (guint i = 0; result != NULL && i < result->warnings->len; i++)
    hec_cli_warn ("%s: %s", log->name, (char *) g_ptr_array_index (result->warnings, i));
  return result;
}

static void
print_line (HecCli *self, const char *text)
{
  if (self->markdown)
    hec_markdown_append_text (self->out->text, text);
  else
    g_string_append (self->out->text, text);
  g_string_append_c (self->out->text, '\n');
}

static void
print_for_scripts (HecCli *self, const HecLog *log, const HecResult *result)
{
  const HecReport *report = self->command->report;
  g_autoptr (HecTable) rows = NULL;

  if (result->not_recorded != NULL)
    {
      hec_cli_warn ("%s: %s", log->name, result->not_recorded);
      rows = hec_table_head (result->table, 0);
      if (self->json)
        g_string_append (self->out->text, "null\n");
      else
        hec_table_write_csv (rows, self->out);
    }
  else if (self->json && report->write_json != NULL)
    {
      rows = hec_cli_choose_rows (self, result->table, G_MAXSIZE);
      report->write_json (result, rows, &(HecJson){ self->out->text, 2 }, self->out);
    }
  else
    hec_cli_print_table (self, result->table);
}

static void
print_for_people (HecCli *self, const HecResult *result)
{
  const HecReport *report = self->command->report;

  if (result->not_recorded != NULL || result->text != NULL)
    {
      print_line (self, result->not_recorded != NULL ? result->not_recorded : result->text);
      return;
    }

  if (result->caption != NULL)
    {
      print_line (self, result->caption);
      print_line (self, "");
    }

  if (report->write_text != NULL && !self->markdown)
    {
      g_autoptr (HecTable) rows = hec_cli_choose_rows (self, result->table, G_MAXSIZE);
      report->write_text (result, rows, self->out->text);
    }
  else if (result->is_series)
    hec_cli_print_series (self, result->table);
  else
    hec_cli_print_table (self, result->table);

  for (guint i = 0; i < result->sections->len; i++)
    {
      const HecSection *section = &g_array_index (result->sections, HecSection, i);

      g_string_append_printf (self->out->text, self->markdown ? "### %s\n\n" : "\n%s\n",
                              section->title);
      hec_cli_print_table (self, section->table);
    }
}

void
hec_cli_print_result (HecCli *self, const HecLog *log, const HecResult *result)
{
  const HecReport *report = self->command->report;
  gboolean is_absent = report->absence != NULL && !hec_report_applies_to (report, log);

  if (is_absent)
    hec_cli_warn ("%s", _ (report->absence));

  if (self->json || self->csv)
    print_for_scripts (self, log, result);
  else if (!is_absent)
    {
      print_for_people (self, result);
      if (result->footnote != NULL)
        g_string_append (self->out->text, result->footnote);
    }
}

static gboolean
run (HecCli *cli, GError **error)
{
  g_autoptr (HecLog) log = hec_cli_parse (cli, NULL, error) ? hec_cli_load (cli, error) : NULL;
  g_autoptr (HecResult) result = log != NULL ? hec_cli_run_report (cli, log, error) : NULL;

  if (result != NULL)
    hec_cli_print_result (cli, log, result);
  return result != NULL;
}

HecCommand
hec_command_for_report (const HecReport *report)
{
  return (HecCommand){
    .name = report->name,
    .operands = "LOG",
    .summary = report->summary,
    .example = report->example != NULL ? report->example : "program.eventlog",
    .options = HEC_OPTION_TABLE & ~(report->flags & HEC_REPORT_NO_TOP ? HEC_OPTION_TOP : 0),
    .run = report == &hec_report_costs ? hec_cli_run_costs : run,
    .report = report,
  };
}
