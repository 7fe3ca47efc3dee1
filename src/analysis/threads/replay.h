/* Plays a log's scheduler events in time order, and tells what each thread was doing when.
 *
 * A thread needs no create event, and its id may be used again once it has finished. In a log that
 * never creates or wakes a thread, one id may run on several capabilities at once; such a log
 * should end each run with HEC_STOP_FINISHED, so that no wait is made up. */
#pragma once

#include "analysis/threads/roles.h"
#include "eventlog/event.h"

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

/* What a blocked thread was waiting for. GHC logs a sleep, a socket and a lock all as waits on an
 * MVar, so this is judged by who ended the wait. */
typedef enum
{
  HEC_WAIT_UNKNOWN, /* Nobody is seen to end it. */
  HEC_WAIT_THREAD,
  HEC_WAIT_SLEEP,
  HEC_WAIT_IO,
  HEC_WAIT_FOREIGN,
  HEC_N_WAITS,
} HecWait;

/* A thread in one state. */
typedef struct
{
  HecRange range;

  /* If blocked, the black hole's owner; otherwise who created or woke it; or HEC_NONE. */
  gint64 cause;
  HecTime cause_time;      /* When it was created or woken. A wait is woken at or before its end. */
  gint16 cause_capability; /* Where it was created or woken from; HEC_NONE if it is blocked. */
  gint16 capability;       /* Where it runs or waits, or HEC_NONE. */
  guint8 state;            /* A HecThreadState. */
  guint8 reason;           /* Why it last stopped: a HecStopReason, or 0 if it has not run. */
  guint8 migrated;         /* It begins with a move to @capability. */
  guint8 finishes;         /* The thread ends with it. */

  /* These three are for a blocked stretch, and the first two for a @wait of HEC_WAIT_THREAD. */
  guint32 waker;
  gint16 waker_capability; /* HEC_NONE if @waker only owned the black hole. */
  guint8 wait;             /* A HecWait. */
} HecStretch;

/* Adds up a thread's stretches as they end, which is quicker than being told of each. */
typedef struct
{
  HecTime time; /* Up to which it has counted. */
  HecTime spent[HEC_N_THREAD_STATES];
  HecTime alarm; /* A stretch that ends after this, or is the last, is left to the listener. */
} HecStopwatch;

static inline void
hec_stopwatch_count (HecStopwatch *self, HecTime time, HecThreadState state)
{
  self->spent[state] += time - self->time;
  self->time = time;
}

/* A thread that has not finished. */
typedef struct
{
  HecStretch stretch;      /* The current one, whose end is not known yet. */
  gpointer data;           /* For the subscriber; %NULL at first. */
  HecStopwatch *stopwatch; /* The same for the listener. */
  guint32 id;
  guint8 role; /* A HecRole. */

  /*< private >*/
  guint8 waker_role : 7;
  guint8 is_mapped : 1;
  gint16 waker_capability; /* HEC_NONE unless a wake-up is on its way. */
  guint32 n_runs;
  gint64 waker;
  HecTime waker_time;
} HecLiveThread;

/* Told of each of a thread's stretches as it ends. It may be empty. */
typedef void (*HecStretchFunc) (HecLiveThread *thread, const HecStretch *stretch, gpointer data);

typedef struct HecReplay HecReplay;
typedef struct HecSnapshots HecSnapshots;

typedef struct
{
  HecRange range;            /* It may start earlier than this. */
  HecStretchFunc on_stretch; /* nullable */
  gpointer user_data;
  const guint8 *kinds; /* Nullable: for each kind, whether hec_replay_next() yields it. */

  /* Nullable. With these it plays only the parts that @range touches, and yet knows how a wait
   * that outlasts them will end. Without them it stops at the end of @range. */
  const HecSnapshots *resume;
} HecReplayOptions;

HecReplay *hec_replay_new (const HecLog *log, const HecReplayOptions *options, HecMonitor *monitor);
void hec_replay_free (HecReplay *self);

/* Two analyses can share one replay: a subscriber to its stretches, and a listener to its events.
 * Each is set before the first event is played. @on_snapshot is nullable, and is told when a new
 * part begins. */
typedef struct
{
  HecStretchFunc on_stretch;
  void (*on_snapshot) (gpointer data);
  gpointer user_data;
} HecSubscriber;

typedef struct
{
  void (*on_event) (const HecEvent *event, gpointer data);
  void (*on_alarm) (HecStopwatch *stopwatch, const HecStretch *stretch);
  void (*on_snapshot) (gpointer data);
  gpointer user_data;
  guint8 kinds[HEC_N_EVENT_KINDS]; /* A boolean for each. */
} HecListener;

void hec_replay_subscribe (HecReplay *self, const HecSubscriber *subscriber);
void hec_replay_listen (HecReplay *self, const HecListener *listener);

/* Returns: the part that it is in. See snapshots.h. */
gsize hec_replay_get_part (const HecReplay *self);

/* Returns: whether the log may grow, so that its analyses should be ready to go on from a part */
gboolean hec_replay_may_go_on (const HecReplay *self);

/* Plays on. Returns: (nullable): the next event of the kinds asked for */
const HecEvent *hec_replay_next (HecReplay *self);

/* Plays the rest, and ends the stretch of every thread that is still alive. Even if it fails,
 * the subscriber is told nothing after it. */
gboolean hec_replay_finish (HecReplay *self, GError **error);

/* Returns: the time of the current event, which never goes back */
HecTime hec_replay_get_time (const HecReplay *self);

/* Returns: (nullable): what is running on @capability, which may be HEC_NONE */
HecLiveThread *hec_replay_get_running (const HecReplay *self, gint capability);

/* Returns: (nullable): the thread @id, if it is alive */
HecLiveThread *hec_replay_find_thread (HecReplay *self, guint32 id);

/* Returns: @thread's state now, having first ended its stretch if its events have been lost */
HecThreadState hec_replay_get_state (HecReplay *self, HecLiveThread *thread);

/* Returns: whether @log ever creates or wakes a thread */
gboolean hec_log_records_waits (const HecLog *log);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecReplay, hec_replay_free)
