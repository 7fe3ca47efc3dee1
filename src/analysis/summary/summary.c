#include "config.h"

#include "analysis/summary/summary.h"

#include "analysis/gc/pauses.h"
#include "model/counters.h"
#include "model/reading.h"

/* No runtime has more, so a damaged count lists no endless empty generations. */
#define MAX_DECLARED_GENERATIONS 16

/* Adds to a total that is HEC_NONE until something is known, and that damage cannot overflow. */
static void
accumulate (gint64 *total, gint64 amount)
{
  if (amount >= 0 && __builtin_add_overflow (MAX (*total, 0), amount, total))
    *total = G_MAXINT64;
}

static double
share_of (HecTime part, double whole)
{
  return part != HEC_NONE && whole > 0 ? 100 * ((double) part / whole) : HEC_NONE;
}

static HecCapabilitySummary
summarise_capability (const HecLog *log, guint id, HecRange range)
{
  HecCapabilitySummary result = { .id = id };
  const HecTime *time = result.states.time;

  hec_track_totals (hec_log_capability (log, id)->track, range, &result.states);

  /* A zero beside a stretch that was lost is not known to be zero. */
  gboolean scheduled = hec_log_records (log, HEC_CLASS_SCHEDULER);
  gboolean knows_idle = scheduled && (time[HEC_STATE_IDLE] > 0 || time[HEC_STATE_UNKNOWN] == 0);
  HecEventClass classes = hec_log_capability (log, id)->process->classes;
  gboolean is_lost = (classes & HEC_CLASS_SCHEDULER) && time[HEC_STATE_UNKNOWN] > 0;
  gboolean knows_gc =
      (classes & HEC_CLASS_GC) && (!is_lost || hec_state_times_gc (&result.states) > 0);
  gboolean knows_running =
      scheduled && (time[HEC_STATE_RUNNING] > 0 || time[HEC_STATE_UNKNOWN] == 0);
  gboolean knows_overhead = !log->has_kind[HEC_EVENT_REST_STATE] || time[HEC_STATE_OVERHEAD] > 0 ||
                            time[HEC_STATE_UNKNOWN] == 0;

  result.running = knows_running ? time[HEC_STATE_RUNNING] : HEC_NONE;
  result.idle = knows_idle ? time[HEC_STATE_IDLE] : HEC_NONE;
  result.overhead = knows_overhead ? time[HEC_STATE_OVERHEAD] : HEC_NONE;
  result.gc = knows_gc ? hec_state_times_gc (&result.states) : HEC_NONE;
  return result;
}

static void
summarise_capabilities (HecSummary *self, const HecLog *log)
{
  HecTime running = HEC_NONE;
  HecTime gc = HEC_NONE;
  HecTime idle = HEC_NONE;
  double enabled = 0;

  self->capabilities =
      g_array_sized_new (FALSE, FALSE, sizeof (HecCapabilitySummary), log->capabilities->len);
  for (guint id = 0; id < log->capabilities->len; id++)
    {
      HecCapabilitySummary capability = summarise_capability (log, id, self->range);

      g_array_append_val (self->capabilities, capability);
      for (guint state = 0; state < HEC_N_STATES; state++)
        accumulate (&self->states.time[state], capability.states.time[state]);
      accumulate (&running, capability.running);
      accumulate (&gc, capability.gc);
      accumulate (&idle, capability.idle);
      enabled +=
          (double) (hec_range_length (self->range) - capability.states.time[HEC_STATE_DISABLED]);
    }

  self->running_share = share_of (running, enabled);
  self->gc_share = share_of (gc, enabled);
  self->idle_share = share_of (idle, enabled);
}

/* Returns: the row for @generation, which is added in order if it is new */
static HecGenerationSummary *
ensure_generation (GArray *generations, gint generation)
{
  guint low = 0;

  for (guint high = generations->len; low < high;)
    {
      guint middle = (low + high) / 2;
      HecGenerationSummary *row = &g_array_index (generations, HecGenerationSummary, middle);

      if (row->generation == generation)
        return row;
      if (row->generation < generation)
        low = middle + 1;
      else
        high = middle;
    }

  HecGenerationSummary added = { .generation = generation,
                                 .parallel = generation == HEC_NONE ? HEC_NONE : 0 };
  g_array_insert_val (generations, low, added);
  return &g_array_index (generations, HecGenerationSummary, low);
}

