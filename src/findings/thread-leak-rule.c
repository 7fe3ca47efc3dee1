/* Threads leak if those that are still alive at the end were started all through the run. A pool is
 * started at the beginning, and threads that come and go were all started near the end. */
#include "config.h"

#include "findings/rule.h"

#include <glib/gi18n-lib.h>

#define N_PERIODS 5
#define SHUTDOWN_PART 25

/* Each period must have started this part of an even share of them. */
#define LEAST_EVENNESS 0.3

typedef struct
{
  gint64 count;
  guint32 first;
} Group;

/* The runtime ends every thread at exit, and a program may do so just before. Those count as alive.
 */
static HecTime
find_shutdown (const HecCase *self)
{
  return self->gc.end - hec_range_length (self->range) / SHUTDOWN_PART;
}

static gboolean
is_left_over (const HecCase *self, const HecThread *thread)
{
  return !thread->system && thread->creator != HEC_NONE &&
         (!thread->finished || thread->life.to >= find_shutdown (self)) &&
         thread->blocked > hec_range_length (thread->life) / 2;
}

void
hec_find_thread_leak (HecCase *self)
{
  g_autoptr (GHashTable) groups = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  HecRange run = { self->range.from, MAX (self->gc.end, self->range.from + 1) };
  gint64 started[N_PERIODS] = { 0 }, total = 0;
  Group largest = { 0 };

  for (gsize i = 0; hec_threads_skip_to_alive (self->threads, find_shutdown (self), &i); i++)
    {
      HecThread thread = hec_threads_get (self->threads, i);

      if (!is_left_over (self, &thread))
        continue;

      /* Equal labels are one pointer. */
      const char *label = hec_log_thread_label (self->log, thread.id);
      Group *group = g_hash_table_lookup (groups, label);
      if (group == NULL)
        g_hash_table_insert (groups, (gpointer) label,
                             group = g_memdup2 (&(Group){ 0, thread.id }, sizeof *group));
      if (++group->count > largest.count)
        largest = *group;
      started[MIN ((thread.life.from - run.from) / (hec_range_length (run) / N_PERIODS + 1),
                   N_PERIODS - 1)]++;
      total++;
    }

  /* A pool that is started first must not hide a slow leak after it. */
  gint64 later = total - started[0];
  for (guint i = 0; i < N_PERIODS; i++)
    if ((double) started[i] < LEAST_EVENNESS * (double) later / (N_PERIODS - 1))
      return;
  if (later < HEC_LEAKED_THREADS || self->elapsed < HEC_NOTICEABLE)
    return;

  HecFinding *finding = hec_case_add (self, "thread-growth", HEC_CAUSE_THREAD_LEAK, HEC_NONE);
  finding->cost = MAX (HEC_MEMORY_COST, (double) self->gc.own.time / self->elapsed);
  hec_finding_blame (finding, self->log, largest.first);
  hec_finding_say (finding,
                   _ ("Blocked threads pile up: %s are left at the end, and they were started all "
                      "through the run."),
                   hec_format_count (total).text);
  if (finding->subject != NULL && largest.count > total / 2)
    {
      g_autofree char *label = hec_quote (finding->subject);

      hec_finding_say (finding, _ ("%s of them are labelled %s."),
                       hec_format_count (largest.count).text, label);
    }
  hec_finding_advise (finding,
                      _ ("End each thread when the work that it was started for is over."));
  hec_finding_advise_ghc (
      finding, self,
      _ ("withAsync, or bracket with killThread, does that. Until then each keeps "
         "its stack, and all that it refers to, alive."));
}
