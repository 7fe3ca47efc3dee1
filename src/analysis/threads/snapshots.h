/* The states that a replay of the whole log passed through, from which another can resume. They
 * divide the log into parts of some twenty thousand events. Once that replay has finished they
 * never change, and any thread may read them. */
#pragma once

#include "analysis/threads/replay.h"

/* Has the snapshots that it then takes hold a journal, so that replays which resume from them need
 * not read the file. That takes about a fifth of the file's size in memory. */
void hec_replay_keep_journal (HecReplay *self);

/* This is for before the first event is played. Returns: (transfer full) */
HecSnapshots *hec_replay_take_snapshots (HecReplay *self);
HecSnapshots *hec_snapshots_ref (HecSnapshots *self);
void hec_snapshots_unref (HecSnapshots *self);

/* There is at least one part. The first begins at 0, and the last ends at HEC_TIME_MAX. */
gsize hec_snapshots_count_parts (const HecSnapshots *self);
gsize hec_snapshots_find_part (const HecSnapshots *self, HecTime time);
HecRange hec_snapshots_get_part (const HecSnapshots *self, gsize part);

/* A wait that ended in a later part than it began in, and whose kind is known. */
typedef struct
{
  HecStretch stretch;
  guint32 thread;
  guint32 last_part : 30;
  guint32 role : 2;
} HecLongWait;

/* Returns: (element-type HecLongWait): by start, and then by thread */
const GArray *hec_snapshots_get_long_waits (const HecSnapshots *self);

/* The rest is for a log that has grown since @earlier were taken. */

/* Returns: the last part before which a replay would go just as it did, but for changed labels */
gsize hec_snapshots_find_changed_part (const HecSnapshots *earlier, const HecLog *log);

/* Makes a replay of the whole log that starts at @part, as if it had played those before. Each
 * living thread has the data that it had then. @earlier may be %NULL for part 0. */
HecReplay *hec_replay_new_from (const HecLog *log,
                                const HecSnapshots *earlier,
                                gsize part,
                                HecMonitor *monitor);

/* Returns: the time before which @later were taken over from @earlier, in one step or several */
HecTime hec_snapshots_find_fork (const HecSnapshots *earlier, const HecSnapshots *later);
