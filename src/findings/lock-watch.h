/* Watches a replay for threads that take turns at a lock. */
#pragma once

#include "findings/rule.h"

typedef struct
{
  HecTime edges[HEC_N_SLICES + 1];
  double held[HEC_N_SLICES]; /* The share of each slice for which a lock kept a thread waiting. */
  gint64 n_waits;
  gint64 n_threads;
  HecTime waited;
  double n_holders; /* How many threads kept another waiting at once, on average. */

  guint32 worst_thread; /* It waited longest. */
  HecTime worst_waited;
  guint32 holder; /* It kept others waiting longest, if @longest_holding is not 0. */
  HecTime longest_holding;

  /*< private >*/
  const HecLog *log;
  HecTime part_end;
  HecRange window;
  gboolean ghc;
  GHashTable *waiters;
  GQueue finished;
} HecLockWatch;

/* Fills in @self for the range. Of a range with millions of events it replays one part in each
 * slice, so that its time is bounded, and @waited is then an estimate. */
gboolean hec_lock_watch_run (HecLockWatch *self, HecCase *about);