static void
add_times (HecGcSummary *gc, const HecCollection *collection, HecRange range)
{
  HecTime pause = hec_range_overlap (hec_collection_pause (collection), range);
  HecTime time = hec_range_overlap ((HecRange){ collection->start, collection->end }, range);

  if (pause == 0)
    return;

  gc->max_pause = MAX (gc->max_pause, pause);
  if (collection->concurrent_sync)
    {
      accumulate (&gc->concurrent_sync_time, time);
      gc->concurrent_sync_max = MAX (gc->concurrent_sync_max, time);
      return;
    }

  HecGenerationSummary *generation = ensure_generation (gc->generations, collection->generation);
  accumulate (&gc->time, time);
  accumulate (&gc->sync, pause - time);
  accumulate (&generation->time, time);
  generation->max = MAX (generation->max, time);
}

static gboolean
is_major (const HecLog *log, const HecCollection *collection)
{
  if (collection->live != HEC_NONE)
    return TRUE;
  return collection->leader < log->capabilities->len && collection->generation != HEC_NONE &&
         collection->generation ==
             hec_log_capability (log, collection->leader)->process->n_generations - 1;
}

static void
count_collections (HecSummary *self, const HecLog *log, gsize first, gsize end)
{
  HecGcSummary *gc = &self->gc;
  gint64 parallel_copied = 0;
  gint64 balanced = 0;

  for (gsize i = first; i < end; i++)
    {
      const HecCollection *collection = hec_log_collection (log, i);

      if (collection->concurrent_sync)
        {
          gc->concurrent_syncs++;
          continue;
        }

      HecGenerationSummary *generation =
          ensure_generation (gc->generations, collection->generation);
      gc->collections++;
      generation->collections++;
      accumulate (&gc->copied, collection->copied);
      if (collection->n_threads != HEC_NONE)
        accumulate (&generation->parallel, collection->n_threads > 1);
      if (collection->n_threads > 1 && collection->balanced != HEC_NONE)
        {
          accumulate (&parallel_copied, collection->copied);
          accumulate (&balanced, collection->balanced);
        }
      if (collection->live != HEC_NONE)
        accumulate (&self->heap.live_samples, 1);
      if (is_major (log, collection))
        self->heap.max_slop = MAX (self->heap.max_slop, collection->slop);
    }
  gc->work_balance = share_of (balanced, (double) parallel_copied);
}

static void
summarise_collections (HecSummary *self, const HecLog *log, HecRange counting)
{
  HecGcSummary *gc = &self->gc;
  HecTime earliest = self->range.from;
  gsize end = hec_log_count_collections_before (log, counting.to);

  /* Old logs give no sizes, and then even a range with no collection has none. */
  gboolean has_sizes =
      log->collections->len > 0
          ? hec_log_collection (log, 0)->copied != HEC_NONE
          : !log->is_excerpt || hec_log_process (log, 0)->n_generations != HEC_NONE;
  gc->copied = has_sizes ? 0 : HEC_NONE;

  for (guint i = 0; i < log->processes->len; i++)
    {
      const HecProcess *process = hec_log_process (log, i);

      earliest = MIN (earliest, hec_range_set_start_at (process->pauses, self->range.from));
      accumulate (&gc->paused, hec_range_set_overlap (process->pauses, self->range));
      for (gint g = 0; g < MIN (process->n_generations, MAX_DECLARED_GENERATIONS); g++)
        ensure_generation (gc->generations, g);
    }

  for (gsize i = hec_log_count_collections_before (log, earliest); i < end; i++)
    add_times (gc, hec_log_collection (log, i), self->range);
  if (log->collections->len > 0 &&
      hec_pauses_get_sync (log, hec_log_collection (log, 0)) == HEC_NONE)
    gc->sync = HEC_NONE;
  count_collections (self, log, hec_log_count_collections_before (log, counting.from), end);
}

