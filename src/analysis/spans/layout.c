/* Spans are placed in the order in which they start, each in the first row that is free. The state
 * is noted every so often, so that when the log grows, placing goes on from the last such stage
 * before any span that has changed. */
#include "config.h"

#include "analysis/spans/layout.h"

#include "analysis/spans/spans-private.h"

#define MAX_LONG_SPANS 8192 /* In a row. */
#define MAX_BANDS 3
#define ROWS_IN_ALL 10

/* With more labels, as in a compiler's log, no few of them stand out: all share a band. */
#define MAX_BANDED_LABELS 32

#define STAGE_LENGTH ((gsize) 16 * HEC_PACKED_PAGE_LENGTH)

typedef struct
{
  guint n_rows;
  gsize n_left_out;
  guint lengths[HEC_MAX_SPAN_ROWS];
  guint32 lasts[HEC_MAX_SPAN_ROWS]; /* A later span may yet take the place of each. */
} BandState;

/* The one at index i is from before span i * STAGE_LENGTH. */
typedef struct
{
  HecTime totals[MAX_BANDED_LABELS];
  BandState bands[MAX_BANDS];
} Stage;

static inline Stage *
get_stage (const HecSpanLayout *self, gsize span)
{
  return &g_array_index (self->stages, Stage, span / STAGE_LENGTH);
}

static inline HecSpanBand *
get_band (const HecSpanLayout *self, guint index)
{
  return &g_array_index (self->bands, HecSpanBand, index);
}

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
  g_array_unref (self->stages);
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

/* One that took no time is still to be seen. */
static inline HecRange
get_extent (const HecSpans *spans, gsize index)
{
  HecRange range = hec_spans_range (spans, index);
  return (HecRange){ range.from, MAX (range.to, range.from + 1) };
}

/* The stage at span @first is known. */
static void
choose_bands (HecSpanLayout *self, gsize first)
{
  guint n_labels = hec_spans_get_n_labels (self->spans);
  HecTime totals[MAX_BANDED_LABELS];
  HecSpanBand band = { HEC_NONE };

  if (n_labels > MAX_BANDED_LABELS)
    {
      g_array_append_val (self->bands, band);
      return;
    }

  memcpy (totals, get_stage (self, first)->totals, sizeof totals);
  for (gsize i = first; i < self->spans->rows.length; i++)
    {
      if (i % STAGE_LENGTH == 0)
        memcpy (get_stage (self, i)->totals, totals, sizeof totals);
      hec_time_add (&totals[hec_spans_row (self->spans, i).label],
                    hec_range_length (get_extent (self->spans, i)));
    }
  while (self->bands->len < MAX_BANDS &&
         (band.label_number = take_greatest (totals, n_labels)) != HEC_NONE)
    g_array_append_val (self->bands, band);
  if (take_greatest (totals, n_labels) != HEC_NONE)
    get_band (self, MAX_BANDS - 1)->label_number = HEC_NONE;
}

static HecSpanTrack *
add_row (HecSpanBand *band)
{
  band->rows[band->n_rows] =
      (HecSpanTrack){ g_array_new (FALSE, FALSE, sizeof (guint32)),
                      g_array_new (FALSE, FALSE, sizeof (guint32)), hec_range_set_new () };
  return &band->rows[band->n_rows++];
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
      add_row (band);
    }
  g_array_append_val (band->rows[row].spans, index);
  lasts[row] = range;
}

static void
note_stage (HecSpanLayout *self, Stage *stage)
{
  for (guint i = 0; i < self->bands->len; i++)
    {
      const HecSpanBand *band = get_band (self, i);
      BandState *state = &stage->bands[i];

      *state = (BandState){ band->n_rows, band->n_left_out };
      for (guint row = 0; row < band->n_rows; row++)
        {
          state->lengths[row] = band->rows[row].spans->len;
          state->lasts[row] =
              g_array_index (band->rows[row].spans, guint32, state->lengths[row] - 1);
        }
    }
}

static void
place_from (HecSpanLayout *self, gsize first)
{
  HecRange lasts[MAX_BANDS][HEC_MAX_SPAN_ROWS] = { 0 };
  guint max_rows = MIN (ROWS_IN_ALL / self->bands->len, HEC_MAX_SPAN_ROWS);

  for (guint band = 0; band < self->bands->len; band++)
    for (guint row = 0; row < get_band (self, band)->n_rows; row++)
      lasts[band][row] = get_extent (self->spans, get_stage (self, first)->bands[band].lasts[row]);

  for (gsize i = first; i < self->spans->rows.length; i++)
    {
      guint band = 0;

      if (i % STAGE_LENGTH == 0)
        note_stage (self, get_stage (self, i));
      while (band + 1 < self->bands->len &&
             get_band (self, band)->label_number != (gint) hec_spans_row (self->spans, i).label)
        band++;
      place (get_band (self, band), lasts[band], max_rows, i, get_extent (self->spans, i));
    }
}

