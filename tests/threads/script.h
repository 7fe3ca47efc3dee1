/* Small logs written as text. */
#pragma once

#include "support/test-support.h"

#include <hecscope-writer.h>

/* Returns: a started writer at time 0, with @n_capabilities */
HecscopeWriter *script_open (const char *path, guint n_capabilities);

/* Writes a log of two capabilities. Each of the steps between semicolons is "TIME CAP VERB REST":
 *   create ID, run ID, stop ID STATUS, hole ID OWNER, wake ID HOME, migrate ID TO,
 *   label ID TEXT, say TEXT, mark TEXT, gc END
 * Returns: (transfer full): its path, which is that of "script.eventlog" in the test's folder */
char *script_write (const char *steps);
HecLog *script_load (const char *steps);
