#include "config.h"

#include "app/tabs/profiles-tab.h"

#include "app/document/worker.h"

#include <glib/gi18n-lib.h>

#define MIN_TABLE_WIDTH 190

typedef struct
{
  HecTableView *table;
  GtkLabel *caption;
  GtkWidget *box;
  GtkWidget *controls;
} Page;

typedef struct
{
  GtkStack *stack;
  Page pages[HEC_MAX_PROFILE_PAGES];
  guint n_pages;

  HecWorker *reader;
  HecWorker *measurer;
  HecProfiles *profiles; /* NULL until they are read. */
  const HecLog *log;     /* For comparison only. */
  char *path;
} HecProfilesTabPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (HecProfilesTab, hec_profiles_tab, HEC_TYPE_TAB)

typedef struct
{
  const HecProfilesTabClass *klass;
  HecLog *log;
  HecProfiles *profiles; /* For measuring, as is @range. */
  HecRange range;
} Request;

static void
clear_profiles (gpointer data)
{
  HecProfiles *self = data;

  g_clear_pointer (&self->heap, hec_heap_profile_unref);
  g_clear_pointer (&self->nonmoving, hec_nonmoving_unref);
  g_clear_pointer (&self->time, hec_time_profile_unref);
  g_clear_pointer (&self->ticky, hec_ticky_unref);
  g_clear_error (&self->error);
}

void
hec_profiles_unref (HecProfiles *self)
{
  g_atomic_rc_box_release_full (self, clear_profiles);
}

static void
pages_free (gpointer data)
{
  HecProfilePages *pages = data;

  for (guint i = 0; i < HEC_MAX_PROFILE_PAGES; i++)
    {
      g_clear_pointer (&pages->tables[i], hec_table_unref);
      g_free (pages->captions[i]);
      g_free (pages->if_empty[i]);
    }
  g_clear_pointer (&pages->costs, hec_costs_unref);
  g_free (pages);
}

static void
request_free (gpointer data)
{
  Request *request = data;

  hec_log_unref (request->log);
  g_clear_pointer (&request->profiles, hec_profiles_unref);
  g_free (request);
}

static void
submit (HecProfilesTab *self, HecWorker *worker, HecProfiles *profiles)
{
  HecDocument *document = hec_tab_get_document (HEC_TAB (self));
  Request request = { HEC_PROFILES_TAB_GET_CLASS (self),
                      hec_log_ref (hec_document_get_log (document)),
                      profiles != NULL ? g_atomic_rc_box_acquire (profiles) : NULL,
                      hec_document_get_scope (document) };

  hec_worker_submit (worker, g_memdup2 (&request, sizeof request));
}

static gpointer
measure_in_thread (gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  HecProfilePages *pages = g_new0 (HecProfilePages, 1);

  pages->range = request->range;
  request->klass->measure (request->log, request->profiles, pages);
  return pages;
}

static void
show_caption (Page *page, const char *text)
{
  gtk_label_set_text (page->caption, text != NULL ? text : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (page->caption), text);
  gtk_widget_set_visible (GTK_WIDGET (page->caption), text != NULL);
}

static void
show_pages (gpointer owner, gpointer result)
{
  HecProfilesTabPrivate *priv = hec_profiles_tab_get_instance_private (owner);
  const HecProfilesTabClass *klass = HEC_PROFILES_TAB_GET_CLASS (owner);
  const HecProfilePages *pages = result;

  for (guint i = 0; i < priv->n_pages; i++)
    {
      show_caption (&priv->pages[i], pages->captions[i]);
      hec_table_view_set_placeholder (priv->pages[i].table, pages->if_empty[i] != NULL
                                                                ? pages->if_empty[i]
                                                                : _ ("Nothing in the selection"));
      hec_table_view_set_table (priv->pages[i].table, pages->tables[i]);
    }
  gtk_widget_set_sensitive (GTK_WIDGET (priv->stack), TRUE);
  if (klass->pages_shown != NULL)
    klass->pages_shown (owner, pages);
}

