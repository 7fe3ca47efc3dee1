#include "render/lanes/lanes.h"
#include "render/timeline/lane.h"
#include "runtimes/support.h"

static void
test_case (void)
{
  g_autofree char *path = test_source_path ("tests/logs/cases/perf-counters.eventlog");
  g_autoptr (HecLog) log = test_load (path);

  assert_report (log, "counters", WHOLE_RUN,
                 "1,cache-misses,counter,0,1,501,,\n"
                 "1,cache-misses,counter,1,1,701,,\n"
                 "2,sys_futex,tracepoint,0,1,1,,\n");
  assert_report (log, "counters", (HecRange){ 2001, 5000 }, "2,sys_futex,tracepoint,0,1,1,,\n");
  assert_report (log, "counters", (HecRange){ 5000, 9000 }, "1,cache-misses,counter,1,1,701,,\n");

  g_auto (Picture) picture = picture_new (log, WHOLE_RUN);
  HecLane *lane = hec_timeline_find_lane (picture.timeline, "counters");
  HecRect rect;

  g_assert_cmpstr (lane->name, ==, "cache-misses");
  g_assert_true (hec_timeline_get_lane_rect (picture.timeline, lane, &rect));
  assert_tooltip (&picture, 6000, rect.y + 5, "Cap 1: 0/s, 701 so far");
  assert_tooltip (&picture, 3000, picture_y (&picture, 0, 1.3), "sys_futex");
  g_assert_cmphex (picture_color (&picture, 1500, rect.y + rect.height - 2), ==,
                   hec_theme_category (hec_timeline_get_theme (picture.timeline), 0));
  g_assert_cmphex (picture_color (&picture, 4500, rect.y + rect.height - 2), ==,
                   hec_theme_category (hec_timeline_get_theme (picture.timeline), 1));
}

/* A callback's task shares its caller's kernel thread, and a task's id is used again. */
static void
test_tasks (void)
{
  HecscopeWriter *writer = script_start ("perf", 3);

  hecscope_task_create (at (writer, 10, 0), 0xA, 77);
  hecscope_perf_counter (writer, 1, 77, 0);
  hecscope_task_create (at (writer, 20, 1), 0xB, 77);
  hecscope_perf_counter (writer, 1, 77, 9);
  hecscope_task_delete (at (writer, 30, 1), 0xB);
  hecscope_perf_counter (writer, 1, 77, 99);
  hecscope_task_delete (at (writer, 40, 0), 0xA);
  hecscope_task_create (at (writer, 50, 2), 0xA, 78);
  hecscope_perf_counter (writer, 1, 77, 999);
  hecscope_perf_counter (writer, 1, 78, 9999);
  hecscope_perf_tracepoint (writer, 5, 79);
  hecscope_perf_name (writer, 1, "named\nlate");

  g_autoptr (HecLog) log = script_finish (writer, "perf");
  assert_report (log, "counters", WHOLE_RUN,
                 "1,named\\nlate,counter,,1,1000,,\n"
                 "1,named\\nlate,counter,0,2,101,,\n"
                 "1,named\\nlate,counter,1,1,10,,\n"
                 "1,named\\nlate,counter,2,1,10000,,\n"
                 "5,perf event 5,tracepoint,,1,1,,\n");

  g_auto (Picture) picture = picture_new (log, WHOLE_RUN);
  g_assert_nonnull (hec_timeline_find_lane (picture.timeline, "other-marks"));
}

static void
test_plain_ghc (void)
{
  g_autoptr (HecLog) log = test_load_sample ();
  g_auto (Picture) picture = picture_new (log, WHOLE_RUN);

  g_assert_false (hec_log_has_annotations (log));
  g_assert_null (hec_timeline_find_lane (picture.timeline, "strips"));
  for (const HecReport *const *report = hec_report_list (); *report != NULL; report++)
    if ((*report)->absence != NULL)
      assert_report (log, (*report)->name, WHOLE_RUN, "");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/perf/case", test_case);
  g_test_add_func ("/perf/tasks", test_tasks);
  g_test_add_func ("/perf/plain-ghc", test_plain_ghc);
  return g_test_run ();
}
