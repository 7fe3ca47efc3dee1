/* Findings, charts, the environment, bookmarks and demos, in the real window. */
#include "config.h"

#include "app/tabs/tabs.h"
#include "app/widgets/chart-area.h"
#include "app/widgets/table-view.h"
#include "app/window/demo-button.h"
#include "bookmarks/bookmarks.h"
#include "driver.h"
#include "render/timeline/groups.h"
#include "support/test-support.h"

#include <hecscope-writer.h>

/* The sample's longest pause, by `ghc-events show`. */
#define PAUSE_START 334693863

static HecTable *
shown_table (gpointer tab)
{
  return hec_table_rows_get_table (
      hec_table_view_get_rows (driver_find (tab, HEC_TYPE_TABLE_VIEW)));
}

static void
test_findings (Driver *driver, gconstpointer unused)
{
  driver_activate (driver, "open-sample");
  g_assert_true (driver_shows (driver, "Show Evidence"));

  /* A pause is where a finding leads, so the findings stay. */
  driver_press (driver, "l");
  g_assert_true (driver_shows (driver, "Findings for the whole run"));
  g_assert_true (driver_shows (driver, "Show Evidence"));

  hec_document_select (driver->document, 470 * HEC_MS, 550 * HEC_MS);
  driver_settle (driver);
  g_assert_false (driver_shows (driver, "Findings for"));
  g_assert_true (driver_shows (driver, "No findings"));
  g_assert_true (driver_shows (driver, "Checked: "));
}

static gboolean
shows_lane (Driver *driver, const char *kind)
{
  HecTimeline *timeline = hec_document_get_timeline (driver->document);

  for (guint i = 0; i < hec_timeline_count_groups (timeline); i++)
    if (g_str_equal (hec_timeline_get_group (timeline, i)->kind, kind))
      return !hec_timeline_get_group (timeline, i)->is_folded;
  return FALSE;
}

