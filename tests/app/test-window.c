#include "config.h"

#include "app/timeline/timeline-view.h"
#include "app/widgets/table-view.h"
#include "driver.h"
#include "support/test-support.h"

/* The sample's longest pause, by `ghc-events show`. */
#define PAUSE_START 334693863
#define PAUSE_LENGTH (50100 * HEC_US)

static HecRange
visible (Driver *driver)
{
  return hec_viewport_range (hec_document_get_view (driver->document));
}

static void
assert_same (HecRange a, HecRange b)
{
  g_assert_cmpint (a.from, ==, b.from);
  g_assert_cmpint (a.to, ==, b.to);
}

static void
assert_pause_fills_view (Driver *driver)
{
  HecRange view = visible (driver);

  g_assert_cmpint (view.from, <=, PAUSE_START);
  g_assert_cmpint (view.to, >=, PAUSE_START + PAUSE_LENGTH);
  g_assert_cmpint (hec_range_length (view), <=, PAUSE_LENGTH * 5 / 4);
}

static void
open_path (Driver *driver, const char *path)
{
  hec_window_open (driver->window, path);
  driver_settle (driver);
}

static void
test_longest_pause (Driver *driver, gconstpointer unused)
{
  g_autofree char *path = test_source_path ("data/gc-heavy.eventlog");

  open_path (driver, path);
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (driver->window)), ==, "gc-heavy.eventlog");
  HecRange whole = visible (driver);

  driver_press (driver, "l");
  assert_pause_fills_view (driver);
  g_assert_cmpint (hec_document_get_cursor (driver->document), ==, PAUSE_START);

  driver_press (driver, "bracketright");
  g_assert_cmpint (hec_document_get_cursor (driver->document), >, PAUSE_START + PAUSE_LENGTH);
  driver_press (driver, "bracketleft");
  assert_pause_fills_view (driver);

  driver_press (driver, "0");
  assert_same (visible (driver), whole);
  driver_press (driver, "<Alt>Left");
  assert_pause_fills_view (driver);
  driver_press (driver, "<Alt>Right");
  assert_same (visible (driver), whole);
  driver_press (driver, "<Shift>l");
  assert_pause_fills_view (driver);
}

/* Returns once the timeline is drawn, which is before the tabs are made. */
static void
open_to_first_frame (Driver *driver)
{
  g_autofree char *path = test_source_path ("data/gc-heavy.eventlog");

  hec_window_open (driver->window, path);
  while (g_strcmp0 (gtk_window_get_title (GTK_WINDOW (driver->window)), "gc-heavy.eventlog") != 0)
    g_main_context_iteration (NULL, TRUE);
  g_assert_false (driver_shows (driver, "Summary"));
}

static void
test_tabs_leave_timeline_still (Driver *driver, gconstpointer unused)
{
  open_to_first_frame (driver);
  int height =
      gtk_widget_get_allocated_height (driver_find (driver->window, HEC_TYPE_TIMELINE_VIEW));

  driver_settle (driver);
  g_assert_true (driver_shows (driver, "Summary"));
  g_assert_cmpint (gtk_widget_get_allocated_height (driver->timeline), ==, height);
}

static void
test_search_before_tabs (Driver *driver, gconstpointer unused)
{
  open_to_first_frame (driver);
  driver_activate (driver, "search");
  g_assert_true (GTK_IS_ENTRY (gtk_window_get_focus (GTK_WINDOW (driver->window))));
}

static void
test_zoom_and_pan (Driver *driver, gconstpointer unused)
{
  driver_activate (driver, "open-sample");
  const HecViewport *view = hec_document_get_view (driver->document);
  HecViewport before = *view;

  driver_scroll (driver, GDK_SCROLL_UP, GDK_CONTROL_MASK, 400);
  g_assert_cmpint (view->span, <, before.span);
  g_assert_cmpfloat_with_epsilon (hec_viewport_x_of (view, hec_viewport_time_at (&before, 400)),
                                  400, 1);

  before = *view;
  driver_drag (driver, GDK_BUTTON_MIDDLE, 500, 450, 100);
  g_assert_cmpfloat_with_epsilon (hec_viewport_x_of (view, hec_viewport_time_at (&before, 500)),
                                  450, 1);

  driver_press (driver, "End");
  g_assert_cmpint (visible (driver).to, ==, view->bounds.to);
  driver_press (driver, "Home");
  g_assert_cmpint (view->from, ==, view->bounds.from);
  driver_scroll (driver, GDK_SCROLL_DOWN, GDK_SHIFT_MASK, 400);
  g_assert_cmpint (view->from, >, view->bounds.from);

  for (int i = 0; i < 30; i++)
    driver_press (driver, "plus");
  g_assert_cmpint (view->span, ==, HEC_VIEWPORT_MIN_SPAN);
}

