/* Every report in the list gives the same figures in each of its outputs, and can be sorted. */
#include "config.h"

#include "cli/runner.h"
#include "reports/report.h"
#include "table/table-writer.h"

/* Each report is tried on the first of these for which it has rows. */
static const char *const logs[] = {
  "ghc-9.0/prof.eventlog",      "ghc-9.0/sparks-good.eventlog",   "ghc-9.0/server.eventlog",
  "ghc-9.0/nonmoving.eventlog", "ghc-modern/ticky-9.10.eventlog", "cases/perf-counters.eventlog",
  "mercury-writer.eventlog",
};

/* Returns: (nullable): the table that the window gets, once its log has been copied to "log" */
static HecResult *
run_on_some_log (const HecReport *report)
{
  for (gsize i = 0; i < G_N_ELEMENTS (logs); i++)
    {
      g_autoptr (HecLog) log = test_load_reference (logs[i]);
      g_autoptr (HecAnswers) answers = hec_answers_new (log);
      HecRequest request = { answers, log->range, HEC_FOR_SCRIPTS };
      g_autoptr (HecResult) result =
          hec_report_applies_to (report, log) ? hec_report_run (report, &request, NULL) : NULL;

      if (result != NULL && result->not_recorded == NULL &&
          hec_table_get_n_rows (result->table) > 0)
        {
          cli_copy_reference (logs[i], "log");
          return g_steal_pointer (&result);
        }
    }
  return NULL;
}

/* Returns: (nullable): the member @key, such as "a.b", of the object at @row */
static JsonNode *
find_member (JsonNode *rows, guint row, const char *key)
{
  g_auto (GStrv) steps = g_strsplit (key, ".", 2);
  JsonNode *node = json_array_get_element (json_node_get_array (rows), row);

  for (char **step = steps; *step != NULL && node != NULL; step++)
    node = json_object_get_member (json_node_get_object (node), *step);
  return node != NULL && !json_node_is_null (node) ? node : NULL;
}

static void
assert_same_cell (JsonNode *node, const HecColumn *column, HecCell cell)
{
  if (!cell.known || ((column->flags & HEC_COLUMN_SPARSE) && cell.number == 0))
    g_assert_null (node);
  else if (column->flags & HEC_COLUMN_JSON)
    {
      g_autoptr (JsonNode) expected = json_from_string (cell.text, NULL);

      g_assert_true (json_node_equal (node, expected));
    }
  else if (column->type == HEC_COLUMN_TEXT)
    g_assert_cmpstr (json_node_get_string (node), ==, cell.text);
  else if (column->type == HEC_COLUMN_PERCENT)
    g_assert_cmpfloat_with_epsilon (json_node_get_double (node), cell.real, 1e-9);
  else if (column->type == HEC_COLUMN_BOOLEAN)
    g_assert_cmpint (json_node_get_boolean (node), ==, cell.number != 0);
  else if (column->type <= HEC_COLUMN_BYTES)
    g_assert_cmpint (json_node_get_int (node), ==, cell.number);
}

static JsonNode *
run_json (const HecReport *report, const char *options)
{
  g_autoptr (CliResult) run = cli_run ("cli %s --json %s log", report->name, options);

  g_assert_cmpint (run->status, ==, 0);
  return json_from_string (run->out, NULL);
}

static void
check_json (const HecReport *report, const HecTable *table)
{
  const HecTableSource *source = hec_table_get_source (table);
  g_autoptr (JsonNode) rows = run_json (report, "");

  g_assert_cmpuint (json_array_get_length (json_node_get_array (rows)), ==,
                    hec_table_get_n_rows (table));
  for (guint row = 0; row < hec_table_get_n_rows (table); row++)
    for (guint i = 0; i < source->n_columns; i++)
      if (!(source->columns[i].flags & HEC_COLUMN_DISPLAY_ONLY))
        assert_same_cell (find_member (rows, row, source->columns[i].key), &source->columns[i],
                          hec_table_get_cell (table, row, i));
}

static void
check_csv (const HecReport *report, const HecTable *table)
{
  g_autoptr (HecSink) expected = hec_sink_new_in_memory ();
  g_autoptr (CliResult) run = cli_run ("cli %s --csv log", report->name);

  hec_table_write_csv (table, expected);
  g_assert_cmpstr (run->out, ==, expected->text->str);
}

/* Returns: the first column of times or counts */
static const HecColumn *
find_figure (const HecTable *table, guint *index)
{
  const HecTableSource *source = hec_table_get_source (table);

  for (*index = 0; *index < source->n_columns; ++*index)
    {
      const HecColumn *column = &source->columns[*index];

      if (column->flags == 0 && column->type >= HEC_COLUMN_COUNT &&
          column->type <= HEC_COLUMN_BYTES)
        return column;
    }
  g_assert_not_reached ();
}