/* The culprits are those that the programs were written to have. */
static void
test_evidence (Driver *driver, gconstpointer unused)
{
  static const struct
  {
    const char *log;
    HecPlaceKind kind;
    const char *culprit;
    const char *lane;
  } cases[] = {
    { "diagnosis/slow-lock-sleep.eventlog", HEC_PLACE_SPAN, "GET /reload", "threads" },
    { "diagnosis/slow-chain.eventlog", HEC_PLACE_SPAN, "tax-table, running", "spans" },
    { "diagnosis/idle-gc.eventlog", HEC_PLACE_PAUSE, "Set off by: idle timer", "pauses" },
    { "diagnosis/lazy-sparks.eventlog", HEC_PLACE_THREAD, "Thread: main", "spark-creation" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = test_reference_path (cases[i].log);

      driver_open (driver, path);
      driver_click (driver, "Show Evidence");
      g_assert_cmpint (hec_document_get_selected (driver->document)->kind, ==, cases[i].kind);
      driver_assert_inspector_says (driver, cases[i].culprit);
      g_assert_true (shows_lane (driver, cases[i].lane));
      g_assert_false (shows_lane (driver, "heap"));
      g_assert_true (driver_shows (driver, "Evidence for"));

      if (i % 2 == 0)
        driver_click (driver, "Show All Lanes");
      else
        driver_activate (driver, "reload");
      g_assert_true (shows_lane (driver, "heap"));
      g_assert_false (shows_lane (driver, "threads"));
      g_assert_false (driver_shows (driver, "Evidence for"));
    }
}

static void
test_charts (Driver *driver, gconstpointer unused)
{
  driver_activate (driver, "open-sample");

  HecTab *tab = driver_open_tab (driver, "GC");
  GtkWidget *histogram = driver_find (tab, HEC_TYPE_CHART_AREA);

  gtk_widget_grab_focus (histogram);
  driver_press (driver, "Left");
  g_assert_cmpuint (hec_table_get_n_rows (shown_table (tab)), ==, 1);
  g_assert_cmpint (hec_table_get_cell (shown_table (tab), 0, 0).number, ==, PAUSE_START);

  gtk_stack_set_visible_child_name (GTK_STACK (gtk_widget_get_parent (histogram)), "utilisation");
  driver_settle (driver);
  g_assert_cmpuint (hec_table_get_n_rows (shown_table (tab)), ==, 183);

  /* The fifth window is as long as the longest pause. */
  hec_chart_area_pick (driver_find (tab, HEC_TYPE_CHART_AREA), 4);
  g_assert_cmpint (hec_document_get_cursor (driver->document), ==, PAUSE_START);
}

static void
test_chart_not_recorded (Driver *driver, gconstpointer unused)
{
  driver_activate (driver, "open-sparks-sample");
  g_assert_null (driver_find (driver_open_tab (driver, "Sparks"), HEC_TYPE_CHART_AREA));
  g_assert_true (driver_shows (driver, "+RTS -lf"));
}

static void
test_filters_stay_with_their_log (Driver *driver, gconstpointer unused)
{
  driver_activate (driver, "open-sample");

  HecTab *tab = driver_open_tab (driver, "GC");
  GtkEntry *filter = driver_find (hec_tab_get_controls (tab), GTK_TYPE_SEARCH_ENTRY);

  hec_chart_area_pick (driver_find (tab, HEC_TYPE_CHART_AREA), 0);
  gtk_entry_set_text (filter, "ms");
  driver_activate (driver, "reload");
  g_assert_cmpstr (gtk_entry_get_text (filter), ==, "ms");
  g_assert_cmpuint (hec_table_get_n_rows (shown_table (tab)), <, 183);

  driver_activate (driver, "open-sample");
  g_assert_cmpstr (gtk_entry_get_text (filter), ==, "");
  g_assert_cmpuint (hec_table_get_n_rows (shown_table (tab)), ==, 183);
}

/* Each call makes another run, under a name that is not UTF-8. Returns: (transfer full): its path
 */
static char *
record_run (void)
{
  char *path = g_build_filename (g_get_user_data_dir (), "run \xff[1].eventlog", NULL);
  HecscopeWriter *writer = hecscope_writer_open (path);
  HecscopeCap *cap = hecscope_writer_add_cap (writer);

  hecscope_environment (writer, (char *[]){ (char *) "TOKEN=hunter2", NULL });
  hecscope_thread_run (cap, 1);
  hecscope_writer_set_time (writer, 100 * HEC_SECOND);
  hecscope_thread_stop (cap, 1, HECSCOPE_STOP_FINISHED);
  g_assert_cmpint (hecscope_writer_close (writer), ==, 0);
  return path;
}

static void
test_environment (Driver *driver, gconstpointer unused)
{
  g_autofree char *path = record_run ();

  hec_window_open (driver->window, path);
  driver_settle (driver);

  HecTab *tab = driver_open_tab (driver, "Info");
  g_assert_true (driver_shows (driver, "hecscope-writer"));
  g_assert_null (driver_find (tab, HEC_TYPE_TABLE_VIEW));

  gtk_button_clicked (driver_find (hec_tab_get_controls (tab), GTK_TYPE_TOGGLE_BUTTON));
  driver_settle (driver);
  g_assert_cmpstr (hec_table_get_cell (shown_table (tab), 0, 2).text, ==, "hunter2");

  driver_activate (driver, "open-sample");
  g_assert_null (driver_find (tab, HEC_TYPE_TABLE_VIEW));
}

/* Returns: where Next Bookmark leads from the start, or HEC_NONE */
static HecTime
first_bookmark (Driver *driver)
{
  hec_document_set_cursor (driver->document, 0);
  driver_activate (driver, "next-bookmark");
  return hec_document_get_cursor (driver->document) > 0 ? hec_document_get_cursor (driver->document)
                                                        : HEC_NONE;
}

static GArray *
load_stored (Driver *driver)
{
  g_autofree char *file = hec_bookmarks_locate (hec_document_get_log (driver->document), NULL);

  return hec_bookmarks_load (file, NULL);
}

static void
test_bookmarks (Driver *driver, gconstpointer unused)
{
  g_autofree char *path = record_run ();
  Driver second = { hec_application_new_window (HEC_APPLICATION (g_application_get_default ())) };

  second.document = hec_window_get_document (second.window);
  gtk_widget_show (GTK_WIDGET (second.window));
  hec_window_open (second.window, path);
  driver_settle (&second);
  hec_window_open (driver->window, path);
  driver_settle (driver);

  hec_document_set_cursor (driver->document, HEC_SECOND);
  driver_press (driver, "<Primary>b");
  GtkEntry *entry = GTK_ENTRY (gtk_window_get_focus (GTK_WINDOW (driver->window)));
  gtk_entry_set_text (entry, "<here>");
  gtk_widget_activate (GTK_WIDGET (entry));

  g_autoptr (GArray) stored = load_stored (driver);
  g_assert_cmpuint (stored->len, ==, 1);
  g_assert_cmpstr (g_array_index (stored, HecBookmark, 0).name, ==, "<here>");
  while (first_bookmark (&second) != HEC_SECOND)
    g_usleep (G_USEC_PER_SEC / 20);
  gtk_widget_destroy (GTK_WIDGET (second.window));

  driver_activate (driver, "reload");
  g_assert_cmpint (first_bookmark (driver), ==, HEC_SECOND);

  /* After a re-run it stays in sight, but does not become the new run's. */
  g_free (record_run ());
  driver_activate (driver, "reload");
  g_assert_cmpint (first_bookmark (driver), ==, HEC_SECOND);
  driver_activate (driver, "open-sample");
  hec_window_open (driver->window, path);
  driver_settle (driver);
  g_assert_cmpint (first_bookmark (driver), ==, HEC_NONE);
}

static void
test_demo (Driver *driver, gconstpointer unused)
{
  GtkWidget *button = driver_find (driver->window, HEC_TYPE_DEMO_BUTTON);

  g_assert_true (g_setenv ("PATH", DEMO_FOLDER, TRUE));
  gtk_button_clicked (GTK_BUTTON (button));
  while (!gtk_widget_get_sensitive (button))
    g_main_context_iteration (NULL, TRUE);
  driver_settle (driver);
  g_assert_true (driver_shows (driver, "work-stealing"));

  gtk_button_clicked (driver_find (driver->window, g_type_from_name ("GtkModelButton")));
  while (!gtk_widget_get_sensitive (button))
    g_main_context_iteration (NULL, TRUE);
  driver_settle (driver);
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (driver->window)), ==, "demo-sparks.eventlog");
  g_assert_cmpuint (hec_table_get_n_rows (shown_table (driver_open_tab (driver, "Sparks"))), >=, 3);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  driver_add ("/causes/findings", test_findings);
  driver_add ("/causes/evidence", test_evidence);
  driver_add ("/causes/charts", test_charts);
  driver_add ("/causes/chart-not-recorded", test_chart_not_recorded);
  driver_add ("/causes/filters-stay-with-their-log", test_filters_stay_with_their_log);
  driver_add ("/causes/environment", test_environment);
  driver_add ("/causes/bookmarks", test_bookmarks);
  driver_add ("/causes/demo", test_demo);
  return driver_run ();
}