static void
summarise_counters (HecSummary *self, const HecLog *log, HecRange counting)
{
  for (guint counter = 0; counter < HEC_N_SPARK_COUNTERS; counter++)
    self->sparks[counter] = HEC_NONE;

  for (guint id = 0; id < log->capabilities->len; id++)
    {
      const HecCapability *capability = hec_log_capability (log, id);
      const HecSeries *pool = capability->sparks[HEC_SPARKS_REMAINING];
      gint64 remaining = hec_series_value_before (pool, counting.to);
      gint64 *sparks = g_array_index (self->capabilities, HecCapabilitySummary, id).sparks;

      accumulate (&self->heap.allocated,
                  hec_counter_growth (log, capability, HEC_COUNTER_ALLOCATED, counting));
      for (guint counter = 0; counter < HEC_SPARKS_REMAINING; counter++)
        sparks[counter] = hec_counter_growth (log, capability, counter, counting);
      sparks[HEC_SPARKS_REMAINING] = hec_series_is_empty (pool) ? HEC_NONE : MAX (remaining, 0);
      for (guint counter = 0; counter < HEC_N_SPARK_COUNTERS; counter++)
        accumulate (&self->sparks[counter], sparks[counter]);
    }
}

static void
add_call (gpointer allocated, const HecEvent *event)
{
  accumulate (allocated, HEC_READ_QUANTITY (event, CALL, bytes));
}

/* A .prof file has its allocation by cost centre, and no counter. */
static void
summarise_report (HecHeapSummary *heap, const HecLog *log)
{
  static const HecEventKind kind = HEC_EVENT_CALL;

  if (!hec_profile_read (log, &kind, 1, add_call, &heap->allocated, NULL, NULL))
    heap->allocated = HEC_NONE;
}

static void
summarise_gauges (HecHeapSummary *heap, const HecProcess *process, HecRange counting)
{
  gint64 live = hec_series_max (process->heap[HEC_HEAP_LIVE], counting);
  gint64 size = hec_series_max (process->heap[HEC_HEAP_SIZE], counting);

  /* The heap keeps its size between samples, whereas live bytes are known only when measured. */
  gint64 size_held = hec_series_value_before (process->heap[HEC_HEAP_SIZE], counting.from);

  heap->max_live = MAX (heap->max_live, live);
  heap->max_size = MAX (heap->max_size, MAX (size, size_held));
  if (!hec_series_is_empty (process->heap[HEC_HEAP_LIVE]))
    accumulate (&heap->live_samples, 0);
}

/* Returns: whether the lack of any pause in the range may be only a lack of events */
static gboolean
may_hide_collections (const HecSummary *self, const HecLog *log)
{
  if (self->gc.collections > 0 || self->gc.max_pause > 0)
    return FALSE;
  for (guint i = 0; i < log->processes->len; i++)
    if (hec_range_set_overlap (hec_log_process (log, i)->blind, self->range) > 0)
      return TRUE;
  return FALSE;
}

HecSummary *
hec_summary_new (const HecLog *log, HecRange range)
{
  static const HecGcSummary unknown_gc = {
    .collections = HEC_NONE,
    .time = HEC_NONE,
    .sync = HEC_NONE,
    .paused = HEC_NONE,
    .max_pause = HEC_NONE,
    .copied = HEC_NONE,
    .work_balance = HEC_NONE,
    .concurrent_syncs = HEC_NONE,
    .concurrent_sync_time = HEC_NONE,
    .concurrent_sync_max = HEC_NONE,
  };
  HecSummary *self = g_new0 (HecSummary, 1);
  HecRange counting = hec_log_counting_range (log, range);
  gboolean records_gc = hec_log_records (log, HEC_CLASS_GC);

  self->range = hec_log_clip (log, range);
  self->elapsed = log->format == HEC_FORMAT_EVENTLOG ? hec_range_length (self->range) : HEC_NONE;
  self->heap = (HecHeapSummary){ HEC_NONE, HEC_NONE, HEC_NONE, HEC_NONE, HEC_NONE };
  self->gc.generations = g_array_new (FALSE, FALSE, sizeof (HecGenerationSummary));

  summarise_capabilities (self, log);
  summarise_counters (self, log, counting);
  if (log->format == HEC_FORMAT_PROF)
    summarise_report (&self->heap, log);
  for (guint i = 0; i < log->processes->len; i++)
    summarise_gauges (&self->heap, hec_log_process (log, i), counting);
  if (records_gc)
    summarise_collections (self, log, counting);
  if (!records_gc || may_hide_collections (self, log))
    {
      GArray *generations = g_array_set_size (self->gc.generations, 0);

      self->gc = unknown_gc;
      self->gc.generations = generations;
    }
  return self;
}

void
hec_summary_free (HecSummary *self)
{
  g_array_unref (self->capabilities);
  g_array_unref (self->gc.generations);
  g_free (self);
}
