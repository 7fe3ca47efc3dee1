#include "config.h"

#include "analysis/gc/nonmoving-private.h"
#include "model/reading.h"
#include "table/rows.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *key;
  const char *name;
} phases[HEC_N_PHASES] = {
  { "sync", N_ ("Non-moving sync") },
  { "mark", N_ ("Concurrent mark") },
  { "sweep", N_ ("Concurrent sweep") },
};

const char *
hec_nonmoving_phase_name (HecNonmovingPhase phase)
{
  return _ (phases[phase].name);
}

static HecTable *
finish (const HecNonmoving *self, HecRows *rows, guint n_columns, gint worst_column)
{
  if (self->n_processes == 1)
    hec_rows_hide (rows, n_columns - 1);
  return hec_rows_finish (rows, worst_column);
}

static void
add_phase (
    HecRows *rows, const HecRangeSet *set, HecRange range, HecNonmovingPhase phase, guint process)
{
  HecRange longest = { 0 };
  gint64 count = 0;

  for (gsize i = hec_range_set_find (set, range.from, 0); i < set->items->len; i++)
    {
      HecRange each = g_array_index (set->items, HecRangeSetItem, i).range;

      if (each.from >= range.to)
        break;
      count += each.from >= range.from;
      if (each.from >= range.from && hec_range_length (each) > hec_range_length (longest))
        longest = each;
    }

  const HecCell cells[] = {
    hec_cell_text (phases[phase].key),
    hec_cell_text (hec_nonmoving_phase_name (phase)),
    hec_cell_number (count),
    hec_cell_number (hec_range_set_overlap (set, range)),
    hec_cell_signed (hec_range_length (longest), count > 0),
    hec_cell_number (process),
  };
  hec_rows_add (rows, cells, longest);
}

