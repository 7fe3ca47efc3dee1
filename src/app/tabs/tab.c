#include "config.h"

#include "app/tabs/tab.h"

#include "app/document/places.h"

typedef struct
{
  HecTabKind kind;
  HecDocument *document;
  GtkWidget *controls;
  GPtrArray *feeds;

  HecRange range;
  char *range_name;
} HecTabPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (HecTab, hec_tab, GTK_TYPE_BOX)

static guint range_changed_signal;

gboolean
hec_tab_kind_applies (const HecTabKind *self, const HecLog *log)
{
  for (guint i = 0; i < HEC_MAX_TAB_REPORTS && self->reports[i] != NULL; i++)
    if (hec_report_applies_to (self->reports[i], log))
      return TRUE;
  return self->reports[0] == NULL && (!self->needs_time_axis || hec_log_has_time_axis (log));
}

void
hec_tab_kind_imply (const HecTabKind *self, const HecReport *report, HecReportValue *values)
{
  if (self->implied != NULL && report == self->reports[0])
    values[hec_report_find_option (report, self->implied)].given = TRUE;
}

void
hec_tab_follow_selection (HecTab *self)
{
  HecTabPrivate *priv = hec_tab_get_instance_private (self);
  const HecPlace *selected = hec_document_get_selected (priv->document);
  gboolean moved = selected->range.from != priv->range.from || selected->range.to != priv->range.to;

  if (HEC_TAB_GET_CLASS (self)->ignores_selection)
    return;

  priv->range = selected->range;
  g_clear_pointer (&priv->range_name, g_free);
  if (hec_document_has_selection (priv->document))
    priv->range_name = hec_place_name_time (hec_document_get_answers (priv->document), selected);
  for (guint i = 0; i < priv->feeds->len; i++)
    hec_feed_set_range (g_ptr_array_index (priv->feeds, i), priv->range);
  if (moved && HEC_TAB_GET_CLASS (self)->range_changed != NULL)
    HEC_TAB_GET_CLASS (self)->range_changed (self);
  g_signal_emit (self, range_changed_signal, 0);
}

static void
on_selection_changed (HecTab *self)
{
  GtkWidget *source = hec_document_get_selection_source (hec_tab_get_document (self));

  if (source == NULL || !gtk_widget_is_ancestor (source, GTK_WIDGET (self)))
    hec_tab_follow_selection (self);
}

static void
on_log_changed (HecTab *self, HecLogChange change)
{
  if (change != HEC_LOG_GREW)
    hec_tab_follow_selection (self);
  if (HEC_TAB_GET_CLASS (self)->log_changed != NULL)
    HEC_TAB_GET_CLASS (self)->log_changed (self, change);
}

HecTab *
hec_tab_new (const HecTabKind *kind, HecDocument *document)
{
  g_return_val_if_fail (hec_document_get_log (document) != NULL, NULL);

  HecTab *self = g_object_new (kind->get_type (), "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  HecTabPrivate *priv = hec_tab_get_instance_private (self);

  priv->kind = *kind;
  priv->document = g_object_ref (document);
  HEC_TAB_GET_CLASS (self)->build (self);
  hec_document_connect (document, "log-changed", on_log_changed, self);
  hec_document_connect (document, "selection-changed", on_selection_changed, self);
  on_log_changed (self, HEC_LOG_OPENED);
  return self;
}

const HecTabKind *
hec_tab_get_kind (HecTab *self)
{
  HecTabPrivate *priv = hec_tab_get_instance_private (self);
  return &priv->kind;
}

HecDocument *
hec_tab_get_document (HecTab *self)
{
  HecTabPrivate *priv = hec_tab_get_instance_private (self);
  return priv->document;
}

HecRange
hec_tab_get_range (HecTab *self)
{
  HecTabPrivate *priv = hec_tab_get_instance_private (self);
  return priv->range;
}

const char *
hec_tab_get_range_name (HecTab *self)
{
  HecTabPrivate *priv = hec_tab_get_instance_private (self);
  return priv->range_name;
}

HecFeed *
hec_tab_add_feed (HecTab *self, gpointer widget, HecFeedFunc func)
{
  HecTabPrivate *priv = hec_tab_get_instance_private (self);
  HecFeed *feed = hec_feed_new (priv->document, widget, func, self);

  g_ptr_array_add (priv->feeds, feed);
  return feed;
}

GtkBox *
hec_tab_get_controls (HecTab *self)
{
  HecTabPrivate *priv = hec_tab_get_instance_private (self);

  gtk_widget_show (priv->controls);
  return GTK_BOX (priv->controls);
}

static void
hec_tab_dispose (GObject *object)
{
  HecTabPrivate *priv = hec_tab_get_instance_private (HEC_TAB (object));

  g_clear_pointer (&priv->feeds, g_ptr_array_unref);
  g_clear_pointer (&priv->range_name, g_free);
  hec_document_release (&priv->document, object);

  G_OBJECT_CLASS (hec_tab_parent_class)->dispose (object);
}

static void
hec_tab_class_init (HecTabClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hec_tab_dispose;
  range_changed_signal = g_signal_new ("range-changed", HEC_TYPE_TAB, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 0);
}

static void
hec_tab_init (HecTab *self)
{
  HecTabPrivate *priv = hec_tab_get_instance_private (self);

  priv->feeds = g_ptr_array_new_with_free_func ((GDestroyNotify) hec_feed_free);
  priv->controls = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);
  gtk_style_context_add_class (gtk_widget_get_style_context (priv->controls), "tab-controls");
  gtk_container_add (GTK_CONTAINER (self), priv->controls);
}
