/* Lanes of spans. */
#pragma once

#include "analysis/spans/layout.h"
#include "render/lanes/lane-list.h"
#include "render/timeline/lane.h"

extern const HecLaneSource hec_span_lanes;

/* Returns: (transfer full): the id of the group of lanes that the span numbered @index is in */
char *hec_span_lanes_find_group (const HecSpanLayout *layout, gsize index);
