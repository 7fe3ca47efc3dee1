#include "config.h"

#include "bookmarks/bookmarks.h"

#include "eventlog/reader.h"
#include "output/units.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sys/file.h>
#include <unistd.h>

#define FORMAT_VERSION 1
#define MAIN_GROUP "Hecscope Bookmarks"
#define GROUP_PREFIX "Bookmark "

/* Part of the format: to change it would lose every stored bookmark. */
#define IDENTIFYING_BYTES 65536

/* The header is the same in every run, but the first block's timestamps are not. Blocks are written
 * whole, so that one stays as it is while the log grows. */
static gsize
count_identifying_bytes (const HecReader *reader)
{
  const HecBlock *first = NULL;

  for (guint i = 0; i < reader->streams->len; i++)
    {
      const HecStream *stream = g_ptr_array_index (reader->streams, i);

      if (stream->blocks->len > 0 &&
          (first == NULL || hec_stream_block (stream, 0)->start < first->start))
        first = hec_stream_block (stream, 0);
    }
  return MIN (first != NULL ? MIN (first->end, reader->source->size) : reader->source->size,
              IDENTIFYING_BYTES);
}

static char *
digest_bytes (const HecLog *log, goffset end, gsize size, GError **error)
{
  g_autofree guchar *bytes = g_malloc (size);

  if (!hec_source_read (log->reader->source, end - (goffset) size, bytes, size, error))
    return NULL;

  return g_compute_checksum_for_data (G_CHECKSUM_SHA256, bytes, size);
}

/* Different logs can begin alike, as merges and cuts do, so a log that has ended is also known by
 * its length and its last bytes. Until it has bookmarks under that longer name, it has those of its
 * beginning, which were stored while it grew or by version 0.1. */
char *
hec_bookmarks_locate (const HecLog *log, GError **error)
{
  gsize size = count_identifying_bytes (log->reader);
  goffset end = log->reader->first_end;
  g_autofree char *beginning = digest_bytes (log, (goffset) size, size, error);
  g_autofree char *ending =
      beginning != NULL ? digest_bytes (log, end, MIN (end, IDENTIFYING_BYTES), error) : NULL;

  if (ending == NULL)
    return NULL;

  g_autofree char *name =
      end > 0 ? g_strdup_printf ("%s+%" G_GINT64_FORMAT "-%.16s.ini", beginning, end, ending)
              : g_strconcat (beginning, ".ini", NULL);

  return g_build_filename (g_get_user_data_dir (), "hecscope", "bookmarks", name, NULL);
}

/* Returns: (transfer full): @file, or if there is none, that for the beginning of its log */
static char *
find_source_file (const char *file)
{
  const char *suffix = strrchr (file, '+');

  if (suffix == NULL || strchr (suffix, G_DIR_SEPARATOR) != NULL ||
      g_file_test (file, G_FILE_TEST_EXISTS))
    return g_strdup (file);

  return g_strdup_printf ("%.*s.ini", (int) (suffix - file), file);
}

static void
bookmark_clear (gpointer data)
{
  g_free (((HecBookmark *) data)->name);
}

GArray *
hec_bookmarks_new (void)
{
  GArray *bookmarks = g_array_new (FALSE, FALSE, sizeof (HecBookmark));

  g_array_set_clear_func (bookmarks, bookmark_clear);
  return bookmarks;
}

gint
hec_bookmarks_find (const GArray *bookmarks, HecTime time)
{
  gsize index = HEC_ARRAY_COUNT_BEFORE (bookmarks, HecBookmark, time, time);

  return index < bookmarks->len && g_array_index (bookmarks, HecBookmark, index).time == time
             ? (gint) index
             : HEC_NONE;
}

void
hec_bookmarks_insert (GArray *bookmarks, const HecBookmark *bookmark)
{
  if (hec_bookmarks_find (bookmarks, bookmark->time) != HEC_NONE)
    return;

  HecBookmark copy = *bookmark;

  copy.name = g_strdup (bookmark->name);
  g_array_insert_val (bookmarks, HEC_ARRAY_COUNT_BEFORE (bookmarks, HecBookmark, time, copy.time),
                      copy);
}

static gboolean
check_version (GKeyFile *keys, GError **error)
{
  int version = g_key_file_get_integer (keys, MAIN_GROUP, "Version", NULL);

  if (version == FORMAT_VERSION)
    return TRUE;
  g_set_error_literal (error, HEC_ERROR, HEC_ERROR_FAILED,
                       version > FORMAT_VERSION
                           ? _ ("It was written by a newer version of Hecscope")
                           : _ ("It is damaged"));
  return FALSE;
}

