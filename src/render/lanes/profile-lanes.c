#include "render/lanes/profile-lanes.h"

#include "answers/profiles.h"

static void
add_heap_lanes (const HecLog *log, HecHeapProfile *heap, gint picked, GPtrArray *lanes)
{
  for (guint i = 0; heap != NULL && i < heap->censuses->len; i++)
    if (hec_heap_profile_censuses (heap, i)->len > 0)
      {
        g_autoptr (HecHeapLayers) layers = hec_heap_layers_new (heap, i, picked);
        g_ptr_array_add (lanes, hec_heap_profile_lane_new (log, i, layers));
      }
}

static gboolean
heap_applies (const HecLog *log, const HecLaneWishes *wishes)
{
  return hec_log_records (log, HEC_CLASS_HEAP_PROFILE);
}

static gboolean
heap_make (HecAnswers *answers,
           const HecLaneWishes *wishes,
           GPtrArray *lanes,
           HecMonitor *monitor,
           GError **error)
{
  HecHeapProfile *heap = hec_answers_get (answers, &hec_heap_profile_answer, monitor, error);
  const HecPlace *selected = &wishes->selected;

  if (heap == NULL)
    return FALSE;
  add_heap_lanes (hec_answers_get_log (answers), heap,
                  selected->kind == HEC_PLACE_BAND && selected->index < heap->bands->len
                      ? (gint) selected->index
                      : HEC_NONE,
                  lanes);
  return TRUE;
}

const HecLaneSource hec_heap_profile_lanes = { heap_applies, heap_make, 1 << HEC_PLACE_BAND };

static gboolean
nonmoving_applies (const HecLog *log, const HecLaneWishes *wishes)
{
  return hec_nonmoving_is_recorded (log);
}

static gboolean
nonmoving_make (HecAnswers *answers,
                const HecLaneWishes *wishes,
                GPtrArray *lanes,
                HecMonitor *monitor,
                GError **error)
{
  HecNonmoving *nonmoving = hec_answers_get (answers, &hec_nonmoving_answer, monitor, error);

  for (guint i = 0; nonmoving != NULL && i < nonmoving->n_processes; i++)
    g_ptr_array_add (lanes, hec_nonmoving_lane_new (hec_answers_get_log (answers), i, nonmoving));
  return nonmoving != NULL;
}

const HecLaneSource hec_nonmoving_lanes = { nonmoving_applies, nonmoving_make };
