/* Saving the selected range as a log of its own. */
#include "config.h"

#include "app/document/worker.h"
#include "app/window/actions.h"
#include "rewrite/cut.h"

#include <glib/gi18n-lib.h>

#define STRIP_CHOICE "strip-environment"
#define UPDATE_INTERVAL_MS 100

/* Shared by the job and by its dialog, either of which may end first. */
typedef struct
{
  HecLog *log;
  HecRange range;
  HecCutFlags flags;
  char *path;
  HecMonitor monitor;
  GError *error;
} Saving;

typedef struct
{
  Saving *saving;
  HecDocument *document;
  HecWorker *worker;
  GtkWidget *dialog;
  GtkWidget *bar;
  guint timeout;
} Progress;

static void
saving_clear (gpointer data)
{
  Saving *self = data;

  hec_log_unref (self->log);
  g_free (self->path);
  g_clear_error (&self->error);
}

static void
saving_unref (gpointer data)
{
  g_atomic_rc_box_release_full (data, saving_clear);
}

static gpointer
save_in_thread (gpointer request, GCancellable *cancellable)
{
  Saving *self = request;

  self->monitor.cancellable = cancellable;
  hec_cut (self->log, self->range, self->flags, self->path, &self->monitor, &self->error);
  return g_atomic_rc_box_acquire (self);
}

static void
on_saved (gpointer owner, gpointer result)
{
  Progress *self = owner;

  if (self->saving->error != NULL)
    hec_document_report_failure (self->document, self->saving->error->message);
  gtk_widget_destroy (self->dialog);
}

/* The dialog is first shown here, so a quick save never flashes it. */
static gboolean
show_progress (gpointer user_data)
{
  Progress *self = user_data;

  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->bar),
                                 hec_monitor_get_fraction (&self->saving->monitor));
  gtk_widget_show_all (self->dialog);
  return G_SOURCE_CONTINUE;
}

static void
progress_free (Progress *self)
{
  g_source_remove (self->timeout);
  hec_worker_free (self->worker);
  saving_unref (self->saving);
  g_free (self);
}

/* Takes @saving. Closing the dialog, or the window, cancels it. */
static void
start_saving (HecWindow *window, Saving *saving)
{
  static const HecWorkerFuncs funcs = { save_in_thread, on_saved, saving_unref, saving_unref };
  Progress *self = g_new0 (Progress, 1);

  self->saving = saving;
  self->document = hec_window_get_document (window);
  self->worker = hec_worker_new (self->document, &funcs, self);
  self->dialog = gtk_message_dialog_new (
      GTK_WINDOW (window), GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT, GTK_MESSAGE_OTHER,
      GTK_BUTTONS_CANCEL, "%s", _ ("Saving the Selection"));
  self->bar = gtk_progress_bar_new ();
  self->timeout = g_timeout_add (UPDATE_INTERVAL_MS, show_progress, self);

  gtk_container_add (
      GTK_CONTAINER (gtk_message_dialog_get_message_area (GTK_MESSAGE_DIALOG (self->dialog))),
      self->bar);
  g_signal_connect (self->dialog, "response", G_CALLBACK (gtk_widget_destroy), NULL);
  g_signal_connect_swapped (self->dialog, "destroy", G_CALLBACK (progress_free), self);
  hec_worker_submit (self->worker, g_atomic_rc_box_acquire (saving));
}

static gboolean
has_environment (const HecLog *log)
{
  for (guint i = 0; i < log->processes->len; i++)
    if (hec_log_process (log, i)->environment != NULL)
      return TRUE;
  return FALSE;
}

static void
save_chosen (HecWindow *window, GtkFileChooser *chooser)
{
  HecDocument *document = hec_window_get_document (window);
  g_autofree char *path = gtk_file_chooser_get_filename (chooser);
  gboolean keep = has_environment (hec_document_get_log (document)) &&
                  g_strcmp0 (gtk_file_chooser_get_choice (chooser, STRIP_CHOICE), "false") == 0;
  Saving *saving;

  if (path == NULL)
    return;
  saving = g_atomic_rc_box_new0 (Saving);
  saving->log = hec_log_ref (hec_document_get_log (document));
  saving->range = hec_document_get_selection (document);
  saving->flags = keep ? 0 : HEC_CUT_STRIP_ENVIRONMENT;
  saving->path = g_steal_pointer (&path);
  start_saving (window, saving);
}

static void
choose_file (HecWindow *window, HecDocument *document)
{
  GtkFileChooserNative *native =
      gtk_file_chooser_native_new (_ ("Save Selection as an Eventlog"), GTK_WINDOW (window),
                                   GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (native);
  const HecLog *log = hec_document_get_log (document);
  g_autofree char *stem = g_filename_display_basename (log->path);
  char *extension = g_strrstr (stem, ".eventlog");

  if (extension != NULL)
    *extension = '\0';

  /* Translators: a file's name, made from that of the log. */
  g_autofree char *name = g_strdup_printf (_ ("%s-selection.eventlog"), stem);
  gtk_file_chooser_set_current_name (chooser, name);
  gtk_file_chooser_set_do_overwrite_confirmation (chooser, TRUE);
  if (has_environment (log))
    {
      gtk_file_chooser_add_choice (chooser, STRIP_CHOICE, _ ("Leave out environment variables"),
                                   NULL, NULL);
      gtk_file_chooser_set_choice (chooser, STRIP_CHOICE, "true");
    }
  hec_window_run_chooser (window, native, save_chosen);
}

void
hec_save_selection_install (HecWindow *window)
{
  static const HecAction action = { "save-selection", choose_file, hec_document_has_selection,
                                    "<Primary>s" };

  hec_actions_add (window, &action, 1);
}
