#include "config.h"

#include "findings/causes.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *name;
  const char *title;
  HecEvidence evidence;
} causes[HEC_N_CAUSES] = {
  [HEC_CAUSE_UNKNOWN] = { NULL, N_ ("Much time in GC"), HEC_EVIDENCE_PAUSES },
  [HEC_CAUSE_IDLE_GC] = { "idle-gc", N_ ("Idle GC"),
                          HEC_EVIDENCE_PAUSES | HEC_EVIDENCE_CAPABILITIES },
  [HEC_CAUSE_FORCED_GC] = { "forced-gc", N_ ("Forced GC"),
                            HEC_EVIDENCE_PAUSES | HEC_EVIDENCE_THREADS },
  [HEC_CAUSE_SMALL_NURSERY] = { "small-nursery", N_ ("Nursery too small"),
                                HEC_EVIDENCE_PAUSES | HEC_EVIDENCE_HEAP },
  [HEC_CAUSE_SURVIVAL] = { "survival", N_ ("Most data is kept"),
                           HEC_EVIDENCE_PAUSES | HEC_EVIDENCE_HEAP },
  [HEC_CAUSE_LARGE_HEAP] = { "large-heap", N_ ("Large heap"),
                             HEC_EVIDENCE_PAUSES | HEC_EVIDENCE_HEAP },
  [HEC_CAUSE_ROOTS] = { "roots", N_ ("Many GC roots"), HEC_EVIDENCE_PAUSES },
  [HEC_CAUSE_LEAK] = { "leak", N_ ("Space leak"), HEC_EVIDENCE_HEAP },
  [HEC_CAUSE_THREAD_LEAK] = { "thread-leak", N_ ("Thread leak"),
                              HEC_EVIDENCE_THREADS | HEC_EVIDENCE_HEAP },
  [HEC_CAUSE_PINNED] = { "pinned", N_ ("Pinned memory"), HEC_EVIDENCE_HEAP },
  [HEC_CAUSE_LOCK] = { "lock", N_ ("Waiting for a lock"),
                       HEC_EVIDENCE_THREADS | HEC_EVIDENCE_CAPABILITIES },
  [HEC_CAUSE_BLACK_HOLE] = { "black-hole", N_ ("Shared thunks"),
                             HEC_EVIDENCE_THREADS | HEC_EVIDENCE_CAPABILITIES },
  [HEC_CAUSE_LAZY_WORKERS] = { "lazy-workers", N_ ("Lazy workers"),
                               HEC_EVIDENCE_THREADS | HEC_EVIDENCE_CAPABILITIES },
  [HEC_CAUSE_SKEW] = { "skew", N_ ("Uneven load"),
                       HEC_EVIDENCE_THREADS | HEC_EVIDENCE_CAPABILITIES },
  [HEC_CAUSE_ONE_CAPABILITY] = { "one-capability", N_ ("Only one capability"),
                                 HEC_EVIDENCE_CAPABILITIES },
  [HEC_CAUSE_FINE_SPARKS] = { "fine-sparks", N_ ("Sparks too small"),
                              HEC_EVIDENCE_SPARKS | HEC_EVIDENCE_CAPABILITIES },
  [HEC_CAUSE_UNUSED_SPARKS] = { "unused-sparks", N_ ("Unused sparks"),
                                HEC_EVIDENCE_SPARKS | HEC_EVIDENCE_CAPABILITIES },
  [HEC_CAUSE_NO_YIELD] = { "no-yield", N_ ("Slow to stop for GC"),
                           HEC_EVIDENCE_PAUSES | HEC_EVIDENCE_THREADS | HEC_EVIDENCE_CAPABILITIES },
  [HEC_CAUSE_OVERSUBSCRIBED] = { "oversubscribed", N_ ("Too few free cores"),
                                 HEC_EVIDENCE_PAUSES | HEC_EVIDENCE_CAPABILITIES },
  [HEC_CAUSE_WORKER] = { "worker", N_ ("Waiting for a worker"), HEC_EVIDENCE_THREADS },
  [HEC_CAUSE_BUSY_CAPABILITY] = { "busy-capability", N_ ("Busy capability"),
                                  HEC_EVIDENCE_THREADS | HEC_EVIDENCE_CAPABILITIES },
  [HEC_CAUSE_OWN_WORK] = { "own-work", N_ ("Slow by itself"), HEC_EVIDENCE_THREADS },
  [HEC_CAUSE_FOREIGN_CALLS] = { "foreign-calls", N_ ("Time in C"),
                                HEC_EVIDENCE_THREADS | HEC_EVIDENCE_CAPABILITIES },
  [HEC_CAUSE_HOT_SPOT] = { "hot-spot", N_ ("Hot spot"), HEC_EVIDENCE_PROFILE },
  [HEC_CAUSE_OVERHEAD] = { "overhead", N_ ("Cost of recording"),
                           HEC_EVIDENCE_PAUSES | HEC_EVIDENCE_CAPABILITIES },
  [HEC_CAUSE_RECORDING] = { "recording", N_ ("Not recorded"), HEC_EVIDENCE_CAPABILITIES },
};

const char *
hec_cause_name (HecCause cause)
{
  return causes[cause].name;
}

HecCause
hec_cause_from_name (const char *name)
{
  for (guint cause = 0; cause < HEC_N_CAUSES; cause++)
    if (g_strcmp0 (causes[cause].name, name) == 0)
      return cause;
  return HEC_CAUSE_UNKNOWN;
}

const char *
hec_cause_title (HecCause cause)
{
  return _ (causes[cause].title);
}

HecEvidence
hec_cause_get_evidence (HecCause cause)
{
  return causes[cause].evidence;
}
