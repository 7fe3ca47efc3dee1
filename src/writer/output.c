/* Bytes to their destination, without disturbing the host program. */
#include "writer/writer-private.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

static int
write_all (int fd, const uint8_t *bytes, size_t size)
{
  while (size > 0)
    {
      ssize_t n = write (fd, bytes, size);
      if (n >= 0)
        {
          bytes += n;
          size -= (size_t) n;
        }
      else if (errno == EAGAIN)
        poll (&(struct pollfd){ .fd = fd, .events = POLLOUT }, 1, -1);
      else if (errno != EINTR)
        return errno;
    }
  return 0;
}

int
hec_writer_write_fd (const void *bytes, size_t size, void *data)
{
  /* A closed pipe and a limit on file size each raise a signal that would end the program. Its
   * handlers are not ours to change, but this thread's mask is. */
  sigset_t fatal, saved, pending;
  sigemptyset (&fatal);
  sigaddset (&fatal, SIGPIPE);
  sigaddset (&fatal, SIGXFSZ);
  pthread_sigmask (SIG_BLOCK, &fatal, &saved);
  sigpending (&pending);

  int error = write_all (*(const int *) data, bytes, size);

  /* The signal that our write raised is taken back, unless the program had one pending before. */
  int raised = error == EPIPE ? SIGPIPE : SIGXFSZ;
  if ((error == EPIPE || error == EFBIG) && !sigismember (&pending, raised))
    hec_writer_take_signal (raised);

  pthread_sigmask (SIG_SETMASK, &saved, NULL);
  return error;
}

int
hec_writer_output (HecscopeWriter *self, const void *bytes, size_t size)
{
  int error = atomic_load (&self->output_error);
  if (error != 0 || self->pid != getpid ())
    return error;

  /* A thread cancelled in the write would leave half a block, and the lock held. */
  int cancel_state;
  pthread_setcancelstate (PTHREAD_CANCEL_DISABLE, &cancel_state);
  error = self->write (bytes, size, self->write_data);
  pthread_setcancelstate (cancel_state, NULL);

  if (error != 0)
    atomic_store (&self->output_error, error);
  return error;
}

void
hec_writer_close_output (HecscopeWriter *self)
{
  /* A network file system may report a full disk only now. */
  if (self->owns_fd && close (self->fd) != 0 && errno != EINTR &&
      atomic_load (&self->output_error) == 0)
    atomic_store (&self->output_error, errno);
  self->owns_fd = false;
}
