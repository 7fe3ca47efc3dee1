/* Handling lanes, and getting a picture out of the window. */
#include "config.h"

#include "app/export/export-sheet.h"
#include "app/window/window-private.h"
#include "driver.h"
#include "render/timeline/groups.h"
#include "render/timeline/lane.h"
#include "support/test-support.h"

static HecTimeline *
open_sample (Driver *driver)
{
  driver_activate (driver, "open-sample");
  return hec_document_get_timeline (driver->document);
}

static void
send_pointer (Driver *driver, GdkEventType type, double y)
{
  GdkEvent *event = gdk_event_new (type);

  event->any.window = g_object_ref (gtk_widget_get_window (driver->timeline));
  gdk_event_set_device (
      event, gdk_seat_get_pointer (gdk_display_get_default_seat (gdk_display_get_default ())));
  if (type == GDK_MOTION_NOTIFY)
    {
      event->motion.x = 40;
      event->motion.y = y;
    }
  else
    {
      event->button.button = GDK_BUTTON_PRIMARY;
      event->button.x = 40;
      event->button.y = y;
    }
  gtk_main_do_event (event);
  gdk_event_free (event);
}

static void
drag_header (Driver *driver, double from_y, double to_y)
{
  send_pointer (driver, GDK_BUTTON_PRESS, from_y);
  send_pointer (driver, GDK_MOTION_NOTIFY, to_y);
  send_pointer (driver, GDK_BUTTON_RELEASE, to_y);
  driver_settle (driver);
}

static void
test_headers (Driver *driver, gconstpointer unused)
{
  HecTimeline *timeline = open_sample (driver);
  double top = hec_timeline_get_group_rect (timeline, 0).y + 3;

  drag_header (driver, top, top);
  g_assert_true (hec_timeline_is_folded (timeline, "activity"));

  drag_header (driver, hec_timeline_get_group_rect (timeline, 1).y + 3, top);
  g_assert_cmpstr (hec_timeline_get_group (timeline, 0)->id, ==, "pauses");

  HecRect rect = hec_timeline_get_group_rect (timeline, 0);

  drag_header (driver, rect.y + rect.height - 1, rect.y + rect.height + 59);
  g_assert_cmpfloat_with_epsilon (hec_timeline_get_group_rect (timeline, 0).height,
                                  rect.height + 60, 1.5);

  /* The arrangement is the user's, and outlasts a reload. */
  driver_activate (driver, "reload");
  timeline = hec_document_get_timeline (driver->document);
  g_assert_cmpstr (hec_timeline_get_group (timeline, 0)->id, ==, "pauses");
  driver_activate (driver, "reset-lanes");
  g_assert_cmpstr (hec_timeline_get_group (timeline, 0)->id, ==, "activity");
}

static void
test_keys (Driver *driver, gconstpointer unused)
{
  HecTimeline *timeline = open_sample (driver);

  gtk_widget_grab_focus (driver->timeline);
  hec_document_set_cursor (driver->document, 350 * HEC_MS);
  driver_press (driver, "Down");
  driver_press (driver, "Down");
  driver_press (driver, "Return");

  HecPlace longest = *hec_document_get_selected (driver->document);

  g_assert_cmpint (longest.kind, ==, HEC_PLACE_PAUSE);
  g_assert_cmpint (longest.range.to, ==, 384837702);
  driver_press (driver, "Return");
  g_assert_cmpint (hec_document_get_selected (driver->document)->index, >, longest.index);

  driver_press (driver, "p");
  g_assert_true (hec_timeline_get_group (timeline, 0)->is_pinned);
  driver_press (driver, "space");
  g_assert_true (hec_timeline_is_folded (timeline, "pauses"));
}

static void
test_thread_rows (Driver *driver, gconstpointer unused)
{
  HecTimeline *timeline = open_sample (driver);

  g_action_group_activate_action (G_ACTION_GROUP (driver->window), "thread-rows",
                                  g_variant_new_string ("threads"));
  driver_settle (driver);
  g_assert_nonnull (hec_timeline_find_lane (timeline, "thread-rows"));
  g_action_group_activate_action (G_ACTION_GROUP (driver->window), "thread-rows",
                                  g_variant_new_string ("none"));
  driver_settle (driver);
  g_assert_null (hec_timeline_find_lane (timeline, "thread-rows"));
}

/* Returns: the height of the picture that the keys put on the clipboard */
static int
copy_picture (Driver *driver)
{
  driver_activate (driver, "copy-picture");

  g_autoptr (GdkPixbuf) picture =
      gtk_clipboard_wait_for_image (gtk_clipboard_get (GDK_SELECTION_CLIPBOARD));

  g_assert_cmpint (gdk_pixbuf_get_width (picture), ==, 2400);
  g_assert_cmpmem (gdk_pixbuf_read_pixels (picture), 3, "\xff\xff\xff", 3);
  g_assert_true (driver_shows (driver, "Copied the picture"));
  return gdk_pixbuf_get_height (picture);
}

/* The picture is light even where the window is not, and a selection adds its callout. */
static void
test_copy (Driver *driver, gconstpointer unused)
{
  HecTheme dark;

  open_sample (driver);
  hec_theme_init (&dark, HEC_THEME_DARK);
  hec_document_set_theme (driver->document, &dark);

  int plain = copy_picture (driver);

  driver_press (driver, "l");
  g_assert_cmpint (copy_picture (driver), >, plain);
}

static GtkDialog *
find_sheet (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *l = windows; l != NULL; l = l->next)
    if (HEC_IS_EXPORT_SHEET (l->data))
      return l->data;
  g_assert_not_reached ();
}

static void
test_sheet (Driver *driver, gconstpointer unused)
{
  g_autofree char *path = test_temp_path ("picture.png");
  int width, height;

  open_sample (driver);
  driver_press (driver, "<Primary>e");

  GtkDialog *sheet = find_sheet ();

  gtk_spin_button_set_value (GTK_SPIN_BUTTON (gtk_widget_get_template_child (
                                 GTK_WIDGET (sheet), HEC_TYPE_EXPORT_SHEET, "width")),
                             700);
  while (!gtk_widget_is_sensitive (gtk_dialog_get_widget_for_response (sheet, GTK_RESPONSE_ACCEPT)))
    g_main_context_iteration (NULL, TRUE);
  gtk_dialog_response (sheet, GTK_RESPONSE_ACCEPT);
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (driver->window->chooser), path);
  g_signal_emit_by_name (driver->window->chooser, "response", GTK_RESPONSE_ACCEPT);
  driver_settle (driver);

  g_assert_nonnull (gdk_pixbuf_get_file_info (path, &width, &height));
  g_assert_cmpint (width, ==, 1400);
  g_assert_true (driver_shows (driver, path));
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  driver_add ("/pictures/headers", test_headers);
  driver_add ("/pictures/keys", test_keys);
  driver_add ("/pictures/thread-rows", test_thread_rows);
  driver_add ("/pictures/copy", test_copy);
  driver_add ("/pictures/sheet", test_sheet);
  return driver_run ();
}
