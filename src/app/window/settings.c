#include "config.h"

#include "app/window/settings.h"

#include "base/locations.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>

#ifdef GDK_WINDOWING_WAYLAND
#include <gdk/gdkwayland.h>
#endif

/* As in the schema. */
#define DEFAULT_WIDTH 1280
#define DEFAULT_HEIGHT 880

/* Left free on a small screen, for the window's frame. */
#define SCREEN_MARGIN 16

/* A screen this low is filled, since Wayland does not say how much of it the panels take. */
#define LOW_SCREEN 640

/* A file, since dconf needs a session bus, which a container or `ssh -X` often lacks. */
static GSettingsBackend *
open_backend (void)
{
  g_autofree char *path =
      g_build_filename (g_get_user_config_dir (), "hecscope", "settings.ini", NULL);

  if (g_getenv ("GSETTINGS_BACKEND") != NULL)
    return g_settings_backend_get_default ();
  return g_keyfile_settings_backend_new (path, RESOURCE_PATH "/", "Settings");
}

GSettings *
hec_settings_new (void)
{
  g_autofree char *folder = hec_locate ("data", SCHEMADIR);
  g_autoptr (GSettingsSchemaSource) source =
      g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL);
  g_autoptr (GSettingsSchema) schema =
      source != NULL ? g_settings_schema_source_lookup (source, APP_ID, FALSE) : NULL;

  if (schema == NULL)
    {
      g_message ("Settings will not be kept: their schema is not in %s", folder);
      return NULL;
    }

  g_autoptr (GSettingsBackend) backend = open_backend ();
  return g_settings_new_full (schema, backend, NULL);
}

static void
store_state (GAction *action, GParamSpec *pspec, GSettings *settings)
{
  g_autoptr (GVariant) state = g_action_get_state (action);

  g_settings_set_value (settings, g_action_get_name (action), state);
}

/* The key has the action's name. Other windows that are open stay as they are. */
static void
keep_toggle (GSettings *settings, GActionMap *actions, const char *name)
{
  GAction *action = g_action_map_lookup_action (actions, name);
  g_autoptr (GVariant) stored = g_settings_get_user_value (settings, name);

  if (stored != NULL)
    g_action_change_state (action, stored);
  g_signal_connect_object (action, "notify::state", G_CALLBACK (store_state), settings, 0);
}

void
hec_settings_keep_style (GSettings *settings, GActionMap *application)
{
  if (settings != NULL)
    keep_toggle (settings, application, "dark-style");
}

/* Noted as it changes, since a window that is closing no longer knows, and stored once. */
typedef struct
{
  GSettings *settings;
  GtkPaned *panes;
  int width;
  int height;
  int timeline_height;
  gboolean maximized;
} Layout;

static void
note_layout (GtkWindow *window, GdkRectangle *allocation, Layout *layout)
{
  layout->maximized = gtk_window_is_maximized (window);
  if (!layout->maximized)
    gtk_window_get_size (window, &layout->width, &layout->height);
}

static void
note_position (GtkPaned *panes, GParamSpec *pspec, Layout *layout)
{
  gboolean was_moved;

  g_object_get (panes, "position-set", &was_moved, NULL);
  if (was_moved)
    layout->timeline_height = gtk_paned_get_position (panes);
}

static void
store_layout (GtkWidget *window, Layout *layout)
{
  g_signal_handlers_disconnect_by_data (window, layout);
  g_signal_handlers_disconnect_by_data (layout->panes, layout);
  g_settings_set (layout->settings, "window-size", "(ii)", layout->width, layout->height);
  g_settings_set_boolean (layout->settings, "window-maximized", layout->maximized);
  g_settings_set_int (layout->settings, "timeline-height", layout->timeline_height);
  g_object_unref (layout->settings);
  g_free (layout);
}

static void
fit_to_screen (GtkWindow *window, int width, int height)
{
  GdkMonitor *monitor = gdk_display_get_monitor (gtk_widget_get_display (GTK_WIDGET (window)), 0);
  GdkRectangle area = { .width = G_MAXINT, .height = G_MAXINT };
  int header;

  if (monitor != NULL)
    gdk_monitor_get_workarea (monitor, &area);
#ifdef GDK_WINDOWING_WAYLAND
  if (GDK_IS_WAYLAND_DISPLAY (gdk_display_get_default ()) && area.height <= LOW_SCREEN)
    gtk_window_maximize (window);
#endif
  gtk_widget_get_preferred_height (gtk_window_get_titlebar (window), NULL, &header);
  gtk_window_set_default_size (window, CLAMP (width, 1, area.width - SCREEN_MARGIN),
                               CLAMP (height, 1, area.height - header - SCREEN_MARGIN));
}

void
hec_settings_keep_layout (GSettings *settings, GtkWindow *window, GtkPaned *panes)
{
  if (settings == NULL)
    {
      fit_to_screen (window, DEFAULT_WIDTH, DEFAULT_HEIGHT);
      return;
    }

  Layout *layout = g_new (Layout, 1);
  *layout = (Layout){ g_object_ref (settings), panes,
                      .timeline_height = g_settings_get_int (settings, "timeline-height"),
                      .maximized = g_settings_get_boolean (settings, "window-maximized") };
  g_settings_get (settings, "window-size", "(ii)", &layout->width, &layout->height);

  fit_to_screen (window, layout->width, layout->height);
  if (layout->maximized)
    gtk_window_maximize (window);
  if (layout->timeline_height > 0)
    gtk_paned_set_position (panes, layout->timeline_height);
  keep_toggle (settings, G_ACTION_MAP (window), "show-tabs");
  keep_toggle (settings, G_ACTION_MAP (window), "show-inspector");

  g_signal_connect_after (window, "size-allocate", G_CALLBACK (note_layout), layout);
  g_signal_connect (panes, "notify::position", G_CALLBACK (note_position), layout);
  g_signal_connect (window, "destroy", G_CALLBACK (store_layout), layout);
}

void
hec_settings_store_lane (GSettings *settings, const char *kind, gboolean visible)
{
  if (settings == NULL)
    return;

  g_auto (GStrv) old = g_settings_get_strv (settings, "hidden-lanes");
  g_autoptr (GPtrArray) hidden = g_ptr_array_new ();

  for (char **other = old; *other != NULL; other++)
    if (!g_str_equal (*other, kind))
      g_ptr_array_add (hidden, *other);
  if (!visible)
    g_ptr_array_add (hidden, (char *) kind);
  g_settings_set_value (settings, "hidden-lanes",
                        g_variant_new_strv ((const char *const *) hidden->pdata, hidden->len));
}

void
hec_settings_restore_lanes (GSettings *settings, HecDocument *document)
{
  if (settings == NULL)
    return;

  g_auto (GStrv) hidden = g_settings_get_strv (settings, "hidden-lanes");

  for (char **kind = hidden; *kind != NULL; kind++)
    hec_timeline_set_kind_visible (hec_document_get_timeline (document), *kind, FALSE);
  hec_document_lanes_changed (document);
}
