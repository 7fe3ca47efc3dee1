/* Who held a collection up: the run that was the last to stop before it could start. */
#pragma once

#include "model/log.h"

/* Returns: the capability of @run, or HEC_NONE if nothing is known to have run since the pause
 * before. It asks every capability. */
gint hec_find_last_to_stop (const HecLog *log, const HecCollection *collection, HecInterval *run);

/* The same for many collections, in a time that idle capabilities do not add to. Any number of
 * threads may share one. */
typedef struct HecStragglers HecStragglers;

/* For the @count collections from index @first on. It borrows @log. */
HecStragglers *hec_stragglers_new (const HecLog *log, gsize first, gsize count);
void hec_stragglers_free (HecStragglers *self);

/* @item counts from @first. Returns: as hec_find_last_to_stop() */
gint hec_stragglers_find (HecStragglers *self, gsize item, HecInterval *run);

/* The same, but it gives only the thread, and remembers the answer. */
gint hec_stragglers_get (HecStragglers *self, gsize item, guint32 *thread);
