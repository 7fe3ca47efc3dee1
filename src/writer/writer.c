/* A writer's life: creation, start, flush, stop, and fork. */
#include "writer/emit.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define DEFAULT_BUFFER_SIZE ((size_t) 512 * 1024)

unsigned hec_writer_n_forks;

static void
count_fork (void)
{
  hec_writer_n_forks++;
}

__attribute__ ((constructor)) static void
watch_forks (void)
{
  pthread_atfork (NULL, NULL, count_fork);
}

static void
init_locks (HecscopeWriter *self)
{
  pthread_mutexattr_t mutex_attributes;
  pthread_mutexattr_init (&mutex_attributes);
  pthread_mutexattr_settype (&mutex_attributes, PTHREAD_MUTEX_RECURSIVE);
  pthread_mutex_init (&self->lock, &mutex_attributes);
  pthread_mutexattr_destroy (&mutex_attributes);

  hec_writer_init_condition (&self->flusher_wakeup);
  self->pid = getpid ();
}

/* Or a reader of the parent's pipe would wait for the child too. The child may have closed the
 * descriptor itself, and reused its number. */
static void
close_inherited_fd (HecscopeWriter *self)
{
  struct stat status;

  if (self->owns_fd && fstat (self->fd, &status) == 0 && status.st_dev == self->device &&
      status.st_ino == self->inode)
    close (self->fd);
  self->owns_fd = false;
}

/* A child has neither the flusher nor whichever thread held the lock, and the log is not its own.
 */
static void
notice_fork (HecscopeWriter *self)
{
  if (self->pid == getpid ())
    return;

  init_locks (self);
  self->has_flusher = false;
  close_inherited_fd (self);
  if (atomic_exchange (&self->started, false))
    atomic_store (&self->is_inherited, true);
}

void
hec_writer_refuse_in_child (HecscopeWriter *self)
{
  notice_fork (self);
  if (atomic_load (&self->is_inherited))
    hec_writer_drop (self, ECHILD);
  else
    atomic_store (&self->n_forks, hec_writer_n_forks);
}

bool
hec_writer_is_started (HecscopeWriter *self)
{
  notice_fork (self);
  return atomic_load (&self->started);
}

void
hec_writer_lock (HecscopeWriter *self)
{
  if (pthread_mutex_trylock (&self->lock) == 0)
    return;

  notice_fork (self);
  pthread_mutex_lock (&self->lock);
}

void
hec_writer_unlock (HecscopeWriter *self)
{
  pthread_mutex_unlock (&self->lock);
}

static void
for_each_buffer (HecscopeWriter *self, void (*func) (HecscopeCap *cap))
{
  /* The global one first, so that a live reader meets a capability before its events. */
  func (&self->global);
  for (unsigned i = 0; i < self->n_caps; i++)
    if (self->caps[i] != NULL)
      func (self->caps[i]);
}

static void
free_writer (HecscopeWriter *self)
{
  for (unsigned i = 0; i < self->n_caps; i++)
    if (self->caps[i] != NULL)
      {
        free (self->caps[i]->buffer);
        free (self->caps[i]);
      }
  for (unsigned i = 0; i < self->n_types; i++)
    free (self->types[i].description);

  pthread_cond_destroy (&self->flusher_wakeup);
  pthread_mutex_destroy (&self->lock);
  free (self->global.buffer);
  free ((void *) self->caps);
  free (self->types);
  free (self->identifier);
  free (self->arguments);
  free (self);
}

HecscopeWriter *
hecscope_writer_new (unsigned flags)
{
  if (flags >= HECSCOPE_NO_BUILTIN_TYPES << 1)
    {
      errno = EINVAL;
      return NULL;
    }
  if (flags & HECSCOPE_NO_BUILTIN_TYPES)
    flags |= HECSCOPE_NO_AUTOMATIC_EVENTS;
  if (flags & HECSCOPE_NO_AUTOMATIC_EVENTS)
    flags |= HECSCOPE_NO_PROCESS_EVENTS;

  HecscopeWriter *self = aligned_alloc (_Alignof(HecscopeWriter), sizeof *self);
  if (self == NULL)
    return NULL;

  *self = (HecscopeWriter){
    .n_forks = hec_writer_n_forks,
    .flags = flags,
    .origin = monotonic_time (),
    .buffer_size = DEFAULT_BUFFER_SIZE,
    .last_capset = CLOCK_CAPSET,
    .types = calloc (N_IDS, sizeof (EventType)),
    .caps = (HecscopeCap **) calloc (N_IDS, sizeof (HecscopeCap *)),
    .global = { .writer = self, .number = HECSCOPE_GLOBAL },
  };
  init_locks (self);
  if (self->types == NULL || self->caps == NULL || hec_writer_declare_builtin_types (self) != 0)
    {
      free_writer (self);
      errno = ENOMEM;
      return NULL;
    }
  return self;
}

HecscopeWriter *
hecscope_writer_open (const char *path)
{
  HecscopeWriter *self = path != NULL ? hecscope_writer_new (0) : NULL;
  int error = hecscope_writer_start_path (self, path);
  if (error == 0)
    return self;

  hecscope_writer_close (self);
  errno = error;
  return NULL;
}

int
hecscope_writer_close (HecscopeWriter *writer)
{
  if (writer == NULL)
    return 0;

  int error = hecscope_writer_stop (writer);
  free_writer (writer);
  return error;
}

