#include "config.h"

#include "app/widgets/table-view.h"
#include "driver.h"
#include "render/timeline/lane.h"
#include "threads/script.h"

#define STEPS                                                                                      \
  "0 0 create 1; 0 0 label 1 holder; 0 1 create 2; 0 1 label 2 waiter; 0 0 run 1; 100 1 run 2;"    \
  "200 1 say START job; 300 1 stop 2 7; 600 0 wake 2 1; 610 1 wake 2 1; 700 1 run 2;"              \
  "800 1 say STOP job; 1000 1 stop 2 5"

static void
open_script (Driver *driver)
{
  g_autofree char *path = script_write (STEPS);

  hec_window_open (driver->window, path);
  driver_settle (driver);
}

static gint64
first_row (Driver *driver, const char *key)
{
  HecTable *table = hec_table_rows_get_table (driver_find (driver->window, HEC_TYPE_TABLE_ROWS));

  g_assert_cmpint (hec_table_find_column (table, key), !=, HEC_NONE);
  return hec_table_get_cell (table, 0, hec_table_find_column (table, key)).number;
}

static HecLane *
find_lane (Driver *driver, const char *id)
{
  return hec_timeline_find_lane (hec_document_get_timeline (driver->document), id);
}

static void
test_tabs (Driver *driver, gconstpointer unused)
{
  open_script (driver);
  g_assert_cmpstr (find_lane (driver, "spans")->name, ==, "job");

  driver_open_tab (driver, "Spans");
  g_assert_cmpint (first_row (driver, "duration_ns"), ==, 600);

  driver_open_tab (driver, "Threads");
  g_assert_cmpint (first_row (driver, "blocked_ns"), ==, 310);
  hec_document_select (driver->document, 250, 400);
  driver_settle (driver);
  g_assert_cmpint (first_row (driver, "blocked_ns"), ==, 100);

  g_signal_emit_by_name (driver_find (driver->window, HEC_TYPE_TABLE_ROWS), "row-activated",
                         (guint64) 0);
  g_assert_cmpint (hec_document_get_thread (driver->document), ==, 2);
}

static void
test_pinning (Driver *driver, gconstpointer unused)
{
  g_autofree char *other = test_source_path ("data/gc-heavy.eventlog");

  open_script (driver);
  hec_document_set_thread (driver->document, 2);
  driver_press (driver, "t");
  g_assert_cmpstr (find_lane (driver, "threads")->name, ==, "waiter (2)");
  driver_activate (driver, "reload");
  g_assert_cmpstr (find_lane (driver, "threads")->name, ==, "waiter (2)");
  driver_press (driver, "t");
  g_assert_null (find_lane (driver, "threads"));

  driver_press (driver, "t");
  hec_window_open (driver->window, other);
  driver_settle (driver);
  g_assert_null (find_lane (driver, "threads"));
}

static void
test_pinning_rows (Driver *driver, gconstpointer unused)
{
  HecTimeline *timeline;

  open_script (driver);
  timeline = hec_document_get_timeline (driver->document);
  int without = hec_timeline_get_natural_height (timeline);
  HecTableRows *rows = driver_find (driver_open_tab (driver, "Threads"), HEC_TYPE_TABLE_ROWS);

  hec_table_rows_select (rows, 0, FALSE);
  driver_press (driver, "t");
  int with_one = hec_timeline_get_natural_height (timeline);
  g_assert_cmpint (with_one, >, without);

  hec_table_rows_select (rows, 1, TRUE);
  driver_press (driver, "t");
  g_assert_cmpint (hec_timeline_get_natural_height (timeline), >, with_one);
  driver_press (driver, "t");
  g_assert_cmpint (hec_timeline_get_natural_height (timeline), ==, without);
}

static void
test_waker (Driver *driver, gconstpointer unused)
{
  open_script (driver);
  hec_document_set_thread (driver->document, 2);
  hec_document_set_cursor (driver->document, 400);
  driver_press (driver, "u");
  g_assert_cmpint (hec_document_get_thread (driver->document), ==, 1);
  g_assert_cmpint (hec_document_get_cursor (driver->document), ==, 600);

  driver_press (driver, "u");
  g_assert_true (driver_shows (driver, "no thread that woke holder"));
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  driver_add ("/threads/tabs", test_tabs);
  driver_add ("/threads/pinning", test_pinning);
  driver_add ("/threads/pinning-rows", test_pinning_rows);
  driver_add ("/threads/waker", test_waker);
  return driver_run ();
}
