#include "config.h"

#include "analysis/gc/utilisation.h"

#include "base/parallel.h"

#include <glib/gi18n-lib.h>

/* Sliding a window until it begins with a pause, or meets an end of the range, never takes any
 * pause out of it. So only those places need be tried. */
HecUtilisation
hec_worst_window (const HecRangeSet *pauses, HecRange range, HecTime length)
{
  const HecRangeSetItem *items = (const HecRangeSetItem *) pauses->items->data;
  gsize n = pauses->items->len;
  gsize first = hec_range_set_find (pauses, range.from, 0);
  gsize last = first; /* The last pause to begin before the window ends. */

  length = MIN (length, hec_range_length (range));

  HecRange final = { range.to - length, range.to };
  HecUtilisation worst = { { range.from, range.from + length } };

  worst.paused = hec_range_set_overlap (pauses, worst.window);
  for (gsize i = first; i < n && items[i].range.from < final.from && worst.paused < length; i++)
    {
      HecRange window = { items[i].range.from, items[i].range.from + length };

      while (last + 1 < n && items[last + 1].range.from < window.to)
        last++;

      HecTime paused =
          items[last].before - items[i].before + hec_range_overlap (items[last].range, window);
      if (paused > worst.paused && window.from >= range.from)
        worst = (HecUtilisation){ window, paused };
    }

  HecTime paused = hec_range_set_overlap (pauses, final);
  return paused > worst.paused ? (HecUtilisation){ final, paused } : worst;
}

HecUtilisation
hec_utilisation_at (const HecLog *log, HecRange range, HecTime length)
{
  HecUtilisation worst = { .paused = HEC_NONE };

  for (guint i = 0; i < log->processes->len; i++)
    {
      HecUtilisation own =
          hec_worst_window (hec_log_process (log, i)->pauses, hec_log_clip (log, range), length);

      if (own.paused > worst.paused)
        worst = own;
    }
  return worst;
}

static HecTime
longest_stop (const HecLog *log, HecRange range)
{
  HecTime longest = 0;

  for (guint p = 0; p < log->processes->len; p++)
    {
      const HecRangeSet *pauses = hec_log_process (log, p)->pauses;

      for (gsize i = hec_range_set_find (pauses, range.from, 0); i < pauses->items->len; i++)
        {
          HecTime length =
              hec_range_overlap (g_array_index (pauses->items, HecRangeSetItem, i).range, range);

          if (length == 0)
            break;
          longest = MAX (longest, length);
        }
    }
  return longest;
}

static void
add_window (GArray *curve, HecTime length)
{
  if (curve->len == 0 || g_array_index (curve, HecUtilisation, curve->len - 1).window.to < length)
    g_array_append_vals (curve, &(HecUtilisation){ { 0, length } }, 1);
}

/* Round lengths, and that of the longest pause, where the curve leaves zero. */
static void
choose_windows (GArray *curve, HecTime longest, HecTime whole)
{
  static const int steps[] = { 10, 15, 20, 30, 50, 70 };
  HecTime least = longest > 0 ? longest / 5 : whole / 100;

  for (HecTime unit = 1; unit <= HEC_TIME_MAX / 70; unit *= 10)
    for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
      {
        HecTime length = unit * steps[i];

        if (longest > 0 && length >= longest)
          add_window (curve, longest);
        if (length >= least && length < whole)
          add_window (curve, length);
      }
  if (whole > 0)
    add_window (curve, whole);
}

typedef struct
{
  const HecLog *log;
  HecRange range;
  GArray *curve;
  GCancellable *cancellable;
} Search;

static void
find_point (guint index, gpointer data)
{
  const Search *search = data;
  HecUtilisation *point = &g_array_index (search->curve, HecUtilisation, index);

  if (!g_cancellable_is_cancelled (search->cancellable))
    *point = hec_utilisation_at (search->log, search->range, hec_range_length (point->window));
}

GArray *
hec_utilisation_curve (const HecLog *log, HecRange range, GCancellable *cancellable)
{
  g_autoptr (GArray) curve = g_array_new (FALSE, FALSE, sizeof (HecUtilisation));
  Search search = { log, hec_log_clip (log, range), curve, cancellable };

  choose_windows (curve, longest_stop (log, search.range), hec_range_length (search.range));
  hec_parallel_for (curve->len, find_point, &search);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&curve);
}

double
hec_utilisation_percent (const HecUtilisation *self)
{
  HecTime length = hec_range_length (self->window);

  return length > 0 ? 100 * ((double) (length - self->paused) / (double) length) : HEC_NONE;
}

static HecCell
get_cell (gconstpointer data, gsize item, guint column)
{
  const HecUtilisation *point = &g_array_index ((const GArray *) data, HecUtilisation, item);
  const HecCell cells[] = {
    hec_cell_number (hec_range_length (point->window)),
    hec_cell_percent (hec_utilisation_percent (point)),
    hec_cell_number (point->paused),
    hec_cell_number (point->window.from),
    hec_cell_number (point->window.to),
  };

  return cells[column];
}

HecTable *
hec_utilisation_table_new (GArray *curve)
{
  static const HecColumn columns[] = {
    { "window_ns", N_ ("Window"), HEC_COLUMN_DURATION },
    { "utilisation", N_ ("Utilisation"), HEC_COLUMN_PERCENT },
    { "paused_ns", N_ ("Paused"), HEC_COLUMN_DURATION },
    { "from_ns", N_ ("Worst from"), HEC_COLUMN_TIME },
    { "to_ns", N_ ("To"), HEC_COLUMN_TIME },
  };
  static const HecTableSource source = { columns, G_N_ELEMENTS (columns),         get_cell,
                                         NULL,    (GDestroyNotify) g_array_unref, HEC_NONE };

  return hec_table_new (&source, g_array_ref (curve), curve->len);
}
