#include "config.h"

#include "base/locations.h"

#include "base/os.h"

#include <libintl.h>
#include <locale.h>

char *
hec_locate (const char *in_build, const char *installed)
{
  g_autofree char *program = hec_get_program_path ();

  if (program == NULL)
    return g_strdup (installed);

  /* Every program is built two folders down, as in src/app/hecscope. */
  g_autofree char *build = g_canonicalize_filename ("../../..", program);
  g_autofree char *marker = g_build_filename (build, "meson-info", NULL);

  return g_file_test (marker, G_FILE_TEST_IS_DIR) ? g_build_filename (build, in_build, NULL)
                                                  : g_strdup (installed);
}

void
hec_init_translations (void)
{
  g_autofree char *folder = hec_locate ("po", LOCALEDIR);

  (void) setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
