/* The answers that come of replaying the scheduler. Threads and spans share one replay. */
#include "config.h"

#include "answers/answers.h"

typedef struct
{
  HecThreads *threads;
  HecSpans *spans;
  GError *spans_error; /* Spans that nest too deep do not spoil the threads. */
} Replayed;

static void
replayed_free (gpointer data)
{
  Replayed *self = data;

  g_clear_pointer (&self->threads, hec_threads_unref);
  g_clear_pointer (&self->spans, hec_spans_unref);
  g_clear_error (&self->spans_error);
  g_free (self);
}

static gpointer
replay_all (HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  HecLog *log = hec_answers_get_log (answers);
  g_autoptr (HecReplay) replay =
      hec_replay_new (log, &(HecReplayOptions){ { 0, HEC_TIME_MAX } }, monitor);
  HecSpanBuilder *builder = hec_span_builder_new (log, replay);
  Replayed *self = g_new0 (Replayed, 1);

  self->threads = hec_threads_new_from_replay (log, replay, monitor, error);
  self->spans = hec_span_builder_finish (builder, &self->spans_error);
  if (self->threads == NULL)
    g_clear_pointer (&self, replayed_free);
  return self;
}

static const HecAnswerKind replayed_answer = { replay_all, replayed_free };

static gpointer
compute_threads (HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  HecLog *log = hec_answers_get_log (answers);
  const Replayed *replayed;

  if (hec_answers_is_frugal (answers))
    return hec_threads_new (log, log->range, monitor, error);
  replayed = hec_answers_get (answers, &replayed_answer, monitor, error);
  return replayed != NULL ? hec_threads_ref (replayed->threads) : NULL;
}

static gpointer
compute_spans (HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  HecLog *log = hec_answers_get_log (answers);
  const Replayed *replayed;

  if (hec_answers_is_frugal (answers) || !hec_log_may_have_spans (log))
    return hec_spans_new (log, monitor, error);
  if ((replayed = hec_answers_get (answers, &replayed_answer, monitor, error)) == NULL)
    return NULL;
  if (replayed->spans != NULL)
    return hec_spans_ref (replayed->spans);
  g_propagate_error (error, g_error_copy (replayed->spans_error));
  return NULL;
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