static void
note_if_long (const HecSpanLayout *self, HecSpanTrack *row, guint32 index)
{
  if (hec_range_length (get_extent (self->spans, index)) >= self->least_long)
    g_array_append_val (row->long_spans, index);
}

/* Covers the spans of @row from that at @first on. */
static void
cover (const HecSpanLayout *self, HecSpanTrack *row, guint first)
{
  for (guint i = first; i < row->spans->len; i++)
    {
      hec_range_set_add (row->covered,
                         get_extent (self->spans, g_array_index (row->spans, guint32, i)));
      note_if_long (self, row, g_array_index (row->spans, guint32, i));
    }
}

/* Returns: the first span of the last stage that @earlier has in common with @self */
static gsize
find_fork (const HecSpanLayout *self, const HecSpanLayout *earlier)
{
  gsize page = 0;

  if (earlier == NULL || earlier->least_long > self->least_long)
    return 0;
  while (hec_packed_array_shares_page (&self->spans->rows, &earlier->spans->rows, page))
    page++;
  return page > 0 ? (page * HEC_PACKED_PAGE_LENGTH - 1) / STAGE_LENGTH * STAGE_LENGTH : 0;
}

static gboolean
has_same_bands (const HecSpanLayout *self, const HecSpanLayout *other)
{
  gboolean same = self->bands->len == other->bands->len;

  for (guint i = 0; same && i < self->bands->len; i++)
    same = get_band (self, i)->label_number == get_band (other, i)->label_number;
  return same;
}

/* Makes @band what @earlier was at @state, with all but the last of each row covered. */
static void
restore_band (const HecSpanLayout *self,
              HecSpanBand *band,
              const HecSpanBand *earlier,
              const BandState *state)
{
  band->n_left_out = state->n_left_out;
  for (guint i = 0; i < state->n_rows; i++)
    {
      const HecSpanTrack *old = &earlier->rows[i];
      HecSpanTrack *row = add_row (band);

      g_array_append_vals (row->spans, old->spans->data, state->lengths[i] - 1);
      g_array_append_val (row->spans, state->lasts[i]);
      g_array_append_vals (row->covered->items, old->covered->items->data,
                           old->covered->items->len);
      hec_range_set_truncate (row->covered, get_extent (self->spans, state->lasts[i]).from);
      for (guint k = 0; k < old->long_spans->len; k++)
        if (g_array_index (old->long_spans, guint32, k) < state->lasts[i])
          note_if_long (self, row, g_array_index (old->long_spans, guint32, k));
    }
}

HecSpanLayout *
hec_span_layout_new (HecSpans *spans, const HecSpanLayout *earlier)
{
  HecSpanLayout *self = g_atomic_rc_box_new (HecSpanLayout);

  *self = (HecSpanLayout){
    .spans = hec_spans_ref (spans),
    .bands = g_array_new (FALSE, FALSE, sizeof (HecSpanBand)),
    .least_long = hec_range_length (spans->log->range) / MAX_LONG_SPANS + 1,
    .stages = g_array_new (FALSE, TRUE, sizeof (Stage)),
  };
  g_array_set_clear_func (self->bands, band_clear);
  if (spans->rows.length == 0)
    return self;

  gsize first = find_fork (self, earlier);

  if (first > 0)
    g_array_append_vals (self->stages, earlier->stages->data, first / STAGE_LENGTH + 1);
  g_array_set_size (self->stages, spans->rows.length / STAGE_LENGTH + 1);
  choose_bands (self, first);
  if (first > 0 && !has_same_bands (self, earlier))
    first = 0;

  const BandState *states = get_stage (self, first)->bands;

  for (guint band = 0; first > 0 && band < self->bands->len; band++)
    restore_band (self, get_band (self, band), get_band (earlier, band), &states[band]);
  place_from (self, first);
  for (guint band = 0; band < self->bands->len; band++)
    for (guint row = 0; row < get_band (self, band)->n_rows; row++)
      cover (self, &get_band (self, band)->rows[row], MAX (states[band].lengths[row], 1) - 1);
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
