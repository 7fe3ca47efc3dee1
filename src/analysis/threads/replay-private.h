#pragma once

#include "analysis/threads/replay.h"
#include "containers/key-map.h"
#include "eventlog/interleaver.h"

#define HEC_MAX_SUBSCRIBERS 4

struct HecReplay
{
  const HecLog *log;
  HecMonitor *monitor;
  HecSelection selection;
  HecInterleaver events;
  gboolean has_started;
  HecTime now;

  HecKeyMap threads;          /* HecLiveThread, by id */
  HecLiveThread **running;    /* By capability. */
  HecLiveThread *recent[256]; /* Some of them, by the low bits of their ids. */
  guint n_capabilities;
  gboolean shares_ids; /* A thread may run on several capabilities at once. */
  GPtrArray *gaps;     /* nullable */

  HecSubscriber subscribers[HEC_MAX_SUBSCRIBERS];
  guint n_subscribers;
  guint8 yields[HEC_N_EVENT_KINDS];
  guint8 listeners[HEC_N_EVENT_KINDS]; /* A bit for each subscriber that wants the kind. */

  const HecSnapshots *resumed; /* nullable */
  HecSnapshots *snapshots;     /* Nullable: those that it is taking. */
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

/* Returns: (transfer container) (element-type HecLiveThread): the living threads, by id */
GPtrArray *hec_replay_list_threads (const HecReplay *self);
