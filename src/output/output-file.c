#include "config.h"

#include "output/output-file.h"

#include "base/os.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct HecOutputFile
{
  int fd;
  char *name;      /* For messages; %NULL for standard output. */
  char *target;    /* With symbolic links followed; %NULL when writing directly. */
  char *temporary; /* %NULL unless the unfinished file has a name. */
};

static gboolean
fail_with_errno (const HecOutputFile *self, GError **error)
{
  int code = errno;

  if (self->name == NULL)
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code),
                 _ ("Cannot write to standard output: %s"), g_strerror (code));
  else
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), _ ("Cannot write “%s”: %s"),
                 self->name, g_strerror (code));
  return FALSE;
}

/* "-" stands for @standard_fd. */
static gboolean
stat_path (const char *path, int standard_fd, struct stat *info)
{
  return (g_str_equal (path, "-") ? fstat (standard_fd, info) : stat (path, info)) == 0;
}

static gboolean
is_an_input (const struct stat *output, const char *const *inputs)
{
  struct stat input;

  for (; inputs != NULL && *inputs != NULL; inputs++)
    if (stat_path (*inputs, STDIN_FILENO, &input) && input.st_dev == output->st_dev &&
        input.st_ino == output->st_ino)
      return TRUE;
  return FALSE;
}

/* Returns: as open_temporary() */
static int
open_named (HecOutputFile *self)
{
  g_autofree char *folder = g_path_get_dirname (self->target);
  g_autofree char *temporary = g_build_filename (folder, ".hecscope-XXXXXX", NULL);
  int fd = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, 0666);

  if (fd >= 0)
    self->temporary = g_steal_pointer (&temporary);
  return fd;
}

/* A file with no name is not left behind by Ctrl+C, or by any other signal.
 * Returns: a descriptor, or -1 where the system or the file system has no such files */
static int
open_nameless (const HecOutputFile *self)
{
  g_autofree char *folder = g_path_get_dirname (self->target);

  return hec_open_nameless_file (folder);
}

/* A link cannot replace the target, so the file gets a name of its own first. */
static gboolean
ensure_named (HecOutputFile *self)
{
  if (self->target == NULL || self->temporary != NULL)
    return TRUE;

  g_autofree char *folder = g_path_get_dirname (self->target);
  g_autofree char *unique = g_uuid_string_random ();
  g_autofree char *temporary = g_strconcat (folder, "/.hecscope-", unique, NULL);

  if (!hec_name_file (self->fd, temporary))
    return FALSE;
  self->temporary = g_steal_pointer (&temporary);
  return TRUE;
}

/* Returns: a descriptor, or -1 with errno set */
static int
open_temporary (HecOutputFile *self, const char *path, const struct stat *existing)
{
  /* Renaming would get round a file's own permissions. */
  if (existing != NULL && access (path, W_OK) != 0)
    return -1;

  self->target = existing != NULL ? realpath (path, NULL) : g_strdup (path);
  if (self->target == NULL)
    return -1;

  int fd = open_nameless (self);
  if (fd < 0)
    fd = open_named (self);
  if (fd >= 0 && existing != NULL)
    fchmod (fd, existing->st_mode & 0777); /* Not every file system has modes. */
  return fd;
}

HecOutputFile *
hec_output_file_open (const char *path, const char *const *inputs, GError **error)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_autoptr (HecOutputFile) self = g_new0 (HecOutputFile, 1);
  gboolean is_stdout = g_str_equal (path, "-");
  struct stat info;
  gboolean exists = stat_path (path, STDOUT_FILENO, &info);

  self->fd = -1;
  self->name = is_stdout ? NULL : g_filename_display_name (path);
  if (exists && S_ISREG (info.st_mode) && is_an_input (&info, inputs))
    {
      g_set_error (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
                   _ ("Cannot write “%s”: it is the file being read"),
                   is_stdout ? path : self->name);
      return NULL;
    }

  if (is_stdout)
    self->fd = fcntl (STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  else if (exists && !S_ISREG (info.st_mode))
    self->fd = open (path, O_WRONLY | O_CLOEXEC);
  else
    self->fd = open_temporary (self, path, exists ? &info : NULL);

  if (self->fd < 0)
    {
      fail_with_errno (self, error);
      return NULL;
    }
  return g_steal_pointer (&self);
}

gboolean
hec_output_file_write (HecOutputFile *self, const void *data, gsize size, GError **error)
{
  for (gsize done = 0; done < size;)
    {
      gssize written = write (self->fd, (const char *) data + done, size - done);

      if (written >= 0)
        done += written;
      else if (errno != EINTR)
        return fail_with_errno (self, error);
    }
  return TRUE;
}

gboolean
hec_output_file_commit (HecOutputFile *self, GError **error)
{
  if (!ensure_named (self) || close (g_steal_fd (&self->fd)) != 0 ||
      (self->temporary != NULL && g_rename (self->temporary, self->target) != 0))
    return fail_with_errno (self, error);

  g_clear_pointer (&self->temporary, g_free);
  return TRUE;
}

void
hec_output_file_free (HecOutputFile *self)
{
  if (self->fd >= 0)
    close (self->fd);
  if (self->temporary != NULL)
    g_unlink (self->temporary);
  g_free (self->temporary);
  g_free (self->target);
  g_free (self->name);
  g_free (self);
}

char *
hec_temporary_template (void)
{
  const char *folder = g_getenv ("TMPDIR");

  /* The usual /tmp is often held in memory. */
  return g_build_filename (folder != NULL ? folder : "/var/tmp", "hecscope-XXXXXX", NULL);
}
