/* The answers that come of replaying the scheduler. */
#include "config.h"

#include "answers/answers.h"

static gpointer
compute_threads (HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  HecLog *log = hec_answers_get_log (answers);

  return hec_threads_new (log, log->range, monitor, error);
}

static gpointer
compute_spans (HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  return hec_spans_new (hec_answers_get_log (answers), monitor, error);
}

static gpointer
compute_span_layout (HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  HecSpans *spans = hec_answers_get (answers, &hec_spans_answer, monitor, error);

  return spans != NULL ? hec_span_layout_new (spans) : NULL;
}

const HecAnswerKind hec_threads_answer = { compute_threads, (GDestroyNotify) hec_threads_unref };
const HecAnswerKind hec_spans_answer = { compute_spans, (GDestroyNotify) hec_spans_unref };
const HecAnswerKind hec_span_layout_answer = { compute_span_layout,
                                               (GDestroyNotify) hec_span_layout_unref };
