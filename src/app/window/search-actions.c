/* Searching, from the keyboard. */
#include "config.h"

#include "app/tabs/tabs.h"
#include "app/window/actions.h"

static void
search (HecWindow *window, HecDocument *document)
{
  hec_events_tab_search (hec_window_show_tab (window, hec_events_tab_get_type ()));
}

static void
find_next (HecWindow *window, HecDocument *document)
{
  hec_events_tab_step (hec_window_show_tab (window, hec_events_tab_get_type ()), 1);
}

static void
find_previous (HecWindow *window, HecDocument *document)
{
  hec_events_tab_step (hec_window_show_tab (window, hec_events_tab_get_type ()), -1);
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
