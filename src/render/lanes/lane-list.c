#include "config.h"

#include "render/lanes/lane-list.h"

#include "render/lanes/bookmark-lane.h"
#include "render/lanes/cause-lanes.h"
#include "render/lanes/default-lanes.h"
#include "render/lanes/lanes.h"
#include "render/lanes/marks-lane.h"
#include "render/lanes/profile-lanes.h"
#include "render/lanes/span-lane.h"
#include "render/lanes/thread-lane.h"

typedef enum
{
  PER_LOG,
  PER_PROCESS,
  PER_CAPABILITY,
} Scope;

/* The lanes that draw from the log's index. Each hides itself while it has nothing to show. */
static const struct
{
  const HecLaneClass *klass;
  Scope scope;
} index_lanes[] = {
  { &hec_activity_lane_class, PER_LOG },
  { &hec_pause_lane_class, PER_PROCESS },
  { &hec_capability_lane_class, PER_CAPABILITY },
  { &hec_heap_lane_class, PER_PROCESS },
  { &hec_allocation_lane_class, PER_PROCESS },
  { &hec_spark_creation_lane_class, PER_PROCESS },
  { &hec_spark_conversion_lane_class, PER_PROCESS },
  { &hec_spark_pool_lane_class, PER_PROCESS },
};

/* The lanes that take a pass over the events, or that the user asks for. */
static const HecLaneSource *const sources[] = {
  &hec_side_work_lanes, &hec_loss_lanes,
  &hec_path_lanes,      &hec_thread_row_lanes,
  &hec_message_lanes,   &hec_span_lanes,
  &hec_stack_lanes,     &hec_heap_profile_lanes,
  &hec_nonmoving_lanes, &hec_annotation_lanes,
  &hec_pinned_lanes,    &hec_bookmark_lanes,
  &hec_match_lanes,     NULL,
};

/* The kinds of lane in which each kind of evidence can be seen. */
static const struct
{
  HecEvidence evidence;
  const char *kind;
} evidence_lanes[] = {
  { HEC_EVIDENCE_CAPABILITIES | HEC_EVIDENCE_SPARKS, "activity" },
  { HEC_EVIDENCE_PAUSES, "pauses" },
  { HEC_EVIDENCE_PAUSES, "nonmoving" },
  { HEC_EVIDENCE_CAPABILITIES, "capabilities" },
  { HEC_EVIDENCE_THREADS, "threads" },
  { HEC_EVIDENCE_THREADS, "thread-rows" },
  { HEC_EVIDENCE_SPANS, "spans" },
  { HEC_EVIDENCE_SPANS | HEC_EVIDENCE_THREADS, "path" },
  { HEC_EVIDENCE_PROFILE, "stacks" },
  { HEC_EVIDENCE_HEAP, "heap" },
  { HEC_EVIDENCE_HEAP, "heap-profile" },
  { HEC_EVIDENCE_SPARKS, "spark-creation" },
  { HEC_EVIDENCE_SPARKS, "spark-conversion" },
};

static void
add_scope (const HecLog *log, Scope scope, guint *covered, guint count, GPtrArray *lanes)
{
  for (; *covered < count; ++*covered)
    for (guint i = 0; i < G_N_ELEMENTS (index_lanes); i++)
      if (index_lanes[i].scope == scope)
        {
          HecLane *lane = hec_lane_new (index_lanes[i].klass, log);

          if (scope == PER_PROCESS)
            lane->process = (gint) *covered;
          else if (scope == PER_CAPABILITY)
            lane->capability = (gint) *covered;
          g_ptr_array_add (lanes, lane);
        }
}

static void
add_index_lanes (const HecLog *log, HecLaneCoverage *covered, GPtrArray *lanes)
{
  add_scope (log, PER_LOG, &covered->logs, 1, lanes);
  add_scope (log, PER_PROCESS, &covered->processes, log->processes->len, lanes);
  add_scope (log, PER_CAPABILITY, &covered->capabilities, log->capabilities->len, lanes);
}

HecTimeline *
hec_timeline_new (HecLog *log, const HecTheme *theme)
{
  return hec_timeline_new_full (log, theme, add_index_lanes);
}

void
hec_timeline_show_evidence (HecTimeline *timeline, HecEvidence evidence)
{
  const char *kinds[G_N_ELEMENTS (evidence_lanes) + 1] = { NULL };
  guint n_kinds = 0;

  for (guint i = 0; i < G_N_ELEMENTS (evidence_lanes); i++)
    if ((evidence_lanes[i].evidence & evidence) != 0)
      kinds[n_kinds++] = evidence_lanes[i].kind;
  hec_timeline_focus_on (timeline, n_kinds > 0 ? kinds : NULL);
}

const HecLaneSource *const *
hec_lane_sources (void)
{
  return sources;
}

GPtrArray *
hec_lane_source_make (const HecLaneSource *self,
                      HecAnswers *answers,
                      const HecLaneWishes *wishes,
                      HecMonitor *monitor,
                      GError **error)
{
  g_autoptr (GPtrArray) lanes = hec_lane_array_new ();
  gboolean is_wanted = self->costly == NULL || wishes->kinds == NULL ||
                       g_strv_contains (wishes->kinds, self->costly);

  if (is_wanted && self->applies (hec_answers_get_log (answers), wishes) &&
      !self->make (answers, wishes, lanes, monitor, error))
    return NULL;
  return g_steal_pointer (&lanes);
}

gboolean
hec_timeline_add_all_lanes (HecTimeline *timeline,
                            HecAnswers *answers,
                            const HecLaneWishes *wishes,
                            HecMonitor *monitor,
                            GError **error)
{
  static const HecLaneWishes no_wishes;
  gboolean ok = TRUE;

  for (const HecLaneSource *const *source = sources; *source != NULL; source++)
    {
      g_autoptr (GPtrArray) lanes = hec_lane_source_make (
          *source, answers, wishes != NULL ? wishes : &no_wishes, monitor, ok ? error : NULL);

      if (lanes != NULL)
        hec_timeline_replace_lanes (timeline, *source, lanes);
      else
        ok = FALSE;
    }
  return ok;
}
