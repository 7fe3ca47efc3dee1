#include "config.h"

#include "answers/answers.h"

static gpointer
compute_accounts (HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  HecThreads *threads = hec_answers_get (answers, &hec_threads_answer, monitor, error);

  if (threads == NULL)
    return NULL;
  return hec_accounts_new (threads, hec_answers_get_outdated (answers, &hec_accounts_answer));
}

const HecAnswerKind hec_accounts_answer = { compute_accounts, (GDestroyNotify) hec_accounts_unref,
                                            (GBoxedCopyFunc) hec_accounts_ref };

static gpointer
compute_foreign_calls (HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  return hec_foreign_calls_new (hec_answers_get_log (answers),
                                hec_answers_get_outdated (answers, &hec_foreign_calls_answer));
}

const HecAnswerKind hec_foreign_calls_answer = { compute_foreign_calls,
                                                 (GDestroyNotify) hec_foreign_calls_unref,
                                                 (GBoxedCopyFunc) hec_foreign_calls_ref };

HecPath *
hec_answers_explain (HecAnswers *self, const HecPlace *place, HecMonitor *monitor, GError **error)
{
  HecThreads *threads = hec_answers_get (self, &hec_threads_answer, monitor, error);
  HecSpans *spans =
      threads != NULL ? hec_answers_get (self, &hec_spans_answer, monitor, error) : NULL;

  if (spans == NULL)
    return NULL;

  g_autoptr (HecPathFinder) finder = hec_path_finder_new (threads, spans);
  if (place->kind == HEC_PLACE_PAUSE)
    return hec_path_of_pause (finder, place->index);
  if (place->kind == HEC_PLACE_SPAN)
    return hec_path_of_span (finder, place->index, monitor, error);
  return hec_path_of_thread (finder, (guint32) place->thread, place->range, monitor, error);
}
