#include "config.h"

#include "cli/loop/sides.h"
#include "cli/progress.h"
#include "compare/budget.h"
#include "render/comparison/comparison-picture.h"

#include <glib/gi18n-lib.h>

static void
print_sentence (HecCli *cli, const char *sentence)
{
  if (cli->markdown)
    {
      g_string_append (cli->out->text, "- ");
      hec_markdown_append_text (cli->out->text, sentence);
    }
  else
    g_string_append (cli->out->text, sentence);
  g_string_append_c (cli->out->text, '\n');
}

static void
print_for_people (HecCli *cli, HecComparison *comparison)
{
  gboolean is_brief = cli->top == 0 && cli->sort == NULL;
  g_autoptr (HecTable) sides = hec_comparison_sides_table_new (comparison);
  g_autoptr (HecTable) all = hec_comparison_table_new (comparison, HEC_ROWS_MEASURED);
  g_autoptr (HecTable) shown =
      is_brief ? hec_comparison_table_new (comparison, HEC_ROWS_BRIEF) : hec_table_ref (all);
  g_auto (GStrv) sentences = hec_comparison_explain (comparison);
  gsize n_hidden = hec_table_get_n_rows (all) - hec_table_get_n_rows (shown);

  (cli->markdown ? hec_table_write_markdown : hec_table_write_text) (sides, cli->out);
  g_string_append_c (cli->out->text, '\n');
  hec_cli_print_series (cli, shown);
  if (!cli->markdown)
    g_string_append_c (cli->out->text, '\n');

  g_autofree char *more = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%s more figure changed less; --top all shows it.",
                   "%s more figures changed less; --top all shows them.", n_hidden),
      hec_format_count ((gint64) n_hidden).text);

  for (char **sentence = sentences; *sentence != NULL; sentence++)
    print_sentence (cli, *sentence);
  if (n_hidden > 0)
    print_sentence (cli, more);
}

/* As with check, logs that cannot tell do not pass. */
static void
apply_gate (HecCli *cli, const HecComparison *comparison, double percent)
{
  g_autoptr (GError) reason = NULL;

  for (guint i = 0; i < comparison->differences->len && reason == NULL; i++)
    {
      const HecDifference *difference = &g_array_index (comparison->differences, HecDifference, i);
      g_autofree char *name = hec_difference_name (difference);

      if (hec_difference_exceeds (difference, percent))
        g_set_error (&reason, HEC_ERROR, HEC_ERROR_FAILED, _ ("%s is worse by more than %s"), name,
                     hec_format_percent (percent).text);
    }

  for (guint i = 0; i < comparison->sides->len && reason == NULL; i++)
    {
      const HecSide *side = hec_comparison_side (comparison, i);

      if (!hec_side_get_typical (side)->is_whole)
        g_set_error (&reason, HEC_ERROR, HEC_ERROR_FAILED,
                     _ ("“%s” is cut short or damaged, so it cannot pass"), side->name);
      else if (i > 0 && !hec_comparison_can_judge (comparison, i))
        hec_cli_warn (_ ("With so few runs, only allocation can fail “%s”"), side->name);
    }

  cli->check_failed = reason != NULL;
  if (reason != NULL)
    hec_cli_print_error (reason);
}

static gboolean
draw (HecComparison *comparison, const char *path, GError **error)
{
  g_autoptr (HecProgress) progress = hec_progress_start (_ ("Drawing"));
  HecTheme theme;

  for (guint i = 0; i < comparison->sides->len; i++)
    if (!hec_side_open_typical (hec_comparison_side (comparison, i),
                                hec_progress_get_monitor (progress), error))
      return FALSE;

  hec_theme_init (&theme, HEC_THEME_LIGHT);
  return hec_export_comparison (comparison, path, &(HecExportOptions){ .theme = &theme }, error);
}

static gboolean
run (HecCli *cli, GError **error)
{
  g_autofree char *gate = NULL;
  g_autofree char *picture = NULL;
  HecExportFormat format;
  double percent = 0;
  const GOptionEntry entries[] = {
    { "fail-if-worse", 0, 0, G_OPTION_ARG_FILENAME, &gate,
      N_ ("Exit with 1 if any figure is worse by more than PERCENT"), N_ ("PERCENT") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &picture,
      N_ ("Also draw the comparison, in a PNG, SVG or PDF file"), N_ ("FILE") },
    G_OPTION_ENTRY_NULL,
  };

  if (!hec_cli_parse (cli, entries, error))
    return FALSE;
  if (gate != NULL && !hec_parse_percent (gate, &percent))
    return hec_cli_usage_error (error, _ ("--fail-if-worse takes a percentage, such as 10"));
  if (picture != NULL && !hec_export_format_for_path (picture, &format, error))
    return hec_cli_blame_usage (error);

  g_autoptr (HecComparison) comparison = hec_cli_load_comparison (cli, error);
  if (comparison == NULL || (picture != NULL && !draw (comparison, picture, error)))
    return FALSE;

  if (cli->json || cli->csv)
    {
      g_autoptr (HecTable) table = hec_comparison_table_new (comparison, HEC_ROWS_ALL);

      hec_cli_print_table (cli, table);
    }
  else
    print_for_people (cli, comparison);

  if (gate != NULL)
    apply_gate (cli, comparison, percent);
  return TRUE;
}

const HecCommand hec_command_compare = {
  .name = "compare",
  .operands = "BEFORE AFTER...",
  .summary = N_ ("Tell what changed between runs; each side is a log or a folder of them"),
  .example = "--fail-if-worse 10 before/ after/",
  .options = HEC_OPTION_TABLE,
  .run = run,
};
