/* What a process's runtime is, and so which advice applies to it. */

#pragma once

#include "model/log.h"

/* Returns: such as 906 for GHC 9.6; 0 if it is not GHC, or does not say */
guint hec_process_ghc_version (const HecProcess *self);

/* @part is one word of a name such as "rts_thr_p": "thr", "p" or "debug".
 * Returns: %FALSE also if the log does not name its way */
gboolean hec_process_has_way (const HecProcess *self, const char *part);

/* Returns: whether it is known to be GHC without -threaded */
gboolean hec_process_is_nonthreaded (const HecProcess *self);

/* Flags from GHCRTS and -with-rtsopts are not in a log.
 * Returns: (transfer container) (element-type utf8): the arguments that were meant for the runtime
 */
GPtrArray *hec_process_list_rts_flags (const HecProcess *self);

/* Returns: (nullable): what follows @prefix in the last RTS flag that begins with it */
const char *hec_process_find_rts_flag (const HecProcess *self, const char *prefix);

/* Returns: whether @log has events of @event_class, or would have if the program had made any */
gboolean hec_log_listens_for (const HecLog *log, HecEventClass event_class);

/* Returns: (nullable): a sentence that says how to keep the events of a run that is killed */
const char *hec_process_advise_on_flushing (const HecProcess *self);

/* Returns: (nullable): the known fault of its runtime that most likely damaged @log */
const char *hec_log_explain_damage (const HecLog *log);

/* Returns: (transfer full): how to get a log that does not have @problem */
char *hec_log_advise_on_problem (const HecLog *log, const HecProblem *problem);
