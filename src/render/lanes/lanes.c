#include "config.h"

#include "render/lanes/lanes.h"

#include "base/input-limits.h"
#include "render/timeline/timeline-private.h"

void
hec_annotation_lane_finalize (HecLane *lane)
{
  hec_annotations_unref (((HecAnnotationLane *) lane)->annotations);
}

static HecLane *
add (GPtrArray *lanes,
     const HecLaneClass *klass,
     HecAnnotations *annotations,
     gconstpointer subject)
{
  HecAnnotationLane *lane = hec_lane_new (klass, annotations->log);

  lane->annotations = hec_annotations_ref (annotations);
  lane->subject = subject;
  g_ptr_array_add (lanes, lane);
  return &lane->lane;
}

/* The timeline is arranged once, and not for each of what may be thousands of lanes. */
void
hec_timeline_set_annotations (HecTimeline *timeline, HecAnnotations *annotations)
{
  GPtrArray *lanes = timeline->lanes;

  g_return_if_fail (annotations->log == timeline->log);

  for (guint i = lanes->len; i-- > 0;)
    if (((HecLane *) g_ptr_array_index (lanes, i))->klass->finalize == hec_annotation_lane_finalize)
      g_ptr_array_remove_index (lanes, i);

  for (guint i = 0; i < annotations->strips->len; i++)
    {
      const HecStrip *strip = g_ptr_array_index (annotations->strips, i);

      if (strip->n_phases > 0 || strip->marks->len > 0)
        add (lanes, i == 0 ? &hec_stray_lane_class : &hec_strip_lane_class, annotations, strip)
            ->capability = strip->capability;
    }
  for (guint i = 0; i < annotations->bar_groups->len; i++)
    add (lanes, &hec_bar_lane_class, annotations, g_ptr_array_index (annotations->bar_groups, i));
  for (guint i = 0; i < MIN (annotations->counters->len, HEC_MAX_COUNTER_LANES); i++)
    add (lanes, &hec_counter_lane_class, annotations, g_ptr_array_index (annotations->counters, i));
  if (hec_links_get_count (annotations->links) > 0)
    add (lanes, &hec_link_lane_class, annotations, annotations->links);
  hec_timeline_log_extended (timeline);
}
