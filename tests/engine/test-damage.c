/* Damage loses only the damaged part, and is said. */

#include "config.h"

#include "engine/checks.h"

#define SMALL_LOG "tests/data/small.eventlog"
#define SMALL_LOG_EVENTS 567 /* As ghc-events counts them. */

static void
test_cut_everywhere (void)
{
  g_autoptr (GByteArray) bytes = raw_read (SMALL_LOG);
  g_autoptr (HecLog) whole = raw_load (bytes);
  g_autoptr (GArray) events = list_events (whole, NULL);
  g_autofree guint8 *ends_event = g_new0 (guint8, bytes->len + 1);
  gsize header_size = g_bytes_get_size (((HecHeader *) whole->reader->headers->pdata[0])->bytes);
  g_autofree char *path = raw_save (bytes, bytes->len);
  guint expected = events->len;

  g_assert_cmpuint (events->len, ==, SMALL_LOG_EVENTS);
  for (guint i = 0; i < events->len; i++)
    {
      const HecEvent *event = &g_array_index (events, HecEvent, i);
      ends_event[event->offset + event->size +
                 (hec_event_get_type (event)->size == HEC_VARIABLE_SIZE ? 12 : 10)] = TRUE;
    }

  for (gsize size = bytes->len; size-- > 0;)
    {
      g_autoptr (HecLog) log = NULL;

      expected -= ends_event[size + 1];

      /* The first events show every way to cut one, so only some of the rest are tried. */
      if (!g_test_thorough () && size % 7 != 0 &&
          (size + 100 < header_size || size > header_size + 400) && size + 100 < bytes->len)
        continue;
      g_assert_cmpint (truncate (path, (off_t) size), ==, 0);
      if (size < header_size)
        {
          assert_refused (path, size > 0 ? "ends inside its header" : "empty");
          continue;
        }
      log = test_load (path);
      g_assert_cmpuint (log->n_events, ==, expected);
      only_problem (log, size < header_size + 24 ? HEC_PROBLEM_NO_EVENTS : HEC_PROBLEM_TRUNCATED);
    }
}

/* An id can change to that of a type which is longer by exactly the next event or two. The log is
 * then as sound as any, and nothing can tell. */
static gboolean
is_in_id (const GArray *events, goffset offset)
{
  for (guint i = 0; i < events->len; i++)
    if (g_array_index (events, HecEvent, i).offset + 1 == offset)
      return TRUE;
  return FALSE;
}

static void
assert_others_whole (const HecLog *whole, const HecLog *damaged, goffset offset)
{
  for (guint i = 0; i < whole->reader->streams->len; i++)
    {
      const HecStream *was = g_ptr_array_index (whole->reader->streams, i);
      const HecStream *is = hec_reader_stream (damaged->reader, was->capability);
      const HecBlock *block = hec_stream_last_block (was);

      for (guint kind = 0;
           kind < HEC_N_EVENT_KINDS && (offset < block->start - 24 || offset >= block->end); kind++)
        g_assert_cmpuint (is->counts[kind], >=, was->counts[kind]);
    }
}

static void
test_flipped_bytes (void)
{
  g_autoptr (GByteArray) bytes = raw_read (SMALL_LOG);
  g_autoptr (HecLog) whole = raw_load (bytes);
  g_autoptr (GArray) originals = list_events (whole, NULL);
  gint32 header_size =
      (gint32) g_bytes_get_size (((HecHeader *) whole->reader->headers->pdata[0])->bytes);

  for (int round = 0; round < (g_test_thorough () ? 3000 : 700); round++)
    {
      gint32 offset = g_test_rand_int_range (header_size, (gint32) bytes->len);
      guint8 flip =
          g_test_rand_bit () ? 1 << g_test_rand_int_range (0, 8) : g_test_rand_int_range (1, 256);
      g_autoptr (HecLog) log = NULL;
      g_autoptr (GArray) events = NULL;

      bytes->data[offset] ^= flip;
      log = raw_load (bytes);
      events = list_events (log, NULL);
      bytes->data[offset] ^= flip;

      g_assert_cmpuint (events->len, ==, log->n_events);
      if (log->n_events < SMALL_LOG_EVENTS && log->problems->len == 0 &&
          !is_in_id (originals, offset))
        g_error ("flipping byte %d by %d silently loses events", offset, flip);
      g_assert_true (log->n_events + 5 >= SMALL_LOG_EVENTS || log->problems->len > 0);
      assert_others_whole (whole, log, offset);
    }
}

/* Three blocks of capability 0, each with a run of 1 s; and after each, one of capability 1. */
static GByteArray *
six_blocks (gsize markers[6])
{
  GByteArray *bytes = raw_log_new ();

  for (int i = 0; i < 6; i++)
    {
      HecTime from = i / 2 * (2 * HEC_SECOND);

      markers[i] = raw_block_begin (bytes, i % 2, from);
      raw_run (bytes, i + 1, from + 1, from + 1 + HEC_SECOND);
      raw_event (bytes, HEC_EVENT_USER_MESSAGE, from + 2 * HEC_SECOND, "s", "hello");
      raw_block_end (bytes, markers[i], from + 2 * HEC_SECOND);
    }
  raw_log_end (bytes);
  return bytes;
}

