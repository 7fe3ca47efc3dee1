#include "config.h"

#include "app/application.h"

#include "app/widgets/labels.h"
#include "app/window/help-window.h"
#include "app/window/settings.h"
#include "app/window/window.h"

#include <glib/gi18n-lib.h>

struct _HecApplication
{
  GtkApplication parent_instance;

  GSettings *settings;
};

G_DEFINE_FINAL_TYPE (HecApplication, hec_application, GTK_TYPE_APPLICATION)

GtkApplication *
hec_application_new (void)
{
  return g_object_new (HEC_TYPE_APPLICATION, "application-id", APP_ID, "flags",
                       G_APPLICATION_NON_UNIQUE, NULL);
}

void
hec_application_use_settings (HecApplication *self, GSettings *settings)
{
  g_set_object (&self->settings, settings);
  hec_settings_keep_style (settings, G_ACTION_MAP (self));
}

HecWindow *
hec_application_new_window (HecApplication *self)
{
  return hec_window_new (GTK_APPLICATION (self), self->settings);
}

static void
new_window (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  gtk_window_present (GTK_WINDOW (hec_application_new_window (application)));
}

static void
show_help (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  hec_help_window_show (application, "window.md");
}

static void
show_glossary (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  hec_help_window_show (application, "glossary.md");
}

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  gtk_show_about_dialog (gtk_application_get_active_window (application), "version",
                         PACKAGE_VERSION, "comments",
                         _ ("See where a parallel program’s time went"), "logo-icon-name", APP_ID,
                         "license-type", GTK_LICENSE_BSD_3, NULL);
}

static void
quit (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  while (gtk_application_get_windows (application) != NULL)
    gtk_widget_destroy (gtk_application_get_windows (application)->data);
}

static void
add_actions (GtkApplication *self)
{
  static const GActionEntry entries[] = {
    { "new-window", new_window }, { "help", show_help }, { "glossary", show_glossary },
    { "about", show_about },      { "quit", quit },
  };
  static const struct
  {
    const char *action;
    const char *keys[3];
  } shortcuts[] = {
    { "app.new-window", { "<Primary>n" } },
    { "app.help", { "F1" } },
    { "app.quit", { "<Primary>q" } },
    { "win.show-help-overlay", { "<Primary>question", "<Primary>F1" } },
  };
  g_autoptr (GPropertyAction) dark = g_property_action_new (
      "dark-style", gtk_settings_get_default (), "gtk-application-prefer-dark-theme");

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (dark));
  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_application_set_accels_for_action (self, shortcuts[i].action, shortcuts[i].keys);
}

static void
hec_application_startup (GApplication *application)
{
  G_APPLICATION_CLASS (hec_application_parent_class)->startup (application);

  g_autoptr (GtkCssProvider) css = gtk_css_provider_new ();
  gtk_css_provider_load_from_resource (css, RESOURCE_PATH "/style.css");
  gtk_style_context_add_provider_for_screen (gdk_screen_get_default (), GTK_STYLE_PROVIDER (css),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  add_actions (GTK_APPLICATION (application));
}

/* GTK 3 leaves the content of a shortcuts window behind with a dangling parent, which the next
 * change of style follows. It must last until that window is finalized, which still uses it. */
static void
detach_content (GtkBin *shortcuts)
{
  GtkWidget *content = gtk_bin_get_child (shortcuts);

  if (content == NULL || gtk_widget_get_parent (content) == NULL)
    return;
  g_object_set_data_full (G_OBJECT (shortcuts), "content", g_object_ref (content), g_object_unref);
  gtk_widget_unparent (content);
}

/* It is built when first asked for: GTK would build it for every window, which delays a launch. */
static void
show_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  if (gtk_application_window_get_help_overlay (window) == NULL)
    {
      g_autoptr (GtkBuilder) builder =
          gtk_builder_new_from_resource (RESOURCE_PATH "/help-overlay.ui");
      GObject *shortcuts = gtk_builder_get_object (builder, "help_overlay");

      g_signal_connect (shortcuts, "destroy", G_CALLBACK (detach_content), NULL);
      gtk_application_window_set_help_overlay (window, GTK_SHORTCUTS_WINDOW (shortcuts));
    }
  gtk_window_present (GTK_WINDOW (gtk_application_window_get_help_overlay (window)));
}

/* The icon is an SVG, and loading the library for that would delay the first frame. The default is
 * for dialogs: a window that is already shown would not take it up. */
static gboolean
set_icon (gpointer window)
{
  gtk_window_set_default_icon_name (APP_ID);
  gtk_window_set_icon_name (window, APP_ID);
  return G_SOURCE_REMOVE;
}

static void
hec_application_window_added (GtkApplication *application, GtkWindow *window)
{
  static const GActionEntry entry = { "show-help-overlay", show_shortcuts };

  GTK_APPLICATION_CLASS (hec_application_parent_class)->window_added (application, window);
  hec_widget_after_first_draw (window, set_icon);
  if (HEC_IS_WINDOW (window))
    g_action_map_add_action_entries (G_ACTION_MAP (window), &entry, 1, window);
}

static void
hec_application_finalize (GObject *object)
{
  g_clear_object (&HEC_APPLICATION (object)->settings);

  G_OBJECT_CLASS (hec_application_parent_class)->finalize (object);
}

static void
hec_application_class_init (HecApplicationClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hec_application_finalize;
  GTK_APPLICATION_CLASS (klass)->window_added = hec_application_window_added;
  G_APPLICATION_CLASS (klass)->startup = hec_application_startup;
}

static void
hec_application_init (HecApplication *self)
{
}
