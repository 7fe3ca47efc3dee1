/* Logs that grow, arrive through a FIFO, or change under the window. */
#include "config.h"

#include "app/widgets/table-view.h"
#include "driver.h"
#include "eventlog/merge.h"
#include "load/load.h"
#include "support/test-support.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define WAIT_UNTIL(driver, condition)                                                              \
  G_STMT_START                                                                                     \
  {                                                                                                \
    while (!(condition))                                                                           \
      g_main_context_iteration (NULL, TRUE);                                                       \
    driver_settle (driver);                                                                        \
  }                                                                                                \
  G_STMT_END

/* Writes the sample again, piece by piece. */
typedef struct
{
  char *folder;
  char *path;
  char *bytes;
  gsize size;
  gsize written;
} Program;

static Program *
program_new (void)
{
  g_autofree char *sample = test_source_path ("data/gc-heavy.eventlog");
  Program *self = g_new0 (Program, 1);

  self->folder = g_dir_make_tmp ("hecscope-XXXXXX", NULL);
  self->path = g_build_filename (self->folder, "not UTF-8 \xe9 & <b>.eventlog", NULL);
  g_assert_true (g_file_get_contents (sample, &self->bytes, &self->size, NULL));
  return self;
}

static void
program_free (Program *self)
{
  g_unlink (self->path);
  g_rmdir (self->folder);
  g_free (self->folder);
  g_free (self->path);
  g_free (self->bytes);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Program, program_free)

static void
write_to (Program *self, int fd, gsize percent)
{
  gsize size = self->size * percent / 100 - self->written;

  g_assert_cmpint (write (fd, self->bytes + self->written, size), ==, size);
  self->written += size;
}

static void
grow_to (Program *self, gsize percent)
{
  int fd = open (self->path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);

  write_to (self, fd, percent);
  close (fd);
}

static const HecLog *
log_of (Driver *driver)
{
  return hec_document_get_log (driver->document);
}

static void
await_written (Driver *driver, const Program *program)
{
  WAIT_UNTIL (driver, log_of (driver) != NULL &&
                          log_of (driver)->reader->source->size == (goffset) program->written);
}

static void
follow (Driver *driver, Program *program, gsize percent)
{
  grow_to (program, percent);

  g_autoptr (HecLoader) loader = hec_loader_new_full (program->path, TRUE);
  hec_window_open_loader (driver->window, loader, HEC_WHOLE_RUN);
  driver_settle (driver);
}

static HecRange
visible (Driver *driver)
{
  return hec_viewport_range (hec_document_get_view (driver->document));
}

static void
assert_is_sample (const HecLog *log)
{
  g_autoptr (HecLog) whole = test_load_sample ();

  g_assert_cmpuint (log->n_events, ==, whole->n_events);
  g_assert_cmpuint (log->collections->len, ==, whole->collections->len);
  g_assert_cmpint (log->range.to, ==, whole->range.to);
  g_assert_cmpuint (log->problems->len, ==, 0);
}

static void
test_scrolls_along (Driver *driver, gconstpointer unused)
{
  g_autoptr (Program) program = program_new ();

  follow (driver, program, 10);
  g_assert_false (driver_shows (driver, "cut short"));
  HecRange before = visible (driver);
  grow_to (program, 20);
  await_written (driver, program);
  g_assert_cmpint (visible (driver).from, ==, before.from);
  g_assert_cmpint (visible (driver).to, >, before.to);

  driver_press (driver, "plus");
  driver_press (driver, "End");
  before = visible (driver);
  grow_to (program, 30);
  await_written (driver, program);
  g_assert_cmpint (visible (driver).from, >, before.from);
  g_assert_cmpint (visible (driver).to, ==, log_of (driver)->range.to);
  g_assert_cmpint (hec_range_length (visible (driver)), ==, hec_range_length (before));

  driver_press (driver, "Left");
  before = visible (driver);
  grow_to (program, 100);
  await_written (driver, program);
  g_assert_cmpint (visible (driver).from, ==, before.from);
  g_assert_cmpint (visible (driver).to, ==, before.to);
  assert_is_sample (log_of (driver));
}

static void
test_keeps_table (Driver *driver, gconstpointer unused)
{
  g_autoptr (Program) program = program_new ();
  gint64 first, last;

  follow (driver, program, 70);
  gtk_notebook_set_current_page (driver_find (driver->window, GTK_TYPE_NOTEBOOK), 1);
  driver_settle (driver);
  HecTableRows *rows = driver_find (driver->window, HEC_TYPE_TABLE_ROWS);
  g_autoptr (GList) parts = gtk_container_get_children (GTK_CONTAINER (rows));
  GtkRange *scrollbar = GTK_RANGE (g_list_last (parts)->data);
  gsize n_rows = hec_table_get_n_rows (hec_table_rows_get_table (rows));
  hec_table_rows_select (rows, (gint64) n_rows / 2, FALSE);
  double top = gtk_range_get_value (scrollbar);
  g_assert_cmpfloat (top, >, 0);

  grow_to (program, 100);
  await_written (driver, program);
  g_assert_cmpuint (hec_table_get_n_rows (hec_table_rows_get_table (rows)), >, n_rows);
  g_assert_cmpfloat (gtk_range_get_value (scrollbar), ==, top);
  g_assert_true (hec_table_rows_get_selection (rows, &first, &last));
}

