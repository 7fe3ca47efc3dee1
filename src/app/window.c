#include "config.h"

#include "app/window.h"

#include "analysis/names.h"
#include "app/actions.h"
#include "app/application.h"
#include "app/demo-button.h"
#include "app/follower.h"
#include "app/loading-page.h"
#include "app/log-page.h"
#include "app/notices.h"
#include "app/recent.h"
#include "app/settings.h"
#include "eventlog/import/import.h"
#include "eventlog/reader.h"

#include <glib/gi18n-lib.h>

struct _HecWindow
{
  GtkApplicationWindow parent_instance;

  GtkHeaderBar *header;
  GtkWidget *log_controls;
  GtkWidget *longest_pause;
  GtkWidget *follow_button;
  GtkBox *content;
  GtkStack *pages;
  HecLoadingPage *loading_page;
  GMenuModel *timeline_menu;
  GMenu *lane_kinds_menu;
  GMenu *recent_menu;

  HecDocument *document;
  HecFollower *follower;
  HecLogPage *log_page;
  HecNotices *notices;
  HecBookmarkButton *bookmarks;
  gboolean title_is_stale;

  HecLoader *loader;
  HecRange first_view;
  gboolean reloading;

  GtkFileChooserNative *chooser;
  HecChosenFunc on_chosen;
};

G_DEFINE_FINAL_TYPE (HecWindow, hec_window, GTK_TYPE_APPLICATION_WINDOW)

static void
update_page (HecWindow *self)
{
  gboolean shows_log = self->loader == NULL && hec_document_get_log (self->document) != NULL;

  if (shows_log)
    {
      gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->log_page));
      gtk_widget_grab_focus (hec_log_page_get_timeline_view (self->log_page));
    }
  else
    gtk_stack_set_visible_child_name (self->pages, self->loader != NULL ? "loading" : "start");
  gtk_widget_set_visible (self->log_controls, hec_document_get_log (self->document) != NULL);
}

/* The title changes with the first frame, so that a script can wait for it. */
static gboolean
on_timeline_drawn (HecWindow *self)
{
  if (!self->title_is_stale)
    return GDK_EVENT_PROPAGATE;

  const HecLog *log = hec_document_get_log (self->document);
  g_autofree char *name = hec_printable (log->name, -1);
  g_autofree char *description = hec_log_describe (log);

  self->title_is_stale = FALSE;
  gtk_header_bar_set_title (self->header, name);
  gtk_header_bar_set_subtitle (self->header, description);
  return GDK_EVENT_PROPAGATE;
}

static void
on_log_changed (HecWindow *self)
{
  const HecLog *log = hec_document_get_log (self->document);

  self->title_is_stale = TRUE;
  gtk_widget_set_visible (self->longest_pause,
                          log == NULL || hec_log_can_record (log, HEC_CLASS_GC));
  gtk_widget_set_visible (self->follow_button,
                          log != NULL && !log->reader->complete && hec_log_can_grow (log));
}

static void
forget_loader (HecWindow *self)
{
  if (self->loader == NULL)
    return;
  hec_loader_cancel (self->loader);
  g_signal_handlers_disconnect_by_data (self->loader, self);
  g_clear_object (&self->loader);
}

static void
show_first_view (HecWindow *self, const HecLog *log)
{
  HecViewport view = *hec_document_get_view (self->document);
  HecRange range = hec_log_clip (log, self->first_view);

  if (hec_range_length (range) > 0)
    {
      hec_viewport_show (&view, range);
      hec_document_jump (self->document, &view);
    }
  else if (hec_range_length (log->range) > 0)
    {
      g_autofree char *message =
          g_strdup_printf (_("The range asked for lies outside the run, which ends at %s."),
                              hec_format_duration (log->range.to).text);
      hec_document_report_failure (self->document, message);
    }
}

static void
on_loaded (HecWindow *self)
{
  g_autoptr (HecLoader) loader = g_object_ref (self->loader);
  HecLog *log = hec_loader_get_log (loader);

  forget_loader (self);
  if (log == NULL)
    hec_document_report_failure (self->document, hec_loader_get_error (loader)->message);
  else
    {
      hec_document_set_log (self->document, log, self->reloading);
      if (!self->reloading)
        {
          hec_settings_restore_lanes (hec_application_get_settings (GTK_WINDOW (self)),
                                      self->document);
          show_first_view (self, log);
        }
      hec_recent_add (log->path);
      hec_follower_restart (self->follower);
    }
  update_page (self);
}

static void
watch_loader (HecWindow *self, HecLoader *loader)
{
  forget_loader (self);
  self->loader = g_object_ref (loader);
  hec_notices_clear_failure (self->notices);
  if (hec_loader_is_finished (loader))
    {
      on_loaded (self);
      return;
    }
  g_signal_connect_swapped (loader, "finished", G_CALLBACK (on_loaded), self);
  hec_loading_page_watch (self->loading_page, loader);
  update_page (self);
}

