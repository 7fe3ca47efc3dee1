#include "config.h"

#include "app/tabs/tab.h"

#include "app/document/worker.h"

typedef struct
{
  HecDocument *document;
  HecWorker *worker;
  GtkWidget *controls;
  gboolean stale;
} HecTabPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (HecTab, hec_tab, GTK_TYPE_BOX)

enum
{
  PROP_DOCUMENT = 1,
};

typedef struct
{
  const HecTabClass *klass;
  HecLog *log;
  HecRange range;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  hec_log_unref (request->log);
  g_free (request);
}

static gpointer
run_request (gpointer data, GCancellable *cancellable)
{
  Request *request = data;

  return request->klass->compute (request->log, request->range, cancellable);
}

static void
deliver_result (gpointer owner, gpointer result)
{
  HEC_TAB_GET_CLASS (owner)->show_result (owner, result);
}

static void
refresh_if_visible (HecTab *self)
{
  HecTabPrivate *priv = hec_tab_get_instance_private (self);
  HecLog *log = hec_document_get_log (priv->document);

  if (HEC_TAB_GET_CLASS (self)->compute == NULL)
    return;
  if (!priv->stale || !gtk_widget_get_mapped (GTK_WIDGET (self)) || !hec_tab_applies (self, log))
    return;

  Request request = { HEC_TAB_GET_CLASS (self), hec_log_ref (log),
                      hec_document_get_scope (priv->document) };
  priv->stale = FALSE;
  hec_worker_submit (priv->worker, g_memdup2 (&request, sizeof request));
}

static void
invalidate (HecTab *self)
{
  HecTabPrivate *priv = hec_tab_get_instance_private (self);

  priv->stale = TRUE;
  refresh_if_visible (self);
}

static void
on_selection_changed (HecTab *self)
{
  GtkWidget *source = hec_document_get_selection_source (hec_tab_get_document (self));

  if (source == NULL || !gtk_widget_is_ancestor (source, GTK_WIDGET (self)))
    invalidate (self);
}

static void
on_log_changed (HecTab *self)
{
  HecTabPrivate *priv = hec_tab_get_instance_private (self);

  hec_worker_cancel (priv->worker);
  invalidate (self);
  if (HEC_TAB_GET_CLASS (self)->log_changed != NULL)
    HEC_TAB_GET_CLASS (self)->log_changed (self);
}

HecTab *
hec_tab_new (GType type, HecDocument *document)
{
  g_return_val_if_fail (g_type_is_a (type, HEC_TYPE_TAB), NULL);
  g_return_val_if_fail (hec_document_get_log (document) != NULL, NULL);

  HecTab *self = g_object_new (type, "document", document, NULL);
  on_log_changed (self);
  return self;
}

HecDocument *
hec_tab_get_document (HecTab *self)
{
  HecTabPrivate *priv = hec_tab_get_instance_private (self);
  return priv->document;
}

gboolean
hec_tab_class_applies (const HecTabClass *klass, const HecLog *log)
{
  return log != NULL && (klass->applies == NULL || klass->applies (log));
}

gboolean
hec_tab_applies (HecTab *self, const HecLog *log)
{
  return hec_tab_class_applies (HEC_TAB_GET_CLASS (self), log);
}

GtkContainer *
hec_tab_get_controls (HecTab *self)
{
  HecTabPrivate *priv = hec_tab_get_instance_private (self);
  return GTK_CONTAINER (priv->controls);
}

void
hec_tab_split (HecTab *self, GtkWidget *content, GtkWidget *side)
{
  GtkPaned *paned = g_object_new (GTK_TYPE_PANED, "visible", TRUE, NULL);

  gtk_paned_pack1 (paned, content, TRUE, FALSE);
  gtk_paned_pack2 (paned, side, FALSE, FALSE);
  gtk_box_pack_start (GTK_BOX (self), GTK_WIDGET (paned), TRUE, TRUE, 0);
}

static void
hec_tab_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (hec_tab_parent_class)->map (widget);
  refresh_if_visible (HEC_TAB (widget));
}

static void
hec_tab_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  HecTabPrivate *priv = hec_tab_get_instance_private (HEC_TAB (object));

  if (id == PROP_DOCUMENT)
    priv->document = g_value_dup_object (value);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
hec_tab_constructed (GObject *object)
{
  HecTab *self = HEC_TAB (object);
  HecTabPrivate *priv = hec_tab_get_instance_private (self);
  HecWorkerFuncs funcs = { run_request, deliver_result, request_free,
                           HEC_TAB_GET_CLASS (self)->free_result };

  G_OBJECT_CLASS (hec_tab_parent_class)->constructed (object);

  priv->worker = hec_worker_new (priv->document, &funcs, self);
  hec_document_connect (priv->document, "log-changed", on_log_changed, self);
  hec_document_connect (priv->document, "selection-changed", on_selection_changed, self);
}

static void
hec_tab_dispose (GObject *object)
{
  HecTabPrivate *priv = hec_tab_get_instance_private (HEC_TAB (object));

  hec_document_release (&priv->document, object);
  g_clear_pointer (&priv->worker, hec_worker_free);
  g_clear_object (&priv->controls);

  G_OBJECT_CLASS (hec_tab_parent_class)->dispose (object);
}

static void
hec_tab_class_init (HecTabClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = hec_tab_set_property;
  object_class->constructed = hec_tab_constructed;
  object_class->dispose = hec_tab_dispose;
  GTK_WIDGET_CLASS (klass)->map = hec_tab_map;

  g_object_class_install_property (
      object_class, PROP_DOCUMENT,
      g_param_spec_object ("document", NULL, NULL, HEC_TYPE_DOCUMENT,
                           G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
}

static void
hec_tab_init (HecTab *self)
{
  HecTabPrivate *priv = hec_tab_get_instance_private (self);

  priv->stale = TRUE;
  priv->controls = g_object_ref_sink (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  gtk_widget_set_halign (priv->controls, GTK_ALIGN_END);
  gtk_widget_show (priv->controls);
}
