#include "config.h"

#include "analysis/summary/summary.h"

#include "analysis/summary/figures.h"
#include "analysis/summary/gc-load.h"
#include "model/counters.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GArray *facts;
  const char *section;
  const HecLog *log;
  const HecTable *figures;
} Sheet;

static void
fact_clear (gpointer data)
{
  HecFact *fact = data;

  g_free (fact->name);
  g_free (fact->value);
}

GArray *
hec_facts_new (void)
{
  GArray *facts = g_array_new (FALSE, FALSE, sizeof (HecFact));

  g_array_set_clear_func (facts, fact_clear);
  return facts;
}

/* Takes @value. */
static void
add_text (Sheet *sheet, const char *name, char *value)
{
  g_array_append_vals (sheet->facts, &(HecFact){ sheet->section, g_strdup (name), value }, 1);
}

static HecFact *
last_fact (const Sheet *sheet)
{
  return &g_array_index (sheet->facts, HecFact, sheet->facts->len - 1);
}

static HecCell
get_figure (const Sheet *sheet, const char *key)
{
  return hec_table_get_cell (sheet->figures, 0, hec_table_find_column (sheet->figures, key));
}

/* Adds the figure with @key, and after it any @percent above 0. */
static void
add_with_share (Sheet *sheet, const char *key, double percent)
{
  const HecColumn *column =
      &hec_table_get_source (sheet->figures)->columns[hec_table_find_column (sheet->figures, key)];
  GString *value = g_string_new (NULL);

  hec_column_format (column, get_figure (sheet, key), value);
  if (percent > 0)
    g_string_append_printf (value, " (%s)", hec_format_percent (percent).text);
  add_text (sheet, hec_column_title (column), g_string_free (value, FALSE));
  last_fact (sheet)->help = hec_column_help (column);
}

static void
add (Sheet *sheet, const char *key)
{
  add_with_share (sheet, key, 0);
}

/* Returns: whether @event_class is recorded; if not, that is what the line @name says */
static gboolean
require (Sheet *sheet, const char *name, HecEventClass event_class)
{
  if (hec_log_records (sheet->log, event_class))
    return TRUE;
  add_text (sheet, name, hec_not_recorded_message (sheet->log, event_class));
  return FALSE;
}

static void
add_state (Sheet *sheet, const HecSummary *summary, HecState state)
{
  double enabled = 0;

  for (guint i = 0; i < HEC_N_STATES; i++)
    enabled += i != HEC_STATE_DISABLED ? (double) summary->states.time[i] : 0;
  if (summary->states.time[state] > 0)
    add_text (
        sheet, hec_state_name (sheet->log, state),
        g_strdup (hec_format_percent (100 * (double) summary->states.time[state] / enabled).text));
}

static void
add_time (Sheet *sheet, const HecSummary *summary)
{
  HecTime elapsed = hec_range_length (summary->range);

  sheet->section = _ ("Time");
  add (sheet, "elapsed_ns");

  guint first_share = sheet->facts->len;
  if (require (sheet, _ ("Running"), HEC_CLASS_SCHEDULER))
    add (sheet, "running_percent");
  if (hec_log_can_record (sheet->log, HEC_CLASS_GC))
    add (sheet, "gc_percent");
  add (sheet, "idle_percent");
  add_state (sheet, summary, HEC_STATE_OVERHEAD);
  add_state (sheet, summary, HEC_STATE_UNKNOWN);
  for (guint i = first_share; i < sheet->facts->len; i++)
    g_array_index (sheet->facts, HecFact, i).in_losses = TRUE;

  if (summary->running_share >= 0 && elapsed > 0)
    {
      double busy = (double) summary->states.time[HEC_STATE_RUNNING] / (double) elapsed;

      /* Translators: how many capabilities were running on average, as in "1.46 of 2". */
      add_text (sheet, _ ("Parallelism"),
                g_strdup_printf (_ ("%.2f of %u"), busy, summary->capabilities->len));
      last_fact (sheet)->help = _ ("How many capabilities were running the program, on average.");
    }
}

static void
add_series_of_pauses (Sheet *sheet, const char *name, gint64 count, HecTime time, HecTime max)
{
  /* Translators: a count of pauses, their total time and the longest. */
  add_text (sheet, name,
            g_strdup_printf (_ ("%s in %s, longest %s"), hec_format_count (count).text,
                             hec_format_duration (time).text, hec_format_duration (max).text));
  last_fact (sheet)->help = _ ("How many such pauses there were, their time, and the longest. The "
                               "oldest generation’s collections are the major ones.");
}

static void
add_generations (Sheet *sheet, const HecGcSummary *gc)
{
  for (guint i = 0; i < gc->generations->len; i++)
    {
      const HecGenerationSummary *row = &g_array_index (gc->generations, HecGenerationSummary, i);
      g_autofree char *name = g_strdup_printf (_ ("Generation %d"), row->generation);

      if (row->generation != HEC_NONE && (row->collections > 0 || row->time > 0))
        add_series_of_pauses (sheet, name, row->collections, row->time, row->max);
    }
  if (gc->concurrent_syncs > 0 || gc->concurrent_sync_time > 0)
    add_series_of_pauses (sheet, _ ("Non-moving syncs"), gc->concurrent_syncs,
                          gc->concurrent_sync_time, gc->concurrent_sync_max);
}

