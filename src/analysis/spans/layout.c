#include "config.h"

#include "analysis/spans/layout.h"

#include "analysis/spans/spans-private.h"

#define MAX_LONG_SPANS 8192 /* In a row. */
#define MAX_BANDS 3
#define ROWS_IN_ALL 10

/* With more labels, as in a compiler's log, no few of them stand out: all share a band. */
#define MAX_BANDED_LABELS 32

static void
band_clear (gpointer data)
{
  HecSpanBand *band = data;

  for (guint i = 0; i < band->n_rows; i++)
    {
      g_array_unref (band->rows[i].spans);
      g_array_unref (band->rows[i].long_spans);
      hec_range_set_free (band->rows[i].covered);
    }
}

static void
layout_clear (gpointer data)
{
  HecSpanLayout *self = data;

  g_array_unref (self->bands);
  hec_spans_unref (self->spans);
}

HecSpanLayout *
hec_span_layout_ref (HecSpanLayout *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
hec_span_layout_unref (HecSpanLayout *self)
{
  g_atomic_rc_box_release_full (self, layout_clear);
}

/* Returns: the label with the greatest of @totals, which is struck out; HEC_NONE if all are 0 */
static gint
take_greatest (HecTime *totals, guint n_labels)
{
  gint greatest = HEC_NONE;

  for (guint i = 0; i < n_labels; i++)
    if (totals[i] > (greatest != HEC_NONE ? totals[greatest] : 0))
      greatest = (gint) i;
  if (greatest != HEC_NONE)
    totals[greatest] = 0;
  return greatest;
}

static void
choose_bands (HecSpanLayout *self)
{
  guint n_labels = hec_spans_get_n_labels (self->spans);
  HecTime totals[MAX_BANDED_LABELS] = { 0 };
  HecSpanBand band = { HEC_NONE };

  if (n_labels > MAX_BANDED_LABELS)
    {
      g_array_append_val (self->bands, band);
      return;
    }

  for (gsize i = 0; i < self->spans->rows.length; i++)
    hec_time_add (&totals[hec_spans_row (self->spans, i).label],
                  MAX (hec_range_length (hec_spans_range (self->spans, i)), 1));
  while (self->bands->len < MAX_BANDS &&
         (band.label_number = take_greatest (totals, n_labels)) != HEC_NONE)
    g_array_append_val (self->bands, band);
  if (take_greatest (totals, n_labels) != HEC_NONE)
    g_array_index (self->bands, HecSpanBand, MAX_BANDS - 1).label_number = HEC_NONE;
}

/* @lasts holds the range of the last span in each row. */
static void
place (HecSpanBand *band, HecRange *lasts, guint max_rows, guint32 index, HecRange range)
{
  guint row = 0, shortest = 0;

  for (; row < band->n_rows && lasts[row].to > range.from; row++)
    if (hec_range_length (lasts[row]) < hec_range_length (lasts[shortest]))
      shortest = row;

  if (row == max_rows)
    {
      band->n_left_out++;
      if (hec_range_length (range) <= hec_range_length (lasts[shortest]))
        return;
      row = shortest;
      g_array_set_size (band->rows[row].spans, band->rows[row].spans->len - 1);
    }
  else if (row == band->n_rows)
    {
      band->rows[band->n_rows++] =
          (HecSpanTrack){ g_array_new (FALSE, FALSE, sizeof (guint32)),
                          g_array_new (FALSE, FALSE, sizeof (guint32)), hec_range_set_new () };
    }
  g_array_append_val (band->rows[row].spans, index);
  lasts[row] = range;
}

/* One that took no time is still to be seen. */
static HecRange
get_extent (const HecSpans *spans, gsize index)
{
  HecRange range = hec_spans_range (spans, index);
  return (HecRange){ range.from, MAX (range.to, range.from + 1) };
}

static void
cover (const HecSpanLayout *self, HecSpanTrack *row)
{
  for (guint i = 0; i < row->spans->len; i++)
    {
      guint32 index = g_array_index (row->spans, guint32, i);
      HecRange extent = get_extent (self->spans, index);

      hec_range_set_add (row->covered, extent);
      if (hec_range_length (extent) >= self->least_long)
        g_array_append_val (row->long_spans, index);
    }
}

HecSpanLayout *
hec_span_layout_new (HecSpans *spans)
{
  HecSpanLayout *self = g_atomic_rc_box_new (HecSpanLayout);
  HecRange lasts[MAX_BANDS][HEC_MAX_SPAN_ROWS] = { 0 };
  HecSpanBand *bands;

  *self =
      (HecSpanLayout){ hec_spans_ref (spans), g_array_new (FALSE, FALSE, sizeof (HecSpanBand)) };
  self->least_long = hec_range_length (spans->log->range) / MAX_LONG_SPANS + 1;
  g_array_set_clear_func (self->bands, band_clear);
  if (spans->rows.length == 0)
    return self;

  choose_bands (self);
  bands = &g_array_index (self->bands, HecSpanBand, 0);
  for (guint32 i = 0; i < spans->rows.length; i++)
    {
      guint band = 0;

      while (band + 1 < self->bands->len &&
             bands[band].label_number != (gint) hec_spans_row (spans, i).label)
        band++;
      place (&bands[band], lasts[band], MIN (ROWS_IN_ALL / self->bands->len, HEC_MAX_SPAN_ROWS), i,
             get_extent (spans, i));
    }
  for (guint band = 0; band < self->bands->len; band++)
    for (guint row = 0; row < bands[band].n_rows; row++)
      cover (self, &bands[band].rows[row]);
  return self;
}

gboolean
hec_span_layout_find (
    const HecSpanLayout *self, const HecSpanTrack *row, HecTime time, HecTime least, HecSpan *span)
{
  const GArray *indices = least >= self->least_long ? row->long_spans : row->spans;
  guint low = 0, high = indices->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (get_extent (self->spans, g_array_index (indices, guint32, middle)).to <= time)
        low = middle + 1;
      else
        high = middle;
    }
  if (low < indices->len)
    *span = hec_spans_get (self->spans, g_array_index (indices, guint32, low));
  return low < indices->len;
}
