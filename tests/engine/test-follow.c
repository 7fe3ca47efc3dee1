/* A log that is read as it grows ends up as it would if it were opened when finished. */

#include "config.h"

#include "engine/checks.h"
#include "engine/random-run.h"
#include "load/load.h"

#include <fcntl.h>

static void
append (const char *path, const guint8 *data, gsize size)
{
  int fd = open (path, O_WRONLY | O_APPEND);

  g_assert_cmpint (write (fd, data, size), ==, (gssize) size);
  close (fd);
}

/* At some of the steps, it must also equal a fresh load of as much as there is. Damage near the end
 * waits in a log that is followed, so there the fresh one is followed too. */
static void
follow_in_steps (const GByteArray *bytes, gint32 longest_step)
{
  g_autoptr (HecLog) whole = raw_load (bytes);
  gsize size = g_bytes_get_size (((HecHeader *) whole->reader->headers->pdata[0])->bytes);
  g_autofree char *path = raw_save (bytes, size);
  g_autoptr (HecLog) log = hec_log_follow (path, NULL, NULL);

  while (size < bytes->len)
    {
      gsize step = g_test_rand_int_range (1, longest_step + 1);

      step = MIN (step, bytes->len - size);
      append (path, bytes->data + size, step);
      size += step;
      g_assert_true (hec_log_wait_for_more (log, NULL, NULL));
      g_assert_true (hec_log_extend (log, NULL, NULL));
      if (g_test_rand_int_range (0, 10) == 0)
        {
          g_autoptr (HecLog) so_far = whole->problems->len > 0 || log->reader->complete
                                          ? hec_log_follow (path, NULL, NULL)
                                          : test_load (path);

          hec_log_set_live (so_far, TRUE);
          assert_same_log (log, so_far);
        }
    }
  hec_log_set_live (log, FALSE);
  assert_same_log (log, whole);
  g_assert_cmpint (hec_log_check_source (log), ==, HEC_SOURCE_UNCHANGED);
}

static void
test_random_runs (void)
{
  for (int i = 0; i < 30; i++)
    {
      g_autoptr (RandomRun) run = random_run_new (i % 2);
      follow_in_steps (run->bytes, 2000);
    }
}

static void
test_file (gconstpointer relative)
{
  g_autoptr (GByteArray) bytes = raw_read (relative);
  follow_in_steps (bytes, (gint32) bytes->len / 400 + 1);
}

static void
test_reference (gconstpointer name)
{
  g_autoptr (HecLog) log = test_load_reference (name);
  g_autoptr (GByteArray) bytes = g_byte_array_new ();

  g_byte_array_set_size (bytes, log->reader->source->size);
  g_assert_true (hec_source_read (log->reader->source, 0, bytes->data, bytes->len, NULL));
  follow_in_steps (bytes, (gint32) bytes->len / 15);
}

/* Some of these leave a block's size right, and so are hopped over in a file that is whole. */
static void
test_damaged (void)
{
  for (guint round = 0; round < 30; round++)
    {
      g_autoptr (GByteArray) bytes = raw_read ("data/gc-heavy.eventlog");

      for (guint i = 0; i < 4; i++)
        {
          gint32 at = g_test_rand_int_range (4000, (gint32) bytes->len - 100);
          gint32 size = g_test_rand_int_range (1, 60);

          if (round % 3 == 0)
            g_byte_array_remove_range (bytes, at, size);
          else
            memset (bytes->data + at, round % 3 == 1 ? 0 : 0xEE, size);
        }
      if (round % 2 == 0)
        g_byte_array_set_size (bytes, g_test_rand_int_range (4000, (gint32) bytes->len));
      follow_in_steps (bytes, 10000);
    }
}

static void
assert_changed (HecLog *log, gboolean reads_fail)
{
  g_autoptr (HecMerge) merge = hec_merge_new (log->reader, NULL, NULL);
  g_autoptr (GError) error = NULL;
  guint n = 0;

  while (hec_merge_next (merge) != NULL)
    n++;
  g_assert_cmpuint (n, ==, reads_fail ? 0 : log->n_events);
  g_assert_cmpint (hec_merge_check (merge, NULL), !=, reads_fail);
  g_assert_false (hec_log_wait_for_more (log, NULL, &error));
  g_assert_error (error, HEC_ERROR, HEC_ERROR_FILE_CHANGED);
}

static void
test_run_again (void)
{
  g_autoptr (GByteArray) first = raw_read ("tests/data/small.eventlog");
  g_autoptr (GByteArray) second = raw_read ("data/gc-heavy.eventlog");
  g_autoptr (HecLog) log = raw_load (first);
  guint64 n_events = log->n_events;

  g_assert_cmpint (truncate (log->path, 0), ==, 0);
  g_assert_cmpint (hec_log_check_source (log), ==, HEC_SOURCE_REPLACED);
  assert_changed (log, TRUE);

  append (log->path, second->data, second->len);
  g_assert_cmpint (hec_log_check_source (log), ==, HEC_SOURCE_REPLACED);
  assert_changed (log, TRUE);
  g_assert_false (hec_log_extend (log, NULL, NULL));
  g_assert_cmpuint (log->n_events, ==, n_events);
}

static void
test_deleted_and_replaced (void)
{
  g_autoptr (GByteArray) bytes = raw_read ("tests/data/small.eventlog");
  g_autoptr (HecLog) log = raw_load (bytes);

  g_assert_cmpint (unlink (log->path), ==, 0);
  g_assert_cmpint (hec_log_check_source (log), ==, HEC_SOURCE_DELETED);
  assert_changed (log, FALSE);

  g_free (raw_save (bytes, bytes->len));
  g_assert_cmpint (hec_log_check_source (log), ==, HEC_SOURCE_REPLACED);
  assert_changed (log, FALSE);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/follow/random-runs", test_random_runs);
  g_test_add_data_func ("/follow/small", "tests/data/small.eventlog", test_file);
  g_test_add_data_func ("/follow/gc-heavy", "data/gc-heavy.eventlog", test_file);
  g_test_add_data_func ("/follow/restarted", "tests/logs/cases/restarted.eventlog", test_file);
  g_test_add_data_func ("/follow/garbage", "tests/logs/cases/garbage-in-block.eventlog", test_file);
  g_test_add_data_func ("/follow/info-tables", "tests/logs/cases/ipe-length-one-over.eventlog",
                        test_file);
  g_test_add_func ("/follow/damaged", test_damaged);
  g_test_add_data_func ("/follow/torn-profile", "faults/torn-profile.eventlog", test_reference);
  g_test_add_data_func ("/follow/corrupted-by-flushes", "faults/flush-corrupt-9.10.eventlog",
                        test_reference);
  g_test_add_func ("/follow/run-again", test_run_again);
  g_test_add_func ("/follow/deleted-and-replaced", test_deleted_and_replaced);
  return g_test_run ();
}
