#include "config.h"

#include "app/document/indexer.h"

struct HecIndexer
{
  HecDocument *document;
  HecWorker *worker;
  HecIndexedFunc func;
  gpointer owner;
  HecEventIndex *last; /* Nullable: the last that was delivered since it was cancelled. */
};

typedef struct
{
  HecLog *log;
  HecQuery query;
  gboolean lists_all;
  HecEventIndex *earlier; /* Nullable: one for the same query, from before the log grew. */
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
  g_clear_pointer (&request->earlier, hec_event_index_unref);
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
  HecMonitor monitor = { cancellable };

  if (request->earlier != NULL)
    result->index = hec_event_index_new_after (request->earlier, &monitor, &result->error);
  else if (request->lists_all)
    result->index = hec_event_index_new_of_all (request->log, request->query.selection.range,
                                                &monitor, &result->error);
  else
    result->index = hec_event_index_new (request->log, &request->query, &monitor, &result->error);
  if (g_error_matches (result->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_clear_pointer (&result, result_free);
  return result;
}

static void
deliver (gpointer owner, gpointer data)
{
  HecIndexer *self = owner;
  Result *result = data;

  g_clear_pointer (&self->last, hec_event_index_unref);
  if (result->index != NULL)
    self->last = hec_event_index_ref (result->index);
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
  g_clear_pointer (&self->last, hec_event_index_unref);
  g_free (self);
}

static gboolean
asks_the_same (const HecEventIndex *index, const Request *request)
{
  const HecSelection *a = &hec_event_index_get_query (index)->selection;
  const HecSelection *b = &request->query.selection;

  return hec_event_index_get_log (index) == request->log && a->range.from == b->range.from &&
         a->range.to == b->range.to && memcmp (a->kinds, b->kinds, sizeof a->kinds) == 0;
}

void
hec_indexer_submit (HecIndexer *self, const HecQuery *query, gboolean lists_all)
{
  Request *request = g_new0 (Request, 1);

  request->lists_all = lists_all;
  request->log = hec_log_ref (hec_document_get_log (self->document));
  hec_query_init_copy (&request->query, query);
  if (self->last != NULL && asks_the_same (self->last, request))
    request->earlier = hec_event_index_ref (self->last);
  hec_worker_submit (self->worker, request);
}

void
hec_indexer_cancel (HecIndexer *self)
{
  hec_worker_cancel (self->worker);
  g_clear_pointer (&self->last, hec_event_index_unref);
}
