/* The kinds of tab. Each is one file, and nothing but the panel needs to know of it. */
#pragma once

#include "app/tabs/survey-tab.h"

G_DECLARE_FINAL_TYPE (HecSummaryTab, hec_summary_tab, HEC, SUMMARY_TAB, HecTab)
G_DECLARE_FINAL_TYPE (HecGcTab, hec_gc_tab, HEC, GC_TAB, HecTab)
G_DECLARE_FINAL_TYPE (HecSparksTab, hec_sparks_tab, HEC, SPARKS_TAB, HecTab)
G_DECLARE_FINAL_TYPE (HecInfoTab, hec_info_tab, HEC, INFO_TAB, HecTab)
G_DECLARE_FINAL_TYPE (HecEventsTab, hec_events_tab, HEC, EVENTS_TAB, HecTab)
G_DECLARE_FINAL_TYPE (HecThreadsTab, hec_threads_tab, HEC, THREADS_TAB, HecSurveyTab)
G_DECLARE_FINAL_TYPE (HecSpansTab, hec_spans_tab, HEC, SPANS_TAB, HecSurveyTab)

/* Moves the focus to the search entry. */
void hec_events_tab_search (HecEventsTab *self);

/* Moves the cursor to the next event listed, or with a @direction of -1 to the previous. */
void hec_events_tab_step (HecEventsTab *self, int direction);
