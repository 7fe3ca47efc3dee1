#include "config.h"

#include "eventlog/source.h"

#include "base/os.h"
#include "eventlog/decoder.h"
#include "eventlog/problems.h"
#include "eventlog/socket.h"
#include "eventlog/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <unistd.h>

#define POLL_INTERVAL (50 * G_TIME_SPAN_MILLISECOND)

static gboolean
fail_as_changed (GError **error)
{
  g_set_error_literal (error, HEC_ERROR, HEC_ERROR_FILE_CHANGED,
                       _ ("The file has changed since it was opened"));
  return FALSE;
}

/* Never mmap(): running the program again truncates the file, which would then raise SIGBUS. */
static gboolean
read_exactly (int fd, goffset offset, void *buffer, gsize size, GError **error)
{
  for (gsize done = 0; done < size;)
    {
      gssize got = pread (fd, (char *) buffer + done, size - done, offset + (goffset) done);

      if (got < 0 && errno != EINTR)
        return hec_set_error_from_errno (error);
      if (got == 0)
        return fail_as_changed (error);
      done += MAX (got, 0);
    }
  return TRUE;
}

static gboolean
check_fingerprint (const HecSource *self, GError **error)
{
  guint8 now[HEC_FINGERPRINT_SIZE];
  gsize size = self->fingerprint_size;

  if (!read_exactly (self->fd, self->size - (goffset) size, now, size, error))
    return FALSE;
  return memcmp (now, self->fingerprint, size) == 0 || fail_as_changed (error);
}

gboolean
hec_source_read (HecSource *self, goffset offset, void *buffer, gsize size, GError **error)
{
  return read_exactly (self->fd, offset, buffer, size, error) && check_fingerprint (self, error);
}

/* Returns: a descriptor of its own for @path, or -1 */
static int
open_input (HecSource *self, const char *path, HecMonitor *monitor, GError **error)
{
  int fd;

  if (hec_path_is_socket (path))
    {
      self->connection = hec_socket_connect (path, monitor, error);
      if (self->connection == NULL)
        return -1;
      fd = fcntl (g_socket_get_fd (g_socket_connection_get_socket (self->connection)),
                  F_DUPFD_CLOEXEC, 0);
    }
  else if (g_str_equal (path, "-"))
    {
      fd = fcntl (STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    }
  else
    {
      /* Without O_NONBLOCK, opening a FIFO could not be cancelled. */
      fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    }

  if (fd < 0)
    {
      hec_set_error_from_errno (error);
      hec_socket_hint_at_address (path, error);
    }
  return fd;
}

static gboolean
check_type (const HecSource *self, GError **error)
{
  if (S_ISDIR (self->original.st_mode))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY,
                         _ ("It is a folder, and holds no trace"));
  else if (isatty (self->fd))
    g_set_error_literal (error, HEC_ERROR, HEC_ERROR_NOT_EVENTLOG,
                         _ ("It is a terminal. Pipe a log in, or name a file"));
  else
    return TRUE;
  return FALSE;
}

static gboolean
can_be_read_in_place (const HecSource *self)
{
  guint8 start[HEC_DECODER_MAGIC_SIZE];

  if (!S_ISREG (self->original.st_mode) || lseek (self->fd, 0, SEEK_CUR) != 0)
    return FALSE;
  return !read_exactly (self->fd, 0, start, sizeof start, NULL) ||
         !hec_is_compressed (start, sizeof start);
}

static gboolean
start_spool (HecSource *self, GError **error)
{
  g_autoptr (HecSource) temporary = hec_source_new_temporary (error);
  int input = self->fd;

  if (temporary == NULL)
    return FALSE;
  self->fd = g_steal_fd (&temporary->fd);
  self->is_copy = TRUE;
  self->spool = hec_spool_new (input, self->fd, error);
  return self->spool != NULL;
}

static gboolean
finish_spool (HecSource *self, HecMonitor *monitor, GError **error)
{
  HecSpoolStatus status = { 0 };

  for (; !status.ended; status = hec_spool_poll (self->spool, POLL_INTERVAL))
    if (!hec_monitor_report (monitor, status.read, self->original.st_size, error))
      return FALSE;
  return TRUE;
}

