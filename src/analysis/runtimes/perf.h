/* Hardware counters and tracepoints from Linux's perf. They name a kernel thread, and the task
 * events say which capability that was on. */
#pragma once

#include "analysis/runtimes/module.h"

extern const HecRuntimeModule hec_perf_module;
