#include "config.h"

#include "findings/gc-facts.h"

#include "analysis/summary/gc-load.h"
#include "analysis/threads/roles.h"
#include "findings/thresholds.h"

/* A thread that runs this soon after a pause was waiting for it to end. */
#define PROMPT_RESUME HEC_MS

/* A major collection comes when the heap has doubled. If live data has grown by a third meanwhile,
 * then that was no mere garbage. */
#define GROWTH_FACTOR 1.33

void
hec_gc_group_add (HecGcGroup *self, const HecCollection *collection)
{
  HecTime time = collection->end - collection->start;

  self->count++;
  hec_time_add (&self->time, time);
  hec_time_add (&self->copied, MAX (collection->copied, 0));
  if (self->worst == NULL || time > self->worst->end - self->worst->start)
    self->worst = collection;
}

gboolean
hec_collection_is_major (const HecLog *log, const HecCollection *collection)
{
  return collection->generation > 0 || hec_log_process_of (log, collection)->n_generations == 1;
}

gboolean
hec_collection_is_slow (const HecCollection *collection)
{
  /* Compacting works through the live data without copying it. */
  return collection->copied != HEC_NONE &&
         (collection->end - collection->start - HEC_GC_FIXED_TIME) / HEC_SLOWEST_COPY >
             MAX (collection->copied, collection->live);
}

typedef struct
{
  const HecLog *log;
  gboolean found;
} Search;

static gboolean
note_program_run (const HecInterval *run, gpointer data)
{
  Search *search = data;

  search->found |= hec_range_length (run->range) > 0 &&
                   !hec_thread_is_system (search->log, (guint32) run->thread);
  return !search->found;
}

static gboolean
keeps_work_waiting (const HecLog *log, const HecCollection *collection)
{
  HecRange after = { collection->end, collection->end + PROMPT_RESUME };
  Search search = { log };

  for (guint id = 0; id < log->capabilities->len && !search.found; id++)
    if (hec_log_capability (log, id)->process == hec_log_process_of (log, collection))
      hec_track_foreach_run (hec_log_capability (log, id)->track, after, note_program_run, &search);
  return search.found;
}

/* Returns: whether @collection finds much more live data than any before it */
static gboolean
note_live (HecGcFacts *self, const HecCollection *collection)
{
  gboolean grows = (double) collection->live >
                   GROWTH_FACTOR * (double) MAX (MAX (self->peak_live, self->live_before), 0);

  if (collection->live == HEC_NONE)
    return FALSE;
  self->peak_live = MAX (self->peak_live, collection->live);
  self->least_live = grows || self->least_live == HEC_NONE
                         ? collection->live
                         : MIN (self->least_live, collection->live);
  if (grows)
    self->growth_end = collection->end;
  return grows;
}

static void
note_minor (HecGcFacts *self, const HecCollection *collection)
{
  const HecCollection *last = self->last_minor;

  self->last_minor = collection;
  if (last == NULL)
    return;
  self->n_level_minors += ABS (collection->copied - last->copied) < last->copied / 20;
  self->n_sudden_drops += hec_collection_is_slow (last) &&
                          collection->end - collection->start < (last->end - last->start) / 4;
}

static void
add_collection (HecGcFacts *self, const HecLog *log, const HecCollection *collection)
{
  gboolean is_major = hec_collection_is_major (log, collection);
  gint64 caller = HEC_NONE;
  HecTrigger trigger = hec_triggers_get (self->triggers, collection, &caller);

  if (trigger == HEC_TRIGGER_EXIT)
    {
      self->end = MIN (self->end, collection->request);
      return;
    }

  gboolean grows = note_live (self, collection);
  if (trigger == HEC_TRIGGER_CENSUS)
    hec_gc_group_add (&self->census, collection);
  else if (trigger == HEC_TRIGGER_FORCED)
    {
      hec_gc_group_add (&self->forced, collection);
      self->caller = self->forced.worst == collection ? caller : self->caller;
    }
  else if (trigger == HEC_TRIGGER_IDLE)
    {
      hec_gc_group_add (&self->idle, collection);
      if (keeps_work_waiting (log, collection))
        {
          self->n_idle_hits++;
          hec_time_add (&self->idle_hit_time, collection->end - collection->start);
        }
    }
  else
    {
      if (!is_major)
        note_minor (self, collection);
      hec_gc_group_add (&self->own, collection);
      hec_gc_group_add (!is_major ? &self->minor
                        : grows   ? &self->growing
                                  : &self->steady,
                        collection);
      if (hec_collection_is_slow (collection))
        hec_gc_group_add (is_major ? &self->slow_major : &self->slow_minor, collection);
    }
}

void
hec_gc_facts_init (HecGcFacts *self, const HecLog *log, HecRange range)
{
  HecGcLoad load = hec_gc_load_find_worst (log, range, FALSE, HEC_NOTICEABLE);
  HecRange counting = hec_log_counting_range (log, range);
  const HecProcess *process = load.process != NULL ? load.process : hec_log_process (log, 0);

  *self = (HecGcFacts){
    .process = process,
    .elapsed = MAX (load.elapsed, 1),
    .first = hec_log_count_collections_before (log, counting.from),
    .end = range.to,
    .triggers = hec_triggers_new (log),
    .caller = HEC_NONE,
    .peak_live = HEC_NONE,
    .least_live = HEC_NONE,
    .live_before = MAX (hec_series_value_before (process->heap[HEC_HEAP_LIVE], range.from), 0),
  };

  /* A selection that begins within a pause is about that pause. */
  if (self->first > 0 && hec_log_collection (log, self->first - 1)->end > counting.from)
    self->first--;
  self->count = hec_log_count_collections_before (log, counting.to) - self->first;

  for (gsize i = self->first; i < self->first + self->count; i++)
    if (hec_log_process_of (log, hec_log_collection (log, i)) == process &&
        !hec_log_collection (log, i)->concurrent_sync)
      add_collection (self, log, hec_log_collection (log, i));
}

void
hec_gc_facts_clear (HecGcFacts *self)
{
  hec_triggers_free (self->triggers);
}
