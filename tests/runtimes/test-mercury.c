#include "analysis/spans/spans.h"
#include "analysis/summary/summary.h"
#include "analysis/threads/history.h"
#include "render/lanes/lanes.h"
#include "runtimes/support.h"
#include "words/names.h"

#define BLOCKED ((HecscopeStopReason) HEC_STOP_BLOCKED)

static HecLog *
load_writer_log (void)
{
  g_autofree char *path = test_source_path ("tests/logs/mercury-writer.eventlog");
  return test_load (path);
}

/* The counts are those of the script that drove Mercury's writer. */
static void
test_writer_log (void)
{
  static const HecTime running[] = { 250245, 171136, 267617 };
  g_autoptr (HecLog) log = load_writer_log ();
  g_autoptr (HecTable) engines = report_new (log, "engines");
  g_autoptr (HecTable) futures = report_new (log, "futures");
  g_autoptr (HecSpans) spans = hec_spans_new (log, NULL, NULL);

  g_assert_cmpuint (hec_table_get_n_rows (engines), ==, 3);
  for (guint i = 0; i < 3; i++)
    g_assert_cmpint (hec_table_get_cell (engines, i, 1).number, ==, running[i] * HEC_US);
  g_assert_cmpint (sum_column (engines, "sparks_created"), ==, 180);
  g_assert_cmpint (sum_column (engines, "sparks_run"), ==, 60);
  g_assert_cmpint (sum_column (engines, "sparks_stolen"), ==, 120);
  g_assert_cmpint (sum_column (engines, "contexts_reused"), ==, 118);
  g_assert_cmpint (sum_column (futures, "created"), ==, 60);
  g_assert_cmpint (sum_column (futures, "suspended"), ==, 20);
  g_assert_cmpuint (log->collections->len, ==, 12);

  /* Mercury does not write when a collection was asked for. */
  g_autoptr (HecSummary) summary = hec_summary_new (log, log->range);
  g_assert_cmpint (summary->gc.sync, ==, HEC_NONE);

  /* Nor has it an event for any end of a spark but to be run. */
  g_assert_cmpint (summary->sparks[HEC_SPARKS_CREATED], ==, 180);
  g_assert_cmpint (summary->sparks[HEC_SPARKS_CONVERTED], ==, 180);
  g_assert_cmpint (summary->sparks[HEC_SPARKS_DUD], ==, HEC_NONE);
  g_assert_cmpint (summary->sparks[HEC_SPARKS_FIZZLED], ==, HEC_NONE);

  g_assert_cmpuint (hec_spans_get_count (spans), ==, 60);
  g_assert_cmpuint (hec_spans_get_problems (spans)->len, ==, 0);
  g_assert_cmpstr (hec_spans_get (spans, 0).label, ==, "demo.m:21: map_foldl/5");
  g_assert_cmpint (hec_range_length (hec_spans_get (spans, 0).range), ==, (5299 - 757) * HEC_US);
  for (gsize i = 0; i < 60; i++)
    g_assert_true (hec_spans_get (spans, i).finished);
}

/* Context 1 suspends at 1448 µs, context 0 signals at 2780 µs, and it resumes at 2809 µs. */
static void
test_first_wait (void)
{
  HecRange range = { 0, 3000 * HEC_US };
  g_autoptr (HecLog) log = load_writer_log ();
  g_autoptr (HecThreads) threads = hec_threads_new (log, log->range, NULL, NULL);
  g_autoptr (HecThreadHistory) history = hec_thread_history_new (threads, 1, NULL, NULL);
  g_auto (Picture) picture = picture_new (log, range);

  assert_report (log, "futures", range, "Acc1,1361000,1361000,29000,1,1,1,1\n");
  g_assert_cmpint (hec_thread_history_find_wakeup (history, 2000 * HEC_US)->cause, ==, 0);
  assert_tooltip (&picture, 2780 * HEC_US, picture_y (&picture, 0, 0.75), "Future Acc1");
  assert_tooltip (&picture, 2809 * HEC_US, picture_y (&picture, 1, 0.25), "Wakes: context 1");
  assert_tooltip (&picture, 2000 * HEC_US, picture_y (&picture, 1, 1.3), "Engine 1\nAsleep");
  g_assert_cmphex (picture_color (&picture, 2500 * HEC_US, picture_y (&picture, 1, 1.3)), ==,
                   hec_theme_category (hec_timeline_get_theme (picture.timeline), 6));
}

static void
test_words (void)
{
  g_autoptr (HecLog) log = load_writer_log ();
  g_autoptr (HecThreads) threads = hec_threads_new (log, log->range, NULL, NULL);
  g_autoptr (HecTable) usual = hec_threads_table_new (threads, TRUE);
  g_autoptr (HecTable) table = hec_wording_apply_to_table (hec_log_wording (log), usual);
  g_autofree char *description = hec_log_describe (log);

  g_assert_cmpstr (description, ==, "Mercury DEV · 3 engines · 349 ms");
  g_assert_false (hec_log_is_ghc (log));
  g_assert_cmpstr (hec_column_title (&hec_table_get_source (table)->columns[0]), ==, "Context");
  for (guint i = 0; i < hec_table_get_source (table)->n_columns; i++)
    {
      const HecColumn *column = &hec_table_get_source (table)->columns[i];

      if (!(column->flags & HEC_COLUMN_DATA_ONLY))
        g_assert_false (g_regex_match_simple ("thread|hole|owner", hec_column_title (column),
                                              G_REGEX_CASELESS, 0));
    }
  g_assert_cmpint (sum_column (table, "running_ns"), ==, (250245 + 171136 + 267617) * HEC_US);
}

