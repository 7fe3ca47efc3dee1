#include "render/lanes/profile-lanes.h"

GPtrArray *
hec_profile_lanes_new (const HecLog *log,
                       HecHeapProfile *heap,
                       HecNonmoving *nonmoving,
                       gint picked)
{
  GPtrArray *lanes = g_ptr_array_new_with_free_func ((GDestroyNotify) hec_lane_free);

  for (guint i = 0; heap != NULL && i < heap->censuses->len; i++)
    if (hec_heap_profile_censuses (heap, i)->len > 0)
      {
        g_autoptr (HecHeapLayers) layers = hec_heap_layers_new (heap, i, picked);
        g_ptr_array_add (lanes, hec_heap_profile_lane_new (log, i, layers));
      }
  for (guint i = 0; nonmoving != NULL && i < nonmoving->n_processes; i++)
    g_ptr_array_add (lanes, hec_nonmoving_lane_new (log, i, nonmoving));
  return lanes;
}

gboolean
hec_profile_lanes_add (HecTimeline *timeline, HecMonitor *monitor, GError **error)
{
  const HecLog *log = hec_timeline_get_log (timeline);
  g_autoptr (HecHeapProfile) heap = hec_heap_profile_load (log, monitor, error);
  g_autoptr (HecNonmoving) nonmoving =
      heap != NULL ? hec_nonmoving_load (log, monitor, error) : NULL;

  if (nonmoving == NULL)
    return FALSE;

  g_autoptr (GPtrArray) lanes = hec_profile_lanes_new (
      log, heap, hec_nonmoving_is_recorded (log) ? nonmoving : NULL, HEC_NONE);
  g_ptr_array_set_free_func (lanes, NULL);
  for (guint i = 0; i < lanes->len; i++)
    hec_timeline_add_lane (timeline, g_ptr_array_index (lanes, i));
  return TRUE;
}
