/* Spans that are marked by user messages. */
#pragma once

#include "analysis/spans/conventions.h"

/* "START label" and "STOP label", or "START 12 label" and "STOP 12 label". */
extern const HecSpanConvention hec_start_stop_convention;

/* The compiler's "GHC:started: phase" and "GHC:finished: phase". It may repeat each as a marker,
 * which is not read. */
extern const HecSpanConvention hec_ghc_phase_convention;
