/* Recording from the window, with a stand-in for a Haskell program, and comparing runs. */
#include "driver.h"

#include "app/runs/compare-window.h"
#include "app/runs/record-dialog.h"
#include "app/widgets/table-view.h"
#include "record/scratch.h"
#include "support/test-support.h"

#include <glib/gstdio.h>

#define PATIENCE (60 * G_TIME_SPAN_SECOND)

#define WAIT_UNTIL(condition)                                                                      \
  for (gint64 end = g_get_monotonic_time () + PATIENCE; !(condition); turn_loop ())                \
  g_assert_cmpint (g_get_monotonic_time (), <, end)

static void
turn_loop (void)
{
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (2 * G_TIME_SPAN_MILLISECOND);
}

/* Returns: (transfer none) (nullable): the window of @type that is on screen */
static gpointer
find_window (GType type)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *item = windows; item != NULL; item = item->next)
    if (G_TYPE_CHECK_INSTANCE_TYPE (item->data, type) && gtk_widget_get_mapped (item->data))
      return item->data;
  return NULL;
}

static gboolean
shows (gpointer window, const char *text)
{
  return driver_shows (&(Driver){ window }, text);
}

/* Returns: (transfer full): a new folder, which is now the current one */
static HecScratch *
enter_scratch (void)
{
  HecScratch *scratch = hec_scratch_new (NULL);
  g_autofree char *folder = hec_scratch_path (scratch, ".");

  g_assert_cmpint (g_chdir (folder), ==, 0);
  return scratch;
}

/* The stand-in writes the log that $SAMPLE names, into the current folder. */
static void
set_sample (const char *name)
{
  g_autofree char *path = test_reference_path (name);

  g_setenv ("SAMPLE", path, TRUE);
}

static void
await_end (Driver *driver)
{
  WAIT_UNTIL (!hec_record_button_is_recording (hec_window_get_record_button (driver->window)));
  driver_settle (driver);
}

static void
await_sample (Driver *driver)
{
  g_autoptr (HecLog) sample = test_load (g_getenv ("SAMPLE"));

  WAIT_UNTIL (hec_document_get_log (driver->document) != NULL &&
              hec_document_get_log (driver->document)->n_events == sample->n_events);
  driver_settle (driver);
}

static void
start (Driver *driver, const char *task)
{
  hec_record_button_start (hec_window_get_record_button (driver->window),
                           (const char *[]){ STAND_IN, task, NULL });
}

static HecCompareWindow *
await_comparison (void)
{
  WAIT_UNTIL (find_window (HEC_TYPE_COMPARE_WINDOW) != NULL);

  HecCompareWindow *window = find_window (HEC_TYPE_COMPARE_WINDOW);

  WAIT_UNTIL (!hec_compare_window_is_loading (window));
  gtk_test_widget_wait_for_draw (GTK_WIDGET (window));
  return window;
}

static void
test_stop (Driver *driver, gconstpointer unused)
{
  G_GNUC_UNUSED g_autoptr (HecScratch) scratch = enter_scratch ();

  set_sample ("ghc-9.0/server.eventlog");
  start (driver, "serve");
  WAIT_UNTIL (g_file_test ("ready", G_FILE_TEST_EXISTS) &&
              hec_document_get_log (driver->document) != NULL);
  g_assert_true (hec_record_button_is_recording (hec_window_get_record_button (driver->window)));

  driver_click (driver, "Stop");
  await_end (driver);
  await_sample (driver);
  g_assert_cmpuint (hec_document_get_log (driver->document)->problems->len, ==, 0);
}

