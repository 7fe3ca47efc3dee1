#include "config.h"

#include "support/test-support.h"
#include "table/table-writer.h"

#include <json-glib/json-glib.h>
#include <string.h>

static const HecColumn columns[] = {
  { "label", "Label", HEC_COLUMN_TEXT },
  { "blocked_by.mvar", "MVar", HEC_COLUMN_DURATION, HEC_COLUMN_SPARSE },
  { "blocked_by.stm", "STM", HEC_COLUMN_DURATION, HEC_COLUMN_DATA_ONLY },
  { "rank", "Rank", HEC_COLUMN_ID, HEC_COLUMN_DISPLAY_ONLY },
};

static const char *const labels[] = { "=SUM(1,2)", "\"a\"\\\n", "日本語", "\033[2J\xc2\x9b", NULL };

static HecCell
get_cell (gconstpointer data, gsize item, guint column)
{
  const HecCell cells[] = { hec_cell_text (labels[item]), hec_cell_number ((gint64) item * 1500),
                            hec_cell_number (HEC_NONE), hec_cell_number ((gint64) item) };

  return cells[column];
}

static HecTable *
awkward_table (void)
{
  static const HecTableSource source = { columns, G_N_ELEMENTS (columns), get_cell };

  return hec_table_new (&source, NULL, G_N_ELEMENTS (labels));
}

static void
test_text (void)
{
  g_autoptr (HecTable) table = awkward_table ();
  g_autoptr (HecSink) sink = hec_sink_new_in_memory ();

  hec_table_write_text (table, sink);
  g_assert_cmpstr (sink->text->str, ==,
                   "Label           MVar  Rank\n"
                   "=SUM(1,2)       0 ns     0\n"
                   "\"a\"\\\\n       1.50 µs     1\n"
                   "日本語       3.00 µs     2\n"
                   "\\x1b[2J\\x9b  4.50 µs     3\n"
                   "–            6.00 µs     4\n");
}

static void
test_csv (void)
{
  g_autoptr (HecTable) table = awkward_table ();
  g_autoptr (HecSink) sink = hec_sink_new_in_memory ();

  hec_table_write_csv (table, sink);
  g_assert_cmpstr (sink->text->str, ==,
                   "label,blocked_by.mvar,blocked_by.stm\n"
                   "\"'=SUM(1,2)\",0,\n"
                   "\"\"\"a\"\"\\\n\",1500,\n"
                   "日本語,3000,\n"
                   "\033[2J\xc2\x9b,4500,\n"
                   ",6000,\n");

  g_string_truncate (sink->text, 0);
  sink->is_terminal = TRUE;
  hec_table_write_csv (table, sink);
  g_assert_null (strchr (sink->text->str, '\033'));
}

static void
test_json (void)
{
  g_autoptr (HecTable) table = awkward_table ();
  g_autoptr (HecSink) sink = hec_sink_new_in_memory ();

  hec_table_write_json (table, sink, &(HecJson){ sink->text, 1 }, NULL);
  g_assert_null (strpbrk (sink->text->str, "\033\x9b"));

  g_autoptr (JsonNode) root = json_from_string (sink->text->str, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (labels); i++)
    {
      JsonObject *row = json_array_get_object_element (json_node_get_array (root), i);
      JsonObject *blocked_by = json_object_get_object_member (row, "blocked_by");

      g_assert_cmpstr (json_object_get_string_member (row, "label"), ==, labels[i]);
      g_assert_false (json_object_has_member (row, "rank"));
      g_assert_true (json_object_get_null_member (blocked_by, "stm"));
      g_assert_cmpint (json_object_get_int_member_with_default (blocked_by, "mvar", -1), ==,
                       i > 0 ? (gint64) i * 1500 : -1);
    }
}

static void
test_json_lines (void)
{
  g_autoptr (GString) out = g_string_new (NULL);
  HecJson json = { out, 0 };

  hec_json_begin_object (&json, NULL);
  hec_json_string_len (&json, "text", "a\0\xff", 3);
  hec_json_integer (&json, "least", G_MININT64);
  hec_json_end_object (&json);
  hec_json_begin_array (&json, NULL);
  hec_json_percent (&json, NULL, 12.5);
  hec_json_percent (&json, NULL, HEC_NONE);
  hec_json_end_array (&json);
  g_assert_cmpstr (
      out->str, ==,
      "{\"text\": \"a\\u0000\ufffd\", \"least\": -9223372036854775808}\n[12.5, null]\n");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/table-writer/text", test_text);
  g_test_add_func ("/table-writer/csv", test_csv);
  g_test_add_func ("/table-writer/json", test_json);
  g_test_add_func ("/table-writer/json-lines", test_json_lines);
  return g_test_run ();
}
