/* What differs between Linux and other systems, and has no call in GLib. The build option
 * `portable` takes the other systems' paths on Linux too, so that the tests can reach them. */
#pragma once

#include <glib.h>
#include <sys/stat.h>

/* Once glibc has freed one large block, it grows others by copying, which leaves a tenth of the
 * memory in holes. Call this first in main() to stop that. */
void hec_keep_memory_compact (void);

/* Returns: how many processors this process may run on */
guint hec_count_processors (void);

/* Returns: (transfer full) (nullable): the absolute path of the running program */
char *hec_get_program_path (void);

/* Has the calling process killed if its parent is, where the system can do that. It is safe between
 * fork() and exec(). */
void hec_die_with_parent (void);

/* Returns: when a file was last written, in nanoseconds since 1970 */
gint64 hec_get_modified_ns (const struct stat *status);

/* Opens for writing a new file in @folder that has no name, so that no signal can leave it behind.
 * Returns: a descriptor, or -1 where the system or the file system has no such files */
int hec_open_nameless_file (const char *folder);

/* Gives such a file the name @path, which must be free. Returns: %FALSE with errno set */
gboolean hec_name_file (int fd, const char *path);
