/* The lanes that a timeline starts with. */
#pragma once

#include "render/timeline/lane.h"

extern const HecLaneClass hec_activity_lane_class;
extern const HecLaneClass hec_pause_lane_class;
extern const HecLaneClass hec_capability_lane_class;
extern const HecLaneClass hec_heap_lane_class;
extern const HecLaneClass hec_allocation_lane_class;
extern const HecLaneClass hec_spark_creation_lane_class;
extern const HecLaneClass hec_spark_conversion_lane_class;
extern const HecLaneClass hec_spark_pool_lane_class;

/* How much of a log has been given lanes. It starts at zero. */
typedef struct
{
  guint logs;
  guint processes;
  guint capabilities;
} HecLaneCoverage;

/* Appends to @lanes those for whatever in @log is not yet @covered. */
void hec_default_lanes_add (const HecLog *log, HecLaneCoverage *covered, GPtrArray *lanes);