static void
test_record_again (Driver *driver, gconstpointer unused)
{
  G_GNUC_UNUSED g_autoptr (HecScratch) scratch = enter_scratch ();

  set_sample ("diagnosis/speed-up-N1.eventlog");
  start (driver, "work");
  await_end (driver);
  await_sample (driver);
  g_assert_false (driver_shows (driver, "replaced an earlier"));

  set_sample ("diagnosis/speed-up-N4.eventlog");
  driver_click (driver, "Record");
  WAIT_UNTIL (find_window (HEC_TYPE_RECORD_DIALOG) != NULL);
  gtk_dialog_response (find_window (HEC_TYPE_RECORD_DIALOG), GTK_RESPONSE_ACCEPT);
  await_end (driver);
  await_sample (driver);

  driver_click (driver, "Compare");

  HecCompareWindow *window = await_comparison ();

  g_assert_true (shows (window, "-N1 · -N4"));
  g_assert_true (shows (window, "Findings that went away: Only one capability"));
  gtk_widget_destroy (GTK_WIDGET (window));
}

static void
test_refusal (Driver *driver, gconstpointer unused)
{
  G_GNUC_UNUSED g_autoptr (HecScratch) scratch = enter_scratch ();

  driver_click (driver, "Record");
  WAIT_UNTIL (find_window (HEC_TYPE_RECORD_DIALOG) != NULL);

  HecRecordDialog *dialog = find_window (HEC_TYPE_RECORD_DIALOG);

  hec_record_dialog_set_command (dialog, (const char *[]){ "cabal", "run", "server", NULL });
  gtk_dialog_response (GTK_DIALOG (dialog), GTK_RESPONSE_ACCEPT);
  await_end (driver);
  WAIT_UNTIL (shows (dialog, "cabal list-bin server"));
}

/* A program that is run again by hand truncates its log, so the earlier events are gone. */
static void
write_over (const char *path, const char *name)
{
  g_autofree char *source = test_reference_path (name);
  g_autofree char *bytes = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (source, &bytes, &size, NULL));
  g_assert_true (
      g_file_set_contents_full (path, bytes, (gssize) size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static void
test_reload (Driver *driver, gconstpointer unused)
{
  g_autoptr (HecScratch) scratch = enter_scratch ();
  g_autofree char *path = hec_scratch_path (scratch, "run.eventlog");

  write_over (path, "diagnosis/slow-lock-cpu.eventlog");
  driver_open (driver, path);
  write_over (path, "diagnosis/slow-lock-cpu-fixed.eventlog");
  driver_activate (driver, "reload");
  driver_click (driver, "Compare");

  HecCompareWindow *window = await_comparison ();

  g_assert_true (shows (window, "run.eventlog (1) · run.eventlog (2)"));
  g_assert_true (shows (window, "Findings that went away"));
  g_assert_false (shows (window, "only one side"));
  gtk_widget_destroy (GTK_WIDGET (window));
}

static void
test_folders (Driver *driver, gconstpointer unused)
{
  G_GNUC_UNUSED g_autoptr (HecScratch) scratch = enter_scratch ();
  g_autofree char *before = test_source_path ("tests/logs/diagnosis/compare-a");
  g_autofree char *after = test_source_path ("tests/logs/diagnosis/compare-regressed");

  driver_activate (driver, "compare");

  HecCompareWindow *window = await_comparison ();

  hec_compare_window_add_path (window, before);
  hec_compare_window_add_path (window, "missing.eventlog");
  hec_compare_window_add_path (window, after);
  await_comparison ();
  g_assert_true (shows (window, "missing.eventlog"));
  g_assert_true (shows (window, "Worse: Allocated (+30.0%)"));
  g_assert_nonnull (driver_find (window, HEC_TYPE_TABLE_VIEW));

  g_action_group_activate_action (G_ACTION_GROUP (window), "rotate", NULL);
  g_assert_true (shows (window, "Better: Allocated"));
  g_action_group_activate_action (G_ACTION_GROUP (window), "remove-last", NULL);
  g_assert_true (shows (window, "Add a run to compare"));

  /* It is closed with a side on its way. */
  hec_compare_window_add_path (window, before);
  gtk_widget_destroy (GTK_WIDGET (window));
  g_assert_null (find_window (HEC_TYPE_COMPARE_WINDOW));
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);

  driver_add ("/runs/stop", test_stop);
  driver_add ("/runs/record-again", test_record_again);
  driver_add ("/runs/refusal", test_refusal);
  driver_add ("/runs/reload", test_reload);
  driver_add ("/runs/folders", test_folders);
  return driver_run ();
}
