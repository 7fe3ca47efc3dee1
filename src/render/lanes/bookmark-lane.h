/* Bookmarks: a row of names, and a line down from each across the other lanes. */
#pragma once

#include "render/lanes/lane-list.h"
#include "render/timeline/lane.h"

extern const HecLaneSource hec_bookmark_lanes;

/* Returns: (transfer full): a lane that holds a reference to @bookmarks, an array of HecBookmark */
HecLane *hec_bookmark_lane_new (const HecLog *log, GArray *bookmarks);
