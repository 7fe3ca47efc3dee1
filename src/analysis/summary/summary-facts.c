#include "config.h"

#include "analysis/summary/summary.h"

#include "model/counters.h"
#include "analysis/summary/gc-load.h"
#include "output/units.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GArray *facts;
  const char *section;
  const HecLog *log;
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

static void
add (Sheet *sheet, const char *name, HecText value)
{
  add_text (sheet, name, g_strdup (value.text));
}

static void
add_with_share (Sheet *sheet, const char *name, HecText value, double part, double whole)
{
  if (part > 0 && whole > 0)
    add_text (
        sheet, name,
        g_strdup_printf ("%s (%s)", value.text, hec_format_percent (100 * part / whole).text));
  else
    add (sheet, name, value);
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
    add (sheet, hec_state_name (sheet->log, state),
         hec_format_percent (100 * (double) summary->states.time[state] / enabled));
}

static void
add_time (Sheet *sheet, const HecSummary *summary)
{
  const char *running = hec_state_name (sheet->log, HEC_STATE_RUNNING);
  HecTime elapsed = hec_range_length (summary->range);

  sheet->section = _ ("Time");
  add (sheet, _ ("Elapsed"), hec_format_duration (elapsed));
  if (require (sheet, running, HEC_CLASS_SCHEDULER))
    add (sheet, running, hec_format_percent (summary->running_share));
  if (hec_log_can_record (sheet->log, HEC_CLASS_GC))
    add (sheet, _ ("GC"), hec_format_percent (summary->gc_share));
  add (sheet, hec_state_name (sheet->log, HEC_STATE_IDLE),
       hec_format_percent (summary->idle_share));
  add_state (sheet, summary, HEC_STATE_OVERHEAD);
  add_state (sheet, summary, HEC_STATE_UNKNOWN);

  if (summary->running_share >= 0 && elapsed > 0)
    {
      double busy = (double) summary->states.time[HEC_STATE_RUNNING] / (double) elapsed;

      /* Translators: how many capabilities were running on average, as in "1.46 of 2". */
      add_text (sheet, _ ("Parallelism"),
                g_strdup_printf (_ ("%.2f of %u"), busy, summary->capabilities->len));
    }
}

static void
add_series_of_pauses (Sheet *sheet, const char *name, gint64 count, HecTime time, HecTime max)
{
  /* Translators: a count of pauses, their total time and the longest. */
  add_text (sheet, name,
            g_strdup_printf (_ ("%s in %s, longest %s"), hec_format_count (count).text,
                             hec_format_duration (time).text, hec_format_duration (max).text));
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
  add_with_share (sheet, _ ("GC time"), hec_format_duration (gc->time), (double) gc->time, elapsed);
  add_with_share (sheet, _ ("Sync time"), hec_format_duration (gc->sync), (double) gc->sync,
                  elapsed);
  add (sheet, _ ("Longest pause"), hec_format_duration (gc->max_pause));
  add_generations (sheet, gc);
  if (gc->work_balance >= 0)
    add (sheet, _ ("Work balance"), hec_format_percent (gc->work_balance));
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
      add (sheet, _ ("Allocated"), hec_format_bytes (heap->allocated));
      add (sheet, _ ("Copied"), hec_format_bytes (summary->gc.copied));
      add (sheet, _ ("Maximum live"), hec_format_bytes (heap->max_live));
      add (sheet, _ ("Maximum slop"), hec_format_bytes (heap->max_slop));
    }
  add (sheet, _ ("Maximum size"), hec_format_bytes (heap->max_size));
}

static void
add_sparks (Sheet *sheet, const gint64 *sparks)
{
  static const struct
  {
    HecSparkCounter counter;
    const char *name;
  } outcomes[] = {
    { HEC_SPARKS_CONVERTED, N_ ("Converted") },
    { HEC_SPARKS_OVERFLOWED, N_ ("Overflowed") },
    { HEC_SPARKS_DUD, N_ ("Dud") },
    { HEC_SPARKS_GCD, N_ ("GC’d") },
    { HEC_SPARKS_FIZZLED, N_ ("Fizzled") },
  };
  gint64 total = hec_sparks_total (sparks);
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

  add (sheet, _ ("Total"), hec_format_count (total));
  for (gsize i = 0; any && i < G_N_ELEMENTS (outcomes); i++)
    {
      gint64 count = sparks[outcomes[i].counter];

      if (count != HEC_NONE)
        add_with_share (sheet, _ (outcomes[i].name), hec_format_count (count),
                        hec_sparks_share (sparks, count), 100);
    }
}

GArray *
hec_summary_facts (const HecSummary *self, const HecLog *log)
{
  Sheet sheet = { .facts = hec_facts_new (), .log = log };

  add_time (&sheet, self);
  if (hec_log_can_record (log, HEC_CLASS_GC))
    add_gc (&sheet, self);
  add_heap (&sheet, self);
  if (hec_log_can_record (log, HEC_CLASS_SPARK_COUNTERS))
    add_sparks (&sheet, self->sparks);
  return sheet.facts;
}
