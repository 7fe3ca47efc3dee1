#include "config.h"

#include "app/tabs/survey-tab.h"

#include "app/document/worker.h"

typedef struct
{
  HecSurvey *source;
  HecWorker *worker;
  HecTableView *view;
  GtkWidget *spinner;
  gconstpointer log; /* For comparison only. */
  guint choices;
  gboolean stale;
} HecSurveyTabPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (HecSurveyTab, hec_survey_tab, HEC_TYPE_TAB)

typedef struct
{
  const HecSurveyTabClass *klass;
  gpointer whole;
  HecRange range;
  guint choices;
  HecTable *table;
  GError *error;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  job->klass->kind->unref (job->whole);
  g_clear_pointer (&job->table, hec_table_unref);
  g_clear_error (&job->error);
  g_free (job);
}

static gpointer
run_job (gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  job->table = job->klass->tabulate (job->whole, job->range, job->choices,
                                     &(HecMonitor){ cancellable }, &job->error);
  return g_error_matches (job->error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ? NULL : job;
}

static void
show_working (HecSurveyTabPrivate *priv, gboolean working)
{
  g_object_set (priv->spinner, "active", working, "visible", working, NULL);
}

static void
deliver (gpointer owner, gpointer data)
{
  HecSurveyTabPrivate *priv = hec_survey_tab_get_instance_private (owner);
  Job *job = data;

  show_working (priv, FALSE);
  gtk_widget_set_sensitive (GTK_WIDGET (priv->view), job->table != NULL);
  if (job->table != NULL)
    hec_table_view_set_table (priv->view, job->table);
  else
    hec_document_report_failure (hec_tab_get_document (owner), job->error->message);
}

static void
refresh_if_visible (HecSurveyTab *self)
{
  HecSurveyTabPrivate *priv = hec_survey_tab_get_instance_private (self);
  HecDocument *document = hec_tab_get_document (HEC_TAB (self));
  Job job = { HEC_SURVEY_TAB_GET_CLASS (self), .choices = priv->choices };

  if (!priv->stale || !gtk_widget_get_mapped (GTK_WIDGET (self)) ||
      !hec_tab_applies (HEC_TAB (self), hec_document_get_log (document)))
    return;

  job.whole = hec_survey_get (priv->source);
  show_working (priv, job.whole != NULL || hec_survey_is_working (priv->source));
  if (job.whole == NULL)
    return;

  job.whole = job.klass->ref (job.whole);
  job.range = hec_document_get_scope (document);
  priv->stale = FALSE;
  hec_worker_submit (priv->worker, g_memdup2 (&job, sizeof job));
}

static void
invalidate (HecSurveyTab *self)
{
  HecSurveyTabPrivate *priv = hec_survey_tab_get_instance_private (self);

  priv->stale = TRUE;
  refresh_if_visible (self);
}

static void
on_source_changed (HecSurveyTab *self)
{
  HecSurveyTabPrivate *priv = hec_survey_tab_get_instance_private (self);
  HecLog *log = hec_document_get_log (hec_tab_get_document (HEC_TAB (self)));

  /* Another log's rows would lead nowhere. A log that has only grown keeps its own meanwhile. */
  if (priv->log != log)
    gtk_widget_set_sensitive (GTK_WIDGET (priv->view), FALSE);
  priv->log = log;
  hec_worker_cancel (priv->worker);
  invalidate (self);
}

static void
on_toggled (HecSurveyTab *self, GtkToggleButton *toggle)
{
  HecSurveyTabPrivate *priv = hec_survey_tab_get_instance_private (self);

  priv->choices ^= GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (toggle), "flag"));
  invalidate (self);
}

void
hec_survey_tab_add_choice (HecSurveyTab *self, GtkWidget *toggle, guint flag)
{
  g_object_set_data (G_OBJECT (toggle), "flag", GUINT_TO_POINTER (flag));
  g_signal_connect_object (toggle, "toggled", G_CALLBACK (on_toggled), self, G_CONNECT_SWAPPED);
}

HecSurvey *
hec_survey_tab_get_source (HecSurveyTab *self)
{
  HecSurveyTabPrivate *priv = hec_survey_tab_get_instance_private (self);
  return priv->source;
}

HecTableView *
hec_survey_tab_get_view (HecSurveyTab *self)
{
  HecSurveyTabPrivate *priv = hec_survey_tab_get_instance_private (self);
  return priv->view;
}

static void
hec_survey_tab_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (hec_survey_tab_parent_class)->map (widget);
  refresh_if_visible (HEC_SURVEY_TAB (widget));
}

static void
hec_survey_tab_constructed (GObject *object)
{
  static const HecWorkerFuncs funcs = { run_job, deliver, job_free, hec_worker_keep_request };
  HecSurveyTab *self = HEC_SURVEY_TAB (object);
  HecSurveyTabPrivate *priv = hec_survey_tab_get_instance_private (self);
  HecTab *tab = HEC_TAB (object);
  HecDocument *document = hec_tab_get_document (tab);

  G_OBJECT_CLASS (hec_survey_tab_parent_class)->constructed (object);

  priv->source = hec_survey_obtain (document, HEC_SURVEY_TAB_GET_CLASS (self)->kind);
  priv->log = hec_document_get_log (document);
  priv->worker = hec_worker_new (document, &funcs, self);
  priv->view = hec_table_view_new (document, HEC_TAB_GET_CLASS (self)->title);
  priv->spinner = gtk_spinner_new ();
  gtk_box_pack_start (GTK_BOX (self), GTK_WIDGET (priv->view), TRUE, TRUE, 0);
  gtk_container_add (hec_tab_get_controls (tab), priv->spinner);
  gtk_box_pack_end (GTK_BOX (hec_tab_get_controls (tab)),
                    hec_table_view_get_filter_bar (priv->view), FALSE, FALSE, 0);

  g_signal_connect_swapped (priv->source, "changed", G_CALLBACK (on_source_changed), self);
  hec_document_connect (document, "selection-changed", invalidate, self);
}

static void
hec_survey_tab_dispose (GObject *object)
{
  HecSurveyTabPrivate *priv = hec_survey_tab_get_instance_private (HEC_SURVEY_TAB (object));

  if (priv->source != NULL)
    g_signal_handlers_disconnect_by_data (priv->source, object);
  g_clear_object (&priv->source);
  g_clear_pointer (&priv->worker, hec_worker_free);

  G_OBJECT_CLASS (hec_survey_tab_parent_class)->dispose (object);
}

static void
hec_survey_tab_class_init (HecSurveyTabClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = hec_survey_tab_constructed;
  G_OBJECT_CLASS (klass)->dispose = hec_survey_tab_dispose;
  GTK_WIDGET_CLASS (klass)->map = hec_survey_tab_map;
}

static void
hec_survey_tab_init (HecSurveyTab *self)
{
  HecSurveyTabPrivate *priv = hec_survey_tab_get_instance_private (self);

  priv->stale = TRUE;
}
