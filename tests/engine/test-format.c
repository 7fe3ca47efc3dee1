/* Real logs of every release, and the corners of the format that they do not reach. */

#include "config.h"

#include "engine/checks.h"

static void
test_reference_table (void)
{
  g_autofree char *path = test_reference_path ("expected.tsv");
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  if (path == NULL)
    return;
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  lines = g_strsplit (g_strchomp (text), "\n", -1);
  g_assert_cmpuint (g_strv_length (lines), >, 1);

  for (char **line = lines + 1; *line != NULL; line++)
    {
      g_autofree char *name = g_strndup (*line, strcspn (*line, "\t"));
      g_autoptr (HecLog) log = test_load_reference (name);

      if (log == NULL)
        return;

      g_autoptr (GArray) events = list_events (log, NULL);
      g_autofree char *row = g_strdup_printf (
          "%s\t%u\t%" G_GINT64_FORMAT "\t%" G_GINT64_FORMAT "\t%" G_GUINT64_FORMAT, name,
          events->len, log->range.to, time_in_state (log, HEC_NONE, HEC_STATE_RUNNING),
          hec_reader_count (log->reader, HEC_EVENT_GC_STATS));

      g_assert_cmpstr (row, ==, *line);
      g_assert_cmpuint (log->n_events, ==, events->len);
      g_assert_cmpuint (log->problems->len, ==,
                        strstr (name, "killed") != NULL || strstr (name, "-part") != NULL);
    }
}

static void
test_sample (void)
{
  g_autoptr (HecLog) log = test_load_sample ();
  const HecCollection *longest =
      hec_log_collection (log, hec_log_count_collections_before (log, 334693863));

  g_assert_cmpuint (log->collections->len, ==, 183);
  g_assert_cmpint (time_in_state (log, HEC_NONE, HEC_STATE_RUNNING), ==, 497119306);
  g_assert_cmpint (longest->start - longest->request, ==, 10255);
  g_assert_cmpint (longest->end - longest->start, ==, 50133584);
  g_assert_cmpint (longest->generation, ==, 1);
  g_assert_cmpstr (hec_log_process (log, 0)->runtime, ==, "GHC-9.0.2 rts_thr_l");
}

static void
test_unknown_and_longer_types (void)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  g_autoptr (HecLog) log = NULL;
  gsize block;

  raw_header_begin (bytes);
  raw_declare (bytes, 500, 3, HEC_NONE);
  raw_declare (bytes, 501, HEC_VARIABLE_SIZE, HEC_NONE);
  raw_declare (bytes, 502, 6, HEC_EVENT_RUN_THREAD);
  raw_declare (bytes, HEC_EVENT_RUN_THREAD, 12, HEC_NONE);
  raw_declare (bytes, HEC_EVENT_STOP_THREAD, 14, HEC_NONE);
  raw_declare (bytes, HEC_EVENT_GC_STATS, 4, HEC_NONE);
  raw_declare (bytes, HEC_EVENT_THREAD_LABEL, HEC_VARIABLE_SIZE, HEC_NONE);
  raw_declare (bytes, HEC_EVENT_BLOCK_MARKER, 14, HEC_NONE);
  raw_header_end (bytes);

  block = raw_block_begin (bytes, 0, 0);
  raw_event (bytes, 500, 10, "21", 1, 2);
  raw_event (bytes, HEC_EVENT_RUN_THREAD, 100, "444", 7, 1, 2);
  raw_event (bytes, 501, 110, "s", "");
  raw_event (bytes, HEC_EVENT_THREAD_LABEL, 115, "s", "ab");
  raw_event (bytes, HEC_EVENT_GC_STATS, 120, "4", 0);
  raw_event (bytes, HEC_EVENT_STOP_THREAD, 130, "4244", 7, 3, 0, 0);
  raw_event (bytes, 502, 200, "42", 8, 0);
  raw_event (bytes, HEC_EVENT_STOP_THREAD, 205, "4244", 8, 3, 0, 0);
  raw_block_end (bytes, block, 205);
  raw_log_end (bytes);

  log = raw_load (bytes);
  g_assert_cmpuint (log->problems->len, ==, 0);
  g_assert_cmpuint (log->n_events, ==, 8);
  g_assert_cmpuint (hec_reader_count (log->reader, HEC_EVENT_UNKNOWN), ==, 4);
  g_assert_cmpint (time_in_state (log, 0, HEC_STATE_RUNNING), ==, 35);
}

static void
test_shifted_stop_codes (void)
{
  static const int codes[][2] = { { 7, HEC_STOP_MVAR },
                                  { 8, HEC_STOP_MVAR_READ },
                                  { 9, HEC_STOP_BLACK_HOLE },
                                  { 13, HEC_STOP_STM },
                                  { 19, HEC_STOP_THROW_TO } };
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  g_autoptr (HecLog) log = NULL;
  gsize block;

  raw_header_begin (bytes);
  raw_declare_usual (bytes);
  raw_declare (bytes, HEC_EVENT_USER_MARKER, HEC_VARIABLE_SIZE, HEC_NONE);
  raw_header_end (bytes);
  block = raw_block_begin (bytes, 0, 0);
  for (HecTime i = 0; i < (HecTime) G_N_ELEMENTS (codes); i++)
    {
      raw_event (bytes, HEC_EVENT_RUN_THREAD, 10 * i + 1, "4", 1);
      raw_event (bytes, HEC_EVENT_STOP_THREAD, 10 * i + 5, "424", 1, codes[i][0], 0);
    }
  raw_block_end (bytes, block, 100);

  log = raw_load (bytes);
  for (HecTime i = 0; i < (HecTime) G_N_ELEMENTS (codes); i++)
    {
      HecInterval run;

      g_assert_true (hec_track_interval_at (hec_log_capability (log, 0)->track, 10 * i + 2, &run));
      g_assert_cmpint (run.stop_reason, ==, codes[i][1]);
    }
}

