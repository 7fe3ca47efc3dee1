/* What became of sparks, and how long they ran. */
#pragma once

#include "analysis/summary/summary.h"
#include "model/counters.h"
#include "table/distribution.h"

/* Returns: whether any spark was made or run */
gboolean hec_log_has_sparks (const HecLog *log);

/* Returns: (transfer full): a row for all capabilities together, then one for each */
HecTable *hec_sparks_table_new (const HecLog *log, const HecSummary *summary);

/* Reads the full spark events. A spark's size is the time for which its thread ran it, wherever
 * that was, and it belongs to the range in which it began. */
gboolean hec_spark_sizes (
    const HecLog *log, HecRange range, HecDistribution *sizes, HecMonitor *monitor, GError **error);

/* Returns: a class of events that sizes need and @log lacks, or HEC_CLASS_NONE */
HecEventClass hec_spark_sizes_lack (const HecLog *log);
