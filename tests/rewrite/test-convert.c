#include "rewrite/checks.h"
#include "writer/generator.h"

typedef struct
{
  guint64 count;
  guint64 duration;
} Total;

/* @name may be %NULL for any. */
static Total
add_up (JsonNode *trace, const char *phase, const char *category, const char *name)
{
  JsonArray *events = json_node_get_array (cli_json_at (trace, "traceEvents"));
  Total total = { 0 };

  for (guint i = 0; i < json_array_get_length (events); i++)
    {
      JsonObject *event = json_array_get_object_element (events, i);

      if (!g_str_equal (json_object_get_string_member (event, "ph"), phase) ||
          !g_str_equal (json_object_get_string_member (event, "cat"), category) ||
          (name != NULL && !g_str_equal (json_object_get_string_member (event, "name"), name)))
        continue;
      total.count++;
      total.duration +=
          ((guint64) (json_object_get_double_member_with_default (event, "dur", 0) * 2000) + 1) / 2;
    }
  return total;
}

static void
test_totals (void)
{
  g_autofree char *path = test_temp_path ("log");
  GeneratorTotals truth;

  g_assert_cmpint (generator_write (path, &(GeneratorOptions){ .size = 50000 }, &truth), ==, 0);
  g_autoptr (JsonNode) trace = run_json ("cli convert -o trace.json log && cat trace.json");
  g_assert_cmpuint (add_up (trace, "X", "running", NULL).duration, ==, truth.running_ns);
  g_assert_cmpuint (add_up (trace, "X", "thread", "running").duration, ==, truth.running_ns);
  g_assert_cmpuint (add_up (trace, "X", "pause", NULL).count, ==, truth.collections);
  g_assert_cmpuint (add_up (trace, "X", "pause", NULL).duration, ==, truth.gc_ns + truth.sync_ns);
  g_assert_cmpuint (add_up (trace, "b", "span", NULL).count, ==, truth.spans);
  g_assert_cmpuint (add_up (trace, "e", "span", NULL).count, ==, truth.spans);
  g_assert_cmpuint (add_up (trace, "C", "counter", "Heap size").count, ==, truth.collections);
}

static void
test_text_and_range (void)
{
  static const char label[] = "\"},\\\n\033[2J</script>";
  HecscopeWriter *writer = bare_writer_new ();

  start_named (writer, "log");
  HecscopeCap *cap = hecscope_writer_add_cap (writer);
  uint32_t thread = hecscope_thread_create (cap, label);
  hecscope_thread_run (cap, thread);
  hecscope_event_at (cap, HEC_EVENT_USER_MARKER, 200, "early", 5);
  hecscope_event_at (cap, HEC_EVENT_USER_MARKER, 2000, label, strlen (label));
  hecscope_writer_set_time (writer, 9000);
  hecscope_thread_stop (cap, thread, HECSCOPE_STOP_FINISHED);
  hecscope_writer_close (writer);

  g_autoptr (JsonNode) trace =
      run_json ("cli convert --from 1001ns --to 3us --format json -o - log");
  g_assert_cmpuint (add_up (trace, "X", "running", NULL).duration, ==, 1999);
  g_assert_cmpuint (add_up (trace, "i", "marker", NULL).count, ==, 1);
  g_assert_cmpuint (add_up (trace, "i", "marker", label).count, ==, 1);
}

/* One capability collects 500 times, while 255 others sleep. */
static void
test_idle_capabilities (void)
{
  HecscopeWriter *writer = bare_writer_new ();

  start_named (writer, "log");
  HecscopeCap *cap = hecscope_writer_add_cap (writer);
  for (guint i = 1; i < 256; i++)
    hecscope_writer_add_cap (writer);
  hecscope_event_at (cap, HEC_EVENT_RUN_THREAD, 10, "\0\0\0\1", 4);
  hecscope_event_at (cap, HEC_EVENT_STOP_THREAD, 20, "\0\0\0\1\0\5\0\0\0\0", 10);
  for (guint64 i = 1; i <= 500; i++)
    {
      hecscope_event_at (cap, HEC_EVENT_REQUEST_SEQ_GC, 1000 * i, NULL, 0);
      hecscope_event_at (cap, HEC_EVENT_GC_START, 1000 * i + 100, NULL, 0);
      hecscope_event_at (cap, HEC_EVENT_GC_END, 1000 * i + 500, NULL, 0);
    }
  hecscope_writer_set_time (writer, 600000);
  hecscope_writer_close (writer);

  g_autoptr (JsonNode) trace = run_json ("cli convert --format json -o - log");
  g_assert_cmpuint (add_up (trace, "X", "pause", NULL).count, ==, 500);
  g_assert_cmpuint (add_up (trace, "X", "gc", NULL).count, <=, 1000);

  run_ok ("cli convert -o log.sqlite log && test \"$(sqlite3 log.sqlite \"SELECT count(*) < 5000 "
          "FROM capability_intervals, notes WHERE table_name = 'capability_intervals' HAVING "
          "count(*)\")\" = 1");
}

static void
test_plain (void)
{
  run_ok ("gzip < \"$SAMPLE\" > log.gz && cli convert -o plain.eventlog log.gz && cmp "
          "plain.eventlog \"$SAMPLE\"");
  cli_assert_fails ("cli convert -o plain.eventlog plain.eventlog", 1, "plain.eventlog");
  cli_assert_fails ("cli convert -o trace.xml log.gz", 2, ".json or .eventlog");
}

static void
test_translated (gconstpointer relative)
{
  g_autofree char *found = g_str_has_prefix (relative, "tests/") ? test_source_path (relative)
                                                                 : test_reference_path (relative);

  if (found == NULL)
    return;
  g_autofree char *path = g_canonicalize_filename (found, NULL);
  g_autoptr (JsonNode) before = run_json ("cli summary --json '%s'", path);
  g_autoptr (JsonNode) after =
      run_json ("cli convert -o out.eventlog '%s' && cli summary --json out.eventlog", path);

  g_assert_true (
      json_node_equal (cli_json_at (before, "capabilities"), cli_json_at (after, "capabilities")));
  run_ok ("test \"$(head -c 4 out.eventlog)\" = hdrb");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/convert/totals", test_totals);
  g_test_add_func ("/convert/text-and-range", test_text_and_range);
  g_test_add_func ("/convert/idle-capabilities", test_idle_capabilities);
  g_test_add_func ("/convert/plain", test_plain);
  g_test_add_data_func ("/convert/2009", "public/soda7-2009.eventlog", test_translated);
  g_test_add_data_func ("/convert/charm", "tests/import/samples/projector-ring", test_translated);
  return g_test_run ();
}
