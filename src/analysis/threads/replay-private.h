#pragma once

#include "analysis/threads/replay.h"
#include "containers/key-map.h"
#include "eventlog/interleaver.h"

struct HecReplay
{
  const HecLog *log;
  HecReplayOptions options;
  HecInterleaver events;
  HecTime now;

  HecKeyMap threads;          /* HecLiveThread, by id */
  HecLiveThread **running;    /* By capability. */
  HecLiveThread *recent[256]; /* Some of them, by the low bits of their ids. */
  guint n_capabilities;
  gboolean shares_ids; /* A thread may run on several capabilities at once. */
  GPtrArray *losses;   /* nullable */

  GArray *links;
  guint8 yields[HEC_N_EVENT_KINDS];
  guint8 is_linked[HEC_N_EVENT_KINDS];
  gint64 until_snapshot; /* In events. */
};

/* Notes the state before the first event at @time. */
void hec_replay_take_snapshot (HecReplay *self, HecTime time);

/* Takes on the last state before @time. Returns: the time from which to read */
HecTime hec_replay_resume (HecReplay *self, const GArray *snapshots, HecTime time);

/* Returns: (transfer container) (element-type HecLiveThread): the living threads, by id */
GPtrArray *hec_replay_list_threads (const HecReplay *self);
