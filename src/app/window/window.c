#include "config.h"

#include "app/window/window-private.h"

#include "app/runs/compare-offer.h"
#include "app/tabs/tab-panel.h"
#include "app/widgets/labels.h"
#include "app/window/actions.h"
#include "app/window/demo-button.h"
#include "app/window/recent.h"
#include "app/window/settings.h"
#include "app/window/toast.h"
#include "eventlog/reader.h"
#include "load/load.h"
#include "words/names.h"

G_DEFINE_FINAL_TYPE (HecWindow, hec_window, GTK_TYPE_APPLICATION_WINDOW)

void
hec_window_update_page (HecWindow *self)
{
  gboolean shows_log = self->loader == NULL && hec_document_get_log (self->document) != NULL;

  if (shows_log)
    {
      gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->log_page));
      gtk_widget_grab_focus (hec_log_page_get_timeline_view (self->log_page));
    }
  else
    gtk_stack_set_visible_child_name (self->pages, self->loader != NULL ? "loading" : "start");
  gtk_widget_set_visible (self->log_controls, hec_action_needs_timeline (self->document));
}

static gboolean
release_jobs (gpointer document)
{
  hec_document_hold_jobs (document, FALSE);
  return G_SOURCE_REMOVE;
}

/* The title changes with the first frame, so that a script can wait for it. */
static gboolean
on_log_drawn (HecWindow *self)
{
  if (self->holds_jobs)
    g_idle_add_full (G_PRIORITY_DEFAULT, release_jobs, g_object_ref (self->document),
                     g_object_unref);
  self->holds_jobs = FALSE;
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

/* Building the menus would delay the first frame. */
static gboolean
add_menus (gpointer data)
{
  HecWindow *self = data;

  if (self->document != NULL)
    {
      gtk_menu_button_set_menu_model (self->main_menu_button, self->main_menu);
      gtk_menu_button_set_menu_model (self->lane_menu_button, self->lane_menu);
    }
  return G_SOURCE_REMOVE;
}

static void
on_log_changed (HecWindow *self)
{
  const HecLog *log = hec_document_get_log (self->document);

  self->title_is_stale = TRUE;
  gtk_widget_queue_draw (GTK_WIDGET (self->log_page));
  gtk_widget_set_visible (self->census_button, hec_log_can_take_census (log));
  gtk_widget_set_visible (self->follow_button, !log->reader->complete && hec_log_can_grow (log));
}

HecDocument *
hec_window_get_document (HecWindow *self)
{
  return self->document;
}

GSettings *
hec_window_get_settings (HecWindow *self)
{
  return self->settings;
}

HecBookmarkButton *
hec_window_get_bookmarks (HecWindow *self)
{
  return self->bookmarks;
}

HecRecordButton *
hec_window_get_record_button (HecWindow *self)
{
  return self->record_button;
}

static void
follow_recording (HecWindow *self, const char *path)
{
  g_autoptr (HecLoader) loader = hec_loader_new_full (path, TRUE);

  hec_window_open_loader (self, loader, HEC_WHOLE_RUN);
}

static void
on_follow_toggled (HecWindow *self)
{
  const HecLog *log = hec_document_get_log (self->document);

  if (hec_follower_is_following (self->follower) && !log->reader->source->is_copy &&
      hec_log_has_judged_early (log))
    hec_window_reload (self);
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

/* Many shortcuts are plain keys, so the focused widget, which may be an entry, is asked first. But
 * a pane would take F6 for itself. */
static gboolean
hec_window_key_press_event (GtkWidget *widget, GdkEventKey *event)
{
  if (event->keyval == GDK_KEY_F6)
    return gtk_window_activate_key (GTK_WINDOW (widget), event);

  return gtk_window_propagate_key_event (GTK_WINDOW (widget), event) ||
         gtk_window_activate_key (GTK_WINDOW (widget), event) ||
         gtk_bindings_activate_event (G_OBJECT (widget), event);
}

HecPins *
hec_window_get_pins (HecWindow *self)
{
  return self->pins;
}

HecLogPage *
hec_window_get_log_page (HecWindow *self)
{
  return self->log_page;
}

HecTabPanel *
hec_window_get_tabs (HecWindow *self)
{
  return hec_log_page_get_tabs (self->log_page);
}

HecWindow *
hec_window_new (GtkApplication *application, GSettings *settings)
{
  HecWindow *self = g_object_new (HEC_TYPE_WINDOW, "application", application, NULL);

  g_set_object (&self->settings, settings);
  g_action_map_add_action (G_ACTION_MAP (self), hec_follower_get_action (self->follower));
  gtk_application_set_accels_for_action (application, "win.follow",
                                         (const char *[]){ "<Primary>t", NULL });
  hec_actions_install (self);
  hec_settings_keep_layout (settings, GTK_WINDOW (self), GTK_PANED (self->log_page));
  return self;
}

static void
hec_window_dispose (GObject *object)
{
  HecWindow *self = HEC_WINDOW (object);

  hec_window_stop_opening (self);
  g_clear_object (&self->follower);
  g_clear_object (&self->pins);
  g_clear_object (&self->settings);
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
  gtk_widget_class_bind_template_child (widget_class, HecWindow, census_button);
  gtk_widget_class_bind_template_child (widget_class, HecWindow, overlay);
  gtk_widget_class_bind_template_child (widget_class, HecWindow, follow_button);
  gtk_widget_class_bind_template_child (widget_class, HecWindow, content);
  gtk_widget_class_bind_template_child (widget_class, HecWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, HecWindow, loading_page);
  gtk_widget_class_bind_template_child (widget_class, HecWindow, main_menu_button);
  gtk_widget_class_bind_template_child (widget_class, HecWindow, lane_menu_button);
  gtk_widget_class_bind_template_child (widget_class, HecWindow, main_menu);
  gtk_widget_class_bind_template_child (widget_class, HecWindow, lane_menu);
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
  self->pins = hec_pins_new (self->document);
  self->notices = hec_notices_new (self->document);
  self->log_page = hec_log_page_new (self->document, self->timeline_menu);
  self->bookmarks = hec_bookmark_button_new (self->document);
  self->record_button = hec_record_button_new (self->document);
  gtk_container_add_with_properties (GTK_CONTAINER (self->log_controls),
                                     GTK_WIDGET (self->bookmarks), "position", 1, NULL);
  gtk_container_add_with_properties (GTK_CONTAINER (self->header), GTK_WIDGET (self->record_button),
                                     "position", 1, NULL);
  gtk_overlay_add_overlay (self->overlay, GTK_WIDGET (hec_toast_new (self->document)));
  gtk_container_add (GTK_CONTAINER (self->content), GTK_WIDGET (self->notices));
  gtk_container_add (GTK_CONTAINER (self->content),
                     GTK_WIDGET (hec_compare_offer_new (self->document)));
  gtk_stack_add_named (self->pages, GTK_WIDGET (gtk_builder_get_object (start, "start_page")),
                       "start");
  gtk_stack_add_named (self->pages, GTK_WIDGET (self->log_page), "log");
  hec_window_update_page (self);

  gtk_drag_dest_set (GTK_WIDGET (self), GTK_DEST_DEFAULT_ALL, NULL, 0, GDK_ACTION_COPY);
  gtk_drag_dest_add_uri_targets (GTK_WIDGET (self));

  hec_document_connect (self->document, "log-changed", on_log_changed, self);
  g_signal_connect_object (self->follower, "source-changed", G_CALLBACK (hec_notices_show_source),
                           self->notices, G_CONNECT_SWAPPED);
  g_signal_connect_object (hec_follower_get_action (self->follower), "notify::state",
                           G_CALLBACK (on_follow_toggled), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->record_button, "log-started", G_CALLBACK (follow_recording),
                            self);
  hec_widget_after_first_draw (self, add_menus);
  g_signal_connect (self, "notify::is-active", G_CALLBACK (on_active_changed), NULL);
  g_signal_connect_data (self->log_page, "draw", G_CALLBACK (on_log_drawn), self, NULL,
                         G_CONNECT_AFTER | G_CONNECT_SWAPPED);
}
