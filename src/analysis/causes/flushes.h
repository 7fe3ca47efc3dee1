/* When GHC's runtime was writing the log. It does so on the capability whose buffer is full, in the
 * middle of whatever that was doing, and no event marks it. */
#pragma once

#include "model/log.h"

/* Returns: (transfer full): a HecRangeSet for each capability */
GPtrArray *hec_flushes_find (const HecLog *log);
