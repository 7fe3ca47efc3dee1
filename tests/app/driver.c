#include "config.h"

#include "driver.h"

#include "app/tabs/tab.h"

#include "app/timeline/timeline-view.h"

#include <locale.h>

void
driver_init (int *argc, char ***argv)
{
  setlocale (LC_ALL, "");
  g_test_init (argc, argv, NULL);
  g_mkdir_with_parents (g_get_user_data_dir (), 0700);
}

int
driver_run (void)
{
  g_autoptr (GtkApplication) application = hec_application_new ();

  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
  return g_test_run ();
}

static void
set_up (Driver *self, gconstpointer unused)
{
  self->window = hec_application_new_window (HEC_APPLICATION (g_application_get_default ()));
  self->document = g_object_ref (hec_window_get_document (self->window));
  g_object_add_weak_pointer (G_OBJECT (self->window), (gpointer *) &self->window);
  gtk_widget_show (GTK_WIDGET (self->window));
  driver_settle (self);
}

/* A log can take gigabytes, so a closed window must let go of its document. */
static void
tear_down (Driver *self, gconstpointer unused)
{
  if (self->window != NULL)
    gtk_widget_destroy (GTK_WIDGET (self->window));
  while (hec_document_is_busy (self->document) || g_main_context_pending (NULL))
    g_main_context_iteration (NULL, TRUE);
  g_assert_finalize_object (self->document);
}

void
driver_add (const char *name, void (*test) (Driver *self, gconstpointer unused))
{
  g_test_add (name, Driver, NULL, set_up, test, tear_down);
}

void
driver_settle (Driver *self)
{
  do
    {
      while (hec_window_is_loading (self->window) || hec_document_is_busy (self->document))
        g_main_context_iteration (NULL, TRUE);
      gtk_test_widget_wait_for_draw (GTK_WIDGET (self->window));
    }
  while (hec_document_is_busy (self->document) || hec_document_holds_jobs (self->document));
  self->timeline = driver_find (self->window, HEC_TYPE_TIMELINE_VIEW);
}

void
driver_open (Driver *self, const char *path)
{
  hec_window_open (self->window, path);
  driver_settle (self);
}

void
driver_activate (Driver *self, const char *action)
{
  g_assert_true (g_action_group_get_action_enabled (G_ACTION_GROUP (self->window), action));
  g_action_group_activate_action (G_ACTION_GROUP (self->window), action, NULL);
  driver_settle (self);
}

static GdkEvent *
event_new (GdkEventType type, gpointer widget)
{
  GdkSeat *seat = gdk_display_get_default_seat (gtk_widget_get_display (widget));
  GdkEvent *event = gdk_event_new (type);

  event->any.window = g_object_ref (gtk_widget_get_window (widget));
  gdk_event_set_device (event, type == GDK_KEY_PRESS ? gdk_seat_get_keyboard (seat)
                                                     : gdk_seat_get_pointer (seat));
  return event;
}

static void
dispatch (Driver *self, GdkEvent *event)
{
  gtk_main_do_event (event);
  gdk_event_free (event);
  driver_settle (self);
}

void
driver_press (Driver *self, const char *accelerator)
{
  GdkEvent *event = event_new (GDK_KEY_PRESS, self->window);
  GdkKeymap *keymap = gdk_keymap_get_for_display (gdk_display_get_default ());
  g_autofree GdkKeymapKey *keys = NULL;
  GdkModifierType state;
  int n_keys;

  gtk_accelerator_parse (accelerator, &event->key.keyval, &state);
  g_assert_true (gdk_keymap_get_entries_for_keyval (keymap, event->key.keyval, &keys, &n_keys));
  gdk_keymap_map_virtual_modifiers (keymap, &state);
  event->key.hardware_keycode = (guint16) keys[0].keycode;
  event->key.state = state | (keys[0].level > 0 ? GDK_SHIFT_MASK : 0);
  dispatch (self, event);
}

static void
send_button (Driver *self, GdkEventType type, guint button, double x, double y)
{
  GdkEvent *event = event_new (type, self->timeline);

  event->button.button = button;
  event->button.x = x;
  event->button.y = y;
  dispatch (self, event);
}

