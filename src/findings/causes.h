/* The causes that a finding can name. docs/findings.md has an entry for each. */
#pragma once

#include "base/basics.h"

typedef enum
{
  HEC_CAUSE_UNKNOWN,
  HEC_CAUSE_IDLE_GC,
  HEC_CAUSE_FORCED_GC,
  HEC_CAUSE_SMALL_NURSERY,
  HEC_CAUSE_SURVIVAL,
  HEC_CAUSE_LARGE_HEAP,
  HEC_CAUSE_ROOTS,
  HEC_CAUSE_LEAK,
  HEC_CAUSE_THREAD_LEAK,
  HEC_CAUSE_PINNED,
  HEC_CAUSE_LOCK,
  HEC_CAUSE_BLACK_HOLE,
  HEC_CAUSE_LAZY_WORKERS,
  HEC_CAUSE_SKEW,
  HEC_CAUSE_ONE_CAPABILITY,
  HEC_CAUSE_FINE_SPARKS,
  HEC_CAUSE_UNUSED_SPARKS,
  HEC_CAUSE_NO_YIELD,
  HEC_CAUSE_OVERSUBSCRIBED,
  HEC_CAUSE_WORKER,
  HEC_CAUSE_BUSY_CAPABILITY,
  HEC_CAUSE_OWN_WORK,
  HEC_CAUSE_FOREIGN_CALLS,
  HEC_CAUSE_HOT_SPOT,
  HEC_CAUSE_OVERHEAD,
  HEC_CAUSE_RECORDING,
  HEC_N_CAUSES,
} HecCause;

/* What is worth looking at, to see a cause for oneself. */
typedef enum
{
  HEC_EVIDENCE_CAPABILITIES = 1 << 0,
  HEC_EVIDENCE_PAUSES = 1 << 1,
  HEC_EVIDENCE_HEAP = 1 << 2,
  HEC_EVIDENCE_SPARKS = 1 << 3,
  HEC_EVIDENCE_THREADS = 1 << 4,
  HEC_EVIDENCE_SPANS = 1 << 5,
  HEC_EVIDENCE_PROFILE = 1 << 6, /* The time profile. */
} HecEvidence;

/* Returns: (nullable): the untranslated name that JSON uses, such as "idle-gc" */
const char *hec_cause_name (HecCause cause);

/* Returns: the cause called @name, or else HEC_CAUSE_UNKNOWN */
HecCause hec_cause_from_name (const char *name);

/* Returns: a translated heading, such as "Idle GC" */
const char *hec_cause_title (HecCause cause);

HecEvidence hec_cause_get_evidence (HecCause cause);
