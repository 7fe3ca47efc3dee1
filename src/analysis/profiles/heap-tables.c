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
  CLOSURE_TYPE,
  THUNK,
  N_COLUMNS
};

static const HecColumn band_columns[N_COLUMNS] = {
  { "label", N_ ("Band"), HEC_COLUMN_TEXT,
    .help = N_ ("A part of the heap, such as all the data of one type.") },
  { "peak_bytes", N_ ("Peak"), HEC_COLUMN_BYTES,
    .help = N_ ("The most that any census in the range found.") },
  { "last_bytes", N_ ("Last"), HEC_COLUMN_BYTES,
    .help = N_ ("What the last census in the range found.") },
  { "growth_bytes", N_ ("Growth"), HEC_COLUMN_BYTES,
    .help = N_ ("The last census less the first.") },
  { "rise_bytes", N_ ("Greatest rise"), HEC_COLUMN_BYTES,
    .help = N_ ("Its greatest rise from one census to a later one. This shows a leak that is freed "
                "before the end.") },
  { "peak_ns", N_ ("Peak at"), HEC_COLUMN_TIME, .help = N_ ("When it was largest.") },
  { "module", N_ ("Module"), HEC_COLUMN_TEXT, .help = N_ ("The module whose code made it.") },
  { "location", N_ ("Source"), HEC_COLUMN_TEXT,
    .help = N_ ("The place in the source that made it.") },
  { "type", N_ ("Type"), HEC_COLUMN_TEXT, .help = N_ ("Its Haskell type.") },
  { "info_table", N_ ("Info table"), HEC_COLUMN_TEXT,
    .help = N_ ("GHC’s name for this kind of closure.") },
  { "id", N_ ("Band"), HEC_COLUMN_ID, HEC_COLUMN_DATA_ONLY },
  { "process", N_ ("Process"), HEC_COLUMN_ID,
    .help = N_ ("The process that it belongs to, in a log of several.") },
  { "note", N_ ("Note"), HEC_COLUMN_TEXT, .help = N_ ("Why more is not known of it.") },
  { "closure_type", N_ ("Closure type"), HEC_COLUMN_TEXT,
    .help = N_ ("How the runtime holds it: as a constructor, a function, a thunk and so on.") },
  { "thunk", N_ ("Thunk"), HEC_COLUMN_BOOLEAN, HEC_COLUMN_DATA_ONLY },
};

/* What the table shows of a HecBandStats, in about half the space. */
typedef struct
{
  gint64 peak;
  gint64 last;
  gint64 growth;
  gint64 rise; /* HEC_NONE if there is only one census. */
  guint band;

  /* These are indices of censuses. */
  guint peak_at;
  guint rise_from;
  guint rise_to;
} Row;

/* Eras are a sequence, so they are listed in their own order and not by size. */
static gint
compare_eras (gconstpointer a, gconstpointer b, gpointer profile)
{
  guint64 one =
      g_ascii_strtoull (hec_heap_profile_band (profile, ((const Row *) a)->band)->label, NULL, 10);
  guint64 other =
      g_ascii_strtoull (hec_heap_profile_band (profile, ((const Row *) b)->band)->label, NULL, 10);

  return (one > other) - (one < other);
}

/* A profile can have millions of bands, so cells are worked out only when they are asked for. */
typedef struct
{
  HecHeapProfile *profile;
  GArray *rows;
  HecRange range;
  HecColumn columns[N_COLUMNS];
} Bands;

static const GArray *
get_censuses (const Bands *self, guint band)
{
  return hec_heap_profile_censuses (self->profile,
                                    hec_heap_profile_band (self->profile, band)->process);
}

static HecTime
get_time (const Bands *self, const Row *row, guint census)
{
  return g_array_index (get_censuses (self, row->band), HecCensus, census).time;
}

static void
set_row (const HecBandStats *stats, gpointer data)
{
  Bands *self = data;
  const GArray *censuses = get_censuses (self, stats->band);

  g_array_index (self->rows, Row, stats->band) = (Row){
    stats->peak.value,
    stats->last,
    stats->last - stats->first,
    stats->n_censuses > 1 ? stats->rise_to.value - stats->rise_from.value : HEC_NONE,
    stats->band,
    HEC_ARRAY_COUNT_BEFORE (censuses, HecCensus, time, stats->peak.time),
    HEC_ARRAY_COUNT_BEFORE (censuses, HecCensus, time, stats->rise_from.time),
    HEC_ARRAY_COUNT_BEFORE (censuses, HecCensus, time, stats->rise_to.time),
  };
}

static void
fill_rows (Bands *self)
{
  guint n_bands = self->profile->bands->len, n_listed = 0;

  self->rows = g_array_set_size (g_array_sized_new (FALSE, FALSE, sizeof (Row), n_bands), n_bands);
  for (guint band = 0; band < n_bands; band++)
    g_array_index (self->rows, Row, band).peak = HEC_NONE;

  hec_heap_profile_survey (self->profile, self->range, set_row, self);
  for (guint band = 0; band < n_bands; band++)
    if (g_array_index (self->rows, Row, band).peak != HEC_NONE)
      g_array_index (self->rows, Row, n_listed++) = g_array_index (self->rows, Row, band);
  g_array_set_size (self->rows, n_listed);
}

static const char *
get_note (const HecHeapProfile *profile, const HecBand *band)
{
  if (band->is_bare_address)
    return profile->has_info_tables ? _ ("built without -finfo-table-map") : _ ("no info table");
  return band->is_thunk ? _ ("unevaluated") : NULL;
}

