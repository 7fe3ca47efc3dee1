/* When a log's messages and the like were written: exactly if they are few, and otherwise to
 * within a small part of the run. This is noted while it loads, so that drawing them takes no pass.
 */
#pragma once

#include "base/basics.h"
#include "eventlog/event-types.h"

#define HEC_INSTANT_BATCH_LENGTH 1024

static inline gboolean
hec_event_kind_is_instant (HecEventKind kind)
{
  return kind == HEC_EVENT_USER_MESSAGE || kind == HEC_EVENT_USER_BINARY_MESSAGE ||
         kind == HEC_EVENT_LOG_MESSAGE || kind == HEC_EVENT_SEND_MESSAGE ||
         kind == HEC_EVENT_RECEIVE_MESSAGE || kind == HEC_EVENT_LOCAL_MESSAGE ||
         kind == HEC_EVENT_PERF_TRACEPOINT || kind == HEC_EVENT_UNKNOWN;
}

/* The bin at index i begins at (@first + i) << @shift. The bins do not depend on the order in which
 * the instants came. */
typedef struct HecInstants
{
  guint64 count;
  GArray *times;  /* HecTime, in no order; %NULL if they are too many. */
  GArray *counts; /* guint64 */
  gint64 first;
  guint shift;

  /*< private >*/
  GMutex lock;
} HecInstants;

HecInstants *hec_instants_new (void);
void hec_instants_free (HecInstants *self);

/* Each thread that adds instants has a batch of its own, and flushes it at the end. */
typedef struct
{
  HecInstants *instants;
  guint length;
  HecTime times[HEC_INSTANT_BATCH_LENGTH];
} HecInstantBatch;

void hec_instant_batch_flush (HecInstantBatch *self);

static inline void
hec_instant_batch_add (HecInstantBatch *self, HecTime time)
{
  self->times[self->length++] = time;
  if (G_UNLIKELY (self->length == HEC_INSTANT_BATCH_LENGTH))
    hec_instant_batch_flush (self);
}
