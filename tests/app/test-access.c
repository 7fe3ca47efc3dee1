/* What a screen reader and a small screen need, on every tab. */
#include "config.h"

#include "app/widgets/markdown.h"
#include "app/window/help-window.h"
#include "driver.h"
#include "support/test-support.h"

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

static void
check_column_help (GtkTreeView *tree)
{
  for (int i = 0; tree != NULL && i < (int) gtk_tree_view_get_n_columns (tree); i++)
    {
      GtkTreeViewColumn *column = gtk_tree_view_get_column (tree, i);
      const char *title = gtk_tree_view_column_get_title (column);

      if (*title != '\0' && !gtk_widget_get_has_tooltip (gtk_tree_view_column_get_button (column)))
        g_test_fail_printf ("The column “%s” has no tooltip", title);
    }
}

static void
test_column_help (Driver *driver, gconstpointer unused)
{
  static const char *const names[] = { "diagnosis/lazy-sparks.eventlog",
                                       "ecosystem/opentelemetry.eventlog",
                                       "faults/torn-profile.eventlog" };
  GtkNotebook *tabs = GTK_NOTEBOOK (hec_window_get_tabs (driver->window));

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = test_reference_path (names[i]);

      driver_open (driver, path);
      for (int page = 0; page < gtk_notebook_get_n_pages (tabs); page++)
        {
          gtk_notebook_set_current_page (tabs, page);
          driver_settle (driver);
          check_column_help (driver_find (tabs, GTK_TYPE_TREE_VIEW));
        }
    }
}

/* A label's markup is checked as it is set, and GTK's warning would end the test. */
static void
test_help (Driver *driver, gconstpointer unused)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (driver->window));

  driver_press (driver, "F1");
  g_assert_cmpuint (g_list_length (gtk_application_get_windows (application)), ==, 2);

  HecHelpWindow *help = hec_help_window_show (application, "glossary.md#sparks");
  Driver reader = { (HecWindow *) help };
  gtk_test_widget_wait_for_draw (GTK_WIDGET (help));
  g_assert_cmpuint (g_list_length (gtk_application_get_windows (application)), ==, 2);
  g_assert_true (driver_shows (&reader, "Fizzled"));
  g_assert_false (driver_shows (&reader, "**"));

  GtkWidget *page = driver_find (help, HEC_TYPE_MARKDOWN);
  GtkStack *stack = GTK_STACK (gtk_widget_get_ancestor (page, GTK_TYPE_STACK));
  g_assert_cmpfloat (gtk_adjustment_get_value (gtk_scrolled_window_get_vadjustment (
                         GTK_SCROLLED_WINDOW (gtk_stack_get_visible_child (stack)))),
                     >, 0);

  g_autoptr (GList) pages = gtk_container_get_children (GTK_CONTAINER (stack));
  for (GList *l = pages; l != NULL; l = l->next)
    {
      gtk_stack_set_visible_child (stack, l->data);
      g_assert_nonnull (driver_find (help, HEC_TYPE_MARKDOWN));
    }
  gtk_widget_destroy (GTK_WIDGET (help));
}

static void
check_label_length (GtkWidget *widget, gpointer unused)
{
  if (GTK_IS_LABEL (widget))
    g_assert_cmpuint (strlen (gtk_label_get_text (GTK_LABEL (widget))), <, 10000);
  else if (GTK_IS_CONTAINER (widget))
    gtk_container_forall (GTK_CONTAINER (widget), check_label_length, NULL);
}

/* Laying out the whole of such a label takes many seconds. */
static void
test_long_labels (Driver *driver, gconstpointer unused)
{
  static const char *const names[] = { "faults/long-labels.eventlog",
                                       "faults/combining-marks.eventlog" };
  GtkNotebook *tabs = GTK_NOTEBOOK (hec_window_get_tabs (driver->window));

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = test_reference_path (names[i]);

      driver_open (driver, path);
      hec_document_set_thread (driver->document, 1);
      for (int page = 0; page < gtk_notebook_get_n_pages (tabs); page++)
        {
          gtk_notebook_set_current_page (tabs, page);
          driver_settle (driver);
          check_label_length (GTK_WIDGET (driver->window), NULL);
        }
    }
}

static void
test_escape_stops_search (Driver *driver, gconstpointer unused)
{
  driver_activate (driver, "open-sample");
  driver_press (driver, "<Primary>f");

  GtkWidget *entry = gtk_window_get_focus (GTK_WINDOW (driver->window));
  gtk_entry_set_text (GTK_ENTRY (entry), "gc stats");
  g_signal_emit_by_name (entry, "search-changed");
  g_assert_true (driver_shows (driver, "Searching…"));

  /* The search cannot be delivered before the main loop runs. */
  g_action_group_activate_action (G_ACTION_GROUP (driver->window), "clear", NULL);
  g_assert_true (driver_shows (driver, "The search was stopped"));
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  driver_add ("/access/every-tab", test_every_tab);
  driver_add ("/access/column-help", test_column_help);
  driver_add ("/access/help", test_help);
  driver_add ("/access/long-labels", test_long_labels);
  driver_add ("/access/escape-stops-search", test_escape_stops_search);
  return driver_run ();
}
