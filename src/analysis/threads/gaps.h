/* The times for which a capability's events are missing from a cut or damaged log. */
#pragma once

#include "model/log.h"

/* Returns: (transfer full) (nullable): a HecRangeSet for each capability; %NULL if none lost any */
GPtrArray *hec_gaps_find (const HecLog *log, HecMonitor *monitor);
