/* Lanes are handled in groups, each under one title: all the capabilities, or the heap alone.
 *
 * What the user does to a group is remembered by its id, so it outlasts the lanes, which are made
 * again as a log grows. After any change here, lay the timeline out and draw it again. */
#pragma once

#include "render/timeline/legend.h"
#include "render/timeline/timeline.h"

typedef struct
{
  const HecLane *lane; /* The first. */
  const char *id;      /* Such as "heap" or "spans:request". It lasts as long as @lane. */
  const char *kind;    /* The id of a HecLaneKind. */
  const char *title;
  HecLegend legend;
  gboolean is_folded; /* Only its title is left. */
  gboolean is_pinned; /* It stays at the top while the rest scroll. */
  gboolean is_resized;

  /*< private >*/
  guint n_lanes;
  double natural_lines; /* Of all its lanes. */
  double scale;
  double order;
  int section;
  int heading_height; /* 0 if the title stands beside its only lane. */
  int key_left;
  int y; /* As for a row. */
  int height;
} HecLaneGroup;

/* The groups are numbered from the top down, and last until the timeline next changes. */
guint hec_timeline_count_groups (const HecTimeline *self);
const HecLaneGroup *hec_timeline_get_group (const HecTimeline *self, guint index);

/* Returns: where it is drawn, across the whole width, which may be scrolled out of sight */
HecRect hec_timeline_get_group_rect (const HecTimeline *self, guint index);

/* Returns: where its menu button is drawn while the pointer is on it */
HecRect hec_timeline_get_group_button (const HecTimeline *self, guint index);

/* Both return: a group's number, or HEC_NONE */
gint hec_timeline_find_group (const HecTimeline *self, const char *id);
gint hec_timeline_find_group_at (const HecTimeline *self, double y);

/* For these, @id may also be that of a kind, to stand for the groups that have no choice yet. */
gboolean hec_timeline_is_folded (const HecTimeline *self, const char *id);
void hec_timeline_fold_group (HecTimeline *self, const char *id, gboolean is_folded);
void hec_timeline_pin_group (HecTimeline *self, const char *id, gboolean is_pinned);

/* Keeps a group as near to @height as it can be. With a @height of 0 it takes its share again. */
void hec_timeline_resize_group (HecTimeline *self, guint index, double height);

/* Puts a group above the one that is now numbered @before, which may be one past the last. */
void hec_timeline_move_group (HecTimeline *self, guint index, guint before);

/* Undoes all folding, pinning, resizing and moving. */
void hec_timeline_reset_groups (HecTimeline *self);

void hec_timeline_scroll_to_group (HecTimeline *self, guint index);
