/* A Haskell program finishes its log after one SIGINT, but a second kills it at once. Ctrl+C and
 * `timeout` signal our whole process group, the program included, whereas `kill` signals us alone,
 * and nothing in a signal tells which it was. So an idle witness joins the group: if a signal ends
 * the witness, the program has had it too, and otherwise we pass it on. */

#include "cli/loop/signals.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#define POLL_INTERVAL (20 * HEC_MS)
#define WITNESS_DELAY (200 * HEC_MS)

static const int held_signals[] = { SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2 };

struct HecSignals
{
  sigset_t held;
  int stop;
};

/* It is `cat`, reading a pipe that closes when we end, however that happens. */
typedef struct
{
  HecChild *child; /* %NULL if it could not be started */
  int pipe[2];
} Witness;

HecSignals *
hec_signals_hold (void)
{
  HecSignals *self = g_new0 (HecSignals, 1);
  struct sigaction hangup;

  sigemptyset (&self->held);
  for (gsize i = 0; i < G_N_ELEMENTS (held_signals); i++)
    sigaddset (&self->held, held_signals[i]);

  /* This is how nohup asks for the command to outlive its terminal. */
  sigaction (SIGHUP, NULL, &hangup);
  if (hangup.sa_handler == SIG_IGN)
    sigdelset (&self->held, SIGHUP);

  /* Were it ignored, the system would throw a child's exit status away. */
  signal (SIGCHLD, SIG_DFL);
  pthread_sigmask (SIG_BLOCK, &self->held, NULL);
  return self;
}

/* Returns: whether the signal @number was pending */
static gboolean
take (HecSignals *self, int number)
{
  sigset_t set;

  if (sigpending (&set) != 0 || !sigismember (&set, number))
    return FALSE;

  sigemptyset (&set);
  sigaddset (&set, number);
  sigwait (&set, &number);
  if (self->stop == 0 && number != SIGUSR1 && number != SIGUSR2)
    self->stop = number;
  return TRUE;
}

int
hec_signals_get_stop (HecSignals *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (held_signals); i++)
    take (self, held_signals[i]);
  return self->stop;
}

void
hec_signals_free (HecSignals *self)
{
  hec_signals_get_stop (self);
  pthread_sigmask (SIG_UNBLOCK, &self->held, NULL);
  g_free (self);
}

static void
restart_witness (Witness *self)
{
  g_autofree char *input = g_strdup_printf ("/dev/fd/%d", self->pipe[0]);
  const HecChildOptions options = { .input = input, .output = HEC_CHILD_OUTPUT_DISCARD };

  g_clear_pointer (&self->child, hec_child_free);
  self->child = hec_child_spawn ((const char *[]){ "cat", NULL }, NULL, &options, NULL);
}

static void
relay (HecSignals *self, int number, Witness *witness, HecChild *child)
{
  if (witness->child == NULL || !hec_child_wait (witness->child, WITNESS_DELAY))
    {
      hec_child_send_signal (child, number);
      return;
    }

  /* `timeout` signals us first, and then the group. */
  take (self, number);
  restart_witness (witness);
}

void
hec_signals_relay (HecSignals *self, HecRecording *recording)
{
  HecChild *child = hec_recording_get_child (recording);
  gboolean has_log = FALSE;
  Witness witness = { NULL, { -1, -1 } };

  /* The program has its limit already. This one is for the witness, which SIGQUIT would dump. */
  struct rlimit cores = { 0, 0 };
  getrlimit (RLIMIT_CORE, &cores);
  setrlimit (RLIMIT_CORE, &(struct rlimit){ 0, cores.rlim_max });

  if (g_unix_open_pipe (witness.pipe, FD_CLOEXEC, NULL))
    restart_witness (&witness);

  while (!hec_child_wait (child, POLL_INTERVAL))
    {
      has_log = has_log || hec_recording_poll (recording);
      for (gsize i = 0; i < G_N_ELEMENTS (held_signals); i++)
        if (take (self, held_signals[i]))
          relay (self, held_signals[i], &witness, child);
    }

  g_clear_pointer (&witness.child, hec_child_free);
  for (guint i = 0; i < 2 && witness.pipe[i] >= 0; i++)
    close (witness.pipe[i]);
  setrlimit (RLIMIT_CORE, &cores);
}

void
hec_die_by_signal (int number)
{
  /* A core of ours would overwrite the program's. */
  setrlimit (RLIMIT_CORE, &(struct rlimit){ 0, 0 });
  signal (number, SIG_DFL);
  raise (number);
}
