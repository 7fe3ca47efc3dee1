/* One thread runs while the other capabilities idle. Who else was there tells why:
 *
 * - workers that it started did next to nothing, so it evaluates the thunks that they handed back;
 * - it is one of several workers that began together, and it has most of the work;
 * - there was nobody, so the program is sequential, which is no fault.
 *
 * A thread that sleeps or waits for I/O is driven from outside, and is no worker. */
#include "config.h"

#include "findings/workers.h"

#include "model/runtime.h"

#include <glib/gi18n-lib.h>

/* A worker that runs for this part of the busiest one's time has had some real work. */
#define REAL_WORK 0.02

/* Threads began together if they did so within this part of the busiest one's life. */
#define TOGETHER 0.15

gboolean
hec_find_busiest_thread (const HecCase *about, HecThread *busiest)
{
  gssize index = hec_threads_get_totals (about->threads).busiest;

  *busiest = index != HEC_NONE ? hec_threads_get (about->threads, index) : (HecThread){ 0 };
  return index != HEC_NONE;
}

gint
hec_find_busiest_capability (const HecCase *about)
{
  const GArray *all = about->summary->capabilities;
  guint busiest = 0;

  for (guint i = 1; i < all->len; i++)
    if (g_array_index (all, HecCapabilitySummary, i).running >
        g_array_index (all, HecCapabilitySummary, busiest).running)
      busiest = i;
  return (gint) g_array_index (all, HecCapabilitySummary, busiest).id;
}

gboolean
hec_idleness_is_explained (const HecCase *about)
{
  static const HecCause causes[] = {
    HEC_CAUSE_LOCK,     HEC_CAUSE_BLACK_HOLE,     HEC_CAUSE_LAZY_WORKERS,
    HEC_CAUSE_SKEW,     HEC_CAUSE_FINE_SPARKS,    HEC_CAUSE_UNUSED_SPARKS,
    HEC_CAUSE_NO_YIELD, HEC_CAUSE_OVERSUBSCRIBED, HEC_CAUSE_ONE_CAPABILITY,
  };

  for (gsize i = 0; i < G_N_ELEMENTS (causes); i++)
    if (hec_case_find (about, causes[i]) != NULL)
      return TRUE;
  return FALSE;
}

/* One capability */

double
hec_measure_crowd (const HecCase *about)
{
  /* A thread that a pause stops is runnable throughout it. */
  double busy = (double) (about->summary->states.time[HEC_STATE_RUNNING] +
                          MAX (about->summary->gc.paused, 0));
  HecThreadTotals totals = hec_threads_get_totals (about->threads);

  return (totals.running + totals.runnable) / MAX (busy, 1);
}

HecFinding *
hec_report_one_capability (HecCase *about, const char *kind)
{
  /* The log does not say how many cores there are. This is half of what a second would save. */
  HecFinding *finding = hec_case_add (about, kind, HEC_CAUSE_ONE_CAPABILITY,
                                      MAX (about->summary->states.time[HEC_STATE_RUNNING], 0) / 4);

  hec_finding_say (finding, "%s",
                   hec_word (about->log, N_ ("There is parallel work, but only one capability.")));
  if (!hec_log_is_ghc (about->log))
    hec_finding_advise (finding, "%s", hec_word (about->log, N_ ("Run with more capabilities.")));
  else if (hec_process_is_nonthreaded (about->gc.process))
    hec_finding_advise (finding, _ ("Build with -threaded, and run with +RTS -N to use every core. "
                                    "Each capability takes a nursery of its own."));
  else
    {
      hec_finding_add_flag (finding, "-N");
      hec_finding_advise (finding, _ ("Run with +RTS -N to use every core. Each capability takes a "
                                      "nursery of its own."));
    }
  return finding;
}

static void
find_one_capability (HecCase *self, const HecUse *use, const HecThread *busiest)
{
  double crowd = hec_measure_crowd (self);

  /* Threads also serve to structure a program, so whoever asks for one capability may mean it. */
  if (g_strcmp0 (hec_process_find_rts_flag (self->gc.process, "-N"), "1") == 0)
    return;
  if (use->idle_share > HEC_IDLE_SHARE || crowd < HEC_CROWD || use->running < 4 * HEC_NOTICEABLE ||
      (double) busiest->running > 0.75 * use->running || !hec_log_is_ghc (self->log))
    return;

  HecFinding *finding = hec_report_one_capability (self, "one-capability");
  hec_finding_say (finding, _ ("It is busy throughout, with about %s threads ready to run."),
                   hec_format_count ((gint64) (crowd + 0.5)).text);
}

