#include "config.h"

#include "analysis/causes/foreign-calls.h"
#include "analysis/threads/history.h"
#include "script.h"

static HecThreads *
threads_of (HecLog *log)
{
  g_autoptr (GError) error = NULL;
  HecThreads *threads = hec_threads_new (log, log->range, NULL, &error);

  g_assert_no_error (error);
  return threads;
}

static HecThread
get (const HecThreads *threads, guint32 id)
{
  g_assert_cmpint (hec_threads_find (threads, id), !=, HEC_NONE);
  return hec_threads_get (threads, hec_threads_find (threads, id));
}

static gsize
find_label (const HecThreads *threads, const char *label)
{
  gsize index = 0;

  while (index < hec_threads_get_count (threads) &&
         g_strcmp0 (hec_log_thread_label (hec_threads_get_log (threads),
                                          hec_threads_get (threads, index).id),
                    label) != 0)
    index++;
  g_assert_cmpuint (index, <, hec_threads_get_count (threads));
  return index;
}

static HecTime
blocked_ms (const HecThreads *threads, const char *label, guint reason)
{
  return (hec_threads_get_blocked_by (threads, find_label (threads, label), reason) + HEC_MS / 2) /
         HEC_MS;
}

static void
assert_running_adds_up (HecLog *log, HecRange range)
{
  g_autoptr (HecThreads) threads = hec_threads_new (log, range, NULL, NULL);
  HecTime of_threads = 0, of_capabilities = 0;
  HecStateTimes totals;

  for (gsize i = 0; i < hec_threads_get_count (threads); i++)
    of_threads += hec_threads_get (threads, i).running;
  for (guint id = 0; id < log->capabilities->len; id++)
    {
      hec_track_totals (hec_log_capability (log, id)->track, range, &totals);
      of_capabilities += totals.time[HEC_STATE_RUNNING];
    }
  g_assert_cmpint (of_threads, ==, of_capabilities);
}

static void
test_contention (void)
{
  g_autoptr (HecLog) log = test_load_reference ("ghc-9.0/contention.eventlog");
  if (log == NULL)
    return;

  g_autoptr (HecThreads) threads = threads_of (log);
  guint n_waiting = 0;
  for (guint i = 0; i < 8; i++)
    {
      g_autofree char *label = g_strdup_printf ("db-worker-%u", i);
      HecTime waited = blocked_ms (threads, label, HEC_STOP_MVAR);

      n_waiting += waited >= 250 && waited <= 258;
    }
  g_assert_cmpuint (n_waiting, ==, 7);
  g_assert_cmpint (blocked_ms (threads, "ffi-sleeper", HEC_STOP_FOREIGN_CALL), ==, 181);
  g_assert_cmpint (blocked_ms (threads, "config-reader-2", HEC_STOP_BLACK_HOLE), ==, 50);
  g_assert_cmpstr (
      hec_log_thread_label (
          log, hec_threads_get_black_hole_owner (threads, find_label (threads, "config-reader-2"))),
      ==, "config-reader-0");
  g_assert_true (hec_threads_get (threads, find_label (threads, "TimerManager")).system);
  g_assert_cmpuint (hec_threads_count_system (threads), ==, 5);

  guint32 reporter = hec_threads_get (threads, find_label (threads, "stm-reporter")).id;
  g_autoptr (HecThreadHistory) history = hec_thread_history_new (threads, reporter, NULL, NULL);
  const HecStretch *retry =
      hec_thread_history_stretch (history, hec_thread_history_find (history, 100 * HEC_MS));
  g_assert_cmpuint (retry->reason, ==, HEC_STOP_STM);
  g_assert_cmpint (hec_range_length (retry->range) / HEC_MS, ==, 272);
}

static void
test_reference_running (void)
{
  g_autofree char *path = test_reference_path ("expected.tsv");
  g_autofree char *text = NULL;
  if (path == NULL)
    return;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_auto (GStrv) lines = g_strsplit (g_strstrip (text), "\n", -1);
  g_assert_cmpuint (g_strv_length (lines), >, 10);
  for (GStrv line = lines + 1; *line != NULL; line++)
    {
      g_auto (GStrv) fields = g_strsplit (*line, "\t", -1);
      g_autoptr (HecLog) log = test_load_reference (fields[0]);

      if (log == NULL)
        return;
      assert_running_adds_up (log, log->range);
    }
}

static void
test_damaged_running (void)
{
  g_autofree char *sample = test_source_path ("data/gc-heavy.eventlog");
  g_autofree char *path = test_temp_path ("damaged.eventlog");
  g_autofree char *whole = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (sample, &whole, &size, NULL));
  for (gint round = 0; round < 40; round++)
    {
      g_autofree char *bytes = g_memdup2 (whole, size);
      gint kept = round % 2 == 0 ? (gint) size : g_test_rand_int_range (8000, (gint) size);

      for (gint i = 0; i < round; i++)
        bytes[g_test_rand_int_range (4000, kept)] = (char) g_test_rand_int ();
      g_assert_true (
          g_file_set_contents_full (path, bytes, kept, G_FILE_SET_CONTENTS_NONE, 0600, NULL));

      g_autoptr (HecLog) log = test_load (path);
      assert_running_adds_up (log, log->range);
      assert_running_adds_up (log, hec_log_clip (log, (HecRange){ 100 * HEC_MS, 400 * HEC_MS }));
    }
}

static void
test_shared_ids (void)
{
  g_autoptr (HecLog) log = script_load (
      "10 0 run 7; 20 1 run 7; 50 0 stop 7 5; 70 1 stop 7 5; 80 0 run 7; 90 0 stop 7 5");
  g_autoptr (HecThreads) threads = threads_of (log);

  g_assert_cmpuint (hec_threads_get_count (threads), ==, 1);
  g_assert_cmpint (get (threads, 7).running, ==, 40 + 50 + 10);
  g_assert_cmpint (get (threads, 7).runnable, ==, HEC_NONE);
  g_assert_cmpint (get (threads, 7).blocked, ==, HEC_NONE);
}

