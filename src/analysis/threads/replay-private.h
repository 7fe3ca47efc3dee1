#pragma once

#include "analysis/threads/moves.h"
#include "analysis/threads/snapshots.h"
#include "containers/key-map.h"

struct HecReplay
{
  const HecLog *log;
  HecMonitor *monitor;
  HecSelection selection;
  HecMoves *moves; /* %NULL until it has started. */
  HecMoveBatch batch;
  HecTime now;

  /* The living threads. Most are short-lived, and end before another needs their recent slot. */
  HecLiveThread *recent[1024]; /* By the low bits of their ids. */
  HecKeyMap threads;           /* By id: those that have ever lost that slot. */
  HecLiveThread *spare;        /* Those that have finished, in a list by their data. */
  HecRoleCache roles;
  HecLiveThread **running; /* By capability. */
  guint n_capabilities;
  gboolean shares_ids; /* A thread may run on several capabilities at once. */
  GPtrArray *gaps;     /* nullable */
  HecTime first_gap;

  HecSubscriber subscriber; /* These two are all zeros until they are set. */
  HecListener listener;
  guint8 yields[HEC_N_EVENT_KINDS];

  const HecSnapshots *resumed; /* Nullable: those of which it plays some parts again. */
  const HecSnapshots *earlier; /* Nullable: those from before the log grew. */
  HecSnapshots *snapshots;     /* Nullable: those that it is taking. */
  gboolean keeps_journal;
  gsize part;
  gsize most_threads; /* At any snapshot so far. */
  HecTime last_snapshot;
  gint64 until_snapshot; /* In events. */
};

/* Notes the state before the first event at @time. */
void hec_replay_add_snapshot (HecReplay *self, HecTime time);

/* Sets it up to play the parts that @range touches. */
void hec_replay_resume (HecReplay *self, const HecSnapshots *snapshots, HecRange range);

/* A replay of one part cannot see the end of a wait that outlasts it. So the replay of the whole
 * log notes how such a wait ended, and the other recalls that into the thread's stretch. */
void hec_snapshots_note_wait (HecSnapshots *self, const HecLiveThread *thread);
void hec_snapshots_recall_wait (const HecSnapshots *self, HecLiveThread *thread);

/* Returns: (nullable) */
HecJournal *hec_snapshots_get_journal (const HecSnapshots *self);

void hec_snapshots_finish (HecSnapshots *self, const HecSelection *selection);

/* Returns: a living copy of @saved, with the role that its label now gives it */
HecLiveThread *hec_replay_adopt_thread (HecReplay *self, const HecLiveThread *saved);

/* Returns: (transfer container) (element-type HecLiveThread): the living threads, by id */
GPtrArray *hec_replay_list_threads (const HecReplay *self);