static void
test_wrapped_info_table (void)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  g_autofree char *type = g_strnfill (70000, 'a');
  g_autoptr (HecLog) log = NULL;
  gsize block;

  raw_header_begin (bytes);
  raw_declare_usual (bytes);
  raw_declare (bytes, HEC_EVENT_INFO_TABLE, HEC_VARIABLE_SIZE, HEC_NONE);
  raw_header_end (bytes);
  block = raw_block_begin (bytes, RAW_GLOBAL, 0);
  raw_event (bytes, HEC_EVENT_INFO_TABLE, 5, "8s1s1s1111", (guint64) 1, "n", 0, "1", 0, type, 0, 0,
             0, 0);
  raw_event (bytes, HEC_EVENT_USER_MESSAGE, 9, "s", "after");
  raw_block_end (bytes, block, 9);
  raw_log_end (bytes);

  log = raw_load (bytes);
  g_assert_cmpuint (log->problems->len, ==, 0);
  g_assert_cmpuint (log->n_events, ==, 2);
}

static void
test_last_label_wins (void)
{
  g_autoptr (GByteArray) bytes = raw_log_new ();
  g_autoptr (HecLog) log = NULL;
  gsize block = raw_block_begin (bytes, 0, 0);

  raw_event (bytes, HEC_EVENT_THREAD_LABEL, 10, "4s", 1, "first");
  raw_event (bytes, HEC_EVENT_THREAD_LABEL, 30, "4s", 1, "last");
  raw_event (bytes, HEC_EVENT_THREAD_LABEL, 31, "4s", G_MAXUINT32, "caf\xE9");
  raw_block_end (bytes, block, 40);
  block = raw_block_begin (bytes, 1, 0);
  raw_event (bytes, HEC_EVENT_THREAD_LABEL, 20, "4s", 1, "second");
  raw_block_end (bytes, block, 40);

  log = raw_load (bytes);
  g_assert_cmpstr (hec_log_thread_label (log, 1), ==, "last");
  g_assert_cmpstr (hec_log_thread_label (log, G_MAXUINT32), ==, "caf\xEF\xBF\xBD");
  g_assert_null (hec_log_thread_label (log, 2));
}

static void
test_pause_stops_one_process (void)
{
  g_autoptr (GByteArray) bytes = raw_log_new ();
  g_autoptr (HecLog) log = NULL;
  gsize block = raw_block_begin (bytes, RAW_GLOBAL, 0);

  for (int id = 0; id < 3; id++)
    {
      raw_event (bytes, HEC_EVENT_CAPSET_CREATE, 0, "42", 10 + id / 2, 2);
      raw_event (bytes, HEC_EVENT_CAPSET_ASSIGN_CAP, 0, "42", 10 + id / 2, id);
    }
  raw_block_end (bytes, block, 0);
  block = raw_block_begin (bytes, 0, 0);
  raw_run (bytes, 1, 1, 10);
  raw_event (bytes, HEC_EVENT_GC_START, 10, "");
  raw_gc_stats (bytes, 50, 0, 1);
  raw_event (bytes, HEC_EVENT_GC_END, 50, "");
  raw_block_end (bytes, block, 50);
  raw_log_end (bytes);

  log = raw_load (bytes);
  g_assert_cmpuint (log->processes->len, ==, 2);
  g_assert_cmpint (time_in_state (log, 0, HEC_STATE_GC_WORK), ==, 40);
  g_assert_cmpint (time_in_state (log, 1, HEC_STATE_GC_WAIT), ==, 40);
  g_assert_cmpint (time_in_state (log, 2, HEC_STATE_IDLE), ==, 50);
}

static void
test_forked_child (void)
{
  g_autoptr (GByteArray) bytes = raw_log_new ();
  g_autoptr (HecLog) log = NULL;
  const HecTime start = 920 * HEC_SECOND;
  gsize block = raw_block_begin (bytes, 0, 0);

  raw_run (bytes, 9, start, start + 500);
  raw_block_end (bytes, block, start + 600);
  raw_log_end (bytes);

  log = raw_load (bytes);
  g_assert_cmpuint (log->problems->len, ==, 0);
  g_assert_cmpint (log->range.from, ==, start);
  g_assert_cmpint (time_in_state (log, 0, HEC_STATE_IDLE), ==, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/format/reference-table", test_reference_table);
  g_test_add_func ("/format/sample", test_sample);
  g_test_add_func ("/format/unknown-and-longer-types", test_unknown_and_longer_types);
  g_test_add_func ("/format/shifted-stop-codes", test_shifted_stop_codes);
  g_test_add_func ("/format/wrapped-info-table", test_wrapped_info_table);
  g_test_add_func ("/format/last-label-wins", test_last_label_wins);
  g_test_add_func ("/format/pause-stops-one-process", test_pause_stops_one_process);
  g_test_add_func ("/format/forked-child", test_forked_child);
  return g_test_run ();
}