static void *
run_flusher (void *data)
{
  HecscopeWriter *self = data;

  hec_writer_lock (self);
  while (atomic_load (&self->started))
    {
      hec_writer_wait (&self->flusher_wakeup, &self->lock, self->flush_interval);
      if (atomic_load (&self->started))
        for_each_buffer (self, hec_writer_flush_cap);
    }
  hec_writer_unlock (self);
  return NULL;
}

static int
start_flusher (HecscopeWriter *self)
{
  /* The program's signals are for the program's threads. */
  sigset_t all, saved;
  sigfillset (&all);
  pthread_sigmask (SIG_SETMASK, &all, &saved);
  int error = pthread_create (&self->flusher, NULL, run_flusher, self);
  pthread_sigmask (SIG_SETMASK, &saved, NULL);

  self->has_flusher = error == 0;
  return error;
}

static int
start (HecscopeWriter *self, HecscopeWriteFunc func, void *data)
{
  hec_writer_lock (self);
  self->write = func;
  self->write_data = data;
  self->written = self->dropped = 0;
  self->drop_error = 0;
  atomic_store (&self->is_inherited, false);
  atomic_store (&self->n_forks, hec_writer_n_forks);
  atomic_store (&self->output_error, 0);
  for_each_buffer (self, hec_writer_discard_cap);

  int error = hec_writer_write_header (self);
  if (error == 0)
    {
      atomic_store (&self->started, true);
      hec_writer_emit_prologue (self);
      hec_writer_flush_cap (&self->global);
      error = atomic_load (&self->output_error);
    }
  if (error == 0 && self->flush_interval > 0)
    error = start_flusher (self);
  if (error != 0)
    {
      atomic_store (&self->started, false);
      atomic_store (&self->output_error, error);
      hec_writer_close_output (self);
    }
  hec_writer_unlock (self);
  return error;
}

int
hecscope_writer_start_callback (HecscopeWriter *writer, HecscopeWriteFunc func, void *data)
{
  if (writer == NULL)
    return 0;
  if (hec_writer_is_started (writer))
    return EBUSY;

  return func != NULL ? start (writer, func, data) : EINVAL;
}

int
hecscope_writer_start_fd (HecscopeWriter *writer, int fd)
{
  if (writer == NULL)
    return 0;
  if (hec_writer_is_started (writer))
    return EBUSY;

  writer->fd = fd;
  hec_writer_prepare_fd (fd);
  return start (writer, hec_writer_write_fd, &writer->fd);
}

int
hecscope_writer_start_path (HecscopeWriter *writer, const char *path)
{
  if (writer == NULL)
    return 0;
  if (hec_writer_is_started (writer))
    return EBUSY;

  int fd = open (or_empty (path), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (fd < 0)
    return errno;

  struct stat status = { 0 };
  fstat (fd, &status);
  writer->device = status.st_dev;
  writer->inode = status.st_ino;
  writer->owns_fd = true;
  return hecscope_writer_start_fd (writer, fd);
}

int
hecscope_writer_flush (HecscopeWriter *writer)
{
  if (writer == NULL)
    return 0;

  notice_fork (writer);
  hec_writer_lock (writer);
  if (atomic_load (&writer->started))
    for_each_buffer (writer, hec_writer_flush_cap);
  hec_writer_unlock (writer);
  return hecscope_writer_get_error (writer);
}

int
hecscope_cap_flush (HecscopeCap *cap)
{
  if (cap == NULL)
    return 0;

  if (is_recording (cap))
    {
      hec_writer_lock (cap->writer);
      if (atomic_load (&cap->writer->started))
        hec_writer_flush_cap (cap);
      hec_writer_unlock (cap->writer);
    }
  return hecscope_writer_get_error (cap->writer);
}

int
hecscope_writer_stop (HecscopeWriter *writer)
{
  if (writer == NULL || !hec_writer_is_started (writer))
    return hecscope_writer_get_error (writer);

  hec_writer_lock (writer);
  for_each_buffer (writer, hec_writer_flush_cap);
  hec_writer_emit_epilogue (writer);
  hec_writer_flush_cap (&writer->global);
  atomic_store (&writer->started, false);
  hec_writer_output (writer, "\xFF\xFF", 2);
  hec_writer_close_output (writer);
  pthread_cond_signal (&writer->flusher_wakeup);
  hec_writer_unlock (writer);

  if (writer->has_flusher)
    pthread_join (writer->flusher, NULL);
  writer->has_flusher = false;
  return hecscope_writer_get_error (writer);
}

int
hecscope_writer_get_error (HecscopeWriter *writer)
{
  if (writer == NULL)
    return 0;

  hec_writer_lock (writer);
  int error = atomic_load (&writer->output_error);
  if (error == 0)
    error = writer->drop_error;
  hec_writer_unlock (writer);
  return error;
}

static uint64_t
read_count (HecscopeWriter *self, const uint64_t *count)
{
  hec_writer_lock (self);
  uint64_t value = *count;
  hec_writer_unlock (self);
  return value;
}

uint64_t
hecscope_writer_get_written (HecscopeWriter *writer)
{
  return writer != NULL ? read_count (writer, &writer->written) : 0;
}

uint64_t
hecscope_writer_get_dropped (HecscopeWriter *writer)
{
  return writer != NULL ? read_count (writer, &writer->dropped) : 0;
}