static GArray *
parse (GKeyFile *keys, GError **error)
{
  g_autoptr (GArray) bookmarks = hec_bookmarks_new ();
  g_auto (GStrv) groups = g_key_file_get_groups (keys, NULL);

  for (char **group = groups; *group != NULL; group++)
    {
      gint64 time;

      if (!g_str_has_prefix (*group, GROUP_PREFIX))
        continue;

      g_autofree char *name = g_key_file_get_string (keys, *group, "Name", NULL);
      if (name == NULL || !g_ascii_string_to_signed (*group + strlen (GROUP_PREFIX), 10, 0,
                                                     HEC_TIME_MAX, &time, NULL))
        {
          g_set_error_literal (error, HEC_ERROR, HEC_ERROR_FAILED, _ ("It is damaged"));
          return NULL;
        }

      gint64 length = g_key_file_get_int64 (keys, *group, "Length", NULL);
      hec_bookmarks_insert (
          bookmarks, &(HecBookmark){ time, name, .length = CLAMP (length, 0, HEC_TIME_MAX) });
    }
  return g_steal_pointer (&bookmarks);
}

/* Returns: (transfer full): the bookmarks, having also loaded @file into @keys */
static GArray *
read_file (const char *file, GKeyFile *keys, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autofree char *source = find_source_file (file);

  if (g_key_file_load_from_file (keys, source, G_KEY_FILE_KEEP_COMMENTS, &failure))
    return check_version (keys, error) ? parse (keys, error) : NULL;
  if (g_error_matches (failure, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    return hec_bookmarks_new ();

  g_set_error_literal (error, HEC_ERROR, HEC_ERROR_FAILED,
                       failure->domain == G_KEY_FILE_ERROR ? _ ("It is damaged")
                                                           : failure->message);
  return NULL;
}

GArray *
hec_bookmarks_load (const char *file, GError **error)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autofree char *name = g_filename_display_name (file);
  GArray *bookmarks = read_file (file, keys, error);

  if (bookmarks == NULL)
    g_prefix_error (error, _ ("Cannot read the bookmarks in “%s”: "), name);
  return bookmarks;
}

/* Locks the folder, since the file itself is replaced. Returns: a descriptor to close, or -1 */
static int
lock_folder_of (const char *file, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (file);
  int fd = g_mkdir_with_parents (folder, 0700) == 0
               ? open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
               : -1;

  if (fd < 0)
    g_set_error_literal (error, HEC_ERROR, HEC_ERROR_FAILED, g_strerror (errno));
  else
    (void) flock (fd, LOCK_EX); /* Where a file system has no locks, go on without. */
  return fd;
}

static gboolean
edit_file (const char *file, HecRange range, const char *name, GError **error)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autoptr (GArray) bookmarks = read_file (file, keys, error);
  g_autofree char *group = g_strdup_printf (GROUP_PREFIX "%" G_GINT64_FORMAT, range.from);

  if (bookmarks == NULL)
    return FALSE;

  g_key_file_set_integer (keys, MAIN_GROUP, "Version", FORMAT_VERSION);
  if (name != NULL)
    g_key_file_set_string (keys, group, "Name", name);
  else
    g_key_file_remove_group (keys, group, NULL);
  if (name != NULL && hec_range_length (range) > 0)
    g_key_file_set_int64 (keys, group, "Length", hec_range_length (range));

  g_autofree char *text = g_key_file_to_data (keys, NULL, NULL);
  return g_file_set_contents_full (file, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, error);
}

gboolean
hec_bookmarks_store (const char *file, HecTime time, const char *name, GError **error)
{
  return hec_bookmarks_store_range (file, (HecRange){ time, time }, name, error);
}

gboolean
hec_bookmarks_store_range (const char *file, HecRange range, const char *name, GError **error)
{
  g_autofree char *display_name = g_filename_display_name (file);
  int lock = lock_folder_of (file, error);
  gboolean stored = lock >= 0 && edit_file (file, range, name, error);

  if (lock >= 0)
    close (lock);
  if (!stored)
    g_prefix_error (error, _ ("Cannot change the bookmarks in “%s”: "), display_name);
  return stored;
}

char *
hec_bookmark_describe (const HecBookmark *self)
{
  g_autofree char *name = hec_printable (*self->name != '\0' ? self->name : _ ("Bookmark"), -1);

  return self->inherited ? g_strdup_printf (_ ("%s (earlier run)"), name) : g_steal_pointer (&name);
}
