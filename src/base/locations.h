/* Where a program's own data is, whether it is installed or runs from its build folder. */
#pragma once

#include <glib.h>

/* Returns: (transfer full): @in_build within the build folder, or else @installed */
char *hec_locate (const char *in_build, const char *installed);

/* Call first in main(). */
void hec_init_translations (void);