void
hec_window_open_loader (HecWindow *self, HecLoader *loader, HecRange first_view)
{
  self->first_view = first_view;
  self->reloading = FALSE;
  watch_loader (self, loader);
}

void
hec_window_open (HecWindow *self, const char *path)
{
  g_autoptr (HecLoader) loader = hec_loader_new (path);

  hec_window_open_loader (self, loader, HEC_WHOLE_RUN);
}

void
hec_window_reload (HecWindow *self)
{
  g_autoptr (HecLoader) loader = hec_loader_new_full (hec_document_get_log (self->document)->path,
                                                      hec_follower_is_following (self->follower));

  self->reloading = TRUE;
  watch_loader (self, loader);
}

static void
open_uri (HecWindow *self, const char *uri)
{
  g_autoptr (GFile) file = g_file_new_for_uri (uri);

  if (g_file_peek_path (file) != NULL)
    {
      hec_window_open (self, g_file_peek_path (file));
      return;
    }

  g_autofree char *name = g_file_get_parse_name (file);
  g_autofree char *message =
      g_strdup_printf (_("%s is not a local file. Save a copy and open that."), name);
  hec_document_report_failure (self->document, message);
}

void
hec_window_open_uris (HecWindow *self, const char *const *uris)
{
  g_autoptr (GHashTable) traces = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (gsize i = 0; uris[i] != NULL; i++)
    {
      g_autofree char *path = g_filename_from_uri (uris[i], NULL, NULL);

      if (path != NULL && !hec_import_is_new_trace (traces, path))
        continue;

      HecWindow *window =
          i == 0 ? self : hec_window_new (gtk_window_get_application (GTK_WINDOW (self)));

      open_uri (window, uris[i]);
      gtk_window_present (GTK_WINDOW (window));
    }
}

gboolean
hec_window_is_loading (HecWindow *self)
{
  return self->loader != NULL;
}

void
hec_window_cancel_loading (HecWindow *self)
{
  forget_loader (self);
  update_page (self);
}

static void
on_chooser_response (HecWindow *self, int response)
{
  g_autoptr (GObject) chooser = G_OBJECT (g_steal_pointer (&self->chooser));

  if (response == GTK_RESPONSE_ACCEPT)
    self->on_chosen (self, GTK_FILE_CHOOSER (chooser));
}

void
hec_window_run_chooser (HecWindow *self, GtkFileChooserNative *chooser, HecChosenFunc accept)
{
  g_clear_object (&self->chooser);
  self->chooser = chooser;
  self->on_chosen = accept;
  g_signal_connect_swapped (chooser, "response", G_CALLBACK (on_chooser_response), self);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

HecDocument *
hec_window_get_document (HecWindow *self)
{
  return self->document;
}

HecBookmarkButton *
hec_window_get_bookmarks (HecWindow *self)
{
  return self->bookmarks;
}

GMenu *
hec_window_get_lane_kinds_menu (HecWindow *self)
{
  return self->lane_kinds_menu;
}

static void
on_recent_toggled (HecWindow *self, GtkToggleButton *button)
{
  if (gtk_toggle_button_get_active (button))
    hec_recent_fill_menu (self->recent_menu);
}

static void
on_active_changed (HecWindow *self)
{
  if (self->follower != NULL && gtk_window_is_active (GTK_WINDOW (self)) &&
      !hec_follower_is_following (self->follower))
    hec_follower_poll (self->follower);
}

static void
hec_window_drag_data_received (GtkWidget *widget,
                               GdkDragContext *context,
                               int x,
                               int y,
                               GtkSelectionData *data,
                               guint info,
                               guint time)
{
  g_auto (GStrv) uris = gtk_selection_data_get_uris (data);

  if (uris != NULL)
    hec_window_open_uris (HEC_WINDOW (widget), (const char *const *) uris);
}

/* Many shortcuts are plain keys, so the focused widget, which may be an entry, is asked first. */
static gboolean
hec_window_key_press_event (GtkWidget *widget, GdkEventKey *event)
{
  return gtk_window_propagate_key_event (GTK_WINDOW (widget), event) ||
         gtk_window_activate_key (GTK_WINDOW (widget), event) ||
         gtk_bindings_activate_event (G_OBJECT (widget), event);
}

gpointer
hec_window_show_tab (HecWindow *self, GType type)
{
  GtkNotebook *panel = GTK_NOTEBOOK (hec_log_page_get_tab_panel (self->log_page));

  gtk_widget_show (GTK_WIDGET (panel));
  for (int i = 0; i < gtk_notebook_get_n_pages (panel); i++)
    if (G_OBJECT_TYPE (gtk_notebook_get_nth_page (panel, i)) == type)
      gtk_notebook_set_current_page (panel, i);
  return gtk_notebook_get_nth_page (panel, gtk_notebook_get_current_page (panel));
}

HecWindow *
hec_window_new (GtkApplication *application)
{
  HecWindow *self = g_object_new (HEC_TYPE_WINDOW, "application", application, NULL);
  g_autoptr (GPropertyAction) show_tabs =
      g_property_action_new ("show-tabs", hec_log_page_get_tab_panel (self->log_page), "visible");

  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (show_tabs));
  gtk_application_set_accels_for_action (application, "win.show-tabs",
                                         (const char *[]){ "F9", NULL });
  g_action_map_add_action (G_ACTION_MAP (self), hec_follower_get_action (self->follower));
  gtk_application_set_accels_for_action (application, "win.follow",
                                         (const char *[]){ "<Primary>t", NULL });
  hec_actions_install (self);
  hec_settings_keep_layout (hec_application_get_settings (GTK_WINDOW (self)), GTK_WINDOW (self),
                            GTK_PANED (self->log_page));
  return self;
}

