/* What a cut needs of each kind of event that lies outside it. */
#include "config.h"

#include "rewrite/cut-private.h"

HecLatest
hec_latest_of (HecEventKind kind)
{
  switch (kind)
    {
    case HEC_EVENT_HEAP_SIZE:
      return HEC_LATEST_HEAP_SIZE;
    case HEC_EVENT_BLOCKS_SIZE:
      return HEC_LATEST_BLOCKS_SIZE;
    case HEC_EVENT_REST_STATE:
      return HEC_LATEST_REST_STATE;
    case HEC_EVENT_EDEN_START_RECEIVE:
    case HEC_EVENT_EDEN_END_RECEIVE:
      return HEC_LATEST_RECEIVING;
    case HEC_EVENT_LOOKING_FOR_CONTEXT:
    case HEC_EVENT_WORK_STEALING:
    case HEC_EVENT_ENGINE_SLEEPING:
    case HEC_EVENT_LOOKING_FOR_LOCAL_SPARK:
      return HEC_LATEST_ENGINE;
    case HEC_EVENT_CONCURRENT_MARK_BEGIN:
    case HEC_EVENT_CONCURRENT_MARK_END:
    case HEC_EVENT_CONCURRENT_SWEEP_BEGIN:
    case HEC_EVENT_CONCURRENT_SWEEP_END:
      return HEC_LATEST_CONCURRENT_PHASE;
    case HEC_EVENT_HEAP_LIVE:
      return HEC_LATEST_HEAP_LIVE;
    case HEC_EVENT_HEAP_ALLOCATED:
      return HEC_LATEST_ALLOCATED;
    case HEC_EVENT_SPARK_COUNTERS:
      return HEC_LATEST_SPARK_COUNTERS;
    default:
      if (hec_is_conversion (kind))
        return HEC_LATEST_CONVERSION;
      return kind >= HEC_EVENT_SPARK_CREATE && kind <= HEC_EVENT_SPARK_GC ? HEC_LATEST_OTHER_SPARK
                                                                          : HEC_LATEST_NONE;
    }
}

gboolean
hec_is_definition (HecEventKind kind)
{
  switch (kind)
    {
    case HEC_EVENT_STARTUP:
    case HEC_EVENT_VERSION:
    case HEC_EVENT_PROGRAM_INVOCATION:
    case HEC_EVENT_CAPSET_CREATE:
    case HEC_EVENT_CAPSET_ASSIGN_CAP:
    case HEC_EVENT_RTS_IDENTIFIER:
    case HEC_EVENT_PROGRAM_ARGS:
    case HEC_EVENT_PROGRAM_ENV:
    case HEC_EVENT_PROCESS_PID:
    case HEC_EVENT_PROCESS_PARENT_PID:
    case HEC_EVENT_INTERN_STRING:
    case HEC_EVENT_WALL_CLOCK_TIME:
    case HEC_EVENT_CAP_CREATE:
    case HEC_EVENT_HEAP_INFO:
    case HEC_EVENT_CREATE_MACHINE:
    case HEC_EVENT_PERF_NAME:
    case HEC_EVENT_HEAP_PROFILE_BEGIN:
    case HEC_EVENT_COST_CENTRE:
    case HEC_EVENT_TIME_PROFILE_BEGIN:
    case HEC_EVENT_INFO_TABLE:
    case HEC_EVENT_TICKY_DEFINITION:
      return TRUE;
    default:
      return FALSE;
    }
}

gboolean
hec_is_conversion (HecEventKind kind)
{
  return kind == HEC_EVENT_RUN_SPARK || kind == HEC_EVENT_STEAL_SPARK ||
         kind == HEC_EVENT_SPARK_RUN || kind == HEC_EVENT_SPARK_STEAL;
}

gboolean
hec_is_census (HecEventKind kind)
{
  return kind >= HEC_EVENT_HEAP_SAMPLE_BEGIN && kind <= HEC_EVENT_HEAP_BIOGRAPHY_SAMPLE_BEGIN;
}

gboolean
hec_marks_spans (HecEventKind kind)
{
  return kind == HEC_EVENT_USER_MESSAGE || kind == HEC_EVENT_USER_BINARY_MESSAGE ||
         kind == HEC_EVENT_START_CONJUNCTION;
}

gboolean
hec_is_segment_census (HecEventKind kind)
{
  return kind == HEC_EVENT_NONMOVING_CENSUS || kind == HEC_EVENT_NONMOVING_CENSUS_LOG2;
}
