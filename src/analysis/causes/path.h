/* The critical path: for each moment of a span, a pause or a thread, whom it was waiting for. */
#pragma once

#include "analysis/spans/spans.h"
#include "analysis/threads/threads.h"

typedef enum
{
  HEC_PATH_RUNNING,
  HEC_PATH_RUNNABLE, /* Waiting for a capability. The step's thread is the one that held it. */
  HEC_PATH_GC,       /* The step has a thread only in a sync: the last to stop. */
  HEC_PATH_SLEEP,
  HEC_PATH_IO,
  HEC_PATH_FOREIGN,
  HEC_PATH_UNKNOWN,
  HEC_N_PATH_STATES,
} HecPathState;

typedef struct
{
  HecRange range;
  gint64 thread; /* The one to blame, or HEC_NONE. */
  gssize span;   /* The index of the outermost that is open on that thread, or HEC_NONE. */
  gssize pause;  /* The index of the collection in HEC_PATH_GC, and otherwise HEC_NONE. */
  HecPathState state;
  gboolean
      is_unheld;     /* It is runnable on an idle capability, so only the system kept it waiting. */
  gboolean is_flush; /* It is a sync that waits for a capability to write the log. */
} HecPathStep;

/* The steps of one thread, span label and state, added up. */
typedef struct
{
  HecPathStep longest; /* It stands for them all. */
  HecTime time;
} HecPathShare;

/* The longest time for which the path's own thread was blocked on another. */
typedef struct
{
  HecRange range; /* Empty if it never was. */
  guint32 waker;
  guint reason;       /* A HecStopReason. */
  gboolean was_asked; /* The waiting thread had itself woken or created the waker. */
} HecPathWait;

/* It never changes, and any thread may read it. */
typedef struct
{
  HecThreads *threads;
  HecSpans *spans;
  HecRange range;
  gint64 thread;  /* Whose path it is; HEC_NONE for a pause's. */
  GArray *steps;  /* HecPathStep, in order, with no gap or overlap */
  GArray *shares; /* HecPathShare, largest first */
  HecPathWait longest_wait;
  char *message; /* Such as "113 ms: 112 ms behind “GET /reload” 151, which was asleep". */
} HecPath;

/* Finds paths, and keeps the last parts of the log that it replayed for the next. One thread at a
 * time may use it. */
typedef struct HecPathFinder HecPathFinder;

/* @threads must cover the run. */
HecPathFinder *hec_path_finder_new (HecThreads *threads, HecSpans *spans);
void hec_path_finder_free (HecPathFinder *self);

/* Each replays only the parts of the log that the path goes through. @index is that of a span or of
 * a collection. A thread's @range is clipped to its life.
 * Returns: (transfer full): the path, or %NULL on failure */
HecPath *hec_path_of_span (HecPathFinder *finder, gsize index, HecMonitor *monitor, GError **error);
HecPath *hec_path_of_pause (HecPathFinder *finder, gsize index);
HecPath *hec_path_of_thread (
    HecPathFinder *finder, guint32 thread, HecRange range, HecMonitor *monitor, GError **error);

HecPath *hec_path_ref (HecPath *self);
void hec_path_unref (HecPath *self);

const char *hec_path_state_name (HecPathState state);  /* As in JSON, such as "sleep". */
const char *hec_path_state_title (HecPathState state); /* Translated, such as "asleep". */

/* Returns: (transfer full): whom @step blames, such as "GET /reload 151", "pricing" or "GC" */
char *hec_path_name_step (const HecPath *self, const HecPathStep *step);

/* Returns: (transfer full): such as "behind “GET /reload” 151, which was asleep" */
char *hec_path_describe_step (const HecPath *self, const HecPathStep *step);

/* Returns: (transfer full): a row for each step, or for each share */
HecTable *hec_path_steps_table_new (HecPath *self);
HecTable *hec_path_shares_table_new (HecPath *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecPath, hec_path_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecPathFinder, hec_path_finder_free)