static HecCell
get_band_cell (gconstpointer data, gsize item, guint column)
{
  const Bands *self = data;
  const Row *row = &g_array_index (self->rows, Row, item);
  const HecBand *band = hec_heap_profile_band (self->profile, row->band);

  switch (column)
    {
    case LABEL:
      return hec_cell_text (band->label);
    case PEAK:
      return hec_cell_number (row->peak);
    case LAST:
      return hec_cell_number (row->last);
    case GROWTH:
      return hec_cell_signed (row->growth, row->rise != HEC_NONE);
    case RISE:
      return hec_cell_number (row->rise);
    case PEAK_TIME:
      return hec_cell_number (get_time (self, row, row->peak_at));
    case MODULE:
      return hec_cell_text (band->module);
    case LOCATION:
      return hec_cell_text (band->location);
    case TYPE:
      return hec_cell_text (band->type);
    case INFO_TABLE:
      return hec_cell_text (band->info_table);
    case BAND:
      return hec_cell_number (row->band);
    case PROCESS:
      return hec_cell_number (band->process);
    case NOTE:
      return hec_cell_text (get_note (self->profile, band));
    case CLOSURE_TYPE:
      return hec_cell_text (band->closure_type);
    default:
      return hec_cell_signed (band->is_thunk, band->closure_type != NULL || band->is_thunk);
    }
}

static gboolean
get_band_place (gconstpointer data, gsize item, HecPlace *place)
{
  const Bands *self = data;
  const Row *row = &g_array_index (self->rows, Row, item);
  HecRange rise = { get_time (self, row, row->rise_from), get_time (self, row, row->rise_to) };

  *place = (HecPlace){ row->rise > 0 ? rise : self->range, HEC_NONE, HEC_NONE, HEC_PLACE_BAND,
                       row->band };
  return place->range.from < place->range.to;
}

static void
free_bands (gpointer data)
{
  Bands *self = data;

  hec_heap_profile_unref (self->profile);
  g_array_unref (self->rows);
  g_free (self);
}

/* Returns: whether a column of text says anything that the labels do not */
static gboolean
is_informative (const Bands *self, guint column)
{
  /* Those of -hT are labels, or plain from them. */
  if (column == CLOSURE_TYPE && !self->profile->has_info_tables)
    return FALSE;

  for (guint i = 0; i < self->rows->len; i++)
    {
      HecCell cell = get_band_cell (self, i, column);

      if (cell.known && cell.text != get_band_cell (self, i, LABEL).text)
        return TRUE;
    }
  return FALSE;
}

HecTable *
hec_heap_bands_table_new (HecHeapProfile *profile, HecRange range)
{
  Bands *self = g_new (Bands, 1);
  gboolean by_era = profile->breakdown == HEC_BY_ERA;
  HecTableSource source = { self->columns,  N_COLUMNS,  get_band_cell,
                            get_band_place, free_bands, by_era ? HEC_NONE : PEAK };

  *self = (Bands){ hec_heap_profile_ref (profile), .range = range };
  fill_rows (self);
  if (by_era)
    g_array_sort_with_data (self->rows, compare_eras, profile);

  memcpy (self->columns, band_columns, sizeof band_columns);
  for (guint column = LABEL + 1; column < N_COLUMNS; column++)
    if (band_columns[column].type == HEC_COLUMN_TEXT
            ? !is_informative (self, column)
            : column == PROCESS && profile->censuses->len == 1)
      self->columns[column].flags |= HEC_COLUMN_DATA_ONLY;
  return hec_table_new (&source, self, self->rows->len);
}

/* Returns: (nullable): the census in @range with the most live data that it does not explain */
static const HecCensus *
find_least_explained (const HecHeapProfile *profile, HecRange range)
{
  const HecCensus *worst = NULL;

  for (guint process = 0; process < profile->censuses->len; process++)
    {
      const GArray *censuses = hec_heap_profile_censuses (profile, process);
      guint first, n = hec_heap_profile_find_censuses (profile, process, range, &first);

      for (guint i = first; i < first + n; i++)
        if (hec_census_unexplained (&g_array_index (censuses, HecCensus, i)) >
            (worst != NULL ? hec_census_unexplained (worst) : 0))
          worst = &g_array_index (censuses, HecCensus, i);
    }
  return worst;
}

/* A little is always unexplained, so it is only said where it is much of the heap. */
static void
describe_unexplained (const HecHeapProfile *profile, HecRange range, GString *text)
{
  const HecCensus *census = find_least_explained (profile, range);

  if (census == NULL || hec_census_unexplained (census) < MAX (census->live / 4, 1 << 20))
    return;
  g_string_append (text, " · ");
  g_string_append_printf (text, _ ("up to %s of live data is in no band"),
                          hec_format_bytes (hec_census_unexplained (census)).text);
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
  if (profile->grouping != HEC_GROUP_NONE)
    g_string_append_printf (text, " · %s", hec_grouping_describe (profile->grouping));
  if (profile->has_mutator_times)
    g_string_append_printf (text, " · %s", _ ("times are mutator time, without GC"));
  describe_unexplained (profile, range, text);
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
  { "title", N_ ("Counter"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY,
    .help = N_ ("A figure that the runtime keeps about its memory.") },
  { "peak_bytes", N_ ("Peak"), HEC_COLUMN_BYTES, .help = N_ ("Its greatest value in the range.") },
  { "last_bytes", N_ ("Last"), HEC_COLUMN_BYTES,
    .help = N_ ("Its value at the end of the range.") },
  { "total_bytes", N_ ("Total"), HEC_COLUMN_BYTES, .help = N_ ("How much it grew in the range.") },
  { "bytes_per_second", N_ ("Per second"), HEC_COLUMN_BYTES,
    .help = N_ ("That total, divided by the range’s length.") },
  { "process", N_ ("Process"), HEC_COLUMN_ID,
    .help = N_ ("The process that it belongs to, in a log of several.") },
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
