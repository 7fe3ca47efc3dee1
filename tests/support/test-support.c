#include "config.h"

#include "support/test-support.h"

#include "load/load.h"

char *
test_source_path (const char *relative)
{
  return g_build_filename (SOURCE_ROOT, relative, NULL);
}

char *
test_foreign_path (const char *relative)
{
  const char *folder = g_getenv ("HECSCOPE_TEST_LOGS");
  g_autofree char *path =
      g_build_filename (folder != NULL ? folder : SOURCE_ROOT "/../shared/logs", relative, NULL);

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&path);

  /* tools/count-tests.jq knows these words as the one reason to skip that CI accepts. */
  g_test_skip_printf ("needs other people's file %s", relative);
  return NULL;
}

/* The copy is kept out of test_temp_path()'s folder, whose contents some tests count. */
static char *
unpack (const char *packed, const char *relative)
{
  char *path = g_build_filename (g_get_user_runtime_dir (), "logs", relative, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  const char *argv[] = { "zstd", "--quiet", "--decompress", packed, "-o", path, NULL };
  g_autoptr (GError) error = NULL;
  int status = 0;

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return path;

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status,
                &error);
  g_assert_no_error (error);
  g_assert_cmpint (status, ==, 0);
  return path;
}

char *
test_reference_path (const char *relative)
{
  if (g_str_has_prefix (relative, "public/") || g_str_has_prefix (relative, "charm/"))
    return test_foreign_path (relative);

  g_autofree char *path = g_build_filename (SOURCE_ROOT, "tests", "logs", relative, NULL);
  g_autofree char *packed = g_strconcat (path, ".zst", NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS) ? g_steal_pointer (&path)
                                                : unpack (packed, relative);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

GStrv
test_list_logs (const char *folder)
{
  g_autofree char *path = test_reference_path (folder);
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);
  GPtrArray *names = g_ptr_array_new ();

  for (const char *name; (name = g_dir_read_name (dir)) != NULL;)
    {
      const char *suffix = strstr (name, ".eventlog");

      if (suffix != NULL)
        g_ptr_array_add (names, g_strdup_printf ("%s/%.*s", folder, (int) (suffix - name), name));
    }
  g_assert_cmpuint (names->len, >, 0);
  g_ptr_array_sort (names, compare_names);
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

HecLog *
test_load (const char *path)
{
  g_autoptr (GError) error = NULL;
  HecLog *log = hec_log_load (path, NULL, &error);

  g_assert_no_error (error);
  return log;
}

HecLog *
test_load_sample (void)
{
  g_autofree char *path = test_source_path ("data/gc-heavy.eventlog");
  return test_load (path);
}

HecLog *
test_load_reference (const char *relative)
{
  g_autofree char *path = test_reference_path (relative);
  return path != NULL ? test_load (path) : NULL;
}

void
test_init (int *argc, char ***argv)
{
  g_test_init (argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
}

char *
test_temp_path (const char *name)
{
  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
  return g_build_filename (g_get_user_cache_dir (), name, NULL);
}