static char *
describe_collections (const HecGcSummary *gc)
{
  gint64 parallel = 0;

  for (guint i = 0; i < gc->generations->len; i++)
    parallel += MAX (g_array_index (gc->generations, HecGenerationSummary, i).parallel, 0);
  if (parallel == 0)
    return g_strdup (hec_format_count (gc->collections).text);
  return g_strdup_printf (_ ("%s (%s parallel)"), hec_format_count (gc->collections).text,
                          hec_format_count (parallel).text);
}

static void
add_gc (Sheet *sheet, const HecSummary *summary)
{
  const HecGcSummary *gc = &summary->gc;
  double elapsed = hec_gc_load_total_elapsed (sheet->log, summary->range);

  sheet->section = _ ("Garbage collection");
  if (!require (sheet, _ ("Collections"), HEC_CLASS_GC))
    return;

  add_text (sheet, _ ("Collections"), describe_collections (gc));
  last_fact (sheet)->help = _ ("How often garbage was collected. In a parallel collection, "
                               "several capabilities share the work.");
  add_with_share (sheet, "gc.time_ns", elapsed > 0 ? 100 * (double) gc->time / elapsed : 0);
  add_with_share (sheet, "gc.sync_ns", elapsed > 0 ? 100 * (double) gc->sync / elapsed : 0);
  add (sheet, "gc.max_pause_ns");
  add_generations (sheet, gc);
  if (gc->work_balance >= 0)
    add (sheet, "gc.work_balance");
}

static void
add_heap (Sheet *sheet, const HecSummary *summary)
{
  const HecHeapSummary *heap = &summary->heap;

  if (heap->allocated == HEC_NONE && heap->max_size == HEC_NONE && summary->gc.copied == HEC_NONE)
    return;

  sheet->section = _ ("Heap");
  if (hec_log_can_record (sheet->log, HEC_CLASS_GC))
    {
      add (sheet, "heap.allocated_bytes");
      add (sheet, "gc.copied_bytes");
      add (sheet, "heap.max_live_bytes");
      add (sheet, "heap.max_slop_bytes");
    }
  add (sheet, "heap.max_size_bytes");
}

static void
add_sparks (Sheet *sheet, const gint64 *sparks)
{
  static const char *const outcomes[] = { "sparks.converted", "sparks.overflowed", "sparks.dud",
                                          "sparks.gcd", "sparks.fizzled" };
  gboolean any = FALSE;

  sheet->section = _ ("Sparks");
  if (sparks[HEC_SPARKS_CREATED] == HEC_NONE)
    {
      add_text (sheet, _ ("Total"),
                hec_not_recorded_message (sheet->log, HEC_CLASS_SPARK_COUNTERS));
      return;
    }

  for (guint i = 0; i < HEC_SPARKS_REMAINING; i++)
    any = any || sparks[i] > 0;

  add (sheet, "sparks.total");
  for (gsize i = 0; any && i < G_N_ELEMENTS (outcomes); i++)
    {
      gint64 count = get_figure (sheet, outcomes[i]).number;

      if (count != HEC_NONE)
        add_with_share (sheet, outcomes[i], hec_sparks_share (sparks, count));
    }
}

/* A .hp or .prof file has hardly any of the figures of an eventlog. */
static void
add_profile (Sheet *sheet, const HecSummary *summary)
{
  sheet->section = _ ("Profile");
  if (sheet->log->format == HEC_FORMAT_HP)
    {
      add_text (sheet, _ ("Mutator time"),
                g_strdup (hec_format_duration (hec_range_length (summary->range)).text));
      last_fact (sheet)->help = hec_log_describe_format (sheet->log);
      add_text (sheet, _ ("Bands"), g_strdup (_ ("in the Memory tab, or the heap command")));
    }
  else
    {
      add (sheet, "heap.allocated_bytes");
      add_text (sheet, _ ("Cost centres"),
                g_strdup (_ ("in the Profile tab, or the costs command")));
    }
  add_text (sheet, _ ("GC and threads"), g_strdup (_ ("only in an eventlog (+RTS -l)")));
}

GArray *
hec_summary_facts (const HecSummary *self, const HecLog *log)
{
  g_autoptr (HecTable) figures = hec_summary_figures_new (self);
  Sheet sheet = { .facts = hec_facts_new (), .log = log, .figures = figures };

  if (log->format != HEC_FORMAT_EVENTLOG)
    {
      add_profile (&sheet, self);
      return sheet.facts;
    }

  add_time (&sheet, self);
  if (hec_log_can_record (log, HEC_CLASS_GC))
    add_gc (&sheet, self);
  add_heap (&sheet, self);
  if (hec_log_can_record (log, HEC_CLASS_SPARK_COUNTERS))
    add_sparks (&sheet, self->sparks);
  return sheet.facts;
}
