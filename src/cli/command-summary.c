#include "config.h"

#include "analysis/sparks/sparks.h"
#include "analysis/summary/capabilities.h"
#include "cli/cli.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

/* Returns: whether the object was begun; if it is not @recorded, it is null */
static gboolean
begin_section (HecJson *json, const char *key, gboolean recorded)
{
  if (recorded)
    hec_json_begin_object (json, key);
  else
    hec_json_null (json, key);
  return recorded;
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

static void
write_gc (HecJson *json, const HecGcSummary *gc)
{
  if (!begin_section (json, "gc", gc->collections != HEC_NONE))
    return;

  hec_json_number (json, "collections", gc->collections);
  hec_json_number (json, "time_ns", gc->time);
  hec_json_number (json, "sync_ns", gc->sync);
  hec_json_number (json, "paused_ns", gc->paused);
  hec_json_number (json, "max_pause_ns", gc->max_pause);
  hec_json_number (json, "copied_bytes", gc->copied);
  hec_json_percent (json, "work_balance", gc->work_balance);
  write_generations (json, gc->generations);

  hec_json_begin_object (json, "nonmoving_syncs");
  hec_json_number (json, "count", gc->concurrent_syncs);
  hec_json_number (json, "time_ns", gc->concurrent_sync_time);
  hec_json_number (json, "max_ns", gc->concurrent_sync_max);
  hec_json_end_object (json);
  hec_json_end_object (json);
}

static void
write_heap (HecJson *json, const HecHeapSummary *heap, const HecLog *log)
{
  if (!begin_section (json, "heap",
                      hec_log_records (log, HEC_CLASS_GC) || heap->max_size != HEC_NONE))
    return;

  hec_json_number (json, "allocated_bytes", heap->allocated);
  hec_json_number (json, "max_live_bytes", heap->max_live);
  hec_json_number (json, "live_samples", heap->live_samples);
  hec_json_number (json, "max_slop_bytes", heap->max_slop);
  hec_json_number (json, "max_size_bytes", heap->max_size);
  hec_json_end_object (json);
}

static void
write_sparks (HecJson *json, const gint64 *sparks)
{
  static const char *const keys[HEC_N_SPARK_COUNTERS] = {
    [HEC_SPARKS_CREATED] = "created",
    [HEC_SPARKS_DUD] = "dud",
    [HEC_SPARKS_OVERFLOWED] = "overflowed",
    [HEC_SPARKS_CONVERTED] = "converted",
    [HEC_SPARKS_GCD] = "gcd",
    [HEC_SPARKS_FIZZLED] = "fizzled",
    [HEC_SPARKS_REMAINING] = "remaining",
  };

  if (!begin_section (json, "sparks", sparks[HEC_SPARKS_CREATED] != HEC_NONE))
    return;

  for (guint i = 0; i < HEC_N_SPARK_COUNTERS; i++)
    hec_json_number (json, keys[i], sparks[i]);
  hec_json_number (json, "total", hec_sparks_total (sparks));
  hec_json_end_object (json);
}

static void
write_json (HecSink *out,
            const HecLog *log,
            const HecSummary *summary,
            const HecTable *capabilities)
{
  HecJson json = { out->text, 2 };

  hec_json_begin_object (&json, NULL);
  hec_json_string (&json, "runtime", hec_log_process (log, 0)->runtime);
  hec_json_integer (&json, "events", (gint64) log->n_events);
  hec_json_integer (&json, "from_ns", summary->range.from);
  hec_json_integer (&json, "to_ns", summary->range.to);
  hec_cli_write_problems (&json, log);
  hec_table_write_json (capabilities, out, &json, "capabilities");
  write_gc (&json, &summary->gc);
  write_heap (&json, &summary->heap, log);
  write_sparks (&json, summary->sparks);
  hec_json_end_object (&json);
}

static void
write_heading (const HecCli *cli, const HecLog *log, HecRange range)
{
  GString *out = cli->out->text;
  g_autofree char *description = hec_log_describe (log);
  HecTime resolution = hec_range_length (range) / 1000;

  hec_append_printable (out, log->name, -1);
  g_string_append_printf (out, " · %s · ", description);
  g_string_append_printf (out,
                          g_dngettext (GETTEXT_PACKAGE, "%s event\n", "%s events\n", log->n_events),
                          hec_format_count ((gint64) log->n_events).text);
  if (cli->has_range)
    g_string_append_printf (out, _ ("From %s to %s\n"),
                            hec_format_time (range.from, resolution).text,
                            hec_format_time (range.to, resolution).text);
}

static gboolean
run (HecCli *cli, GError **error)
{
  if (!hec_cli_parse (cli, NULL, error))
    return FALSE;

  g_autoptr (HecLog) log = hec_cli_load (cli, error);
  if (log == NULL)
    return FALSE;

  g_autoptr (HecSummary) summary = hec_summary_new (log, cli->range);
  g_autoptr (HecTable) capabilities = hec_capabilities_table_new (log, summary);
  if (cli->json)
    {
      write_json (cli->out, log, summary, capabilities);
      return TRUE;
    }

  g_autoptr (GArray) facts = hec_summary_facts (summary, log);
  write_heading (cli, log, summary->range);
  hec_cli_print_facts (cli, facts);
  if (hec_table_get_n_rows (capabilities) > 0)
    {
      g_string_append_c (cli->out->text, '\n');
      hec_table_write_text (capabilities, cli->out);
    }
  return TRUE;
}

const HecCommand hec_command_summary = {
  .name = "summary",
  .operands = "LOG",
  .summary = N_ ("Give the figures of +RTS -s, and more, for any range"),
  .example = "--from 300ms --to 1.5s --json program.eventlog",
  .options = HEC_OPTION_RANGE | HEC_OPTION_JSON,
  .run = run,
};
