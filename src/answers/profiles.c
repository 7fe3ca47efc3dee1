#include "config.h"

#include "answers/profiles.h"

static gpointer
compute_heap_profile (HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  return hec_heap_profile_load (hec_answers_get_log (answers), monitor, error);
}

static gpointer
compute_time_profile (HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  return hec_time_profile_load (hec_answers_get_log (answers), monitor, error);
}

static gpointer
compute_ticky (HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  return hec_ticky_load (hec_answers_get_log (answers), monitor, error);
}

static gpointer
compute_nonmoving (HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  return hec_nonmoving_load (hec_answers_get_log (answers), monitor, error);
}

static gpointer
compute_annotations (HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  return hec_annotations_new (hec_answers_get_log (answers), monitor, error);
}

const HecAnswerKind hec_heap_profile_answer = { compute_heap_profile,
                                                (GDestroyNotify) hec_heap_profile_unref };
const HecAnswerKind hec_time_profile_answer = { compute_time_profile,
                                                (GDestroyNotify) hec_time_profile_unref };
const HecAnswerKind hec_ticky_answer = { compute_ticky, (GDestroyNotify) hec_ticky_unref };
const HecAnswerKind hec_nonmoving_answer = { compute_nonmoving,
                                             (GDestroyNotify) hec_nonmoving_unref };
const HecAnswerKind hec_annotations_answer = { compute_annotations,
                                               (GDestroyNotify) hec_annotations_unref };
