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
replayed_clear (gpointer data)
{
  Replayed *self = data;

  g_clear_pointer (&self->threads, hec_threads_unref);
  g_clear_pointer (&self->spans, hec_spans_unref);
  g_clear_error (&self->spans_error);
}

static void
replayed_unref (gpointer data)
{
  g_atomic_rc_box_release_full (data, replayed_clear);
}

static gpointer replay_all (HecAnswers *answers, HecMonitor *monitor, GError **error);

static const HecAnswerKind replayed_answer = { replay_all, replayed_unref,
                                               g_atomic_rc_box_acquire };

/* If the log has grown, this starts at the last snapshot that is still true. */
static gpointer
replay_all (HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  HecLog *log = hec_answers_get_log (answers);
  const Replayed *outdated = hec_answers_get_outdated (answers, &replayed_answer);
  Replayed earlier = outdated != NULL ? *outdated : (Replayed){ 0 };
  gsize part =
      earlier.spans != NULL
          ? hec_spans_find_mark (earlier.spans, hec_threads_find_changed_part (earlier.threads))
          : 0;
  g_autoptr (HecReplay) replay = hec_replay_new_from (
      log, earlier.threads != NULL ? hec_threads_get_snapshots (earlier.threads) : NULL, part,
      monitor);
  HecSpanBuilder *builder = hec_span_builder_new (log, replay, earlier.spans);
  Replayed *self = g_atomic_rc_box_new0 (Replayed);

  if (hec_answers_get_demand (answers) == HEC_DEMAND_MANY)
    hec_replay_keep_journal (replay);
  self->threads = hec_threads_new_from_replay (log, replay, earlier.threads, monitor, error);
  self->spans = hec_span_builder_finish (builder, &self->spans_error);
  if (self->threads == NULL)
    g_clear_pointer (&self, replayed_unref);
  return self;
}

static gpointer
compute_threads (HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  HecLog *log = hec_answers_get_log (answers);
  const Replayed *replayed;

  if (hec_answers_get_demand (answers) == HEC_DEMAND_ONE)
    return hec_threads_new (log, log->range, monitor, error);
  replayed = hec_answers_get (answers, &replayed_answer, monitor, error);
  return replayed != NULL ? hec_threads_ref (replayed->threads) : NULL;
}

static gpointer
compute_spans (HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  HecLog *log = hec_answers_get_log (answers);
  const Replayed *replayed;

  if (hec_answers_get_demand (answers) == HEC_DEMAND_ONE || !hec_log_may_have_spans (log))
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
  const HecSpanLayout *earlier = hec_answers_get_outdated (answers, &hec_span_layout_answer);

  return spans != NULL ? hec_span_layout_new (spans, earlier) : NULL;
}

static gpointer
compute_span_lengths (HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  HecSpans *spans = hec_answers_get (answers, &hec_spans_answer, monitor, error);

  if (spans == NULL)
    return NULL;

  g_autoptr (HecSpanList) all =
      hec_span_list_new (spans, &(HecSpanQuery){ { 0, HEC_TIME_MAX }, .overlapping = TRUE });
  return hec_span_lengths_new (all, hec_answers_get_outdated (answers, &hec_span_lengths_answer));
}

const HecAnswerKind hec_threads_answer = { compute_threads, (GDestroyNotify) hec_threads_unref };
const HecAnswerKind hec_spans_answer = { compute_spans, (GDestroyNotify) hec_spans_unref };
const HecAnswerKind hec_span_layout_answer = { compute_span_layout,
                                               (GDestroyNotify) hec_span_layout_unref,
                                               (GBoxedCopyFunc) hec_span_layout_ref };
const HecAnswerKind hec_span_lengths_answer = { compute_span_lengths,
                                                (GDestroyNotify) hec_span_lengths_unref,
                                                (GBoxedCopyFunc) hec_span_lengths_ref };
