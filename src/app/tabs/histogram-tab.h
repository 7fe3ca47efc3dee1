/* The tab of a report about things that take time, with their histogram beside its table. Where the
 * table lists those things, picking a bar leaves only the rows of that length. */
#pragma once

#include "app/tabs/report-tab.h"

#define HEC_TYPE_HISTOGRAM_TAB (hec_histogram_tab_get_type ())
G_DECLARE_DERIVABLE_TYPE (HecHistogramTab, hec_histogram_tab, HEC, HISTOGRAM_TAB, HecReportTab)

struct _HecHistogramTabClass
{
  HecReportTabClass parent_class;
};

/* Returns: (transfer none): a stack that holds the histogram, and can take more charts */
GtkStack *hec_histogram_tab_get_charts (HecHistogramTab *self);
