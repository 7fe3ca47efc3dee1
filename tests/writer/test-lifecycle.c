/* Threads, flushing, restarts and forks. It uses pthreads, as ThreadSanitizer cannot see GLib's. */
#include "writer/support.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

#define N_WORKERS 4
#define N_STEPS 20000

typedef struct
{
  HecscopeWriter *writer;
  atomic_uint n_finished;
  pthread_t threads[N_WORKERS];
} Workers;

static void *
work (void *data)
{
  Workers *self = data;
  HecscopeCap *cap = hecscope_writer_add_cap (self->writer);
  HecscopeCap *global = hecscope_writer_get_cap (self->writer, HECSCOPE_GLOBAL);

  for (uint32_t i = 0; i < N_STEPS; i++)
    {
      hecscope_thread_run (cap, i);
      if (i % 100 == 0)
        {
          hecscope_thread_create (cap, "label");
          hecscope_message (global, "shared");
          hecscope_cap_set_enabled (cap, i % 200 == 0);
        }
    }
  atomic_fetch_add (&self->n_finished, 1);
  return NULL;
}

static void
start_workers (Workers *self, GByteArray *bytes)
{
  *self = (Workers){ hecscope_writer_new (0) };
  hecscope_writer_set_buffer_size (self->writer, 4096);
  hecscope_writer_set_flush_interval (self->writer, 100000);
  hecscope_writer_start_callback (self->writer, append_bytes, bytes);
  for (unsigned i = 0; i < N_WORKERS; i++)
    g_assert_cmpint (pthread_create (&self->threads[i], NULL, work, self), ==, 0);
}

static void
finish_workers (Workers *self)
{
  for (unsigned i = 0; i < N_WORKERS; i++)
    pthread_join (self->threads[i], NULL);
  g_assert_cmpint (hecscope_writer_close (self->writer), ==, 0);
}

/* No buffer repeats an event or puts one out of order. */
static void
assert_in_order (const ParsedLog *log)
{
  uint64_t next_step[N_WORKERS] = { 0 };
  uint64_t times[N_WORKERS + 1] = { 0 };

  for (unsigned i = 0; i < log->events->len; i++)
    {
      const ParsedEvent *event = &g_array_index (log->events, ParsedEvent, i);
      g_assert_cmpuint (event->time, >=, times[MIN (event->cap, N_WORKERS)]);
      times[MIN (event->cap, N_WORKERS)] = event->time;
      if (event->type == 1)
        {
          g_assert_cmpuint (big_endian (event->payload, 4), >=, next_step[event->cap]);
          next_step[event->cap] = big_endian (event->payload, 4) + 1;
        }
    }
}

static void
test_flush_while_writing (void)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  Workers workers;

  start_workers (&workers, bytes);
  while (atomic_load (&workers.n_finished) < N_WORKERS)
    hecscope_writer_flush (workers.writer);
  finish_workers (&workers);

  g_autoptr (ParsedLog) log = parse_bytes (bytes);
  assert_in_order (log);
  g_assert_cmpuint (count_events (log, 45), ==, N_WORKERS);
  g_assert_cmpuint (count_events (log, 1), ==, N_WORKERS * N_STEPS);
  g_assert_cmpuint (count_events (log, 19), ==, N_WORKERS * N_STEPS / 100);
}

static void
test_restart_while_writing (void)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  Workers workers;
  unsigned n_starts = 1;

  start_workers (&workers, bytes);
  for (; n_starts < 200 && atomic_load (&workers.n_finished) < N_WORKERS; n_starts++)
    {
      g_assert_cmpint (hecscope_writer_stop (workers.writer), ==, 0);
      g_assert_cmpint (hecscope_writer_start_callback (workers.writer, append_bytes, bytes), ==, 0);
    }
  finish_workers (&workers);

  g_autoptr (ParsedLog) log = parse_bytes (bytes);
  g_assert_true (log->complete);
  g_assert_cmpuint (log->n_headers, ==, n_starts);
  assert_in_order (log);
}

