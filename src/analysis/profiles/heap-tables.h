/* Memory over a range, as tables. */
#pragma once

#include "analysis/profiles/heap-profile.h"
#include "table/table.h"

/* Returns: (transfer full): a row for each band that is listed in @range */
HecTable *hec_heap_bands_table_new (HecHeapProfile *profile, HecRange range);

/* Returns: (transfer full): such as "70 censuses by closure type" */
char *hec_heap_profile_describe (const HecHeapProfile *profile, HecRange range);

/* Returns: (transfer full): a row for each of the heap's gauges and running totals */
HecTable *hec_heap_counters_table_new (const HecLog *log, HecRange range);
