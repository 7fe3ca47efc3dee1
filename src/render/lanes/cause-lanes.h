/* The lanes that show where time went, and why. */
#pragma once

#include "render/lanes/lane-list.h"
#include "render/timeline/lane.h"

extern const HecLaneSource hec_path_lanes;      /* The critical path of what is selected. */
extern const HecLaneSource hec_loss_lanes;      /* One part of `losses`, highlighted. */
extern const HecLaneSource hec_side_work_lanes; /* Foreign calls, and writing the log. */
extern const HecLaneSource hec_thread_row_lanes;
