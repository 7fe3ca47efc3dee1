/* The one selection: the inspector, the chip, and the keys that move between them. */
#include "config.h"

#include "app/tabs/report-tab.h"
#include "app/widgets/chart-area.h"
#include "app/widgets/shares-area.h"
#include "bookmarks/bookmarks.h"
#include "driver.h"
#include "support/test-support.h"
#include "threads/script.h"

#include <glib/gstdio.h>

/* The sample's longest pause, by `ghc-events show`. */
#define PAUSE_START 334693863

/* The job waits from 300 to 610 for the holder, which runs all that time. */
#define STEPS                                                                                      \
  "0 0 create 1; 0 0 label 1 holder; 0 1 create 2; 0 1 label 2 waiter; 0 0 run 1; 100 1 run 2;"    \
  "200 1 say START job; 300 1 stop 2 7; 600 0 wake 2 1; 610 1 wake 2 1; 700 1 run 2;"              \
  "800 1 say STOP job; 850 1 say START job; 900 1 say STOP job; 1000 1 stop 2 5"

static const HecPlace *
selected (Driver *driver)
{
  return hec_document_get_selected (driver->document);
}

static HecTableRows *
open_rows (Driver *driver, const char *title)
{
  return hec_table_view_get_rows (
      hec_report_tab_get_view (HEC_REPORT_TAB (driver_open_tab (driver, title))));
}

static gsize
count_rows (HecTableRows *rows)
{
  return hec_table_get_n_rows (hec_table_rows_get_table (rows));
}

static void
test_pause (Driver *driver, gconstpointer unused)
{
  gint64 first, last;

  driver_activate (driver, "open-sample");
  HecTableRows *rows = open_rows (driver, "GC");
  g_assert_true (driver_shows (driver, "Covering the whole run"));

  driver_press (driver, "l");
  g_assert_cmpint (selected (driver)->kind, ==, HEC_PLACE_PAUSE);
  g_assert_cmpint (selected (driver)->range.from, ==, PAUSE_START);
  driver_assert_inspector_says (driver, "GC pause: Generation 1 · 50.1 ms");
  driver_assert_inspector_says (driver, "Copied: 39.6 MB");
  driver_assert_inspector_says (driver, "Sync: 10.3 µs");
  g_assert_cmpuint (count_rows (rows), ==, 1);
  g_assert_true (hec_table_rows_get_selection (rows, &first, &last));

  gint64 index = selected (driver)->index;
  driver_press (driver, "period");
  g_assert_cmpint (selected (driver)->index, ==, index + 1);
  driver_press (driver, "comma");
  g_assert_cmpint (selected (driver)->index, ==, index);

  driver_click (driver, "pause at 335 ms");
  g_assert_false (hec_document_has_selection (driver->document));
  g_assert_cmpuint (count_rows (rows), ==, 183);
}

static void
test_list_keeps_its_rows (Driver *driver, gconstpointer unused)
{
  driver_activate (driver, "open-sample");
  HecTableRows *rows = open_rows (driver, "GC");

  g_signal_emit_by_name (rows, "row-activated", (guint64) 0);
  driver_settle (driver);
  g_assert_cmpint (selected (driver)->range.from, ==, PAUSE_START);
  g_assert_cmpuint (count_rows (rows), ==, 183);
  g_assert_true (driver_shows (driver, "Covering the whole run"));

  driver_open_tab (driver, "Summary");
  g_assert_true (driver_shows (driver, "pause at 335 ms"));
  g_assert_true (driver_shows (driver, "0.00 of 2"));
}

static void
test_span (Driver *driver, gconstpointer unused)
{
  g_autofree char *path = script_write (STEPS);
  gint64 first, last;

  driver_open (driver, path);
  driver_click (driver, "job");
  g_assert_cmpint (selected (driver)->kind, ==, HEC_PLACE_SPAN);
  driver_assert_inspector_says (driver, "Span: job · 600 ns");
  driver_assert_inspector_says (driver, "holder, running: 300 ns");
  driver_assert_inspector_says (driver, "Blocked: 310 ns");

  driver_press (driver, "period");
  driver_assert_inspector_says (driver, "Span: job · 50 ns");
  driver_press (driver, "comma");

  /* The culprit is seen within the span's time. */
  driver_click (driver, "holder");
  g_assert_cmpint (selected (driver)->kind, ==, HEC_PLACE_THREAD);
  driver_assert_inspector_says (driver, "Thread: holder");
  driver_assert_inspector_says (driver, "Running: 600 ns");

  HecTableRows *rows = open_rows (driver, "Threads");
  g_assert_true (hec_table_rows_get_selection (rows, &first, &last));
  g_assert_cmpint (hec_table_get_cell (hec_table_rows_get_table (rows), first, 0).number, ==, 1);
}

static void
test_span_histogram (Driver *driver, gconstpointer unused)
{
  g_autofree char *path = script_write (STEPS);

  driver_open (driver, path);
  HecTableRows *rows = open_rows (driver, "Spans");
  g_assert_cmpuint (count_rows (rows), ==, 2);

  hec_chart_area_pick (driver_find (driver->window, HEC_TYPE_CHART_AREA), 0);
  driver_settle (driver);
  HecTable *table = hec_table_rows_get_table (rows);
  g_assert_cmpuint (count_rows (rows), ==, 1);
  g_assert_cmpint (
      hec_table_get_cell (table, 0, hec_table_find_column (table, "duration_ns")).number, ==, 50);
}

