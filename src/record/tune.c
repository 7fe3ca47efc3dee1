/* The search climbs in stages. Each records one log of the best flags so far, takes candidates from
 * it, and races them against those flags and the default: every entrant runs once a round, so that
 * a machine that drifts does so for all alike, and clear losers drop out after each round.
 *
 * With GC at 60% of a run on one of two cores, the first stage might race -A16m, -A64m and -N2, and
 * choose -A64m. The second then tries -A64m -N2, and the third finds nothing more.
 *
 * The best of many noisy entrants always looks better than it is. So nothing that the races
 * measured is trusted: the leader must beat the default again, on fresh runs and under the rank
 * test. If it does not, its luck may have hidden a true gain, so the runner-up gets the same
 * chance. */

#include "config.h"

#include "record/tune.h"

#include "base/os.h"
#include "compare/statistics.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_STAGES 3
#define MAX_ROUNDS 5
#define MAX_FINALISTS 2

/* This much of the budget is kept for ending the last run, and for clearing up. */
#define SPARE_TIME (100 * HEC_MS)

/* Fewer pairs of fresh runs than the first can confirm nothing. */
#define LEAST_PAIRS 4
#define USUAL_PAIRS 6
#define MAX_PAIRS 24

/* A challenger must lead by this much to take over. Within it, less memory decides. */
#define LEAST_LEAD 0.03

/* A runner-up must seem to gain this many percent, or it could not be confirmed. */
#define LEAST_PROMISE 5

/* An entrant drops out if its best run is this much worse than the leader's median. */
static const double margins[MAX_ROUNDS] = { 0.3, 0.1, 0.03, 0.03, 0.03 };

typedef struct
{
  const HecProgram *program;
  const HecTuneOptions *options;
  HecMonitor *monitor;
  HecBench *bench;
  HecTuning *result;
  HecTrial *usual; /* The default. */
  HecTrial *best;
  gint64 start;
  HecTime run_time;     /* About how long the default takes. */
  gboolean was_hurried; /* Some candidate got no run, for lack of time. */
  char *stage;
  const char *const *running;
} Tuner;

typedef struct
{
  HecTrial *trial;
  guint first; /* Its values from this index on are of this race. */
} Entrant;

static void
trial_free (gpointer data)
{
  HecTrial *self = data;

  g_strfreev (self->flags);
  g_array_unref (self->values);
  g_array_unref (self->elapsed);
  g_free (self->failure);
  g_free (self);
}

void
hec_tuning_free (HecTuning *self)
{
  g_ptr_array_unref (self->trials);
  g_free (self);
}

HecMetric
hec_goal_get_metric (HecGoal goal)
{
  return (HecMetric[]){ HEC_METRIC_ELAPSED, HEC_METRIC_MAX_PAUSE, HEC_METRIC_MAX_LIVE }[goal];
}

/* Returns: (transfer none) (nullable): a new trial, unless @flags have one already */
static HecTrial *
add_trial (Tuner *self, const char *const *flags)
{
  GPtrArray *trials = self->result->trials;

  for (guint i = 0; i < trials->len; i++)
    if (g_strv_equal ((const char *const *) ((HecTrial *) trials->pdata[i])->flags, flags))
      return NULL;

  HecTrial *trial = g_new0 (HecTrial, 1);

  trial->flags = g_strdupv ((char **) flags);
  trial->values = g_array_new (FALSE, FALSE, sizeof (gint64));
  trial->elapsed = g_array_new (FALSE, FALSE, sizeof (HecTime));
  trial->max_size = HEC_NONE;
  g_ptr_array_add (trials, trial);
  return trial;
}

static HecTime
get_time_spent (const Tuner *self)
{
  return (g_get_monotonic_time () - self->start) * HEC_US;
}

static HecTime
get_time_left (const Tuner *self)
{
  HecTime budget = self->options->budget;

  return budget - MIN (SPARE_TIME + budget / 100, budget / 10) - get_time_spent (self);
}

static void
report (gpointer data)
{
  const Tuner *self = data;
  HecTuningProgress progress = { self->stage, self->running, get_time_spent (self) };

  if (self->options->report != NULL)
    self->options->report (&progress, self->options->user_data);
}

/* Takes @stage. */
static void
set_stage (Tuner *self, char *stage)
{
  g_free (self->stage);
  self->stage = stage;
}

static HecTime
estimate_run (const Tuner *self, const HecTrial *trial)
{
  return trial->elapsed->len > 0 ? hec_median (trial->elapsed) : self->run_time;
}

/* Returns: the time that the search may still use, and leave enough to confirm its leader */
static HecTime
get_search_time (const Tuner *self)
{
  HecTime pair = (estimate_run (self, self->usual) + estimate_run (self, self->best)) * 11 / 10;
  HecTime wanted =
      CLAMP (self->options->budget * 2 / 5, LEAST_PAIRS * pair, 2 * pair * USUAL_PAIRS);

  return get_time_left (self) - wanted;
}