static void
test_lost_capability (void)
{
  g_autofree char *path =
      script_write ("10 0 create 1; 10 0 create 2; 20 0 migrate 2 1; 30 0 run 1; 40 1 run 2;"
                    "50 1 stop 2 7; 60 1 say cut off here; 900 0 stop 1 5");
  g_autofree char *bytes = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  g_assert_true (
      g_file_set_contents (path, bytes, (char *) memmem (bytes, size, "cut off", 7) - bytes, NULL));

  /* What became of thread 2 after the last whole event of its capability is not known. */
  g_autoptr (HecLog) log = test_load (path);
  g_autoptr (HecThreads) threads = threads_of (log);
  g_assert_cmpint (get (threads, 1).running, ==, 870);
  g_assert_cmpint (get (threads, 2).running, ==, 10);
  g_assert_cmpint (get (threads, 2).blocked, ==, 0);
  g_assert_cmpint (get (threads, 2).life.to, ==, 50);
}

static void
test_wakers (void)
{
  g_autoptr (HecLog) log = script_load (
      "5 0 create 1; 10 0 run 1; 20 0 create 2; 30 0 migrate 2 1; 40 1 run 2; 50 1 hole 2 1;"
      "60 0 wake 2 1; 70 1 wake 2 1; 80 1 run 2; 90 1 stop 2 17; 99 0 stop 1 5");
  g_autoptr (HecThreads) threads = threads_of (log);
  g_autoptr (HecThreadHistory) history = hec_thread_history_new (threads, 2, NULL, NULL);
  const HecStretch *wakeup = hec_thread_history_find_wakeup (history, 55);
  gsize index = hec_threads_find (threads, 2);

  g_assert_cmpint (wakeup->cause, ==, 1);
  g_assert_cmpint (wakeup->cause_capability, ==, 0);
  g_assert_cmpint (wakeup->cause_time, ==, 60);
  g_assert_cmpint (wakeup->range.from, ==, 70);
  g_assert_true (hec_thread_history_find_wakeup (history, 85) == wakeup);
  g_assert_cmpint (hec_thread_history_find_wakeup (history, 45)->cause_time, ==, 20);
  g_assert_cmpint (hec_threads_get_black_hole_owner (threads, index), ==, 1);
  g_assert_cmpint (hec_threads_get_blocked_by (threads, index, HEC_STOP_BLACK_HOLE), ==, 20);
  g_assert_cmpint (hec_threads_get_blocked_by (threads, index, HEC_STOP_BLOCKED), ==, 9);
  g_assert_cmpuint (hec_threads_get_main_reason (threads, hec_threads_find (threads, 2)), ==,
                    HEC_STOP_BLACK_HOLE);
}

/* The program ran on two capabilities, and its labels were written before the reader joined. */
static void
test_joined_late (void)
{
  g_autoptr (HecLog) log = test_load_reference ("ecosystem/socket-late-client.eventlog");
  g_autoptr (HecThreads) threads = threads_of (log);

  g_assert_null (hec_log_thread_label (log, 4));
  g_assert_true (get (threads, 4).system);
  g_assert_false (hec_thread_is_system (log, 5));
}

static void
test_foreign_calls (void)
{
  static const HecRange expected[] = {
    { 10000, 50000 },   /* It comes back on the other capability, for no time at all. */
    { 200000, 230000 }, /* A wake-up ends it. */
    { 700000, 900000 }, /* It never comes back. */
  };
  g_autoptr (HecLog) log =
      script_load ("0 0 run 1; 10000 0 stop 1 6; 50000 1 run 1; 50000 1 stop 1 6; 90000 0 run 1;"
                   "100000 0 stop 1 6; 101000 0 run 1;" /* Too short to keep. */
                   "200000 0 stop 1 6; 230000 0 wake 1 0; 300000 0 run 1; 310000 0 stop 1 3;"
                   "400000 0 run 2; 400000 0 label 2 TimerManager; 410000 0 stop 2 6;"
                   "600000 0 run 1; 700000 0 stop 1 6; 900000 1 mark end");
  HecForeignCalls *calls = hec_foreign_calls_new (log, NULL);
  const GArray *first = hec_foreign_calls_get (calls, 0)->items;

  g_assert_cmpuint (first->len, ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < first->len; i++)
    {
      g_assert_cmpint (g_array_index (first, HecRangeSetItem, i).range.from, ==, expected[i].from);
      g_assert_cmpint (g_array_index (first, HecRangeSetItem, i).range.to, ==, expected[i].to);
    }
  g_assert_cmpint (hec_range_set_overlap (hec_foreign_calls_get (calls, 1), log->range), ==, 40000);
  hec_foreign_calls_unref (calls);
}

static void
test_cancel (void)
{
  g_autoptr (HecLog) log = test_load_sample ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (hec_threads_new (log, log->range, &(HecMonitor){ cancellable }, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/threads/contention", test_contention);
  g_test_add_func ("/threads/running/reference", test_reference_running);
  g_test_add_func ("/threads/running/damaged", test_damaged_running);
  g_test_add_func ("/threads/shared-ids", test_shared_ids);
  g_test_add_func ("/threads/lost-capability", test_lost_capability);
  g_test_add_func ("/threads/wakers", test_wakers);
  g_test_add_func ("/threads/joined-late", test_joined_late);
  g_test_add_func ("/threads/foreign-calls", test_foreign_calls);
  g_test_add_func ("/threads/cancel", test_cancel);
  return g_test_run ();
}
