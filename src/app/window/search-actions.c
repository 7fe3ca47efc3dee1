/* Searching, from the keyboard. */
#include "config.h"

#include "app/tabs/tabs.h"
#include "app/window/actions.h"

static HecEventsTab *
show_events (HecWindow *window)
{
  return hec_tab_panel_show_tab (hec_window_get_tabs (window), hec_events_tab_get_type ());
}

/* A profile with no time axis has no events, so there its table is searched. */
static void
search (HecWindow *window, HecDocument *document)
{
  if (hec_action_needs_timeline (document))
    {
      hec_events_tab_search (show_events (window));
      return;
    }

  HecTab *tab = hec_tab_panel_show_tab (hec_window_get_tabs (window), hec_costs_tab_get_type ());
  if (HEC_IS_REPORT_TAB (tab))
    gtk_widget_child_focus (
        hec_table_view_get_filter_bar (hec_report_tab_get_view (HEC_REPORT_TAB (tab))),
        GTK_DIR_TAB_FORWARD);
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
    { "find-next", find_next, hec_action_needs_timeline, "<Primary>g F3" },
    { "find-previous", find_previous, hec_action_needs_timeline, "<Primary><Shift>g <Shift>F3" },
  };

  hec_actions_add (window, actions, G_N_ELEMENTS (actions));
}
