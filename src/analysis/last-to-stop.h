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

/* @item counts from @first. Returns: the capability of @thread, or HEC_NONE */
gint hec_stragglers_get (HecStragglers *self, gsize item, guint32 *thread);
