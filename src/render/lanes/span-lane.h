/* Lanes of spans. */
#pragma once

#include "analysis/spans/layout.h"
#include "render/timeline/timeline.h"

/* Gives @timeline a lane for each band of @layout, in place of any that it had. */
void hec_timeline_set_spans (HecTimeline *timeline, HecSpanLayout *layout);
