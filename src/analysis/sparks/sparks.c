#include "config.h"

#include "analysis/sparks/sparks.h"

#include "words/names.h"

#include <glib/gi18n-lib.h>

/* The outcomes follow these, each with its share. */
enum
{
  CAPABILITY,
  NAME,
  TOTAL,
  CREATED,
  FIRST_OUTCOME,
};

static const HecSparkCounter outcomes[] = {
  HEC_SPARKS_CONVERTED, HEC_SPARKS_OVERFLOWED, HEC_SPARKS_DUD,
  HEC_SPARKS_GCD,       HEC_SPARKS_FIZZLED,    HEC_SPARKS_REMAINING,
};

#define SHARE_HELP N_ ("The column before this one, as a share of all that were sparked.")

static const HecColumn columns[FIRST_OUTCOME + 2 * G_N_ELEMENTS (outcomes)] = {
  { "capability", NULL, HEC_COLUMN_ID, HEC_COLUMN_DATA_ONLY },
  { "name", N_ ("Where"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY,
    .help = N_ ("The capability whose sparks are counted.") },
  { "total", N_ ("Sparked"), HEC_COLUMN_COUNT,
    .help = N_ ("Sparks that the program asked for, with those that were dud or overflowed.") },
  { "created", NULL, HEC_COLUMN_COUNT, HEC_COLUMN_DATA_ONLY },
  { "converted", N_ ("Converted"), HEC_COLUMN_COUNT,
    .help = N_ ("Sparks that a capability took up and ran. Only these did work in parallel.") },
  { "converted_percent", N_ ("Converted %"), HEC_COLUMN_PERCENT, .help = SHARE_HELP },
  { "overflowed", N_ ("Overflowed"), HEC_COLUMN_COUNT,
    .help = N_ ("Sparks that were dropped because the pool was full.") },
  { "overflowed_percent", N_ ("Overflowed %"), HEC_COLUMN_PERCENT, .help = SHARE_HELP },
  { "dud", N_ ("Dud"), HEC_COLUMN_COUNT,
    .help = N_ ("Sparks whose value was already known when they were made.") },
  { "dud_percent", N_ ("Dud %"), HEC_COLUMN_PERCENT, .help = SHARE_HELP },
  { "gcd", N_ ("GC’d"), HEC_COLUMN_COUNT,
    .help = N_ ("Sparks that were dropped because nothing needed their value.") },
  { "gcd_percent", N_ ("GC’d %"), HEC_COLUMN_PERCENT, .help = SHARE_HELP },
  { "fizzled", N_ ("Fizzled"), HEC_COLUMN_COUNT,
    .help = N_ ("Sparks whose value was computed elsewhere before they could run.") },
  { "fizzled_percent", N_ ("Fizzled %"), HEC_COLUMN_PERCENT, .help = SHARE_HELP },
  { "remaining", N_ ("Left"), HEC_COLUMN_COUNT,
    .help = N_ ("Sparks still in the pool at the end.") },
  { "remaining_percent", NULL, HEC_COLUMN_PERCENT, HEC_COLUMN_DATA_ONLY },
};

typedef struct
{
  char *name;
  HecRange range;
  gint64 counters[HEC_N_SPARK_COUNTERS];
} Row;

gboolean
hec_log_has_sparks (const HecLog *log)
{
  for (guint id = 0; id < log->capabilities->len; id++)
    for (guint counter = 0; counter < HEC_SPARKS_REMAINING; counter++)
      if (hec_series_last_value (hec_log_capability (log, id)->sparks[counter]) > 0)
        return TRUE;
  return FALSE;
}

static HecCell
get_outcome_cell (const GArray *rows, gsize item, guint index)
{
  gint64 count = g_array_index (rows, Row, item).counters[outcomes[index / 2]];

  if (index % 2 == 0)
    return hec_cell_number (count);
  return hec_cell_percent (hec_sparks_share (g_array_index (rows, Row, 0).counters, count));
}

static HecCell
get_cell (gconstpointer data, gsize item, guint column)
{
  const Row *row = &g_array_index ((const GArray *) data, Row, item);

  switch (column)
    {
    case CAPABILITY:
      return hec_cell_number ((gint64) item - 1);
    case NAME:
      return hec_cell_text (row->name);
    case TOTAL:
      return hec_cell_number (hec_sparks_total (row->counters));
    case CREATED:
      return hec_cell_number (row->counters[HEC_SPARKS_CREATED]);
    default:
      return get_outcome_cell (data, item, column - FIRST_OUTCOME);
    }
}

static gboolean
get_place (gconstpointer data, gsize item, HecPlace *place)
{
  place->range = g_array_index ((const GArray *) data, Row, item).range;
  place->capability = (gint) item - 1;
  return TRUE;
}

static void
row_clear (gpointer data)
{
  g_free (((Row *) data)->name);
}

/* Takes @name. */
static void
add_row (GArray *rows, char *name, HecRange range, const gint64 *counters)
{
  Row row = { name, range };

  memcpy (row.counters, counters, sizeof row.counters);
  g_array_append_val (rows, row);
}

HecTable *
hec_sparks_table_new (const HecLog *log, const HecSummary *summary)
{
  static const HecTableSource source = { columns,   G_N_ELEMENTS (columns),         get_cell,
                                         get_place, (GDestroyNotify) g_array_unref, HEC_NONE };
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (Row));

  g_array_set_clear_func (rows, row_clear);
  add_row (rows, g_strdup (_ ("All")), summary->range, summary->sparks);
  for (guint id = 0; id < summary->capabilities->len; id++)
    add_row (rows, hec_capability_name (log, id), summary->range,
             g_array_index (summary->capabilities, HecCapabilitySummary, id).sparks);
  return hec_table_new (&source, rows, rows->len);
}
