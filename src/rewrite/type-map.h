/* One header for the events of many. Known types get today's ids and their true sizes. */
#pragma once

#include "eventlog/event.h"
#include "model/log.h"

typedef struct HecTypeMap HecTypeMap;

/* The logs must outlast it. */
HecTypeMap *hec_type_map_new (HecLog *const *logs, guint n_logs, GError **error);
void hec_type_map_free (HecTypeMap *self);

/* Returns: (nullable): the type in the new header that @event is written as */
const HecEventType *hec_type_map_for_event (HecTypeMap *self, const HecEvent *event);

/* Returns: the type of a known @kind. Those that no log declares exist if they are ever made up. */
const HecEventType *hec_type_map_for_kind (const HecTypeMap *self, HecEventKind kind);

/* Returns: (element-type HecEventType): every type in the new header */
const GPtrArray *hec_type_map_list (const HecTypeMap *self);

/* Adds a translated sentence to @warnings for each type that loses its last fields. */
void hec_type_map_list_losses (const HecTypeMap *self, GPtrArray *warnings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecTypeMap, hec_type_map_free)
