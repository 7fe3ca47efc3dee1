/* Mutators update persistent trees on a small shared heap. When it fills, they all stop, and each
 * copies what it can still reach into the other half. Their trees differ in size, so some wait. */
#include "demos/demo.h"

#include <stdatomic.h>

#define SPACE_NODES 0x40000
#define CHUNK_NODES 1024
#define MAX_DEPTH 64 /* So also the most that one update allocates. */
#define N_COLLECTIONS 120

/* All the mutators' keys, twice over for the snapshots, and their chunks fit in one space. */
#define N_KEYS 60000

typedef struct Node
{
  struct Node *left, *right;
  struct Node *forward; /* Its copy, during a collection. */
  unsigned key, count;
} Node;

typedef struct Heap Heap;

typedef struct
{
  _Alignas(128) Heap *heap;
  HecscopeCap *cap;
  Node *next, *limit;    /* What is left of its chunk. */
  Node *tree, *snapshot; /* The roots. */
  uint64_t allocated, copied;
} Mutator;

struct Heap
{
  Mutator mutators[DEMO_MAX_WORKERS];
  unsigned n_mutators;
  unsigned n_rounds;
  Node *space, *other_space;
  atomic_size_t used; /* Nodes handed out as chunks. */
  GMutex request_lock;
  _Atomic (Mutator *) leader; /* Set from a request until the end of its collection. */

  /* A barrier, since macOS has no pthread_barrier_t. */
  GMutex barrier_lock;
  GCond barrier_opened;
  unsigned n_arrived;
  unsigned n_openings;
};

static void
wait_for_all (Heap *heap)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&heap->barrier_lock);
  unsigned opening = heap->n_openings;

  if (++heap->n_arrived == heap->n_mutators)
    {
      heap->n_arrived = 0;
      heap->n_openings++;
      g_cond_broadcast (&heap->barrier_opened);
    }
  while (heap->n_openings == opening)
    g_cond_wait (&heap->barrier_opened, &heap->barrier_lock);
}

static bool
take_chunk (Mutator *self)
{
  size_t start = atomic_fetch_add (&self->heap->used, CHUNK_NODES);
  if (start + CHUNK_NODES > SPACE_NODES)
    return false;

  self->next = self->heap->space + start;
  self->limit = self->next + CHUNK_NODES;
  return true;
}

/* Returns a tree in which @key counts one more. It shares all but one path with @tree. */
static Node *
update (Mutator *self, Node *tree, unsigned key, unsigned depth)
{
  if (depth == MAX_DEPTH)
    return tree;

  Node *node = self->next++;
  self->allocated += sizeof *node;
  *node = tree != NULL ? *tree : (Node){ .key = key };
  if (key < node->key)
    node->left = update (self, node->left, key, depth + 1);
  else if (key > node->key)
    node->right = update (self, node->right, key, depth + 1);
  else
    node->count++;
  return node;
}

static Node *
evacuate (Mutator *self, Node *node)
{
  if (node == NULL || node->forward != NULL)
    return node != NULL ? node->forward : NULL;
  if (self->next == self->limit && !take_chunk (self))
    g_assert_not_reached ();

  Node *copy = self->next++;
  self->copied += sizeof *copy;
  *copy = *node;
  node->forward = copy;
  copy->left = evacuate (self, copy->left);
  copy->right = evacuate (self, copy->right);
  return copy;
}

/* Returns whether this mutator leads the collection, having been the first to ask for it. */
static bool
request_collection (Mutator *self)
{
  g_mutex_lock (&self->heap->request_lock);
  bool is_first = atomic_load (&self->heap->leader) == NULL;
  if (is_first)
    {
      hecscope_gc_request (self->cap, true);
      atomic_store (&self->heap->leader, self);
    }
  g_mutex_unlock (&self->heap->request_lock);
  return is_first;
}

static void
flip_spaces (Heap *heap)
{
  Node *full = heap->space;
  heap->space = heap->other_space;
  heap->other_space = full;
  atomic_store (&heap->used, 0);
}

