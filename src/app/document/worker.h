/* Background work of which only the latest request matters.
 *
 * A worker runs one job at a time. A new request cancels the running job and replaces any that was
 * waiting, so dragging a selection never builds a queue. Jobs read the document's log, and the
 * document counts them. */
#pragma once

#include "app/document/document.h"

typedef struct
{
  /* Runs on another thread. Returns: (nullable): the result, or %NULL if it was cancelled */
  gpointer (*run) (gpointer request, GCancellable *cancellable);

  /* Runs on the main thread, and borrows @result. A job that was overtaken but finished all the
   * same is delivered too, which keeps the display moving during a drag. */
  void (*deliver) (gpointer owner, gpointer result);

  GDestroyNotify free_request;
  GDestroyNotify free_result;
} HecWorkerFuncs;

/* The @free_result of a job that puts its results in its request, and returns that. */
void hec_worker_keep_request (gpointer request);

typedef struct HecWorker HecWorker;

HecWorker *hec_worker_new (HecDocument *document, const HecWorkerFuncs *funcs, gpointer owner);

/* Takes @request. */
void hec_worker_submit (HecWorker *self, gpointer request);

/* The same, but a job that is running is left to finish first. */
void hec_worker_submit_after (HecWorker *self, gpointer request);

/* Returns: whether a job is running or waiting */
gboolean hec_worker_is_working (HecWorker *self);

/* Nothing submitted so far is delivered after either of these. Neither waits. */
void hec_worker_cancel (HecWorker *self);
void hec_worker_free (HecWorker *self);
