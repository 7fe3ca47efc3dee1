/* Each thread's running time, read from the tracks so that it agrees with theirs whatever the
 * damage. */
#pragma once

#include "model/log.h"

/* Ids are dense as a rule, but no id may size an allocation: hence pages. */
#define HEC_THREAD_PAGE_LENGTH 32

typedef struct
{
  guint32 first_id;
  HecTime first_run; /* Of any of them. */
  HecTime times[HEC_THREAD_PAGE_LENGTH];
} HecRunningPage;

/* Stops early if cancelled. Returns: (transfer full) (element-type HecRunningPage) */
GArray *hec_running_add_up (const HecLog *log, HecRange range, HecMonitor *monitor);
