#include "config.h"

#include "app/document/indexer.h"

struct HecIndexer
{
  HecDocument *document;
  HecWorker *worker;
  HecIndexedFunc func;
  gpointer owner;
};

typedef struct
{
  HecLog *log;
  HecQuery query;
} Request;

typedef struct
{
  HecEventIndex *index;
  GError *error;
} Result;

static void
request_free (gpointer data)
{
  Request *request = data;

  hec_log_unref (request->log);
  hec_query_clear (&request->query);
  g_free (request);
}

static void
result_free (gpointer data)
{
  Result *result = data;

  g_clear_pointer (&result->index, hec_event_index_unref);
  g_clear_error (&result->error);
  g_free (result);
}

static gpointer
run (gpointer data, GCancellable *cancellable)
{
  Request *request = data;
  Result *result = g_new0 (Result, 1);

  result->index = hec_event_index_new (request->log, &request->query, &(HecMonitor){ cancellable },
                                       &result->error);
  if (g_error_matches (result->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_clear_pointer (&result, result_free);
  return result;
}

static void
deliver (gpointer owner, gpointer data)
{
  HecIndexer *self = owner;
  Result *result = data;

  self->func (self->owner, result->index, result->error);
}

HecIndexer *
hec_indexer_new (HecDocument *document, HecIndexedFunc func, gpointer owner)
{
  static const HecWorkerFuncs funcs = { run, deliver, request_free, result_free };
  HecIndexer *self = g_new (HecIndexer, 1);

  *self = (HecIndexer){ document, hec_worker_new (document, &funcs, self), func, owner };
  return self;
}

void
hec_indexer_free (HecIndexer *self)
{
  hec_worker_free (self->worker);
  g_free (self);
}

void
hec_indexer_submit (HecIndexer *self, const HecQuery *query)
{
  Request *request = g_new (Request, 1);

  request->log = hec_log_ref (hec_document_get_log (self->document));
  hec_query_init_copy (&request->query, query);
  hec_worker_submit (self->worker, request);
}

void
hec_indexer_cancel (HecIndexer *self)
{
  hec_worker_cancel (self->worker);
}
