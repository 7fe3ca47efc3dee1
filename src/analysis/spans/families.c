/* Settles which span is within which. When a span starts, the latest that is open on its thread is
 * only a candidate for its parent: whether it really holds the span is known once both have ended.
 *
 * A span's self time is its length less the union of its children, which come in the order in which
 * they start. With children from 2 to 5 and from 4 to 7, a span from 0 to 10 has 5 of its own. */

#include "config.h"

#include "analysis/spans/spans-private.h"

/* How many candidates are tried, going outwards, so that no log makes the search quadratic. */
#define MAX_CANDIDATES 64

HecSpanFamily *
hec_spans_edit_family (HecSpans *self, gsize index)
{
  if (index >= self->families->len)
    g_array_set_size (self->families, index + 1);
  return &g_array_index (self->families, HecSpanFamily, index);
}

HecSpanDetails *
hec_spans_edit_details (HecSpans *self, gsize index)
{
  if (index >= self->details->len)
    g_array_set_size (self->details, index + 1);
  return &g_array_index (self->details, HecSpanDetails, index);
}

static gboolean
holds (const HecSpans *self, gsize candidate, gsize index, HecParentage parentage)
{
  HecSpanRow outer = hec_spans_row (self, candidate), inner = hec_spans_row (self, index);
  gboolean ends_later = hec_spans_range (self, candidate).to >= hec_spans_range (self, index).to;

  if (parentage == HEC_PARENT_STATED)
    return TRUE;

  /* One request that never ends does not hold those after it. */
  if (!outer.finished && outer.label == inner.label)
    return FALSE;

  /* A thread that hands requests on starts each while the one before is open. */
  if (parentage == HEC_PARENT_CURRENT && inner.has_thread)
    return !(outer.is_handed_off && (inner.is_handed_off || outer.label == inner.label));

  return !outer.is_handed_off && !inner.is_handed_off &&
         (!outer.finished || (inner.finished && ends_later));
}

static void
find_parent (const HecSpans *self, gsize index, HecSpanFamily *family)
{
  for (guint n = 0; family->parent > 0; n++)
    if (holds (self, family->parent - 1, index, family->parentage))
      return;
    else
      family->parent = n < MAX_CANDIDATES ? hec_spans_family (self, family->parent - 1)->parent : 0;
}

/* A phase with no module of its own is part of the module that is being compiled around it. */
static void
share_details (HecSpans *self, gsize parent, gsize index)
{
  if (hec_spans_details (self, index)->phase == NULL)
    return;

  HecSpanDetails *outer = hec_spans_edit_details (self, parent);
  HecSpanDetails *inner = hec_spans_edit_details (self, index);

  if (inner->module == NULL)
    inner->module = outer->module;
  hec_time_add (&outer->nested_allocated, inner->allocated);
}

void
hec_spans_link_families (HecSpans *self)
{
  /* For each span, the time up to which its children have been counted. */
  g_autofree HecTime *counted_until = g_new0 (HecTime, self->families->len);

  for (gsize i = 0; i < self->families->len; i++)
    {
      HecSpanFamily *family = hec_spans_edit_family (self, i);

      find_parent (self, i, family);
      if (family->parent == 0)
        continue;

      gsize parent = family->parent - 1;
      HecRange range = hec_spans_range (self, i);

      self->has_parents = TRUE;
      share_details (self, parent, i);
      if (!hec_spans_row (self, i).finished)
        continue;

      range.from = MAX (range.from, counted_until[parent]);
      hec_spans_edit_family (self, parent)->nested +=
          hec_range_overlap (range, hec_spans_range (self, parent));
      counted_until[parent] = MAX (counted_until[parent], range.to);
    }
}