static void
test_restart (void)
{
  g_autofree char *first_path = scratch_path ("first.eventlog");
  g_autofree char *second_path = scratch_path ("second.eventlog");
  HecscopeWriter *writer = hecscope_writer_open (first_path);
  HecscopeCap *cap = hecscope_writer_add_cap (writer);

  hecscope_thread_create (cap, NULL);
  hecscope_writer_stop (writer);
  hecscope_message (cap, "unseen");
  hecscope_cap_set_enabled (hecscope_writer_add_cap (writer), false);
  hecscope_writer_start_path (writer, second_path);
  hecscope_thread_create (cap, NULL);
  g_assert_cmpint (hecscope_writer_close (writer), ==, 0);

  g_autoptr (ParsedLog) first = parse_file (first_path);
  g_autoptr (ParsedLog) second = parse_file (second_path);
  g_assert_true (first->complete && second->complete);
  g_assert_cmpuint (count_events (first, 19) + count_events (second, 19), ==, 0);
  g_assert_cmpuint (count_events (second, 29), ==, 1);
  g_assert_cmpuint (count_events (second, 45), ==, 2);
  g_assert_cmpuint (big_endian (nth_event (second, 47, 0)->payload, 2), ==, 1);
  g_assert_cmpuint (big_endian (nth_event (second, 0, 0)->payload, 4), ==, 2);
  g_assert_cmpuint (nth_event (second, 0, 0)->time, >, nth_event (first, 0, 0)->time);
}

static void
test_flush_one (void)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  HecscopeWriter *writer = hecscope_writer_new (HECSCOPE_NO_AUTOMATIC_EVENTS);
  HecscopeCap *first = hecscope_writer_add_cap (writer), *second = hecscope_writer_add_cap (writer);

  hecscope_writer_start_callback (writer, append_bytes, bytes);
  hecscope_message (first, "kept back");
  hecscope_message (second, "written");
  g_assert_cmpint (hecscope_cap_flush (second), ==, 0);
  g_assert_cmpuint (hecscope_writer_get_written (writer), ==, 1);
  g_assert_cmpint (hecscope_writer_close (writer), ==, 0);

  g_autoptr (ParsedLog) log = parse_bytes (bytes);
  g_assert_cmpuint (nth_event (log, 19, 0)->cap, ==, 1);
  g_assert_cmpuint (nth_event (log, 19, 1)->cap, ==, 0);
}

static int
post_on_write (const void *bytes, size_t size, void *data)
{
  return write (*(const int *) data, "", 1) == 1 ? 0 : errno;
}

static void
test_flush_interval (void)
{
  HecscopeWriter *writer = hecscope_writer_new (HECSCOPE_NO_AUTOMATIC_EVENTS);
  int fds[2];
  char byte;

  g_assert_no_errno (pipe (fds));
  hecscope_writer_set_flush_interval (writer, 1000000);
  hecscope_writer_start_callback (writer, post_on_write, &fds[1]);
  g_assert_cmpint (read (fds[0], &byte, 1), ==, 1); /* The header. */
  hecscope_message (hecscope_writer_add_cap (writer), "and then silence");
  g_assert_cmpint (read (fds[0], &byte, 1), ==, 1);
  g_assert_cmpuint (hecscope_writer_get_written (writer), ==, 1);
  hecscope_writer_close (writer);
  close (fds[0]);
  close (fds[1]);
}

static void *
write_and_close (void *data)
{
  int fd = *(int *) data;
  HecscopeWriter *writer = hecscope_writer_new (0);

  hecscope_writer_start_fd (writer, fd);
  work (&(Workers){ writer });
  g_assert_cmpint (hecscope_writer_close (writer), ==, 0);
  close (fd);
  return NULL;
}

static void
test_nonblocking_pipe (void)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  pthread_t thread;
  uint8_t chunk[512];
  int fds[2];

  g_assert_no_errno (pipe (fds));
  g_assert_no_errno (fcntl (fds[1], F_SETFL, O_NONBLOCK));
  pthread_create (&thread, NULL, write_and_close, &fds[1]);
  for (ssize_t n; (n = read (fds[0], chunk, sizeof chunk)) > 0;)
    append_bytes (chunk, (size_t) n, bytes);
  pthread_join (thread, NULL);
  close (fds[0]);

  g_autoptr (ParsedLog) log = parse_bytes (bytes);
  g_assert_true (log->complete);
  g_assert_cmpuint (count_events (log, 1), ==, N_STEPS);
}

