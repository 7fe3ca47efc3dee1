/* The lengths of the finished spans of each label, in order, for questions about millions of them.
 * The phases of a compiler are left out: they differ with each module, and nobody waits for any one
 * of them. It never changes, and any thread may read it. */
#pragma once

#include "analysis/spans/spans.h"

typedef struct HecSpanLengths HecSpanLengths;

/* @earlier is nullable, and is from before the log grew. What has not changed is taken over. */
HecSpanLengths *hec_span_lengths_new (HecSpanList *list, const HecSpanLengths *earlier);
HecSpanLengths *hec_span_lengths_ref (HecSpanLengths *self);
void hec_span_lengths_unref (HecSpanLengths *self);

typedef struct
{
  gint64 count;
  HecTime total;
  HecTime longest;
} HecLengthTotals;

/* Adds up the spans of @label that are at least @least long. That is quickest for 0. */
HecLengthTotals hec_span_lengths_add_up (const HecSpanLengths *self, guint label, HecTime least);

/* @label must have a span. Returns: the median, by nearest rank */
HecTime hec_span_lengths_find_median (const HecSpanLengths *self, guint label);

/* Picks at most @limit of the spans of @label whose lengths are within @lengths, evenly spread and
 * starting with the first. Returns: (transfer full) (element-type guint): their indices */
GArray *
hec_span_lengths_pick (const HecSpanLengths *self, guint label, HecRange lengths, guint limit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecSpanLengths, hec_span_lengths_unref)
