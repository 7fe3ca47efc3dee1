/* Zooming, panning and going to pauses. */
#include "config.h"

#include "analysis/gc/pauses.h"
#include "app/document/places.h"
#include "app/window/actions.h"

#define ZOOM_STEP 2.0

/* Of the view's width. */
#define PAN_STEP 0.15

static void
zoom_in (HecWindow *window, HecDocument *document)
{
  hec_document_zoom (document, ZOOM_STEP, hec_document_get_zoom_center (document));
}

static void
zoom_out (HecWindow *window, HecDocument *document)
{
  hec_document_zoom (document, 1 / ZOOM_STEP, hec_document_get_zoom_center (document));
}

static void
fit_all (HecWindow *window, HecDocument *document)
{
  HecViewport view = *hec_document_get_view (document);

  hec_viewport_show (&view, view.bounds);
  hec_document_jump (document, &view);
}

static void
fit_selection (HecWindow *window, HecDocument *document)
{
  hec_document_frame (document, hec_document_get_selection (document));
}

static void
pan_left (HecWindow *window, HecDocument *document)
{
  hec_document_pan (document, -PAN_STEP * hec_document_get_view (document)->width);
}

static void
pan_right (HecWindow *window, HecDocument *document)
{
  hec_document_pan (document, PAN_STEP * hec_document_get_view (document)->width);
}

static void
center_on (HecDocument *document, HecTime time)
{
  hec_document_frame (document, (HecRange){ time, time });
}

static void
go_to_start (HecWindow *window, HecDocument *document)
{
  center_on (document, hec_document_get_view (document)->bounds.from);
}

static void
go_to_end (HecWindow *window, HecDocument *document)
{
  center_on (document, hec_document_get_view (document)->bounds.to);
}

static void
center_on_cursor (HecWindow *window, HecDocument *document)
{
  center_on (document, hec_document_get_cursor (document));
}

static void
go_back (HecWindow *window, HecDocument *document)
{
  hec_document_go_back (document);
}

static void
go_forward (HecWindow *window, HecDocument *document)
{
  hec_document_go_forward (document);
}

static void
show_pause (HecDocument *document, const HecCollection *collection)
{
  const HecLog *log = hec_document_get_log (document);
  HecPlace place = hec_pause_place (log, collection - hec_log_collection (log, 0));

  hec_document_show_place (document, &place);
}

static void
longest_pause (HecWindow *window, HecDocument *document)
{
  const HecLog *log = hec_document_get_log (document);
  const HecCollection *longest = hec_pauses_find_longest (log, log->range, 1);

  if (longest != NULL)
    show_pause (document, longest);
}

/* These count from the cursor, which they leave on the pause; or else from the edge of the view. */
static void
next_pause (HecWindow *window, HecDocument *document)
{
  const HecLog *log = hec_document_get_log (document);
  HecTime from = hec_document_cursor_in_view (document) ? hec_document_get_cursor (document) + 1
                                                        : hec_document_get_view (document)->from;
  gsize index = hec_log_count_collections_before (log, from);

  if (index < log->collections->len)
    show_pause (document, hec_log_collection (log, index));
  else
    gtk_widget_error_bell (GTK_WIDGET (window));
}

static void
previous_pause (HecWindow *window, HecDocument *document)
{
  const HecLog *log = hec_document_get_log (document);
  HecTime before = hec_document_cursor_in_view (document)
                       ? hec_document_get_cursor (document)
                       : hec_viewport_range (hec_document_get_view (document)).to;
  gsize count = hec_log_count_collections_before (log, before);

  if (count > 0)
    show_pause (document, hec_log_collection (log, count - 1));
  else
    gtk_widget_error_bell (GTK_WIDGET (window));
}

static gboolean
can_zoom_in (HecDocument *document)
{
  return hec_document_get_view (document)->span > HEC_VIEWPORT_MIN_SPAN;
}

static gboolean
can_zoom_out (HecDocument *document)
{
  const HecViewport *view = hec_document_get_view (document);
  return view->span < hec_range_length (view->bounds);
}

static gboolean
has_cursor (HecDocument *document)
{
  return hec_document_get_cursor (document) != HEC_NONE;
}

static gboolean
has_pauses (HecDocument *document)
{
  return hec_document_get_log (document)->collections->len > 0;
}

void
hec_view_actions_install (HecWindow *window)
{
  static const HecAction actions[] = {
    { "zoom-in", zoom_in, can_zoom_in, "plus equal KP_Add w <Primary>plus <Primary>equal" },
    { "zoom-out", zoom_out, can_zoom_out, "minus KP_Subtract s <Primary>minus" },
    { "fit-all", fit_all, can_zoom_out, "0 KP_0 <Primary>0" },
    { "fit-selection", fit_selection, hec_document_has_selection, "f" },
    { "pan-left", pan_left, hec_action_needs_timeline, "Left a" },
    { "pan-right", pan_right, hec_action_needs_timeline, "Right d" },
    { "go-to-start", go_to_start, hec_action_needs_timeline, "Home" },
    { "go-to-end", go_to_end, hec_action_needs_timeline, "End" },
    { "center-on-cursor", center_on_cursor, has_cursor, "c" },
    { "go-back", go_back, hec_document_can_go_back, "<Alt>Left Back" },
    { "go-forward", go_forward, hec_document_can_go_forward, "<Alt>Right Forward" },
    { "longest-pause", longest_pause, has_pauses, "l" },
    { "previous-pause", previous_pause, has_pauses, "bracketleft" },
    { "next-pause", next_pause, has_pauses, "bracketright" },
  };

  hec_actions_add (window, actions, G_N_ELEMENTS (actions));
}
