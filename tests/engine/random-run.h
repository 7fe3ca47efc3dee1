/* A random run of a few microseconds, as a log and as the state of every nanosecond. */
#pragma once

#include "support/raw-log.h"

#define RANDOM_RUN_LENGTH 12000
#define RANDOM_RUN_MAX_CAPABILITIES 4

typedef struct
{
  GByteArray *bytes;
  guint n_capabilities;
  guint n_collections;
  guint8 states[RANDOM_RUN_MAX_CAPABILITIES][RANDOM_RUN_LENGTH]; /* HecState */
  guint32 threads[RANDOM_RUN_MAX_CAPABILITIES][RANDOM_RUN_LENGTH];
} RandomRun;

/* Without @stats its collections have no leader, as in old logs. */
RandomRun *random_run_new (gboolean stats);
void random_run_free (RandomRun *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RandomRun, random_run_free)
