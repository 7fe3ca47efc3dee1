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
