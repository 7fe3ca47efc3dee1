/* A listener hands requests to workers, which all need one table behind one lock. An update sorts
 * the table while it holds the lock, so in a burst the other requests queue up behind it. */
#include "demos/demo.h"

#include <stdlib.h>

#define TABLE_SIZE 20000
#define BODY_SIZE 32768
#define N_REQUESTS 600

typedef struct
{
  uint32_t thread; /* Each request is a thread, and gives its id to its spans. */
  bool is_update;
  guint32 key;
} Request;

typedef struct
{
  unsigned n_workers;
  GAsyncQueue *queues[DEMO_MAX_WORKERS];
  Request requests[N_REQUESTS];
  Request shutdown;
  GMutex table_lock;
  guint32 table[TABLE_SIZE];
} Server;

static int
compare_keys (const void *a, const void *b)
{
  guint32 x = *(const guint32 *) a;
  guint32 y = *(const guint32 *) b;
  return (x > y) - (x < y);
}

/* The way to trace any lock: the thread stops only if it really has to wait. */
static void
lock_traced (GMutex *lock, HecscopeCap *cap, uint32_t thread)
{
  if (g_mutex_trylock (lock))
    return;

  hecscope_thread_stop (cap, thread, HECSCOPE_STOP_LOCK);
  g_mutex_lock (lock);
  hecscope_thread_wake (cap, thread, hecscope_cap_get_number (cap));
  hecscope_thread_run (cap, thread);
}

/* Returns whether the key is in the table. */
static bool
query (Server *self, HecscopeCap *cap, const Request *request)
{
  hecscope_span_start (cap, "query", request->thread);
  lock_traced (&self->table_lock, cap, request->thread);
  if (request->is_update)
    {
      self->table[request->key % TABLE_SIZE] = request->key;
      qsort (self->table, TABLE_SIZE, sizeof *self->table, compare_keys);
    }
  bool found =
      bsearch (&request->key, self->table, TABLE_SIZE, sizeof *self->table, compare_keys) != NULL;
  g_mutex_unlock (&self->table_lock);
  hecscope_span_stop (cap, "query", request->thread);
  return found;
}

static void
respond (HecscopeCap *cap, const Request *request, bool found)
{
  hecscope_span_start (cap, "render", request->thread);
  g_autofree char *body = g_strnfill (BODY_SIZE, (char) ('a' + request->key % 26));
  g_autofree char *tag = g_compute_checksum_for_string (G_CHECKSUM_SHA256, body, BODY_SIZE);
  hecscope_span_stop (cap, "render", request->thread);

  g_autofree char *line = g_strdup_printf ("status %d, tag %.8s", found ? 200 : 404, tag);
  hecscope_message (cap, line);
}

static void
serve (Server *self, HecscopeCap *cap, GAsyncQueue *queue)
{
  const Request *request;
  while ((request = g_async_queue_pop (queue)) != &self->shutdown)
    {
      hecscope_thread_run (cap, request->thread);
      respond (cap, request, query (self, cap, request));
      hecscope_span_stop (cap, "request", request->thread);
      hecscope_thread_stop (cap, request->thread, HECSCOPE_STOP_FINISHED);
    }
}

static void
dispatch (Server *self, HecscopeCap *cap, Request *request, unsigned worker)
{
  request->thread = hecscope_thread_create (cap, request->is_update ? "PUT /item" : "GET /item");

  /* The span begins here and ends on the worker, so it includes the time in the queue. */
  hecscope_span_start (cap, "request", request->thread);
  hecscope_thread_migrate (cap, request->thread, worker + 1);
  g_async_queue_push (self->queues[worker], request);
}

static void
listen_for_requests (Server *self, HecscopeCap *cap)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  uint32_t thread = hecscope_thread_create (cap, "listener");

  hecscope_thread_run (cap, thread);
  for (unsigned i = 0; i < N_REQUESTS; i++)
    {
      bool in_burst = i * 3 / N_REQUESTS == 1;
      if (i % (N_REQUESTS / 3) == 0)
        hecscope_marker (cap, in_burst ? "burst of updates" : "steady load");

      hecscope_thread_stop (cap, thread, HECSCOPE_STOP_SLEEP);
      g_usleep ((gulong) g_rand_int_range (rand, 0, in_burst ? 300 : 1200));
      hecscope_thread_wake (cap, thread, 0);
      hecscope_thread_run (cap, thread);

      self->requests[i].is_update = g_rand_double (rand) < (in_burst ? 0.5 : 0.05);
      self->requests[i].key = g_rand_int (rand) % (2 * TABLE_SIZE);
      dispatch (self, cap, &self->requests[i], i % self->n_workers);
    }
  hecscope_thread_stop (cap, thread, HECSCOPE_STOP_FINISHED);

  for (unsigned i = 0; i < self->n_workers; i++)
    g_async_queue_push (self->queues[i], &self->shutdown);
}

static void
run_worker (HecscopeCap *cap, unsigned index, void *data)
{
  Server *self = data;

  if (index == 0)
    listen_for_requests (self, cap);
  else
    serve (self, cap, self->queues[index - 1]);
}

void
demo_server (HecscopeWriter *log, unsigned n_workers, unsigned n_rounds)
{
  g_autofree Server *self = g_new0 (Server, 1);

  self->n_workers = n_workers;
  g_mutex_init (&self->table_lock);
  for (unsigned i = 0; i < TABLE_SIZE; i++)
    self->table[i] = 2 * i;
  for (unsigned i = 0; i < n_workers; i++)
    self->queues[i] = g_async_queue_new ();

  for (unsigned i = 0; i < n_rounds; i++)
    demo_run_workers (log, n_workers + 1, run_worker, self);

  for (unsigned i = 0; i < n_workers; i++)
    g_async_queue_unref (self->queues[i]);
  g_mutex_clear (&self->table_lock);
}
