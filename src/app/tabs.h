/* The kinds of tab. Each is one file, and nothing but the panel needs to know of it. */
#pragma once

#include "app/tab.h"

G_DECLARE_FINAL_TYPE (HecSummaryTab, hec_summary_tab, HEC, SUMMARY_TAB, HecTab)
G_DECLARE_FINAL_TYPE (HecGcTab, hec_gc_tab, HEC, GC_TAB, HecTab)
G_DECLARE_FINAL_TYPE (HecSparksTab, hec_sparks_tab, HEC, SPARKS_TAB, HecTab)
G_DECLARE_FINAL_TYPE (HecInfoTab, hec_info_tab, HEC, INFO_TAB, HecTab)
