/* The runtime is in nobody's way, and the time goes in the program's own code: in C, or in one
 * function. Nobody can say how much faster that could be, so these count on halving it. */
#include "config.h"

#include "analysis/profiles/costs.h"
#include "answers/profiles.h"
#include "findings/rule.h"

#include <glib/gi18n-lib.h>

/* A thread that is parked in one call for good, as a signal handler is, takes no time. */
static gboolean
is_parked (HecCase *self, const HecThread *thread, HecTime in_c)
{
  if (thread->finished || thread->running >= HEC_MS)
    return FALSE;

  const HecForeignCalls *all = hec_case_get_answer (self, &hec_foreign_calls_answer);

  for (guint id = 0; all != NULL && id < self->log->capabilities->len; id++)
    {
      const GArray *calls = hec_foreign_calls_get (all, id)->items;
      HecRange last = calls->len > 0 ? g_array_index (calls, HecRangeSetItem, calls->len - 1).range
                                     : (HecRange){ 0 };

      if (last.to >= self->log->range.to && hec_range_overlap (last, self->range) >= in_c)
        return TRUE;
    }
  return FALSE;
}

void
hec_find_foreign_calls (HecCase *self)
{
  HecTime total = 0, longest = 0;
  guint32 caller = 0;

  for (gsize i = 0; hec_threads_skip_to_wait (self->threads, HEC_WAIT_FOREIGN, &i); i++)
    {
      HecTime time = hec_threads_get_waited_for (self->threads, i, HEC_WAIT_FOREIGN);
      HecThread thread =
          time > 0 ? hec_threads_get (self->threads, i) : (HecThread){ .system = TRUE };

      /* A log that begins in mid-run lacks the labels that mark the runtime's own threads. */
      if (thread.system || is_parked (self, &thread, time - time / 10) ||
          (self->log->is_joined_late && thread.creator == HEC_NONE))
        continue;
      hec_time_add (&total, time);
      if (time > longest)
        {
          longest = time;
          caller = thread.id;
        }
    }

  /* A caller of performGC is in a foreign call for as long as the collection takes. */
  total -= self->gc.forced.time;
  if (total < HEC_NOTICEABLE || (double) total < HEC_FOREIGN_SHARE * self->elapsed ||
      total / 2 < self->summary->states.time[HEC_STATE_RUNNING])
    return;

  HecFinding *finding = hec_case_add (self, "foreign-time", HEC_CAUSE_FOREIGN_CALLS,
                                      MIN (total, hec_range_length (self->range)) / 2);
  g_autofree char *name = hec_mention_thread (self->log, caller);

  hec_finding_blame (finding, self->log, caller);
  hec_finding_say (finding,
                   _ ("Threads spend %s in foreign calls, and only %s in Haskell. The most, %s, is "
                      "spent by %s."),
                   hec_format_duration (total).text,
                   hec_format_duration (self->summary->states.time[HEC_STATE_RUNNING]).text,
                   hec_format_duration (longest).text, name);
  hec_finding_advise (finding, _ ("No flag helps. The log cannot tell whether C computes or waits: "
                                  "perf record shows which, and where."));
}

void
hec_find_hot_spot (HecCase *self)
{
  HecTimeProfile *profile = hec_log_records (self->log, HEC_CLASS_TIME_PROFILE)
                                ? hec_case_get_answer (self, &hec_time_profile_answer)
                                : NULL;

  if (profile == NULL)
    return;

  g_autoptr (HecCosts) costs =
      hec_costs_new_by (profile, hec_log_counting_range (self->log, self->range),
                        hec_time_profile_best_measure (profile));
  g_autofree gint64 *samples = g_new0 (gint64, profile->centres->centres->len);
  gint64 total = costs->calls[HEC_STACK_ROOT].total;
  guint hottest = HEC_STACK_ROOT;

  for (guint i = 1; i < profile->stacks->len; i++)
    {
      const HecStackNode *stack = hec_time_profile_stack (profile, i);

      samples[stack->centre] += stack->is_runtime ? 0 : costs->calls[i].self;
      if (hottest == HEC_STACK_ROOT ||
          samples[stack->centre] > samples[hec_time_profile_stack (profile, hottest)->centre])
        hottest = i;
    }
  if (total < HEC_HOT_SPOT_SAMPLES || hottest == HEC_STACK_ROOT)
    return;

  /* Without cost centres of its own, all of a program is under these. */
  const HecCostCentre *centre = hec_time_profile_centre (profile, hottest);
  double share =
      (double) samples[hec_time_profile_stack (profile, hottest)->centre] / (double) total;
  if (share < HEC_HOT_SPOT_SHARE || g_str_equal (centre->label, "MAIN") ||
      g_str_equal (centre->label, "main") || g_str_equal (centre->label, "CAF"))
    return;

  HecUse use = hec_measure_use (self->log, self->range);
  double saving = use.n_running > 0 ? share * use.running / MAX (use.n_running, 1) / 2 : HEC_NONE;
  if (saving >= 0 && saving < HEC_NEEDLESS_GC_SHARE * self->elapsed)
    return;

  HecFinding *finding = hec_case_add (self, "hot-spot", HEC_CAUSE_HOT_SPOT, (HecTime) saving);
  g_autofree char *label = hec_quote (centre->label);

  finding->cost = saving >= 0 ? finding->cost : share / 2;
  finding->subject = g_strdup (centre->label);
  hec_finding_say (finding, _ ("%s takes %s of the program’s own time."), label,
                   hec_format_percent (100 * share).text);
  if (centre->location != NULL)
    {
      g_autofree char *location = hec_quote (centre->location);

      hec_finding_say (finding, _ ("Its source is at %s."), location);
    }
  hec_finding_advise (finding, _ ("Look at its algorithm, or call it less often. Profiling slows "
                                  "small functions most, so time any change without it."));
}
