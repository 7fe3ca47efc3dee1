/* What a screen reader and a small screen need, on every tab. */
#include "config.h"

#include "driver.h"

static void
check_names (GtkWidget *widget, gpointer n_named)
{
  if (!gtk_widget_get_mapped (widget))
    return;

  if (GTK_IS_BUTTON (widget) || GTK_IS_ENTRY (widget) || GTK_IS_DRAWING_AREA (widget) ||
      GTK_IS_TREE_VIEW (widget) || GTK_IS_COMBO_BOX (widget))
    {
      const char *name = atk_object_get_name (gtk_widget_get_accessible (widget));
      g_autofree char *path = gtk_widget_path_to_string (gtk_widget_get_path (widget));

      if (name == NULL || *name == '\0')
        {
          g_test_message ("No accessible name: %s", path);
          g_test_fail ();
        }
      ++*(int *) n_named;
    }
  else if (GTK_IS_CONTAINER (widget))
    gtk_container_forall (GTK_CONTAINER (widget), check_names, n_named);
}

static void
test_every_tab (Driver *driver, gconstpointer unused)
{
  GtkWidget *window = GTK_WIDGET (driver->window);

  driver_activate (driver, "open-sample");
  GtkNotebook *tabs = driver_find (window, GTK_TYPE_NOTEBOOK);
  for (int i = 0; i < gtk_notebook_get_n_pages (tabs); i++)
    {
      GtkRequisition least;
      int n_named = 0;

      gtk_notebook_set_current_page (tabs, i);
      driver_settle (driver);
      check_names (window, &n_named);
      g_assert_cmpint (n_named, >, 10);

      gtk_widget_get_preferred_size (window, &least, NULL);
      g_assert_cmpint (least.width, <=, 1024);
      g_assert_cmpint (least.height, <=, 600);
    }
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  driver_add ("/access/every-tab", test_every_tab);
  return driver_run ();
}
