/* Some spans of a label are far slower than its median. Spans of different labels are never
 * compared, since they do different work. */
#include "config.h"

#include "findings/span-blame.h"
#include "model/runtime.h"

#include <glib/gi18n-lib.h>

/* Nested spans are slow together, so only the labels that lose the most are looked into. */
#define MAX_LABELS 6

#define N_SLOW_EXPLAINED 24
#define N_TYPICAL_EXPLAINED 6

/* The default of +RTS -C. */
#define TIME_SLICE (20 * HEC_MS)

typedef struct
{
  guint label;
  gint64 count;
  HecTime median;
  HecTime longest;
  HecTime least_slow;
  gint64 n_slow;
  HecTime excess; /* What the slow ones take beyond the median. */
} Tail;

/* Returns: the least length that is @factor times @median, and @excess above it */
static HecTime
exceed (HecTime median, HecTime factor, HecTime excess)
{
  return MAX (MIN (median, HEC_TIME_MAX / factor) * factor, median + excess);
}

/* Returns: whether the slow spans of @label lose enough to matter */
static gboolean
measure_tail (const HecSpanLengths *lengths, guint label, Tail *tail)
{
  HecLengthTotals all = hec_span_lengths_add_up (lengths, label, 0);

  if (all.count < HEC_MANY_SPANS || all.total < HEC_SLOW_SPANS_LOSS)
    return FALSE;

  HecTime median = hec_span_lengths_find_median (lengths, label);
  HecTime least_slow = MIN (exceed (median, HEC_SLOW_SPAN_FACTOR, HEC_SLOW_SPAN_EXCESS),
                            exceed (median, HEC_STARK_SPAN_FACTOR, HEC_STARK_SPAN_EXCESS));
  HecLengthTotals slow = hec_span_lengths_add_up (lengths, label, least_slow);
  HecTime excess = slow.total - (HecTime) MIN (slow.count, slow.total / MAX (median, 1)) * median;

  *tail = (Tail){ label, all.count, median, all.longest, least_slow, slow.count, excess };
  return excess >= HEC_SLOW_SPANS_LOSS && excess >= all.total / 50;
}

static gint
compare_tails (gconstpointer a, gconstpointer b)
{
  HecTime x = ((const Tail *) a)->excess, y = ((const Tail *) b)->excess;

  return (x < y) - (x > y);
}

/* Returns: (transfer full) (element-type Tail): the labels whose tails matter, the worst first */
static GArray *
find_tails (const HecSpans *spans, const HecSpanLengths *lengths)
{
  GArray *tails = g_array_new (FALSE, FALSE, sizeof (Tail));
  Tail tail;

  for (guint label = 0; label < hec_spans_get_n_labels (spans); label++)
    if (measure_tail (lengths, label, &tail))
      g_array_append_val (tails, tail);
  g_array_sort (tails, compare_tails);
  return g_array_set_size (tails, MIN (tails->len, MAX_LABELS));
}

/* The scheduler can end a thread's turn only when that thread allocates. */
static void
advise_on_sharing (HecFinding *finding, const HecCase *self, const HecPathStep *longest)
{
  gboolean is_alone = self->log->capabilities->len == 1;

  hec_finding_advise (finding, _ ("Give it a capability of its own, or make it yield often."));
  if (!hec_log_is_ghc (self->log))
    return;

  if (hec_range_length (longest->range) > 2 * TIME_SLICE)
    hec_finding_advise (finding, _ ("It runs on past the end of its turn, so it probably does not "
                                    "allocate. -fno-omit-yields lets it be stopped, and makes it "
                                    "slightly slower."));
  else
    {
      hec_finding_add_flag (finding, "-C0.002");
      hec_finding_advise (finding, _ ("+RTS -C0.002 shortens each thread’s turn from 20 ms, at a "
                                      "small cost in throughput."));
    }
  if (is_alone && !hec_process_is_nonthreaded (self->gc.process))
    hec_finding_add_flag (finding, "-N");
  else if (!is_alone)
    hec_finding_advise (finding, _ ("Threads made by forkOn cannot move to an idle capability."));
}

