/* What the parts of the timeline share. */
#pragma once

#include "render/timeline/lane.h"

/* Left of the names and right of the plot, in logical pixels. */
#define HEC_MARGIN 12

/* A lane's place, or the heading above a process's lanes. */
typedef struct
{
  HecLane *lane; /* %NULL for a heading */
  gint process;
  int y;      /* Below the ruler, before scrolling. */
  int height; /* With the gap below it. */
} HecRow;

struct HecTimeline
{
  HecLog *log;
  HecCanvas *canvas;
  HecTimelineOptions options;
  GPtrArray *lanes; /* HecLane, from the top down */
  HecLaneAdder add_lanes;
  HecLaneCoverage covered;
  GHashTable *hidden_kinds;

  GArray *rows;            /* HecRow, from the top down */
  GArray *capability_rows; /* guint by capability: one more than its index in @rows, or 0 */
  int width;
  int height;
  int left; /* Of the plot. */
  int top;  /* Of the lanes. */
  int scroll;
};

gboolean hec_timeline_shows_lane (const HecTimeline *self, const HecLane *lane);

/* Lays out again at the same size, after the lanes have changed. */
void hec_timeline_arrange (HecTimeline *self);

/* Returns: the part of the plot below the ruler */
HecRect hec_timeline_get_lane_area (const HecTimeline *self);

/* Returns: where @row is drawn */
HecRect hec_timeline_get_row_rect (const HecTimeline *self, const HecRow *row);
