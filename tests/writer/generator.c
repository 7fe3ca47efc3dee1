/* The run is a series of rounds. In each, every capability in turn is played through its time
 * slices, and then all collect. Capabilities affect each other only from one round to the next,
 * so the log is valid in order of time though it is not made in that order. */
#include "writer/generator.h"

#include "writer/hecscope-writer.h"

#include <errno.h>
#include <glib.h>

#define SLICE_NS 20000
#define MAX_SLICES 100
#define THREADS_PER_CAP 4
#define ROUNDS_PER_PHASE 32 /* Each phase has a marker, a lull and a major collection. */
#define NURSERY_SIZE 0x100000

static const char *const thread_labels[] = {
  "worker", "parser", "logger", "cache", "database", "GET /index", "GET /search", "POST /order"
};
static const char *const span_labels[] = { "request", "query", "render", "compress" };
static const HecscopeStopReason stop_reasons[] = {
  HECSCOPE_STOP_YIELDING,       HECSCOPE_STOP_YIELDING,     HECSCOPE_STOP_YIELDING,
  HECSCOPE_STOP_STACK_OVERFLOW, HECSCOPE_STOP_FOREIGN_CALL, HECSCOPE_STOP_LOCK,
  HECSCOPE_STOP_LOCK,           HECSCOPE_STOP_TRANSACTION
};

typedef struct
{
  uint32_t id; /* 0 for an empty slot. */
  bool blocked;
  const char *span;
} Thread;

typedef struct
{
  HecscopeCap *cap;
  unsigned number;
  Thread threads[THREADS_PER_CAP];
  HecscopeSparkCounters sparks;
  uint64_t old_sparks; /* Those in the pool since an earlier round, which are safe to take. */
  uint64_t allocated;
  uint64_t stopped_at;
} Lane;

typedef struct
{
  const GeneratorOptions *options;
  HecscopeWriter *writer;
  Lane *lanes;
  unsigned n_lanes;
  unsigned n_busy;
  unsigned n_slices;
  uint64_t random;
  uint64_t now;
  GeneratorTotals totals;
} Generator;

/* SplitMix64: GRand would take longer than writing the events. */
static uint32_t
below (Generator *self, uint32_t limit)
{
  uint64_t z = self->random += 0x9E3779B97F4A7C15;
  z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
  z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
  return (uint32_t) (((z >> 32) * limit) >> 32);
}

static bool
one_in (Generator *self, uint32_t n)
{
  return below (self, n) == 0;
}

#define PICK(self, array) ((array)[below (self, G_N_ELEMENTS (array))])

static uint64_t
read_now (void *data)
{
  return ((Generator *) data)->now;
}

static uint32_t
create_thread (Generator *self, Lane *lane, const char *label)
{
  self->totals.threads++;
  return hecscope_thread_create (lane->cap, label);
}

static void
run_until (Generator *self, Lane *lane, uint64_t end)
{
  self->totals.running_ns += end - self->now;
  self->totals.allocated_bytes += (end - self->now) / 2;
  lane->allocated += (end - self->now) / 2;
  self->now = end;
}

static void
play_spark (Generator *self, Lane *lane, Lane *victim, uint64_t end)
{
  uint32_t thread = create_thread (self, lane, NULL);

  hecscope_spark_thread (lane->cap, thread);
  hecscope_thread_run (lane->cap, thread);
  if (victim == lane)
    hecscope_spark (lane->cap, HECSCOPE_SPARK_RUN);
  else
    hecscope_spark_steal (lane->cap, victim->number);
  victim->old_sparks--;
  victim->sparks.remaining--;
  lane->sparks.converted++;
  self->totals.sparks_converted++;
  run_until (self, lane, end);
  hecscope_thread_stop (lane->cap, thread, HECSCOPE_STOP_FINISHED);
}

static void
play_thread (Generator *self, Lane *lane, Thread *thread, uint64_t end)
{
  HecscopeCap *cap = lane->cap;

  if (thread->id == 0)
    thread->id = create_thread (self, lane, one_in (self, 4) ? NULL : PICK (self, thread_labels));
  if (thread->blocked)
    hecscope_thread_wake (cap, thread->id, lane->number);
  hecscope_thread_run (cap, thread->id);
  if (thread->span == NULL && one_in (self, 16))
    {
      thread->span = PICK (self, span_labels);
      hecscope_span_start (cap, thread->span, thread->id);
      self->totals.spans++;
    }
  if (one_in (self, 16))
    {
      hecscope_spark (cap, HECSCOPE_SPARK_CREATED);
      lane->sparks.created++;
      lane->sparks.remaining++;
      self->totals.sparks_created++;
    }

  run_until (self, lane, end);
  bool finishes = one_in (self, 200);
  if (thread->span != NULL && (finishes || one_in (self, 3)))
    hecscope_span_stop (cap, g_steal_pointer (&thread->span), thread->id);

  HecscopeStopReason reason = finishes ? HECSCOPE_STOP_FINISHED : PICK (self, stop_reasons);
  hecscope_thread_stop (cap, thread->id, reason);
  thread->blocked = reason >= HECSCOPE_STOP_LOCK;
  if (finishes)
    thread->id = 0;
}

