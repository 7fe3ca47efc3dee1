/* Stands in for libFuzzer: gives a target each file in the folder CORPUS, as a test. */
#include "config.h"

#include "support/test-support.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

static void
test_input (gconstpointer path)
{
  g_autofree char *data = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (path, &data, &size, NULL));
  g_assert_cmpint (LLVMFuzzerTestOneInput ((const uint8_t *) data, size), ==, 0);
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = test_source_path (CORPUS);
  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);

  test_init (&argc, &argv);
  for (const char *name; (name = g_dir_read_name (files)) != NULL;)
    {
      g_autofree char *test = g_strconcat ("/replay/", name, NULL);
      g_test_add_data_func_full (test, g_build_filename (folder, name, NULL), test_input, g_free);
    }
  return g_test_run ();
}