static void
advise (HecFinding *finding, const HecCase *self, const HecSpanBlame *blame)
{
  gboolean computes = blame->step.state == HEC_PATH_RUNNING;

  if (finding->cause == HEC_CAUSE_LOCK)
    hec_finding_advise (
        finding, computes ? _ ("It probably holds a lock that they need. Do that work "
                               "outside the lock, and take the lock only to store the result.")
                          : _ ("It probably holds a lock that they need. Let go of the lock "
                               "before it sleeps or waits, and take it again afterwards."));
  else if (finding->cause == HEC_CAUSE_WORKER)
    hec_finding_advise (finding,
                        _ ("They wait for its answer. Take its slow work off their path: "
                           "cache the result, prepare it in another thread, or use several "
                           "workers. A cache costs memory, and can be stale."));
  else if (finding->cause == HEC_CAUSE_BUSY_CAPABILITY)
    advise_on_sharing (finding, self, &blame->step);
  else if (finding->cause == HEC_CAUSE_OWN_WORK)
    hec_finding_advise (
        finding, computes ? _ ("They have more work to do than the rest. Look at their input, "
                               "or mark their steps as spans of their own.")
                          : _ ("They wait for something outside the program, so faster code "
                               "would not help. Look at what they ask for."));
  else
    hec_finding_advise_on_gc (finding, self);
}

/* A fault that an earlier rule has found becomes this finding, since the spans show whom it hurts.
 * What was said of it is kept if it is about GC, which the spans cannot explain. */
static HecFinding *
take_over (HecCase *self, HecCause cause, HecTime lost, char **earlier)
{
  HecFinding *known = hec_case_find (self, cause);

  if (known != NULL)
    {
      lost = MAX (lost, known->lost);
      *earlier = cause != HEC_CAUSE_LOCK ? g_steal_pointer (&known->message) : NULL;
      hec_case_drop (self, cause);
    }
  if (cause == HEC_CAUSE_LOCK || cause == HEC_CAUSE_WORKER || cause == HEC_CAUSE_BUSY_CAPABILITY)
    {
      static const HecCause symptoms[] = { HEC_CAUSE_LOCK, HEC_CAUSE_SKEW, HEC_CAUSE_LAZY_WORKERS,
                                           HEC_CAUSE_BLACK_HOLE, HEC_CAUSE_ONE_CAPABILITY };

      for (gsize i = 0; i < G_N_ELEMENTS (symptoms); i++)
        if ((known = hec_case_find (self, symptoms[i])) != NULL && known->lost < 2 * lost &&
            !g_str_equal (known->kind, "slow-spans"))
          hec_case_drop (self, symptoms[i]);
    }
  return hec_case_add (self, "slow-spans", cause, lost);
}

static void
say_culprit (HecFinding *finding, const HecCase *self, const HecSpanBlame *blame)
{
  const HecPathStep *step = &blame->step;
  g_autofree char *what = hec_path_describe_step (blame->path, step);
  gboolean is_thread = step->thread != HEC_NONE && step->state != HEC_PATH_GC;
  gint64 thread = step->thread;

  /* Translators: the second %s is such as "in GC" or "behind thread “db”, which was running". */
  hec_finding_say (finding, _ ("They spend %s of their time %s."),
                   hec_format_percent (100 * blame->share).text, what);
  if (finding->cause == HEC_CAUSE_FORCED_GC)
    hec_triggers_get (self->gc.triggers, hec_log_collection (self->log, step->pause), &thread);
  if (thread != HEC_NONE)
    hec_finding_blame (finding, self->log, (guint32) thread);
  if (is_thread && step->span != HEC_NONE)
    {
      g_autofree char *name = finding->subject != NULL && finding->cause != HEC_CAUSE_OWN_WORK
                                  ? hec_mention_thread (self->log, (guint32) thread)
                                  : NULL;

      if (name != NULL)
        hec_finding_say (finding, _ ("That span is on %s."), name);
      g_free (finding->subject);
      finding->subject = g_strdup (hec_spans_get (blame->path->spans, step->span).label);
    }
}

