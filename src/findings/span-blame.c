/* Each step of a critical path is put down to a cause, and the cause with the most time wins.
 *
 * The hard part is a span that was blocked behind another thread, since a lock and a worker's queue
 * are both MVars. They differ in who does the waking. A lock is passed from one waiting span to the
 * next, and a typical span does not wait for it at all. A worker answers every span itself, slow or
 * not, and the span has woken it first with a request. */
#include "config.h"

#include "findings/span-blame.h"

/* Less of their time than this, and the cause is not named. */
#define LEAST_SHARE 0.4

/* The time put down to one cause and one culprit. */
typedef struct
{
  HecTime time;
  HecPathStep longest;
  guint path; /* The index of the path that has @longest. */
} Culprit;

typedef struct
{
  HecCase *about;
  GPtrArray *paths;
  GArray *spans; /* The index of each path's span. */
  HecTime total;
  HecTime times[HEC_N_CAUSES];
  GHashTable *culprits[HEC_N_CAUSES]; /* Culprit, by name */
} Tally;

static void
explain (Tally *self, HecPathFinder *finder, const GArray *indices)
{
  for (guint i = 0; i < indices->len && self->about->error == NULL; i++)
    {
      guint index = g_array_index (indices, guint, i);
      HecPath *path = hec_path_of_span (finder, index, self->about->monitor, &self->about->error);

      if (path != NULL)
        {
          g_ptr_array_add (self->paths, path);
          g_array_append_val (self->spans, index);
        }
    }
}

static HecCause
judge_pause (const HecCase *about, const HecPathStep *step)
{
  const HecCollection *collection = hec_log_collection (about->log, step->pause);
  HecTrigger trigger = hec_triggers_get (about->gc.triggers, collection, NULL);

  if (step->range.to <= collection->start)
    return step->thread != HEC_NONE && collection->start - collection->request >= HEC_FELT_PAUSE
               ? HEC_CAUSE_NO_YIELD
               : HEC_CAUSE_UNKNOWN;
  if (trigger == HEC_TRIGGER_IDLE || trigger == HEC_TRIGGER_FORCED)
    return trigger == HEC_TRIGGER_IDLE ? HEC_CAUSE_IDLE_GC : HEC_CAUSE_FORCED_GC;
  if (trigger == HEC_TRIGGER_CENSUS || trigger == HEC_TRIGGER_EXIT)
    return HEC_CAUSE_UNKNOWN;
  if (hec_collection_is_slow (collection))
    return hec_case_find (about, HEC_CAUSE_ROOTS) != NULL ? HEC_CAUSE_ROOTS : HEC_CAUSE_UNKNOWN;
  if (hec_collection_is_major (about->log, collection))
    return HEC_CAUSE_LARGE_HEAP;
  return hec_case_find (about, HEC_CAUSE_SMALL_NURSERY) != NULL ? HEC_CAUSE_SMALL_NURSERY
                                                                : HEC_CAUSE_SURVIVAL;
}

/* Any wait behind another thread is counted as HEC_CAUSE_WORKER, until it is known to be a lock. */
static HecCause
judge_step (const HecCase *about, const HecPath *path, const HecPathStep *step)
{
  if (step->state == HEC_PATH_GC)
    return step->pause != HEC_NONE ? judge_pause (about, step) : HEC_CAUSE_UNKNOWN;
  if (step->state == HEC_PATH_UNKNOWN || step->is_unheld ||
      hec_thread_is_system (about->log, (guint32) step->thread))
    return HEC_CAUSE_UNKNOWN;
  if (step->state == HEC_PATH_RUNNABLE)
    return HEC_CAUSE_BUSY_CAPABILITY;
  return step->thread == path->thread ? HEC_CAUSE_OWN_WORK : HEC_CAUSE_WORKER;
}

static void
add_step (Tally *self, guint index, const HecPathStep *step)
{
  const HecPath *path = g_ptr_array_index (self->paths, index);
  HecCause cause = judge_step (self->about, path, step);
  HecTime length = hec_range_length (step->range);
  char *name;

  if (step->span != HEC_NONE)
    name = g_strdup_printf ("%u %s", step->state, hec_spans_get (path->spans, step->span).label);
  else
    name = hec_path_name_step (path, step);
  if (self->culprits[cause] == NULL)
    self->culprits[cause] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  Culprit *culprit = g_hash_table_lookup (self->culprits[cause], name);
  if (culprit == NULL)
    g_hash_table_insert (self->culprits[cause], g_strdup (name), culprit = g_new0 (Culprit, 1));
  g_free (name);
  if (length > hec_range_length (culprit->longest.range))
    *culprit = (Culprit){ culprit->time, *step, index };
  hec_time_add (&culprit->time, length);
  hec_time_add (&self->times[cause], length);
  hec_time_add (&self->total, length);
}

