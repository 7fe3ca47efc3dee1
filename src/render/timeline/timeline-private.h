/* What the parts of the timeline share. */
#pragma once

#include "render/timeline/groups.h"
#include "render/timeline/lane.h"

/* Left of the names and right of the plot, in logical pixels. */
#define HEC_MARGIN 12

/* A title starts here, which leaves room for the arrow that folds its group. */
#define HEC_TITLE_LEFT 20

/* A lane's place, or that of a heading: a group's, or with no group a process's. */
typedef struct
{
  HecLane *lane; /* %NULL for a heading */
  gint group;    /* or HEC_NONE */
  gint process;
  int y;      /* Below the ruler, before scrolling. */
  int height; /* With the gap below it. */
} HecRow;

struct HecTimeline
{
  HecLog *log;
  HecCanvas *canvas;
  HecTimelineOptions options;
  GPtrArray *lanes; /* HecLane, in their usual order */
  HecLaneAdder add_lanes;
  HecLaneCoverage covered;
  GHashTable *hidden_kinds;
  GHashTable *choices; /* By the id of a group. */

  GArray *groups;          /* HecLaneGroup, from the top down */
  GArray *rows;            /* HecRow, from the top down */
  GArray *capability_rows; /* guint by capability: one more than its index in @rows, or 0 */
  HecLane *side_work;      /* nullable */
  int width;
  int height;
  int left;          /* Of the plot. */
  int top;           /* Of the lanes. */
  int pinned_height; /* Of the rows that do not scroll. */
  int scroll;
  const char *kept_in_sight; /* Nullable: a kind of lane. */
};

static inline HecRow *
hec_timeline_row (const HecTimeline *self, guint index)
{
  return &g_array_index (self->rows, HecRow, index);
}

static inline HecLaneGroup *
hec_timeline_group (const HecTimeline *self, guint index)
{
  return &g_array_index (self->groups, HecLaneGroup, index);
}

gboolean hec_timeline_shows_lane (const HecTimeline *self, const HecLane *lane);

/* Makes the groups and rows, which have no places yet. */
void hec_timeline_list_rows (HecTimeline *self);

/* Lays out again at the same size, after the lanes have changed. */
void hec_timeline_arrange (HecTimeline *self);

/* Returns: the part of the plot below the ruler, and the part of that down to the last row */
HecRect hec_timeline_get_lane_area (const HecTimeline *self);
HecRect hec_timeline_get_filled_area (const HecTimeline *self);

/* Returns: where @row is drawn */
HecRect hec_timeline_get_row_rect (const HecTimeline *self, const HecRow *row);

/* Returns: (nullable): the row that is seen at @y */
const HecRow *hec_timeline_find_row (const HecTimeline *self, double y);

/* Clips to where @row can be seen. The caller restores the cairo state. */
void hec_timeline_clip_to_row (const HecTimeline *self, const HecRow *row);

/* Clips to @area without the keys, which must stay legible under what lies across the lanes. The
 * caller restores the cairo state. */
void hec_timeline_clip_to_lanes (HecTimeline *self, HecRect area);

/* A view that is wider than the run, so as to share a scale with another, is blank past its end. */
void hec_timeline_blank_past_end (HecTimeline *self, const HecViewport *view, HecRect rect);

/* Returns: where the key in the heading @row begins */
HecRect hec_timeline_get_key_rect (const HecTimeline *self, const HecRow *row);
