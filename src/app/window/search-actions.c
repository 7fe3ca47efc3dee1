/* Searching, from the keyboard. */
#include "config.h"

#include "app/tabs/tabs.h"
#include "app/window/actions.h"

static HecEventsTab *
show_events (HecWindow *window)
{
  return hec_tab_panel_show_tab (hec_window_get_tabs (window), hec_events_tab_get_type ());
}

static void
search (HecWindow *window, HecDocument *document)
{
  hec_events_tab_search (show_events (window));
}

static void
find_next (HecWindow *window, HecDocument *document)
{
  hec_events_tab_step (show_events (window), 1);
}

static void
find_previous (HecWindow *window, HecDocument *document)
{
  hec_events_tab_step (show_events (window), -1);
}

void
hec_search_actions_install (HecWindow *window)
{
  static const HecAction actions[] = {
    { "search", search, hec_action_needs_log, "<Primary>f" },
    { "find-next", find_next, hec_action_needs_log, "<Primary>g F3" },
    { "find-previous", find_previous, hec_action_needs_log, "<Primary><Shift>g <Shift>F3" },
  };

  hec_actions_add (window, actions, G_N_ELEMENTS (actions));
}
