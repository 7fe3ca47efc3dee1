/* Picks the waits for a lock out of a replay. */
#pragma once

#include "analysis/threads/replay.h"
#include "findings/rule.h"

typedef struct
{
  /* For how long, in each slice of the range, a lock was held against a waiter. */
  HecTime edges[HEC_N_SLICES + 1];
  double held[HEC_N_SLICES];

  gint64 n_waits;
  gulong n_threads;
  HecTime waited;
  guint32 worst_thread;
  HecTime worst_waited;

  /*< private >*/
  const HecInquiry *inquiry;
  gboolean ghc;
  GHashTable *waiters; /* By thread. */
  GQueue finished;
} HecLockWatch;

void hec_lock_watch_init (HecLockWatch *self, const HecInquiry *inquiry);
void hec_lock_watch_clear (HecLockWatch *self);

/* Call for every stretch. It uses @thread's data. */
void hec_lock_watch_add (HecLockWatch *self, HecLiveThread *thread, const HecStretch *stretch);
