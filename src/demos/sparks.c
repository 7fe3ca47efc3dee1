/* A work-stealing scheduler counts the ways to place N queens.
 *
 * As in GHC, a spark only offers work. Its parent does the work itself unless another worker got
 * there first, and the spark left behind in the pool fizzles. */
#include "demos/demo.h"

#include <stdatomic.h>

#define SPARK_DEPTH 3
#define POOL_CAPACITY 1024
#define IDLE_SLEEP_US 50

/* The squares of the next row that are taken or attacked, a bit each. */
typedef struct
{
  unsigned all, columns, left, right, depth;
} Board;

typedef struct
{
  Board board;
  _Atomic uint32_t owner; /* The thread that has claimed it, or 0. */
  atomic_bool done;
  uint64_t solutions;
} Spark;

typedef struct Scheduler Scheduler;

typedef struct
{
  Scheduler *scheduler;
  HecscopeCap *cap;
  unsigned index;
  HecscopeSparkCounters counters;
  GPtrArray *sparks; /* Owns those made here, as a pool can outlast their parent. */
  GAsyncQueue *pool;
} Worker;

struct Scheduler
{
  Worker workers[DEMO_MAX_WORKERS];
  unsigned n_workers;
  unsigned n_rounds;
  atomic_bool finished;
};

static unsigned
free_squares (Board board)
{
  return board.all & ~(board.columns | board.left | board.right);
}

/* Puts a queen on the lowest of @squares. */
static Board
place (Board board, unsigned squares)
{
  unsigned queen = squares & -squares;
  return (Board){ board.all, board.columns | queen, (board.left | queen) << 1,
                  (board.right | queen) >> 1, board.depth + 1 };
}

static uint64_t
count_alone (Board board)
{
  uint64_t solutions = board.columns == board.all;
  for (unsigned squares = free_squares (board); squares != 0; squares &= squares - 1)
    solutions += count_alone (place (board, squares));
  return solutions;
}

static void
sample_counters (Worker *self)
{
  self->counters.remaining = (uint64_t) g_async_queue_length (self->pool);
  hecscope_spark_counters (self->cap, &self->counters);
}

static Spark *
offer (Worker *self, Board board)
{
  Spark *spark = g_new0 (Spark, 1);
  spark->board = board;
  g_ptr_array_add (self->sparks, spark);

  if (g_async_queue_length (self->pool) >= POOL_CAPACITY)
    {
      hecscope_spark (self->cap, HECSCOPE_SPARK_OVERFLOWED);
      self->counters.overflowed++;
      return spark;
    }

  hecscope_spark (self->cap, HECSCOPE_SPARK_CREATED);
  self->counters.created++;
  g_async_queue_push (self->pool, spark);
  return spark;
}

/* Returns the oldest spark in the pool of @victim that is still worth running, or NULL. */
static Spark *
take (Worker *self, Worker *victim)
{
  Spark *spark;
  while ((spark = g_async_queue_try_pop (victim->pool)) != NULL && atomic_load (&spark->owner) != 0)
    {
      hecscope_spark (self->cap, HECSCOPE_SPARK_FIZZLED);
      self->counters.fizzled++;
    }
  return spark;
}

static uint64_t count (Worker *self, uint32_t thread, Board board);

/* Returns false if another thread has claimed @spark. */
static bool
evaluate (Worker *self, uint32_t thread, Spark *spark)
{
  if (!atomic_compare_exchange_strong (&spark->owner, &(uint32_t){ 0 }, thread))
    return false;

  spark->solutions = count (self, thread, spark->board);
  atomic_store (&spark->done, true);
  return true;
}

/* Runs one spark in a new thread, from this worker's pool or another's; or naps if there is none.
 */
