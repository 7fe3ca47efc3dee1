/* A check button for each kind of lane in a timeline. It emits "changed" when one is toggled. */
#pragma once

#include "render/timeline/timeline.h"

#include <gtk/gtk.h>

#define HEC_TYPE_LANE_CHOICES (hec_lane_choices_get_type ())
G_DECLARE_FINAL_TYPE (HecLaneChoices, hec_lane_choices, HEC, LANE_CHOICES, GtkBox)

/* Adds a button for each kind that has none, checked if @timeline shows it. */
void hec_lane_choices_update (HecLaneChoices *self, HecTimeline *timeline);
void hec_lane_choices_clear (HecLaneChoices *self);

/* Shows and hides the lanes of @timeline, as the buttons say. */
void hec_lane_choices_apply (HecLaneChoices *self, HecTimeline *timeline);
