/* The table of counters, whose rows come from perf and from the metrics of opentelemetry. */
#pragma once

#include "analysis/runtimes/module.h"

typedef enum
{
  HEC_COUNTERS_ID,
  HEC_COUNTERS_NAME,
  HEC_COUNTERS_KIND,
  HEC_COUNTERS_CAPABILITY,
  HEC_COUNTERS_EVENTS,
  HEC_COUNTERS_TOTAL,
  HEC_COUNTERS_LAST,
  HEC_COUNTERS_PEAK,
  HEC_COUNTERS_N_COLUMNS,
} HecCountersColumn;

extern const HecRuntimeModule hec_perf_module;
extern const HecRuntimeModule hec_metrics_module;
extern const HecRuntimeTable hec_metrics_table;