/* Several capabilities */

/* The workers around the busiest thread. */
typedef struct
{
  gint64 count;
  HecTime running;
  HecThread most; /* The one that runs longest. */
} Team;

static void
join_team (Team *self, const HecThread *thread)
{
  self->count++;
  hec_time_add (&self->running, thread->running);
  if (self->count == 1 || thread->running > self->most.running)
    self->most = *thread;
}

static gboolean
is_driven_from_outside (const HecThreads *threads, gsize index)
{
  return hec_threads_get_waited_for (threads, index, HEC_WAIT_SLEEP) +
             hec_threads_get_waited_for (threads, index, HEC_WAIT_IO) +
             hec_threads_get_waited_for (threads, index, HEC_WAIT_FOREIGN) / 4 >
         hec_range_length (hec_threads_get (threads, index).life) / 5;
}

/* Returns: whether two threads have one label but for its number, or both have none */
static gboolean
are_alike (const HecLog *log, guint32 first, guint32 second)
{
  const char *a = hec_log_thread_label (log, first), *b = hec_log_thread_label (log, second);
  gsize length = a != NULL ? strcspn (a, "0123456789") : 0;

  return a == NULL || b == NULL ? a == b : strncmp (a, b, length) == 0;
}

/* Who else was there. The threads with labels are kept apart, since libraries add helpers of their
 * own between a program and its workers. */
typedef struct
{
  Team labelled;
  Team unlabelled;
  Team peers;        /* They began with the busiest, and do the same kind of work. */
  gint64 n_finished; /* How many of the first two teams ended long before the busiest. */
  HecTime first_start;
} Company;

/* It looks at the whole run, since a selection seldom holds the workers' start. */
static Company
find_company (const HecCase *self, const HecThread *lead)
{
  double lifetime = (double) hec_range_length (lead->life);
  gboolean runs_sparks = hec_thread_runs_sparks (self->log, lead->id);
  Company company = { .first_start = HEC_TIME_MAX };

  for (gsize i = 0; i < hec_threads_get_count (self->whole); i++)
    {
      HecThread thread = hec_threads_get (self->whole, i);

      if (thread.system || thread.id == lead->id || is_driven_from_outside (self->whole, i))
        continue;

      gboolean has_label = hec_log_thread_label (self->log, thread.id) != NULL;
      gboolean is_spark_thread = hec_thread_runs_sparks (self->log, thread.id);
      gboolean together = (double) ABS (thread.life.from - lead->life.from) <= TOGETHER * lifetime;
      gboolean works = (double) thread.running >= REAL_WORK * (double) lead->running;
      gboolean is_forked = thread.creator != HEC_NONE && !is_spark_thread;
      gboolean is_twin = together && is_forked && lead->creator != HEC_NONE &&
                         (has_label || thread.creator == lead->creator) &&
                         are_alike (self->log, thread.id, lead->id);
      gboolean ends_early = (double) (lead->life.to - thread.life.to) > TOGETHER * lifetime;

      /* One that has no real work and outlives the busiest only waits to join it. One of another
       * kind that stays to the end is a helper, such as a logger. */
      if (works ? is_spark_thread || is_twin || (together && (is_forked ? ends_early : runs_sparks))
                : is_twin && thread.life.to < lead->life.to)
        join_team (&company.peers, &thread);
      if (is_forked && thread.id != lead->creator && !(is_twin && (has_label || works)))
        {
          join_team (has_label ? &company.labelled : &company.unlabelled, &thread);
          company.n_finished += ends_early;
          company.first_start = MIN (company.first_start, thread.life.from);
        }
    }
  return company;
}

/* A thread that uses results waits for some of them. One that only has helpers, such as a logger,
 * waits for nobody until it stops them at the end. */
static gboolean
waits_for_results (HecCase *self, const HecThread *lead)
{
  HecRange early = { lead->life.from, lead->life.to - hec_range_length (lead->life) / 4 };
  g_autoptr (HecThreads) threads =
      hec_threads_narrow (self->whole, early, self->monitor, &self->error);
  gssize index = threads != NULL ? hec_threads_find (threads, lead->id) : HEC_NONE;

  return index != HEC_NONE && hec_threads_get_waited_for (threads, index, HEC_WAIT_THREAD) > 0;
}

