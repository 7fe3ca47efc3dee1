/* A log's processes and capabilities, from the rare events that describe them. */
#pragma once

#include "eventlog/event.h"
#include "model/log.h"

typedef struct HecTopology HecTopology;

/* Gives @log its first process, and no capabilities. */
HecTopology *hec_topology_new (HecLog *log);
void hec_topology_free (HecTopology *self);

/* Returns: the capability, made if need be along with all before it; %NULL if past the limit */
HecCapability *hec_topology_get_capability (HecTopology *self, guint id);

gboolean hec_topology_wants (HecEventKind kind);

/* Takes in an event of a kind that it wants. They should come in time order.
 * Returns: the time from which capabilities' states may have changed, or HEC_TIME_MAX */
HecTime hec_topology_add (HecTopology *self, const HecEvent *event);

/* Adds what it found wrong to @problems. Fails if the log is past a limit. */
gboolean hec_topology_check (const HecTopology *self, GArray *problems, GError **error);

/* A number that a whole log skips when it creates capabilities stands for none, not for an idle
 * one. Returns: whether any is newly disabled */
gboolean hec_topology_disable_unused (HecTopology *self);

/* Removes the capabilities at the end that only damaged blocks name, but none of the first
 * @n_known. Returns: how many are left */
guint hec_topology_drop_strays (HecTopology *self, guint n_known);