/* The last slice overruns by @lateness, which keeps the collector waiting. */
static void
play_lane (Generator *self, Lane *lane, uint64_t start, uint64_t lateness, bool in_lull)
{
  for (uint64_t i = 0; i < self->n_slices; i++)
    {
      if (one_in (self, in_lull && lane->number > 0 ? 2 : 20))
        continue;

      uint64_t end = start + (i + 1) * SLICE_NS + (i + 1 == self->n_slices ? lateness : 0);
      Lane *victim = one_in (self, 50) ? &self->lanes[below (self, self->n_busy)] : NULL;
      self->now = start + i * SLICE_NS + 200 + below (self, SLICE_NS / 8);
      if (victim != NULL && victim->old_sparks > 0)
        play_spark (self, lane, victim, end);
      else
        play_thread (self, lane, &PICK (self, lane->threads), end);
    }
  lane->stopped_at = start + (uint64_t) self->n_slices * SLICE_NS + lateness;
}

static void
prune_sparks (Generator *self, Lane *lane)
{
  for (; lane->old_sparks > 0; lane->old_sparks--, lane->sparks.remaining--)
    {
      bool fizzled = one_in (self, 2);
      hecscope_spark (lane->cap, fizzled ? HECSCOPE_SPARK_FIZZLED : HECSCOPE_SPARK_COLLECTED);
      *(fizzled ? &lane->sparks.fizzled : &lane->sparks.collected) += 1;
    }
  lane->old_sparks = lane->sparks.remaining;
}

/* Returns the bytes that @lane copied. */
static uint64_t
play_collector (Generator *self, Lane *lane, uint64_t start, uint32_t length)
{
  uint64_t work = length / 2 + below (self, length / 2);

  self->now = start;
  hecscope_gc_phase (lane->cap, HECSCOPE_GC_WORKING);
  self->now += work;
  hecscope_gc_phase (lane->cap, HECSCOPE_GC_IDLE);
  self->now = start + length;
  hecscope_gc_phase (lane->cap, HECSCOPE_GC_DONE);
  prune_sparks (self, lane);
  hecscope_heap_allocated (lane->cap, lane->allocated);
  hecscope_spark_counters (lane->cap, &lane->sparks);
  return work;
}

static void
collect (Generator *self, Lane *leader, bool major)
{
  unsigned n = self->n_busy;
  HecscopeGcStats stats = { .generation = major, .threads = n, .slop = below (self, 40000) };
  uint32_t length = (self->n_slices * SLICE_NS / 20) * (major ? 20 : 1);
  length += below (self, 2 * length);

  uint64_t start = 0;
  for (unsigned i = 0; i < n; i++)
    start = MAX (start, self->lanes[i].stopped_at + 500);
  self->now = leader->stopped_at;
  hecscope_gc_request (leader->cap, n > 1);

  for (Lane *lane = self->lanes; lane < self->lanes + n; lane++)
    {
      self->now = lane == leader ? start : lane->stopped_at + 100;
      hecscope_gc_start (lane->cap);
      uint64_t copied = play_collector (self, lane, start, length);
      stats.copied += copied;
      stats.max_copied = n > 1 ? MAX (stats.max_copied, copied) : 0;
    }
  if (n > 1)
    stats.balanced_copied = (stats.copied - stats.max_copied) * n / (n - 1);

  hecscope_gc_sync (leader->cap);
  hecscope_gc_stats (leader->cap, &stats);
  self->now += 100;
  for (unsigned i = 0; i < n; i++)
    hecscope_gc_end (self->lanes[i].cap);
  if (major)
    hecscope_heap_live (leader->cap, stats.copied);
  hecscope_heap_size (
      leader->cap, (uint64_t) NURSERY_SIZE *
                       (self->n_lanes + n * (8 + self->totals.collections % ROUNDS_PER_PHASE / 8)));

  self->totals.collections++;
  self->totals.sync_ns += start - leader->stopped_at;
  self->totals.gc_ns += self->now - start;
  self->totals.copied_bytes += stats.copied;
}

static void
migrate (Generator *self)
{
  Lane *from = &self->lanes[below (self, self->n_busy)];
  Lane *to = &self->lanes[below (self, self->n_busy)];
  Thread *a = &PICK (self, from->threads);
  Thread *b = &PICK (self, to->threads);
  if (from == to || a->id == 0 || b->id == 0)
    return;

  hecscope_thread_migrate (from->cap, a->id, to->number);
  hecscope_thread_migrate (to->cap, b->id, from->number);
  Thread moved = *a;
  *a = *b;
  *b = moved;
}

