#include "config.h"

#include "analysis/profiles/heap-tables.h"

#include "analysis/profiles/heap-bands.h"
#include "model/counters.h"
#include "model/reading.h"
#include "table/rows.h"

#include <glib/gi18n-lib.h>

enum
{
  LABEL,
  PEAK,
  LAST,
  GROWTH,
  RISE,
  PEAK_TIME,
  MODULE,
  LOCATION,
  TYPE,
  INFO_TABLE,
  BAND,
  PROCESS,
  NOTE,
  N_COLUMNS
};

static const HecColumn band_columns[N_COLUMNS] = {
  { "label", N_ ("Band"), HEC_COLUMN_TEXT },
  { "peak_bytes", N_ ("Peak"), HEC_COLUMN_BYTES },
  { "last_bytes", N_ ("Last"), HEC_COLUMN_BYTES },
  { "growth_bytes", N_ ("Growth"), HEC_COLUMN_BYTES },
  { "rise_bytes", N_ ("Greatest rise"), HEC_COLUMN_BYTES },
  { "peak_ns", N_ ("Peak at"), HEC_COLUMN_TIME },
  { "module", N_ ("Module"), HEC_COLUMN_TEXT },
  { "location", N_ ("Source"), HEC_COLUMN_TEXT },
  { "type", N_ ("Type"), HEC_COLUMN_TEXT },
  { "info_table", N_ ("Info table"), HEC_COLUMN_TEXT },
  { "id", N_ ("Band"), HEC_COLUMN_ID, HEC_COLUMN_DATA_ONLY },
  { "process", N_ ("Process"), HEC_COLUMN_ID },
  { "note", N_ ("Note"), HEC_COLUMN_TEXT },
};

/* Eras are a sequence, so they are listed in their own order and not by size. */
static gint
compare_eras (gconstpointer a, gconstpointer b, gpointer profile)
{
  guint64 one = g_ascii_strtoull (
      hec_heap_profile_band (profile, ((const HecBandStats *) a)->band)->label, NULL, 10);
  guint64 other = g_ascii_strtoull (
      hec_heap_profile_band (profile, ((const HecBandStats *) b)->band)->label, NULL, 10);

  return (one > other) - (one < other);
}

HecTable *
hec_heap_bands_table_new (HecHeapProfile *profile, HecRange range)
{
  g_autoptr (GArray) all = hec_heap_profile_measure (profile, range);
  HecRows *rows = hec_rows_new (band_columns, N_COLUMNS, hec_heap_profile_ref (profile),
                                (GDestroyNotify) hec_heap_profile_unref);

  if (profile->breakdown == HEC_BY_ERA)
    g_array_sort_with_data (all, compare_eras, profile);

  for (guint i = 0; i < all->len; i++)
    {
      const HecBandStats *stats = &g_array_index (all, HecBandStats, i);
      const HecBand *band = hec_heap_profile_band (profile, stats->band);
      gint64 rise = stats->rise_to.value - stats->rise_from.value;
      const HecCell cells[N_COLUMNS] = {
        [LABEL] = hec_cell_text (band->label),
        [PEAK] = hec_cell_number (stats->peak.value),
        [LAST] = hec_cell_number (stats->last),
        [GROWTH] = hec_cell_signed (stats->last - stats->first, stats->n_censuses > 1),
        [RISE] = hec_cell_signed (rise, stats->n_censuses > 1),
        [PEAK_TIME] = hec_cell_number (stats->peak.time),
        [MODULE] = hec_cell_text (band->module),
        [LOCATION] = hec_cell_text (band->location),
        [TYPE] = hec_cell_text (band->type),
        [INFO_TABLE] = hec_cell_text (band->info_table),
        [BAND] = hec_cell_number (stats->band),
        [PROCESS] = hec_cell_number (band->process),
        [NOTE] = hec_cell_text (band->is_bare_address && profile->has_info_tables
                                    ? _ ("built without -finfo-table-map")
                                : band->is_bare_address ? _ ("no info table")
                                                        : NULL),
      };

      hec_rows_add (rows, cells,
                    rise > 0 ? (HecRange){ stats->rise_from.time, stats->rise_to.time } : range);
    }
  if (profile->censuses->len == 1)
    hec_rows_hide (rows, PROCESS);
  return hec_rows_finish (rows, profile->breakdown == HEC_BY_ERA ? HEC_NONE : PEAK);
}

guint
hec_heap_bands_table_get_band (const HecTable *table, gsize row)
{
  return hec_table_get_cell (table, row, BAND).number;
}

