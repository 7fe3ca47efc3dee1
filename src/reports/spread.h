/* The views --histogram and --percentiles, for reports about things that take time. */
#pragma once

#include "reports/report.h"
#include "table/distribution.h"

enum
{
  HEC_SPREAD_HISTOGRAM,
  HEC_SPREAD_PERCENTILES,
  HEC_N_SPREAD_OPTIONS,
};

/* A report that has other options too begins its list with these. */
#define HEC_SPREAD_OPTIONS                                                                         \
  [HEC_SPREAD_HISTOGRAM] = { "histogram", HEC_REPORT_OPTION_VIEW, N_ ("Histogram"),                \
                             N_ ("Count them by how long they take") },                            \
  [HEC_SPREAD_PERCENTILES] = { "percentiles", HEC_REPORT_OPTION_VIEW, N_ ("Percentiles"),          \
                               N_ ("Give percentiles of their times") }

extern const HecReportOption hec_spread_options[HEC_N_SPREAD_OPTIONS];

/* Returns: whether either view was chosen */
gboolean hec_request_wants_spread (const HecRequest *self);

/* Makes the table of that view. The result's data is a copy of @distribution. */
void hec_result_set_spread (HecResult *self,
                            const HecRequest *request,
                            const HecDistribution *distribution);
