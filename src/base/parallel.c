#include "config.h"

#include "base/parallel.h"

#include "base/os.h"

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

static void
help (gpointer jobs, gpointer user_data)
{
  work (jobs);
  g_atomic_rc_box_release_full (jobs, jobs_clear);
}

/* The pool has no limit of its own, so a frame's jobs never queue behind those of a long load. Its
 * threads are GLib's shared ones, which wait a while for more work before they end. */
static gpointer
make_pool (gpointer data)
{
  g_thread_pool_set_max_unused_threads (MAX_THREADS);
  return g_thread_pool_new (help, NULL, -1, FALSE, NULL);
}

void
hec_parallel_for (guint n_jobs, HecJobFunc func, gpointer user_data)
{
  static GOnce pool = G_ONCE_INIT;
  Jobs *jobs = g_atomic_rc_box_new (Jobs);
  guint n_threads = n_jobs > 1 ? MIN (hec_count_processors (), MIN (n_jobs, MAX_THREADS)) : 1;

  *jobs = (Jobs){ func, user_data, n_jobs };
  g_mutex_init (&jobs->lock);
  g_cond_init (&jobs->finished);

  /* The caller works too, so the jobs get done even if no thread can be started. */
  for (guint i = 1; i < n_threads; i++)
    g_thread_pool_push (g_once (&pool, make_pool, NULL), g_atomic_rc_box_acquire (jobs), NULL);
  work (jobs);

  g_mutex_lock (&jobs->lock);
  while (jobs->n_done < n_jobs)
    g_cond_wait (&jobs->finished, &jobs->lock);
  g_mutex_unlock (&jobs->lock);
  g_atomic_rc_box_release_full (jobs, jobs_clear);
}
