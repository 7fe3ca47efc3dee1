#include "config.h"

#include "cli/cli.h"

#include "analysis/summary/summary.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <unistd.h>

/* People get a screenful; JSON and CSV get every row. */
#define DEFAULT_TEXT_ROWS 20

GArray *
hec_cli_list_commands (void)
{
  const HecCommand commands[] = {
#define HEC_COMMAND(id) hec_command_##id,
#undef HEC_REPORT
#define HEC_REPORT(id) hec_command_for_report (&hec_report_##id),
#include "cli/commands.def"
#undef HEC_REPORT
#undef HEC_COMMAND
  };

  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (HecCommand)), commands,
                              G_N_ELEMENTS (commands));
}

void
hec_cli_clear (HecCli *self)
{
  g_clear_error (&self->error);
  g_free (self->from_marker);
  g_free (self->to_marker);
  g_free (self->sort);
  for (guint i = 0; i < HEC_MAX_REPORT_OPTIONS; i++)
    g_free (self->texts[i]);
  g_strfreev (self->argv);
  g_strfreev (self->operands);
}

/* Not g_printerr(), which in the C locale would turn a file's name into question marks. */
static void
print_message (const char *prefix, const char *message)
{
  g_autofree char *printable = hec_printable (message, -1);

  fprintf (stderr, "hecscope-cli: %s%s\n", prefix, printable);
}

void
hec_cli_warn (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  print_message (_ ("warning: "), message);
}

void
hec_cli_print_error (const GError *error)
{
  print_message ("", error->message);
}

void
hec_cli_warn_of_problems (const HecLog *log)
{
  for (guint i = 0; i < log->problems->len; i++)
    {
      g_autofree char *problem =
          hec_problem_describe (&g_array_index (log->problems, HecProblem, i));
      hec_cli_warn ("%s: %s", log->name, problem);
    }
}

HecTable *
hec_cli_choose_rows (HecCli *self, HecTable *table, gsize default_top)
{
  gsize top = self->top > 0 ? self->top : default_top;
  const HecTableSource *source = hec_table_get_source (table);
  gint column = self->sort != NULL ? hec_table_find_column (table, self->sort) : HEC_NONE;

  if (column != HEC_NONE)
    return hec_table_sort_head (table, column, source->columns[column].type != HEC_COLUMN_TEXT, top,
                                NULL);

  if (self->sort != NULL && self->error == NULL)
    {
      g_autoptr (GString) keys = g_string_new (NULL);

      for (guint i = 0; i < source->n_columns; i++)
        if (!(source->columns[i].flags & HEC_COLUMN_DISPLAY_ONLY))
          g_string_append_printf (keys, "%s%s", keys->len > 0 ? ", " : "", source->columns[i].key);

      hec_cli_usage_error (&self->error, _ ("--sort takes one of %s"), keys->str);
    }

  return hec_table_worst (table, top, NULL);
}

void
hec_cli_print_table (HecCli *self, HecTable *table)
{
  gsize default_top = self->json || self->csv ? G_MAXSIZE : DEFAULT_TEXT_ROWS;
  g_autoptr (HecTable) shown = hec_cli_choose_rows (self, table, default_top);
  gsize n_hidden = hec_table_get_n_rows (table) - hec_table_get_n_rows (shown);

  if (self->error != NULL)
    return;

  if (self->json)
    hec_table_write_json (shown, self->out, &(HecJson){ self->out->text, 1 }, NULL);
  else if (self->csv)
    hec_table_write_csv (shown, self->out);
  else
    {
      g_autoptr (HecTable) reworded = hec_wording_apply_to_table (self->wording, shown);

      if (self->markdown)
        hec_table_write_markdown (reworded, self->out);
      else
        hec_table_write_text (reworded, self->out);
    }

  /* Without an empty line, Markdown would take the next sentence for a row. */
  if (self->markdown)
    g_string_append_c (self->out->text, '\n');
  if (n_hidden > 0 && self->top == 0)
    g_string_append_printf (self->out->text,
                            g_dngettext (GETTEXT_PACKAGE, "%s more row; --top all shows it\n",
                                         "%s more rows; --top all shows them\n", n_hidden),
                            hec_format_count ((gint64) n_hidden).text);
}

void
hec_cli_print_series (HecCli *self, HecTable *table)
{
  if (self->top == 0)
    self->top = G_MAXSIZE;
  hec_cli_print_table (self, table);
}

void
hec_cli_write_problems (HecJson *json, const HecLog *log)
{
  hec_json_begin_array (json, "problems");
  for (guint i = 0; i < log->problems->len; i++)
    {
      const HecProblem *problem = &g_array_index (log->problems, HecProblem, i);
      g_autofree char *message = hec_problem_describe (problem);

      hec_json_begin_object (json, NULL);
      hec_json_string (json, "kind", hec_problem_kind_name (problem->kind));
      hec_json_number (json, "offset", problem->offset);
      hec_json_string (json, "message", message);
      hec_json_end_object (json);
    }
  hec_json_end_array (json);
}

void
hec_cli_print_facts (HecCli *self, const GArray *facts)
{
  GString *out = self->out->text;
  const char *section = NULL;
  gsize width = 0;

  for (guint i = 0; i < facts->len; i++)
    width = MAX (width, hec_text_width (g_array_index (facts, HecFact, i).name));

  for (guint i = 0; i < facts->len; i++)
    {
      const HecFact *fact = &g_array_index (facts, HecFact, i);
      int padding = (int) (width - hec_text_width (fact->name));

      if (fact->section != section)
        g_string_append_printf (out, "\n%s\n", fact->section);
      section = fact->section;
      g_string_append_printf (out, "  %s%*s  %s\n", fact->name, padding, "", fact->value);
    }
}

gboolean
hec_cli_check_binary_output (const char *path, GError **error)
{
  if (g_str_equal (path, "-") && isatty (STDOUT_FILENO))
    return hec_cli_usage_error (error,
                                _ ("Standard output is a terminal: redirect it, or name a file"));
  return TRUE;
}
