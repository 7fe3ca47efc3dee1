/* What things in a log are called, in its runtime's words. All are translated and fit on a line. */
#pragma once

#include "model/log.h"
#include "words/wording.h"

/* Returns: the runtime's word for the untranslated @key, as "Context" for N_ ("Thread") */
const char *hec_word (const HecLog *log, const char *key) G_GNUC_FORMAT (2);

/* Returns: (transfer full): such as "Cap 0" */
char *hec_capability_name (const HecLog *log, guint capability);

/* Returns: (transfer full): such as "Process 2 · server · PID 4711" */
char *hec_process_name (const HecLog *log, guint index);

/* Returns: (transfer full): its label, or such as "thread 12" */
char *hec_thread_name (const HecLog *log, guint32 thread);

/* Returns: such as "GC working" */
const char *hec_state_name (const HecLog *log, HecState state);

/* Returns: (transfer full): such as "gen 1 · 50.1 ms · 39.6 MB copied" */
char *hec_collection_describe (const HecCollection *collection);

/* Returns: (transfer full): such as "334.7 ms to 384.8 ms" */
char *hec_range_describe (HecRange range);

/* Returns: (transfer full): such as "GHC 9.0.2 · 2 capabilities · 683 ms" */
char *hec_log_describe (const HecLog *log);

/* Returns: (transfer full): such as "Scheduler events were not recorded (+RTS -ls)" */
char *hec_not_recorded_message (const HecLog *log, HecEventClass event_class);

/* Returns: such as "Cap", to head a column */
const char *hec_capability_word (const HecLog *log);

/* Returns: whether advice about GHC's flags applies */
gboolean hec_log_is_ghc (const HecLog *log);

/* Returns: %FALSE if the runtime has no such thing, so that its absence needs no mention */
gboolean hec_log_can_record (const HecLog *log, HecEventClass event_class);
