/* Where all the capabilities' time went: the answer to "why is it not N times faster". */
#pragma once

#include "analysis/threads/threads.h"

typedef enum
{
  HEC_LOSS_RUNNING,
  HEC_LOSS_GC,
  HEC_LOSS_SYNC,
  HEC_LOSS_FLUSH,

  /* Idle time, by what the program's threads were doing meanwhile. */
  HEC_LOSS_FOREIGN,
  HEC_LOSS_BLOCKED,
  HEC_LOSS_WAITING,
  HEC_LOSS_NO_WORK,

  HEC_LOSS_UNKNOWN,

  /* Few logs have these, and a table lists them only where they have time. */
  HEC_LOSS_DISABLED,
  HEC_LOSS_OVERHEAD,
  HEC_N_LOSSES,
} HecLoss;

/* The parts add up to capabilities × elapsed. */
typedef struct
{
  HecTime time[HEC_N_LOSSES];
} HecLosses;

HecTime hec_losses_total (const HecLosses *self);

const char *hec_loss_name (HecLoss loss);     /* As in JSON, such as "no-work". */
const char *hec_loss_title (HecLoss loss);    /* Translated, such as "No work". */
const char *hec_loss_describe (HecLoss loss); /* A translated sentence. */

/* Returns: (transfer full): a row for each part */
HecTable *hec_losses_table_new (const HecLosses *losses, const HecLog *log);

/* Works out losses, and remembers what it can for the next time. Any thread may use it. */
typedef struct HecAccounts HecAccounts;

/* @threads must cover the run. This is quick: the work is done when a range is asked for. @earlier
 * is nullable, and is from before the log grew: what it knows and is still true is taken over. */
HecAccounts *hec_accounts_new (const HecThreads *threads, HecAccounts *earlier);
HecAccounts *hec_accounts_ref (HecAccounts *self);
void hec_accounts_unref (HecAccounts *self);

/* Replays the parts of @range that it has not seen whole before. Adjacent ranges add up. */
gboolean hec_accounts_measure (
    HecAccounts *self, HecRange range, HecLosses *losses, HecMonitor *monitor, GError **error);

/* The same for each of @n_columns columns, which lie between @n_columns + 1 ascending @edges. */
gboolean hec_accounts_sample (HecAccounts *self,
                              const HecTime *edges,
                              guint n_columns,
                              HecLosses *columns,
                              HecMonitor *monitor,
                              GError **error);

/* A thread that waits for a younger one to finish has nothing to do, and is in nobody's way.
 * Returns: whether the blocked @stretch of @thread is such a wait */
gboolean hec_wait_is_join (const HecLog *log, guint32 thread, const HecStretch *stretch);

/* A run that was under way when a log grew at @fork can turn out to be its thread's last.
 * Returns: the start of the first part in which a wait may end that only now shows as a join */
HecTime hec_joins_find_change (const HecLog *log, const HecSnapshots *snapshots, HecTime fork);
