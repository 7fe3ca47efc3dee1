/* What can be done to a group of lanes, from its header, from its menu and from the keyboard.
 *
 * All three go through the actions "lane.*" of the view, which act on the current group. */
#pragma once

#include "app/timeline/timeline-view.h"
#include "render/timeline/stops.h"

typedef struct
{
  HecTimelineView *view;
  HecDocument *document;
  GActionGroup *actions;
  GtkWidget *menu;

  char *group; /* Nullable: the id of the current one. */
  guint index; /* Its number when it was chosen. */
  guint stop;  /* Within that group. */
  gboolean shows_focus;
  HecTime picked; /* Where the keyboard last picked a thing, or HEC_NONE. */

  /* A press on a header. */
  enum
  {
    HEC_HEADER_RELEASED,
    HEC_HEADER_PRESSED,
    HEC_HEADER_MOVING,
    HEC_HEADER_RESIZING,
  } drag;
  double press_y;
  double first_height;
  guint before; /* The group above which the one that is moving would go. */
} HecLaneControls;

/* Its handlers must be the first on @view. */
HecLaneControls *hec_lane_controls_new (HecTimelineView *view);
void hec_lane_controls_free (HecLaneControls *self);

/* Adds the keyboard's row, and where a group would be dropped. */
void hec_lane_controls_decorate (HecLaneControls *self, HecOverlay *overlay);

/*< private >*/

/* Returns: the number of the current group, or HEC_NONE */
gint hec_lane_controls_get_group (HecLaneControls *self);
void hec_lane_controls_set_group (HecLaneControls *self, guint index);

/* Opens the current group's menu. */
void hec_lane_controls_pop_up (HecLaneControls *self);

void hec_lane_controls_connect_pointer (HecLaneControls *self);
gboolean hec_lane_controls_handle_key (HecLaneControls *self, GdkEventKey *event);
