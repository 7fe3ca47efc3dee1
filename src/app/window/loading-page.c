#include "config.h"

#include "app/window/loading-page.h"

#include "eventlog/socket.h"
#include "output/units.h"

#include <glib/gi18n-lib.h>

#define UPDATE_MS 150

/* A socket that has sent nothing after this many updates gets an explanation. */
#define UPDATES_OF_SILENCE (2000 / UPDATE_MS)

struct _HecLoadingPage
{
  GtkBox parent_instance;

  GtkLabel *title;
  GtkProgressBar *progress;
  GtkLabel *hint;

  HecLoader *loader;
  guint timer;
  guint n_updates;
};

G_DEFINE_FINAL_TYPE (HecLoadingPage, hec_loading_page, GTK_TYPE_BOX)

static void
stop_watching (HecLoadingPage *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_object (&self->loader);
}

static gboolean
update_progress (gpointer user_data)
{
  HecLoadingPage *self = user_data;

  if (hec_loader_is_finished (self->loader))
    {
      stop_watching (self);
      return G_SOURCE_REMOVE;
    }

  if (++self->n_updates == UPDATES_OF_SILENCE &&
      hec_path_is_socket (hec_loader_get_path (self->loader)))
    {
      gtk_label_set_text (self->hint, hec_describe_silence ());
      gtk_widget_show (GTK_WIDGET (self->hint));
    }

  double fraction = hec_loader_get_fraction (self->loader);
  if (fraction > 0)
    gtk_progress_bar_set_fraction (self->progress, fraction);
  else
    gtk_progress_bar_pulse (self->progress);
  gtk_widget_set_opacity (GTK_WIDGET (self), 1);
  return G_SOURCE_CONTINUE;
}

void
hec_loading_page_watch (HecLoadingPage *self, HecLoader *loader)
{
  const char *path = hec_loader_get_path (loader);
  g_autofree char *basename = g_str_equal (path, "-") ? g_strdup (_ ("standard input"))
                                                      : g_filename_display_basename (path);
  g_autofree char *name = hec_printable (basename, -1);
  g_autofree char *title = g_strdup_printf (
      hec_loader_follows (loader) ? _ ("Waiting for events from %s") : _ ("Opening %s"), name);

  stop_watching (self);
  self->loader = g_object_ref (loader);
  self->timer = g_timeout_add (UPDATE_MS, update_progress, self);
  self->n_updates = 0;
  gtk_widget_hide (GTK_WIDGET (self->hint));
  gtk_label_set_text (self->title, title);
  gtk_widget_set_opacity (GTK_WIDGET (self), 0);
}

static void
hec_loading_page_dispose (GObject *object)
{
  stop_watching (HEC_LOADING_PAGE (object));

  G_OBJECT_CLASS (hec_loading_page_parent_class)->dispose (object);
}

static void
hec_loading_page_class_init (HecLoadingPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hec_loading_page_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/loading-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HecLoadingPage, title);
  gtk_widget_class_bind_template_child (widget_class, HecLoadingPage, hint);
  gtk_widget_class_bind_template_child (widget_class, HecLoadingPage, progress);
}

static void
hec_loading_page_init (HecLoadingPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