static void
test_waits_for_jobs (Driver *driver, gconstpointer unused)
{
  g_autoptr (Program) program = program_new ();

  grow_to (program, 30);
  hec_window_open (driver->window, program->path);
  driver_settle (driver);
  g_assert_true (driver_shows (driver, "cut short"));
  guint64 n_events = log_of (driver)->n_events;

  grow_to (program, 60);
  WAIT_UNTIL (driver, driver_shows (driver, "More has been written"));
  hec_document_begin_job (driver->document);
  g_action_group_activate_action (G_ACTION_GROUP (driver->window), "follow", NULL);
  gtk_test_widget_wait_for_draw (GTK_WIDGET (driver->window));
  g_assert_cmpuint (log_of (driver)->n_events, ==, n_events);
  hec_document_end_job (driver->document);
  await_written (driver, program);
  g_assert_false (driver_shows (driver, "cut short"));
  g_assert_false (driver_shows (driver, "More has been written"));

  driver_press (driver, "<Primary>t");
  g_assert_true (driver_shows (driver, "cut short"));
}

static void
test_keeps_bar_closed (Driver *driver, gconstpointer unused)
{
  g_autoptr (Program) program = program_new ();

  memset (program->bytes + program->size / 10, 0xee, 100);
  follow (driver, program, 90);
  gtk_info_bar_response (driver_find (driver->window, GTK_TYPE_INFO_BAR), GTK_RESPONSE_CLOSE);
  grow_to (program, 100);
  await_written (driver, program);
  g_assert_cmpuint (log_of (driver)->problems->len, >, 0);
  g_assert_null (driver_find (driver->window, GTK_TYPE_INFO_BAR));
}

/* Overwrites the first event after @offset, and a few more, but leaves its id. */
static void
tear_event (Program *self, gsize offset)
{
  g_autoptr (HecLog) log = test_load_sample ();
  g_autoptr (HecMerge) merge = hec_merge_new (log->reader, NULL, NULL);
  gsize first = self->size;

  for (const HecEvent *event; (event = hec_merge_next (merge)) != NULL;)
    if ((gsize) event->offset >= offset)
      first = MIN (first, (gsize) event->offset);
  memset (self->bytes + first + 2, 0xee, 100);
}

/* It is opened at @percent, and followed while the damaged block is only half written. */
static void
follow_damaged (Driver *driver, gsize percent)
{
  g_autoptr (Program) program = program_new ();

  tear_event (program, program->size / 10);
  grow_to (program, percent);
  hec_window_open (driver->window, program->path);
  driver_settle (driver);
  grow_to (program, 12);
  driver_press (driver, "<Primary>t");
  await_written (driver, program);
  grow_to (program, 100);
  await_written (driver, program);

  g_autoptr (HecLog) whole = test_load (program->path);

  g_assert_true (log_of (driver)->is_live);
  g_assert_cmpuint (log_of (driver)->n_events, ==, whole->n_events);
  g_assert_cmpuint (log_of (driver)->problems->len, ==, whole->problems->len);
  g_assert_cmpstr (hec_problems_find_worst (log_of (driver)->problems)->message, ==,
                   hec_problems_find_worst (whole->problems)->message);
}

static void
test_damage_before_following (Driver *driver, gconstpointer unused)
{
  follow_damaged (driver, 11);
}

static void
test_damage_in_first_step (Driver *driver, gconstpointer unused)
{
  follow_damaged (driver, 9);
}

static void
test_rerun (Driver *driver, gconstpointer unused)
{
  g_autoptr (Program) program = program_new ();

  follow (driver, program, 60);
  guint64 n_events = log_of (driver)->n_events;
  g_assert_cmpint (truncate (program->path, 0), ==, 0);
  WAIT_UNTIL (driver, driver_shows (driver, "has been replaced"));
  g_assert_true (driver_shows (driver, "Reload"));
  g_unlink (program->path);
  WAIT_UNTIL (driver, driver_shows (driver, "moved or deleted"));
  g_assert_cmpuint (log_of (driver)->n_events, ==, n_events);

  program->written = 0;
  grow_to (program, 20);
  driver_activate (driver, "reload");
  g_assert_false (driver_shows (driver, "The file has been replaced"));
  g_assert_true (driver_shows (driver, "This run has replaced an earlier one"));
  grow_to (program, 100);
  await_written (driver, program);
  assert_is_sample (log_of (driver));
}

