#include "config.h"

#include "cli/cli.h"
#include "cli/progress.h"
#include "findings/findings.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

static void
print_text (GString *out, const GArray *findings, const HecTable *order, gsize top)
{
  if (findings->len == 0)
    g_string_append_printf (out, "%s\n", _ ("No findings."));

  for (guint i = 0; i < MIN (findings->len, top); i++)
    {
      const HecFinding *finding =
          &g_array_index (findings, HecFinding, hec_table_get_item (order, i));
      g_autofree char *range = hec_range_describe (finding->place.range);

      g_string_append_printf (out, "%s%s · %s\n  %s\n  → %s\n", i > 0 ? "\n" : "", finding->kind,
                              range, finding->message, finding->advice);
    }
}

static gboolean
run (HecCli *cli, GError **error)
{
  if (!hec_cli_parse (cli, NULL, error))
    return FALSE;

  g_autoptr (HecLog) log = hec_cli_load (cli, error);
  if (log == NULL)
    return FALSE;

  HecProgress *progress = hec_progress_start (_ ("Examining"));
  g_autoptr (GArray) findings = hec_findings_new (log, cli->range, HEC_FINDINGS_THOROUGH,
                                                  hec_progress_get_monitor (progress), error);
  hec_progress_stop (progress);
  if (findings == NULL)
    return FALSE;

  g_autoptr (HecTable) table = hec_findings_table_new (findings);
  g_autoptr (HecTable) order = hec_cli_sort_table (cli, table);
  if (cli->json || cli->csv)
    hec_cli_print_table (cli, table);
  else
    print_text (cli->out->text, findings, order, cli->top > 0 ? cli->top : G_MAXSIZE);
  return TRUE;
}

const HecCommand hec_command_findings = {
  .name = "findings",
  .operands = "LOG",
  .summary = N_ ("Say what is wrong with the run, worst first, and what to try"),
  .example = "program.eventlog",
  .options = HEC_OPTION_TABLE,
  .run = run,
};
