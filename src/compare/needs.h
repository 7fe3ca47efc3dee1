/* What a log must record for its silence to mean that all is well. */
#pragma once

#include "findings/causes.h"
#include "model/log.h"

/* Returns: every class of event without which @cause could go unseen */
HecEventClass hec_cause_list_needs (HecCause cause, const HecLog *log);

/* One part of a merged log may lack what the others record.
 * Returns: a class among @needs that some part lacks, or HEC_CLASS_NONE */
HecEventClass hec_find_missing_class (const HecLog *log, HecEventClass needs);
