/* Logs that are torn within a block, that begin in mid-run, or whose copy fills the disk. */

#include "config.h"

#include "engine/checks.h"
#include "load/load.h"
#include "model/counters.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>

#define N_RUNS 200
#define RUN_SIZE 34 /* A run event and a stop event. */

/* The runtime's timer writes into the middle of another event, which shifts all that follows. */
static void
test_torn_block (void)
{
  for (guint round = 0; round < 100; round++)
    {
      g_autoptr (GByteArray) bytes = raw_log_new ();
      gsize marker = raw_block_begin (bytes, 0, 0), first = bytes->len;
      gsize at = first + g_test_rand_int_range (10 * RUN_SIZE, (N_RUNS - 10) * RUN_SIZE);

      for (HecTime run = 1; run <= N_RUNS; run++)
        raw_run (bytes, 7, run * HEC_MS, run * HEC_MS + 100 * HEC_US);
      g_byte_array_remove_range (bytes, at, g_test_rand_int_range (1, 10));
      raw_block_end (bytes, marker, (N_RUNS + 1) * HEC_MS);
      raw_log_end (bytes);

      g_autoptr (HecLog) log = raw_load (bytes);

      g_assert_cmpuint (log->problems->len, >, 0);
      g_assert_cmpuint (log->n_events, >=, 2 * N_RUNS - 3);
      g_assert_cmpuint (log->n_events, <=, 2 * (guint64) N_RUNS);
      g_assert_cmpuint (log->capabilities->len, ==, 1);
      g_assert_cmpint (log->range.to, ==, N_RUNS * HEC_MS + 100 * HEC_US);
    }
}

/* Its .hp file has 69 censuses. */
static void
test_torn_profile (void)
{
  g_autoptr (HecLog) log = test_load_reference ("faults/torn-profile.eventlog");

  g_assert_cmpuint (hec_reader_count (log->reader, HEC_EVENT_HEAP_SAMPLE_BEGIN), >=, 66);
  g_assert_cmpuint (hec_reader_count (log->reader, HEC_EVENT_HEAP_SAMPLE_BEGIN), <=, 69);
  g_assert_cmpint (hec_problems_find_worst (log->problems)->kind, ==, HEC_PROBLEM_GARBAGE);
}

/* By +RTS -s these had one capability, and ran for 37 ms and 66 ms. */
static void
test_damage_sets_no_bounds (void)
{
  static const char *const names[] = { "faults/flush-corrupt-9.10.eventlog",
                                       "faults/flush-corrupt-caps-9.10.eventlog" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (HecLog) log = test_load_reference (names[i]);

      g_assert_cmpuint (log->capabilities->len, ==, 1);
      g_assert_cmpint (log->range.to, >, 30 * HEC_MS);
      g_assert_cmpint (log->range.to, <, 80 * HEC_MS);
      g_assert_nonnull (
          strstr (hec_problems_find_worst (log->problems)->message, "--eventlog-flush-interval"));
    }
}

/* By +RTS -s the whole run allocated 819 MB, most of it in the 10 s before the reader joined. */
static void
test_joined_in_mid_run (void)
{
  g_autoptr (HecLog) log = test_load_reference ("faults/socket-late-9.10.eventlog");
  g_autoptr (HecLog) whole = test_load_reference ("ghc-modern/n4-9.10.eventlog");
  gint64 allocated = 0;

  for (guint id = 0; id < log->capabilities->len; id++)
    allocated += hec_counter_growth (log, hec_log_capability (log, id), HEC_COUNTER_ALLOCATED,
                                     hec_log_counting_range (log, log->range));
  g_assert_true (log->is_joined_late);
  g_assert_false (whole->is_joined_late);
  g_assert_cmpint (log->range.from, >, 9 * HEC_SECOND);
  g_assert_cmpfloat_with_epsilon ((double) allocated, 125e6, 15e6);
}

/* Returns only once all is read, as a traced program would. */
static gpointer
write_sample (gpointer path)
{
  g_autoptr (GByteArray) bytes = raw_read ("data/gc-heavy.eventlog");
  int fd = open (path, O_WRONLY);

  for (guint copy = 0; copy < 10; copy++)
    g_assert_cmpint (write (fd, bytes->data, bytes->len), ==, bytes->len);
  close (fd);
  return NULL;
}

static void
test_full_spool (gconstpointer follow)
{
  g_autofree char *path = test_temp_path ("fifo");
  struct rlimit usual;

  g_assert_cmpint (mkfifo (path, 0600), ==, 0);
  g_assert_true (signal (SIGXFSZ, SIG_IGN) != SIG_ERR);
  getrlimit (RLIMIT_FSIZE, &usual);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 50000, usual.rlim_max });

  GThread *program = g_thread_new ("program", write_sample, path);
  g_autoptr (HecLog) log = (follow != NULL ? hec_log_follow : hec_log_load) (path, NULL, NULL);

  g_thread_join (program);
  while (hec_log_wait_for_more (log, NULL, NULL))
    g_assert_true (hec_log_extend (log, NULL, NULL));
  setrlimit (RLIMIT_FSIZE, &usual);

  g_assert_cmpint (hec_log_get_size (log), ==, 50000);
  g_assert_cmpuint (log->n_events, >, 1000);
  g_assert_cmpint (hec_problems_find_worst (log->problems)->kind, ==, HEC_PROBLEM_DROPPED);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/salvage/torn-block", test_torn_block);
  g_test_add_func ("/salvage/torn-profile", test_torn_profile);
  g_test_add_func ("/salvage/damage-sets-no-bounds", test_damage_sets_no_bounds);
  g_test_add_func ("/salvage/joined-in-mid-run", test_joined_in_mid_run);
  g_test_add_data_func ("/salvage/full-spool", NULL, test_full_spool);
  g_test_add_data_func ("/salvage/full-spool-followed", "follow", test_full_spool);
  return g_test_run ();
}