static gsize
count_rows (HecTableRows *rows)
{
  return hec_table_get_n_rows (hec_table_rows_get_table (rows));
}

static HecTableRows *
open_gc_tab (Driver *driver)
{
  gtk_notebook_set_current_page (driver_find (driver->window, GTK_TYPE_NOTEBOOK), 1);
  driver_settle (driver);
  return driver_find (driver->window, HEC_TYPE_TABLE_ROWS);
}

static void
test_tabs_follow_selection (Driver *driver, gconstpointer unused)
{
  driver_activate (driver, "open-sample");
  driver_press (driver, "l");
  const HecViewport *view = hec_document_get_view (driver->document);

  driver_drag (driver, GDK_BUTTON_PRIMARY, 600, 400, 100);
  assert_same (hec_document_get_selection (driver->document),
               (HecRange){ hec_viewport_time_at (view, 400), hec_viewport_time_at (view, 600) });
  g_assert_true (driver_shows (driver, "0.00 of 2"));

  HecTableRows *rows = open_gc_tab (driver);
  g_assert_cmpuint (count_rows (rows), ==, 0);
  driver_press (driver, "Escape");
  g_assert_cmpuint (count_rows (rows), ==,
                    hec_document_get_log (driver->document)->collections->len);
}

static void
test_row_leads_to_pause (Driver *driver, gconstpointer unused)
{
  driver_activate (driver, "open-sample");
  HecTableRows *rows = open_gc_tab (driver);
  gint64 first, last;

  gtk_widget_grab_focus (GTK_WIDGET (hec_table_rows_get_tree_view (rows)));
  hec_table_rows_select (rows, 0, FALSE);
  driver_press (driver, "Return");
  assert_pause_fills_view (driver);

  driver_press (driver, "<Primary>c");
  g_autofree char *copied =
      gtk_clipboard_wait_for_text (gtk_clipboard_get (GDK_SELECTION_CLIPBOARD));
  g_assert_nonnull (strstr (copied, "50.1"));

  driver_press (driver, "<Primary>a");
  g_assert_true (hec_table_rows_get_selection (rows, &first, &last));
  g_assert_cmpint (last - first + 1, ==, count_rows (rows));
}

static HecCell
number_cell (gconstpointer data, gsize item, guint column)
{
  return hec_cell_number ((gint64) item);
}

static void
test_long_table (Driver *driver, gconstpointer unused)
{
  static const HecColumn column = { "n", "N", HEC_COLUMN_ID };
  HecTableSource source = { &column, 1, number_cell, .worst_column = HEC_NONE };
  g_autoptr (HecTable) table = hec_table_new (&source, NULL, 200000000);
  g_autofree char *last = NULL;
  GtkTreeIter iter;

  driver_activate (driver, "open-sample");
  HecTableRows *rows = open_gc_tab (driver);
  GtkTreeView *tree = hec_table_rows_get_tree_view (rows);

  hec_table_rows_set_table (rows, table);
  gtk_widget_grab_focus (GTK_WIDGET (tree));
  driver_press (driver, "End");

  GtkTreeModel *model = gtk_tree_view_get_model (tree);
  int n_shown = gtk_tree_model_iter_n_children (model, NULL);
  g_assert_cmpint (n_shown, <, 50);
  g_assert_true (gtk_tree_model_iter_nth_child (model, &iter, NULL, n_shown - 1));
  gtk_tree_model_get (model, &iter, 0, &last, -1);
  g_assert_cmpstr (last, ==, "199999999");
}