/* A run that takes this long has hung, or has lost by far. */
static HecTime
get_patience (const Tuner *self, const HecTrial *trial)
{
  HecTime usual = estimate_run (self, self->usual);

  return trial == self->usual ? 10 * usual + 5 * HEC_SECOND : 3 * usual + HEC_SECOND;
}

/* Takes @failure, that of a run of @trial. Returns: %FALSE if the tuning cannot go on */
static gboolean
note_failure (Tuner *self, HecTrial *trial, GError *failure, GError **error)
{
  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      g_propagate_error (error, failure);
      return FALSE;
    }

  if (trial == self->usual)
    g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED,
                 g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_TIMED_OUT)
                     ? _ ("“%s” must end by itself, many times within the budget, but %s")
                     : _ ("“%s” must succeed with its default flags, but %s"),
                 self->program->name, failure->message);
  else
    trial->failure = g_strdup (failure->message);

  g_error_free (failure);
  return trial != self->usual;
}

/* Gives @trial another run, unless that takes more than the time @available. */
static gboolean
run_trial (Tuner *self, HecTrial *trial, HecTime available, GError **error)
{
  HecTime patience = get_patience (self, trial);
  HecMeasurement measured;
  GError *failure = NULL;

  self->running = (const char *const *) trial->flags;
  if (hec_bench_measure (self->bench, self->running, MIN (patience, available),
                         trial->max_size == HEC_NONE, &measured, &failure))
    {
      g_array_append_val (trial->values, measured.value);
      g_array_append_val (trial->elapsed, measured.elapsed);
      trial->max_size = MAX (trial->max_size, measured.max_size);
      return TRUE;
    }

  if (available >= patience || !g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    return note_failure (self, trial, failure, error);

  /* That the budget ran out is no fault of the flags. */
  g_error_free (failure);
  return TRUE;
}

/* Returns: the median of the entrant's runs in this race, or INFINITY if it has none or failed */
static double
get_score (const Entrant *self)
{
  g_autoptr (GArray) values = g_array_copy (self->trial->values);

  g_array_remove_range (values, 0, self->first);
  return values->len > 0 && self->trial->failure == NULL ? (double) hec_median (values) : INFINITY;
}

static double
get_best_run (const Entrant *self)
{
  double best = INFINITY;

  for (guint i = self->first; i < self->trial->values->len && self->trial->failure == NULL; i++)
    best = fmin (best, (double) g_array_index (self->trial->values, gint64, i));
  return best;
}

static double
get_leading_score (const GArray *entrants)
{
  double score = INFINITY;

  for (guint i = 0; i < entrants->len; i++)
    score = fmin (score, get_score (&g_array_index (entrants, Entrant, i)));
  return score;
}

/* The first @n_fixed entrants stay to the end. The very first holds the title. */
static void
drop_losers (GArray *entrants, guint n_fixed, guint round)
{
  double limit = get_leading_score (entrants) * (1 + margins[round]);

  if (round >= 2)
    limit = fmin (limit, get_score (&g_array_index (entrants, Entrant, 0)) * (1 - LEAST_LEAD));

  for (guint i = entrants->len; i-- > n_fixed;)
    {
      double best_run = get_best_run (&g_array_index (entrants, Entrant, i));

      if (isinf (best_run) || best_run > limit)
        g_array_remove_index (entrants, i);
    }
}

/* Other work on the machine only ever slows a run, so a lead that is real shows in the best runs as
 * well as in the medians. Without that test, noise would heap up flags that do nothing. */
static gboolean
beats (const Entrant *self, const Entrant *holder)
{
  return get_score (self) < get_score (holder) * (1 - LEAST_LEAD) &&
         get_best_run (self) < get_best_run (holder) * (1 - LEAST_LEAD);
}

static HecTrial *
choose_leader (GArray *entrants, HecTrial *usual)
{
  const Entrant *holder = &g_array_index (entrants, Entrant, 0);
  HecTrial *leader = NULL;

  for (guint i = entrants->len; i-- > 1;)
    if (!beats (holder + i, holder))
      g_array_remove_index (entrants, i);

  double limit = get_leading_score (entrants) * (1 + LEAST_LEAD);

  for (const Entrant *entrant = holder + 1; entrant < holder + entrants->len; entrant++)
    if (get_score (entrant) <= limit &&
        (leader == NULL || entrant->trial->max_size < leader->max_size))
      leader = entrant->trial;

  if (leader != NULL)
    return leader;
  return holder->trial->failure == NULL ? holder->trial : usual;
}

static void
enter (GArray *entrants, HecTrial *trial)
{
  if (trial != NULL)
    g_array_append_val (entrants, ((Entrant){ trial, trial->values->len }));
}

static gboolean
run_round (Tuner *self, const GArray *entrants, guint round, GError **error)
{
  for (guint i = 0; i < entrants->len; i++)
    {
      /* No entrant always follows the same one. */
      HecTrial *trial = g_array_index (entrants, Entrant, (i + round) % entrants->len).trial;

      if (get_search_time (self) < estimate_run (self, trial))
        self->was_hurried = self->was_hurried || trial->values->len == 0;
      else if (trial->failure == NULL && !run_trial (self, trial, get_search_time (self), error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
race (Tuner *self, const GPtrArray *candidates, GError **error)
{
  g_autoptr (GArray) entrants = g_array_new (FALSE, FALSE, sizeof (Entrant));

  enter (entrants, self->best);
  enter (entrants, self->best != self->usual ? self->usual : NULL);

  guint n_fixed = entrants->len;

  for (guint i = 0; i < candidates->len; i++)
    if (hec_program_check_flags (self->program, candidates->pdata[i], NULL))
      enter (entrants, add_trial (self, candidates->pdata[i]));

  for (guint round = 0; round < MAX_ROUNDS && entrants->len > n_fixed; round++)
    {
      set_stage (self,
                 g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Round %u: %u candidate",
                                               "Round %u: %u candidates", entrants->len - n_fixed),
                                  round + 1, entrants->len - n_fixed));
      if (!run_round (self, entrants, round, error))
        return FALSE;

      drop_losers (entrants, n_fixed, round);
      if (entrants->len == n_fixed + 1 &&
          get_leading_score (entrants) * (1 + margins[round]) <
              get_best_run (&g_array_index (entrants, Entrant, 0)) &&
          round > 0)
        break;
    }

  self->best = choose_leader (entrants, self->usual);
  return TRUE;
}

/* Returns: (transfer full): the candidates that a log of the best flags so far suggests */
static GPtrArray *
diagnose (Tuner *self, GError **error)
{
  gboolean is_first = self->run_time == 0;
  HecTime limit = is_first ? get_time_left (self)
                           : MIN (get_patience (self, self->usual), get_search_time (self));
  GError *failure = NULL;

  self->running = (const char *const *) self->best->flags;
  set_stage (self, g_strdup (_ ("Recording a log, to see what is worth trying")));

  g_autoptr (HecLog) log = hec_bench_record (self->bench, self->running, limit, &failure);

  if (log == NULL && !is_first && g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_TIMED_OUT) &&
      limit < get_patience (self, self->usual))
    g_clear_error (&failure);
  if (log == NULL)
    return failure == NULL || note_failure (self, self->best, failure, error) ? g_ptr_array_new ()
                                                                              : NULL;

  g_autoptr (HecAnswers) answers = hec_answers_new (log);

  if (is_first)
    self->run_time = MAX (hec_range_length (log->range), HEC_MS);
  return hec_list_candidates (answers, self->options->goal, self->running, hec_count_processors (),
                              self->monitor, error);
}

static gboolean
search (Tuner *self, GError **error)
{
  for (guint stage = 0; stage < MAX_STAGES; stage++)
    {
      const HecTrial *holder = self->best;
      g_autoptr (GPtrArray) candidates = diagnose (self, error);

      if (candidates == NULL || !race (self, candidates, error))
        return FALSE;

      /* Another stage needs a log, and then a run each of the default, the best and a candidate. */
      if (self->best == holder || self->best == self->usual ||
          get_search_time (self) < self->run_time + 4 * estimate_run (self, self->best))
        break;
    }
  return TRUE;
}

static HecChange
judge (const Tuner *self, const HecTrial *trial)
{
  return hec_metric_judge (hec_goal_get_metric (self->options->goal), self->usual->values,
                           trial->values, 1);
}

/* Each look at the runs so far is another chance for noise to pass, so there are only a few. */
static gboolean
confirm (Tuner *self, GError **error)
{
  HecTrial *pair[] = { self->usual, self->best };
  HecTime pair_time = estimate_run (self, pair[0]) + estimate_run (self, pair[1]);
  g_autofree char *flags = g_strjoinv (" ", self->best->flags);

  self->best->is_finalist = TRUE;
  set_stage (self, g_strdup_printf (_ ("Confirming %s on fresh runs"), flags));
  for (guint i = 0; i < 2; i++)
    g_array_set_size (pair[i]->values, 0);

  for (guint n = 1; n <= MAX_PAIRS && get_time_left (self) > pair_time; n++)
    {
      for (guint i = 0; i < 2 && self->best->failure == NULL; i++)
        if (!run_trial (self, pair[(n + i) % 2], get_time_left (self), error))
          return FALSE;

      HecChange change = judge (self, self->best);

      if (self->best->failure != NULL ||
          (n % USUAL_PAIRS == 0 && (change.verdict != HEC_CHANGE_UNSURE || change.percent >= 0)))
        break;
    }

  self->best->change = judge (self, self->best);
  return TRUE;
}

/* Returns: (nullable): the most promising trial that has had no fresh runs, if there is time */
static HecTrial *
find_runner_up (const Tuner *self)
{
  HecTrial *found = NULL;
  double least = -LEAST_PROMISE;

  for (guint i = 1; i < self->result->trials->len; i++)
    {
      HecTrial *trial = self->result->trials->pdata[i];
      HecTime pair = estimate_run (self, self->usual) + estimate_run (self, trial);

      if (!trial->is_finalist && trial->failure == NULL && judge (self, trial).percent < least &&
          get_time_left (self) > USUAL_PAIRS * pair)
        {
          found = trial;
          least = judge (self, trial).percent;
        }
    }
  return found;
}

static gboolean
hold_finals (Tuner *self, GError **error)
{
  HecTrial *next = self->best != self->usual ? self->best : find_runner_up (self);

  for (guint n = 0; n < MAX_FINALISTS && next != NULL; n++)
    {
      self->best = next;
      if (!confirm (self, error))
        return FALSE;

      gboolean has_won = next->failure == NULL && next->change.verdict == HEC_CHANGE_BETTER;

      next = has_won ? NULL : find_runner_up (self);
    }
  return TRUE;
}

static void
judge_trials (Tuner *self)
{
  GPtrArray *trials = self->result->trials;

  for (guint i = trials->len; i-- > 0;)
    {
      HecTrial *trial = trials->pdata[i];

      if (!trial->is_finalist)
        trial->change = judge (self, trial);
      if (trial == self->usual)
        trial->change.verdict = HEC_CHANGE_SAME;
      else if (trial->failure != NULL)
        trial->change.verdict = HEC_CHANGE_WORSE;
      else if (trial->values->len == 0 && trial != self->best)
        g_ptr_array_remove_index (trials, i);
    }
}

static void
conclude (Tuner *self)
{
  HecTuning *result = self->result;
  HecChangeVerdict verdict = self->best->change.verdict;

  if (verdict == HEC_CHANGE_BETTER)
    result->outcome = HEC_TUNING_FOUND;
  else if (verdict == HEC_CHANGE_UNSURE && self->best->values->len >= LEAST_PAIRS)
    result->outcome =
        self->best->change.percent < 0 ? HEC_TUNING_UNCONFIRMED : HEC_TUNING_NOTHING_BETTER;
  else if (verdict == HEC_CHANGE_UNSURE || self->was_hurried)
    result->outcome = HEC_TUNING_OUT_OF_TIME;
  else
    result->outcome = HEC_TUNING_NOTHING_BETTER;

  result->winner = result->outcome == HEC_TUNING_FOUND ? self->best : NULL;
  result->advised_budget = HEC_NONE;
  if (self->was_hurried || result->outcome == HEC_TUNING_OUT_OF_TIME)
    result->advised_budget = MAX (40 * self->run_time, 2 * self->options->budget);

  /* Only fresh runs can show that flags are better. */
  for (guint i = 0; i < result->trials->len; i++)
    {
      HecTrial *trial = result->trials->pdata[i];

      if (trial != result->winner && trial->change.verdict == HEC_CHANGE_BETTER)
        trial->change.verdict = HEC_CHANGE_UNSURE;
    }
}

static gboolean
run_tuner (Tuner *self, GError **error)
{
  if (!search (self, error))
    return FALSE;

  /* Even where there was nothing to try, the result tells how the default does. */
  if (self->usual->values->len == 0 && get_time_left (self) > self->run_time &&
      !run_trial (self, self->usual, get_time_left (self), error))
    return FALSE;
  if (!hold_finals (self, error))
    return FALSE;

  judge_trials (self);
  conclude (self);
  return TRUE;
}

HecTuning *
hec_tune (const HecProgram *program,
          const HecTuneOptions *options,
          HecMonitor *monitor,
          GError **error)
{
  g_autoptr (HecTuning) result = g_new0 (HecTuning, 1);
  Tuner self = { program, options, monitor, .result = result, .start = g_get_monotonic_time () };
  const HecBenchOptions bench_options = { program, options->input, options->goal,
                                          monitor, report,         &self };

  result->goal = options->goal;
  result->trials = g_ptr_array_new_with_free_func (trial_free);
  if (!hec_program_check_flags (program, (const char *[]){ "-A1m", NULL }, error))
    return NULL;

  g_autoptr (HecBench) bench = self.bench = hec_bench_new (&bench_options, error);

  self.best = self.usual = add_trial (&self, (const char *[]){ NULL });

  gboolean succeeded = bench != NULL && run_tuner (&self, error);

  g_free (self.stage);
  return succeeded ? g_steal_pointer (&result) : NULL;
}