static void
test_wrong_block_size (void)
{
  static const guint32 sizes[] = { 0, 23, 24, 38, 50, 90, 200, 0x7FFFFFFF };

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      gsize markers[6];
      g_autoptr (GByteArray) bytes = six_blocks (markers);
      guint32 size = GUINT32_TO_BE (sizes[i]);
      g_autoptr (HecLog) log = NULL;

      memcpy (bytes->data + markers[2] + 10, &size, sizeof size);
      log = raw_load (bytes);
      g_assert_cmpint (only_problem (log, HEC_PROBLEM_BLOCK_SIZE)->offset, ==,
                       (goffset) markers[2]);
      g_assert_cmpuint (log->n_events, ==, 18);
      g_assert_cmpint (time_in_state (log, 0, HEC_STATE_RUNNING), ==, 3 * HEC_SECOND);
    }
}

static void
test_lost_block_is_unknown (void)
{
  static const guint8 fills[] = { 0x00, 0xAB, 0xFF };

  for (gsize i = 0; i < G_N_ELEMENTS (fills); i++)
    {
      gsize markers[6];
      g_autoptr (GByteArray) bytes = six_blocks (markers);
      g_autoptr (HecLog) log = NULL;

      memset (bytes->data + markers[2], fills[i], markers[3] - markers[2]);
      log = raw_load (bytes);
      g_assert_cmpint (
          only_problem (log, fills[i] == 0 ? HEC_PROBLEM_ZERO_FILL : HEC_PROBLEM_GARBAGE)->offset,
          ==, (goffset) markers[2]);
      g_assert_cmpuint (log->n_events, ==, 15);
      g_assert_cmpint (time_in_state (log, 0, HEC_STATE_UNKNOWN), ==, 2 * HEC_SECOND + 1);
      g_assert_cmpint (time_in_state (log, 1, HEC_STATE_UNKNOWN), ==, 0);
      g_assert_cmpint (time_in_state (log, 1, HEC_STATE_RUNNING), ==, 3 * HEC_SECOND);
    }
}

static void
test_unflushed_is_unknown (void)
{
  gsize markers[6];
  g_autoptr (GByteArray) bytes = six_blocks (markers);
  g_autoptr (HecLog) log = raw_load (g_byte_array_set_size (bytes, markers[5]));

  only_problem (log, HEC_PROBLEM_TRUNCATED);
  g_assert_cmpint (time_in_state (log, 0, HEC_STATE_UNKNOWN), ==, 0);
  g_assert_cmpint (time_in_state (log, 1, HEC_STATE_UNKNOWN), ==, 2 * HEC_SECOND);
}

static void
test_time_out_of_line (void)
{
  static const HecTime wrong[] = { 5, 900 * HEC_MS, 9000 * HEC_SECOND };

  for (gsize i = 0; i < G_N_ELEMENTS (wrong); i++)
    {
      g_autoptr (GByteArray) bytes = raw_log_new ();
      gsize block = raw_block_begin (bytes, 0, 0);
      g_autoptr (HecLog) log = NULL;

      raw_run (bytes, 1, 20 * HEC_MS, 21 * HEC_MS);
      raw_run (bytes, 2, wrong[i], 22 * HEC_MS);
      raw_run (bytes, 3, 30 * HEC_MS, HEC_SECOND);
      raw_block_end (bytes, block, HEC_SECOND);
      raw_log_end (bytes);

      log = raw_load (bytes);
      only_problem (log, HEC_PROBLEM_TIMESTAMP);
      g_assert_cmpint (log->range.to, ==, HEC_SECOND);
      g_assert_cmpint (time_in_state (log, 0, HEC_STATE_RUNNING), ==, 972 * HEC_MS);
    }
}

/* GHC stamps a gc-start, finds its buffer full, and opens the next block after a slow write. */
static GByteArray *
flush_at_gc_start (gboolean after_garbage)
{
  GByteArray *bytes = raw_log_new ();
  gsize block = raw_block_begin (bytes, 0, 0);

  raw_run (bytes, 1, HEC_MS, 100 * HEC_MS);
  raw_block_end (bytes, block, 101 * HEC_MS);
  if (after_garbage)
    raw_put (bytes, "s", "not an event at all");

  block = raw_block_begin (bytes, 0, 106 * HEC_MS);
  raw_event (bytes, HEC_EVENT_GC_START, 101 * HEC_MS, "");
  raw_event (bytes, HEC_EVENT_GC_END, 110 * HEC_MS, "");
  raw_run (bytes, 1, 110 * HEC_MS, HEC_SECOND);
  raw_block_end (bytes, block, HEC_SECOND);
  raw_log_end (bytes);
  return bytes;
}

