/* How each capability spent a range. */
#pragma once

#include "analysis/summary/summary.h"
#include "table/table.h"

/* Returns: (transfer full): a row for each capability in @summary */
HecTable *hec_capabilities_table_new (HecLog *log, const HecSummary *summary);
