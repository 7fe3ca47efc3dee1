#include "compare/needs.h"

HecEventClass
hec_cause_list_needs (HecCause cause, const HecLog *log)
{
  gboolean has_bands = hec_log_records (log, HEC_CLASS_HEAP_PROFILE);

  switch (cause)
    {
    case HEC_CAUSE_RECORDING:
      return HEC_CLASS_NONE;
    case HEC_CAUSE_HOT_SPOT:
      return HEC_CLASS_TIME_PROFILE;
    case HEC_CAUSE_PINNED:
      return HEC_CLASS_GC | HEC_CLASS_HEAP_PROFILE;
    case HEC_CAUSE_LEAK:
      return has_bands ? HEC_CLASS_HEAP_PROFILE : HEC_CLASS_GC;
    case HEC_CAUSE_SMALL_NURSERY:
    case HEC_CAUSE_SURVIVAL:
    case HEC_CAUSE_LARGE_HEAP:
    case HEC_CAUSE_ROOTS:
      return HEC_CLASS_GC;
    default:
      return HEC_CLASS_GC | HEC_CLASS_SCHEDULER;
    }
}

HecEventClass
hec_find_missing_class (const HecLog *log, HecEventClass needs)
{
  HecEventClass everywhere = log->classes;

  for (guint id = 0; id < log->capabilities->len; id++)
    everywhere &=
        hec_log_capability (log, id)->process->classes | ~(HEC_CLASS_GC | HEC_CLASS_SCHEDULER);

  HecEventClass missing = needs & ~everywhere;

  return missing != 0 ? 1 << g_bit_nth_lsf (missing, -1) : HEC_CLASS_NONE;
}
