/* Plays a log's scheduler events in time order, and tells what each thread was doing when.
 *
 * A thread needs no create event, and its id may be used again once it has finished. In a log that
 * never creates or wakes a thread, one id may run on several capabilities at once; such a log
 * should end each run with HEC_STOP_FINISHED, so that no wait is made up. */
#pragma once

#include "eventlog/event.h"
#include "model/log.h"

typedef enum
{
  HEC_THREAD_RUNNING,
  HEC_THREAD_RUNNABLE,
  HEC_THREAD_BLOCKED, /* A safe foreign call is one reason. */
  HEC_THREAD_UNKNOWN, /* Its capability's events are lost. */
  HEC_N_THREAD_STATES,
} HecThreadState;

/* Above every reason for blocking. One that has no name is given as HEC_STOP_BLOCKED. */
#define HEC_N_BLOCK_REASONS (HEC_STOP_IO_COMPLETION + 1)

/* A thread in one state. */
typedef struct
{
  HecRange range;

  /* If blocked, the black hole's owner; otherwise who created or woke it; or HEC_NONE. */
  gint64 cause;
  HecTime cause_time;      /* When it was created or woken, if it has a @cause_capability. */
  gint16 cause_capability; /* Where it was created or woken from, or HEC_NONE. */
  gint16 capability;       /* Where it runs or waits, or HEC_NONE. */
  guint8 state;            /* A HecThreadState. */
  guint8 reason;           /* Why it last stopped: a HecStopReason, or 0 if it has not run. */
  guint8 migrated;         /* It begins with a move to @capability. */
  guint8 finishes;         /* The thread ends with it. */
} HecStretch;

/* A thread that has not finished. */
typedef struct
{
  HecStretch stretch; /* The current one, whose end is not known yet. */
  gpointer data;      /* For the replay's user; %NULL at first. */
  guint32 id;

  /*< private >*/
  guint32 n_runs;
  gint16 waker_capability; /* HEC_NONE unless a wake-up is on its way. */
  gint64 waker;
  HecTime waker_time;
} HecLiveThread;

/* Told of each of a thread's stretches as it ends. It may be empty. */
typedef void (*HecStretchFunc) (HecLiveThread *thread, const HecStretch *stretch, gpointer data);

typedef struct HecReplay HecReplay;

/* Returns: (transfer full): an empty list of the states from which a replay can resume */
GArray *hec_snapshots_new (void);

typedef struct
{
  HecRange range; /* It may start earlier than this, but stops at its end. */
  HecStretchFunc on_stretch;
  gpointer user_data;
  const guint8 *kinds;  /* Nullable: for each kind, whether hec_replay_next() yields it. */
  const GArray *resume; /* Nullable: snapshots, to skip what lies before the range. */
  GArray *snapshots;    /* Nullable: to be filled in. */
} HecReplayOptions;

HecReplay *hec_replay_new (const HecLog *log, const HecReplayOptions *options, HecMonitor *monitor);
void hec_replay_free (HecReplay *self);

/* Plays on. Returns: (nullable): the next event of the kinds asked for */
const HecEvent *hec_replay_next (HecReplay *self);

/* Plays the rest, and ends the stretch of every thread that is still alive. */
gboolean hec_replay_finish (HecReplay *self, GError **error);

/* Returns: the time of the current event, which never goes back */
HecTime hec_replay_get_time (const HecReplay *self);

/* Returns: (nullable): what is running on @capability, which may be HEC_NONE */
HecLiveThread *hec_replay_get_running (const HecReplay *self, gint capability);

/* Ends @thread's stretch now, and starts another of the same state. */
void hec_replay_split (HecReplay *self, HecLiveThread *thread);

/* Makes thread @id runnable, if it is blocked, and credits whatever is running on @capability. If
 * it has yet to stop, the credit is kept for its next wake-up. */
void hec_replay_wake (HecReplay *self, guint32 id, gint capability);

/* Returns: whether @log ever creates or wakes a thread */
gboolean hec_log_records_waits (const HecLog *log);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecReplay, hec_replay_free)
