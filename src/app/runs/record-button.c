#include "config.h"

#include "app/runs/record-button.h"

#include "app/runs/record-dialog.h"
#include "record/recording.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <signal.h>

#define POLL_MS 100

/* How long a program has to finish its log, when its window is closed. */
#define GRACE (3 * HEC_SECOND)

/* A log that is flushed every second has stalled if it is older than this many. */
#define STALL_SECONDS 10

/* What is asked for, and then what is known of the program. */
typedef struct
{
  HecRecordRequest request;
  gboolean has_terminal; /* It was asked for on the command line. */
  HecProgram *program;
} Job;

struct _HecRecordButton
{
  GtkButton parent_instance;

  HecDocument *document;
  GStrv command;            /* Nullable: from the command line, for the dialog to start with. */
  HecRecordDialog *dialog;  /* nullable */
  GCancellable *inspection; /* Set while the program is asked about its runtime. */

  /* These are set while it runs. */
  HecRecording *recording;
  char *name;
  char *path;
  guint timer;
  gboolean has_log;
  gboolean is_flushed; /* Its log should grow every second, and has not yet failed to. */
  gboolean was_interrupted;
};

G_DEFINE_FINAL_TYPE (HecRecordButton, hec_record_button, GTK_TYPE_BUTTON)

static guint log_started_signal;

static void
job_free (gpointer data)
{
  Job *self = data;

  hec_record_request_clear (&self->request);
  g_clear_pointer (&self->program, hec_program_free);
  g_free (self);
}

static HecRecordOptions
get_options (const Job *job)
{
  HecRecordOptions options = { (const char *const *) job->request.flags, job->request.heap, TRUE };

  if (!job->has_terminal)
    options.child =
        (HecChildOptions){ .input = "/dev/null", .output = HEC_CHILD_OUTPUT_KEEP_ERRORS };
  return options;
}

static void
update_look (HecRecordButton *self)
{
  GtkStyleContext *style = gtk_widget_get_style_context (GTK_WIDGET (self));
  const char *label = _ ("_Record…"), *tooltip = _ ("Run a Haskell program, and show its log");

  gtk_style_context_remove_class (style, GTK_STYLE_CLASS_DESTRUCTIVE_ACTION);
  if (self->recording != NULL)
    {
      gtk_style_context_add_class (style, GTK_STYLE_CLASS_DESTRUCTIVE_ACTION);
      label = self->was_interrupted ? _ ("Force _Stop") : _ ("_Stop");
      tooltip = self->was_interrupted ? _ ("Kill the program, which loses its last events")
                                      : _ ("Interrupt the program, as Ctrl+C would");
    }
  g_object_set (self, "label", label, "tooltip-text", tooltip, NULL);
}

static void
report_failure (HecRecordButton *self, const char *message)
{
  if (self->dialog != NULL && gtk_widget_is_visible (GTK_WIDGET (self->dialog)))
    hec_record_dialog_set_problem (self->dialog, message);
  else
    hec_document_report_failure (self->document, message);
}

static void
forget_recording (HecRecordButton *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->recording, hec_recording_free);
  g_clear_pointer (&self->name, g_free);
  g_clear_pointer (&self->path, g_free);
}

/* Whoever follows an empty file waits for its header, which a program that has died never writes.
 */
static void
look_for_log (HecRecordButton *self)
{
  GStatBuf info;

  if (self->has_log || !hec_recording_poll (self->recording) || g_stat (self->path, &info) != 0 ||
      info.st_size == 0)
    return;

  self->has_log = TRUE;
  g_signal_emit (self, log_started_signal, 0, self->path);
}

/* Now and then, a flush that falls within the exit of GHC's runtime leaves it waiting for ever. */
static void
look_for_stall (HecRecordButton *self)
{
  GStatBuf info;

  if (!self->is_flushed || g_stat (self->path, &info) != 0 ||
      g_get_real_time () / G_USEC_PER_SEC - info.st_mtime < STALL_SECONDS)
    return;

  self->is_flushed = FALSE;
  hec_document_notify (self->document,
                       _ ("The log has stopped growing. If the program has done its work, its "
                          "runtime is stuck in exiting: press Stop, and then Force Stop."));
}

static void
finish (HecRecordButton *self)
{
  HecChild *child = hec_recording_get_child (self->recording);
  g_autofree char *end = hec_child_describe_end (child);
  g_autofree char *failure = g_strdup_printf (_ ("“%s” ended with %s."), self->name, end);
  g_autofree char *success = g_strdup_printf (_ ("“%s” has ended"), self->name);
  gboolean is_well = hec_child_get_status (child) == 0 || hec_child_get_signal (child) == SIGINT;
  g_autoptr (GError) error = NULL;

  if (hec_recording_finish (self->recording, &error))
    look_for_log (self);

  if (is_well && self->has_log)
    hec_document_notify (self->document, success);
  else
    hec_document_report_failure (self->document, error != NULL ? error->message : failure);

  forget_recording (self);
  update_look (self);
}

static gboolean
on_timeout (gpointer data)
{
  HecRecordButton *self = data;

  if (hec_child_wait (hec_recording_get_child (self->recording), 0))
    finish (self);
  else if (self->has_log)
    look_for_stall (self);
  else
    look_for_log (self);
  return G_SOURCE_CONTINUE;
}

