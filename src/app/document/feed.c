#include "config.h"

#include "app/document/feed.h"

#include "app/document/worker.h"

/* A spinner starts only after this many milliseconds, so that quick answers do not flash it. */
#define SPINNER_DELAY 250

struct HecFeed
{
  HecDocument *document;
  GtkWidget *widget;
  HecFeedFunc func;
  gpointer owner;
  HecWorker *worker;

  const HecReport *report;
  HecReportValue values[HEC_MAX_REPORT_OPTIONS];
  HecRange range;
  gboolean stale;

  /* Whether the report has run to its end on this log, so that the answers it needs are kept. */
  gboolean warm;

  GtkSpinner *spinner;
  guint spinner_timeout;
};

typedef struct
{
  const HecReport *report;
  HecRequest request;
  HecResult *result;
  GError *error;
} Job;

/* @from may be %NULL. */
static void
copy_values (HecReportValue *to, const HecReportValue *from, guint n_values)
{
  for (guint i = 0; i < HEC_MAX_REPORT_OPTIONS; i++)
    {
      g_free ((char *) to[i].text);
      to[i] = from != NULL && i < n_values ? from[i] : (HecReportValue){ 0 };
      to[i].text = g_strdup (to[i].text);
    }
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->result, hec_result_free);
  g_clear_error (&job->error);
  copy_values (job->request.values, NULL, 0);
  hec_answers_unref (job->request.answers);
  g_free (job);
}

static gpointer
run_job (gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  HecRequest request = job->request;

  request.monitor = &(HecMonitor){ cancellable };
  job->result = hec_report_run (job->report, &request, &job->error);
  return g_error_matches (job->error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ? NULL : job;
}

static void
start_spinner (gpointer data)
{
  HecFeed *self = data;

  self->spinner_timeout = 0;
  gtk_spinner_start (self->spinner);
}

static void
stop_spinner (HecFeed *self)
{
  g_clear_handle_id (&self->spinner_timeout, g_source_remove);
  if (self->spinner != NULL)
    gtk_spinner_stop (self->spinner);
}

static void
deliver (gpointer owner, gpointer data)
{
  HecFeed *self = owner;
  const Job *job = data;

  self->warm = TRUE;
  if (!hec_worker_is_working (self->worker))
    stop_spinner (self);
  self->func (self->owner, job->result, job->error);
}

static void
refresh_if_visible (HecFeed *self)
{
  HecAnswers *answers = hec_document_get_answers (self->document);

  if (!self->stale || self->report == NULL || answers == NULL ||
      !gtk_widget_get_mapped (self->widget))
    return;

  Job *job = g_new0 (Job, 1);
  job->report = self->report;
  job->request = (HecRequest){
    hec_answers_ref (answers),
    hec_range_length (self->range) > 0 ? self->range : hec_answers_get_log (answers)->range,
    HEC_FOR_WINDOW,
  };
  copy_values (job->request.values, self->values, self->report->n_options);
  self->stale = FALSE;

  /* The first run may read the whole log. Were each step of a drag to cancel it, that would never
   * be done. */
  (self->warm ? hec_worker_submit : hec_worker_submit_after) (self->worker, job);
  if (self->spinner != NULL && self->spinner_timeout == 0)
    self->spinner_timeout = g_timeout_add_once (SPINNER_DELAY, start_spinner, self);
}

static void
cancel (HecFeed *self)
{
  hec_worker_cancel (self->worker);
  stop_spinner (self);
  self->stale = TRUE;
}

static void
restart (HecFeed *self)
{
  cancel (self);
  self->warm = FALSE;
  refresh_if_visible (self);
}

HecFeed *
hec_feed_new (HecDocument *document, GtkWidget *widget, HecFeedFunc func, gpointer owner)
{
  static const HecWorkerFuncs funcs = { run_job, deliver, job_free, hec_worker_keep_request };
  HecFeed *self = g_new (HecFeed, 1);

  *self = (HecFeed){ g_object_ref (document), g_object_ref (widget), func, owner,
                     hec_worker_new (document, &funcs, self) };

  /* These run last, so that the owner has first said what it wants of the new log. */
  g_signal_connect_data (document, "log-changed", G_CALLBACK (restart), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_data (widget, "map", G_CALLBACK (refresh_if_visible), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  return self;
}

void
hec_feed_free (HecFeed *self)
{
  g_clear_handle_id (&self->spinner_timeout, g_source_remove);
  g_signal_handlers_disconnect_by_data (self->widget, self);
  g_object_unref (self->widget);
  g_clear_object (&self->spinner);
  hec_worker_free (self->worker);
  hec_document_release (&self->document, self);
  copy_values (self->values, NULL, 0);
  g_free (self);
}

void
hec_feed_set_report (HecFeed *self, const HecReport *report, const HecReportValue *values)
{
  gboolean is_another = report != self->report;

  self->report = report;
  copy_values (self->values, values, report->n_options);
  self->stale = TRUE;
  (is_another ? restart : refresh_if_visible) (self);
}

void
hec_feed_set_range (HecFeed *self, HecRange range)
{
  if (range.from == self->range.from && range.to == self->range.to)
    return;

  self->range = range;
  self->stale = TRUE;
  refresh_if_visible (self);
}

gboolean
hec_feed_is_working (HecFeed *self)
{
  return hec_worker_is_working (self->worker);
}

void
hec_feed_set_spinner (HecFeed *self, GtkSpinner *spinner)
{
  g_set_object (&self->spinner, spinner);
}
