/* What a log says about the run that wrote it, and about itself. */
#pragma once

#include "analysis/summary/summary.h"
#include "table/table.h"

/* Returns: (transfer full) (element-type HecFact): all but the environment */
GArray *hec_info_facts (const HecLog *log);

/* Returns: (transfer full) (element-type HecFact): the variables, which can hold secrets */
GArray *hec_environment_facts (const HecLog *log);

/* Returns: (transfer full): the section, name and value of each of @facts */
HecTable *hec_facts_table_new (GArray *facts);

/* Returns: (transfer full) (nullable): when @process started, in ISO 8601 and UTC */
char *hec_process_start_time (const HecLog *log, const HecProcess *process);

/* Returns: the untranslated name that JSON uses, for a single class */
const char *hec_event_class_key (HecEventClass event_class);

/* Returns: (nullable): the worst problem by which events in @range may have been lost */
const HecProblem *hec_log_find_loss (const HecLog *log, HecRange range);
