/* The tabs that show more than the table of a report. Each is one file. */
#pragma once

#include "app/tabs/histogram-tab.h"

G_DECLARE_FINAL_TYPE (HecSummaryTab, hec_summary_tab, HEC, SUMMARY_TAB, HecTab)
G_DECLARE_FINAL_TYPE (HecGcTab, hec_gc_tab, HEC, GC_TAB, HecHistogramTab)
G_DECLARE_FINAL_TYPE (HecThreadsTab, hec_threads_tab, HEC, THREADS_TAB, HecReportTab)
G_DECLARE_FINAL_TYPE (HecCostsTab, hec_costs_tab, HEC, COSTS_TAB, HecReportTab)
G_DECLARE_FINAL_TYPE (HecEventsTab, hec_events_tab, HEC, EVENTS_TAB, HecTab)
G_DECLARE_FINAL_TYPE (HecInfoTab, hec_info_tab, HEC, INFO_TAB, HecTab)

/* Writes the flame graph as it is shown. */
gboolean hec_costs_tab_export (HecCostsTab *self, const char *path, GError **error);

/* Moves the focus to the search entry. */
void hec_events_tab_search (HecEventsTab *self);

/* Moves the cursor to the next event listed, or with a @direction of -1 to the previous. */
void hec_events_tab_step (HecEventsTab *self, int direction);

/* Stops a search that is still going on. Returns: whether there was one */
gboolean hec_events_tab_stop (HecEventsTab *self);
