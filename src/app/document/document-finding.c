/* The finding whose evidence is on screen, and the lanes that were put aside for it. */
#include "config.h"

#include "app/document/document-private.h"

/* The kinds of lane that prove each sort of thing. Those not listed here are left as they are. */
static const struct
{
  const char *id;
  HecEvidence proves;
} kinds[] = {
  { "activity", HEC_EVIDENCE_CAPABILITIES | HEC_EVIDENCE_PAUSES | HEC_EVIDENCE_PROFILE },
  { "capabilities", HEC_EVIDENCE_CAPABILITIES },
  { "pauses", HEC_EVIDENCE_PAUSES },
  { "nonmoving", HEC_EVIDENCE_PAUSES },
  { "heap", HEC_EVIDENCE_HEAP },
  { "heap-profile", HEC_EVIDENCE_HEAP },
  { "allocation", HEC_EVIDENCE_HEAP },
  { "spark-creation", HEC_EVIDENCE_SPARKS },
  { "spark-conversion", HEC_EVIDENCE_SPARKS },
  { "spark-pool", HEC_EVIDENCE_SPARKS },
  { "spans", HEC_EVIDENCE_SPANS | HEC_EVIDENCE_PAUSES },
  { "messages", 0 },
  { "counters", 0 },
};

static void
restore_lanes (HecDocument *self)
{
  for (guint i = 0; i < self->changed_kinds->len; i++)
    {
      const HecLaneKind *kind = &g_array_index (self->changed_kinds, HecLaneKind, i);

      hec_timeline_set_kind_visible (self->timeline, kind->id, kind->visible);
    }
  g_array_set_size (self->changed_kinds, 0);
}

static void
set_up_lanes (HecDocument *self, HecEvidence evidence)
{
  g_autoptr (GArray) present = hec_timeline_list_kinds (self->timeline);

  for (guint i = 0; i < present->len; i++)
    for (gsize j = 0; j < G_N_ELEMENTS (kinds); j++)
      {
        const HecLaneKind *kind = &g_array_index (present, HecLaneKind, i);
        gboolean is_wanted = (kinds[j].proves & evidence) != 0;

        if (!g_str_equal (kind->id, kinds[j].id) || kind->visible == is_wanted)
          continue;
        g_array_append_vals (self->changed_kinds, kind, 1);
        hec_timeline_set_kind_visible (self->timeline, kind->id, is_wanted);
      }
  hec_timeline_set_scroll (self->timeline, 0);
}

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

  restore_lanes (self);
  set_up_lanes (self, finding->evidence);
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

  restore_lanes (self);
  self->cause = HEC_NONE;
  hec_document_emit_finding (self, NULL);
  hec_document_emit (self, HEC_DOCUMENT_LANES_CHANGED);
}

gint
hec_document_get_cause (HecDocument *self)
{
  return self->cause;
}
