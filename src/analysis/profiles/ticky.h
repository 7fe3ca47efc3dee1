/* Ticky counters: how often each closure was entered, and what it allocated.
 *
 * They never change and keep nothing of the log, so any thread may use them for as long as it
 * likes. */
#pragma once

#include "model/log.h"
#include "table/table.h"

typedef struct HecTicky HecTicky;

/* Returns: (transfer full): the counters, of which there may be none; %NULL on failure */
HecTicky *hec_ticky_load (const HecLog *log, HecMonitor *monitor, GError **error);
void hec_ticky_unref (HecTicky *self);

/* @range is as hec_log_counting_range() gives it.
 * Returns: (transfer full): a row for each counter, with the sum of its samples in @range */
HecTable *hec_ticky_table_new (HecTicky *self, HecRange range);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecTicky, hec_ticky_unref)
