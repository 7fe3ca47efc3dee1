/* Minimum mutator utilisation: the least share of any window of a given length that pauses leave to
 * the program. */
#pragma once

#include "model/log.h"
#include "table/table.h"

typedef struct
{
  HecRange window; /* A worst one. */
  HecTime paused;  /* Within it. */
} HecUtilisation;

/* Finds, exactly and in linear time, a window of @length within @range that holds the most of
 * @pauses. @length is cut to that of @range. */
HecUtilisation hec_worst_window (const HecRangeSet *pauses, HecRange range, HecTime length);

/* The same, for the process of @log that fares worst. */
HecUtilisation hec_utilisation_at (const HecLog *log, HecRange range, HecTime length);

/* Returns: (transfer full) (element-type HecUtilisation): ever longer windows, from below the
 * longest pause up to all of @range; %NULL if cancelled */
GArray *hec_utilisation_curve (const HecLog *log, HecRange range, GCancellable *cancellable);

/* Returns: a percentage, or HEC_NONE for an empty window */
double hec_utilisation_percent (const HecUtilisation *self);

/* Returns: (transfer full): a row for each point of @curve */
HecTable *hec_utilisation_table_new (GArray *curve);
