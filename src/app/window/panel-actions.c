/* Moving between the tabs, the inspector and the timeline. */
#include "config.h"

#include "app/window/actions.h"

#define N_NUMBERED_TABS 9

static void
previous_tab (HecWindow *window, HecDocument *document)
{
  hec_tab_panel_step (hec_window_get_tabs (window), -1);
}

static void
next_tab (HecWindow *window, HecDocument *document)
{
  hec_tab_panel_step (hec_window_get_tabs (window), 1);
}

static void
show_tab (GSimpleAction *action, GVariant *number, gpointer window)
{
  if (hec_action_needs_log (hec_window_get_document (window)))
    hec_tab_panel_show_nth (hec_window_get_tabs (window), g_variant_get_int32 (number) - 1);
}

static void
focus_previous (HecWindow *window, HecDocument *document)
{
  hec_log_page_cycle_focus (hec_window_get_log_page (window), -1);
}

static void
focus_next (HecWindow *window, HecDocument *document)
{
  hec_log_page_cycle_focus (hec_window_get_log_page (window), 1);
}

static HecInspector *
get_inspector (HecWindow *window)
{
  return hec_log_page_get_inspector (hec_window_get_log_page (window));
}

static void
select_previous (HecWindow *window, HecDocument *document)
{
  hec_inspector_step (get_inspector (window), -1);
}

static void
select_next (HecWindow *window, HecDocument *document)
{
  hec_inspector_step (get_inspector (window), 1);
}

static void
copy_inspection (HecWindow *window, HecDocument *document)
{
  hec_inspector_copy (get_inspector (window));
}

static void
set_key (HecWindow *window, const char *action, const char *key)
{
  g_autofree char *name = g_strconcat ("win.", action, NULL);

  gtk_application_set_accels_for_action (gtk_window_get_application (GTK_WINDOW (window)), name,
                                         (const char *[]){ key, NULL });
}

static void
add_toggle (
    HecWindow *window, const char *name, gpointer object, const char *property, const char *key)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (name, object, property);

  g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (action));
  set_key (window, name, key);
}

void
hec_panel_actions_install (HecWindow *window)
{
  static const HecAction actions[] = {
    { "previous-tab", previous_tab, hec_action_needs_log, "<Primary>Page_Up" },
    { "next-tab", next_tab, hec_action_needs_log, "<Primary>Page_Down" },
    { "focus-previous", focus_previous, hec_action_needs_log, "<Shift>F6" },
    { "focus-next", focus_next, hec_action_needs_log, "F6" },
    { "select-previous", select_previous, hec_action_needs_timeline, "comma" },
    { "select-next", select_next, hec_action_needs_timeline, "period" },
    { "copy-inspection", copy_inspection, hec_action_needs_timeline, "<Primary>c" },
  };
  static const GActionEntry numbered = { "show-tab", show_tab, "i" };

  hec_actions_add (window, actions, G_N_ELEMENTS (actions));
  add_toggle (window, "show-tabs", hec_window_get_tabs (window), "visible", "F9");
  add_toggle (window, "show-inspector", get_inspector (window), "visible", "<Primary>i");
  add_toggle (window, "expand-tabs", hec_window_get_log_page (window), "tabs-expanded", "m");

  g_action_map_add_action_entries (G_ACTION_MAP (window), &numbered, 1, window);
  for (int number = 1; number <= N_NUMBERED_TABS; number++)
    {
      g_autofree char *action = g_strdup_printf ("show-tab(%d)", number);
      g_autofree char *key = g_strdup_printf ("<Alt>%d", number);

      set_key (window, action, key);
    }
}
