#include "config.h"

#include "base/os.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

void
hec_keep_memory_compact (void)
{
#ifdef __GLIBC__
  mallopt (M_MMAP_THRESHOLD, 2 << 20);
#endif
}

gint64
hec_get_modified_ns (const struct stat *status)
{
#ifdef __APPLE__
  struct timespec time = status->st_mtimespec;
#else
  struct timespec time = status->st_mtim;
#endif

  /* A file may be dated past 2262, where this wraps. Equal times still give equal numbers. */
  return (gint64) ((guint64) time.tv_sec * 1000000000 + (guint64) time.tv_nsec);
}

#if defined(__linux__) && !defined(HEC_PORTABLE)

#include <signal.h>
#include <sys/prctl.h>

#define DESCRIPTORS "/proc/self/fd"

/* g_get_num_processors() also counts those that taskset or a container rules out. */
guint
hec_count_processors (void)
{
  cpu_set_t allowed;

  return sched_getaffinity (0, sizeof allowed, &allowed) == 0 ? (guint) CPU_COUNT (&allowed)
                                                              : g_get_num_processors ();
}

char *
hec_get_program_path (void)
{
  return g_file_read_link ("/proc/self/exe", NULL);
}

void
hec_die_with_parent (void)
{
  prctl (PR_SET_PDEATHSIG, SIGKILL);
}

int
hec_open_nameless_file (const char *folder)
{
  /* Without /proc, the file could never be given a name. */
  return access (DESCRIPTORS, X_OK) == 0 ? open (folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666)
                                         : -1;
}

gboolean
hec_name_file (int fd, const char *path)
{
  char nameless[64];

  g_snprintf (nameless, sizeof nameless, DESCRIPTORS "/%d", fd);
  return linkat (AT_FDCWD, nameless, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

#else

guint
hec_count_processors (void)
{
  return g_get_num_processors ();
}

/* This file is linked into each program, so the loader names the program as the home of its data.
 * The name may be the one that the user typed, with no folder. */
char *
hec_get_program_path (void)
{
  static const char landmark = 1;
  Dl_info info;

  if (dladdr (&landmark, &info) == 0)
    return NULL;

  g_autofree char *found = g_find_program_in_path (info.dli_fname);
  return found != NULL ? realpath (found, NULL) : NULL;
}

void
hec_die_with_parent (void)
{
  /* Other systems have no such call. */
}

int
hec_open_nameless_file (const char *folder)
{
  errno = ENOTSUP;
  return -1;
}

gboolean
hec_name_file (int fd, const char *path)
{
  errno = ENOTSUP;
  return FALSE;
}

#endif
