/* Pinning threads, and going to whoever woke one. Both need histories, which are read behind. */
#include "config.h"

#include "app/document/survey.h"
#include "app/document/worker.h"
#include "app/window/actions.h"
#include "render/lanes/thread-lane.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

#define DATA_KEY "hec-pins"

typedef struct
{
  HecDocument *document;
  HecSurvey *threads;
  HecWorker *worker;

  char *path;           /* Of the log that the pins are in. */
  GArray *pinned;       /* guint32 */
  GPtrArray *histories; /* Those read from the log as it is now. */
  gint64 woken;         /* The thread whose waker is wanted, or HEC_NONE. */
  HecTime woken_at;
} Pins;

typedef struct
{
  HecThreads *threads;
  guint32 thread;
  HecThreadHistory *history;
  GError *error;
} Job;

static gint
find_pin (const Pins *self, gint64 thread)
{
  for (guint i = 0; i < self->pinned->len; i++)
    if (g_array_index (self->pinned, guint32, i) == thread)
      return (gint) i;
  return HEC_NONE;
}

/* Returns: (nullable) */
static HecThreadHistory *
find_history (const Pins *self, gint64 thread)
{
  for (guint i = 0; i < self->histories->len; i++)
    if (((HecThreadHistory *) self->histories->pdata[i])->thread == thread)
      return self->histories->pdata[i];
  return NULL;
}

static void
read_history (Pins *self, guint32 thread)
{
  HecThreads *threads = hec_survey_get (self->threads);

  if (threads != NULL)
    hec_worker_submit (self->worker,
                       g_memdup2 (&(Job){ hec_threads_ref (threads), thread }, sizeof (Job)));
}

static void
show_waker (Pins *self, const HecThreadHistory *history)
{
  const HecStretch *wakeup = hec_thread_history_find_wakeup (history, self->woken_at);
  HecViewport view = *hec_document_get_view (self->document);

  self->woken = HEC_NONE;
  if (wakeup == NULL || wakeup->cause == HEC_NONE)
    {
      g_autofree char *name =
          hec_thread_name (hec_document_get_log (self->document), history->thread);
      g_autofree char *message =
          g_strdup_printf (hec_reword (hec_document_get_log (self->document),
                                       _ ("The log names no thread that woke %s here.")),
                           name);

      hec_document_report_failure (self->document, message);
      return;
    }

  hec_document_set_thread (self->document, wakeup->cause);
  hec_document_set_cursor (self->document, wakeup->cause_time);
  if (!hec_document_cursor_in_view (self->document))
    {
      hec_viewport_center (&view, wakeup->cause_time);
      hec_document_jump (self->document, &view);
    }
  hec_timeline_scroll_to_capability (hec_document_get_timeline (self->document),
                                     wakeup->cause_capability);
  hec_document_lanes_changed (self->document);
}

/* Reads the next history that is missing. Once none is, it brings the lanes up to date. */
static void
proceed (Pins *self)
{
  g_autoptr (GPtrArray) shown =
      g_ptr_array_new_with_free_func ((GDestroyNotify) hec_thread_history_unref);

  if (self->woken != HEC_NONE && find_history (self, self->woken) == NULL)
    {
      read_history (self, self->woken);
      return;
    }
  if (self->woken != HEC_NONE)
    show_waker (self, find_history (self, self->woken));

  for (guint i = 0; i < self->pinned->len; i++)
    {
      guint32 thread = g_array_index (self->pinned, guint32, i);

      if (find_history (self, thread) == NULL)
        {
          read_history (self, thread);
          return;
        }
      g_ptr_array_add (shown, hec_thread_history_ref (find_history (self, thread)));
    }
  g_ptr_array_unref (self->histories);
  self->histories = g_steal_pointer (&shown);
  hec_timeline_set_pinned (hec_document_get_timeline (self->document), self->histories);
  hec_document_lanes_changed (self->document);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  hec_threads_unref (job->threads);
  g_clear_pointer (&job->history, hec_thread_history_unref);
  g_clear_error (&job->error);
  g_free (job);
}