static gboolean
start (HecRecordButton *self, const Job *job, GError **error)
{
  HecRecordOptions options = get_options (job);
  g_autofree char *path = hec_recording_default_path (job->program);

  self->recording = hec_recording_start (job->program, path, &options, error);
  if (self->recording == NULL)
    return FALSE;

  self->name = g_strdup (job->program->name);
  self->path = g_steal_pointer (&path);
  self->has_log = self->was_interrupted = FALSE;
  self->is_flushed = hec_recording_will_flush (job->program, &options);
  self->timer = g_timeout_add (POLL_MS, on_timeout, self);
  if (self->dialog != NULL)
    gtk_widget_hide (GTK_WIDGET (self->dialog));
  if (!self->is_flushed)
    hec_document_notify (
        self->document,
        _ ("Recording. This program’s events may come only in blocks, and when it ends."));
  update_look (self);
  return TRUE;
}

static void
inspect (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  HecRecordOptions options = get_options (job);
  GError *error = NULL;

  job->program =
      hec_program_new ((const char *const *) job->request.argv, job->request.folder, &error);
  if (job->program != NULL && hec_recording_check (job->program, &options, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_inspected (GObject *source, GAsyncResult *result, gpointer data)
{
  HecRecordButton *self = HEC_RECORD_BUTTON (source);
  g_autoptr (GError) error = NULL;
  gboolean can_record = g_task_propagate_boolean (G_TASK (result), &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  g_clear_object (&self->inspection);
  if (!can_record || !start (self, g_task_get_task_data (G_TASK (result)), &error))
    report_failure (self, error->message);
}

static void
cancel_inspection (HecRecordButton *self)
{
  g_cancellable_cancel (self->inspection);
  g_clear_object (&self->inspection);
}

/* Takes @job. */
static void
submit (HecRecordButton *self, Job *job)
{
  cancel_inspection (self);
  self->inspection = g_cancellable_new ();

  g_autoptr (GTask) task = g_task_new (self, self->inspection, on_inspected, NULL);

  g_task_set_task_data (task, job, job_free);
  g_task_run_in_thread (task, inspect);
}

static void
on_response (HecRecordButton *self, int response)
{
  g_autoptr (GError) error = NULL;
  HecRecordRequest request = { NULL };

  hec_record_dialog_set_problem (self->dialog, NULL);
  if (response != GTK_RESPONSE_ACCEPT)
    {
      cancel_inspection (self);
      gtk_widget_hide (GTK_WIDGET (self->dialog));
    }
  else if (hec_record_dialog_read (self->dialog, &request, &error))
    submit (self, g_memdup2 (&(Job){ request }, sizeof (Job)));
  else
    report_failure (self, error->message);
}

static void
ask (HecRecordButton *self)
{
  if (self->dialog == NULL)
    {
      self->dialog =
          hec_record_dialog_new (GTK_WINDOW (gtk_widget_get_toplevel (GTK_WIDGET (self))));
      g_signal_connect_swapped (self->dialog, "response", G_CALLBACK (on_response), self);
      if (self->command != NULL)
        hec_record_dialog_set_command (self->dialog, (const char *const *) self->command);
    }
  gtk_window_present (GTK_WINDOW (self->dialog));
}

static void
hec_record_button_clicked (GtkButton *button)
{
  HecRecordButton *self = HEC_RECORD_BUTTON (button);

  if (self->recording == NULL)
    {
      ask (self);
      return;
    }

  hec_child_send_signal (hec_recording_get_child (self->recording),
                         self->was_interrupted ? SIGKILL : SIGINT);
  self->was_interrupted = TRUE;
  update_look (self);
}

HecRecordButton *
hec_record_button_new (HecDocument *document)
{
  HecRecordButton *self =
      g_object_new (HEC_TYPE_RECORD_BUTTON, "use-underline", TRUE, "visible", TRUE, NULL);

  self->document = g_object_ref (document);
  update_look (self);
  return self;
}

void
hec_record_button_start (HecRecordButton *self, const char *const *argv)
{
  g_return_if_fail (self->recording == NULL);

  g_strfreev (self->command);
  self->command = g_strdupv ((char **) argv);
  submit (self, g_memdup2 (&(Job){ { g_strdupv ((char **) argv) }, TRUE }, sizeof (Job)));
}

gboolean
hec_record_button_is_recording (HecRecordButton *self)
{
  return self->inspection != NULL || self->recording != NULL;
}

static void
hec_record_button_dispose (GObject *object)
{
  HecRecordButton *self = HEC_RECORD_BUTTON (object);

  if (self->recording != NULL && !self->was_interrupted)
    hec_child_send_signal (hec_recording_get_child (self->recording), SIGINT);
  if (self->recording != NULL && hec_child_wait (hec_recording_get_child (self->recording), GRACE))
    hec_recording_finish (self->recording, NULL);

  cancel_inspection (self);
  forget_recording (self);
  if (self->dialog != NULL)
    gtk_widget_destroy (GTK_WIDGET (g_steal_pointer (&self->dialog)));
  g_clear_pointer (&self->command, g_strfreev);
  g_clear_object (&self->document);

  G_OBJECT_CLASS (hec_record_button_parent_class)->dispose (object);
}

static void
hec_record_button_class_init (HecRecordButtonClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hec_record_button_dispose;
  GTK_BUTTON_CLASS (klass)->clicked = hec_record_button_clicked;
  log_started_signal = g_signal_new ("log-started", HEC_TYPE_RECORD_BUTTON, G_SIGNAL_RUN_LAST, 0,
                                     NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
hec_record_button_init (HecRecordButton *self)
{
}
