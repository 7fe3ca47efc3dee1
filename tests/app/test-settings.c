/* What one window is left like, the next starts like. */
#include "config.h"

#include "app/window/log-page.h"
#include "app/window/settings.h"
#include "driver.h"

static gboolean
is_on (gpointer actions, const char *name)
{
  g_autoptr (GVariant) state = g_action_group_get_action_state (actions, name);
  return g_variant_get_boolean (state);
}

static void
reopen (Driver *driver)
{
  gtk_widget_destroy (GTK_WIDGET (driver->window));
  while (hec_document_is_busy (driver->document))
    g_main_context_iteration (NULL, TRUE);

  driver->window = hec_application_new_window (HEC_APPLICATION (g_application_get_default ()));
  g_set_object (&driver->document, hec_window_get_document (driver->window));
  gtk_widget_show (GTK_WIDGET (driver->window));
  driver_activate (driver, "open-sample");
}

static int
width_of (Driver *driver)
{
  int width;

  gtk_window_get_size (GTK_WINDOW (driver->window), &width, NULL);
  return width;
}

static void
test_kept (Driver *driver, gconstpointer unused)
{
  GApplication *application = g_application_get_default ();
  g_autoptr (GSettings) settings = hec_settings_new ();

  hec_application_use_settings (HEC_APPLICATION (application), settings);
  reopen (driver);
  g_assert_true (is_on (driver->window, "show-lane-heap"));

  gtk_window_resize (GTK_WINDOW (driver->window), 970, 520);
  while (width_of (driver) != 970)
    driver_settle (driver);
  gtk_paned_set_position (driver_find (driver->window, HEC_TYPE_LOG_PAGE), 333);
  driver_activate (driver, "show-lane-heap");
  g_action_group_activate_action (G_ACTION_GROUP (application), "dark-style", NULL);
  g_assert_true (g_settings_get_boolean (settings, "dark-style"));

  reopen (driver);
  g_assert_cmpint (width_of (driver), ==, 970);
  g_assert_cmpint (gtk_paned_get_position (driver_find (driver->window, HEC_TYPE_LOG_PAGE)), ==,
                   333);
  g_assert_false (is_on (driver->window, "show-lane-heap"));
  g_assert_true (is_on (driver->window, "show-lane-pauses"));

  driver_activate (driver, "show-lane-heap");
  driver_press (driver, "F9");
  reopen (driver);
  g_assert_true (is_on (driver->window, "show-lane-heap"));
  g_assert_false (is_on (driver->window, "show-tabs"));
}

int
main (int argc, char **argv)
{
  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);
  driver_init (&argc, &argv);
  driver_add ("/settings/kept", test_kept);
  return driver_run ();
}
