/* Lanes that mark instants: the events of an index. They are drawn without reading the file. */
#pragma once

#include "events/search/index.h"
#include "render/lanes/lane-list.h"
#include "render/timeline/lane.h"

extern const HecLaneSource hec_message_lanes;
extern const HecLaneSource hec_match_lanes;

typedef struct
{
  HecLane lane;

  /* Owned, and either may be %NULL. The detail is the same query over the part that is in view. */
  HecEventIndex *whole;
  HecEventIndex *detail;
} HecMarksLane;

/* Messages and the like, and what a search has found. */
extern const HecLaneClass hec_instants_lane_class;
extern const HecLaneClass hec_matches_lane_class;

/* Returns: whether the marks in @view are out by more than a pixel, until the lane is given a
 * detail that covers @range */
gboolean
hec_marks_lane_needs_detail (const HecMarksLane *self, const HecViewport *view, HecRange *range);
