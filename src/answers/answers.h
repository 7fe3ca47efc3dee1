/* What has been worked out about a whole log, kept so that it is worked out once. Every report,
 * finding and lane asks here, in both programs.
 *
 * Any thread may ask. One that asks for an answer that another is making waits for it, and takes
 * over if that one is cancelled. When the log grows, it gets new answers. Those that are costly are
 * made from the ones before, by redoing only what has changed. */
#pragma once

#include "analysis/causes/foreign-calls.h"
#include "analysis/causes/losses.h"
#include "analysis/causes/path.h"
#include "analysis/spans/layout.h"
#include "analysis/spans/lengths.h"

typedef struct HecAnswers HecAnswers;

/* A kind of answer is known by the address of its static HecAnswerKind. */
typedef struct
{
  /* It may ask @answers for other kinds. Returns: %NULL, with @error set, on failure */
  gpointer (*compute) (HecAnswers *answers, HecMonitor *monitor, GError **error);
  GDestroyNotify free;
  GBoxedCopyFunc ref; /* Nullable. With it, @compute can use hec_answers_get_outdated(). */
} HecAnswerKind;

HecAnswers *hec_answers_new (HecLog *log);

/* For when the log of @earlier has been extended. They come out just as new ones would. */
HecAnswers *hec_answers_new_after (HecAnswers *earlier);
HecAnswers *hec_answers_ref (HecAnswers *self);
void hec_answers_unref (HecAnswers *self);

HecLog *hec_answers_get_log (const HecAnswers *self);

/* How much will be asked. Saying so first saves time or memory, and changes no answer. */
typedef enum
{
  HEC_DEMAND_SOME, /* Answers that can share a pass over the log are made together. */
  HEC_DEMAND_ONE,  /* Only the answer that is asked for is made. */
  HEC_DEMAND_MANY, /* The replay is kept too, so that questions about ranges need not read. */
} HecDemand;

void hec_answers_set_demand (HecAnswers *self, HecDemand demand);
HecDemand hec_answers_get_demand (const HecAnswers *self);

/* Blocks until the answer is there. A failure is not kept.
 * Returns: (transfer none): the answer, which lasts as long as @self, or %NULL with @error set */
gpointer
hec_answers_get (HecAnswers *self, const HecAnswerKind *kind, HecMonitor *monitor, GError **error);

/* Never blocks. Returns: (transfer none) (nullable): the answer, if it is there already */
gpointer hec_answers_peek (HecAnswers *self, const HecAnswerKind *kind);

/* Only for the compute function of @kind.
 * Returns: (transfer none) (nullable): its latest answer from before the log grew */
gpointer hec_answers_get_outdated (HecAnswers *self, const HecAnswerKind *kind);

extern const HecAnswerKind hec_threads_answer;       /* HecThreads, for the whole run */
extern const HecAnswerKind hec_spans_answer;         /* HecSpans */
extern const HecAnswerKind hec_span_layout_answer;   /* HecSpanLayout */
extern const HecAnswerKind hec_span_lengths_answer;  /* HecSpanLengths, for the whole run */
extern const HecAnswerKind hec_accounts_answer;      /* HecAccounts, for the losses of any range */
extern const HecAnswerKind hec_foreign_calls_answer; /* HecForeignCalls */

/* Finds the critical path of the span or the pause at @place, or else of its thread in its range.
 * Returns: (transfer full): the path, or %NULL with @error set */
HecPath *
hec_answers_explain (HecAnswers *self, const HecPlace *place, HecMonitor *monitor, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecAnswers, hec_answers_unref)
