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

extern const HecReportOption hec_spread_options[HEC_N_SPREAD_OPTIONS];

/* Returns: whether either view was chosen */
gboolean hec_request_wants_spread (const HecRequest *self);

/* Makes the table of that view. The result's data is a copy of @distribution. */
void hec_result_set_spread (HecResult *self,
                            const HecRequest *request,
                            const HecDistribution *distribution);