/* The counts are those of ghc-events. */
static void
test_2011 (void)
{
  g_autoptr (HecLog) log = test_load_reference ("public/mandelbrot-mmc-2011-06-14.eventlog");
  if (log == NULL)
    return;

  g_autoptr (HecTable) engines = report_new (log, "engines");
  g_autoptr (HecSpans) spans = hec_spans_new (log, NULL, NULL);

  g_assert_cmpint (sum_column (engines, "sparks_created"), ==, 800);
  g_assert_cmpint (sum_column (engines, "sparks_run"), ==, 116);
  g_assert_cmpint (sum_column (engines, "sparks_stolen"), ==, 684);
  g_assert_false (
      hec_table_get_cell (engines, 0, hec_table_find_column (engines, "asleep_ns")).known);
  g_assert_cmpuint (log->collections->len, ==, 2);
  g_assert_cmpuint (hec_spans_get_count (spans), ==, 800);
  g_assert_nonnull (strstr (hec_spans_get (spans, 799).label, "mandelbrot.my_map"));
}

static void
test_phases (void)
{
  HecscopeWriter *writer = script_start ("mercury", 1);

  emit (at (writer, 100, 0), HEC_EVENT_LOOKING_FOR_CONTEXT, "");
  emit (at (writer, 110, 0), HEC_EVENT_WORK_STEALING, "");
  emit (at (writer, 130, 0), HEC_EVENT_ENGINE_SLEEPING, "");
  emit (at (writer, 500, 0), HEC_EVENT_WORK_STEALING, "");
  hecscope_spark_steal (at (writer, 505, 0), 0);
  hecscope_thread_run (at (writer, 600, 0), 1);
  hecscope_thread_stop (at (writer, 700, 0), 1, HECSCOPE_STOP_FINISHED);
  emit (at (writer, 800, 0), HEC_EVENT_ENGINE_SLEEPING, "");
  hecscope_message (at (writer, 1000, HECSCOPE_GLOBAL), "end");

  g_autoptr (HecLog) log = script_finish (writer, "mercury");
  g_assert_cmpstr (hec_capability_word (log), ==, "Engine");
  assert_report (log, "engines", WHOLE_RUN, "0,100,35,570,0,0,1,0,0\n");
  assert_report (log, "engines", (HecRange){ 120, 503 }, "0,0,13,370,0,0,0,0,0\n");
}

/* One address serves three futures and two conjunctions, and the names come last. */
static void
test_recurring_ids (void)
{
  HecscopeWriter *writer = script_start ("mercury", 2);

  hecscope_thread_run (at (writer, 0, 1), 2);
  hecscope_conjunction_start (at (writer, 5, 0), 0xC, 7);
  hecscope_future_create (at (writer, 10, 0), 0xF, 7);
  hecscope_future (at (writer, 20, 1), 0xF, HECSCOPE_FUTURE_SUSPENDED);
  hecscope_thread_stop (at (writer, 20, 1), 2, BLOCKED);
  hecscope_future (at (writer, 50, 0), 0xF, HECSCOPE_FUTURE_SIGNALLED);
  hecscope_thread_run (at (writer, 54, 1), 2);
  hecscope_conjunction_end (at (writer, 60, 1), 0xC);

  /* The signal overtakes the suspension. */
  hecscope_conjunction_start (at (writer, 95, 0), 0xC, 9);
  hecscope_future_create (at (writer, 100, 0), 0xF, 8);
  hecscope_future (at (writer, 110, 0), 0xF, HECSCOPE_FUTURE_SIGNALLED);
  hecscope_future (at (writer, 111, 1), 0xF, HECSCOPE_FUTURE_SUSPENDED);
  hecscope_thread_stop (at (writer, 111, 1), 2, BLOCKED);
  hecscope_thread_run (at (writer, 118, 1), 2);

  /* No signal ever comes. */
  hecscope_future_create (at (writer, 200, 0), 0xF, 9);
  hecscope_future (at (writer, 210, 1), 0xF, HECSCOPE_FUTURE_SUSPENDED);
  hecscope_thread_stop (at (writer, 210, 1), 2, BLOCKED);
  emit (at (writer, 300, HECSCOPE_GLOBAL), HEC_EVENT_INTERN_STRING, "14", 'A', 7);
  emit (at (writer, 300, HECSCOPE_GLOBAL), HEC_EVENT_INTERN_STRING, "14", 'B', 8);

  g_autoptr (HecLog) log = script_finish (writer, "mercury");
  g_autoptr (HecAnnotations) annotations = hec_annotations_new (log, NULL, NULL);
  g_autoptr (HecSpans) spans = hec_spans_new (log, NULL, NULL);

  assert_report (log, "futures", WHOLE_RUN,
                 "A,34,34,4,1,1,1,1\nB,7,7,7,1,1,1,1\nfuture 9,90,90,0,1,0,1,1\n");
  assert_report (log, "futures", (HecRange){ 30, 52 }, "A,22,22,2,0,1,0,0\n");
  g_assert_cmpuint (hec_links_get_count (annotations->links), ==, 2);
  g_assert_cmpstr (hec_spans_get (spans, 0).label, ==, "A");
  g_assert_cmpint (hec_spans_get (spans, 0).range.to, ==, 60);
  g_assert_cmpstr (hec_spans_get (spans, 1).label, ==, "conjunction 9");
  g_assert_false (hec_spans_get (spans, 1).finished);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/mercury/writer-log", test_writer_log);
  g_test_add_func ("/mercury/first-wait", test_first_wait);
  g_test_add_func ("/mercury/words", test_words);
  g_test_add_func ("/mercury/2011", test_2011);
  g_test_add_func ("/mercury/phases", test_phases);
  g_test_add_func ("/mercury/recurring-ids", test_recurring_ids);
  return g_test_run ();
}
