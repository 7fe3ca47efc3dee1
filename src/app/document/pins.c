#include "config.h"

#include "app/document/pins.h"

#include "app/document/worker.h"
#include "render/lanes/thread-lane.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  guint32 thread;
  gboolean is_evidence;
} Pin;

struct _HecPins
{
  GObject parent_instance;

  HecDocument *document;
  HecWorker *worker;

  GArray *pins;
  GPtrArray *histories; /* Those read from the log as it is now. */
  GPtrArray *outdated;  /* Those that were last shown. */
  gint64 woken;         /* The thread whose waker is wanted, or HEC_NONE. */
  HecTime woken_at;
};

G_DEFINE_FINAL_TYPE (HecPins, hec_pins, G_TYPE_OBJECT)

typedef struct
{
  HecAnswers *answers;
  guint32 thread;
  HecThreadHistory *earlier; /* nullable */
  HecThreadHistory *history;
  GError *error;
} Job;

static gint
find_pin (HecPins *self, guint32 thread)
{
  for (guint i = 0; i < self->pins->len; i++)
    if (g_array_index (self->pins, Pin, i).thread == thread)
      return (gint) i;
  return HEC_NONE;
}

/* Returns: (nullable) */
static HecThreadHistory *
find_history (const GPtrArray *histories, guint32 thread)
{
  for (guint i = 0; i < histories->len; i++)
    if (((HecThreadHistory *) histories->pdata[i])->thread == thread)
      return histories->pdata[i];
  return NULL;
}

/* Returns: (nullable): the history, or %NULL having begun to read it */
static HecThreadHistory *
obtain_history (HecPins *self, guint32 thread)
{
  HecThreadHistory *history = find_history (self->histories, thread);
  HecThreadHistory *earlier = find_history (self->outdated, thread);

  if (history != NULL)
    return history;

  Job job = { hec_answers_ref (hec_document_get_answers (self->document)), thread,
              earlier != NULL ? hec_thread_history_ref (earlier) : NULL };
  hec_worker_submit_after (self->worker, g_memdup2 (&job, sizeof job));
  return NULL;
}

static void
show_waker (HecPins *self, const HecThreadHistory *history)
{
  const HecLog *log = hec_document_get_log (self->document);
  const HecStretch *wakeup = hec_thread_history_find_wakeup (history, self->woken_at);
  HecViewport view = *hec_document_get_view (self->document);

  self->woken = HEC_NONE;
  if (wakeup == NULL || wakeup->cause == HEC_NONE)
    {
      g_autofree char *name = hec_thread_name (log, history->thread);
      g_autofree char *message =
          g_strdup_printf (hec_word (log, N_ ("The log names no thread that woke %s here.")), name);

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
}

/* Reads the next history that is missing. Once none is, it brings the lanes up to date. */
static void
proceed (HecPins *self)
{
  g_autoptr (GPtrArray) shown =
      g_ptr_array_new_with_free_func ((GDestroyNotify) hec_thread_history_unref);
  HecThreadHistory *history;

  if (self->woken != HEC_NONE)
    {
      if ((history = obtain_history (self, self->woken)) == NULL)
        return;
      show_waker (self, history);
    }

  for (guint i = 0; i < self->pins->len; i++)
    {
      if ((history = obtain_history (self, g_array_index (self->pins, Pin, i).thread)) == NULL)
        return;
      g_ptr_array_add (shown, hec_thread_history_ref (history));
    }
  g_ptr_array_unref (self->histories);
  self->histories = g_steal_pointer (&shown);
  g_ptr_array_set_size (self->outdated, 0);
  for (guint i = 0; i < self->histories->len; i++)
    g_ptr_array_add (self->outdated, hec_thread_history_ref (self->histories->pdata[i]));
  hec_timeline_set_pinned (hec_document_get_timeline (self->document), self->histories);
  hec_document_lanes_changed (self->document);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->earlier, hec_thread_history_unref);
  g_clear_pointer (&job->history, hec_thread_history_unref);
  g_clear_error (&job->error);
  hec_answers_unref (job->answers);
  g_free (job);
}

