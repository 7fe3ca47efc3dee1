#include "config.h"

#include "events/validate/traces.h"
#include "support/test-support.h"

#include <hecscope-writer.h>

/* Writes one event of a script such as "c1 r1 f1": a letter, then a thread or a task. */
static void
write_step (HecscopeCap *cap, char action, guint id)
{
  switch (action)
    {
    case 'c':
      hecscope_thread_create_with_id (cap, id, NULL);
      break;
    case 'r':
      hecscope_thread_run (cap, id);
      break;
    case 'y':
    case 'f':
      hecscope_thread_stop (
          cap, id, action == 'f' ? HECSCOPE_STOP_FINISHED : (HecscopeStopReason) HEC_STOP_YIELD);
      break;
    case 'm':
      hecscope_thread_migrate (cap, id, 1);
      break;
    case 'n':
      hecscope_spark_thread (cap, id);
      break;
    case 's':
      hecscope_spark (cap, HECSCOPE_SPARK_RUN);
      break;
    case 'C':
      hecscope_task_create (cap, id, 77);
      break;
    case 'M':
      hecscope_task_migrate (cap, id, 1);
      break;
    default:
      hecscope_task_delete (cap, id);
    }
}

/* The events come at 10, 20, 30... ns. */
static HecLog *
load_script (const char *script)
{
  g_autofree char *path = test_temp_path ("script.eventlog");
  g_auto (GStrv) steps = g_strsplit (script, " ", -1);
  HecscopeWriter *writer = hecscope_writer_new (HECSCOPE_NO_PROCESS_EVENTS);

  hecscope_writer_set_time (writer, 0);
  g_assert_cmpint (hecscope_writer_start_path (writer, path), ==, 0);
  HecscopeCap *cap = hecscope_writer_add_cap (writer);
  for (guint i = 0; steps[i] != NULL; i++)
    {
      hecscope_writer_set_time (writer, 10 * (i + 1));
      write_step (cap, steps[i][0], g_ascii_digit_value (steps[i][1]));
    }
  g_assert_cmpint (hecscope_writer_close (writer), ==, 0);
  return test_load (path);
}

/* In each script, the last event and no other breaks the machine. */
static void
test_violations (void)
{
  // clang-format off
  static const struct { const char *machine, *script, *state; } cases[] = {
    { "threads", "r1", "absent" },
    { "threads", "c1 r1 y1 r1 f1 c1", "finished" },
    { "threads", "c1 c2 r1 r2", "queued" },
    { "threadpool", "c1 m1 r1 f1 m1", "absent" },
    { "threadpool", "c1 c1", "present" },
    { "threadrun", "r1 y1 r2 r1", "absent" },
    { "threadrun", "r1 y2", "absent" },
    { "tasks", "C1 D1 C2 C3", "absent" },
    { "tasks", "C1 M1 M1 D2", "absent" },
    { "taskpool", "C1 C2 M1 M1", "present" },
    { "sparks", "r2 y2 n1 r1 y1", "started" },
    { "sparks", "n1 r1 s0 y1 r1 f1 n1", "finished" },
    { "sparks", "n1 r1 s0 r2", "absent" },
  };
  // clang-format on

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (HecLog) log = load_script (cases[i].script);
      g_auto (HecVerdict) verdict = { hec_machine_find (cases[i].machine) };

      g_assert_true (hec_simulate (log, &verdict, 1, NULL, NULL, NULL, NULL));
      g_assert_nonnull (verdict.message);
      g_assert_cmpint (verdict.time, ==, 10 * (strlen (cases[i].script) + 1) / 3);
      g_assert_cmpstr (hec_subject_state_name (verdict.state), ==, cases[i].state);
    }
}

static void
test_sparks_csv (void)
{
  g_autoptr (HecLog) log = load_script ("n1 r1 s0 y1 r1 s0 f1");
  g_autoptr (HecSink) sink = hec_sink_new_in_memory ();
  g_auto (HecVerdict) verdict = { hec_machine_find ("sparks") };

  g_assert_true (hec_trace_write (log, HEC_TRACE_SPARKS_CSV, (HecRange){ 0, HEC_TIME_MAX },
                                  &verdict, sink, NULL, NULL));
  g_assert_cmpstr (sink->text->str, ==,
                   "started,finished,idle,duration\n30,60,10,20\n60,70,0,10\n");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/machines/violations", test_violations);
  g_test_add_func ("/machines/sparks-csv", test_sparks_csv);
  return g_test_run ();
}
