#include "config.h"

#include "record/child.h"

#include "base/os.h"
#include "output/units.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_OUTPUT 8192
#define STATUS_OF_SIGNALS 128

struct HecChild
{
  GPid pid;
  gboolean is_isolated;
  int output; /* A file with no name, or -1. */
  gint64 started;
  gboolean has_ended;

  /* The waiter sets the two fields after these, and then pushes to @end. */
  GThread *waiter;
  GAsyncQueue *end;
  gint64 ended;
  siginfo_t how;
};

typedef struct
{
  gboolean is_isolated;
  gboolean ignores_hangup;
} Setup;

/* This runs between fork() and exec(), and undoes what our own programs do to their signals. */
static void
set_up_child (gpointer data)
{
  const Setup *setup = data;
  sigset_t none;

  sigemptyset (&none);
  sigprocmask (SIG_SETMASK, &none, NULL);
  signal (SIGXFSZ, SIG_DFL);
  if (setup->ignores_hangup)
    signal (SIGHUP, SIG_IGN);

  if (setup->is_isolated)
    {
      setpgid (0, 0);
      setrlimit (RLIMIT_CORE, &(struct rlimit){ 0, 0 });
      hec_die_with_parent ();
    }
}

/* The child is not reaped until it is freed, so that no other process can be given its id. */
static gpointer
wait_for_end (gpointer data)
{
  HecChild *self = data;

  while (waitid (P_PID, self->pid, &self->how, WEXITED | WNOWAIT) != 0 && errno == EINTR)
    continue;
  self->ended = g_get_monotonic_time ();
  g_async_queue_push (self->end, self);
  return NULL;
}

static gboolean
open_input (const char *path, int *fd, GError **error)
{
  if (path == NULL)
    return TRUE;

  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);

  *fd = is_folder ? -1 : open (path, O_RDONLY | O_CLOEXEC);
  if (*fd < 0)
    {
      int code = is_folder ? EISDIR : errno;
      g_autofree char *name = g_filename_display_name (path);

      g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), _ ("Cannot read “%s”: %s"),
                   name, g_strerror (code));
      return FALSE;
    }

  /* On some systems, /dev/stdin opens where the last run stopped reading. */
  lseek (*fd, 0, SEEK_SET);
  return TRUE;
}

static gboolean
open_output (HecChildOutput output, int *fd, GError **error)
{
  g_autofree char *path = NULL;

  if (output != HEC_CHILD_OUTPUT_KEEP_ERRORS && output != HEC_CHILD_OUTPUT_KEEP_ALL)
    return TRUE;

  *fd = g_file_open_tmp ("hecscope-XXXXXX", &path, error);
  if (*fd >= 0)
    g_unlink (path);
  return *fd >= 0;
}

static GSpawnFlags
choose_flags (const HecChildOptions *options)
{
  GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD;

  if (!options->is_isolated)
    flags |= G_SPAWN_LEAVE_DESCRIPTORS_OPEN;
  if (!options->is_isolated && options->input == NULL)
    flags |= G_SPAWN_CHILD_INHERITS_STDIN;
  if (options->output == HEC_CHILD_OUTPUT_DISCARD)
    flags |= G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
  if (options->output == HEC_CHILD_OUTPUT_KEEP_ERRORS)
    flags |= G_SPAWN_STDOUT_TO_DEV_NULL;
  return flags;
}

static gboolean
start (HecChild *self,
       const char *const *argv,
       const char *ghcrts,
       const HecChildOptions *options,
       GError **error)
{
  g_auto (GStrv) environment = g_get_environ ();
  struct sigaction hangup;
  int input = -1;

  if (!open_output (options->output, &self->output, error) ||
      !open_input (options->input, &input, error))
    return FALSE;

  if (ghcrts != NULL)
    environment = g_environ_setenv (environment, "GHCRTS", ghcrts, TRUE);
  sigaction (SIGHUP, NULL, &hangup);

  Setup setup = { options->is_isolated, hangup.sa_handler == SIG_IGN };
  gboolean spawned = g_spawn_async_with_pipes_and_fds (
      options->folder, argv, (const char *const *) environment, choose_flags (options),
      set_up_child, &setup, input, options->output == HEC_CHILD_OUTPUT_KEEP_ALL ? self->output : -1,
      self->output, NULL, NULL, 0, &self->pid, NULL, NULL, NULL, error);

  self->started = g_get_monotonic_time ();
  if (input >= 0)
    close (input);
  return spawned;
}

HecChild *
hec_child_spawn (const char *const *argv,
                 const char *ghcrts,
                 const HecChildOptions *options,
                 GError **error)
{
  g_autoptr (HecChild) self = g_new0 (HecChild, 1);

  self->output = -1;
  self->is_isolated = options->is_isolated;
  self->end = g_async_queue_new ();
  if (!start (self, argv, ghcrts, options, error))
    return NULL;

  self->waiter = g_thread_new ("child", wait_for_end, self);
  return g_steal_pointer (&self);
}

void
hec_child_free (HecChild *self)
{
  if (self->waiter != NULL)
    {
      /* The child itself may have moved to another group. */
      kill (self->pid, SIGKILL);
      hec_child_send_signal (self, SIGKILL);
      g_thread_join (self->waiter);
      waitpid (self->pid, NULL, 0);
    }
  if (self->output >= 0)
    close (self->output);
  g_async_queue_unref (self->end);
  g_free (self);
}

gboolean
hec_child_wait (HecChild *self, HecTime timeout)
{
  if (!self->has_ended)
    self->has_ended = g_async_queue_timeout_pop (self->end, MAX (timeout, 0) / HEC_US) != NULL;
  return self->has_ended;
}

void
hec_child_send_signal (HecChild *self, int signal_number)
{
  kill (self->is_isolated ? -self->pid : self->pid, signal_number);
}

int
hec_child_get_signal (const HecChild *self)
{
  return self->how.si_code == CLD_EXITED ? 0 : self->how.si_status;
}

int
hec_child_get_status (const HecChild *self)
{
  return self->how.si_status + (hec_child_get_signal (self) != 0 ? STATUS_OF_SIGNALS : 0);
}

HecTime
hec_child_get_elapsed (const HecChild *self)
{
  return (self->ended - self->started) * HEC_US;
}

char *
hec_child_describe_end (const HecChild *self)
{
  int number = hec_child_get_signal (self);
  g_autofree char *end = number != 0
                             ? g_strdup_printf (_ ("signal %d (%s)"), number, g_strsignal (number))
                             : g_strdup_printf (_ ("exit status %d"), hec_child_get_status (self));
  g_autofree char *output = g_strchomp (hec_child_read_output (self));
  const char *newline = strrchr (output, '\n');
  g_autofree char *last_line = hec_printable_brief (newline != NULL ? newline + 1 : output);

  if (*last_line == '\0')
    return g_steal_pointer (&end);

  /* Translators: such as "exit status 3", and the program's last line of output. */
  return g_strdup_printf (_ ("%s, saying “%s”"), end, last_line);
}

char *
hec_child_read_output (const HecChild *self)
{
  char bytes[MAX_OUTPUT];
  struct stat info;
  gssize size = 0;

  if (self->output >= 0 && fstat (self->output, &info) == 0)
    size = pread (self->output, bytes, sizeof bytes, MAX (info.st_size - MAX_OUTPUT, 0));
  return g_utf8_make_valid (bytes, MAX (size, 0));
}
