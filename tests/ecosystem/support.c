#include "ecosystem/support.h"

#include "reports/report.h"

#include <glib/gstdio.h>

HecLog *
sample_load (const char *name)
{
  g_autofree char *relative = g_strconcat ("ecosystem/", name, NULL);

  return test_load_reference (relative);
}

GString *
sample_read (const char *name)
{
  g_autofree char *relative = g_strconcat ("ecosystem/", name, NULL);
  g_autofree char *path = test_reference_path (relative);
  g_autofree char *text = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (path, &text, &size, NULL));
  return g_string_new_len (text, (gssize) size);
}

char *
text_save (const char *name, const char *text, gssize size)
{
  char *path = test_temp_path (name);

  g_remove (path);
  g_assert_true (g_file_set_contents_full (path, text, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return path;
}

HecLog *
text_load (const char *text)
{
  g_autofree char *name = g_strdup_printf ("text-%x", g_str_hash (text));
  g_autofree char *path = text_save (name, text, -1);

  return test_load (path);
}

void
assert_refused (const char *name, const char *text, const char *cause)
{
  g_autofree char *path = text_save (name, text, -1);
  g_autoptr (GError) error = NULL;

  g_assert_null (hec_log_load (path, NULL, &error));
  if (strstr (error->message, cause) == NULL)
    g_error ("expected “%s” in: %s", cause, error->message);
}

void
assert_problem (const HecLog *log, const char *part)
{
  g_autoptr (GString) all = g_string_new (NULL);

  for (guint i = 0; i < log->problems->len; i++)
    {
      g_autofree char *text = hec_problem_describe (&g_array_index (log->problems, HecProblem, i));

      g_string_append (all, text);
    }
  if (strstr (all->str, part) == NULL)
    g_error ("expected “%s” in the problems: %s", part, all->str);
}

HecTable *
report_table (HecLog *log, const char *name, const char *option)
{
  const HecReport *report = hec_report_named (name);
  g_autoptr (HecAnswers) answers = hec_answers_new (log);
  HecRequest request = { answers, { 0, HEC_TIME_MAX }, HEC_FOR_SCRIPTS };
  g_auto (GStrv) parts = g_strsplit (option != NULL ? option : "", "=", 2);
  g_autoptr (GError) error = NULL;

  if (option != NULL)
    request.values[hec_report_find_option (report, parts[0])] =
        (HecReportValue){ TRUE, .text = parts[1] };

  g_autoptr (HecResult) result = hec_report_run (report, &request, &error);
  g_assert_no_error (error);
  return hec_table_ref (result->table);
}

gint64
number_at (const HecTable *table, gsize row, const char *key)
{
  HecCell cell = hec_table_get_cell (table, row, hec_table_find_column (table, key));

  return cell.known ? cell.number : HEC_NONE;
}

const char *
text_at (const HecTable *table, gsize row, const char *key)
{
  HecCell cell = hec_table_get_cell (table, row, hec_table_find_column (table, key));

  return cell.known ? cell.text : NULL;
}

gint64
column_sum (const HecTable *table, const char *key)
{
  gint64 sum = 0;

  for (gsize row = 0; row < hec_table_get_n_rows (table); row++)
    sum += MAX (number_at (table, row, key), 0);
  return sum;
}
