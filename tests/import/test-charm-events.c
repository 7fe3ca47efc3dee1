/* What each kind of record becomes. */
#include "config.h"

#include "import/support.h"

static HecLog *
load_records (const char *records)
{
  g_autofree char *text = g_strconcat ("PROJECTIONS-RECORD\n6 10\n", records, "7 1000\n", NULL);

  put_text ("a.sts", "VERSION 7.0\nPROCESSORS 1\nCHARE 2 Main 2D\nENTRY CHARE 5 go(int a, int b) 2 "
                     "0\nEVENT 8 my phase\nSTAT 1 residual\nEND\n");
  put_text ("a.0.log", text);
  return load_file ("a.sts");
}

static void
assert_events (const HecLog *log, HecEventKind kind, const char *expected)
{
  g_autofree char *found = list_events (log, kind);
  g_assert_cmpstr (found, ==, expected);
}

static void
test_nesting (void)
{
  g_autoptr (HecLog) log =
      load_records ("3 0 9 50 0 0\n2 0 5 100 0 0\n2 0 6 110 0 0\n3 0 99 130 0 0\n2 0 6 140 0 0\n14 "
                    "150 0\n14 160 0\n15 200 0\n15 210 0\n55 a later type\n");

  assert_events (log, HEC_EVENT_RUN_THREAD, "0 100 5\n0 110 6\n0 130 5\n0 140 6\n0 150 5\n");
  g_assert_cmpstr (hec_log_thread_label (log, 5), ==, "Main 2D::go(int a, int b)");
  g_assert_cmpint (time_in (log, 0, HEC_STATE_RUNNING), ==, 50 * HEC_US);
  g_assert_cmpint (time_in (log, 0, HEC_STATE_IDLE), ==, 50 * HEC_US);
  g_assert_cmpint (time_in (log, 0, HEC_STATE_OVERHEAD), ==, 890 * HEC_US);
  g_assert_cmpuint (log->problems->len, ==, 0);
}

static void
test_marks (void)
{
  g_autoptr (HecLog) log = load_records (
      "13 8 20 0 0\n13 9 21 0 0\n28 22 5 hello\n28 23 122 steps done\n26 7 24\n32 25 -1 2.5e-3 0 "
      "1\n1 3 5 30 0 0 96 0\n20 3 5 31 0 0 80 7 4\n1 3 5 32 0 0\n27 5000000000 40\n30 2 50\n");

  assert_events (log, HEC_EVENT_USER_MESSAGE,
                 "0 20 my phase\n0 21 event 9\n0 22 hello\n0 23 2 steps done\n0 24 user value = "
                 "7\n0 25 residual = 2.5e-3\n");
  assert_events (log, HEC_EVENT_SEND, "0 30 5 1 96\n0 31 5 4 80\n");
  assert_events (log, HEC_EVENT_UNSIZED_SEND, "0 32 5 1\n");
  assert_events (log, HEC_EVENT_HEAP_SIZE, "0 40 0 5000000000\n");
  assert_events (log, HEC_EVENT_USER_MARKER, "0 50 end of phase 2\n");
}

/* The outer span is written last, and the second note is on another clock. */
static void
test_spans (void)
{
  g_autoptr (HecLog) log =
      load_records ("98 8 20 1 0 0\n99 8 30 2 0 0\n100 8 50 3 0\n100 8 60 3 0\n14 70 0\n100 8 40 4 "
                    "0\n100 8 80 4 0\n29 85 90 8 4note\n29 7000 7001 8 5other\n");

  assert_events (log, HEC_EVENT_USER_MESSAGE,
                 "0 20 START my phase\n0 30 STOP my phase\n0 40 START 20000 my phase\n0 50 START "
                 "10000 my phase\n0 60 STOP 10000 my phase\n0 70 other\n0 80 STOP 20000 my "
                 "phase\n0 85 START 30000 note\n0 90 STOP 30000 note\n");
  g_assert_cmpint (log->range.to, ==, 1000 * HEC_US);
}

static void
test_memory_by_process (void)
{
  put_text ("a.sts", "PROCESSORS 2\nEND\n");
  put_text ("a.0.log", "PROJECTIONS-RECORD\n27 100 5\n7 10\n");
  put_text ("a.1.log", "PROJECTIONS-RECORD\n27 300 6\n7 10\n");

  g_autoptr (HecLog) log = load_file ("a.sts");
  g_assert_cmpuint (log->processes->len, ==, 2);
  g_assert_cmpint (hec_series_max (hec_log_process (log, 0)->heap[HEC_HEAP_SIZE], log->range), ==,
                   100);
  g_assert_cmpint (hec_series_max (hec_log_process (log, 1)->heap[HEC_HEAP_SIZE], log->range), ==,
                   300);
}

/* By time alone, the idle period would begin before the execution that precedes it. */
static void
test_projector_ties (void)
{
  put_text ("a.0.charm.log", "PROJECTOR-RECORD: 0.charm\n6 0.000001 0 3 28 0 0\n2 0.000010 3 28 0 "
                             "0 2 0 5\n3 0.000010 0 3 50 0 2 0 5\n7 4096.000003 3 70 0 0 0\n");
  put_text ("a.0.machine.log", "PROJECTOR-RECORD: 0.machine\n7 0.000010 2 26 2 48 0 1 0\n6 "
                               "0.000010 2 70 0 0 1 0\n7 0.000030 0 2 90 0 1 0\n");

  g_autoptr (HecLog) log = load_file ("a.0.machine.log");
  g_assert_cmpint (time_in (log, 0, HEC_STATE_IDLE), ==, 20 * HEC_US);
  g_assert_cmpint (log->range.to, ==, 4096 * HEC_SECOND + 3 * HEC_US);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/charm/events/nesting", test_nesting);
  g_test_add_func ("/charm/events/marks", test_marks);
  g_test_add_func ("/charm/events/spans", test_spans);
  g_test_add_func ("/charm/events/memory-by-process", test_memory_by_process);
  g_test_add_func ("/charm/events/projector-ties", test_projector_ties);
  return g_test_run ();
}