static gpointer
run_job (gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  job->history =
      hec_thread_history_new (job->threads, job->thread, &(HecMonitor){ cancellable }, &job->error);
  return g_cancellable_is_cancelled (cancellable) ? NULL : job;
}

static void
deliver (gpointer owner, gpointer data)
{
  Pins *self = owner;
  Job *job = data;

  if (job->history == NULL)
    {
      hec_document_report_failure (self->document, job->error->message);
      return;
    }
  g_ptr_array_add (self->histories, g_steal_pointer (&job->history));
  proceed (self);
}

/* A log that was reloaded or has grown keeps its pins. */
static void
on_log_changed (Pins *self)
{
  const char *path = hec_document_get_log (self->document)->path;

  if (g_strcmp0 (path, self->path) != 0)
    g_array_set_size (self->pinned, 0);
  g_free (self->path);
  self->path = g_strdup (path);
  self->woken = HEC_NONE;
  hec_worker_cancel (self->worker);
  g_ptr_array_set_size (self->histories, 0);
}

static void
on_threads_changed (Pins *self)
{
  if (self->pinned->len > 0 || self->woken != HEC_NONE)
    proceed (self);
}

static gboolean
has_thread (HecDocument *document)
{
  return hec_action_needs_log (document) && hec_document_get_thread (document) != HEC_NONE;
}

static void
pin_thread (HecWindow *window, HecDocument *document)
{
  Pins *self = g_object_get_data (G_OBJECT (window), DATA_KEY);
  guint32 thread = hec_document_get_thread (document);

  if (find_pin (self, thread) != HEC_NONE)
    g_array_remove_index (self->pinned, find_pin (self, thread));
  else
    g_array_append_val (self->pinned, thread);
  hec_timeline_set_kind_visible (hec_document_get_timeline (document), "threads", TRUE);
  proceed (self);
}

static void
go_to_waker (HecWindow *window, HecDocument *document)
{
  Pins *self = g_object_get_data (G_OBJECT (window), DATA_KEY);

  self->woken = hec_document_get_thread (document);
  self->woken_at =
      MAX (hec_document_get_cursor (document), hec_document_get_log (document)->range.from);
  proceed (self);
}

static void
pins_free (Pins *self)
{
  g_signal_handlers_disconnect_by_data (self->threads, self);
  g_object_unref (self->threads);
  hec_worker_free (self->worker);
  hec_document_release (&self->document, self);
  g_ptr_array_unref (self->histories);
  g_array_unref (self->pinned);
  g_free (self->path);
  g_free (self);
}

void
hec_thread_actions_install (HecWindow *window)
{
  static const HecWorkerFuncs funcs = { run_job, deliver, job_free, hec_worker_keep_request };
  static const HecAction actions[] = {
    { "pin-thread", pin_thread, has_thread, "t" },
    { "go-to-waker", go_to_waker, has_thread, "u" },
  };
  HecDocument *document = hec_window_get_document (window);
  Pins *self = g_new (Pins, 1);

  *self = (Pins){
    .document = g_object_ref (document),
    .threads = hec_survey_obtain (document, &hec_survey_threads),
    .worker = hec_worker_new (document, &funcs, self),
    .pinned = g_array_new (FALSE, FALSE, sizeof (guint32)),
    .histories = g_ptr_array_new_with_free_func ((GDestroyNotify) hec_thread_history_unref),
    .woken = HEC_NONE,
  };
  g_object_set_data_full (G_OBJECT (window), DATA_KEY, self, (GDestroyNotify) pins_free);
  g_signal_connect_swapped (document, "log-changed", G_CALLBACK (on_log_changed), self);
  g_signal_connect_swapped (self->threads, "changed", G_CALLBACK (on_threads_changed), self);
  hec_actions_add (window, actions, G_N_ELEMENTS (actions));
}
