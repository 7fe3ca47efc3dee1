/* Where each thread's time went within a range. There is one entry for each id, however often it
 * was used. The result never changes, and any thread may read it. */
#pragma once

#include "analysis/threads/snapshots.h"
#include "table/table.h"

/* All is clipped to the range. */
typedef struct
{
  guint32 id;
  gboolean system; /* The runtime's own, such as an I/O manager. */
  gboolean finished;
  HecRange life;
  gint64 creator;   /* The thread that forked it within the range, or HEC_NONE. */
  HecTime running;  /* Those of all threads add up to the capabilities'. */
  HecTime runnable; /* These two are HEC_NONE if the log does not record waits. */
  HecTime blocked;
} HecThread;

typedef struct HecThreads HecThreads;

/* Replays all of @log, since only the end of a wait tells what it was for. */
HecThreads *hec_threads_new (HecLog *log, HecRange range, HecMonitor *monitor, GError **error);

/* The same for the whole run, by playing a new @replay of it, which may have a listener. If
 * that starts at a later part than the first, it takes those before from @earlier. */
HecThreads *hec_threads_new_from_replay (
    HecLog *log, HecReplay *replay, const HecThreads *earlier, HecMonitor *monitor, GError **error);

/* Returns: the last part from which new threads can go on, now that the log has grown */
gsize hec_threads_find_changed_part (const HecThreads *earlier);

/* The same, but it reads little more than @range. @whole must cover the run. */
HecThreads *
hec_threads_narrow (HecThreads *whole, HecRange range, HecMonitor *monitor, GError **error);

HecThreads *hec_threads_ref (HecThreads *self);
void hec_threads_unref (HecThreads *self);

HecLog *hec_threads_get_log (const HecThreads *self);
gsize hec_threads_get_count (const HecThreads *self);
gsize hec_threads_count_system (const HecThreads *self);

/* For its label, see hec_log_thread_label(). */
HecThread hec_threads_get (const HecThreads *self, gsize index);

/* Returns: the index of thread @id, or HEC_NONE */
gssize hec_threads_find (const HecThreads *self, guint32 id);

/* The first three leave out the runtime's own threads. */
typedef struct
{
  gssize busiest; /* The index of the one that runs longest, or HEC_NONE if none runs. */
  double running;
  double runnable;
  double in_sparks;           /* The running time of those that evaluate sparks... */
  HecTime first_spark_thread; /* ...and the start of the first, or HEC_TIME_MAX. */
} HecThreadTotals;

HecThreadTotals hec_threads_get_totals (const HecThreads *self);

/* Each moves @index past threads that are quickly seen not to be of interest: those that finished
 * before @time, or were never blocked so. Returns: whether any thread is left */
gboolean hec_threads_skip_to_alive (const HecThreads *self, HecTime time, gsize *index);
gboolean hec_threads_skip_to_reason (const HecThreads *self, guint reason, gsize *index);
gboolean hec_threads_skip_to_wait (const HecThreads *self, HecWait wait, gsize *index);

/* Returns: the HecStopReason for which it was blocked longest, or 0 */
guint hec_threads_get_main_reason (const HecThreads *self, gsize index);

guint hec_threads_get_migrations (const HecThreads *self, gsize index);

/* Returns: the time it was blocked for @reason, a HecStopReason; or HEC_NONE */
HecTime hec_threads_get_blocked_by (const HecThreads *self, gsize index, guint reason);

/* Returns: the time it was blocked waiting for @wait; or HEC_NONE */
HecTime hec_threads_get_waited_for (const HecThreads *self, gsize index, HecWait wait);

/* @self must cover the run. */
HecSnapshots *hec_threads_get_snapshots (const HecThreads *self);

/* Returns: the owner of the black hole on which it waited longest, or HEC_NONE */
gint64 hec_threads_get_black_hole_owner (const HecThreads *self, gsize index);

/* Returns: (transfer full): a row for each thread; the worst were blocked longest */
HecTable *hec_threads_table_new (HecThreads *self, gboolean with_system);

/* Returns: (transfer full): a row for each label, with its threads' times added up */
HecTable *hec_threads_by_label_table_new (HecThreads *self, gboolean with_system);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecThreads, hec_threads_unref)
