/* Failures reach the caller as values, and never the program as signals. */
#include "writer/support.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

static void
write_messages (HecscopeWriter *writer, unsigned n)
{
  HecscopeCap *cap = hecscope_writer_get_cap (writer, 0);
  for (unsigned i = 0; i < n; i++)
    hecscope_message (cap, "a message of some length");
}

static void
test_cannot_start (void)
{
  g_autofree char *missing = scratch_path ("no/such/folder");
  g_assert_null (hecscope_writer_open (missing));
  g_assert_cmpint (errno, ==, ENOENT);
  g_assert_null (hecscope_writer_open ("/dev/full"));
  g_assert_cmpint (errno, ==, ENOSPC);

  HecscopeWriter *writer = hecscope_writer_new (0);
  g_assert_cmpint (hecscope_writer_start_fd (writer, -1), ==, EBADF);
  g_assert_cmpint (hecscope_writer_start_path (writer, "/dev/null"), ==, 0);
  g_assert_cmpint (hecscope_writer_close (writer), ==, 0);
}

/* A limit on file size cuts a write short as a full disk does, and raises SIGXFSZ too. */
static void
test_disk_fills (void)
{
  g_autofree char *path = scratch_path ("full.eventlog");
  HecscopeWriter *writer = hecscope_writer_new (HECSCOPE_NO_AUTOMATIC_EVENTS);
  struct rlimit saved;

  hecscope_writer_set_buffer_size (writer, 1000);
  hecscope_writer_start_path (writer, path);
  getrlimit (RLIMIT_FSIZE, &saved);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 20000, saved.rlim_max }));
  errno = EDOM;
  write_messages (writer, 1000);
  int errno_after = errno;
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &saved));
  g_assert_cmpint (errno_after, ==, EDOM);

  /* Room found later must not put a block after half of another. */
  write_messages (writer, 1000);
  g_assert_cmpint (hecscope_writer_stop (writer), ==, EFBIG);

  g_autoptr (ParsedLog) log = parse_file (path);
  g_assert_cmpuint (log->bytes->len, ==, 20000);
  g_assert_false (log->complete);
  g_assert_cmpuint (log->events->len, >, 300);
  g_assert_cmpuint (hecscope_writer_get_written (writer), ==, log->events->len);
  g_assert_cmpuint (hecscope_writer_get_dropped (writer), ==, 2000 - log->events->len);
  hecscope_writer_close (writer);
}

static void
test_closed_pipe (void)
{
  HecscopeWriter *writer = hecscope_writer_new (HECSCOPE_NO_AUTOMATIC_EVENTS);
  int fds[2];

  g_assert_true (signal (SIGPIPE, SIG_DFL) != SIG_ERR);
  g_assert_no_errno (pipe (fds));
  g_assert_cmpint (hecscope_writer_start_fd (writer, fds[1]), ==, 0);
  close (fds[0]);
  write_messages (writer, 10);
  g_assert_cmpint (hecscope_writer_flush (writer), ==, EPIPE);
  g_assert_cmpuint (hecscope_writer_get_dropped (writer), ==, 10);
  g_assert_cmpint (hecscope_event (hecscope_writer_get_cap (writer, 0), 9, NULL, 0), ==, EPIPE);
  g_assert_cmpint (hecscope_writer_close (writer), ==, EPIPE);
  g_assert_no_errno (close (fds[1]));

  sigset_t blocked;
  pthread_sigmask (SIG_BLOCK, NULL, &blocked);
  g_assert_false (sigismember (&blocked, SIGPIPE));
}

static void
test_oversized (void)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  g_autofree char *text = g_strnfill (0x10000, 'x');
  HecscopeWriter *writer = hecscope_writer_new (HECSCOPE_NO_AUTOMATIC_EVENTS);
  HecscopeCap *cap = hecscope_writer_add_cap (writer);

  g_assert_cmpint (hecscope_writer_set_arguments (writer, 1, &text), ==, EMSGSIZE);
  hecscope_writer_start_callback (writer, append_bytes, bytes);
  hecscope_message (cap, text + 1);
  g_assert_cmpint (hecscope_writer_get_error (writer), ==, 0);
  hecscope_message (cap, text);
  hecscope_thread_label (cap, 1, text + 1);
  hecscope_binary_message (cap, text, SIZE_MAX);
  g_assert_cmpint (hecscope_event (cap, 19, text, 0x10000), ==, EMSGSIZE);
  hecscope_message (cap, NULL);
  g_assert_cmpuint (hecscope_writer_get_dropped (writer), ==, 4);
  g_assert_cmpint (hecscope_writer_close (writer), ==, EMSGSIZE);

  g_autoptr (ParsedLog) log = parse_bytes (bytes);
  g_assert_true (log->complete);
  g_assert_cmpuint (log->events->len, ==, 2);
  g_assert_cmpuint (nth_event (log, 19, 0)->size, ==, 0xFFFF);
  g_assert_cmpuint (nth_event (log, 19, 1)->size, ==, 0);
}

