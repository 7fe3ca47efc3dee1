/* Eden. Each machine writes a log of its own, and is one HecProcess once they are merged. Eden's
 * own processes are groups of threads on a machine. */
#pragma once

#include "analysis/runtimes/module.h"

extern const HecRuntimeModule hec_eden_module;
