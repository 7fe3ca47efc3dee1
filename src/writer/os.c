/* What differs between Linux and other systems. The build option `portable` takes the other
 * systems' paths on Linux too, wherever Linux has them. */
#include "writer/writer-private.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#if defined(__linux__) && !defined(HEC_PORTABLE)
#define USE_LINUX
#endif

const char *
hec_writer_get_program_name (void)
{
#ifdef __linux__
  return program_invocation_name;
#else
  return getprogname ();
#endif
}

uint64_t
hec_writer_get_kernel_thread (void)
{
#if defined(__linux__)
  return (uint64_t) gettid ();
#elif defined(__APPLE__)
  uint64_t id = 0;
  pthread_threadid_np (NULL, &id);
  return id;
#else
  return (uintptr_t) pthread_self ();
#endif
}

/* Elsewhere a condition can only wait by the wall clock. Setting that clock then moves one flush.
 */
#ifdef USE_LINUX
#define CONDITION_CLOCK CLOCK_MONOTONIC
#else
#define CONDITION_CLOCK CLOCK_REALTIME
#endif

void
hec_writer_init_condition (pthread_cond_t *condition)
{
  pthread_condattr_t attributes;
  pthread_condattr_init (&attributes);
#ifdef USE_LINUX
  pthread_condattr_setclock (&attributes, CONDITION_CLOCK);
#endif
  pthread_cond_init (condition, &attributes);
  pthread_condattr_destroy (&attributes);
}

void
hec_writer_wait (pthread_cond_t *condition, pthread_mutex_t *lock, uint64_t nanoseconds)
{
  struct timespec due;
  clock_gettime (CONDITION_CLOCK, &due);

  uint64_t fraction = (uint64_t) due.tv_nsec + nanoseconds % NS_PER_SECOND;
  due.tv_sec += (time_t) (nanoseconds / NS_PER_SECOND + fraction / NS_PER_SECOND);
  due.tv_nsec = (long) (fraction % NS_PER_SECOND);
  pthread_cond_timedwait (condition, lock, &due);
}

void
hec_writer_prepare_fd (int fd)
{
  /* macOS sends SIGPIPE to the whole process, so one thread's mask cannot hold it back. */
#ifdef F_SETNOSIGPIPE
  fcntl (fd, F_SETNOSIGPIPE, 1);
#endif
}

void
hec_writer_take_signal (int number)
{
  sigset_t set;
  sigemptyset (&set);
  sigaddset (&set, number);

#ifdef USE_LINUX
  while (sigtimedwait (&set, NULL, &(struct timespec){ 0 }) < 0 && errno == EINTR)
    continue;
#else
  sigset_t pending;
  if (sigpending (&pending) == 0 && sigismember (&pending, number))
    sigwait (&set, &number);
#endif
}