static void
test_misuse (void)
{
  HecscopeWriter *writer = hecscope_writer_new (0);
  HecscopeCap *cap = hecscope_writer_get_cap (writer, 0xFFFE);

  g_assert_null (hecscope_writer_new (1U << 20));
  g_assert_null (hecscope_writer_add_cap (writer));
  g_assert_null (hecscope_writer_get_cap (writer, 0x10000));
  g_assert_cmpint (hecscope_writer_set_buffer_size (writer, 63), ==, EINVAL);
  g_assert_cmpint (hecscope_writer_declare_type (writer, 18, "", 4, HECSCOPE_NO_BASE), ==, EINVAL);
  g_assert_cmpint (hecscope_writer_declare_type (writer, 0xFFFF, "", 4, HECSCOPE_NO_BASE), ==,
                   EINVAL);
  g_assert_cmpint (hecscope_writer_remove_type (writer, 18), ==, EINVAL);
  g_assert_cmpuint (hecscope_writer_add_type (writer, "", 0x10000, HECSCOPE_NO_BASE), ==, 0);

  hecscope_writer_start_path (writer, "/dev/null");
  g_assert_cmpint (hecscope_writer_start_path (writer, "/dev/null"), ==, EBUSY);
  g_assert_cmpint (hecscope_writer_set_flush_interval (writer, 1), ==, EBUSY);
  g_assert_cmpuint (hecscope_writer_add_type (writer, "Late", 0, HECSCOPE_NO_BASE), ==, 0);
  g_assert_cmpint (errno, ==, EBUSY);
  g_assert_cmpint (hecscope_event (cap, 999, NULL, 0), ==, EINVAL);
  g_assert_cmpint (hecscope_event (cap, 1, "abc", 3), ==, EINVAL);
  g_assert_cmpint (hecscope_event (cap, 18, "fourteen bytes", 14), ==, EINVAL);
  g_assert_cmpuint (hecscope_writer_get_dropped (writer), ==, 3);
  g_assert_cmpint (hecscope_writer_close (writer), ==, EINVAL);
}

/* Each call must be dropped and counted, and leave the log whole. */
static void
test_bad_arguments (void)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  HecscopeWriter *writer = hecscope_writer_new (HECSCOPE_NO_AUTOMATIC_EVENTS);
  HecscopeCap *cap = hecscope_writer_add_cap (writer);

  g_assert_cmpint (hecscope_writer_set_arguments (writer, 1, NULL), ==, EINVAL);
  hecscope_writer_start_callback (writer, append_bytes, bytes);

  /* Some of these enums are written as ids, so the numbers here are the ids of other types. */
  hecscope_gc_phase (cap, 1);
  hecscope_spark (cap, 2);
  hecscope_future (cap, 7, 19);
  hecscope_concurrent_begin (writer, 18);
  hecscope_concurrent_end (writer, 8, 0);
  hecscope_thread_stop (cap, 1, 0);
  hecscope_thread_stop (cap, 1, 99);
  hecscope_heap_profile_begin (writer, 99, 0);
  g_assert_cmpuint (hecscope_writer_get_dropped (writer), ==, 8);

  hecscope_binary_message (cap, NULL, 4);
  hecscope_census_stack (writer, NULL, 2, 16);
  hecscope_time_sample (writer, 0, 1, NULL, 2);
  g_assert_cmpint (hecscope_event (cap, 19, NULL, 4), ==, EINVAL);
  g_assert_cmpuint (hecscope_writer_get_dropped (writer), ==, 12);

  hecscope_binary_message (cap, NULL, 0);
  hecscope_time_sample (writer, 0, 1, NULL, 0);
  g_assert_cmpint (hecscope_writer_close (writer), ==, EINVAL);

  g_autoptr (ParsedLog) log = parse_bytes (bytes);
  g_assert_true (log->complete);
  g_assert_cmpuint (log->events->len, ==, 2);
}

static void
test_bad_base (void)
{
  HecscopeWriter *writer = hecscope_writer_new (0);
  unsigned own = hecscope_writer_add_type (writer, "Own", 8, HECSCOPE_NO_BASE);
  const struct
  {
    unsigned base;
    size_t size;
  } refused[] = {
    { own + 7, 8 }, /* Not declared. */
    { 0x10000, 8 }, /* Not an id. */
    { 18, 100 },    /* The block marker. */
    { own, 7 },     /* Shorter than its base. */
  };

  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      errno = 0;
      g_assert_cmpuint (hecscope_writer_add_type (writer, "", refused[i].size, refused[i].base), ==,
                        0);
      g_assert_cmpint (errno, ==, EINVAL);
    }
  g_assert_cmpuint (hecscope_writer_add_type (writer, "Longer", 12, own), >, own);
  g_assert_cmpint (hecscope_writer_close (writer), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/writer/cannot-start", test_cannot_start);
  g_test_add_func ("/writer/disk-fills", test_disk_fills);
  g_test_add_func ("/writer/closed-pipe", test_closed_pipe);
  g_test_add_func ("/writer/oversized", test_oversized);
  g_test_add_func ("/writer/misuse", test_misuse);
  g_test_add_func ("/writer/bad-arguments", test_bad_arguments);
  g_test_add_func ("/writer/bad-base", test_bad_base);
  return g_test_run ();
}