static gpointer
run_job (gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  HecMonitor monitor = { cancellable };
  HecThreads *threads = hec_answers_get (job->answers, &hec_threads_answer, &monitor, &job->error);

  if (threads != NULL && job->earlier != NULL)
    job->history = hec_thread_history_new_after (job->earlier, threads, &monitor, &job->error);
  else if (threads != NULL)
    job->history = hec_thread_history_new (threads, job->thread, &monitor, &job->error);
  return g_cancellable_is_cancelled (cancellable) ? NULL : job;
}

static void
deliver (gpointer owner, gpointer data)
{
  HecPins *self = owner;
  Job *job = data;

  if (job->history == NULL)
    {
      hec_document_report_failure (self->document, job->error->message);
      return;
    }
  g_ptr_array_add (self->histories, g_steal_pointer (&job->history));
  if (!hec_worker_is_working (self->worker))
    proceed (self);
}

static void
on_log_changed (HecPins *self, HecLogChange change)
{
  if (change == HEC_LOG_OPENED)
    g_array_set_size (self->pins, 0);
  if (change != HEC_LOG_GREW)
    g_ptr_array_set_size (self->outdated, 0);
  self->woken = HEC_NONE;
  hec_worker_cancel (self->worker);
  g_ptr_array_set_size (self->histories, 0);
  if (self->pins->len > 0)
    proceed (self);
}

static void
add_pins (HecPins *self, const guint32 *threads, guint n_threads, gboolean is_evidence)
{
  for (guint i = 0; i < n_threads; i++)
    if (find_pin (self, threads[i]) == HEC_NONE)
      g_array_append_vals (self->pins, &(Pin){ threads[i], is_evidence }, 1);
  if (n_threads > 0)
    hec_timeline_set_kind_visible (hec_document_get_timeline (self->document), "threads", TRUE);
}

void
hec_pins_toggle (HecPins *self, const GArray *threads)
{
  guint n_before = self->pins->len;

  add_pins (self, (const guint32 *) threads->data, threads->len, FALSE);

  gboolean were_pinned = self->pins->len == n_before;
  for (guint i = 0; were_pinned && i < threads->len; i++)
    {
      gint index = find_pin (self, g_array_index (threads, guint32, i));

      if (index != HEC_NONE)
        g_array_remove_index (self->pins, index);
    }
  proceed (self);
}

/* The threads of a finding are pinned for as long as its evidence is shown. */
static void
on_finding_changed (HecPins *self, const HecFinding *finding)
{
  for (guint i = self->pins->len; i > 0; i--)
    if (g_array_index (self->pins, Pin, i - 1).is_evidence)
      g_array_remove_index (self->pins, i - 1);
  if (finding != NULL)
    add_pins (self, finding->threads, finding->n_threads, TRUE);
  proceed (self);
}

HecPins *
hec_pins_new (HecDocument *document)
{
  static const HecWorkerFuncs funcs = { run_job, deliver, job_free, hec_worker_keep_request };
  HecPins *self = g_object_new (HEC_TYPE_PINS, NULL);

  self->document = g_object_ref (document);
  self->worker = hec_worker_new (document, &funcs, self);
  hec_document_connect (document, "finding-changed", on_finding_changed, self);
  hec_document_connect (document, "log-changed", on_log_changed, self);
  return self;
}

void
hec_pins_go_to_waker (HecPins *self)
{
  self->woken = hec_document_get_thread (self->document);
  self->woken_at = MAX (hec_document_get_cursor (self->document),
                        hec_document_get_log (self->document)->range.from);
  proceed (self);
}

static void
hec_pins_finalize (GObject *object)
{
  HecPins *self = HEC_PINS (object);

  hec_worker_free (self->worker);
  hec_document_release (&self->document, self);
  g_ptr_array_unref (self->histories);
  g_ptr_array_unref (self->outdated);
  g_array_unref (self->pins);

  G_OBJECT_CLASS (hec_pins_parent_class)->finalize (object);
}

static void
hec_pins_class_init (HecPinsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hec_pins_finalize;
}

static void
hec_pins_init (HecPins *self)
{
  self->pins = g_array_new (FALSE, FALSE, sizeof (Pin));
  self->histories = g_ptr_array_new_with_free_func ((GDestroyNotify) hec_thread_history_unref);
  self->outdated = g_ptr_array_new_with_free_func ((GDestroyNotify) hec_thread_history_unref);
  self->woken = HEC_NONE;
}
