#pragma once

#include "analysis/causes/path.h"

/* Takes @steps, which are in order but have no spans yet, and works out the rest from them. */
HecPath *
hec_path_new (HecThreads *threads, HecSpans *spans, HecRange range, gint64 thread, GArray *steps);