HecTable *
hec_nonmoving_phases_table_new (const HecNonmoving *self, HecRange range)
{
  static const HecColumn columns[] = {
    { "phase", N_ ("Phase"), HEC_COLUMN_TEXT, HEC_COLUMN_DATA_ONLY },
    { "title", N_ ("Phase"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY,
      .help = N_ ("A part of the non-moving collector’s cycle. Only a sync stops the program.") },
    { "count", N_ ("Count"), HEC_COLUMN_COUNT, .help = N_ ("How many there were.") },
    { "time_ns", N_ ("Total"), HEC_COLUMN_DURATION, .help = N_ ("Their time, added up.") },
    { "max_ns", N_ ("Longest"), HEC_COLUMN_DURATION, .help = N_ ("The length of the longest.") },
    { "process", N_ ("Process"), HEC_COLUMN_ID,
      .help = N_ ("The process that it belongs to, in a log of several.") },
  };
  HecRows *rows = hec_rows_new (columns, G_N_ELEMENTS (columns), NULL, NULL);

  for (guint i = 0; i < self->n_processes; i++)
    for (guint phase = 0; phase < HEC_N_PHASES; phase++)
      add_phase (rows, self->processes[i].phases[phase], range, phase, i);
  return finish (self, rows, G_N_ELEMENTS (columns), HEC_NONE);
}

typedef struct
{
  const HecSegmentCensus *last;
  const HecSegmentCensus *peak;
} Size;

static gint64
live_bytes (const HecSegmentCensus *census)
{
  return (gint64) census->live_blocks * census->block_size;
}

/* Returns: (transfer full) (element-type Size) */
static GArray *
measure_sizes (const GArray *censuses, HecRange range)
{
  g_autoptr (GHashTable) indices = g_hash_table_new (NULL, NULL);
  GArray *sizes = g_array_new (FALSE, TRUE, sizeof (Size));
  gsize end = HEC_ARRAY_COUNT_BEFORE (censuses, HecSegmentCensus, time, range.to);

  for (gsize i = 0; i < end; i++)
    {
      const HecSegmentCensus *census = &g_array_index (censuses, HecSegmentCensus, i);
      gpointer key = GUINT_TO_POINTER (census->block_size), index = GUINT_TO_POINTER (sizes->len);

      if (!g_hash_table_lookup_extended (indices, key, NULL, &index))
        {
          index = GUINT_TO_POINTER (sizes->len);
          g_hash_table_insert (indices, key, index);
          g_array_append_vals (sizes, &(Size){ census, census }, 1);
        }

      Size *size = &g_array_index (sizes, Size, GPOINTER_TO_UINT (index));
      size->last = census;
      if (size->peak->time < range.from || live_bytes (census) > live_bytes (size->peak))
        size->peak = census;
    }
  return sizes;
}

HecTable *
hec_nonmoving_census_table_new (const HecNonmoving *self, HecRange range)
{
  enum
  {
    LIVE_BYTES = 4
  };
  static const HecColumn columns[] = {
    { "block_bytes", N_ ("Block size in bytes"), HEC_COLUMN_COUNT,
      .help = N_ ("The non-moving heap keeps objects of each size apart.") },
    { "active_segments", N_ ("Active segments"), HEC_COLUMN_COUNT,
      .help = N_ ("Segments that have room left.") },
    { "filled_segments", N_ ("Filled segments"), HEC_COLUMN_COUNT,
      .help = N_ ("Segments that are full.") },
    { "live_blocks", N_ ("Live blocks"), HEC_COLUMN_COUNT,
      .help = N_ ("Blocks that hold an object that is still in use.") },
    [LIVE_BYTES] = { "live_bytes", N_ ("Live"), HEC_COLUMN_BYTES,
                     .help = N_ ("The size of those blocks together.") },
    { "peak_live_bytes", N_ ("Peak"), HEC_COLUMN_BYTES,
      .help = N_ ("The most that any census in the range found.") },
    { "time_ns", N_ ("Counted at"), HEC_COLUMN_TIME, .help = N_ ("When the census was taken.") },
    { "process", N_ ("Process"), HEC_COLUMN_ID,
      .help = N_ ("The process that it belongs to, in a log of several.") },
  };
  HecRows *rows = hec_rows_new (columns, G_N_ELEMENTS (columns), NULL, NULL);

  for (guint process = 0; process < self->n_processes; process++)
    {
      g_autoptr (GArray) sizes = measure_sizes (self->processes[process].censuses, range);

      for (guint i = 0; i < sizes->len; i++)
        {
          const Size *size = &g_array_index (sizes, Size, i);
          const HecSegmentCensus *last = size->last;
          const HecCell cells[] = {
            hec_cell_number (last->block_size),  hec_cell_number (last->active),
            hec_cell_number (last->filled),      hec_cell_number (last->live_blocks),
            hec_cell_number (live_bytes (last)), hec_cell_number (live_bytes (size->peak)),
            hec_cell_number (last->time),        hec_cell_number (process),
          };

          hec_rows_add (rows, cells, (HecRange){ MAX (last->time - HEC_MS, 0), last->time });
        }
    }
  return finish (self, rows, G_N_ELEMENTS (columns), LIVE_BYTES);
}

static void
describe_pruning (const HecNonmoving *self, HecRange range, GString *text)
{
  gint64 pruned = 0, kept = 0;
  gboolean any = FALSE;

  for (guint process = 0; process < self->n_processes; process++)
    {
      const GArray *prunings = self->processes[process].prunings;
      gsize first = HEC_ARRAY_COUNT_BEFORE (prunings, HecPruning, time, range.from);
      gsize end = HEC_ARRAY_COUNT_BEFORE (prunings, HecPruning, time, range.to);

      for (gsize i = first; i < end; i++)
        pruned = hec_profile_add (pruned, g_array_index (prunings, HecPruning, i).pruned);
      kept += end > 0 ? g_array_index (prunings, HecPruning, end - 1).free : 0;
      any |= end > 0;
    }
  if (!any)
    return;
  g_string_append (text, " · ");
  g_string_append_printf (text, _ ("segments pruned: %s, left free: %s"),
                          hec_format_count (pruned).text, hec_format_count (kept).text);
}

char *
hec_nonmoving_describe (const HecNonmoving *self, HecRange range)
{
  GString *text = g_string_new (NULL);

  for (guint phase = 0; phase < HEC_N_PHASES; phase++)
    {
      HecTime time = 0;

      for (guint i = 0; i < self->n_processes; i++)
        time =
            hec_profile_add (time, hec_range_set_overlap (self->processes[i].phases[phase], range));
      g_string_append_printf (text, "%s%s %s", phase > 0 ? " · " : "",
                              hec_nonmoving_phase_name (phase), hec_format_duration (time).text);
    }
  describe_pruning (self, range, text);
  return g_string_free (text, FALSE);
}
