/* The lanes of pinned threads. */
#pragma once

#include "analysis/threads/history.h"
#include "render/lanes/lane-list.h"
#include "render/timeline/lane.h"

extern const HecLaneSource hec_pinned_lanes;

/* Gives @timeline a lane for each HecThreadHistory in @histories, in place of any that it had. */
void hec_timeline_set_pinned (HecTimeline *timeline, const GPtrArray *histories);
