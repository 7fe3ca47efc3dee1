/* What a capability is doing. It is in exactly one state at any time. */
#pragma once

#include "base/basics.h"

typedef enum
{
  HEC_STATE_RUNNING,
  HEC_STATE_GC_WORK,  /* In a pause, collecting. */
  HEC_STATE_GC_IDLE,  /* In a pause, out of work. */
  HEC_STATE_GC_WAIT,  /* In a pause, stopped: before its share, after it, or with none. */
  HEC_STATE_OVERHEAD, /* The runtime's own work, where it records any. */
  HEC_STATE_IDLE,
  HEC_STATE_DISABLED, /* Or not yet created. */
  HEC_STATE_UNKNOWN,  /* Not recorded, or lost. */
  HEC_N_STATES,
} HecState;

typedef struct
{
  HecTime time[HEC_N_STATES];
} HecStateTimes;

/* A stretch of one state on one capability. */
typedef struct
{
  HecRange range;
  HecState state;
  gint64 thread;    /* HEC_NONE unless running */
  gint stop_reason; /* A HecStopReason; HEC_NONE unless running and seen to stop */
} HecInterval;

static inline HecTime
hec_state_times_gc (const HecStateTimes *self)
{
  return self->time[HEC_STATE_GC_WORK] + self->time[HEC_STATE_GC_IDLE] +
         self->time[HEC_STATE_GC_WAIT];
}