static void
measure_if_visible (HecProfilesTab *self)
{
  HecProfilesTabPrivate *priv = hec_profiles_tab_get_instance_private (self);

  if (priv->profiles != NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    submit (self, priv->measurer, priv->profiles);
}

static gpointer
read_in_thread (gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  HecProfiles *profiles = g_atomic_rc_box_new0 (HecProfiles);

  request->klass->read (request->log, profiles, &(HecMonitor){ cancellable });
  if (g_cancellable_is_cancelled (cancellable))
    g_clear_pointer (&profiles, hec_profiles_unref);
  return profiles;
}

static void
keep_profiles (gpointer owner, gpointer result)
{
  HecProfilesTabPrivate *priv = hec_profiles_tab_get_instance_private (owner);
  const HecProfilesTabClass *klass = HEC_PROFILES_TAB_GET_CLASS (owner);
  HecProfiles *profiles = result;

  if (profiles->error != NULL)
    {
      for (guint i = 0; i < priv->n_pages; i++)
        show_caption (&priv->pages[i], profiles->error->message);
      return;
    }
  g_clear_pointer (&priv->profiles, hec_profiles_unref);
  priv->profiles = g_atomic_rc_box_acquire (profiles);
  if (klass->profiles_read != NULL)
    klass->profiles_read (owner, profiles);
  measure_if_visible (owner);
}

/* What was read from a log that has only grown stays in use until it is read again. */
static void
hec_profiles_tab_log_changed (HecTab *tab)
{
  HecProfilesTab *self = HEC_PROFILES_TAB (tab);
  HecProfilesTabPrivate *priv = hec_profiles_tab_get_instance_private (self);
  const HecLog *log = hec_document_get_log (hec_tab_get_document (tab));

  hec_worker_cancel (priv->reader);
  if (log != priv->log)
    {
      priv->log = log;
      hec_worker_cancel (priv->measurer);
      g_clear_pointer (&priv->profiles, hec_profiles_unref);
      gtk_widget_set_sensitive (GTK_WIDGET (priv->stack), FALSE);
      for (guint i = 0; i < priv->n_pages; i++)
        show_caption (&priv->pages[i], _ ("Reading…"));
    }
  if (g_strcmp0 (priv->path, log->path) != 0)
    {
      g_free (priv->path);
      priv->path = g_strdup (log->path);
      gtk_stack_set_visible_child (
          priv->stack, priv->pages[HEC_PROFILES_TAB_GET_CLASS (self)->choose_page (log)].box);
    }
  if (hec_tab_applies (tab, log))
    submit (self, priv->reader, NULL);
}

static void
show_controls (HecProfilesTab *self)
{
  HecProfilesTabPrivate *priv = hec_profiles_tab_get_instance_private (self);

  for (guint i = 0; i < priv->n_pages; i++)
    gtk_widget_set_visible (priv->pages[i].controls,
                            priv->pages[i].box == gtk_stack_get_visible_child (priv->stack));
}

HecTableView *
hec_profiles_tab_add_page (HecProfilesTab *self, const char *title, GtkWidget *picture)
{
  HecProfilesTabPrivate *priv = hec_profiles_tab_get_instance_private (self);

  g_return_val_if_fail (priv->n_pages < HEC_MAX_PROFILE_PAGES, NULL);

  Page *page = &priv->pages[priv->n_pages++];
  GtkPaned *paned = g_object_new (GTK_TYPE_PANED, "visible", TRUE, NULL);

  page->table = hec_table_view_new (hec_tab_get_document (HEC_TAB (self)), title);
  page->caption = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                "margin", 3, "margin-start", 8, NULL);
  page->box =
      g_object_new (GTK_TYPE_BOX, "visible", TRUE, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  page->controls = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_style_context_add_class (gtk_widget_get_style_context (GTK_WIDGET (page->caption)),
                               "dim-label");

  /* The pane is first shared out by its children's least widths. */
  gtk_widget_set_size_request (GTK_WIDGET (page->table), MIN_TABLE_WIDTH, -1);
  if (picture != NULL)
    gtk_paned_pack1 (paned, picture, TRUE, FALSE);
  gtk_paned_pack2 (paned, GTK_WIDGET (page->table), TRUE, FALSE);
  gtk_box_pack_start (GTK_BOX (page->box), GTK_WIDGET (paned), TRUE, TRUE, 0);
  gtk_box_pack_end (GTK_BOX (page->box), GTK_WIDGET (page->caption), FALSE, FALSE, 0);
  gtk_box_pack_end (GTK_BOX (page->controls), hec_table_view_get_filter_bar (page->table), FALSE,
                    FALSE, 0);
  gtk_container_add (hec_tab_get_controls (HEC_TAB (self)), page->controls);
  gtk_stack_add_titled (priv->stack, page->box, title, title);
  show_controls (self);
  return page->table;
}

GtkWidget *
hec_profiles_tab_add_button (HecProfilesTab *self, const char *icon, const char *name)
{
  HecProfilesTabPrivate *priv = hec_profiles_tab_get_instance_private (self);
  GtkWidget *button = gtk_button_new_from_icon_name (icon, GTK_ICON_SIZE_BUTTON);

  g_object_set (button, "visible", TRUE, "tooltip-text", name, "valign", GTK_ALIGN_CENTER, "relief",
                GTK_RELIEF_NONE, NULL);
  atk_object_set_name (gtk_widget_get_accessible (button), name);
  gtk_container_add (GTK_CONTAINER (priv->pages[priv->n_pages - 1].controls), button);
  return button;
}

static void
hec_profiles_tab_constructed (GObject *object)
{
  static const HecWorkerFuncs reading = { read_in_thread, keep_profiles, request_free,
                                          (GDestroyNotify) hec_profiles_unref };
  static const HecWorkerFuncs measuring = { measure_in_thread, show_pages, request_free,
                                            pages_free };
  HecProfilesTab *self = HEC_PROFILES_TAB (object);
  HecProfilesTabPrivate *priv = hec_profiles_tab_get_instance_private (self);

  G_OBJECT_CLASS (hec_profiles_tab_parent_class)->constructed (object);

  HecDocument *document = hec_tab_get_document (HEC_TAB (self));
  priv->reader = hec_worker_new (document, &reading, self);
  priv->measurer = hec_worker_new (document, &measuring, self);
  priv->stack = g_object_new (GTK_TYPE_STACK, "visible", TRUE, NULL);
  gtk_box_pack_start (GTK_BOX (self), GTK_WIDGET (priv->stack), TRUE, TRUE, 0);
  gtk_container_add (hec_tab_get_controls (HEC_TAB (self)),
                     g_object_new (GTK_TYPE_STACK_SWITCHER, "visible", TRUE, "stack", priv->stack,
                                   "valign", GTK_ALIGN_CENTER, NULL));

  g_signal_connect_swapped (priv->stack, "notify::visible-child", G_CALLBACK (show_controls), self);
  g_signal_connect_after (self, "map", G_CALLBACK (measure_if_visible), NULL);
  hec_document_connect (document, "selection-changed", measure_if_visible, self);
}

static void
hec_profiles_tab_dispose (GObject *object)
{
  HecProfilesTabPrivate *priv = hec_profiles_tab_get_instance_private (HEC_PROFILES_TAB (object));

  priv->n_pages = 0;
  g_clear_pointer (&priv->reader, hec_worker_free);
  g_clear_pointer (&priv->measurer, hec_worker_free);
  g_clear_pointer (&priv->profiles, hec_profiles_unref);
  g_clear_pointer (&priv->path, g_free);

  G_OBJECT_CLASS (hec_profiles_tab_parent_class)->dispose (object);
}

static void
hec_profiles_tab_class_init (HecProfilesTabClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = hec_profiles_tab_constructed;
  G_OBJECT_CLASS (klass)->dispose = hec_profiles_tab_dispose;
  HEC_TAB_CLASS (klass)->log_changed = hec_profiles_tab_log_changed;
}

static void
hec_profiles_tab_init (HecProfilesTab *self)
{
}
