/* What the mouse, the wheel and the touchpad do on the timeline. Keys are in view-actions.c. */
#pragma once

#include "app/timeline/timeline-view.h"

typedef struct HecTimelineInput HecTimelineInput;

HecTimelineInput *hec_timeline_input_new (HecTimelineView *view);
void hec_timeline_input_free (HecTimelineInput *self);
