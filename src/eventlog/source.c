#include "config.h"

#include "eventlog/source.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sys/stat.h>
#include <unistd.h>

static gboolean
fail_with_errno (GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}

HecSource *
hec_source_open (const char *path, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecSource) self = g_new0 (HecSource, 1);

  self->fd = open (path, O_RDONLY | O_CLOEXEC);
  if (self->fd < 0)
    {
      fail_with_errno (error);
      return NULL;
    }
  return hec_source_refresh (self, monitor, error) ? g_steal_pointer (&self) : NULL;
}

void
hec_source_free (HecSource *self)
{
  if (self->fd >= 0)
    close (self->fd);
  g_free (self);
}

gboolean
hec_source_refresh (HecSource *self, HecMonitor *monitor, GError **error)
{
  struct stat status;

  if (fstat (self->fd, &status) != 0)
    return fail_with_errno (error);
  self->size = status.st_size;
  return TRUE;
}

/* Never mmap(): running the program again truncates the file, which would then raise SIGBUS. */
gboolean
hec_source_read (HecSource *self, goffset offset, void *buffer, gsize size, GError **error)
{
  for (gsize done = 0; done < size;)
    {
      gssize got = pread (self->fd, (char *) buffer + done, size - done, offset + (goffset) done);

      if (got < 0 && errno != EINTR)
        return fail_with_errno (error);
      if (got == 0)
        {
          g_set_error_literal (error, HEC_ERROR, HEC_ERROR_FILE_CHANGED,
                               _("The file has changed since it was opened"));
          return FALSE;
        }
      done += MAX (got, 0);
    }
  return TRUE;
}

HecSource *
hec_source_new_temporary (GError **error)
{
  /* Not /tmp, which is often held in memory. */
  const char *folder = g_getenv ("TMPDIR") != NULL ? g_get_tmp_dir () : "/var/tmp";
  g_autofree char *path = g_build_filename (folder, "hecscope-XXXXXX", NULL);
  g_autoptr (HecSource) self = g_new0 (HecSource, 1);

  self->fd = g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600);
  if (self->fd < 0)
    {
      fail_with_errno (error);
      return NULL;
    }
  unlink (path);
  return g_steal_pointer (&self);
}
