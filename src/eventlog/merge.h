/* A log's events in time order, in memory that does not grow with the log. Events at one time come
 * in file order. Any number of merges may read an indexed log at once. */
#pragma once

#include "eventlog/event.h"
#include "eventlog/reader.h"

/* Which events are wanted. Those left out cost far less than those yielded, and a capability that
 * has none of the kinds is not read at all. */
typedef struct
{
  HecRange range;
  gboolean one_stream; /* Only that of @capability, which may be HEC_NONE. */
  gint capability;
  guint8 kinds[HEC_N_EVENT_KINDS]; /* A boolean for each. */
} HecSelection;

/* Selects every event. */
void hec_selection_init (HecSelection *self);

/* Selects the events of @kinds only. */
void hec_selection_init_kinds (HecSelection *self, const HecEventKind *kinds, gsize n_kinds);

/* Returns: %FALSE if @stream is sure to have none of the events */
gboolean hec_selection_wants_stream (const HecSelection *selection, const HecStream *stream);

typedef struct HecMerge HecMerge;

/* @selection is copied, or is %NULL for every event. @monitor must outlast the merge. */
HecMerge *
hec_merge_new (const HecReader *reader, const HecSelection *selection, HecMonitor *monitor);
void hec_merge_free (HecMerge *self);

/* Returns: (nullable): the next event, valid until the next call; %NULL at the end or on failure */
const HecEvent *hec_merge_next (HecMerge *self);

/* Call after the last event. Returns: %FALSE if it was cancelled, or the file could not be read */
gboolean hec_merge_check (HecMerge *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecMerge, hec_merge_free)
