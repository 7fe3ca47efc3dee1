#include "config.h"

#include "analysis/spans/spans.h"
#include "base/input-limits.h"
#include "script.h"

/* Takes @log. */
static HecSpans *
spans_of (HecLog *log)
{
  g_autoptr (GError) error = NULL;
  HecSpans *spans = hec_spans_new (log, NULL, &error);

  g_assert_no_error (error);
  hec_log_unref (log);
  return spans;
}

static void
assert_span (const HecSpans *spans, gsize index, const char *label, gint64 id, HecRange range)
{
  HecSpan span = hec_spans_get (spans, index);

  g_assert_cmpstr (span.label, ==, label);
  g_assert_cmpint (span.id, ==, id);
  g_assert_cmpint (span.range.from, ==, range.from);
  g_assert_cmpint (span.range.to, ==, range.to);
  g_assert_true (span.finished);
}

static gint64
number_at (const HecTable *table, gsize row, const char *key)
{
  HecCell cell = hec_table_get_cell (table, row, hec_table_find_column (table, key));
  return cell.known ? cell.number : HEC_NONE;
}

static void
test_server (void)
{
  HecLog *log = test_load_reference ("ghc-9.0/server.eventlog");
  if (log == NULL)
    return;

  g_autoptr (HecSpans) spans = spans_of (log);
  g_autoptr (HecSpanList) list =
      hec_span_list_new (spans, &(HecSpanQuery){ log->range, .label = "request" });
  g_autoptr (HecTable) requests = hec_span_list_tabulate (list);
  g_autoptr (HecTable) slowest = hec_table_sort_worst_first (requests, NULL);
  g_autoptr (HecTable) unfinished = hec_spans_unfinished_table_new (spans, log->range);
  g_autoptr (HecTable) labels = hec_spans_by_label_table_new (spans, log->range);

  g_assert_cmpint (number_at (slowest, 0, "id"), ==, 137);
  g_assert_cmpint (number_at (slowest, 0, "duration_ns") / HEC_MS, ==, 135);
  g_assert_cmpint (number_at (slowest, 0, "blocked_ns"), >,
                   100 * number_at (slowest, 0, "running_ns"));
  g_assert_cmpint (number_at (slowest, 1, "id"), ==, 301);
  g_assert_cmpint (number_at (slowest, 1, "duration_ns") / HEC_MS, ==, 80);
  g_assert_cmpint (number_at (slowest, 1, "running_ns"), >,
                   4 * number_at (slowest, 1, "blocked_ns"));
  g_assert_cmpuint (hec_table_get_n_rows (unfinished), ==, 1);
  g_assert_cmpint (number_at (unfinished, 0, "id"), ==, 250);
  g_assert_cmpint (number_at (unfinished, 0, "duration_ns"), ==, HEC_NONE);
  g_assert_cmpstr (hec_table_get_cell (labels, 0, 0).text, ==, "request");
  g_assert_cmpint (number_at (labels, 0, "count"), ==, 520);
  g_assert_cmpint ((number_at (labels, 0, "p50_ns") + HEC_MS / 2) / HEC_MS, ==, 4);
}

static void
test_syntax (void)
{
  g_autoptr (HecSpans) spans =
      spans_of (script_load ("10 0 say START 007  db query; 20 0 say START 3d view; 30 0 say START "
                             "404; 35 0 say STARTING up;"
                             "40 0 say STOP 404; 50 0 say STOP 3d view; 60 0 say STOP 7 db query;"
                             "70 0 say START 99999999999999999999 x; 80 0 say STOP "
                             "99999999999999999999 x; 90 0 say STOP nothing"));

  g_assert_cmpuint (hec_spans_get_count (spans), ==, 4);
  assert_span (spans, 0, "db query", 7, (HecRange){ 10, 60 });
  assert_span (spans, 1, "3d view", HEC_NONE, (HecRange){ 20, 50 });
  assert_span (spans, 2, "404", HEC_NONE, (HecRange){ 30, 40 });
  assert_span (spans, 3, "99999999999999999999 x", HEC_NONE, (HecRange){ 70, 80 });
  g_assert_cmpuint (hec_spans_get_problems (spans)->len, ==, 1);

  /* With user events alone, nothing else is known. */
  g_assert_cmpint (hec_spans_get (spans, 0).thread, ==, HEC_NONE);
  g_assert_cmpint (hec_spans_get (spans, 0).running, ==, HEC_NONE);
  g_assert_cmpint (hec_spans_get (spans, 0).blocked, ==, HEC_NONE);
  g_assert_cmpint (hec_spans_get (spans, 0).gc, ==, HEC_NONE);
}

static void
test_long_numbers (void)
{
  g_autoptr (HecSpans) spans = spans_of (
      script_load ("10 0 say START 9223372036854775807 x; 20 0 say START 18446744073709551610 x;"
                   "30 0 say START 18446744073709551611 x; 40 0 say STOP 18446744073709551610 x;"
                   "50 0 say STOP 18446744073709551611 x; 60 0 say STOP 9223372036854775807 x"));

  assert_span (spans, 0, "x", G_MAXINT64, (HecRange){ 10, 60 });
  g_assert_cmpstr (hec_spans_get (spans, 1).label, ==, "x");
  g_assert_cmpint (hec_spans_get (spans, 1).range.to, ==, 40);
  g_assert_cmpint (hec_spans_get (spans, 2).range.to, ==, 50);
}

static void
test_compiler_phases (void)
{
  g_autoptr (HecSpans) spans =
      spans_of (script_load ("10 0 say GHC:started: Simplifier [Main]; 11 0 mark GHC:started: "
                             "Simplifier [Main]; 20 0 say GHC:started: 2nd pass;"
                             "30 0 say GHC:finished: 2nd pass; 40 0 say GHC:finished: Simplifier "
                             "[Main]; 41 0 mark GHC:finished: Simplifier [Main]"));

  g_assert_cmpuint (hec_spans_get_count (spans), ==, 2);
  assert_span (spans, 0, "Simplifier [Main]", HEC_NONE, (HecRange){ 10, 40 });
  assert_span (spans, 1, "2nd pass", HEC_NONE, (HecRange){ 20, 30 });
}

static HecLog *
load_nested (guint depth)
{
  g_autoptr (GString) steps = g_string_new ("1 0 run 1");

  for (guint i = 0; i < 2 * depth; i++)
    g_string_append_printf (steps, ";%u 0 say %s deep", 10 + i, i < depth ? "START" : "STOP");
  return script_load (steps->str);
}

static void
test_nesting_limit (void)
{
  g_autoptr (HecSpans) spans = spans_of (load_nested (HEC_MAX_SPAN_NESTING));
  g_autoptr (HecLog) deeper = load_nested (HEC_MAX_SPAN_NESTING + 1);
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (hec_spans_get_count (spans), ==, HEC_MAX_SPAN_NESTING);
  assert_span (spans, 0, "deep", HEC_NONE, (HecRange){ 10, 9 + 2 * HEC_MAX_SPAN_NESTING });

  g_assert_null (hec_spans_new (deeper, NULL, &error));
  g_assert_error (error, HEC_ERROR, HEC_ERROR_LIMIT);
  g_assert_nonnull (strstr (error->message, "“deep” nest deeper than the limit of 10000"));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/spans/server", test_server);
  g_test_add_func ("/spans/syntax", test_syntax);
  g_test_add_func ("/spans/long-numbers", test_long_numbers);
  g_test_add_func ("/spans/compiler-phases", test_compiler_phases);
  g_test_add_func ("/spans/nesting-limit", test_nesting_limit);
  return g_test_run ();
}
