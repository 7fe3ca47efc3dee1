/* Mercury's parallel conjunctions, as spans. */
#pragma once

#include "analysis/spans/conventions.h"

/* They are labelled with their place in the source, and numbered from 1. */
extern const HecSpanConvention hec_conjunction_convention;
