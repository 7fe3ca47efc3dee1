/* Translates a time and allocation report (.prof), as text or as JSON, to an eventlog. */
#pragma once

#include "import/import.h"

/* Reads the original of @import. Returns: (transfer full): the eventlog */
HecSource *hec_prof_translate (HecImport *import, HecMonitor *monitor, GError **error);
