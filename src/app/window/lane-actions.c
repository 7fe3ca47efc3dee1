/* The lane menu: which lanes are drawn, and how. */
#include "config.h"

#include "app/window/actions.h"
#include "app/window/settings.h"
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
list_kinds (HecWindow *window, HecDocument *document)
{
  g_autoptr (GArray) kinds = hec_timeline_list_kinds (hec_document_get_timeline (document));
  GMenu *menu = hec_window_get_lane_kinds_menu (window);
  int n_kinds = (int) kinds->len;

  for (int i = 0; i < n_kinds; i++)
    {
      const HecLaneKind *kind = &g_array_index (kinds, HecLaneKind, i);
      g_autofree char *action = update_kind_action (window, kind);

      ensure_item (menu, i, kind->title, action);
    }
  ensure_item (menu, n_kinds,
               hec_reword (hec_document_get_log (document), _ ("_Fold Capabilities")),
               "win.fold-capabilities");
  while (g_menu_model_get_n_items (G_MENU_MODEL (menu)) > n_kinds + 1)
    g_menu_remove (menu, n_kinds + 1);
}

static gboolean
is_on (HecWindow *window, const char *action)
{
  g_autoptr (GVariant) state = g_action_group_get_action_state (G_ACTION_GROUP (window), action);
  return g_variant_get_boolean (state);
}

static void
on_option_toggled (GSimpleAction *action, GVariant *state, gpointer window)
{
  HecDocument *document = hec_window_get_document (window);
  HecTimeline *timeline = hec_document_get_timeline (document);

  if (timeline == NULL)
    return;
  g_simple_action_set_state (action, state);

  HecTimelineOptions options = *hec_timeline_get_options (timeline);
  options.fold_capabilities = is_on (window, "fold-capabilities");
  options.hide_labels = !is_on (window, "show-labels");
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

void
hec_lane_actions_install (HecWindow *window)
{
  static const GActionEntry entries[] = {
    { "fold-capabilities", .state = "false", .change_state = on_option_toggled },
    { "show-labels", .state = "true", .change_state = on_option_toggled },
    { "black-and-white", .state = "false", .change_state = on_black_and_white_toggled },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  hec_document_connect (hec_window_get_document (window), "lanes-changed", list_kinds, window);
}