static void
test_flush_at_gc_start (gconstpointer after_garbage)
{
  g_autoptr (GByteArray) bytes = flush_at_gc_start (after_garbage != NULL);
  g_autoptr (HecLog) log = raw_load (bytes);

  if (after_garbage != NULL)
    only_problem (log, HEC_PROBLEM_GARBAGE);
  else
    g_assert_cmpuint (log->problems->len, ==, 0);
  g_assert_cmpuint (log->collections->len, ==, 1);
  g_assert_cmpint (hec_log_collection (log, 0)->start, ==, 101 * HEC_MS);
  g_assert_cmpint (time_in_state (log, 0, HEC_STATE_RUNNING), ==, 989 * HEC_MS);
}

static void
test_wrong_capability (void)
{
  g_autoptr (GByteArray) bytes = raw_read (SMALL_LOG);
  g_autoptr (HecLog) whole = raw_load (bytes);
  goffset start = hec_stream_block (hec_reader_stream (whole->reader, 1), 0)->start;
  g_autoptr (HecLog) log = NULL;

  bytes->data[start - 1] = 65;
  log = raw_load (bytes);
  g_assert_cmpint (only_problem (log, HEC_PROBLEM_GARBAGE)->offset, ==, start - 24);

  /* Whose block it was cannot be known, and a lane for capability 65 would be invented. */
  g_assert_cmpuint (log->capabilities->len, ==, whole->capabilities->len);
  g_assert_cmpint (time_in_state (log, 1, HEC_STATE_RUNNING), ==, 0);
  assert_others_whole (whole, log, start);
}

static void
test_repeats_are_counted (void)
{
  g_autoptr (GByteArray) bytes = raw_log_new ();
  gsize block = raw_block_begin (bytes, 0, 0);
  g_autoptr (HecLog) log = NULL;
  guint64 total = 0;

  for (int i = 1; i <= 1001; i++)
    raw_event (bytes, HEC_EVENT_RUN_THREAD, i, "4", i);
  raw_block_end (bytes, block, 2000);
  raw_log_end (bytes);

  log = raw_load (bytes);
  g_assert_cmpuint (log->problems->len, <, 10);
  for (guint i = 0; i < log->problems->len; i++)
    total += g_array_index (log->problems, HecProblem, i).count;
  g_assert_cmpuint (total, ==, 1000);
}

/* As GHC 9.0 writes it: a stray marker before each header, even the first. */
static void
test_stray_markers (void)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  g_autoptr (HecLog) log = NULL;

  for (HecTime time = 0; time < 2000; time += 1000)
    {
      g_autoptr (GByteArray) header = raw_log_new ();
      gsize block;

      raw_block_end (bytes, raw_block_begin (bytes, RAW_GLOBAL, time), time);
      g_byte_array_append (bytes, header->data, header->len);
      block = raw_block_begin (bytes, 0, time);
      raw_run (bytes, 1, time + 1, time + 401);
      raw_block_end (bytes, block, time + 500);
      raw_log_end (bytes);
    }

  log = raw_load (bytes);
  g_assert_cmpuint (log->problems->len, ==, 0);
  g_assert_cmpint (time_in_state (log, 0, HEC_STATE_RUNNING), ==, 800);
  g_assert_cmpint (time_in_state (log, 0, HEC_STATE_UNKNOWN), ==, 501);
}

static void
test_not_a_log (void)
{
  static const char *const files[][2] = {
    { "hello, world\n", "is text" },
    { "\3757zXZ", "Unpack it" },
    { "PK\003\004", "Unpack it" },
    { "\xFF\xFEJ", "UTF-16" },
    { "version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "git lfs pull" },
  };
  g_autoptr (GByteArray) real = raw_read (SMALL_LOG);
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  g_autofree char *path = raw_save (bytes, 0);
  g_autofree char *absent = test_temp_path ("absent \xFF.eventlog");

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_assert_true (g_file_set_contents (path, files[i][0], -1, NULL));
      assert_refused (path, files[i][1]);
    }

  for (guint i = 0; i < real->len; i++)
    raw_put (bytes, "s1", real->data[i] == '\n' ? "\r" : "", real->data[i]);
  g_free (raw_save (bytes, bytes->len));
  assert_refused (path, "text mode");
  assert_refused (absent, "No such file");
  assert_refused (g_get_user_cache_dir (), "folder");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/damage/cut-everywhere", test_cut_everywhere);
  g_test_add_func ("/damage/flipped-bytes", test_flipped_bytes);
  g_test_add_func ("/damage/wrong-block-size", test_wrong_block_size);
  g_test_add_func ("/damage/lost-block-is-unknown", test_lost_block_is_unknown);
  g_test_add_func ("/damage/unflushed-is-unknown", test_unflushed_is_unknown);
  g_test_add_func ("/damage/time-out-of-line", test_time_out_of_line);
  g_test_add_data_func ("/damage/flush-at-gc-start", NULL, test_flush_at_gc_start);
  g_test_add_data_func ("/damage/flush-at-gc-start-after-garbage", GINT_TO_POINTER (TRUE),
                        test_flush_at_gc_start);
  g_test_add_func ("/damage/wrong-capability", test_wrong_capability);
  g_test_add_func ("/damage/repeats-are-counted", test_repeats_are_counted);
  g_test_add_func ("/damage/stray-markers", test_stray_markers);
  g_test_add_func ("/damage/not-a-log", test_not_a_log);
  return g_test_run ();
}
