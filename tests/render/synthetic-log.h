/* A log of any size whose every moment is known. */
#pragma once

#include "base/basics.h"

/* The run is a series of rounds. In each, capability N runs thread N + 1 for between the least and
 * the greatest time, then idles until the request. Capability 0 collects to the round's end. */
#define SYNTHETIC_ROUND (100 * HEC_US)
#define SYNTHETIC_LEAST_RUN (30 * HEC_US)
#define SYNTHETIC_GREATEST_RUN (70 * HEC_US)
#define SYNTHETIC_REQUEST (80 * HEC_US)
#define SYNTHETIC_GC_START (85 * HEC_US)

/* Every thread, and a marker at the start of every round, bears @label. */
void
synthetic_log_write (const char *path, guint n_capabilities, guint n_rounds, const char *label);
