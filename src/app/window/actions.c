#include "config.h"

#include "app/window/actions.h"

/* What the handlers of one action need. */
typedef struct
{
  const HecAction *row;
  HecWindow *window;
  GSimpleAction *action;
} Binding;

void
hec_actions_install (HecWindow *window)
{
  hec_file_actions_install (window);
  hec_export_actions_install (window);
  hec_view_actions_install (window);
  hec_selection_actions_install (window);
  hec_save_actions_install (window);
  hec_thread_actions_install (window);
  hec_lane_actions_install (window);
  hec_panel_actions_install (window);
  hec_run_actions_install (window);
  hec_socket_actions_install (window);
  hec_search_actions_install (window);
  hec_bookmark_actions_install (window);
}

gboolean
hec_action_needs_log (HecDocument *document)
{
  return hec_document_get_log (document) != NULL;
}

gboolean
hec_action_needs_timeline (HecDocument *document)
{
  return hec_action_needs_log (document) && hec_log_has_time_axis (hec_document_get_log (document));
}

static void
on_activate (const Binding *binding)
{
  binding->row->run (binding->window, hec_window_get_document (binding->window));
}

static void
update_enabled (const Binding *binding)
{
  HecDocument *document = hec_window_get_document (binding->window);

  g_simple_action_set_enabled (binding->action, document != NULL &&
                                                    hec_action_needs_log (document) &&
                                                    binding->row->enabled (document));
}

static void
free_binding (gpointer binding, GClosure *closure)
{
  g_free (binding);
}

/* Calls @func (@binding) at each @signal of @emitter, for as long as the action lasts. */
static void
connect_binding (const Binding *binding, gpointer emitter, const char *signal, GCallback func)
{
  GClosure *closure =
      g_cclosure_new_swap (func, g_memdup2 (binding, sizeof *binding), free_binding);

  g_object_watch_closure (G_OBJECT (binding->action), closure);
  g_signal_connect_closure (emitter, signal, closure, FALSE);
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
                                         "selection-changed" };
  HecDocument *document = hec_window_get_document (window);

  for (const HecAction *row = actions; row < actions + n_actions; row++)
    {
      g_autoptr (GSimpleAction) action = g_simple_action_new (row->name, NULL);
      Binding binding = { row, window, action };

      connect_binding (&binding, action, "activate", G_CALLBACK (on_activate));
      g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (action));
      if (row->keys != NULL)
        set_keys (gtk_window_get_application (GTK_WINDOW (window)), row);
      if (row->enabled == NULL)
        continue;

      update_enabled (&binding);
      for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
        connect_binding (&binding, document, changes[i], G_CALLBACK (update_enabled));
    }
}