static void
test_victims (Driver *driver, gconstpointer unused)
{
  g_autofree char *path = test_reference_path ("diagnosis/slow-gc.eventlog");

  driver_open (driver, path);
  driver_press (driver, "l");
  driver_assert_inspector_says (driver, "Spans that it held up\n  PUT /cart");

  /* They began before the pause, so the tab lists them only because they overlap it. */
  g_assert_cmpuint (count_rows (open_rows (driver, "Spans")), >=, 3);
  g_assert_true (driver_shows (driver, "waited before the START"));

  HecRange pause = selected (driver)->range;
  driver_click (driver, "PUT /cart 8");
  g_assert_cmpint (selected (driver)->kind, ==, HEC_PLACE_SPAN);
  g_assert_cmpint (hec_range_overlap (selected (driver)->range, pause), >, 0);
}

static void
test_span_relatives (Driver *driver, gconstpointer unused)
{
  g_autofree char *path = script_write ("0 0 create 1; 0 0 run 1; 100 0 say START outer;"
                                        "200 0 say START inner; 500 0 say STOP inner;"
                                        "900 0 say STOP outer; 950 0 say START odd;"
                                        "960 0 say END odd; 1000 0 stop 1 5");

  driver_open (driver, path);
  driver_click (driver, "outer");
  driver_assert_inspector_says (driver, "Spans within it\n  inner: 300 ns");
  driver_click (driver, "inner");
  driver_assert_inspector_says (driver, "It is part of\n  outer: 800 ns");

  driver_open_tab (driver, "Spans");
  g_assert_true (driver_shows (driver, "END"));
}

static void
test_phase_and_bookmark (Driver *driver, gconstpointer unused)
{
  driver_activate (driver, "open-sample");
  driver_click (driver, "phase: fill cache");
  g_assert_cmpint (selected (driver)->kind, ==, HEC_PLACE_PHASE);
  driver_assert_inspector_says (driver, "GC pause: 50.1 ms");

  HecRange phase = selected (driver)->range;
  driver_press (driver, "<Primary>b");
  GtkWidget *entry = gtk_window_get_focus (GTK_WINDOW (driver->window));
  g_assert_cmpstr (gtk_entry_get_text (GTK_ENTRY (entry)), ==, "phase: fill cache");
  gtk_widget_activate (entry);

  driver_activate (driver, "clear");
  driver_activate (driver, "next-bookmark");
  g_assert_cmpint (selected (driver)->range.from, ==, phase.from);
  g_assert_cmpint (selected (driver)->range.to, ==, phase.to);

  g_autofree char *file = hec_bookmarks_locate (hec_document_get_log (driver->document), NULL);
  g_assert_cmpint (g_unlink (file), ==, 0);
}

static void
test_losses (Driver *driver, gconstpointer unused)
{
  driver_activate (driver, "open-sample");
  g_assert_true (driver_shows (driver, "Why not twice as fast?"));

  GtkWidget *bar = driver_find (hec_window_get_tabs (driver->window), HEC_TYPE_SHARES_AREA);
  gtk_widget_grab_focus (bar);
  driver_press (driver, "Right");
  driver_press (driver, "Right");
  g_assert_cmpstr (hec_document_get_highlight (driver->document), ==, "gc");

  driver_activate (driver, "clear");
  g_assert_cmpint (hec_shares_area_get_picked (HEC_SHARES_AREA (bar)), ==, HEC_NONE);
}

static const char *
front_title (Driver *driver)
{
  return hec_tab_get_kind (hec_tab_panel_get_front (hec_window_get_tabs (driver->window)))->title;
}

static void
test_keys (Driver *driver, gconstpointer unused)
{
  GtkWindow *window = GTK_WINDOW (driver->window);

  driver_activate (driver, "open-sample");
  driver_press (driver, "<Alt>3");
  g_assert_cmpstr (front_title (driver), ==, "Threads");
  driver_press (driver, "<Shift>F6");
  g_assert_true (GTK_IS_TREE_VIEW (gtk_window_get_focus (window)));
  driver_press (driver, "<Primary>Page_Up");
  g_assert_cmpstr (front_title (driver), ==, "GC");

  gtk_widget_grab_focus (driver->timeline);
  driver_press (driver, "F6");
  g_assert_nonnull (gtk_widget_get_ancestor (gtk_window_get_focus (window), HEC_TYPE_INSPECTOR));
  driver_press (driver, "F6");
  g_assert_true (GTK_IS_TREE_VIEW (gtk_window_get_focus (window)));
  driver_press (driver, "<Primary>f");
  g_assert_cmpstr (front_title (driver), ==, "Events");

  gtk_window_set_focus (window, NULL);
  driver_press (driver, "m");
  g_assert_null (driver->timeline);
  driver_press (driver, "F9");
  g_assert_nonnull (driver->timeline);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  driver_add ("/selection/pause", test_pause);
  driver_add ("/selection/list-keeps-its-rows", test_list_keeps_its_rows);
  driver_add ("/selection/phase-and-bookmark", test_phase_and_bookmark);
  driver_add ("/selection/losses", test_losses);
  driver_add ("/selection/keys", test_keys);
  driver_add ("/selection/victims", test_victims);
  driver_add ("/selection/span", test_span);
  driver_add ("/selection/span-relatives", test_span_relatives);
  driver_add ("/selection/span-histogram", test_span_histogram);
  return driver_run ();
}
