#include "config.h"

#include "app/window/actions.h"

#define ROW_KEY "hec-action"

void
hec_actions_install (HecWindow *window)
{
  hec_file_actions_install (window);
  hec_view_actions_install (window);
  hec_selection_actions_install (window);
  hec_save_selection_install (window);
  hec_thread_actions_install (window);
  hec_lane_actions_install (window);
  hec_search_actions_install (window);
  hec_bookmark_actions_install (window);
}

gboolean
hec_action_needs_log (HecDocument *document)
{
  return hec_document_get_log (document) != NULL;
}

static void
on_activate (GSimpleAction *action, GVariant *parameter, HecWindow *window)
{
  const HecAction *row = g_object_get_data (G_OBJECT (action), ROW_KEY);

  row->run (window, hec_window_get_document (window));
}

static void
update_enabled (GSimpleAction *action, HecDocument *document)
{
  const HecAction *row = g_object_get_data (G_OBJECT (action), ROW_KEY);

  g_simple_action_set_enabled (action, hec_action_needs_log (document) && row->enabled (document));
}

static void
set_keys (GtkApplication *application, const HecAction *row)
{
  g_autofree char *name = g_strconcat ("win.", row->name, NULL);
  g_auto (GStrv) keys = g_strsplit (row->keys, " ", -1);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (char **key = keys; *key != NULL; key++)
    {
      g_autofree char *shifted = g_strconcat ("<Shift>", *key, NULL);

      g_strv_builder_add (builder, *key);
      if (strlen (*key) == 1 && g_ascii_isalpha (**key))
        g_strv_builder_add (builder, shifted);
    }

  g_auto (GStrv) accels = g_strv_builder_end (builder);
  gtk_application_set_accels_for_action (application, name, (const char *const *) accels);
}

void
hec_actions_add (HecWindow *window, const HecAction *actions, gsize n_actions)
{
  static const char *const changes[] = { "log-changed", "view-changed", "cursor-changed",
                                         "selection-changed", "thread-changed" };
  HecDocument *document = hec_window_get_document (window);

  for (const HecAction *row = actions; row < actions + n_actions; row++)
    {
      g_autoptr (GSimpleAction) action = g_simple_action_new (row->name, NULL);

      g_object_set_data (G_OBJECT (action), ROW_KEY, (gpointer) row);
      g_signal_connect (action, "activate", G_CALLBACK (on_activate), window);
      g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (action));
      if (row->keys != NULL)
        set_keys (gtk_window_get_application (GTK_WINDOW (window)), row);
      if (row->enabled == NULL)
        continue;

      update_enabled (action, document);
      for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
        hec_document_connect (document, changes[i], update_enabled, action);
    }
}
