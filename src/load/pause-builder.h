/* Puts together a log's collections, and the stretches for which each process was stopped. */
#pragma once

#include "load/stream-builder.h"

/* Takes the collections of @streams, an array of HecStreamBuilder. Tracks must be up to date but
 * for their totals, and the same as at the last call before @changed.
 * Returns: the time from which the pauses may have changed, no later than @changed */
HecTime hec_pauses_build (HecLog *log, GPtrArray *streams, HecTime changed);