HecSource *
hec_source_open (const char *path, gboolean follow, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecSource) self = g_new0 (HecSource, 1);

  self->fd = open_input (self, path, monitor, error);
  if (self->fd < 0)
    return NULL;
  if (fstat (self->fd, &self->original) != 0)
    {
      hec_set_error_from_errno (error);
      return NULL;
    }
  if (!check_type (self, error) || (!can_be_read_in_place (self) && !start_spool (self, error)))
    return NULL;

  if (S_ISREG (self->original.st_mode) && !g_str_equal (path, "-"))
    self->path = g_canonicalize_filename (path, NULL);
  if (self->spool != NULL && (!follow || self->path != NULL) &&
      !finish_spool (self, monitor, error))
    return NULL;
  return hec_source_refresh (self, monitor, error) ? g_steal_pointer (&self) : NULL;
}

HecSource *
hec_source_open_file (const char *path, GError **error)
{
  g_autoptr (HecSource) self = g_new0 (HecSource, 1);

  /* Opening a FIFO, even without reading, would disturb its writer. */
  self->fd = -1;
  if (stat (path, &self->original) == 0 && !S_ISREG (self->original.st_mode))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                           _ ("Not a regular file"));
      return NULL;
    }

  self->fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (self->fd < 0)
    {
      hec_set_error_from_errno (error);
      return NULL;
    }
  return hec_source_refresh (self, NULL, error) ? g_steal_pointer (&self) : NULL;
}

HecSource *
hec_source_share (const HecSource *temporary, GError **error)
{
  g_autoptr (HecSource) self = g_new0 (HecSource, 1);

  self->is_copy = TRUE;
  self->fd = fcntl (temporary->fd, F_DUPFD_CLOEXEC, 0);
  if (self->fd < 0)
    {
      hec_set_error_from_errno (error);
      return NULL;
    }
  return hec_source_refresh (self, NULL, error) ? g_steal_pointer (&self) : NULL;
}

HecSource *
hec_source_new_temporary (GError **error)
{
  /* By default not /tmp, which is often held in memory. */
  const char *folder = g_getenv ("TMPDIR") != NULL ? g_getenv ("TMPDIR") : "/var/tmp";
  g_autofree char *path = g_build_filename (folder, "hecscope-XXXXXX", NULL);
  g_autoptr (HecSource) self = g_new0 (HecSource, 1);

  self->is_copy = TRUE;
  self->fd = g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600);
  if (self->fd < 0)
    {
      hec_set_error_from_errno (error);
      g_prefix_error_literal (error,
                              _ ("A temporary copy could not be written (TMPDIR says where): "));
      return NULL;
    }
  unlink (path);
  return g_steal_pointer (&self);
}

void
hec_source_set_origin (HecSource *self, const char *path)
{
  g_clear_pointer (&self->path, g_free);
  if (stat (path, &self->original) == 0 && S_ISREG (self->original.st_mode))
    self->path = g_canonicalize_filename (path, NULL);
}

void
hec_source_free (HecSource *self)
{
  g_clear_pointer (&self->spool, hec_spool_free);
  if (self->fd >= 0)
    close (self->fd);
  g_clear_object (&self->connection);
  g_free (self->path);
  g_free (self);
}

static goffset
limit_growth (const HecSource *self, goffset size)
{
  return self->max_growth > 0 ? MIN (size, self->size + self->max_growth) : size;
}

static gboolean
refresh_from_spool (HecSource *self, GError **error)
{
  HecSpoolStatus status = hec_spool_poll (self->spool, 0);
  const GError *failure =
      status.failure == NULL && status.written == 0 ? status.damage : status.failure;

  self->size = limit_growth (self, status.written);
  if (self->size < status.written)
    return TRUE;
  self->damage = status.damage;
  self->overflow = status.overflow;
  self->dropped = status.dropped;
  if (failure != NULL)
    g_propagate_error (error, g_error_copy (failure));
  return failure == NULL;
}

