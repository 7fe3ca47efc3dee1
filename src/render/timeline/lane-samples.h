/* What the lanes would draw, as numbers, for a page that draws them itself. It is taken from the
 * lanes' own drawing, so the two cannot disagree. */
#pragma once

#include "render/timeline/lane.h"

/* In both of these, @top and @height are parts of the lane's height, from 0 to 1. */
typedef struct
{
  double top;
  double height;
  HecStack stack; /* Its columns cover the range evenly. There may be fewer than were asked for. */
} HecStackSample;

/* A thing at least a few columns wide, to be drawn over the stacks. */
typedef struct
{
  double top;
  double height;
  HecRange range; /* Within the range that was sampled. */
  HecColor color;
  char *label;
  char *tooltip; /* nullable */
} HecBarSample;

typedef struct
{
  const HecLane *lane; /* It has the name, the natural size, and the kind's id and description. */
  const char *title;   /* That of its group. */
  gboolean begins_group;
  const HecLegend *legend; /* Its group's. A layer has the fill of its entry here. */
  HecUnit unit;            /* That of the stacks' values. */
  GArray *stacks;          /* HecStackSample */
  GArray *bars;            /* HecBarSample */
  char *note;              /* Nullable: a remark to put across it, such as why it is hatched. */
} HecLaneSample;

/* Lays @timeline out anew, so it should be one that is not on screen. The lanes are the same, in
 * the same order, for every range and theme, and so are the layers of their stacks and the entries
 * of their keys. What is not copied lasts until the timeline next changes.
 * Returns: (transfer full) (element-type HecLaneSample): every lane that is shown */
GArray *hec_timeline_sample (HecTimeline *timeline, HecRange range, guint n_columns);
