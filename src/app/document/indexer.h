/* Builds indexes of events in the background. Only the latest request matters. */
#pragma once

#include "app/document/worker.h"
#include "events/search/index.h"

/* Borrows @index, which is %NULL if @error says why. */
typedef void (*HecIndexedFunc) (gpointer owner, HecEventIndex *index, const GError *error);

typedef struct HecIndexer HecIndexer;

HecIndexer *hec_indexer_new (HecDocument *document, HecIndexedFunc func, gpointer owner);
void hec_indexer_free (HecIndexer *self);

/* If only the log has grown since the last index, that is extended. So cancel before asking for
 * other text, or another thread or capability. With @lists_all, @query wants every event in
 * its range, and the index is not to be drawn. */
void hec_indexer_submit (HecIndexer *self, const HecQuery *query, gboolean lists_all);
void hec_indexer_cancel (HecIndexer *self);
