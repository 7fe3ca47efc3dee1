#include "config.h"

#include "app/document/worker.h"

typedef struct
{
  HecWorker *worker; /* NULL once the result is unwanted */
  HecDocument *document;
  HecWorkerFuncs funcs;
  GCancellable *cancellable;
  gpointer request;
} Job;

struct HecWorker
{
  HecDocument *document;
  HecWorkerFuncs funcs;
  gpointer owner;
  Job *running;
  gpointer waiting;
};

static void start_waiting (HecWorker *self);

static void
run_in_thread (GTask *task, gpointer source, gpointer task_data, GCancellable *cancellable)
{
  Job *job = task_data;

  g_task_return_pointer (task, job->funcs.run (job->request, job->cancellable), NULL);
}

static void
on_job_done (GObject *source, GAsyncResult *task, gpointer user_data)
{
  g_autofree Job *job = user_data;
  gpointer result = g_task_propagate_pointer (G_TASK (task), NULL);
  HecWorker *self = job->worker;

  if (self != NULL)
    {
      self->running = NULL;
      start_waiting (self);
      if (result != NULL)
        job->funcs.deliver (self->owner, result);
    }

  g_clear_pointer (&result, job->funcs.free_result);
  job->funcs.free_request (job->request);
  g_object_unref (job->cancellable);
  hec_document_end_job (job->document);
  g_object_unref (job->document);
}

static void
start_waiting (HecWorker *self)
{
  if (self->waiting == NULL || self->running != NULL || hec_document_holds_jobs (self->document))
    return;

  Job *job = g_new (Job, 1);
  *job = (Job){ .worker = self,
                .document = g_object_ref (self->document),
                .funcs = self->funcs,
                .cancellable = g_cancellable_new (),
                .request = g_steal_pointer (&self->waiting) };
  self->running = job;
  hec_document_begin_job (self->document);

  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_job_done, job);
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, run_in_thread);
}

void
hec_worker_keep_request (gpointer request)
{
}

HecWorker *
hec_worker_new (HecDocument *document, const HecWorkerFuncs *funcs, gpointer owner)
{
  HecWorker *self = g_new (HecWorker, 1);

  *self = (HecWorker){ .document = g_object_ref (document), .funcs = *funcs, .owner = owner };
  g_signal_connect_swapped (document, "jobs-released", G_CALLBACK (start_waiting), self);
  return self;
}

void
hec_worker_submit_after (HecWorker *self, gpointer request)
{
  g_clear_pointer (&self->waiting, self->funcs.free_request);
  self->waiting = request;
  start_waiting (self);
}

void
hec_worker_submit (HecWorker *self, gpointer request)
{
  if (self->running != NULL)
    g_cancellable_cancel (self->running->cancellable);
  hec_worker_submit_after (self, request);
}

gboolean
hec_worker_is_working (HecWorker *self)
{
  return self->running != NULL || self->waiting != NULL;
}

void
hec_worker_cancel (HecWorker *self)
{
  g_clear_pointer (&self->waiting, self->funcs.free_request);
  if (self->running == NULL)
    return;

  g_cancellable_cancel (self->running->cancellable);
  self->running->worker = NULL;
  self->running = NULL;
}

void
hec_worker_free (HecWorker *self)
{
  hec_worker_cancel (self);
  hec_document_release (&self->document, self);
  g_free (self);
}
