/* `summary` and `pauses`. */
#include "config.h"

#include "cli/runner.h"

static guint
length_of (JsonNode *array)
{
  return json_array_get_length (json_node_get_array (array));
}

static void
assert_null_at (JsonNode *root, const char *path)
{
  g_assert_true (json_node_is_null (cli_json_at (root, path)));
}

static void
test_summary_json (void)
{
  static const struct
  {
    const char *path;
    gint64 value;
  } figures[] = {
    { "events", 4693 },
    { "from_ns", 0 },
    { "to_ns", 682744061 },
    { "capabilities.1.id", 1 },
    { "gc.collections", 183 },
    { "gc.copied_bytes", 361758904 },
    { "gc.generations.1.generation", 1 },
    { "gc.generations.1.collections", 14 },
    { "gc.generations.1.parallel", 13 },
    { "gc.generations.1.max_ns", 50133584 },
    { "heap.allocated_bytes", 329985384 },
    { "heap.max_live_bytes", 39707384 },
    { "heap.max_slop_bytes", 179464 },
    { "heap.max_size_bytes", 94 << 20 },
    { "sparks.created", 0 },
    { "sparks.gcd", 0 },
  };
  g_autoptr (JsonNode) root = cli_json ("cli summary --json \"$SAMPLE\"");

  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    g_assert_cmpint (cli_json_int (root, figures[i].path), ==, figures[i].value);
  g_assert_cmpint (cli_json_int (root, "capabilities.0.running_ns") +
                       cli_json_int (root, "capabilities.1.running_ns"),
                   ==, 497119306);
  g_assert_cmpfloat_with_epsilon (json_node_get_double (cli_json_at (root, "gc.work_balance")),
                                  88.56, 0.005);
  cli_assert_contains (json_node_get_string (cli_json_at (root, "runtime")), "GHC-9.0.2");
  g_assert_cmpuint (length_of (cli_json_at (root, "problems")), ==, 0);
}

static void
test_summary_of_a_range (void)
{
  g_autoptr (JsonNode) root = cli_json ("cli summary --json --from 340ms --to 0.38s \"$SAMPLE\"");

  g_assert_cmpint (cli_json_int (root, "from_ns"), ==, 340 * HEC_MS);
  g_assert_cmpint (cli_json_int (root, "gc.time_ns"), ==, 40 * HEC_MS);
  g_assert_cmpint (cli_json_int (root, "gc.sync_ns"), ==, 0);
  g_assert_cmpint (cli_json_int (root, "capabilities.0.gc_ns"), ==, 40 * HEC_MS);
  g_assert_cmpint (cli_json_int (root, "capabilities.0.idle_ns"), ==, 0);
}

static void
test_text (void)
{
  g_autofree char *summary = cli_output ("cli summary \"$SAMPLE\"");
  g_autofree char *pauses = cli_output ("cli pauses \"$SAMPLE\"");
  g_autofree char *n_lines = cli_output ("cli pauses --top all \"$SAMPLE\" | wc -l");

  cli_assert_contains (summary, "gc-heavy.eventlog · GHC 9.0.2 · 2 capabilities · 683 ms");
  cli_assert_contains (summary, "401 ms");
  cli_assert_contains (pauses, "334.694 ms");
  cli_assert_contains (pauses, "163 more rows");
  g_assert_cmpstr (n_lines, ==, "184\n");
}

static void
test_pauses (void)
{
  g_autoptr (JsonNode) all = cli_json ("cli pauses --json \"$SAMPLE\"");
  g_autoptr (JsonNode) top = cli_json ("cli pauses --json --top 3 \"$SAMPLE\"");
  g_autofree char *csv = cli_output ("cli pauses --csv --top 1 \"$SAMPLE\" | cut -d, -f1,3-5");

  g_assert_cmpuint (length_of (all), ==, 183);
  g_assert_cmpuint (length_of (top), ==, 3);
  g_assert_cmpint (cli_json_int (top, "0.start_ns"), ==, 334693863);
  g_assert_cmpint (cli_json_int (top, "0.copied_bytes") / 100000, ==, 396);
  g_assert_true (json_node_get_boolean (cli_json_at (top, "0.parallel")));
  g_assert_cmpint (cli_json_int (top, "0.last_to_stop.capability"), <, 2);
  g_assert_cmpstr (csv, ==, "start_ns,sync_ns,gc_ns,generation\n334693863,10255,50133584,1\n");
}

static void
test_not_recorded (void)
{
  if (!cli_copy_reference ("ghc-9.0/user-only.eventlog", "log"))
    return;

  g_autoptr (JsonNode) root = cli_json ("cli summary --json log");
  g_autoptr (CliResult) pauses = cli_run ("cli pauses --json log");

  assert_null_at (root, "capabilities.0.running_ns");
  assert_null_at (root, "capabilities.0.gc_ns");
  assert_null_at (root, "capabilities.0.idle_ns");
  assert_null_at (root, "gc");
  assert_null_at (root, "heap");
  assert_null_at (root, "sparks");
  g_assert_cmpstr (pauses->out, ==, "null\n");
  cli_assert_contains (pauses->err, "+RTS -lg");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/reports/summary-json", test_summary_json);
  g_test_add_func ("/reports/summary-of-a-range", test_summary_of_a_range);
  g_test_add_func ("/reports/text", test_text);
  g_test_add_func ("/reports/pauses", test_pauses);
  g_test_add_func ("/reports/not-recorded", test_not_recorded);
  return g_test_run ();
}
