#include "config.h"

#include "events/validate/simulation.h"

#include "eventlog/merge.h"
#include "events/text/formatter.h"

#include <glib/gi18n-lib.h>

#define TASK_INPUTS (HEC_INPUT_TASK_CREATE | HEC_INPUT_TASK_MIGRATE | HEC_INPUT_TASK_DELETE)
#define NEEDS_CAPABILITY (HEC_INPUT_CREATE | HEC_INPUT_RUN | HEC_INPUT_STOP | HEC_INPUT_MIGRATE)
#define IDS_PER_WORD (8 * sizeof (gsize))

static const HecInput inputs_by_kind[HEC_N_EVENT_KINDS] = {
  [HEC_EVENT_CREATE_THREAD] = HEC_INPUT_CREATE,
  [HEC_EVENT_RUN_THREAD] = HEC_INPUT_RUN,
  [HEC_EVENT_STOP_THREAD] = HEC_INPUT_STOP,
  [HEC_EVENT_THREAD_WAKEUP] = HEC_INPUT_WAKE,
  [HEC_EVENT_MIGRATE_THREAD] = HEC_INPUT_MIGRATE,
  [HEC_EVENT_CREATE_SPARK_THREAD] = HEC_INPUT_SPARK_THREAD,
  [HEC_EVENT_RUN_SPARK] = HEC_INPUT_SPARK,
  [HEC_EVENT_STEAL_SPARK] = HEC_INPUT_SPARK,
  [HEC_EVENT_SPARK_RUN] = HEC_INPUT_SPARK,
  [HEC_EVENT_SPARK_STEAL] = HEC_INPUT_SPARK,
  [HEC_EVENT_TASK_CREATE] = HEC_INPUT_TASK_CREATE,
  [HEC_EVENT_TASK_MIGRATE] = HEC_INPUT_TASK_MIGRATE,
  [HEC_EVENT_TASK_DELETE] = HEC_INPUT_TASK_DELETE,
};

typedef struct
{
  HecVerdict *verdict;
  HecInput inputs;            /* Those that it watches; none once it has stopped. */
  GHashTable *subjects;       /* HecSubject by id, but for the absent and the finished */
  GHashTable *finished;       /* Words of bits, by a thread's id divided by their size. */
  GHashTable *kernel_threads; /* HecSubject by its kernel thread */
  HecSubject **running;       /* By stream. */
} Simulation;

void
hec_verdict_clear (HecVerdict *self)
{
  g_clear_pointer (&self->message, g_free);
  g_clear_pointer (&self->line, g_free);
}

static void
simulation_init (Simulation *self, HecVerdict *verdict, const HecReader *reader)
{
  *self = (Simulation){
    .verdict = verdict,
    .subjects = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, g_free),
    .finished = g_hash_table_new (NULL, NULL),
    .kernel_threads = g_hash_table_new (g_int64_hash, g_int64_equal),
    .running = g_new0 (HecSubject *, reader->streams->len),
  };
  for (const HecRule *rule = verdict->machine->rules; rule->inputs != 0; rule++)
    self->inputs |= rule->inputs;
}

static void
simulation_clear (Simulation *self)
{
  g_hash_table_unref (self->subjects);
  g_hash_table_unref (self->finished);
  g_hash_table_unref (self->kernel_threads);
  g_free (self->running);
}

/* Returns: what @event is to a machine, or 0 */
static HecInput
classify (const HecEvent *event)
{
  if (event->kind == HEC_EVENT_THREAD_WAKEUP &&
      HEC_READ (event, THREAD_WAKEUP, other_capability) != event->capability)
    return 0;
  if (event->kind != HEC_EVENT_STOP_THREAD)
    return inputs_by_kind[event->kind];

  switch (hec_event_stop_reason (event))
    {
    case HEC_STOP_HEAP_OVERFLOW:
    case HEC_STOP_STACK_OVERFLOW:
    case HEC_STOP_FOREIGN_CALL:
      return HEC_INPUT_REQUEUE;
    case HEC_STOP_FINISHED:
      return HEC_INPUT_FINISH;
    default:
      return HEC_INPUT_BLOCK;
    }
}

