#include "render/timeline/lane.h"
#include "rewrite/merge-logs.h"
#include "runtimes/support.h"

#define RFORK 0x55
#define CONNECT 0x56
#define HEAD 0x58
#define PORT 3

/* As in Eden, both machines number their threads and processes from 1, and only receiving is
 * logged on a capability. */
static HecscopeWriter *
start_machine (const char *name, int machine, HecTime time)
{
  HecscopeWriter *writer = script_start (name, 1);

  emit (at (writer, 0, HECSCOPE_GLOBAL), HEC_EVENT_CREATE_MACHINE, "28", machine, 0);
  emit (at (writer, time, HECSCOPE_GLOBAL), HEC_EVENT_CREATE_PROCESS, "4", 1);
  hecscope_thread_create_with_id (at (writer, time, 0), 1, NULL);
  emit (at (writer, time, 0), HEC_EVENT_ASSIGN_THREAD_TO_PROCESS, "44", 1, 1);
  return writer;
}

static void
send_to (HecscopeWriter *writer, HecTime time, int tag, int machine)
{
  emit (at (writer, time, HECSCOPE_GLOBAL), HEC_EVENT_SEND_MESSAGE, "144244", tag, 1, 1, machine, 1,
        PORT);
}

static void
receive_from (HecscopeWriter *writer, HecTime time, int tag, int machine, int size)
{
  emit (at (writer, time - 100, 0), HEC_EVENT_EDEN_START_RECEIVE, "");
  emit (at (writer, time, 0), HEC_EVENT_RECEIVE_MESSAGE, "1442444", tag, 1, PORT, machine, 1, 1,
        size);
  emit (at (writer, time + 100, 0), HEC_EVENT_EDEN_END_RECEIVE, "");
}

static HecLog *
write_first (void)
{
  HecscopeWriter *writer = start_machine ("1.eventlog", 1, 100);

  hecscope_thread_run (at (writer, 200, 0), 1);
  send_to (writer, 1000, RFORK, 2);
  send_to (writer, 1200, CONNECT, 2);
  hecscope_thread_stop (at (writer, 1500, 0), 1, HECSCOPE_STOP_RESULT);
  receive_from (writer, 6000, HEAD, 2, 10);
  receive_from (writer, 8000, HEAD, 2, 20);
  emit (at (writer, 10000, HECSCOPE_GLOBAL), HEC_EVENT_KILL_MACHINE, "2", 1);
  return script_finish (writer, "1.eventlog");
}

static HecLog *
write_second (void)
{
  HecscopeWriter *writer = start_machine ("2.eventlog", 2, 1800);

  receive_from (writer, 2000, RFORK, 1, 38);
  hecscope_thread_run (at (writer, 2500, 0), 1);
  send_to (writer, 4000, HEAD, 1);
  send_to (writer, 5000, HEAD, 1);
  hecscope_thread_stop (at (writer, 5500, 0), 1, HECSCOPE_STOP_FINISHED);
  emit (at (writer, 5600, HECSCOPE_GLOBAL), HEC_EVENT_KILL_PROCESS, "4", 1);
  emit (at (writer, 9000, HECSCOPE_GLOBAL), HEC_EVENT_KILL_MACHINE, "2", 2);
  return script_finish (writer, "2.eventlog");
}

static void
test_one_machine (void)
{
  g_autoptr (HecLog) log = write_first ();
  g_auto (Picture) picture = picture_new (log, WHOLE_RUN);

  assert_report (log, "machines", WHOLE_RUN, "1,0,0,10000,1300,400,1,2,2\n");
  assert_report (log, "messages", WHOLE_RUN,
                 "1,1,2,1,3,RFork,0,1,,,\n"
                 "1,1,2,1,3,Connect,0,1,,,\n"
                 "2,1,1,1,3,Head,0,2,30,,\n");
  assert_tooltip (&picture, 1000, picture_y (&picture, 0, 1.3), "Message sent");
  assert_tooltip (&picture, 6080, picture_y (&picture, 0, 1.3), "Receiving");
}

/* The second machine comes first, so a machine's number is not its place. */
static void
test_merged (void)
{
  g_autoptr (HecLog) first = write_first ();
  g_autoptr (HecLog) second = write_second ();
  g_autofree char *path = test_temp_path ("merged.eventlog");

  g_assert_true (hec_merge_logs ((HecLog *[]){ second, first }, 2, path, FALSE, NULL, NULL, NULL));

  g_autoptr (HecLog) log = test_load (path);
  assert_report (log, "machines", WHOLE_RUN,
                 "2,0,0,9000,3000,200,1,2,1\n1,1,0,10000,1300,400,1,2,2\n");
  assert_report (log, "processes", WHOLE_RUN,
                 "2,1,1800,3800,3000,1,2,1\n1,1,100,9900,1300,1,2,2\n");
  assert_report (log, "messages", WHOLE_RUN,
                 "1,1,2,1,3,RFork,0,1,38,1000,1000\n"
                 "1,1,2,1,3,Connect,0,1,,,\n"
                 "2,1,1,1,3,Head,0,2,30,2500,3000\n");
  assert_report (log, "messages", (HecRange){ 4500, 5500 }, "2,1,1,1,3,Head,0,1,20,3000,3000\n");

  /* Only the middle of the last message is in view. */
  g_auto (Picture) picture = picture_new (log, (HecRange){ 6400, 6600 });
  double y = (picture_y (&picture, 0, 0.75) + picture_y (&picture, 1, 0.25)) / 2;

  assert_tooltip (&picture, 6500, y, "Head message from machine 2, process 1 to machine 1");
  assert_tooltip (&picture, 6500, y, "Size: 20");
  g_assert_cmphex (picture_color (&picture, 6500, y), !=, picture_color (&picture, 6550, y));
  g_assert_cmpstr (hec_timeline_find_lane (picture.timeline, "processes")->name, ==, "Machine 2");
}

/* The counts are those of ghc-events: 105 sent, 102 received and 205 local. */
static void
test_real_log (void)
{
  g_autoptr (HecLog) log = test_load_reference ("public/mdlLogMPI1.eventlog");
  if (log == NULL)
    return;

  g_autoptr (HecTable) machines = report_new (log, "machines");
  g_autoptr (HecTable) processes = report_new (log, "processes");

  g_assert_cmpint (sum_column (machines, "sent"), ==, 105 + 205);
  g_assert_cmpint (sum_column (machines, "received"), ==, 102 + 205);
  g_assert_cmpuint (hec_table_get_n_rows (processes), ==, 3);
  g_assert_cmpint (sum_column (processes, "threads"), ==, 7);
  g_assert_cmpint (sum_column (processes, "running_ns"), ==, sum_column (machines, "running_ns"));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/eden/one-machine", test_one_machine);
  g_test_add_func ("/eden/merged", test_merged);
  g_test_add_func ("/eden/real-log", test_real_log);
  return g_test_run ();
}
