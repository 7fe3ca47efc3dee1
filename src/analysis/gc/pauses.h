/* The pauses of a run, and who held each one up. */
#pragma once

#include "model/log.h"
#include "table/distribution.h"

/* Returns: (transfer full): the pauses that begin in @range, in time order */
HecTable *hec_pauses_table_new (HecLog *log, HecRange range);

/* The lengths of those pauses. */
void hec_pauses_distribution (const HecLog *log, HecRange range, HecDistribution *lengths);

/* Returns: (nullable): the @rank-th longest pause that begins in @range, counting from 1 */
const HecCollection *hec_pauses_find_longest (const HecLog *log, HecRange range, gsize rank);

/* Returns: the wait for the world to stop, or HEC_NONE if @log has several capabilities and does
 * not say when a collection was asked for */
HecTime hec_pauses_get_sync (const HecLog *log, const HecCollection *collection);
