/* The lanes for what only some runtimes record. */
#pragma once

#include "analysis/runtimes/annotations.h"
#include "render/lanes/lane-list.h"
#include "render/timeline/lane.h"

extern const HecLaneSource hec_annotation_lanes;

/* Each lane holds the annotations, and shows one thing of them. */
typedef struct
{
  HecLane lane;
  HecAnnotations *annotations;
  gconstpointer subject;
} HecAnnotationLane;

/*< private >*/
extern const HecLaneClass hec_strip_lane_class;   /* HecStrip */
extern const HecLaneClass hec_stray_lane_class;   /* The HecStrip of no capability */
extern const HecLaneClass hec_counter_lane_class; /* HecCounter */
extern const HecLaneClass hec_gauge_lane_class;   /* A HecCounter that is a gauge */
extern const HecLaneClass hec_bar_lane_class;     /* HecBarGroup */
extern const HecLaneClass hec_link_lane_class;    /* HecLinks */

void hec_annotation_lane_finalize (HecLane *lane);

static inline gconstpointer
hec_annotation_lane_subject (const HecLane *lane)
{
  return ((const HecAnnotationLane *) lane)->subject;
}

static inline HecColor
hec_theme_category (const HecTheme *theme, guint number)
{
  return theme->bands[number % HEC_N_CATEGORY_COLORS];
}