void
driver_drag (Driver *self, guint button, double from_x, double to_x, double y)
{
  GdkEvent *motion = event_new (GDK_MOTION_NOTIFY, self->timeline);

  motion->motion.x = to_x;
  motion->motion.y = y;
  send_button (self, GDK_BUTTON_PRESS, button, from_x, y);
  dispatch (self, motion);
  send_button (self, GDK_BUTTON_RELEASE, button, to_x, y);
}

void
driver_scroll (Driver *self, GdkScrollDirection direction, GdkModifierType state, double x)
{
  GdkEvent *event = event_new (GDK_SCROLL, self->timeline);

  event->scroll.direction = direction;
  event->scroll.state = state;
  event->scroll.x = x;
  dispatch (self, event);
}

static void
collect_mapped (GtkWidget *widget, gpointer widgets)
{
  if (!gtk_widget_get_mapped (widget))
    return;
  g_ptr_array_add (widgets, widget);
  if (GTK_IS_CONTAINER (widget))
    gtk_container_forall (GTK_CONTAINER (widget), collect_mapped, widgets);
}

gpointer
driver_find (gpointer root, GType type)
{
  g_autoptr (GPtrArray) widgets = g_ptr_array_new ();

  collect_mapped (root, widgets);
  for (guint i = 0; i < widgets->len; i++)
    if (G_TYPE_CHECK_INSTANCE_TYPE (widgets->pdata[i], type))
      return widgets->pdata[i];
  return NULL;
}

gboolean
driver_shows (Driver *self, const char *text)
{
  g_autoptr (GPtrArray) widgets = g_ptr_array_new ();

  collect_mapped (GTK_WIDGET (self->window), widgets);
  for (guint i = 0; i < widgets->len; i++)
    if (GTK_IS_LABEL (widgets->pdata[i]) &&
        strstr (gtk_label_get_text (widgets->pdata[i]), text) != NULL)
      return TRUE;
  return FALSE;
}

void
driver_click (Driver *self, const char *text)
{
  g_autoptr (GPtrArray) widgets = g_ptr_array_new ();

  collect_mapped (GTK_WIDGET (self->window), widgets);
  for (guint i = 0; i < widgets->len; i++)
    {
      GtkWidget *label = widgets->pdata[i];
      GtkWidget *row = gtk_widget_get_ancestor (label, GTK_TYPE_LIST_BOX_ROW);
      GtkWidget *button = gtk_widget_get_ancestor (label, GTK_TYPE_BUTTON);

      if (!GTK_IS_LABEL (label) || (row == NULL && button == NULL) ||
          !g_str_has_prefix (gtk_label_get_text (GTK_LABEL (label)), text))
        continue;
      if (button != NULL)
        gtk_button_clicked (GTK_BUTTON (button));
      else
        gtk_widget_activate (row);
      driver_settle (self);
      return;
    }
  g_error ("Nothing to click is labelled “%s”", text);
}

void
driver_assert_inspector_says (Driver *self, const char *part)
{
  gtk_widget_grab_focus (self->timeline);
  driver_press (self, "<Primary>c");

  g_autofree char *text = gtk_clipboard_wait_for_text (gtk_clipboard_get (GDK_SELECTION_CLIPBOARD));
  if (strstr (text, part) == NULL)
    g_error ("The inspector does not say “%s”, but:\n%s", part, text);
}

HecTab *
driver_open_tab (Driver *self, const char *title)
{
  GtkNotebook *notebook = driver_find (self->window, GTK_TYPE_NOTEBOOK);
  int page = 0;

  while (!g_str_equal (
      hec_tab_get_kind (HEC_TAB (gtk_notebook_get_nth_page (notebook, page)))->title, title))
    g_assert_cmpint (++page, <, gtk_notebook_get_n_pages (notebook));
  gtk_notebook_set_current_page (notebook, page);
  driver_settle (self);
  return HEC_TAB (gtk_notebook_get_nth_page (notebook, page));
}