static void
schedule (Worker *self)
{
  Scheduler *scheduler = self->scheduler;

  for (unsigned i = 0; i < scheduler->n_workers; i++)
    {
      Worker *victim = &scheduler->workers[(self->index + i) % scheduler->n_workers];
      Spark *spark = take (self, victim);
      if (spark == NULL)
        continue;

      uint32_t thread = hecscope_thread_create (self->cap, "spark evaluator");
      hecscope_spark_thread (self->cap, thread);
      hecscope_thread_run (self->cap, thread);
      if (victim == self)
        hecscope_spark (self->cap, HECSCOPE_SPARK_RUN);
      else
        hecscope_spark_steal (self->cap, victim->index);
      self->counters.converted++;

      evaluate (self, thread, spark);
      hecscope_thread_stop (self->cap, thread, HECSCOPE_STOP_FINISHED);
      sample_counters (self);
      return;
    }
  g_usleep (IDLE_SLEEP_US);
}

/* While @thread waits for a stolen spark, its worker finds other work. */
static uint64_t
demand (Worker *self, uint32_t thread, Spark *spark)
{
  if (!evaluate (self, thread, spark) && !atomic_load (&spark->done))
    {
      hecscope_thread_block_on (self->cap, thread, atomic_load (&spark->owner));
      while (!atomic_load (&spark->done))
        schedule (self);
      hecscope_thread_wake (self->cap, thread, self->index);
      hecscope_thread_run (self->cap, thread);
    }
  return spark->solutions;
}

static uint64_t
count (Worker *self, uint32_t thread, Board board)
{
  if (board.depth >= SPARK_DEPTH)
    return count_alone (board);

  Spark *children[sizeof board.all * CHAR_BIT];
  unsigned n = 0;
  for (unsigned squares = free_squares (board); squares != 0; squares &= squares - 1)
    children[n++] = offer (self, place (board, squares));
  sample_counters (self);

  /* Newest first, as thieves take the oldest. */
  uint64_t solutions = 0;
  while (n > 0)
    solutions += demand (self, thread, children[--n]);
  return solutions;
}

static void
solve (Worker *self, uint32_t thread, unsigned queens, bool parallel)
{
  g_autofree char *phase =
      g_strdup_printf ("%u queens, %s", queens, parallel ? "parallel" : "sequential");
  Board empty = { .all = (1U << queens) - 1 };

  hecscope_marker (self->cap, phase);
  hecscope_span_start (self->cap, "solve", queens);
  uint64_t solutions = parallel ? count (self, thread, empty) : count_alone (empty);
  hecscope_span_stop (self->cap, "solve", queens);

  g_autofree char *answer =
      g_strdup_printf ("%u queens: %" G_GUINT64_FORMAT " solutions", queens, solutions);
  hecscope_message (self->cap, answer);
}

static void
run_worker (HecscopeCap *cap, unsigned index, void *data)
{
  Scheduler *scheduler = data;
  Worker *self = &scheduler->workers[index];

  self->cap = cap;
  sample_counters (self);
  if (index == 0)
    {
      uint32_t thread = hecscope_thread_create (cap, "main");
      hecscope_thread_run (cap, thread);
      for (unsigned i = 0; i < scheduler->n_rounds; i++)
        {
          solve (self, thread, 12, true);
          solve (self, thread, 13, false);
          solve (self, thread, 14, true);
        }
      hecscope_thread_stop (cap, thread, HECSCOPE_STOP_FINISHED);
      atomic_store (&scheduler->finished, true);
    }
  while (!atomic_load (&scheduler->finished))
    schedule (self);
}

void
demo_sparks (HecscopeWriter *log, unsigned n_workers, unsigned n_rounds)
{
  Scheduler scheduler = { .n_workers = n_workers, .n_rounds = n_rounds };

  for (unsigned i = 0; i < n_workers; i++)
    scheduler.workers[i] = (Worker){ .scheduler = &scheduler,
                                     .index = i,
                                     .sparks = g_ptr_array_new_with_free_func (g_free),
                                     .pool = g_async_queue_new () };

  demo_run_workers (log, n_workers, run_worker, &scheduler);

  /* The last samples are taken once the pools are still, so that their sum balances. */
  for (unsigned i = 0; i < n_workers; i++)
    {
      sample_counters (&scheduler.workers[i]);
      g_async_queue_unref (scheduler.workers[i].pool);
      g_ptr_array_unref (scheduler.workers[i].sparks);
    }
}