char *
hec_heap_profile_describe (const HecHeapProfile *profile, HecRange range)
{
  const char *breakdown = hec_heap_profile_describe_breakdown (profile);
  GString *text = g_string_new (NULL);
  HecTime latest = HEC_NONE;
  guint n = 0;

  for (guint process = 0; process < profile->censuses->len; process++)
    {
      const GArray *censuses = hec_heap_profile_censuses (profile, process);
      guint first, found = hec_heap_profile_find_censuses (profile, process, range, &first);

      n += found;
      if (found > 0)
        latest = MAX (latest, g_array_index (censuses, HecCensus, first + found - 1).time);
    }

  if (n > 0 && latest < range.from)
    g_string_printf (text, _ ("The last census before the range, at %s"),
                     hec_format_time (latest, HEC_US).text);
  else
    g_string_printf (text, g_dngettext (GETTEXT_PACKAGE, "%s census", "%s censuses", n),
                     hec_format_count (n).text);
  if (breakdown != NULL)
    g_string_append_printf (text, " · %s", breakdown);
  if (profile->filter != NULL)
    {
      g_autofree char *filter = hec_printable_brief (profile->filter);

      g_string_append (text, " · ");
      g_string_append_printf (text, _ ("filtered to %s"), filter);
    }
  if (hec_heap_profile_explain_addresses (profile) != NULL)
    g_string_append_printf (text, " · %s", hec_heap_profile_explain_addresses (profile));
  if (profile->n_incomplete > 0)
    {
      g_string_append (text, " · ");
      g_string_append_printf (text,
                              g_dngettext (GETTEXT_PACKAGE, "%s incomplete census is left out",
                                           "%s incomplete censuses are left out",
                                           profile->n_incomplete),
                              hec_format_count (profile->n_incomplete).text);
    }
  return g_string_free (text, FALSE);
}

static const HecColumn counter_columns[] = {
  { "counter", N_ ("Counter"), HEC_COLUMN_TEXT, HEC_COLUMN_DATA_ONLY },
  { "title", N_ ("Counter"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY },
  { "peak_bytes", N_ ("Peak"), HEC_COLUMN_BYTES },
  { "last_bytes", N_ ("Last"), HEC_COLUMN_BYTES },
  { "total_bytes", N_ ("Total"), HEC_COLUMN_BYTES },
  { "bytes_per_second", N_ ("Per second"), HEC_COLUMN_BYTES },
  { "process", N_ ("Process"), HEC_COLUMN_ID },
};

typedef struct
{
  HecRows *rows;
  const HecProcess *process;
  HecRange range;
  HecRange counting;
} Counters;

static void
add_gauge (const Counters *self, const char *key, const char *title, HecHeapGauge gauge)
{
  const HecSeries *series = self->process->heap[gauge];
  gint64 held = hec_series_value_before (series, self->counting.from);
  gint64 peak = hec_series_max (series, self->counting);
  const HecCell cells[] = {
    hec_cell_text (key),
    hec_cell_text (title),
    hec_cell_number (MAX (peak, held)),
    hec_cell_number (hec_series_value_before (series, self->counting.to)),
    { 0 },
    { 0 },
    hec_cell_number (self->process->index),
  };

  hec_rows_add (self->rows, cells, self->range);
}

static void
add_total (const Counters *self, const char *key, const char *title, gint64 total)
{
  HecTime length = hec_range_length (self->range);
  double rate = total >= 0 && length > 0 ? (double) total * HEC_SECOND / (double) length : HEC_NONE;
  const HecCell cells[] = {
    hec_cell_text (key),
    hec_cell_text (title),
    { 0 },
    { 0 },
    hec_cell_number (total),
    hec_cell_number ((gint64) MIN (rate, (double) HEC_QUANTITY_MAX)),
    hec_cell_number (self->process->index),
  };

  hec_rows_add (self->rows, cells, self->range);
}

static gint64
count_allocated (const Counters *self, const HecLog *log)
{
  gint64 total = HEC_NONE;

  for (guint id = 0; id < log->capabilities->len; id++)
    {
      const HecCapability *capability = hec_log_capability (log, id);
      gint64 growth = hec_counter_growth (log, capability, HEC_COUNTER_ALLOCATED, self->counting);

      if (capability->process == self->process && growth != HEC_NONE)
        total = hec_profile_add (MAX (total, 0), growth);
    }
  return total;
}

static gint64
count_returned (const Counters *self)
{
  const HecSeries *series = self->process->heap[HEC_HEAP_RETURNED];
  gsize n_points, end = hec_series_count_before (series, self->counting.to);
  const HecPoint *points = hec_series_points (series, &n_points);
  gint64 total = n_points > 0 ? 0 : HEC_NONE;

  for (gsize i = hec_series_count_before (series, self->counting.from); i < end; i++)
    total = hec_profile_add (total, points[i].value);
  return total;
}

HecTable *
hec_heap_counters_table_new (const HecLog *log, HecRange range)
{
  Counters self = { hec_rows_new (counter_columns, G_N_ELEMENTS (counter_columns), NULL, NULL),
                    NULL, hec_log_clip (log, range), hec_log_counting_range (log, range) };

  for (guint i = 0; i < log->processes->len; i++)
    {
      self.process = hec_log_process (log, i);
      add_gauge (&self, "size", _ ("Heap size"), HEC_HEAP_SIZE);
      add_gauge (&self, "blocks", _ ("Blocks in use"), HEC_HEAP_BLOCKS);
      add_gauge (&self, "live", _ ("Live data"), HEC_HEAP_LIVE);
      add_total (&self, "allocated", _ ("Allocated"), count_allocated (&self, log));
      add_total (&self, "returned", _ ("Returned to the system"), count_returned (&self));
    }
  if (log->processes->len == 1)
    hec_rows_hide (self.rows, G_N_ELEMENTS (counter_columns) - 1);
  return hec_rows_finish (self.rows, HEC_NONE);
}
