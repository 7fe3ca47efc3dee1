#include "config.h"

#include "app/widgets/table-view.h"
#include "driver.h"
#include "render/timeline/lane.h"
#include "support/test-support.h"

static void
open_file (Driver *driver, const char *relative)
{
  g_autofree char *path = test_source_path (relative);

  hec_window_open (driver->window, path);
  driver_settle (driver);
}

static gboolean
has_lane (Driver *driver, const char *id)
{
  return hec_timeline_find_lane (hec_document_get_timeline (driver->document), id) != NULL;
}

static gsize
count_rows (Driver *driver)
{
  return hec_table_get_n_rows (
      hec_table_rows_get_table (driver_find (driver->window, HEC_TYPE_TABLE_ROWS)));
}

static void
test_mercury (Driver *driver, gconstpointer unused)
{
  open_file (driver, "tests/logs/mercury-writer.eventlog");
  g_assert_true (has_lane (driver, "strips"));
  g_assert_true (has_lane (driver, "spans"));

  driver_open_tab (driver, "Threads");
  g_assert_true (driver_shows (driver, "Contexts"));
  g_assert_false (driver_shows (driver, "Thread"));

  driver_open_tab (driver, "Futures");
  g_assert_cmpuint (count_rows (driver), ==, 2);
  hec_document_select (driver->document, 0, 3 * HEC_MS);
  driver_settle (driver);
  g_assert_cmpuint (count_rows (driver), ==, 1);
}

static void
test_perf (Driver *driver, gconstpointer unused)
{
  open_file (driver, "tests/logs/cases/perf-counters.eventlog");
  g_assert_true (has_lane (driver, "counters"));
  g_assert_false (driver_shows (driver, "Futures"));
  driver_open_tab (driver, "Counters");
  g_assert_cmpuint (count_rows (driver), ==, 3);
}

static char *
list_tabs (Driver *driver)
{
  GtkNotebook *panel = driver_find (driver->window, GTK_TYPE_NOTEBOOK);
  GString *titles = g_string_new (NULL);

  for (int i = 0; i < gtk_notebook_get_n_pages (panel); i++)
    if (gtk_widget_get_visible (gtk_notebook_get_nth_page (panel, i)))
      g_string_append_printf (
          titles, "%s ",
          gtk_notebook_get_tab_label_text (panel, gtk_notebook_get_nth_page (panel, i)));
  return g_strchomp (g_string_free (titles, FALSE));
}

static void
test_tabs_follow_the_log (Driver *driver, gconstpointer unused)
{
  static const char *const cases[][2] = {
    { "data/gc-heavy.eventlog", "Summary GC Threads Memory Events Info" },
    { "tests/logs/mercury-writer.eventlog",
      "Summary GC Contexts Spans Sparks Engines Futures Events Info" },
    { "data/gc-heavy.eventlog", "Summary GC Threads Memory Events Info" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      open_file (driver, cases[i][0]);

      g_autofree char *titles = list_tabs (driver);
      g_assert_cmpstr (titles, ==, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  driver_add ("/runtimes/mercury", test_mercury);
  driver_add ("/runtimes/perf", test_perf);
  driver_add ("/runtimes/tabs-follow-the-log", test_tabs_follow_the_log);
  return driver_run ();
}
