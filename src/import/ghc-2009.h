/* The logs of GHC's prototypes from before 6.12, which have no blocks: each event begins with its
 * capability. They are translated event for event. */
#pragma once

#include "eventlog/header.h"
#include "eventlog/source.h"

/* Returns: (transfer full) (nullable): the header of @source, if it is such a log */
HecHeader *hec_ghc_2009_read_header (HecSource *source);

/* Returns: (transfer full): the same events in a modern log */
HecSource *hec_ghc_2009_translate (HecSource *source,
                                   const HecHeader *header,
                                   GArray *problems,
                                   HecMonitor *monitor,
                                   GError **error);
