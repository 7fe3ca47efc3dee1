#include "config.h"

#include "support/test-support.h"

#include "load/load.h"

char *
test_source_path (const char *relative)
{
  return g_build_filename (SOURCE_ROOT, relative, NULL);
}

char *
test_reference_path (const char *relative)
{
  const char *folder = g_getenv ("HECSCOPE_TEST_LOGS");
  g_autofree char *path =
      g_build_filename (folder != NULL ? folder : SOURCE_ROOT "/../shared/logs", relative, NULL);

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&path);
  g_test_skip_printf ("the reference log %s is absent", relative);
  return NULL;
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
