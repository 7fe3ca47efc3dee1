/* The spans and metrics of the opentelemetry library. */
#include "analysis/spans/spans.h"
#include "cli/runner.h"
#include "ecosystem/support.h"
#include "threads/script.h"

#define N_SPANS 60

static void
test_requests (void)
{
  g_autoptr (HecLog) log = sample_load ("opentelemetry.eventlog");
  g_autoptr (HecTable) labels = report_table (log, "spans", "by-label");
  g_autoptr (HecTable) targets = report_table (log, "spans", "by-tag=http.target");
  g_autoptr (HecTable) queries = report_table (log, "spans", "label=query");

  g_assert_cmpint (fixture_cell (labels, "request", "count").number, ==, 12);
  g_assert_cmpint (fixture_cell (labels, "parse", "count").number, ==, 12);
  g_assert_cmpint (column_sum (labels, "self_ns"), ==,
                   fixture_cell (labels, "request", "total_ns").number);
  g_assert_cmpuint (hec_table_get_n_rows (targets), ==, 12);
  g_assert_cmpint (fixture_cell (targets, "/item/7", "max_ns").number, ==, 63547429);
  g_assert_cmpint (fixture_cell (targets, "/item/10", "errors").number, ==, 1);
  g_assert_cmpint (column_sum (targets, "errors"), ==, 1);
  g_assert_cmpuint (hec_table_get_n_rows (queries), ==, 12);
  for (gsize row = 0; row < 12; row++)
    g_assert_cmpstr (text_at (queries, row, "parent"), ==, "request");
}

static void
test_commands (void)
{
  cli_copy_reference ("ecosystem/opentelemetry.eventlog", "log");

  g_autoptr (JsonNode) spans = cli_json ("cli spans --json log");
  g_autoptr (JsonNode) path = cli_json ("cli explain --json --span request log");
  g_autoptr (JsonNode) findings = cli_json ("cli findings --json log");
  g_autofree char *no_tag = cli_output ("cli spans --by-tag url log");
  JsonObject *tags = json_node_get_object (cli_json_at (spans, "0.tags"));

  g_assert_cmpstr (json_object_get_string_member (tags, "http.target"), ==, "/item/7");
  g_assert_cmpint (cli_json_int (path, "to_ns") - cli_json_int (path, "from_ns"), ==, 63547429);
  g_assert_cmpstr (json_node_get_string (cli_json_at (path, "shares.0.state")), ==, "sleep");
  g_assert_cmpstr (json_node_get_string (cli_json_at (findings, "0.kind")), ==, "slow-spans");
  cli_assert_contains (no_tag, "http.target");
}

static void
test_hand_off (void)
{
  g_autoptr (HecLog) log = sample_load ("opentelemetry-hand-off.eventlog");
  g_autoptr (HecSpans) spans = hec_spans_new (log, NULL, NULL);
  g_autoptr (HecTable) labels = report_table (log, "spans", "by-label");
  HecSpan hover = hec_spans_get (spans, 0);

  g_assert_cmpstr (hover.label, ==, "hover");
  g_assert_cmpint (hec_range_length (hover.range), ==, 20 * HEC_MS);
  g_assert_cmpint (hover.last_thread, !=, hover.thread);
  g_assert_cmpint (fixture_cell (labels, "lookup", "total_ns").number, ==, 21 * HEC_MS);
  g_assert_cmpint (fixture_cell (labels, "index", "unfinished").number, ==, 1);
}

static void
test_text_form (void)
{
  g_autoptr (HecLog) log = sample_load ("opentelemetry-text.eventlog");
  g_autoptr (HecSpans) spans = hec_spans_new (log, NULL, NULL);

  g_assert_cmpstr (hec_spans_get (spans, 0).label, ==, "load all");
  g_assert_cmpint (hec_spans_get (spans, 1).parent, ==, 0);
  g_assert_cmpstr (hec_spans_find_tag (spans, 1, "file"), ==, "a b.txt");
}

