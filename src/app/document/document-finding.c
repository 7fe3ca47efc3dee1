/* The finding whose evidence is on screen. */
#include "config.h"

#include "app/document/document-private.h"

#include "render/lanes/lane-list.h"

/* What led up to a pause or a span is part of its evidence. */
static HecRange
add_context (const HecPlace *place)
{
  HecTime length = hec_range_length (place->range);
  HecTime margin = place->kind == HEC_PLACE_PAUSE  ? 2 * length
                   : place->kind == HEC_PLACE_SPAN ? length / 8
                                                   : 0;

  return (HecRange){ MAX (place->range.from - margin, 0), place->range.to + margin };
}

void
hec_document_show_finding (HecDocument *self, const HecFinding *finding, gpointer source)
{
  HecPlace place = finding->place;
  HecRange run = hec_document_get_log (self)->range;

  hec_timeline_show_evidence (self->timeline, finding->evidence);
  self->cause = finding->cause;
  hec_document_emit_finding (self, finding);

  if (hec_range_length (place.range) > 0)
    hec_document_frame (self, add_context (&place));
  hec_document_set_cursor (self, HEC_NONE);

  /* Shading the whole run would only dim its lanes. */
  if (place.range.from <= run.from && place.range.to >= run.to && place.kind != HEC_PLACE_SPAN)
    place.range = (HecRange){ 0 };
  hec_document_select_from (self, place, source);
  hec_document_emit (self, HEC_DOCUMENT_LANES_CHANGED);
}

void
hec_document_leave_finding (HecDocument *self)
{
  if (self->cause == HEC_NONE)
    return;

  hec_timeline_show_evidence (self->timeline, 0);
  self->cause = HEC_NONE;
  hec_document_emit_finding (self, NULL);
  hec_document_emit (self, HEC_DOCUMENT_LANES_CHANGED);
}

gint
hec_document_get_cause (HecDocument *self)
{
  return self->cause;
}
