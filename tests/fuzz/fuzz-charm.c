/* A libFuzzer target for Charm++ traces. The input is a set of files, parted by form feeds, each
 * after a letter that picks its name; the first is the one opened. Any log may be gzip, since that
 * is known by content. */
#include "config.h"

#include "fuzz/exercise.h"

#include <glib/gstdio.h>
#include <stdint.h>
#include <string.h>

#define SEPARATOR '\f'

/* In the order of the letters a to l. */
static const char *const names[] = {
  "t.sts",         "t.ptc",           "t.0.log",         "t.1.log.gz",
  "t.3.log",       "t.0.charm.log",   "t.0.machine.log", "t.0.converse.log",
  "t.1.charm.log", "t.1.machine.log", "t.projrc",        "renamed",
};

static char *
get_path (const char *folder, guint8 letter)
{
  return g_build_filename (folder, names[(guint8) (letter - 'a') % G_N_ELEMENTS (names)], NULL);
}

static void
write_files (const char *folder, const uint8_t *data, const uint8_t *end)
{
  while (data < end)
    {
      g_autofree char *path = get_path (folder, *data++);
      const uint8_t *separator = memchr (data, SEPARATOR, end - data);

      g_remove (path);
      g_file_set_contents_full (path, (const char *) data,
                                (separator != NULL ? separator : end) - data,
                                G_FILE_SET_CONTENTS_NONE, 0600, NULL);
      data = separator != NULL ? separator + 1 : end;
    }
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *folder = g_dir_make_tmp ("fuzz-charm-XXXXXX", NULL);
  g_autofree char *first = size > 0 ? get_path (folder, data[0]) : NULL;

  write_files (folder, data, data + size);
  fuzz_exercise (size % 8 != 0 ? first : folder);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = get_path (folder, 'a' + i);
      g_remove (path);
    }
  g_rmdir (folder);
  return 0;
}
