/* The lane menu: which lanes are drawn, and how. */
#include "config.h"

#include "app/window/actions.h"
#include "app/window/settings.h"
#include "render/timeline/groups.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

/* The action for a kind of lane is this and the kind's id. */
#define KIND_PREFIX "show-lane-"

static void
on_kind_toggled (GSimpleAction *action, GVariant *state, gpointer window)
{
  HecDocument *document = hec_window_get_document (window);
  const char *id = g_action_get_name (G_ACTION (action)) + strlen (KIND_PREFIX);

  hec_timeline_set_kind_visible (hec_document_get_timeline (document), id,
                                 g_variant_get_boolean (state));
  hec_settings_store_lane (hec_window_get_settings (window), id, g_variant_get_boolean (state));
  hec_document_lanes_changed (document);
}

/* Returns: (transfer full): the detailed name of the kind's action, whose state is now current */
static char *
update_kind_action (HecWindow *window, const HecLaneKind *kind)
{
  g_autofree char *name = g_strconcat (KIND_PREFIX, kind->id, NULL);
  GActionMap *map = G_ACTION_MAP (window);
  GActionEntry entry = { name, .state = "false", .change_state = on_kind_toggled };

  if (g_action_map_lookup_action (map, name) == NULL)
    g_action_map_add_action_entries (map, &entry, 1, window);
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (map, name)),
                             g_variant_new_boolean (kind->visible));
  return g_strconcat ("win.", name, NULL);
}

static gboolean
item_has (GMenu *menu, int index, const char *attribute, const char *value)
{
  g_autofree char *found = NULL;

  return index < g_menu_model_get_n_items (G_MENU_MODEL (menu)) &&
         g_menu_model_get_item_attribute (G_MENU_MODEL (menu), index, attribute, "s", &found) &&
         g_str_equal (found, value);
}

/* Items that are right are left alone, since the menu may be open. */
static void
ensure_item (GMenu *menu, int index, const char *label, const char *action)
{
  if (!item_has (menu, index, G_MENU_ATTRIBUTE_ACTION, action) ||
      !item_has (menu, index, G_MENU_ATTRIBUTE_LABEL, label))
    g_menu_insert (menu, index, label, action);
}

static void
set_state (HecWindow *window, const char *action, GVariant *state)
{
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), action)), state);
}

static void
update_menu (HecWindow *window, HecDocument *document)
{
  HecTimeline *timeline = hec_document_get_timeline (document);
  g_autoptr (GArray) kinds = hec_timeline_list_kinds (timeline);
  GMenu *menu = hec_window_get_lane_kinds_menu (window);
  int n_kinds = (int) kinds->len;

  for (int i = 0; i < n_kinds; i++)
    {
      const HecLaneKind *kind = &g_array_index (kinds, HecLaneKind, i);
      g_autofree char *action = update_kind_action (window, kind);

      ensure_item (menu, i, kind->title, action);
    }
  ensure_item (menu, n_kinds, hec_word (hec_document_get_log (document), N_ ("_Fold Capabilities")),
               "win.fold-capabilities");
  while (g_menu_model_get_n_items (G_MENU_MODEL (menu)) > n_kinds + 1)
    g_menu_remove (menu, n_kinds + 1);

  set_state (window, "fold-capabilities",
             g_variant_new_boolean (hec_timeline_is_folded (timeline, "capabilities")));
  set_state (window, "thread-rows",
             g_variant_new_string (
                 hec_thread_rows_name (hec_timeline_get_options (timeline)->thread_rows)));
}

static void
on_fold_toggled (GSimpleAction *action, GVariant *state, gpointer window)
{
  HecDocument *document = hec_window_get_document (window);

  if (hec_document_get_timeline (document) == NULL)
    return;
  hec_timeline_fold_group (hec_document_get_timeline (document), "capabilities",
                           g_variant_get_boolean (state));
  hec_document_lanes_changed (document);
}

static void
on_option_changed (GSimpleAction *action, GVariant *state, gpointer window)
{
  HecDocument *document = hec_window_get_document (window);
  HecTimeline *timeline = hec_document_get_timeline (document);

  if (timeline == NULL)
    return;

  HecTimelineOptions options = *hec_timeline_get_options (timeline);

  if (g_str_equal (g_action_get_name (G_ACTION (action)), "show-labels"))
    options.hide_labels = !g_variant_get_boolean (state);
  else if (hec_thread_rows_parse (g_variant_get_string (state, NULL), &options.thread_rows))
    hec_timeline_reveal (timeline, "thread-rows");
  g_simple_action_set_state (action, state);
  hec_timeline_set_options (timeline, &options);
  hec_document_lanes_changed (document);
}

static void
on_black_and_white_toggled (GSimpleAction *action, GVariant *state, gpointer window)
{
  g_simple_action_set_state (action, state);
  hec_document_set_black_and_white (hec_window_get_document (window),
                                    g_variant_get_boolean (state));
}

static void
reset_lanes (HecWindow *window, HecDocument *document)
{
  hec_timeline_reset_groups (hec_document_get_timeline (document));
  hec_document_lanes_changed (document);
}

void
hec_lane_actions_install (HecWindow *window)
{
  static const GActionEntry entries[] = {
    { "fold-capabilities", .state = "false", .change_state = on_fold_toggled },
    { "show-labels", .state = "true", .change_state = on_option_changed },
    { "thread-rows", NULL, "s", "'none'", on_option_changed },
    { "black-and-white", .state = "false", .change_state = on_black_and_white_toggled },
  };
  static const HecAction reset = { "reset-lanes", reset_lanes, hec_action_needs_timeline };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  hec_actions_add (window, &reset, 1);
  hec_document_connect (hec_window_get_document (window), "lanes-changed", update_menu, window);
}