/* The child first carries on as if nothing had happened, and then starts a log if given a @path. */
static pid_t
fork_child (HecscopeWriter *writer, HecscopeCap *cap, const char *path)
{
  pid_t pid = fork ();
  if (pid == 0)
    {
      for (unsigned i = 0; i < 1000; i++)
        hecscope_marker (cap, "stray");
      bool is_reported = hecscope_writer_get_error (writer) == ECHILD &&
                         hecscope_writer_get_dropped (writer) == 1000 &&
                         hecscope_event (cap, 9, NULL, 0) == ECHILD;

      hecscope_writer_set_flush_interval (writer, 0);
      int error = path != NULL ? hecscope_writer_start_path (writer, path) : 0;
      hecscope_message (cap, "child");
      _exit (!is_reported || error != 0 ||
             hecscope_writer_close (writer) != (path != NULL ? 0 : ECHILD));
    }

  int status;
  g_assert_cmpint (waitpid (pid, &status, 0), ==, pid);
  g_assert_cmpint (status, ==, 0);
  return pid;
}

static void
test_fork (void)
{
  g_autofree char *parent_path = scratch_path ("parent.eventlog");
  g_autofree char *child_path = scratch_path ("child.eventlog");
  HecscopeWriter *writer = hecscope_writer_new (0);
  HecscopeCap *cap = hecscope_writer_add_cap (writer);

  /* So busy a flusher often holds the lock at the moment of a fork. */
  hecscope_writer_set_buffer_size (writer, 4096);
  hecscope_writer_set_flush_interval (writer, 1);
  hecscope_writer_start_path (writer, parent_path);
  for (unsigned i = 0; i < 20; i++)
    {
      hecscope_message (cap, "parent");
      fork_child (writer, cap, NULL);
    }
  hecscope_message (cap, "parent");
  pid_t pid = fork_child (writer, cap, child_path);
  g_assert_cmpint (hecscope_writer_close (writer), ==, 0);

  g_autoptr (ParsedLog) parent = parse_file (parent_path);
  g_autoptr (ParsedLog) child = parse_file (child_path);
  g_assert_true (parent->complete && child->complete);
  g_assert_cmpuint (count_events (parent, 19), ==, 21);
  g_assert_cmpuint (count_events (parent, 58) + count_events (child, 58), ==, 0);
  g_assert_cmpuint (count_events (child, 19), ==, 1);
  g_assert_cmpmem (nth_event (child, 19, 0)->payload, nth_event (child, 19, 0)->size, "child", 5);
  g_assert_cmpuint (big_endian (nth_event (child, 32, 0)->payload + 4, 4), ==, pid);
}

/* Returns: the descriptor that the next open() will give */
static int
next_descriptor (void)
{
  int fd = dup (STDERR_FILENO);

  close (fd);
  return fd;
}

static void
test_child_lets_go (void)
{
  g_autofree char *path = scratch_path ("parent.eventlog");
  int fd = next_descriptor (), status;
  HecscopeWriter *writer = hecscope_writer_open (path);

  g_assert_cmpint (next_descriptor (), !=, fd);
  pid_t child = fork ();
  if (child == 0)
    _exit (hecscope_writer_close (writer) != 0 || next_descriptor () != fd);
  g_assert_cmpint (waitpid (child, &status, 0), ==, child);
  g_assert_cmpint (status, ==, 0);
  g_assert_cmpint (hecscope_writer_close (writer), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/writer/flush-while-writing", test_flush_while_writing);
  g_test_add_func ("/writer/restart-while-writing", test_restart_while_writing);
  g_test_add_func ("/writer/restart", test_restart);
  g_test_add_func ("/writer/flush-one", test_flush_one);
  g_test_add_func ("/writer/flush-interval", test_flush_interval);
  g_test_add_func ("/writer/nonblocking-pipe", test_nonblocking_pipe);
  g_test_add_func ("/writer/fork", test_fork);
  g_test_add_func ("/writer/child-lets-go", test_child_lets_go);
  return g_test_run ();
}
