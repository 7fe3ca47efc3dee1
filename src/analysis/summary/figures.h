/* The single figures of a summary, each with its key, its title and its unit. The words, the JSON
 * and the SQLite table all come from here, so that they cannot disagree. */
#pragma once

#include "analysis/summary/summary.h"
#include "output/json-writer.h"
#include "table/table.h"

/* Returns: (transfer full): one row, with keys such as "heap.max_live_bytes" */
HecTable *hec_summary_figures_new (const HecSummary *self);

/* Writes the members "gc", "heap" and "sparks". */
void hec_summary_write_json (const HecSummary *self, const HecLog *log, HecJson *json);
