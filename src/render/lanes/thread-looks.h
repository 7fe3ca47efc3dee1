/* How a thread looks in any lane: by its state and, when it is blocked, by what it waits for. */
#pragma once

#include "analysis/threads/replay.h"
#include "render/timeline/lane.h"

/* From the bottom of a column up. */
typedef enum
{
  HEC_LOOK_RUNNING,
  HEC_LOOK_FOREIGN,
  HEC_LOOK_RUNNABLE,
  HEC_LOOK_BLOCKED,
  HEC_LOOK_WAITING,
  HEC_LOOK_UNKNOWN,
  HEC_N_LOOKS,
} HecLook;

HecLook hec_look_of (const HecStretch *stretch);
const char *hec_look_name (HecLook look);
void hec_looks_get_fills (const HecTheme *theme, HecFill fills[HEC_N_LOOKS]);
void hec_look_add_to_legend (HecLook look, const HecTimeline *timeline, HecLegend *legend);
