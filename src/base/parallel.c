#include "config.h"

#include "base/parallel.h"

#include <sched.h>

#define MAX_THREADS 16

/* Counted by reference, since a thread that starts after the last job is not waited for. */
typedef struct
{
  HecJobFunc func;
  gpointer user_data;
  guint n_jobs;
  gint next;

  GMutex lock;
  GCond finished;
  guint n_done;
} Jobs;

static void
jobs_clear (gpointer data)
{
  Jobs *jobs = data;

  g_mutex_clear (&jobs->lock);
  g_cond_clear (&jobs->finished);
}

static void
work (Jobs *jobs)
{
  guint n_done = 0;

  for (guint job; (job = g_atomic_int_add (&jobs->next, 1)) < jobs->n_jobs; n_done++)
    jobs->func (job, jobs->user_data);

  g_mutex_lock (&jobs->lock);
  jobs->n_done += n_done;
  g_cond_signal (&jobs->finished);
  g_mutex_unlock (&jobs->lock);
}

static gpointer
help (gpointer jobs)
{
  work (jobs);
  g_atomic_rc_box_release_full (jobs, jobs_clear);
  return NULL;
}

/* g_get_num_processors() counts those that taskset or a container rules out, too. */
static guint
count_processors (void)
{
  cpu_set_t allowed;

  return sched_getaffinity (0, sizeof allowed, &allowed) == 0 ? (guint) CPU_COUNT (&allowed)
                                                              : g_get_num_processors ();
}

void
hec_parallel_for (guint n_jobs, HecJobFunc func, gpointer user_data)
{
  Jobs *jobs = g_atomic_rc_box_new (Jobs);
  guint n_threads = n_jobs > 1 ? MIN (count_processors (), MIN (n_jobs, MAX_THREADS)) : 1;

  *jobs = (Jobs){ func, user_data, n_jobs };
  g_mutex_init (&jobs->lock);
  g_cond_init (&jobs->finished);

  /* The jobs of a thread that cannot be started fall to the others. */
  for (guint i = 1; i < n_threads; i++)
    {
      GThread *thread =
          g_thread_try_new ("hecscope-job", help, g_atomic_rc_box_acquire (jobs), NULL);

      if (thread != NULL)
        g_thread_unref (thread);
      else
        g_atomic_rc_box_release (jobs);
    }
  work (jobs);

  g_mutex_lock (&jobs->lock);
  while (jobs->n_done < n_jobs)
    g_cond_wait (&jobs->finished, &jobs->lock);
  g_mutex_unlock (&jobs->lock);
  g_atomic_rc_box_release_full (jobs, jobs_clear);
}
