#pragma once

#include "app/threads/survey-tab.h"

G_DECLARE_FINAL_TYPE (HecThreadsTab, hec_threads_tab, HEC, THREADS_TAB, HecSurveyTab)
G_DECLARE_FINAL_TYPE (HecSpansTab, hec_spans_tab, HEC, SPANS_TAB, HecSurveyTab)
