/* GC's share of each process's own time. Those of a merged log need not run for all of it. */
#pragma once

#include "model/log.h"

typedef struct
{
  const HecProcess *process;
  double elapsed; /* The part of the range for which it ran; at least 1. */
  HecTime time;
  HecTime sync;
  gint64 collections;
} HecGcLoad;

/* Returns: the elapsed times in @range of the processes that record GC, added up */
double hec_gc_load_total_elapsed (const HecLog *log, HecRange range);

/* Finds the process with the greatest share of GC time in @range, or with @by_sync of sync time.
 * One that spends less than @least comes after all that spend that much. */
HecGcLoad
hec_gc_load_find_worst (const HecLog *log, HecRange range, gboolean by_sync, HecTime least);