static gsize
get_finished_word (Simulation *self, guint64 id)
{
  return GPOINTER_TO_SIZE (
      g_hash_table_lookup (self->finished, GSIZE_TO_POINTER (id / IDS_PER_WORD)));
}

/* Returns: (nullable): whom @event is about; @stranger, filled in, if no record is kept of it */
static HecSubject *
find_subject (Simulation *self, const HecEvent *event, HecInput input, HecSubject *stranger)
{
  HecSubject *subject = self->running[event->capability + 1];
  guint64 id;

  if (input == HEC_INPUT_SPARK)
    return subject;

  id = input & TASK_INPUTS ? HEC_READ (event, TASK_CREATE, task) : hec_event_thread (event);
  if (subject == NULL || subject->id != id)
    subject = g_hash_table_lookup (self->subjects, &id);
  if (subject != NULL)
    return subject;

  *stranger = (HecSubject){ id, HEC_SUBJECT_ABSENT, HEC_NONE };
  if (get_finished_word (self, id) >> id % IDS_PER_WORD & 1)
    stranger->state = HEC_SUBJECT_FINISHED;
  return stranger;
}

static const HecRule *
find_rule (const HecMachine *machine, HecSubjectState state, HecInput input)
{
  for (const HecRule *rule = machine->rules; rule->inputs != 0; rule++)
    if (rule->from == state && (rule->inputs & input) != 0)
      return rule;
  return NULL;
}

/* Returns: (transfer full) (nullable): why @rule, which may be %NULL, does not let @event through
 */
static char *
find_objection (Simulation *self,
                const HecRule *rule,
                const HecEvent *event,
                HecInput input,
                const HecSubject *subject)
{
  const HecSubject *running = self->running[event->capability + 1];

  if (event->capability == HEC_NONE && (input & NEEDS_CAPABILITY) != 0)
    return g_strdup (_ ("The event has no capability"));
  if (rule == NULL && subject->state == HEC_SUBJECT_ABSENT)
    return g_strdup (_ ("The event that should come before this one is missing"));
  if (rule == NULL)
    return g_strdup (_ ("The event is not allowed in this state"));

  if (rule->guard == HEC_GUARD_CAPABILITY_FREE && running != NULL)
    return g_strdup_printf (_ ("Capability %d is still running thread %u"), event->capability,
                            (guint) running->id);
  if (rule->guard == HEC_GUARD_ON_OLD_CAPABILITY &&
      subject->capability != HEC_READ (event, TASK_MIGRATE, old_capability))
    return g_strdup_printf (_ ("The task is on capability %d"), subject->capability);
  if (rule->guard == HEC_GUARD_KERNEL_THREAD_FREE &&
      g_hash_table_contains (self->kernel_threads,
                             &(guint64){ HEC_READ (event, TASK_CREATE, kernel_thread) }))
    return g_strdup (_ ("The kernel thread belongs to another task"));
  return NULL;
}

static void
record_violation (Simulation *self, const HecEvent *event, const HecSubject *subject)
{
  g_autoptr (HecFormatter) formatter = hec_formatter_new (TRUE);
  GString *line = g_string_new (NULL);

  hec_formatter_line (formatter, event, line);
  self->verdict->line = g_string_free (line, FALSE);
  self->verdict->time = event->time;
  self->verdict->offset = event->offset;
  self->verdict->subject = subject->id;
  self->verdict->state = subject->state;
  self->inputs = 0;
}

static gboolean
holds_capability (HecSubjectState state)
{
  return state == HEC_SUBJECT_RUNNING || state == HEC_SUBJECT_STARTED ||
         state == HEC_SUBJECT_WORKING;
}

static void
forget (Simulation *self, HecSubject *subject, HecInput input, HecSubjectState to)
{
  guint64 id = subject->id;

  if (to == HEC_SUBJECT_FINISHED)
    g_hash_table_insert (
        self->finished, GSIZE_TO_POINTER (id / IDS_PER_WORD),
        GSIZE_TO_POINTER (get_finished_word (self, id) | (gsize) 1 << id % IDS_PER_WORD));
  if (input == HEC_INPUT_TASK_DELETE)
    g_hash_table_remove (self->kernel_threads, &subject->kernel_thread);
  g_hash_table_remove (self->subjects, &id);
}