static void
play_round (Generator *self, uint64_t round)
{
  uint64_t start = self->now;
  uint64_t step = round % ROUNDS_PER_PHASE;
  Lane *leader = &self->lanes[below (self, self->n_busy)];

  if (step == 0)
    {
      g_autofree char *phase =
          g_strdup_printf ("phase %" G_GUINT64_FORMAT, round / ROUNDS_PER_PHASE);
      hecscope_marker (self->lanes[0].cap, phase);
    }
  for (Lane *lane = self->lanes; lane < self->lanes + self->n_busy; lane++)
    play_lane (self, lane, start, lane == leader ? 0 : below (self, SLICE_NS / 4),
               step < ROUNDS_PER_PHASE / 4);
  collect (self, leader, step == ROUNDS_PER_PHASE - 1);
  migrate (self);
}

static void
take_census (Generator *self, char **labels, uint64_t census)
{
  hecscope_census_begin (self->writer);
  for (unsigned i = 0; labels[i] != NULL; i++)
    {
      uint64_t words = i == 0 ? 1024 * (census + 1) : 1 + (100000 + below (self, 20000)) / i;
      hecscope_census_label (self->writer, labels[i], 8 * words);
    }
  hecscope_census_end (self->writer);
}

static void
play (Generator *self, uint64_t n_rounds, unsigned n_censuses)
{
  g_auto (GStrv) labels = g_new0 (char *, (size_t) self->options->n_bands + 1);
  for (unsigned i = 0; i < self->options->n_bands; i++)
    labels[i] = g_strdup_printf ("Type%u", i);

  hecscope_heap_info (self->writer, 2, 0, NURSERY_SIZE);
  if (n_censuses > 0)
    hecscope_heap_profile_begin (self->writer, HECSCOPE_BY_TYPE,
                                 n_rounds / n_censuses * self->n_slices * SLICE_NS);

  for (uint64_t round = 0, census = 0;
       round < n_rounds && hecscope_writer_get_error (self->writer) == 0; round++)
    {
      play_round (self, round);
      if (census < (round + 1) * n_censuses / n_rounds)
        take_census (self, labels, census++);
    }
}

static int
generator_init (Generator *self, const GeneratorOptions *options, uint64_t size)
{
  unsigned n = options->n_caps > 0 ? options->n_caps : 4;
  unsigned n_busy = options->one_busy ? 1 : n;

  /* A small log has short rounds, so as to have several phases. */
  uint64_t n_slices = options->n_collections > 0 ? 1 : CLAMP (size / n_busy / 8000, 1, MAX_SLICES);
  *self = (Generator){ options,          hecscope_writer_new (HECSCOPE_NO_PROCESS_EVENTS),
                       g_new0 (Lane, n), n,
                       n_busy,           (unsigned) n_slices,
                       options->seed };
  if (self->writer == NULL)
    return errno;

  hecscope_writer_set_identifier (self->writer, "hecscope-generate");
  hecscope_writer_set_clock (self->writer, read_now, self);
  hecscope_writer_set_buffer_size (self->writer,
                                   n <= 256 ? 0x200000 : 0x10000); /* GHC's, if few. */
  for (unsigned i = 0; i < n; i++)
    {
      self->lanes[i] = (Lane){ hecscope_writer_add_cap (self->writer), i };
      if (self->lanes[i].cap == NULL)
        return errno;
    }
  return 0;
}

static void
generator_clear (Generator *self)
{
  hecscope_writer_close (self->writer);
  g_free (self->lanes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Generator, generator_clear)

static int
count_bytes (const void *bytes, size_t size, void *data)
{
  *(uint64_t *) data += size;
  return 0;
}

/* Rehearses one phase to learn how many rounds make @size bytes. */
static uint64_t
rounds_for_size (const GeneratorOptions *options, uint64_t size)
{
  uint64_t bytes = 0;
  g_auto (Generator) rehearsal = { 0 };
  if (generator_init (&rehearsal, options, size) != 0 ||
      hecscope_writer_start_callback (rehearsal.writer, count_bytes, &bytes) != 0)
    return 1;

  uint64_t overhead = bytes;
  play (&rehearsal, ROUNDS_PER_PHASE, 0);
  hecscope_writer_flush (rehearsal.writer);
  return (size - MIN (size, overhead)) * ROUNDS_PER_PHASE / MAX (bytes - overhead, 1) + 1;
}

int
generator_write (const char *path, const GeneratorOptions *options, GeneratorTotals *totals)
{
  uint64_t size = options->size > 0 ? options->size : 1000000;
  uint64_t n_rounds =
      options->n_collections > 0 ? options->n_collections : rounds_for_size (options, size);

  g_auto (Generator) self = { 0 };
  int error = generator_init (&self, options, size);
  if (error == 0)
    error = hecscope_writer_start_path (self.writer, path);
  if (error != 0)
    return error;

  play (&self, MAX (n_rounds, options->n_censuses), options->n_censuses);
  error = hecscope_writer_stop (self.writer);
  self.totals.events = hecscope_writer_get_written (self.writer);
  self.totals.end_ns = self.now;
  if (totals != NULL)
    *totals = self.totals;
  return error;
}