static void
test_fifo (Driver *driver, gconstpointer unused)
{
  g_autoptr (Program) program = program_new ();
  GActionGroup *actions = G_ACTION_GROUP (driver->window);

  g_assert_cmpint (mkfifo (program->path, 0600), ==, 0);
  hec_window_open (driver->window, program->path);
  g_assert_true (driver_shows (driver, "Waiting for events"));

  int fd = open (program->path, O_WRONLY | O_CLOEXEC);
  for (gsize percent = 20; percent <= 60; percent += 20)
    {
      write_to (program, fd, percent);
      await_written (driver, program);
      g_assert_false (driver_shows (driver, "cut short"));
    }
  g_assert_false (g_action_group_get_action_enabled (actions, "reload"));

  close (fd);
  WAIT_UNTIL (driver, driver_shows (driver, "cut short"));
  g_assert_false (g_action_group_get_action_enabled (actions, "follow"));
  g_assert_true (g_action_group_get_action_enabled (actions, "reload"));
}

static void
test_cancel_wait (Driver *driver, gconstpointer unused)
{
  g_autoptr (Program) program = program_new ();

  g_assert_cmpint (mkfifo (program->path, 0600), ==, 0);
  g_autoptr (HecLoader) loader = hec_loader_new (program->path);
  hec_window_open_loader (driver->window, loader, HEC_WHOLE_RUN);
  driver_activate (driver, "cancel-loading");
  WAIT_UNTIL (driver, hec_loader_is_finished (loader));
  g_assert_error (hec_loader_get_error (loader), G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_null (log_of (driver));
}

static void
test_slices (void)
{
  g_autoptr (Program) program = program_new ();

  grow_to (program, 10);
  g_autoptr (HecLog) log = test_load (program->path);
  grow_to (program, 100);
  while (hec_log_check_source (log) == HEC_SOURCE_GROWN)
    {
      goffset left = (goffset) program->size - log->reader->source->size;

      g_assert_cmpint (hec_log_extend_by (log, 4099, NULL), ==, MIN (left, 4099));
    }
  assert_is_sample (log);
}

/* The test plays the program, which has sent all of its log but the end. */
static void
test_take_census (Driver *driver, gconstpointer unused)
{
  g_autofree char *sample = test_source_path ("data/gc-heavy.eventlog");
  g_autofree char *folder = g_dir_make_tmp ("hecscope-XXXXXX", NULL); /* Its path must be short. */
  g_autofree char *path = g_build_filename (folder, "socket", NULL);
  g_autoptr (GSocketAddress) address = g_unix_socket_address_new (path);
  g_autoptr (GSocketListener) listener = g_socket_listener_new ();
  g_autofree char *bytes = NULL;
  char command[32];
  gsize size;

  g_assert_true (g_file_get_contents (sample, &bytes, &size, NULL));
  g_assert_true (g_socket_listener_add_address (listener, address, G_SOCKET_TYPE_STREAM,
                                                G_SOCKET_PROTOCOL_DEFAULT, NULL, NULL, NULL));
  g_assert_false (driver_shows (driver, "Take a Census"));
  hec_window_open (driver->window, path);

  g_autoptr (GSocketConnection) program = g_socket_listener_accept (listener, NULL, NULL, NULL);
  g_assert_true (g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (program)),
                                            bytes, size - 2, NULL, NULL, NULL));
  driver_settle (driver);
  driver_click (driver, "Take a Census");

  gssize length = g_socket_receive (g_socket_connection_get_socket (program), command,
                                    sizeof command, NULL, NULL);
  g_assert_cmpmem (command, length, "\xF0\x9E\x97\x8C\000\017eventlog-socket\005", 22);
  g_assert_true (driver_shows (driver, "A census was asked for"));
  g_unlink (path);
  g_rmdir (folder);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  driver_add ("/follow/scrolls-along", test_scrolls_along);
  driver_add ("/follow/keeps-table", test_keeps_table);
  driver_add ("/follow/damage-before-following", test_damage_before_following);
  driver_add ("/follow/damage-in-first-step", test_damage_in_first_step);
  driver_add ("/follow/waits-for-jobs", test_waits_for_jobs);
  driver_add ("/follow/keeps-bar-closed", test_keeps_bar_closed);
  driver_add ("/follow/rerun", test_rerun);
  driver_add ("/follow/fifo", test_fifo);
  driver_add ("/follow/cancel-wait", test_cancel_wait);
  g_test_add_func ("/follow/slices", test_slices);
  driver_add ("/follow/take-census", test_take_census);
  return driver_run ();
}
