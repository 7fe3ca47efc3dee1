#include "render/lanes/default-lanes.h"

typedef enum
{
  PER_LOG,
  PER_PROCESS,
  PER_CAPABILITY,
} Scope;

static const struct
{
  const HecLaneClass *klass;
  Scope scope;
} default_lanes[] = {
  { &hec_activity_lane_class, PER_LOG },
  { &hec_pause_lane_class, PER_PROCESS },
  { &hec_capability_lane_class, PER_CAPABILITY },
  { &hec_heap_lane_class, PER_PROCESS },
  { &hec_allocation_lane_class, PER_PROCESS },
  { &hec_spark_creation_lane_class, PER_PROCESS },
  { &hec_spark_conversion_lane_class, PER_PROCESS },
  { &hec_spark_pool_lane_class, PER_PROCESS },
};

static void
add_scope (const HecLog *log, Scope scope, guint *covered, guint count, GPtrArray *lanes)
{
  for (; *covered < count; ++*covered)
    for (guint i = 0; i < G_N_ELEMENTS (default_lanes); i++)
      if (default_lanes[i].scope == scope)
        {
          HecLane *lane = hec_lane_new (default_lanes[i].klass, log);

          if (scope == PER_PROCESS)
            lane->process = (gint) *covered;
          else if (scope == PER_CAPABILITY)
            lane->capability = (gint) *covered;
          g_ptr_array_add (lanes, lane);
        }
}

void
hec_default_lanes_add (const HecLog *log, HecLaneCoverage *covered, GPtrArray *lanes)
{
  add_scope (log, PER_LOG, &covered->logs, 1, lanes);
  add_scope (log, PER_PROCESS, &covered->processes, log->processes->len, lanes);
  add_scope (log, PER_CAPABILITY, &covered->capabilities, log->capabilities->len, lanes);
}
