/* When GHC's runtime was writing the log. It does so on the capability whose buffer is full, in the
 * middle of whatever that was doing, and no event marks it. */
#pragma once

#include "model/log.h"

/* Returns: (transfer full): a HecRangeSet for each capability */
GPtrArray *hec_flushes_find (const HecLog *log);

/* A thread cannot stop while its capability writes the log, and is then not to blame.
 * Returns: whether @capability spent most of the sync of @collection in one of @flushes */
gboolean
hec_flushes_hold_up (const GPtrArray *flushes, gint capability, const HecCollection *collection);
