/* The cursor and the selection, from the keyboard. */
#include "config.h"

#include "app/tabs/tabs.h"
#include "app/window/actions.h"

#define CURSOR_STEPS_PER_VIEW 50

/* Returns: where the cursor was. One that is out of view starts from the middle. */
static HecTime
step_cursor (HecDocument *document, int direction)
{
  const HecViewport *view = hec_document_get_view (document);
  HecTime from = hec_document_cursor_in_view (document) ? hec_document_get_cursor (document)
                                                        : view->from + view->span / 2;
  HecTime to = from + direction * MAX (view->span / CURSOR_STEPS_PER_VIEW, 1);

  hec_document_set_cursor (document, CLAMP (to, view->bounds.from, view->bounds.to));
  if (!hec_document_cursor_in_view (document))
    hec_document_pan (document, direction * view->width / 4.0);
  return from;
}

static void
extend_selection (HecDocument *document, int direction)
{
  HecRange selection = hec_document_get_selection (document);
  HecTime anchor = step_cursor (document, direction);

  if (hec_document_has_selection (document) && anchor == selection.to)
    anchor = selection.from;
  else if (hec_document_has_selection (document) && anchor == selection.from)
    anchor = selection.to;
  hec_document_select (document, anchor, hec_document_get_cursor (document));
}

static void
cursor_left (HecWindow *window, HecDocument *document)
{
  step_cursor (document, -1);
}

static void
cursor_right (HecWindow *window, HecDocument *document)
{
  step_cursor (document, 1);
}

static void
select_left (HecWindow *window, HecDocument *document)
{
  extend_selection (document, -1);
}

static void
select_right (HecWindow *window, HecDocument *document)
{
  extend_selection (document, 1);
}

static void
select_view (HecWindow *window, HecDocument *document)
{
  HecRange range = hec_viewport_range (hec_document_get_view (document));

  hec_document_select (document, range.from, range.to);
}

static void
clear (HecWindow *window, HecDocument *document)
{
  HecEventsTab *events =
      hec_tab_panel_find (hec_window_get_tabs (window), hec_events_tab_get_type ());

  if (hec_window_is_loading (window))
    hec_window_cancel_loading (window);
  else if (hec_document_get_log (document) != NULL &&
           (events == NULL || !hec_events_tab_stop (events)))
    {
      hec_document_leave_finding (document);
      hec_document_set_highlight (document, NULL);
      hec_document_select (document, 0, 0);
      hec_document_set_cursor (document, HEC_NONE);
    }
}

void
hec_selection_actions_install (HecWindow *window)
{
  static const HecAction actions[] = {
    { "cursor-left", cursor_left, hec_action_needs_timeline, "<Primary>Left" },
    { "cursor-right", cursor_right, hec_action_needs_timeline, "<Primary>Right" },
    { "select-left", select_left, hec_action_needs_timeline, "<Shift>Left" },
    { "select-right", select_right, hec_action_needs_timeline, "<Shift>Right" },
    { "select-view", select_view, hec_action_needs_timeline, "<Primary>a" },
    { "clear", clear, NULL, "Escape" },
  };

  hec_actions_add (window, actions, G_N_ELEMENTS (actions));
}