static void
test_parents_tags_and_notes (void)
{
  g_autoptr (HecLog) log = script_load (
      "1 0 run 1; 1 1 run 2; 5 0 say ot2 set tag 9 early x; 6 0 say ot2 end span 9;"
      "10 0 say ot2 begin span 1 call; 11 0 say ot2 set spanid 1 00000000000000ab;"
      "12 0 say ot2 set tag 1 k old; 13 0 say ot2 set tag 1 k new; 14 0 say ot2 add event 1 n a b;"
      "20 1 say ot2 begin span 2 work; 21 1 say ot2 set parent 2 0000000000000001 00000000000000ab;"
      "30 1 say ot2 end span 2; 31 1 say ot2 end span x; 40 0 say ot2 end span 1");
  g_autoptr (HecSpans) spans = hec_spans_new (log, NULL, NULL);
  g_autoptr (HecTable) table = hec_spans_table_new (spans, log->range);

  g_assert_cmpuint (hec_spans_get_count (spans), ==, 2);
  g_assert_cmpint (hec_spans_get (spans, 1).parent, ==, 0);
  g_assert_cmpint (hec_spans_get (spans, 0).self, ==, 20);
  g_assert_cmpstr (text_at (table, 0, "tags"), ==, "{\"k\": \"new\"}");
  g_assert_cmpstr (text_at (table, 0, "notes"), ==,
                   "[{\"time_ns\": 14, \"key\": \"n\", \"value\": \"a b\"}]");
}

static void
test_metrics (void)
{
  g_autoptr (HecLog) log = sample_load ("opentelemetry.eventlog");
  g_autoptr (HecTable) counters = report_table (log, "counters", NULL);

  g_assert_cmpstr (text_at (counters, 0, "name"), ==, "requests");
  g_assert_cmpint (number_at (counters, 0, "last"), ==, 12);
  g_assert_cmpstr (text_at (counters, 1, "name"), ==, "in flight");
  g_assert_cmpint (number_at (counters, 1, "peak"), ==, 3);
  g_assert_cmpint (number_at (counters, 1, "last"), ==, 0);
}

/* Spans of one name begin and end in any order, on any capability, among broken messages. */
static void
test_random_pairs (void)
{
  for (guint round = 0; round < 20; round++)
    {
      HecscopeWriter *writer = fixture_start ();
      HecRange ranges[N_SPANS] = { 0 };
      guint n_begun = 0;

      for (HecTime time = 1; time < 400; time++)
        {
          HecscopeCap *cap = hecscope_writer_get_cap (writer, g_test_rand_int_range (0, 3));
          guint8 serial = g_test_rand_int_range (0, N_SPANS);
          gboolean begins = ranges[serial].from == 0, is_broken = g_test_rand_int_range (0, 4) == 0;
          const guint8 message[] = { 'O', 'T', 3, begins ? 1 : 2, serial, [12] = 's' };

          hecscope_writer_set_time (writer, time);
          hecscope_binary_message (cap, message,
                                   is_broken ? g_test_rand_int_range (0, 12) : 12 + begins);
          n_begun += begins && !is_broken;
          if (!is_broken && ranges[serial].to == 0)
            *(begins ? &ranges[serial].from : &ranges[serial].to) = time;
        }

      g_autoptr (HecLog) log = fixture_finish (writer);
      g_autoptr (HecSpans) spans = hec_spans_new (log, NULL, NULL);

      g_assert_cmpuint (hec_spans_get_count (spans), ==, n_begun);
      for (guint i = 0; i < n_begun; i++)
        {
          HecSpan span = hec_spans_get (spans, i);

          g_assert_cmpint (span.range.from, ==, ranges[span.id].from);
          g_assert_cmpint (span.finished ? span.range.to : 0, ==, ranges[span.id].to);
        }
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/opentelemetry/requests", test_requests);
  g_test_add_func ("/opentelemetry/commands", test_commands);
  g_test_add_func ("/opentelemetry/hand-off", test_hand_off);
  g_test_add_func ("/opentelemetry/text-form", test_text_form);
  g_test_add_func ("/opentelemetry/parents-tags-and-notes", test_parents_tags_and_notes);
  g_test_add_func ("/opentelemetry/metrics", test_metrics);
  g_test_add_func ("/opentelemetry/random-pairs", test_random_pairs);
  return g_test_run ();
}
