#include "config.h"

#include "cli/cli.h"

#include "analysis/summary/summary.h"
#include "cli/progress.h"
#include "load/load.h"
#include "output/output-file.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <unistd.h>

/* People get a screenful; JSON and CSV get every row. */
#define DEFAULT_TEXT_ROWS 20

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

gboolean
hec_cli_check_redirection (const char *log_path, GError **error)
{
  g_autoptr (HecOutputFile) out =
      hec_output_file_open ("-", (const char *[]){ log_path, NULL }, error);

  return out != NULL;
}

/* Looks from the marker at index @next on, and moves @next past the one that it finds. */
static gboolean
find_marker (const HecLog *log, const char *label, gsize *next, HecTime *time, GError **error)
{
  if (label == NULL)
    return TRUE;

  gssize index = hec_log_find_marker (log, label, *next);

  if (index != HEC_NONE)
    {
      *time = g_array_index (log->markers, HecMarker, index).time;
      *next = index + 1;
    }
  else if (hec_log_find_marker (log, label, 0) != HEC_NONE)
    g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED,
                 _ ("“%s” has no marker “%s” after the start of the range"), log->name, label);
  else
    g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED,
                 _ ("“%s” has no marker “%s”; “show --kind user-marker” lists them"), log->name,
                 label);

  return index != HEC_NONE;
}

static gboolean
apply_markers (HecCli *self, const HecLog *log, GError **error)
{
  gsize next = self->from_marker != NULL ? 0 : hec_log_count_markers_before (log, self->range.from);

  if (!find_marker (log, self->from_marker, &next, &self->range.from, error) ||
      !find_marker (log, self->to_marker, &next, &self->range.to, error))
    return FALSE;

  if (self->range.from > self->range.to)
    g_set_error (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
                 _ ("In “%s”, the marker “%s” comes after the end of the range"), log->name,
                 self->from_marker);

  return self->range.from <= self->range.to;
}

HecLog *
hec_cli_load_path (HecCli *self, const char *path, GError **error)
{
  if (g_str_equal (path, "-") && isatty (STDIN_FILENO))
    {
      hec_cli_usage_error (error, _ ("Standard input is a terminal: pipe a log in, or name one"));
      return NULL;
    }

  if (!hec_cli_check_redirection (path, error))
    return NULL;

  HecProgress *progress = hec_progress_start (_ ("Reading"));
  g_autoptr (HecLog) log = hec_log_load (path, hec_progress_get_monitor (progress), error);
  hec_progress_stop (progress);
  if (log == NULL)
    return NULL;

  hec_cli_warn_of_problems (log);
  self->wording = hec_log_wording (log);
  if (!apply_markers (self, log, error))
    return NULL;

  if (self->has_range && (self->range.from > log->range.to || self->range.to < log->range.from))
    {
      g_set_error (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
                   _ ("The range lies outside “%s”, which runs from %s to %s"), log->name,
                   hec_format_duration (log->range.from).text,
                   hec_format_time (log->range.to, HEC_US).text);
      return NULL;
    }
  return g_steal_pointer (&log);
}

HecLog *
hec_cli_load (HecCli *self, GError **error)
{
  g_return_val_if_fail (self->n_operands > 0, NULL);
  return hec_cli_load_path (self, self->operands[self->n_operands - 1], error);
}

HecTable *
hec_cli_sort_table (HecCli *self, HecTable *table)
{
  const HecTableSource *source = hec_table_get_source (table);
  gint column = self->sort != NULL ? hec_table_find_column (table, self->sort) : HEC_NONE;

  if (column != HEC_NONE)
    return hec_table_sort (table, column, source->columns[column].type != HEC_COLUMN_TEXT, NULL);

  if (self->sort != NULL && self->error == NULL)
    {
      g_autoptr (GString) keys = g_string_new (NULL);

      for (guint i = 0; i < source->n_columns; i++)
        if (!(source->columns[i].flags & HEC_COLUMN_DISPLAY_ONLY))
          g_string_append_printf (keys, "%s%s", keys->len > 0 ? ", " : "", source->columns[i].key);

      hec_cli_usage_error (&self->error, _ ("--sort takes one of %s"), keys->str);
    }

  return hec_table_sort_worst_first (table, NULL);
}

void
hec_cli_print_table (HecCli *self, HecTable *table)
{
  gsize default_top = self->json || self->csv ? G_MAXSIZE : DEFAULT_TEXT_ROWS;
  g_autoptr (HecTable) sorted = hec_cli_sort_table (self, table);
  g_autoptr (HecTable) shown = hec_table_head (sorted, self->top > 0 ? self->top : default_top);
  gsize n_hidden = hec_table_get_n_rows (table) - hec_table_get_n_rows (shown);

  if (self->json)
    hec_table_write_json (shown, self->out, &(HecJson){ self->out->text, 1 }, NULL);
  else if (self->csv)
    hec_table_write_csv (shown, self->out);
  else
    {
      g_autoptr (HecTable) reworded = hec_wording_apply_to_table (self->wording, shown);
      hec_table_write_text (reworded, self->out);
    }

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

void
hec_cli_print_not_recorded (HecCli *self, HecTable *table, const HecLog *log, HecEventClass missing)
{
  g_autofree char *message = hec_not_recorded_message (log, missing);
  g_autoptr (HecTable) titles = hec_table_head (table, 0);

  if (self->json || self->csv)
    hec_cli_warn ("%s: %s", log->name, message);

  if (self->json)
    g_string_append (self->out->text, "null\n");
  else if (self->csv)
    hec_table_write_csv (titles, self->out);
  else
    g_string_append_printf (self->out->text, "%s\n", message);
}

gboolean
hec_cli_check_binary_output (const char *path, GError **error)
{
  if (g_str_equal (path, "-") && isatty (STDOUT_FILENO))
    return hec_cli_usage_error (error,
                                _ ("Standard output is a terminal: redirect it, or name a file"));
  return TRUE;
}

void
hec_cli_print_recorded (
    HecCli *self, HecTable *table, const char *caption, const HecLog *log, HecEventClass needed)
{
  if (caption != NULL && !self->json && !self->csv && hec_log_records (log, needed))
    g_string_append_printf (self->out->text, "%s\n\n", caption);
  if (hec_log_records (log, needed))
    hec_cli_print_table (self, table);
  else
    hec_cli_print_not_recorded (self, table, log, needed);
}
