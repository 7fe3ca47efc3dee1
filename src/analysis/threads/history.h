/* All that one thread did. It never changes, and any thread may read it. */
#pragma once

#include "analysis/threads/threads.h"

typedef struct
{
  guint32 thread;
  GArray *stretches; /* HecStretch, in time order; empty if there is no such thread */

  /*< private >*/
  GArray *totals;
  HecSnapshots *snapshots;
  HecTime fork; /* The stretches that end before this are those of an earlier history. */
} HecThreadHistory;

/* Reads the part of the log in which @thread lived. @threads must cover the run. */
HecThreadHistory *hec_thread_history_new (const HecThreads *threads,
                                          guint32 thread,
                                          HecMonitor *monitor,
                                          GError **error);

/* The same for the thread of @earlier. If the log has only grown, it reads no more than the tail.
 */
HecThreadHistory *hec_thread_history_new_after (const HecThreadHistory *earlier,
                                                const HecThreads *threads,
                                                HecMonitor *monitor,
                                                GError **error);

HecThreadHistory *hec_thread_history_ref (HecThreadHistory *self);
void hec_thread_history_unref (HecThreadHistory *self);

static inline const HecStretch *
hec_thread_history_stretch (const HecThreadHistory *self, gsize index)
{
  return &g_array_index (self->stretches, HecStretch, index);
}

/* Returns: the index of the first stretch that ends after @time */
gsize hec_thread_history_find (const HecThreadHistory *self, HecTime time);

/* The time spent in each state before @time, in logarithmic time. */
void hec_thread_history_totals (const HecThreadHistory *self,
                                HecTime time,
                                HecTime totals[HEC_N_THREAD_STATES]);

/* Returns: (nullable): the stretch that begins with the wake-up that ends the wait at @time, or
 * else with the last wake-up before it */
const HecStretch *hec_thread_history_find_wakeup (const HecThreadHistory *self, HecTime time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecThreadHistory, hec_thread_history_unref)
