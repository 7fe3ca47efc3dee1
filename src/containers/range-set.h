/* Disjoint stretches of time, with the total length of any part of them in logarithmic time. */
#pragma once

#include "base/basics.h"

typedef struct
{
  HecRange range;
  HecTime before; /* The length of all earlier ranges. */
} HecRangeSetItem;

typedef struct
{
  GArray *items; /* HecRangeSetItem, ascending; none is empty or touches another */
} HecRangeSet;

HecRangeSet *hec_range_set_new (void);
void hec_range_set_free (HecRangeSet *self);

/* Adds a range that starts no earlier than the last one does. */
void hec_range_set_add (HecRangeSet *self, HecRange range);

/* Removes all that lies at or after @time. */
void hec_range_set_truncate (HecRangeSet *self, HecTime time);

/* The slow half of hec_range_set_find(). */
gsize hec_range_set_search (const HecRangeSet *self, HecTime time, gsize hint);

/* Returns: the index of the first item that ends after @time. The search starts at @hint, which
 * must not be past the answer, and is quickest when it is near. */
static inline gsize
hec_range_set_find (const HecRangeSet *self, HecTime time, gsize hint)
{
  if (hint >= self->items->len ||
      g_array_index (self->items, HecRangeSetItem, hint).range.to > time)
    return hint;
  return hec_range_set_search (self, time, hint + 1);
}

/* Returns: the length covered before @time. @hint is as above, and is moved on for the next call.
 */
static inline HecTime
hec_range_set_length_before (const HecRangeSet *self, HecTime time, gsize *hint)
{
  const HecRangeSetItem *item;

  if (self->items->len == 0)
    return 0;
  *hint = hec_range_set_find (self, time, *hint);
  item = &g_array_index (self->items, HecRangeSetItem, MIN (*hint, self->items->len - 1));
  return item->before + CLAMP (time - item->range.from, 0, hec_range_length (item->range));
}

/* Sets every @stride-th of @shares to the part of a column that is covered, from 0 to 1. The
 * columns lie between @n_columns + 1 ascending @edges. */
void hec_range_set_sample (
    const HecRangeSet *self, const HecTime *edges, guint n_columns, float *shares, gsize stride);

/* Returns: the start of the item that covers @time, or else @time */
HecTime hec_range_set_start_at (const HecRangeSet *self, HecTime time);

/* Returns: how much of @range is covered */
HecTime hec_range_set_overlap (const HecRangeSet *self, HecRange range);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecRangeSet, hec_range_set_free)