static void
finish_collection (Mutator *leader)
{
  Heap *heap = leader->heap;
  unsigned n = heap->n_mutators;
  HecscopeGcStats stats = { .threads = n };

  for (unsigned i = 0; i < n; i++)
    {
      stats.copied += heap->mutators[i].copied;
      stats.max_copied = MAX (stats.max_copied, heap->mutators[i].copied);
    }
  if (n > 1)
    stats.balanced_copied = (stats.copied - stats.max_copied) * n / (n - 1);
  stats.slop = atomic_load (&heap->used) * sizeof (Node) - stats.copied;

  hecscope_gc_sync (leader->cap);
  hecscope_gc_stats (leader->cap, &stats);
  hecscope_gc_end (leader->cap);
  hecscope_heap_live (leader->cap, stats.copied);
  hecscope_heap_size (leader->cap, sizeof (Node) * SPACE_NODES * 2);
  atomic_store (&heap->leader, NULL);
}

static void
collect (Mutator *self)
{
  Heap *heap = self->heap;
  bool leads = request_collection (self);

  /* The leader starts once the world has stopped, so that the wait shows as sync time. */
  if (!leads)
    hecscope_gc_start (self->cap);
  wait_for_all (heap);
  if (leads)
    {
      hecscope_gc_start (self->cap);
      flip_spaces (heap);
    }
  wait_for_all (heap);

  hecscope_gc_phase (self->cap, HECSCOPE_GC_WORKING);
  self->next = self->limit = NULL;
  self->copied = 0;
  self->tree = evacuate (self, self->tree);
  self->snapshot = evacuate (self, self->snapshot);
  hecscope_gc_phase (self->cap, HECSCOPE_GC_IDLE);
  wait_for_all (heap);

  hecscope_gc_phase (self->cap, HECSCOPE_GC_DONE);
  hecscope_heap_allocated (self->cap, self->allocated);
  if (leads)
    finish_collection (self);
  wait_for_all (heap);
  if (!leads)
    hecscope_gc_end (self->cap);
}

/* Updates the tree until the heap is full or another mutator has found it so. */
static HecscopeStopReason
mutate (Mutator *self, GRand *rand, unsigned n_keys)
{
  while (atomic_load (&self->heap->leader) == NULL)
    {
      if (self->limit - self->next < MAX_DEPTH && !take_chunk (self))
        return HECSCOPE_STOP_HEAP_OVERFLOW;
      self->tree = update (self, self->tree, g_rand_int (rand) % n_keys, 0);
    }
  return HECSCOPE_STOP_YIELDING;
}

static void
run_mutator (HecscopeCap *cap, unsigned index, void *data)
{
  Heap *heap = data;
  Mutator *self = &heap->mutators[index];
  unsigned n_keys = 2 * N_KEYS * (index + 1) / (heap->n_mutators * (heap->n_mutators + 1));
  g_autoptr (GRand) rand = g_rand_new_with_seed (index);
  g_autofree char *label = g_strdup_printf ("mutator of %u keys", n_keys);
  uint32_t thread = hecscope_thread_create (cap, label);

  *self = (Mutator){ .heap = heap, .cap = cap };
  for (uint64_t step = 0; step < (uint64_t) N_COLLECTIONS * heap->n_rounds; step++)
    {
      unsigned i = step % N_COLLECTIONS;

      hecscope_thread_run (cap, thread);
      if (i == N_COLLECTIONS / 3 || i == N_COLLECTIONS * 2 / 3)
        {
          /* Holding on to an old version doubles the live data, and the pauses with it. */
          self->snapshot = self->snapshot == NULL ? self->tree : NULL;
          if (index == 0)
            hecscope_marker (cap, i == N_COLLECTIONS / 3 ? "take snapshots" : "drop snapshots");
        }
      hecscope_thread_stop (cap, thread, mutate (self, rand, n_keys));
      collect (self);
    }
  hecscope_thread_run (cap, thread);
  hecscope_thread_stop (cap, thread, HECSCOPE_STOP_FINISHED);
}

void
demo_collector (HecscopeWriter *log, unsigned n_workers, unsigned n_rounds)
{
  g_autofree Node *nodes = g_new (Node, (size_t) SPACE_NODES * 2);
  Heap heap = { .n_mutators = n_workers,
                .n_rounds = n_rounds,
                .space = nodes,
                .other_space = nodes + SPACE_NODES };

  g_mutex_init (&heap.request_lock);
  g_mutex_init (&heap.barrier_lock);
  g_cond_init (&heap.barrier_opened);
  hecscope_heap_info (log, 1, sizeof (Node) * SPACE_NODES * 2,
                      sizeof (Node) * SPACE_NODES / n_workers);

  demo_run_workers (log, n_workers, run_mutator, &heap);

  g_cond_clear (&heap.barrier_opened);
  g_mutex_clear (&heap.barrier_lock);
  g_mutex_clear (&heap.request_lock);
}
