/* A random run of a busy server, long enough for the replay to divide it into several parts. */
#pragma once

#include "support/raw-log.h"

typedef enum
{
  BUSY_RUN_QUIET_CAPABILITY = 1 << 0, /* One does little, and writes nothing until the end. */
  BUSY_RUN_LATE_LABELS = 1 << 1,      /* Old threads turn out to be the runtime's own. */
  BUSY_RUN_REUSED_IDS = 1 << 2,
} BusyRunFlags;

/* Returns: (transfer full): the bytes of its log, which has about @n_events */
GByteArray *busy_run_new (BusyRunFlags flags, guint n_events);
