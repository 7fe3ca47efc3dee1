/* The times for which a capability's events are missing from a cut or damaged log. */
#pragma once

#include "model/log.h"

/* Returns: (transfer full) (nullable): a HecRangeSet for each capability; %NULL if none lost any */
GPtrArray *hec_gaps_find (const HecLog *log);

/* @gaps is nullable.
 * Returns: the start of the first gap of @capability that ends after @time, or HEC_TIME_MAX */
HecTime hec_gaps_find_next (const GPtrArray *gaps, guint capability, HecTime time);

/* Returns: the time before which two results of hec_gaps_find() agree, or HEC_TIME_MAX */
HecTime hec_gaps_find_difference (const GPtrArray *a, const GPtrArray *b, guint n_capabilities);
