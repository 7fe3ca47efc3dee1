/* The lanes of pinned threads. */
#pragma once

#include "analysis/threads/history.h"
#include "render/timeline/timeline.h"

/* Gives @timeline a lane for each HecThreadHistory in @histories, in place of any that it had. */
void hec_timeline_set_pinned (HecTimeline *timeline, const GPtrArray *histories);
