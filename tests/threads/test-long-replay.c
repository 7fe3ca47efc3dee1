/* A replay that is long enough for another thread to read ahead of it. */
#include "config.h"

#include "analysis/threads/replay.h"
#include "support/test-support.h"

#include <hecscope-writer.h>

#define N_CAPABILITIES 3
#define N_RUNS 90000
#define RUN_LENGTH (2 * HEC_US)

/* A few are so long that they end a batch early. */
static char *
make_message (guint run)
{
  return g_strdup_printf ("%*u", run % 5000 < 8 ? 60000 : (int) (run % 20), run);
}

/* The capabilities take turns, each with a thread of its own that says something in every run. */
static HecLog *
make_log (void)
{
  g_autofree char *path = test_temp_path ("long.eventlog");
  HecscopeWriter *writer = hecscope_writer_new (HECSCOPE_NO_PROCESS_EVENTS);

  hecscope_writer_set_time (writer, 0);
  g_assert_cmpint (hecscope_writer_start_path (writer, path), ==, 0);
  for (guint i = 0; i < N_CAPABILITIES; i++)
    hecscope_thread_create (hecscope_writer_add_cap (writer), "worker");
  for (guint run = 0; run < N_RUNS; run++)
    {
      HecscopeCap *cap = hecscope_writer_get_cap (writer, run % N_CAPABILITIES);
      g_autofree char *message = make_message (run);
      HecTime start = 2 * RUN_LENGTH * (run + 1);

      hecscope_writer_set_time (writer, start);
      hecscope_thread_run (cap, run % N_CAPABILITIES + 1);
      hecscope_message (cap, message);
      hecscope_writer_set_time (writer, start + RUN_LENGTH);
      hecscope_thread_stop (cap, run % N_CAPABILITIES + 1, HECSCOPE_STOP_YIELDING);
    }
  g_assert_cmpint (hecscope_writer_close (writer), ==, 0);
  return test_load (path);
}

static void
add_running (HecLiveThread *thread, const HecStretch *stretch, gpointer total)
{
  if (stretch->state == HEC_THREAD_RUNNING)
    *(HecTime *) total += hec_range_length (stretch->range);
}

/* Returns: (transfer full): a replay that has given the messages of the first @n_runs */
static HecReplay *
play_runs (const HecLog *log, guint n_runs, HecTime *running, HecMonitor *monitor)
{
  const guint8 kinds[HEC_N_EVENT_KINDS] = { [HEC_EVENT_USER_MESSAGE] = TRUE };
  HecReplay *replay = hec_replay_new (
      log, &(HecReplayOptions){ { 0, HEC_TIME_MAX }, add_running, running, kinds }, monitor);

  for (guint run = 0; run < n_runs; run++)
    {
      const HecEvent *event = hec_replay_next (replay);
      g_autofree char *message = make_message (run);

      g_assert_nonnull (event);
      g_assert_cmpmem (event->payload, event->size, message, strlen (message));
      g_assert_cmpuint (hec_replay_get_running (replay, event->capability)->id, ==,
                        run % N_CAPABILITIES + 1);
    }
  return replay;
}

static void
test_whole (void)
{
  g_autoptr (HecLog) log = make_log ();
  HecTime running = 0;
  g_autoptr (HecReplay) replay = play_runs (log, N_RUNS, &running, NULL);

  g_assert_null (hec_replay_next (replay));
  g_assert_true (hec_replay_finish (replay, NULL));
  g_assert_cmpint (running, ==, N_RUNS * RUN_LENGTH);
}

static void
test_abandoned (void)
{
  g_autoptr (HecLog) log = make_log ();

  for (guint n_runs = N_RUNS; n_runs > N_RUNS / 8; n_runs /= 2)
    {
      HecTime running = 0;

      hec_replay_free (play_runs (log, n_runs, &running, NULL));
      g_assert_cmpint (running, ==, (n_runs - 1) * RUN_LENGTH);
    }
}

static void
test_cancelled (void)
{
  g_autoptr (HecLog) log = make_log ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  HecMonitor monitor = { cancellable };
  HecTime running = 0;
  g_autoptr (HecReplay) replay = play_runs (log, N_RUNS / 3, &running, &monitor);

  g_cancellable_cancel (cancellable);
  g_assert_false (hec_replay_finish (replay, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpint (running, <, N_RUNS * RUN_LENGTH);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/long-replay/whole", test_whole);
  g_test_add_func ("/long-replay/abandoned", test_abandoned);
  g_test_add_func ("/long-replay/cancelled", test_cancelled);
  return g_test_run ();
}
