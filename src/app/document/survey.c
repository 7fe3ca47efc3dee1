#include "config.h"

#include "app/document/survey.h"

#include "analysis/spans/layout.h"
#include "analysis/threads/threads.h"
#include "app/document/worker.h"

struct _HecSurvey
{
  GObject parent_instance;

  HecDocument *document;
  const HecSurveyKind *kind;
  HecWorker *worker;
  gpointer result;
  gboolean asked;
  gboolean working;
};

G_DEFINE_FINAL_TYPE (HecSurvey, hec_survey, G_TYPE_OBJECT)

static gpointer
compute_threads (HecLog *log, HecMonitor *monitor, GError **error)
{
  return hec_threads_new (log, log->range, monitor, error);
}

static gpointer
compute_spans (HecLog *log, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecSpans) spans = hec_spans_new (log, monitor, error);
  return spans != NULL ? hec_span_layout_new (spans) : NULL;
}

const HecSurveyKind hec_survey_threads = { "hec-threads", compute_threads,
                                           (GDestroyNotify) hec_threads_unref };
const HecSurveyKind hec_survey_spans = { "hec-spans", compute_spans,
                                         (GDestroyNotify) hec_span_layout_unref };

typedef struct
{
  const HecSurveyKind *kind;
  HecLog *log;
  gpointer result;
  GError *error;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  hec_log_unref (job->log);
  g_clear_pointer (&job->result, job->kind->unref);
  g_clear_error (&job->error);
  g_free (job);
}

static gpointer
run_job (gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  job->result = job->kind->compute (job->log, &(HecMonitor){ cancellable }, &job->error);
  return job;
}

static void
deliver (gpointer owner, gpointer data)
{
  HecSurvey *self = owner;
  Job *job = data;

  self->result = g_steal_pointer (&job->result);
  self->working = FALSE;
  if (job->error != NULL)
    hec_document_report_failure (self->document, job->error->message);
  g_signal_emit_by_name (self, "changed");
}

static void
on_log_changed (HecSurvey *self)
{
  hec_worker_cancel (self->worker);
  g_clear_pointer (&self->result, self->kind->unref);
  self->asked = self->working = FALSE;
  g_signal_emit_by_name (self, "changed");
}

HecSurvey *
hec_survey_obtain (HecDocument *document, const HecSurveyKind *kind)
{
  static const HecWorkerFuncs funcs = { run_job, deliver, job_free, hec_worker_keep_request };
  HecSurvey *self = g_object_get_data (G_OBJECT (document), kind->name);

  if (self != NULL)
    return g_object_ref (self);

  self = g_object_new (HEC_TYPE_SURVEY, NULL);
  self->document = g_object_ref (document);
  self->kind = kind;
  self->worker = hec_worker_new (document, &funcs, self);
  g_object_set_data (G_OBJECT (document), kind->name, self);

  /* Last, so that those who hear of the change from here have already forgotten the old log. */
  g_signal_connect_object (document, "log-changed", G_CALLBACK (on_log_changed), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  return self;
}

gpointer
hec_survey_get (HecSurvey *self)
{
  HecLog *log = hec_document_get_log (self->document);

  if (!self->asked && log != NULL)
    {
      Job job = { self->kind, hec_log_ref (log) };

      self->asked = self->working = TRUE;
      hec_worker_submit (self->worker, g_memdup2 (&job, sizeof job));
    }
  return self->result;
}

gboolean
hec_survey_is_working (HecSurvey *self)
{
  return self->working;
}

static void
hec_survey_finalize (GObject *object)
{
  HecSurvey *self = HEC_SURVEY (object);

  g_object_set_data (G_OBJECT (self->document), self->kind->name, NULL);
  hec_worker_free (self->worker);
  g_clear_pointer (&self->result, self->kind->unref);
  hec_document_release (&self->document, self);

  G_OBJECT_CLASS (hec_survey_parent_class)->finalize (object);
}

static void
hec_survey_class_init (HecSurveyClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hec_survey_finalize;
  g_signal_new ("changed", HEC_TYPE_SURVEY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
hec_survey_init (HecSurvey *self)
{
}
