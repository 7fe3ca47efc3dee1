#include "config.h"

#include "analysis/summary/figures.h"

#include "model/counters.h"
#include "table/rows.h"

#include <glib/gi18n-lib.h>

/* The last argument, which is optional, is the column's help. */
#define FIGURE(type, key, title, value, ...)                                                       \
  {                                                                                                \
    { key, title, HEC_COLUMN_##type, 0, __VA_ARGS__ }, hec_cell_number (value)                     \
  }
#define PERCENTAGE(key, title, value, ...)                                                         \
  {                                                                                                \
    { key, title, HEC_COLUMN_PERCENT, 0, __VA_ARGS__ }, hec_cell_percent (value)                   \
  }

HecTable *
hec_summary_figures_new (const HecSummary *self)
{
  const HecGcSummary *gc = &self->gc;
  const HecHeapSummary *heap = &self->heap;
  const gint64 *sparks = self->sparks;
  const struct
  {
    HecColumn column;
    HecCell cell;
  } figures[] = {
    FIGURE (TIME, "from_ns", NULL, self->range.from),
    FIGURE (TIME, "to_ns", NULL, self->range.to),
    FIGURE (DURATION, "elapsed_ns", N_ ("Elapsed"), self->elapsed),
    PERCENTAGE ("running_percent", N_ ("Running"), self->running_share),
    PERCENTAGE ("gc_percent", N_ ("GC"), self->gc_share,
                N_ ("The share of all capabilities’ time that went on collections, and on waiting "
                    "for them to end.")),
    PERCENTAGE ("idle_percent", N_ ("Idle"), self->idle_share),
    FIGURE (COUNT, "gc.collections", N_ ("Collections"), gc->collections),
    FIGURE (DURATION, "gc.time_ns", N_ ("GC time"), gc->time,
            N_ ("The time from the start of each collection to its end, as +RTS -s gives it.")),
    FIGURE (
        DURATION, "gc.sync_ns", N_ ("Sync time"), gc->sync,
        N_ ("The wait before each collection for every capability to stop, which +RTS -s hides.")),
    FIGURE (DURATION, "gc.paused_ns", NULL, gc->paused),
    FIGURE (DURATION, "gc.max_pause_ns", N_ ("Longest pause"), gc->max_pause,
            N_ ("The longest that the program was stopped, for a sync and its collection.")),
    FIGURE (BYTES, "gc.copied_bytes", N_ ("Copied"), gc->copied,
            N_ ("The data that survived a collection, added up over all of them.")),
    PERCENTAGE ("gc.work_balance", N_ ("Work balance"), gc->work_balance,
                N_ ("How evenly the collector’s threads shared the copying; 100% is perfect.")),
    FIGURE (COUNT, "gc.nonmoving_syncs.count", NULL, gc->concurrent_syncs),
    FIGURE (DURATION, "gc.nonmoving_syncs.time_ns", NULL, gc->concurrent_sync_time),
    FIGURE (DURATION, "gc.nonmoving_syncs.max_ns", NULL, gc->concurrent_sync_max),
    FIGURE (BYTES, "heap.allocated_bytes", N_ ("Allocated"), heap->allocated),
    FIGURE (BYTES, "heap.max_live_bytes", N_ ("Maximum live"), heap->max_live,
            N_ ("The most data that was still in use after a major collection.")),
    FIGURE (COUNT, "heap.live_samples", NULL, heap->live_samples),
    FIGURE (BYTES, "heap.max_slop_bytes", N_ ("Maximum slop"), heap->max_slop,
            N_ ("The most space that was left unused at the ends of the heap’s blocks.")),
    FIGURE (BYTES, "heap.max_size_bytes", N_ ("Maximum size"), heap->max_size,
            N_ ("The most memory that the runtime held for the heap.")),
    FIGURE (COUNT, "sparks.created", NULL, sparks[HEC_SPARKS_CREATED]),
    FIGURE (COUNT, "sparks.dud", N_ ("Dud"), sparks[HEC_SPARKS_DUD],
            N_ ("Sparks whose value was already known when they were made.")),
    FIGURE (COUNT, "sparks.overflowed", N_ ("Overflowed"), sparks[HEC_SPARKS_OVERFLOWED],
            N_ ("Sparks that were dropped because the pool was full.")),
    FIGURE (COUNT, "sparks.converted", N_ ("Converted"), sparks[HEC_SPARKS_CONVERTED],
            N_ ("Sparks that a capability took up and ran. Only these did work in parallel.")),
    FIGURE (COUNT, "sparks.gcd", N_ ("GC’d"), sparks[HEC_SPARKS_GCD],
            N_ ("Sparks that were dropped because nothing needed their value.")),
    FIGURE (COUNT, "sparks.fizzled", N_ ("Fizzled"), sparks[HEC_SPARKS_FIZZLED],
            N_ ("Sparks whose value was computed elsewhere before they could run.")),
    FIGURE (COUNT, "sparks.remaining", NULL, sparks[HEC_SPARKS_REMAINING]),
    FIGURE (COUNT, "sparks.total", N_ ("Total"), hec_sparks_total (sparks)),
  };
  HecColumn columns[G_N_ELEMENTS (figures)];
  HecCell cells[G_N_ELEMENTS (figures)];

  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    {
      columns[i] = figures[i].column;
      cells[i] = figures[i].cell;
    }

  HecRows *rows = hec_rows_new (columns, G_N_ELEMENTS (columns), NULL, NULL);
  hec_rows_add (rows, cells, self->range);
  return hec_rows_to_table (rows, HEC_NONE);
}

/* Begins the object @key with the figures whose keys are @prefix and one more word. */
static void
begin_group (HecJson *json, const HecTable *figures, const char *key, const char *prefix)
{
  const HecTableSource *source = hec_table_get_source (figures);

  hec_json_begin_object (json, key);
  for (guint i = 0; i < source->n_columns; i++)
    {
      if (!g_str_has_prefix (source->columns[i].key, prefix))
        continue;

      const char *member = source->columns[i].key + strlen (prefix);
      HecCell cell = hec_table_get_cell (figures, 0, i);

      if (strchr (member, '.') != NULL)
        continue;
      if (source->columns[i].type == HEC_COLUMN_PERCENT)
        hec_json_percent (json, member, cell.real);
      else
        hec_json_number (json, member, cell.number);
    }
}

static void
write_group (HecJson *json, const HecTable *figures, const char *key, const char *prefix)
{
  begin_group (json, figures, key, prefix);
  hec_json_end_object (json);
}

static void
write_generations (HecJson *json, const GArray *generations)
{
  hec_json_begin_array (json, "generations");
  for (guint i = 0; i < generations->len; i++)
    {
      const HecGenerationSummary *row = &g_array_index (generations, HecGenerationSummary, i);

      hec_json_begin_object (json, NULL);
      hec_json_number (json, "generation", row->generation);
      hec_json_number (json, "collections", row->collections);
      hec_json_number (json, "parallel", row->parallel);
      hec_json_number (json, "time_ns", row->time);
      hec_json_number (json, "max_ns", row->max);
      hec_json_end_object (json);
    }
  hec_json_end_array (json);
}

void
hec_summary_write_json (const HecSummary *self, const HecLog *log, HecJson *json)
{
  g_autoptr (HecTable) figures = hec_summary_figures_new (self);

  if (self->gc.collections != HEC_NONE)
    {
      begin_group (json, figures, "gc", "gc.");
      write_generations (json, self->gc.generations);
      write_group (json, figures, "nonmoving_syncs", "gc.nonmoving_syncs.");
      hec_json_end_object (json);
    }
  else
    hec_json_null (json, "gc");

  if (hec_log_records (log, HEC_CLASS_GC) || self->heap.max_size != HEC_NONE ||
      self->heap.allocated != HEC_NONE)
    write_group (json, figures, "heap", "heap.");
  else
    hec_json_null (json, "heap");

  if (self->sparks[HEC_SPARKS_CREATED] != HEC_NONE)
    write_group (json, figures, "sparks", "sparks.");
  else
    hec_json_null (json, "sparks");
}
