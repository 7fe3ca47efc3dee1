/* Questions that the engine's tests ask of a log. */
#pragma once

#include "eventlog/merge.h"
#include "support/raw-log.h"
#include "support/test-support.h"

/* Over the whole run. @capability may be HEC_NONE for all of them. */
HecTime time_in_state (const HecLog *log, gint capability, HecState state);

/* Returns: (transfer full) (element-type HecEvent): in time order, without payloads */
GArray *list_events (const HecLog *log, const HecSelection *selection);

/* Asserts that the log has one problem, of @kind, and returns it. */
const HecProblem *only_problem (const HecLog *log, HecProblemKind kind);

/* Asserts that loading fails with a message that has @words and the file's name. */
void assert_refused (const char *path, const char *words);

/* Asserts that two logs have the same index. */
void assert_same_log (const HecLog *a, const HecLog *b);