static void
update (Simulation *self,
        HecSubject *subject,
        const HecEvent *event,
        HecInput input,
        const HecRule *rule)
{
  if (subject->state == HEC_SUBJECT_PAUSED)
    subject->spark_paused += event->time - subject->since;
  subject->since = event->time;
  subject->state = rule->to;

  if (input == HEC_INPUT_SPARK)
    {
      subject->n_sparks++;
      subject->spark_start = event->time;
      subject->spark_paused = 0;
    }
  if (rule->guard == HEC_GUARD_KERNEL_THREAD_FREE)
    {
      subject->kernel_thread = HEC_READ (event, TASK_CREATE, kernel_thread);
      g_hash_table_insert (self->kernel_threads, &subject->kernel_thread, subject);
    }

  if (input & TASK_INPUTS)
    subject->capability = hec_event_task_capability (event);
  else
    subject->capability = event->capability;
  if (holds_capability (rule->to))
    self->running[event->capability + 1] = subject;
}

/* Returns: what @func does */
static gboolean
step (Simulation *self,
      const HecEvent *event,
      HecInput input,
      HecTransitionFunc func,
      gpointer user_data)
{
  HecSubject stranger, *subject = find_subject (self, event, input, &stranger);
  const HecRule *rule;

  if (subject == NULL)
    return TRUE;
  rule = find_rule (self->verdict->machine, subject->state, input);
  self->verdict->message = find_objection (self, rule, event, input, subject);
  if (self->verdict->message != NULL)
    {
      record_violation (self, event, subject);
      return TRUE;
    }
  if (subject == &stranger && rule->to == HEC_SUBJECT_ABSENT)
    return TRUE;

  self->verdict->n_transitions++;
  if (func != NULL && !func (&(HecTransition){ event, input, subject, rule->to }, user_data))
    return FALSE;

  if (subject == &stranger)
    {
      subject = g_memdup2 (&stranger, sizeof stranger);
      g_hash_table_insert (self->subjects, &subject->id, subject);
    }
  if (holds_capability (subject->state))
    self->running[subject->capability + 1] = NULL;
  if (rule->to == HEC_SUBJECT_ABSENT || rule->to == HEC_SUBJECT_FINISHED)
    forget (self, subject, input, rule->to);
  else
    update (self, subject, event, input, rule);
  return TRUE;
}

static void
run (Simulation *simulations, guint n, HecMerge *merge, HecTransitionFunc func, gpointer user_data)
{
  HecInput watched = ~0;

  for (const HecEvent *event; watched != 0 && (event = hec_merge_next (merge)) != NULL;)
    {
      HecInput input = classify (event);

      watched = 0;
      for (Simulation *self = simulations; self < simulations + n; self++)
        {
          if ((self->inputs & input) != 0 && !step (self, event, input, func, user_data))
            return;
          watched |= self->inputs;
        }
    }
}

gboolean
hec_simulate (const HecLog *log,
              HecVerdict *verdicts,
              guint n_verdicts,
              HecTransitionFunc func,
              gpointer user_data,
              HecMonitor *monitor,
              GError **error)
{
  g_autofree Simulation *simulations = g_new (Simulation, n_verdicts);
  HecSelection selection;

  hec_selection_init_kinds (&selection, NULL, 0);
  for (guint i = 0; i < n_verdicts; i++)
    {
      simulation_init (&simulations[i], &verdicts[i], log->reader);
      for (guint kind = 0; kind < HEC_N_EVENT_KINDS; kind++)
        selection.kinds[kind] |= (inputs_by_kind[kind] & simulations[i].inputs) != 0;
    }

  g_autoptr (HecMerge) merge = hec_merge_new (log->reader, &selection, monitor);
  run (simulations, n_verdicts, merge, func, user_data);
  for (guint i = 0; i < n_verdicts; i++)
    simulation_clear (&simulations[i]);
  return hec_merge_check (merge, error);
}
