/* The lanes whose data takes a pass over the log's events. */
#pragma once

#include "analysis/gc/nonmoving.h"
#include "analysis/profiles/heap-layers.h"
#include "render/lanes/lane-list.h"
#include "render/timeline/lane.h"

extern const HecLaneSource hec_heap_profile_lanes;
extern const HecLaneSource hec_nonmoving_lanes;
extern const HecLaneSource hec_stack_lanes;

/* Both return: (transfer full) */
HecLane *hec_heap_profile_lane_new (const HecLog *log, guint process, HecHeapLayers *layers);
HecLane *hec_nonmoving_lane_new (const HecLog *log, guint process, HecNonmoving *nonmoving);