static void
hec_window_dispose (GObject *object)
{
  HecWindow *self = HEC_WINDOW (object);

  forget_loader (self);
  if (self->chooser != NULL)
    gtk_native_dialog_destroy (GTK_NATIVE_DIALOG (self->chooser));
  g_clear_object (&self->chooser);
  g_clear_object (&self->follower);
  hec_document_release (&self->document, self);

  G_OBJECT_CLASS (hec_window_parent_class)->dispose (object);
}

static void
hec_window_class_init (HecWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hec_window_dispose;
  widget_class->drag_data_received = hec_window_drag_data_received;
  widget_class->key_press_event = hec_window_key_press_event;

  g_type_ensure (HEC_TYPE_DEMO_BUTTON);
  g_type_ensure (HEC_TYPE_LOADING_PAGE);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/window.ui");
  gtk_widget_class_bind_template_child (widget_class, HecWindow, header);
  gtk_widget_class_bind_template_child (widget_class, HecWindow, recent_menu);
  gtk_widget_class_bind_template_child (widget_class, HecWindow, log_controls);
  gtk_widget_class_bind_template_child (widget_class, HecWindow, longest_pause);
  gtk_widget_class_bind_template_child (widget_class, HecWindow, follow_button);
  gtk_widget_class_bind_template_child (widget_class, HecWindow, content);
  gtk_widget_class_bind_template_child (widget_class, HecWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, HecWindow, loading_page);
  gtk_widget_class_bind_template_child (widget_class, HecWindow, timeline_menu);
  gtk_widget_class_bind_template_child (widget_class, HecWindow, lane_kinds_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_recent_toggled);
}

static void
hec_window_init (HecWindow *self)
{
  g_autoptr (GtkBuilder) start = gtk_builder_new_from_resource (RESOURCE_PATH "/start-page.ui");

  gtk_widget_init_template (GTK_WIDGET (self));

  self->document = hec_document_new ();
  self->follower = hec_follower_new (self->document);
  self->notices = hec_notices_new (self->document);
  self->log_page = hec_log_page_new (self->document, self->timeline_menu);
  self->bookmarks = hec_bookmark_button_new (self->document);
  gtk_container_add_with_properties (GTK_CONTAINER (self->log_controls),
                                     GTK_WIDGET (self->bookmarks), "position", 2, NULL);
  gtk_container_add (GTK_CONTAINER (self->content), GTK_WIDGET (self->notices));
  gtk_stack_add_named (self->pages, GTK_WIDGET (gtk_builder_get_object (start, "start_page")),
                       "start");
  gtk_stack_add_named (self->pages, GTK_WIDGET (self->log_page), "log");
  update_page (self);

  gtk_drag_dest_set (GTK_WIDGET (self), GTK_DEST_DEFAULT_ALL, NULL, 0, GDK_ACTION_COPY);
  gtk_drag_dest_add_uri_targets (GTK_WIDGET (self));

  hec_document_connect (self->document, "log-changed", on_log_changed, self);
  g_signal_connect_object (self->follower, "source-changed", G_CALLBACK (hec_notices_show_source),
                           self->notices, G_CONNECT_SWAPPED);
  g_signal_connect (self, "notify::is-active", G_CALLBACK (on_active_changed), NULL);
  g_signal_connect_data (hec_log_page_get_timeline_view (self->log_page), "draw",
                         G_CALLBACK (on_timeline_drawn), self, NULL,
                         G_CONNECT_AFTER | G_CONNECT_SWAPPED);
}