static const Culprit *
find_worst_culprit (GHashTable *culprits)
{
  const Culprit *worst = NULL, *culprit;
  GHashTableIter iter;

  g_hash_table_iter_init (&iter, culprits);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &culprit))
    if (worst == NULL || culprit->time > worst->time)
      worst = culprit;
  return worst;
}

/* Lock or worker */

/* Returns: whether the thread that ended @path's longest wait was in a span with the same label */
static gboolean
is_woken_by_peer (const HecPath *path, guint span)
{
  guint label = hec_spans_get (path->spans, span).label_number;
  const HecPathWait *wait = &path->longest_wait;
  g_autoptr (GArray) open = hec_spans_find_overlapping (path->spans, wait->range);

  for (guint i = 0; i < open->len; i++)
    {
      HecSpan other = hec_spans_get (path->spans, g_array_index (open, guint, i));

      if (other.thread == wait->waker && other.label_number == label)
        return TRUE;
    }
  return FALSE;
}

/* Returns: whether any span has asked the thread @waker, or one with its label, for something, or
 * waits for it as a matter of course */
static gboolean
is_service (const Tally *self, guint n_slow, guint32 waker)
{
  const char *label = hec_log_thread_label (self->about->log, waker);

  for (guint i = 0; i < self->paths->len; i++)
    {
      const HecPathWait *wait = &((HecPath *) g_ptr_array_index (self->paths, i))->longest_wait;

      if (hec_range_length (wait->range) > 0 && (wait->was_asked || i >= n_slow) &&
          (wait->waker == waker ||
           (label != NULL && label == hec_log_thread_label (self->about->log, wait->waker))))
        return TRUE;
    }
  return FALSE;
}

static HecCause
judge_waits (const Tally *self, guint n_slow)
{
  guint n_waits = 0, n_by_peer = 0, n_by_service = 0;

  for (guint i = 0; i < n_slow; i++)
    {
      const HecPath *path = g_ptr_array_index (self->paths, i);
      const HecPathWait *wait = &path->longest_wait;

      if (hec_range_length (wait->range) == 0)
        continue;
      n_waits++;
      if (wait->reason != HEC_STOP_BLACK_HOLE &&
          is_woken_by_peer (path, g_array_index (self->spans, guint, i)))
        n_by_peer++;
      else if (wait->reason == HEC_STOP_BLACK_HOLE || is_service (self, n_slow, wait->waker))
        n_by_service++;
    }
  return 2 * n_by_service > n_waits && 4 * n_by_peer < n_waits ? HEC_CAUSE_WORKER : HEC_CAUSE_LOCK;
}

HecSpanBlame
hec_blame_spans (HecCase *about, HecPathFinder *finder, const GArray *slow, const GArray *typical)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func ((GDestroyNotify) hec_path_unref);
  g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (guint));
  Tally self = { about, paths, spans };
  HecSpanBlame blame = { HEC_CAUSE_UNKNOWN };
  HecCause worst = HEC_CAUSE_UNKNOWN + 1;

  explain (&self, finder, slow);
  for (guint i = 0; i < paths->len; i++)
    {
      const GArray *steps = ((HecPath *) g_ptr_array_index (paths, i))->steps;

      for (guint j = 0; j < steps->len; j++)
        add_step (&self, i, &g_array_index (steps, HecPathStep, j));
    }
  for (guint cause = worst; cause < HEC_N_CAUSES; cause++)
    if (self.times[cause] > self.times[worst])
      worst = cause;

  if (self.times[worst] > 0 && (double) self.times[worst] >= LEAST_SHARE * (double) self.total)
    {
      const Culprit *culprit = find_worst_culprit (self.culprits[worst]);
      guint n_slow = paths->len;

      blame = (HecSpanBlame){ worst, (double) self.times[worst] / (double) self.total,
                              hec_path_ref (g_ptr_array_index (paths, culprit->path)),
                              g_array_index (spans, guint, culprit->path), culprit->longest };
      if (worst == HEC_CAUSE_WORKER)
        {
          explain (&self, finder, typical);
          blame.cause = judge_waits (&self, n_slow);
        }
    }
  for (guint cause = 0; cause < HEC_N_CAUSES; cause++)
    g_clear_pointer (&self.culprits[cause], g_hash_table_unref);
  return blame;
}
