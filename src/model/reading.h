/* What the readers of the several profiles share. */
#pragma once

#include "containers/interner.h"
#include "eventlog/event.h"
#include "model/log.h"

typedef void (*HecEventFunc) (gpointer self, const HecEvent *event);

/* Calls @func for each event of @kinds, in time order. A log with none of them is not read. */
gboolean hec_profile_read (const HecLog *log,
                           const HecEventKind *kinds,
                           gsize n_kinds,
                           HecEventFunc func,
                           gpointer self,
                           HecMonitor *monitor,
                           GError **error);

/* Returns: the index of the process that wrote @event */
guint hec_profile_process_of (const HecLog *log, const HecEvent *event);

/* Returns: (nullable): the text of @field as UTF-8 that lasts as long as @texts; %NULL if empty */
const char *hec_profile_keep_text (HecInterner *texts, const HecField *field);

/* Returns: how many cost centres the stack has whose depth is the byte at @at */
static inline guint
hec_profile_stack_depth (const HecEvent *event, gsize at)
{
  return MIN (event->payload[at], (event->size - at - 1) / sizeof (guint32));
}

/* Adds two sizes or counts, stopping short of overflow. */
static inline gint64
hec_profile_add (gint64 a, gint64 b)
{
  return MIN (a + b, G_MAXINT64 / 4);
}
