#include "config.h"

#include "eventlog/parallel.h"

#define MAX_THREADS 16

typedef struct
{
  HecJobFunc func;
  gpointer user_data;
  guint n_jobs;
  gint next;
} Jobs;

static gpointer
work (gpointer data)
{
  Jobs *jobs = data;

  for (guint job; (job = g_atomic_int_add (&jobs->next, 1)) < jobs->n_jobs;)
    jobs->func (job, jobs->user_data);
  return NULL;
}

void
hec_parallel_for (guint n_jobs, HecJobFunc func, gpointer user_data)
{
  Jobs jobs = { func, user_data, n_jobs };
  guint n_threads = MIN (MIN (n_jobs, g_get_num_processors ()), MAX_THREADS);
  GThread *threads[MAX_THREADS] = { NULL };

  /* The jobs of a thread that cannot be started fall to the others. */
  for (guint i = 1; i < n_threads; i++)
    threads[i] = g_thread_try_new ("hecscope-job", work, &jobs, NULL);
  work (&jobs);
  for (guint i = 1; i < n_threads; i++)
    if (threads[i] != NULL)
      g_thread_join (threads[i]);
}