static void
check_sort (const HecReport *report, const HecTable *table)
{
  guint index;
  const HecColumn *column = find_figure (table, &index);
  g_autofree char *option = g_strconcat ("--sort ", column->key, NULL);
  g_autofree char *wrong = g_strdup_printf ("cli %s --csv --sort nonsense log", report->name);
  g_autoptr (JsonNode) rows = run_json (report, option);
  gint64 above = G_MAXINT64;

  for (guint row = 0; row < hec_table_get_n_rows (table); row++)
    {
      JsonNode *node = find_member (rows, row, column->key);
      gint64 value = node != NULL ? json_node_get_int (node) : G_MININT64;

      g_assert_cmpint (value, <=, above);
      above = value;
    }
  cli_assert_fails (wrong, 2, column->key);
}

static void
check_words (const HecReport *report, HecTable *table)
{
  guint index;
  const HecColumn *column = find_figure (table, &index);
  g_autoptr (HecTable) sorted = hec_table_sort (table, index, TRUE, NULL);
  g_autoptr (GString) largest = g_string_new (NULL);
  g_autoptr (CliResult) text = cli_run ("cli %s --sort %s log", report->name, column->key);
  g_autoptr (CliResult) markdown =
      cli_run ("cli %s --markdown --sort %s log", report->name, column->key);

  hec_column_format (column, hec_table_get_cell (sorted, 0, index), largest);
  if (report->write_text == NULL)
    cli_assert_contains (text->out, largest->str);
  cli_assert_contains (markdown->out,
                       g_string_append (g_string_prepend (largest, "| "), " |")->str);
}

static void
check_titles (const HecTable *table)
{
  const HecTableSource *source = hec_table_get_source (table);

  for (guint i = 0; i < source->n_columns; i++)
    if (!(source->columns[i].flags & HEC_COLUMN_DATA_ONLY))
      g_assert_cmpstr (hec_column_title (&source->columns[i]), !=, "%");
}

static void
test_report (gconstpointer data)
{
  const HecReport *report = data;
  g_autoptr (HecResult) result = run_on_some_log (report);

  g_assert_nonnull (result);
  g_autoptr (HecTable) table = hec_table_sort_worst_first (result->table, NULL);
  check_titles (table);
  check_csv (report, table);
  check_words (report, table);
  if (report->write_json == NULL)
    {
      check_json (report, table);
      check_sort (report, table);
    }
}

/* The sample's markers are at the times that ghc-events lists for them. */
static void
test_markers (void)
{
  g_autofree char *by_marker = cli_output (
      "cli pauses --csv --from-marker 'fill cache' --to-marker 'phase: done' \"$SAMPLE\"");
  g_autofree char *by_time =
      cli_output ("cli pauses --csv --from 37692628ns --to 679124715ns \"$SAMPLE\"");
  g_autoptr (JsonNode) summary = cli_json ("cli summary --json --to-marker done \"$SAMPLE\"");

  g_assert_cmpstr (by_marker, ==, by_time);
  g_assert_cmpint (cli_json_int (summary, "from_ns"), ==, 0);
  g_assert_cmpint (cli_json_int (summary, "to_ns"), ==, 679124715);
  cli_assert_fails ("cli threads --from-marker done --to-marker fill \"$SAMPLE\"", 1,
                    "after the start of the range");
  cli_assert_fails ("cli threads --from-marker done --to 1ms \"$SAMPLE\"", 1,
                    "after the end of the range");
}

static void
test_markdown_escapes (void)
{
  g_autoptr (GString) out = g_string_new (NULL);

  hec_markdown_append_text (out, "a|b <img> [c](d) *e* `f` \\");
  g_assert_cmpstr (out->str, ==, "a\\|b \\<img\\> \\[c\\](d) \\*e\\* \\`f\\` \\\\");
  cli_assert_fails ("cli pauses --markdown --json \"$SAMPLE\"", 2, "--markdown");
  cli_assert_fails ("cli pauses --histogram --percentiles \"$SAMPLE\"", 2, "Choose one of");
}

int
main (int argc, char **argv)
{
  /* We have no recording of Eden; tests/runtimes makes one, and checks these tables on it. */
  static const char *const eden[] = { "machines", "processes", "messages", NULL };

  test_init (&argc, &argv);
  for (const HecReport *const *next = hec_report_list (); *next != NULL; next++)
    {
      g_autofree char *path = g_strconcat ("/outputs/", (*next)->name, NULL);

      if (!((*next)->flags & HEC_REPORT_ON_DEMAND) && !g_strv_contains (eden, (*next)->name))
        g_test_add_data_func (path, *next, test_report);
    }
  g_test_add_func ("/outputs/markers", test_markers);
  g_test_add_func ("/outputs/markdown-escapes", test_markdown_escapes);
  return g_test_run ();
}