static void
test_reload_keeps_place (Driver *driver, gconstpointer unused)
{
  driver_activate (driver, "open-sample");
  g_autoptr (HecLog) first = hec_log_ref (hec_document_get_log (driver->document));
  int height = hec_timeline_get_natural_height (hec_document_get_timeline (driver->document));

  driver_activate (driver, "show-lane-heap");
  driver_press (driver, "l");
  driver_press (driver, "<Primary>r");
  g_assert_true (hec_document_get_log (driver->document) != first);
  assert_pause_fills_view (driver);
  g_assert_cmpint (hec_timeline_get_natural_height (hec_document_get_timeline (driver->document)),
                   <, height);
}

static void
test_bad_files (Driver *driver, gconstpointer unused)
{
  g_autofree char *sample = test_source_path ("data/gc-heavy.eventlog");
  g_autofree char *text = test_source_path ("LICENSE");
  g_autofree char *cut = test_temp_path ("cut.eventlog");
  g_autofree char *bytes = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (sample, &bytes, &size, NULL));
  g_assert_true (g_file_set_contents (cut, bytes, (gssize) size / 2, NULL));
  open_path (driver, cut);
  const HecLog *log = hec_document_get_log (driver->document);
  g_assert_true (driver_shows (driver, g_array_index (log->problems, HecProblem, 0).message));

  open_path (driver, text);
  g_assert_true (driver_shows (driver, "LICENSE"));
  g_assert_true (hec_document_get_log (driver->document) == log);

  open_path (driver, sample);
  g_assert_null (driver_find (driver->window, GTK_TYPE_INFO_BAR));
}

static void
test_stop_while_loading (Driver *driver, gconstpointer unused)
{
  g_autofree char *path = test_source_path ("data/gc-heavy.eventlog");

  hec_window_open (driver->window, path);
  driver_activate (driver, "cancel-loading");
  g_assert_true (driver_shows (driver, "Try a sample"));

  HecLoader *loader = hec_loader_new (path);
  hec_window_open_loader (driver->window, loader, HEC_WHOLE_RUN);
  gtk_widget_destroy (GTK_WIDGET (driver->window));
  while (!hec_loader_is_finished (loader))
    g_main_context_iteration (NULL, TRUE);
  g_object_unref (loader);
  g_assert_null (hec_document_get_log (driver->document));
}

static void
test_small_screen (Driver *driver, gconstpointer unused)
{
  driver_activate (driver, "open-sample");
  g_assert_cmpint (gtk_widget_get_allocated_width (GTK_WIDGET (driver->window)), <=, 1024);
  g_assert_cmpint (gtk_widget_get_allocated_height (GTK_WIDGET (driver->window)), <=, 600);
}

static void
test_event_search (Driver *driver, gconstpointer unused)
{
  driver_activate (driver, "open-sample");
  driver_press (driver, "<Primary>f");

  GtkWidget *entry = gtk_window_get_focus (GTK_WINDOW (driver->window));
  gtk_entry_set_text (GTK_ENTRY (entry), "gc stats");
  g_signal_emit_by_name (entry, "search-changed");
  driver_settle (driver);
  g_assert_true (driver_shows (driver, "183 matches"));

  hec_document_set_cursor (driver->document, PAUSE_START);
  driver_activate (driver, "find-next");
  g_assert_cmpint (ABS (hec_document_get_cursor (driver->document) - PAUSE_START - PAUSE_LENGTH), <,
                   HEC_MS);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  driver_add ("/window/longest-pause", test_longest_pause);
  driver_add ("/window/tabs-leave-timeline-still", test_tabs_leave_timeline_still);
  driver_add ("/window/search-before-tabs", test_search_before_tabs);
  driver_add ("/window/zoom-and-pan", test_zoom_and_pan);
  driver_add ("/window/tabs-follow-selection", test_tabs_follow_selection);
  driver_add ("/window/row-leads-to-pause", test_row_leads_to_pause);
  driver_add ("/window/event-search", test_event_search);
  driver_add ("/window/long-table", test_long_table);
  driver_add ("/window/reload-keeps-place", test_reload_keeps_place);
  driver_add ("/window/bad-files", test_bad_files);
  driver_add ("/window/stop-while-loading", test_stop_while_loading);
  driver_add ("/window/small-screen", test_small_screen);
  return driver_run ();
}