gboolean
hec_source_refresh (HecSource *self, HecMonitor *monitor, GError **error)
{
  guint8 fingerprint[HEC_FINGERPRINT_SIZE];
  struct stat status;
  gsize size;

  if (self->is_frozen)
    return TRUE;
  if (self->spool != NULL)
    return refresh_from_spool (self, error);
  if (fstat (self->fd, &status) != 0)
    return hec_set_error_from_errno (error);

  status.st_size = limit_growth (self, status.st_size);
  size = self->is_copy ? 0 : MIN (status.st_size, HEC_FINGERPRINT_SIZE);
  if (!hec_source_read (self, status.st_size - (goffset) size, fingerprint, size, error))
    return FALSE;
  memcpy (self->fingerprint, fingerprint, size);
  self->fingerprint_size = size;
  self->size = status.st_size;
  if (!self->is_copy)
    self->original = status;
  return TRUE;
}

static HecSourceState
check_file (HecSource *self)
{
  const struct stat *was = &self->original;
  struct stat now;

  if (self->path != NULL ? stat (self->path, &now) != 0 : fstat (self->fd, &now) != 0)
    return HEC_SOURCE_DELETED;
  if (now.st_dev != was->st_dev || now.st_ino != was->st_ino || !check_fingerprint (self, NULL))
    return HEC_SOURCE_REPLACED;
  if (now.st_size != was->st_size)
    return self->is_copy ? HEC_SOURCE_REPLACED : HEC_SOURCE_GROWN;

  /* A write moves the time before it moves the size, so only a copy can go by the time. */
  if (self->is_copy && hec_get_modified_ns (&now) != hec_get_modified_ns (was))
    return HEC_SOURCE_REPLACED;
  return HEC_SOURCE_UNCHANGED;
}

HecSourceState
hec_source_check (HecSource *self)
{
  HecSpoolStatus status;

  if (self->path != NULL || !self->is_copy)
    return check_file (self);
  if (self->spool == NULL || self->is_frozen)
    return HEC_SOURCE_ENDED;

  status = hec_spool_poll (self->spool, 0);
  if (status.written > self->size || status.failure != NULL || status.damage != self->damage ||
      (status.overflow != NULL && status.dropped > self->dropped))
    return HEC_SOURCE_GROWN;
  return status.ended ? HEC_SOURCE_ENDED : HEC_SOURCE_UNCHANGED;
}

gboolean
hec_source_can_grow (HecSource *self)
{
  return !self->is_copy || (self->path == NULL && hec_source_check (self) != HEC_SOURCE_ENDED);
}

gboolean
hec_source_wait (HecSource *self, HecSourceState *state, HecMonitor *monitor, GError **error)
{
  while (hec_monitor_report (monitor, 0, 0, error))
    {
      *state = hec_source_check (self);
      if (*state == HEC_SOURCE_UNCHANGED && self->is_copy && self->path != NULL)
        *state = HEC_SOURCE_ENDED;
      if (*state != HEC_SOURCE_UNCHANGED)
        return TRUE;
      g_usleep (POLL_INTERVAL);
    }
  return FALSE;
}

gboolean
hec_source_freeze (HecSource *self, GError **error)
{
  if (!hec_source_refresh (self, NULL, error))
    return FALSE;
  self->is_frozen = self->spool != NULL;
  if (self->is_frozen)
    hec_spool_freeze (self->spool);
  return TRUE;
}

void
hec_source_list_problems (const HecSource *self, GArray *problems)
{
  if (self->overflow != NULL)
    {
      g_autofree char *size = g_format_size (self->dropped);

      hec_problems_remove_unfinished (problems);
      /* Translators: the last %s is the cause, such as a full disk. */
      hec_problems_add_loss (
          problems, HEC_PROBLEM_DROPPED, self->size, self->dropped,
          _ ("The %s after byte %lu were read and dropped, so as not to hold up the program. %s."),
          size, (gulong) self->size, self->overflow->message);
    }
  if (self->damage != NULL)
    hec_problems_add (problems, HEC_PROBLEM_GARBAGE, self->size,
                      _ ("The compressed file is damaged (%s). What comes after byte %lu of the "
                         "log is lost, and what comes shortly before may be wrong."),
                      self->damage->message, (gulong) self->size);
}

gboolean
hec_path_is_stream (const char *path)
{
  struct stat status;
  int result = g_str_equal (path, "-") ? fstat (STDIN_FILENO, &status) : stat (path, &status);

  return hec_path_is_socket (path) ||
         (result == 0 && (S_ISFIFO (status.st_mode) || S_ISSOCK (status.st_mode)));
}
