/* The one thing that is selected in a document. */
#include "config.h"

#include "app/document/document-private.h"
#include "app/document/places.h"

static void
show_on_timeline (HecDocument *self)
{
  HecTimelineOptions options = *hec_timeline_get_options (self->timeline);

  options.highlighted_thread = self->selected.thread;
  hec_timeline_set_options (self->timeline, &options);
}

static HecRange
clip (HecDocument *self, HecRange range)
{
  range = hec_log_clip (hec_document_get_log (self), range);
  return hec_range_length (range) > 0 ? range : (HecRange){ 0 };
}

void
hec_document_carry_selection (HecDocument *self, HecLogChange change)
{
  HecPlace *selected = &self->selected;

  /* Only a time and a thread's id mean anything in another run. */
  if (change == HEC_LOG_OPENED)
    {
      *selected = hec_range_place ((HecRange){ 0 });
      self->highlight = NULL;
    }
  else if (change == HEC_LOG_RELOADED && selected->kind != HEC_PLACE_THREAD)
    *selected = hec_range_place (selected->range);
  else
    hec_place_renumber (selected, hec_document_get_log (self));
  selected->range = clip (self, selected->range);
  show_on_timeline (self);
}

const HecPlace *
hec_document_get_selected (HecDocument *self)
{
  return &self->selected;
}

void
hec_document_select_from (HecDocument *self, HecPlace place, gpointer source)
{
  gint64 old_thread = self->selected.thread;

  if (place.kind == HEC_PLACE_RANGE)
    place.range = clip (self, place.range);
  if (hec_place_equal (&place, &self->selected))
    return;

  self->selected = place;
  show_on_timeline (self);
  if (place.thread != old_thread)
    hec_document_emit (self, HEC_DOCUMENT_LANES_CHANGED);
  self->selection_source = source;
  hec_document_emit (self, HEC_DOCUMENT_SELECTION_CHANGED);
  self->selection_source = NULL;
}

static void
select_from (HecDocument *self, HecPlace place, gpointer source)
{
  if (place.kind == HEC_PLACE_THREAD || place.kind == HEC_PLACE_BAND)
    place.range = self->selected.range;
  hec_document_select_from (self, place, source);
}

void
hec_document_select_place (HecDocument *self, const HecPlace *place)
{
  select_from (self, *place, NULL);
}

void
hec_document_show_place_from (HecDocument *self, const HecPlace *place, gpointer source)
{
  HecPlace shown = *place; /* A listener may free what @place is part of. */

  /* A band, or a thread that comes with no time, leaves the view where it is. */
  if (shown.kind != HEC_PLACE_BAND && (shown.kind != HEC_PLACE_THREAD || shown.range.to > 0))
    {
      hec_document_frame (self, shown.range);
      hec_document_set_cursor (
          self, CLAMP (shown.range.from, self->view.bounds.from, self->view.bounds.to));
    }
  if (shown.capability != HEC_NONE)
    {
      hec_timeline_scroll_to_capability (self->timeline, shown.capability);
      hec_document_emit (self, HEC_DOCUMENT_LANES_CHANGED);
    }
  select_from (self, shown, source);
}

void
hec_document_show_place (HecDocument *self, const HecPlace *place)
{
  hec_document_show_place_from (self, place, NULL);
}

gpointer
hec_document_get_selection_source (HecDocument *self)
{
  return self->selection_source;
}

gint64
hec_document_get_thread (HecDocument *self)
{
  return self->selected.thread;
}

void
hec_document_set_thread (HecDocument *self, gint64 thread)
{
  if (thread != HEC_NONE)
    select_from (self, hec_thread_place (thread), NULL);
  else if (self->selected.thread != HEC_NONE)
    select_from (self, hec_range_place (self->selected.range), NULL);
}

HecRange
hec_document_get_selection (HecDocument *self)
{
  return self->selected.range;
}

void
hec_document_select (HecDocument *self, HecTime one_end, HecTime other_end)
{
  HecRange range = { MIN (one_end, other_end), MAX (one_end, other_end) };

  select_from (self, hec_range_place (range), NULL);
}

gboolean
hec_document_has_selection (HecDocument *self)
{
  return hec_range_length (self->selected.range) > 0;
}

const char *
hec_document_get_highlight (HecDocument *self)
{
  return self->highlight;
}

void
hec_document_set_highlight (HecDocument *self, const char *part)
{
  if (g_strcmp0 (part, self->highlight) == 0)
    return;
  self->highlight = part;
  show_on_timeline (self);
  hec_document_emit (self, HEC_DOCUMENT_LANES_CHANGED);
}
