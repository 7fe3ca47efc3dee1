/* Charm++ traces, of either format, as eventlogs.
 *
 * A PE is a capability. An entry method is a thread with the same number, which may run on several
 * capabilities at once: each execution ends in one stop as finished, and an execution that another
 * interrupts yields to it. */
#pragma once

#include "eventlog/source.h"
#include "import/charm-files.h"

/* Returns: (transfer full): the eventlog */
HecSource *hec_charm_translate (const HecCharmFiles *files,
                                GArray *problems,
                                HecMonitor *monitor,
                                GError **error);
