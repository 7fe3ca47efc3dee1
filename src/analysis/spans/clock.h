/* A thread has a clock while it has open spans. A span's split is the difference between that
 * clock's readings at its two ends. */
#pragma once

#include "analysis/threads/replay.h"

/* Time in pauses is counted apart, unless the thread was running. */
typedef struct
{
  HecStopwatch states; /* Its alarm is set for the next pause. */
  HecTime gc;
  HecTime blocked_in_gc;
} HecClockReading;

typedef struct HecClock HecClock;

typedef struct
{
  /*< private >*/
  const HecLog *log;
  HecReplay *replay;
  gsize *pause_hints; /* By process. */
  HecClock *spare;
} HecClocks;

/* @replay must call hec_clock_on_alarm(). */
void hec_clocks_init (HecClocks *self, const HecLog *log, HecReplay *replay);
void hec_clocks_clear (HecClocks *self);
void hec_clock_on_alarm (HecStopwatch *stopwatch, const HecStretch *stretch);

/* With no @thread, the clock counts only the pauses of @capability's process. */
HecClock *hec_clocks_take (HecClocks *self, HecLiveThread *thread, gint capability);
void hec_clocks_release (HecClocks *self, HecClock *clock);

/* A clock as it was at a snapshot of the replay. */
typedef struct
{
  HecClockReading reading;
  HecClockReading at_finish;
  const HecRangeSet *pauses;
  gint64 thread; /* HEC_NONE unless it is alive. */
} HecSavedClock;

HecSavedClock hec_clock_save (const HecClock *clock);

/* As hec_clocks_take(), in a replay that starts at that snapshot. */
HecClock *hec_clocks_restore (HecClocks *self, const HecSavedClock *saved);

/* The first reads it now; the second does too, unless its thread has finished. */
const HecClockReading *hec_clocks_read (HecClocks *self, HecClock *clock);
const HecClockReading *hec_clocks_read_last (HecClocks *self, HecClock *clock);
