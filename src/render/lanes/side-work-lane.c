/* Time in foreign calls and in writing the log. It has no row: the capabilities' lanes ask for it.
 */
#include "config.h"

#include "render/lanes/cause-lanes.h"

#include "analysis/causes/flushes.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  HecLane lane;
  HecForeignCalls *calls;
  GPtrArray *flushes; /* A log that grows may since have gained more capabilities. */
} SideWorkLane;

static const HecRangeSet *
get_side_work (HecLane *lane, guint capability, HecSideWork work)
{
  const SideWorkLane *self = (SideWorkLane *) lane;

  if (capability >= self->flushes->len)
    return NULL;
  return work == HEC_SIDE_FOREIGN ? hec_foreign_calls_get (self->calls, capability)
                                  : g_ptr_array_index (self->flushes, capability);
}

static gboolean
side_work_update (HecLane *lane)
{
  for (guint id = 0; id < lane->log->capabilities->len; id++)
    for (HecSideWork work = 0; work < HEC_N_SIDE_WORKS; work++)
      {
        const HecRangeSet *set = get_side_work (lane, id, work);

        if (set != NULL && set->items->len > 0)
          return TRUE;
      }
  return FALSE;
}

static void
side_work_finalize (HecLane *lane)
{
  SideWorkLane *self = (SideWorkLane *) lane;

  hec_foreign_calls_unref (self->calls);
  g_ptr_array_unref (self->flushes);
}

static gboolean
side_work_applies (const HecLog *log, const HecLaneWishes *wishes)
{
  return hec_log_records (log, HEC_CLASS_SCHEDULER);
}

static gboolean
side_work_make (HecAnswers *answers,
                const HecLaneWishes *wishes,
                GPtrArray *lanes,
                HecMonitor *monitor,
                GError **error)
{
  static const HecLaneClass klass = {
    .id = "side-work",
    .title = N_ ("Time in C and writing the log"),
    .order = HEC_ORDER_CAPABILITIES + 1,
    .instance_size = sizeof (SideWorkLane),
    .update = side_work_update,
    .get_side_work = get_side_work,
    .finalize = side_work_finalize,
  };
  HecForeignCalls *calls = hec_answers_get (answers, &hec_foreign_calls_answer, monitor, error);

  if (calls == NULL)
    return FALSE;

  SideWorkLane *self = hec_lane_new (&klass, hec_answers_get_log (answers));
  self->calls = hec_foreign_calls_ref (calls);
  self->flushes = hec_flushes_find (self->lane.log);
  g_ptr_array_add (lanes, self);
  return TRUE;
}

const HecLaneSource hec_side_work_lanes = { side_work_applies, side_work_make };
