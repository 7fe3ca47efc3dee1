#include "config.h"

#include "app/window/window-private.h"
#include "driver.h"
#include "support/test-support.h"

/* Answers for the chooser, whose own button can ignore a click while it reads a folder. */
static void
save_as (Driver *driver, const char *path)
{
  GtkFileChooserNative *chooser = driver->window->chooser;

  g_assert_nonnull (chooser);
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), path);
  g_signal_emit_by_name (chooser, "response", GTK_RESPONSE_ACCEPT);
  driver_settle (driver);
}

static void
test_save_selection (Driver *driver, gconstpointer unused)
{
  g_autofree char *path = test_temp_path ("pause.eventlog");
  HecRange range = { 334 * HEC_MS, 385 * HEC_MS }; /* Around the longest pause. */

  driver_activate (driver, "open-sample");
  g_assert_false (
      g_action_group_get_action_enabled (G_ACTION_GROUP (driver->window), "save-selection"));
  hec_document_select (driver->document, range.from, range.to);
  driver_press (driver, "<Primary>s");
  save_as (driver, path);

  hec_window_open (driver->window, path);
  driver_settle (driver);
  const HecLog *log = hec_document_get_log (driver->document);
  g_assert_cmpint (log->range.from, ==, range.from);
  g_assert_cmpint (log->range.to, ==, range.to);
  g_assert_cmpuint (log->problems->len, ==, 0);
  g_assert_true (driver_shows (driver, "50.1 ms"));
}

static void
test_save_report (Driver *driver, gconstpointer unused)
{
  g_autofree char *path = test_temp_path ("run.html");

  driver_activate (driver, "open-sample");
  for (int is_anonymous = 0; is_anonymous <= 1; is_anonymous++)
    {
      g_autofree char *page = NULL;

      driver_activate (driver, "save-report");
      gtk_file_chooser_set_choice (GTK_FILE_CHOOSER (driver->window->chooser), "anonymise",
                                   is_anonymous ? "true" : "false");
      save_as (driver, path);
      g_assert_true (driver_shows (driver, "Saved as"));
      g_assert_true (g_file_get_contents (path, &page, NULL, NULL));
      g_assert_nonnull (strstr (page, "50.1 ms"));
      g_assert_cmpint (strstr (page, "fill cache") == NULL, ==, is_anonymous);
    }
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  driver_add ("/save/selection", test_save_selection);
  driver_add ("/save/report", test_save_report);
  return driver_run ();
}
