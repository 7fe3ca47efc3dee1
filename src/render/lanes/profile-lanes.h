/* The lanes whose data takes a pass over the log's events. */
#pragma once

#include "analysis/gc/nonmoving.h"
#include "analysis/profiles/heap-layers.h"
#include "render/lanes/lane-list.h"
#include "render/timeline/lane.h"

extern const HecLaneSource hec_heap_profile_lanes;
extern const HecLaneSource hec_nonmoving_lanes;

/* Both return: (transfer full) */
HecLane *hec_heap_profile_lane_new (const HecLog *log, guint process, HecHeapLayers *layers);
HecLane *hec_nonmoving_lane_new (const HecLog *log, guint process, HecNonmoving *nonmoving);

/* Any thread may call this. @heap and @nonmoving may be %NULL, and @picked is a band or HEC_NONE.
 * Returns: (transfer full) (element-type HecLane): lanes for hec_timeline_add_lane(), which the
 * array frees unless they are stolen from it */
GPtrArray *hec_profile_lanes_new (const HecLog *log,
                                  HecHeapProfile *heap,
                                  HecNonmoving *nonmoving,
                                  gint picked);

/* Reads the timeline's log, and adds the lanes that it has data for. */
gboolean hec_profile_lanes_add (HecTimeline *timeline, HecMonitor *monitor, GError **error);