/* Returns: (nullable): the workers whose work @lead seems to do */
static const Team *
find_lazy_team (HecCase *self, const HecThread *lead, const Company *company)
{
  const Team *team = company->labelled.count >= 2 ? &company->labelled : &company->unlabelled;
  HecTime others =
      MAX (company->labelled.running + company->unlabelled.running, company->peers.running);
  HecRange after = { company->first_start, lead->life.to };

  if (team->count < 2 || !hec_log_is_ghc (self->log) ||
      (double) others >= HEC_LAZY_SHARE * (double) lead->running ||
      hec_range_length (after) < lead->running / 2)
    return NULL;
  return (company->n_finished >= 2 && company->peers.count == 0) || waits_for_results (self, lead)
             ? team
             : NULL;
}

static HecFinding *
add_imbalance (HecCase *self, HecCause cause, const HecUse *use, guint32 busiest, const Team *team)
{
  HecFinding *finding = hec_case_add (self, "imbalance", cause, hec_use_get_saving (use));

  finding->place.capability = hec_find_busiest_capability (self);
  hec_finding_blame (finding, self->log, busiest);
  hec_finding_add_thread (finding, team->most.id);
  return finding;
}

static void
report_lazy (HecCase *self, const HecUse *use, const HecThread *busiest, const Team *team)
{
  HecFinding *finding = add_imbalance (self, HEC_CAUSE_LAZY_WORKERS, use, busiest->id, team);
  g_autofree char *name = hec_mention_thread (self->log, busiest->id);

  hec_finding_say (finding,
                   _ ("%s workers run for only %s in all, while %s runs for %s. They probably hand "
                      "back thunks, and leave the work to whoever uses their results."),
                   hec_format_count (team->count).text, hec_format_duration (team->running).text,
                   name, hec_format_duration (busiest->running).text);
  hec_finding_advise (
      finding, _ ("Make each worker evaluate its result before it hands it over, "
                  "with evaluate . force. Results then take their memory sooner. If the workers "
                  "then run no longer, this part of the program is simply sequential."));
}

static void
report_skew (HecCase *self, const HecUse *use, const HecThread *busiest, const Team *team)
{
  HecFinding *finding = add_imbalance (self, HEC_CAUSE_SKEW, use, busiest->id, team);
  g_autofree char *name = hec_mention_thread (self->log, busiest->id);

  hec_finding_say (
      finding,
      g_dngettext (GETTEXT_PACKAGE,
                   "Most of the work is that of %s, which runs for %s. %s other worker "
                   "runs for %s.",
                   "Most of the work is that of %s, which runs for %s. %s other workers "
                   "run for %s each, on average.",
                   team->count),
      name, hec_format_duration (busiest->running).text, hec_format_count (team->count).text,
      hec_format_duration (team->running / team->count).text);
  hec_finding_say (finding, _ ("Capabilities are %s idle."),
                   hec_format_percent (100 * use->idle_share).text);
  hec_finding_advise (finding,
                      _ ("Split the work into more and smaller pieces, and let each worker "
                         "take the next when it is free. Each piece has a small cost."));
}

void
hec_find_idle_workers (HecCase *self)
{
  HecUse use = hec_measure_use (self->log, self->range);
  HecThread busiest;

  if (hec_idleness_is_explained (self) || self->log->processes->len > 1 ||
      !hec_log_records_waits (self->log) || use.running < HEC_NOTICEABLE ||
      !hec_find_busiest_thread (self, &busiest))
    return;
  if (self->log->capabilities->len == 1)
    {
      find_one_capability (self, &use, &busiest);
      return;
    }

  if (use.idle_share < HEC_IDLE_SHARE ||
      (double) busiest.running < HEC_IMBALANCE_BUSY * use.running / use.n_running ||
      is_driven_from_outside (self->threads, hec_threads_find (self->threads, busiest.id)))
    return;

  HecThread lead = hec_threads_get (self->whole, hec_threads_find (self->whole, busiest.id));
  Company company = find_company (self, &lead);
  const Team *lazy = find_lazy_team (self, &lead, &company), *peers = &company.peers;

  if (lazy != NULL)
    report_lazy (self, &use, &busiest, lazy);
  else if (peers->count > 0 && (double) peers->running / (double) peers->count <=
                                   HEC_IMBALANCE_STARVED * (double) lead.running)
    report_skew (self, &use, &busiest, peers);
}
