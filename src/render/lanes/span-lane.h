/* Lanes of spans. */
#pragma once

#include "analysis/spans/layout.h"
#include "render/lanes/lane-list.h"
#include "render/timeline/lane.h"

extern const HecLaneSource hec_span_lanes;

/* Gives @timeline a lane for each band of @layout, in place of any that it had. */
void hec_timeline_set_spans (HecTimeline *timeline, HecSpanLayout *layout);
