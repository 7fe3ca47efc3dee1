/* What set off each collection. A log does not say, but what happened just before it does. */
#pragma once

#include "model/log.h"

typedef enum
{
  HEC_TRIGGER_UNKNOWN,
  HEC_TRIGGER_ALLOCATION,
  HEC_TRIGGER_IDLE,   /* The idle timer, +RTS -I. */
  HEC_TRIGGER_FORCED, /* performGC and its kin. */
  HEC_TRIGGER_CENSUS, /* The heap profile was due for one. */
  HEC_TRIGGER_EXIT,
  HEC_N_TRIGGERS,
} HecTrigger;

/* Any number of threads may share one. */
typedef struct HecTriggers HecTriggers;

/* It borrows @log, and reads the times of its censuses when they are first needed. */
HecTriggers *hec_triggers_new (const HecLog *log);
void hec_triggers_free (HecTriggers *self);

/* @caller is nullable, and is set to the thread that forced the collection, or else to HEC_NONE. */
HecTrigger hec_triggers_get (HecTriggers *self, const HecCollection *collection, gint64 *caller);

/* The program has ended by then, so this is no pause of the program's. @collection must be one of
 * those in @log's own array. */
gboolean hec_collection_is_at_exit (const HecLog *log, const HecCollection *collection);

/* Returns: (nullable): the untranslated name that JSON uses, such as "idle" */
const char *hec_trigger_name (HecTrigger trigger);

/* Returns: (nullable): a translated phrase such as "idle timer" */
const char *hec_trigger_describe (HecTrigger trigger);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecTriggers, hec_triggers_free)
