/* However a log arrives, it is the same log. */

#include "config.h"

#include "engine/checks.h"
#include "load/load.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/un.h>

#define SAMPLE "data/gc-heavy.eventlog"

/* Returns: (transfer full): the path of what a shell command makes of the sample, which is $1 */
static char *
make_file (const char *command)
{
  g_autofree char *sample = test_source_path (SAMPLE);
  g_autofree char *script = g_strdup_printf ("{ %s; } > \"$2\"", command);
  char *path = test_temp_path ("no extension \xE9");
  const char *argv[] = { "/bin/sh", "-c", script, "sh", sample, path, NULL };
  int status;

  g_assert_true (
      g_spawn_sync (NULL, (char **) argv, NULL, 0, NULL, NULL, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  return path;
}

static void
assert_is_sample (const HecLog *log)
{
  g_autoptr (HecLog) sample = test_load_sample ();
  assert_same_log (log, sample);
}

static void
test_made_by (gconstpointer command)
{
  g_autofree char *path = make_file (command);
  g_autoptr (HecLog) log = test_load (path);

  assert_is_sample (log);
}

static void
test_cut_gzip (void)
{
  g_autofree char *path = make_file ("gzip < \"$1\" | head -c 15000");
  g_autoptr (HecLog) log = test_load (path);

  only_problem (log, HEC_PROBLEM_TRUNCATED);
  g_assert_cmpuint (log->n_events, >, 1000);
}

static void
test_nothing_unpacks (void)
{
  g_autofree char *path = make_file ("zstd < \"$1\" | head -c 3000");
  assert_refused (path, "compressed file is cut short");
}

static void
test_damaged_gzip (void)
{
  g_autofree char *path = make_file ("gzip < \"$1\" | head -c -8; printf 12345678");
  g_autoptr (HecLog) log = test_load (path);

  g_assert_nonnull (strstr (only_problem (log, HEC_PROBLEM_GARBAGE)->message, "compressed"));
  g_assert_cmpuint (log->n_events, ==, 4693);
}

static void
test_compressed_text (void)
{
  g_autofree char *path = make_file ("echo hello | zstd");
  assert_refused (path, "is text");
}

typedef struct
{
  const char *fifo;
  int listener;
  gulong delay;
} Producer;

static gpointer
produce (gpointer data)
{
  const Producer *producer = data;
  g_autoptr (GByteArray) bytes = raw_read (SAMPLE);
  int fd;

  g_usleep (producer->delay);
  fd = producer->fifo != NULL ? open (producer->fifo, O_WRONLY)
                              : accept (producer->listener, NULL, NULL);
  for (gsize done = 0, step = 1; done < bytes->len; done += step, step *= 3)
    {
      step = MIN (step, bytes->len - done);
      g_assert_cmpint (write (fd, bytes->data + done, step), ==, (gssize) step);
      g_usleep (2000);
    }
  close (fd);
  return NULL;
}

static void
consume (const char *path, Producer producer, gboolean follow)
{
  GThread *thread = g_thread_new ("producer", produce, &producer);
  g_autoptr (GError) error = NULL;
  g_autoptr (HecLog) log = NULL;

  /* Whichever end does not wait opens first. */
  g_usleep (producer.delay > 0 ? 0 : 30000);
  log = (follow ? hec_log_follow : hec_log_load) (path, NULL, &error);
  while (error == NULL && hec_log_wait_for_more (log, NULL, &error))
    hec_log_extend (log, NULL, &error);
  g_assert_no_error (error);
  g_thread_join (thread);
  assert_is_sample (log);
}

static void
test_fifo (void)
{
  g_autofree char *path = test_temp_path ("fifo");

  g_assert_cmpint (mkfifo (path, 0600), ==, 0);
  for (int way = 0; way < 4; way++)
    consume (path, (Producer){ path, .delay = way % 2 ? 30000 : 0 }, way / 2);
}

static void
test_socket (void)
{
  g_autofree char *folder = test_temp_path ("");
  struct sockaddr_un address = { AF_UNIX, "socket" };
  int listener = socket (AF_UNIX, SOCK_STREAM, 0);

  /* A socket's path is limited to about 100 bytes. */
  g_assert_cmpint (chdir (folder), ==, 0);
  g_assert_cmpint (bind (listener, (struct sockaddr *) &address, sizeof address), ==, 0);
  g_assert_cmpint (listen (listener, 1), ==, 0);
  consume (address.sun_path, (Producer){ .listener = listener }, FALSE);
  consume (address.sun_path, (Producer){ .listener = listener }, TRUE);
  close (listener);
  assert_refused (address.sun_path, "refused");
  g_assert_cmpint (chdir ("/"), ==, 0);
}

static void
test_standard_input (void)
{
  g_autofree char *path = make_file ("zstd < \"$1\"");
  int fd = open (path, O_RDONLY);
  g_autoptr (HecLog) log = NULL;

  g_assert_cmpint (dup2 (fd, STDIN_FILENO), ==, STDIN_FILENO);
  close (fd);
  log = test_load ("-");
  assert_is_sample (log);
}

static gpointer
cancel_soon (gpointer cancellable)
{
  g_usleep (20000);
  g_cancellable_cancel (cancellable);
  return NULL;
}

static void
test_cancel (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autofree char *sample = test_source_path (SAMPLE);
  g_autofree char *fifo = test_temp_path ("silent");
  const char *paths[] = { fifo, sample };
  HecMonitor monitor = { cancellable };
  GThread *thread = g_thread_new ("canceller", cancel_soon, cancellable);

  g_assert_cmpint (mkfifo (fifo, 0600), ==, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (hec_log_load (paths[i], &monitor, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    }
  g_thread_join (thread);
}

static void
test_full_disk (void)
{
  g_autofree char *path = make_file ("gzip < \"$1\"");
  g_autofree char *folder = test_temp_path ("spool");
  struct rlimit usual, small;

  g_assert_cmpint (mkdir (folder, 0700), ==, 0);
  g_setenv ("TMPDIR", folder, TRUE);
  g_assert_true (signal (SIGXFSZ, SIG_IGN) != SIG_ERR);
  getrlimit (RLIMIT_FSIZE, &usual);
  small = (struct rlimit){ 50000, usual.rlim_max };
  setrlimit (RLIMIT_FSIZE, &small);
  assert_refused (path, "temporary copy");
  setrlimit (RLIMIT_FSIZE, &usual);
  g_unsetenv ("TMPDIR");

  /* This only removes an empty folder. */
  g_assert_cmpint (rmdir (folder), ==, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/sources/any-name", "cat \"$1\"", test_made_by);
  g_test_add_data_func ("/sources/gzip", "gzip < \"$1\"", test_made_by);
  g_test_add_data_func ("/sources/zstd", "zstd < \"$1\"", test_made_by);
  g_test_add_data_func ("/sources/gzip-members",
                        "head -c 999 \"$1\" | gzip; tail -c +1000 \"$1\" | gzip", test_made_by);
  g_test_add_data_func ("/sources/zstd-long", "zstd --long=29 < \"$1\"", test_made_by);
  g_test_add_data_func ("/sources/zstd-frames",
                        "head -c 999 \"$1\" | zstd; tail -c +1000 \"$1\" | zstd", test_made_by);
  g_test_add_data_func ("/sources/gzip-padded", "gzip < \"$1\"; head -c 700 /dev/zero",
                        test_made_by);
  g_test_add_func ("/sources/nothing-unpacks", test_nothing_unpacks);
  g_test_add_func ("/sources/cut-gzip", test_cut_gzip);
  g_test_add_func ("/sources/damaged-gzip", test_damaged_gzip);
  g_test_add_func ("/sources/compressed-text", test_compressed_text);
  g_test_add_func ("/sources/fifo", test_fifo);
  g_test_add_func ("/sources/socket", test_socket);
  g_test_add_func ("/sources/standard-input", test_standard_input);
  g_test_add_func ("/sources/cancel", test_cancel);
  g_test_add_func ("/sources/full-disk", test_full_disk);
  return g_test_run ();
}
