/* Saving the selected range as a log of its own, and the run as a report for a browser. */
#include "config.h"

#include "app/document/worker.h"
#include "app/window/actions.h"
#include "page/page.h"
#include "rewrite/cut.h"

#include <glib/gi18n-lib.h>

#define STRIP_CHOICE "strip-environment"
#define ANONYMISE_CHOICE "anonymise"
#define SELECTION_CHOICE "only-selection"
#define UPDATE_INTERVAL_MS 100

/* Shared by the job and by its dialog, either of which may end first. */
typedef struct Saving
{
  void (*write) (struct Saving *self);
  HecAnswers *answers;
  HecRange range;
  gboolean hides_secrets;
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

  hec_answers_unref (self->answers);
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
  self->write (self);
  return g_atomic_rc_box_acquire (self);
}

static void
on_saved (gpointer owner, gpointer result)
{
  Progress *self = owner;
  g_autofree char *name = g_filename_display_name (self->saving->path);
  g_autofree char *message = g_strdup_printf (_ ("Saved as %s"), name);

  if (self->saving->error != NULL)
    hec_document_report_failure (self->document, self->saving->error->message);
  else
    hec_document_notify (self->document, message);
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

/* Copies @wish, and adds the log and the chosen file. Closing the dialog, or the window, cancels
 * it. */
static void
start_saving (HecWindow *window, GtkFileChooser *chooser, Saving *wish)
{
  static const HecWorkerFuncs funcs = { save_in_thread, on_saved, saving_unref, saving_unref };
  char *path = gtk_file_chooser_get_filename (chooser);

  if (path == NULL)
    return;

  Progress *self = g_new0 (Progress, 1);
  Saving *saving = g_atomic_rc_box_dup (sizeof *wish, wish);

  saving->path = path;
  saving->answers = hec_answers_ref (hec_document_get_answers (hec_window_get_document (window)));
  self->saving = saving;
  self->document = hec_window_get_document (window);
  self->worker = hec_worker_new (self->document, &funcs, self);
  self->dialog = gtk_message_dialog_new (
      GTK_WINDOW (window), GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT, GTK_MESSAGE_OTHER,
      GTK_BUTTONS_CANCEL, "%s", _ ("Saving…"));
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

/* It suggests the log's name, with @suffix in place of its extension. */
static GtkFileChooserNative *
chooser_new (HecWindow *window, const char *title, const char *suffix)
{
  GtkFileChooserNative *native = gtk_file_chooser_native_new (
      title, GTK_WINDOW (window), GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL);
  const HecLog *log = hec_document_get_log (hec_window_get_document (window));
  g_autofree char *stem = g_filename_display_basename (log->path);
  char *extension = g_strrstr (stem, ".eventlog");

  if (extension != NULL)
    *extension = '\0';

  g_autofree char *name = g_strconcat (stem, suffix, NULL);
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (native), name);
  gtk_file_chooser_set_do_overwrite_confirmation (GTK_FILE_CHOOSER (native), TRUE);
  return native;
}

static void
add_choice (GtkFileChooserNative *native, const char *id, const char *label, gboolean is_on)
{
  gtk_file_chooser_add_choice (GTK_FILE_CHOOSER (native), id, label, NULL, NULL);
  gtk_file_chooser_set_choice (GTK_FILE_CHOOSER (native), id, is_on ? "true" : "false");
}

static gboolean
is_choice (GtkFileChooser *chooser, const char *id, const char *value)
{
  return g_strcmp0 (gtk_file_chooser_get_choice (chooser, id), value) == 0;
}

static void
write_selection (Saving *self)
{
  hec_cut (hec_answers_get_log (self->answers), self->range,
           self->hides_secrets ? HEC_CUT_STRIP_ENVIRONMENT : 0, self->path, &self->monitor,
           &self->error);
}

static void
on_selection_file_chosen (HecWindow *window, GtkFileChooser *chooser)
{
  HecDocument *document = hec_window_get_document (window);
  gboolean keeps_environment = has_environment (hec_document_get_log (document)) &&
                               is_choice (chooser, STRIP_CHOICE, "false");

  start_saving (window, chooser,
                &(Saving){ write_selection, NULL, hec_document_get_selection (document),
                           !keeps_environment });
}

static void
save_selection (HecWindow *window, HecDocument *document)
{
  /* Translators: this follows the log's name, in the name of a file. */
  const char *suffix = _ ("-selection.eventlog");
  GtkFileChooserNative *native = chooser_new (window, _ ("Save Selection as an Eventlog"), suffix);

  if (has_environment (hec_document_get_log (document)))
    add_choice (native, STRIP_CHOICE, _ ("Leave out environment variables"), TRUE);
  hec_window_run_chooser (window, native, on_selection_file_chosen);
}

static void
write_report (Saving *self)
{
  hec_page_write (self->answers, &(HecPageOptions){ self->range, self->hides_secrets }, self->path,
                  &self->monitor, &self->error);
}

static void
on_report_file_chosen (HecWindow *window, GtkFileChooser *chooser)
{
  HecDocument *document = hec_window_get_document (window);
  Saving saving = { write_report, .hides_secrets = is_choice (chooser, ANONYMISE_CHOICE, "true") };

  if (hec_document_has_selection (document) && is_choice (chooser, SELECTION_CHOICE, "true"))
    saving.range = hec_document_get_selection (document);
  start_saving (window, chooser, &saving);
}

static void
save_report (HecWindow *window, HecDocument *document)
{
  GtkFileChooserNative *native = chooser_new (window, _ ("Save a Report for a Browser"), ".html");

  add_choice (native, ANONYMISE_CHOICE, _ ("Replace names with made-up words"), FALSE);
  if (hec_document_has_selection (document))
    add_choice (native, SELECTION_CHOICE, _ ("Only the selection"), FALSE);
  hec_window_run_chooser (window, native, on_report_file_chosen);
}

void
hec_save_actions_install (HecWindow *window)
{
  static const HecAction actions[] = {
    { "save-selection", save_selection, hec_document_has_selection, "<Primary>s" },
    { "save-report", save_report, hec_action_needs_log, "<Primary><Shift>s" },
  };

  hec_actions_add (window, actions, G_N_ELEMENTS (actions));
}
