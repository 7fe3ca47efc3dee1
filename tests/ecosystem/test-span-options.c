/* Choosing spans, their self time, and the hint at a wrong closing word. */
#include "cli/runner.h"
#include "ecosystem/support.h"
#include "threads/script.h"

static void
test_overlapping (void)
{
  g_free (script_write ("1 0 run 1; 10 0 say START long; 20 0 say START early; 30 0 say STOP early;"
                        "50 0 say START within; 55 0 say STOP within; 90 0 say STOP long"));

  g_autoptr (JsonNode) starting =
      cli_json ("cli spans --json --from 30ns --to 60ns script.eventlog");
  g_autoptr (CliResult) all = cli_run (
      "cli spans --csv --overlapping --from 30ns --to 60ns script.eventlog | cut -d, -f1,5");
  g_autofree char *text = cli_output ("cli spans --overlapping --from 70ns script.eventlog");

  g_assert_cmpuint (json_array_get_length (json_node_get_array (starting)), ==, 1);
  g_assert_cmpstr (all->out, ==, "label,duration_ns\nlong,80\nwithin,5\n");
  cli_assert_contains (text, "long");
  cli_assert_contains (text, "waited before the START");
}

static void
test_self_time (void)
{
  g_autoptr (HecLog) log = test_load_reference ("faults/nested-spans.eventlog");
  g_autoptr (HecTable) labels = report_table (log, "spans", "by-label");

  g_assert_cmpint (fixture_cell (labels, "eval", "total_ns").number, ==, 33060450);
  g_assert_cmpint (fixture_cell (labels, "eval", "self_ns").number, ==, 33060450);
}

static void
test_percentiles (void)
{
  g_free (script_write ("10 0 say START a; 20 0 say STOP a; 30 0 say START a; 60 0 say STOP a;"
                        "70 0 say START ab; 900 0 say STOP ab; 950 0 say START a"));

  g_autoptr (JsonNode) json = cli_json ("cli spans --percentiles --label a --json script.eventlog");

  g_assert_cmpint (cli_json_int (json, "0.count"), ==, 2);
  g_assert_cmpint (cli_json_int (json, "0.max_ns"), ==, 30);
}

static void
test_wrong_word (void)
{
  g_free (script_write ("10 0 say START load; 20 0 say END load;"
                        "30 0 say START fine; 35 0 say done fine; 40 0 say STOP fine"));

  g_autoptr (CliResult) result = cli_run ("cli spans script.eventlog");

  cli_assert_contains (result->err, "“load” never ends: its message begins with “END”");
  g_assert_null (strstr (result->err, "fine"));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/span-options/overlapping", test_overlapping);
  g_test_add_func ("/span-options/self-time", test_self_time);
  g_test_add_func ("/span-options/percentiles", test_percentiles);
  g_test_add_func ("/span-options/wrong-word", test_wrong_word);
  return g_test_run ();
}
