/* A log with none of the program's own words in it. */
#pragma once

#include "model/log.h"
#include "rewrite/pseudonyms.h"

/* Replaces the arguments, environment, labels, messages and paths with @pseudonyms, which several
 * logs can share. Every time and figure stays the same.
 * Returns: (transfer full): a log in a temporary file, or %NULL with @error set */
HecLog *hec_log_anonymise (const HecLog *log,
                           HecPseudonyms *pseudonyms,
                           HecMonitor *monitor,
                           GError **error);
