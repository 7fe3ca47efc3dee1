/* Each thread's running time, read from the tracks so that it agrees with theirs whatever the
 * damage. */
#pragma once

#include "containers/id-map.h"
#include "model/log.h"

typedef struct
{
  HecIdMap low; /* The two halves of each time. Few threads run for long enough to need both. */
  HecIdMap high;
  GArray *last_runs; /* For each capability, the HecInterval that was added last, as clipped. */
  GArray *changed;   /* Nullable: the guint32 ids whose times may not be as in the earlier one. */
} HecRunning;

/* @earlier is nullable, and is for the same range of the log before it grew. */
void hec_running_init (HecRunning *self, const HecRunning *earlier);
void hec_running_clear (HecRunning *self);

/* Adds the runs in @range that it does not have yet. Stops early if cancelled. */
void hec_running_add_up (HecRunning *self, const HecLog *log, HecRange range, HecMonitor *monitor);

static inline HecTime
hec_running_get (const HecRunning *self, guint32 id)
{
  return (HecTime) hec_id_map_get (&self->high, id) << 32 | hec_id_map_get (&self->low, id);
}