static void
report (HecCase *self, const Tail *tail, const HecSpanBlame *blame)
{
  HecSpan span = hec_spans_get (blame->path->spans, blame->span);
  g_autofree char *label = hec_quote (span.label);
  g_autofree char *earlier = NULL;
  HecFinding *finding =
      take_over (self, blame->cause, (HecTime) (blame->share * (double) tail->excess), &earlier);

  finding->evidence |= HEC_EVIDENCE_SPANS;
  finding->place =
      (HecPlace){ span.range, HEC_NONE, span.thread, HEC_PLACE_SPAN, (gint64) blame->span };
  hec_finding_say (
      finding,
      g_dngettext (GETTEXT_PACKAGE,
                   "%s of %s spans labelled %s is slow: it takes %s, against a median of %s.",
                   "%s of %s spans labelled %s are slow: they take up to %s, against a "
                   "median of %s.",
                   tail->n_slow),
      hec_format_count (tail->n_slow).text, hec_format_count (tail->count).text, label,
      hec_format_duration (tail->longest).text, hec_format_duration (tail->median).text);
  say_culprit (finding, self, blame);
  if ((double) finding->lost > self->elapsed / 2)
    hec_finding_say (finding, _ ("The cost given adds up the waits of them all."));
  if (span.thread != HEC_NONE)
    hec_finding_add_thread (finding, (guint32) span.thread);
  if (earlier != NULL)
    hec_finding_say (finding, "%s", earlier);
  advise (finding, self, blame);
}

static gboolean
is_news (const HecCase *self, const Tail *tail, HecCause cause)
{
  const HecFinding *known = hec_case_find (self, cause);

  if (cause == HEC_CAUSE_UNKNOWN || (known != NULL && g_str_equal (known->kind, "slow-spans")))
    return FALSE;
  if (cause == HEC_CAUSE_LOCK || cause == HEC_CAUSE_WORKER || cause == HEC_CAUSE_BUSY_CAPABILITY)
    return TRUE;
  if (tail->longest - tail->median <
      (cause == HEC_CAUSE_OWN_WORK ? HEC_NOTICEABLE : HEC_FELT_PAUSE))
    return FALSE;

  /* A leak is why the heap is large. */
  if (cause == HEC_CAUSE_LARGE_HEAP || cause == HEC_CAUSE_SURVIVAL)
    return hec_case_find (self, HEC_CAUSE_LEAK) == NULL &&
           hec_case_find (self, HEC_CAUSE_THREAD_LEAK) == NULL &&
           (known != NULL || hec_case_find (self, HEC_CAUSE_SURVIVAL) == NULL);
  return cause != HEC_CAUSE_OWN_WORK || tail->longest / HEC_OWN_WORK_FACTOR >= tail->median;
}

static void
examine (HecCase *self, HecPathFinder *finder, const HecSpanLengths *lengths, const Tail *tail)
{
  g_autoptr (GArray) slow = hec_span_lengths_pick (
      lengths, tail->label, (HecRange){ tail->least_slow, HEC_TIME_MAX }, N_SLOW_EXPLAINED);
  g_autoptr (GArray) typical = hec_span_lengths_pick (
      lengths, tail->label, (HecRange){ 0, tail->median + 1 }, N_TYPICAL_EXPLAINED);
  HecSpanBlame blame = hec_blame_spans (self, finder, slow, typical);
  if (self->error == NULL && is_news (self, tail, blame.cause))
    report (self, tail, &blame);
  g_clear_pointer (&blame.path, hec_path_unref);
}

/* Returns: (transfer full) (nullable) */
static HecSpanLengths *
get_lengths (HecCase *self, HecSpans *spans)
{
  if (self->threads == self->whole)
    {
      HecSpanLengths *kept = hec_case_get_answer (self, &hec_span_lengths_answer);

      return kept != NULL ? hec_span_lengths_ref (kept) : NULL;
    }

  g_autoptr (HecSpanList) list =
      hec_span_list_new (spans, &(HecSpanQuery){ self->range, .overlapping = TRUE });
  return hec_span_lengths_new (list, NULL);
}

void
hec_find_slow_spans (HecCase *self)
{
  HecSpans *spans = hec_case_get_answer (self, &hec_spans_answer);

  /* Spans that nest too deep to be paired must not hide the other findings. */
  if (g_error_matches (self->error, HEC_ERROR, HEC_ERROR_LIMIT))
    g_clear_error (&self->error);

  g_autoptr (HecSpanLengths) lengths = spans != NULL ? get_lengths (self, spans) : NULL;
  if (lengths == NULL)
    return;

  g_autoptr (GArray) tails = find_tails (spans, lengths);
  g_autoptr (HecPathFinder) finder = hec_path_finder_new (self->whole, spans);

  for (guint i = 0; i < tails->len && self->error == NULL; i++)
    examine (self, finder, lengths, &g_array_index (tails, Tail, i));
}
