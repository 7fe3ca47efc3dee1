#include "config.h"

#include "render/lanes/lanes.h"

#include "answers/profiles.h"
#include "base/input-limits.h"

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

static void
add_lanes (HecAnnotations *annotations, GPtrArray *lanes)
{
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
    {
      const HecCounter *counter = g_ptr_array_index (annotations->counters, i);

      add (lanes, counter->is_gauge ? &hec_gauge_lane_class : &hec_counter_lane_class, annotations,
           counter);
    }
  if (hec_links_get_count (annotations->links) > 0)
    add (lanes, &hec_link_lane_class, annotations, annotations->links);
}

static gboolean
annotations_apply (const HecLog *log, const HecLaneWishes *wishes)
{
  return hec_log_has_annotations (log);
}

static gboolean
annotations_make (HecAnswers *answers,
                  const HecLaneWishes *wishes,
                  GPtrArray *lanes,
                  HecMonitor *monitor,
                  GError **error)
{
  HecAnnotations *annotations = hec_answers_get (answers, &hec_annotations_answer, monitor, error);

  if (annotations != NULL)
    add_lanes (annotations, lanes);
  return annotations != NULL;
}

const HecLaneSource hec_annotation_lanes = { annotations_apply, annotations_make };
