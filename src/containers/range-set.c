#include "config.h"

#include "containers/range-set.h"

#include "containers/sorted.h"

static HecRangeSetItem *
item_at (const HecRangeSet *self, gsize index)
{
  return &g_array_index (self->items, HecRangeSetItem, index);
}

HecRangeSet *
hec_range_set_new (void)
{
  HecRangeSet *self = g_new (HecRangeSet, 1);

  self->items = g_array_new (FALSE, FALSE, sizeof (HecRangeSetItem));
  return self;
}

void
hec_range_set_free (HecRangeSet *self)
{
  g_array_unref (self->items);
  g_free (self);
}

void
hec_range_set_add (HecRangeSet *self, HecRange range)
{
  HecRangeSetItem *last = self->items->len > 0 ? item_at (self, self->items->len - 1) : NULL;
  HecRangeSetItem item = { range,
                           last != NULL ? last->before + hec_range_length (last->range) : 0 };

  if (last != NULL && range.from <= last->range.to)
    last->range.to = MAX (last->range.to, range.to);
  else if (range.from < range.to)
    g_array_append_val (self->items, item);
}

void
hec_range_set_truncate (HecRangeSet *self, HecTime time)
{
  gsize kept = HEC_ARRAY_COUNT_BEFORE (self->items, HecRangeSetItem, range.from, time);

  g_array_set_size (self->items, kept);
  if (kept > 0)
    item_at (self, kept - 1)->range.to = MIN (item_at (self, kept - 1)->range.to, time);
}

gsize
hec_range_set_search (const HecRangeSet *self, HecTime time, gsize hint)
{
  gsize n = self->items->len, step = 1;

  while (hint + step <= n && item_at (self, hint + step - 1)->range.to <= time)
    {
      hint += step;
      step *= 2;
    }
  if (step == 1 || hint == n)
    return hint;
  return hint + hec_count_before (item_at (self, hint), MIN (step - 1, n - hint),
                                  sizeof (HecRangeSetItem), offsetof (HecRangeSetItem, range.to),
                                  time + 1);
}

void
hec_range_set_sample (
    const HecRangeSet *self, const HecTime *edges, guint n_columns, float *shares, gsize stride)
{
  g_autofree guint *ended =
      HEC_ARRAY_COUNT_BEFORE_EACH (self->items, HecRangeSetItem, range.to, edges, n_columns + 1);
  HecTime before = 0;

  for (gsize i = 0; i <= n_columns; i++)
    {
      HecTime after = hec_range_set_length_before (self, edges[i], &(gsize){ ended[i] });

      if (i > 0)
        shares[(i - 1) * stride] = (float) (after - before) / (float) (edges[i] - edges[i - 1]);
      before = after;
    }
}

HecTime
hec_range_set_overlap (const HecRangeSet *self, HecRange range)
{
  gsize hint = 0;
  HecTime before = hec_range_set_length_before (self, range.from, &hint);

  return hec_range_set_length_before (self, MAX (range.to, range.from), &hint) - before;
}

HecTime
hec_range_set_start_at (const HecRangeSet *self, HecTime time)
{
  gsize index = hec_range_set_find (self, time, 0);

  return index < self->items->len ? MIN (time, item_at (self, index)->range.from) : time;
}
