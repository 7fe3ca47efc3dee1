/* Connecting to a program that serves its log, and asking it for a census of its heap. */
#include "config.h"

#include "app/widgets/labels.h"
#include "app/window/actions.h"
#include "load/load.h"

#include <glib/gi18n-lib.h>

static void
on_response (GtkWindow *dialog, int response, GtkEntry *entry)
{
  g_autofree char *typed = g_strstrip (g_strdup (gtk_entry_get_text (entry)));
  gboolean lacks_scheme = strchr (typed, '/') == NULL && strchr (typed, ':') != NULL;
  g_autofree char *address = g_strconcat (lacks_scheme ? "tcp://" : "", typed, NULL);

  if (response == GTK_RESPONSE_ACCEPT && *address != '\0')
    hec_window_open (HEC_WINDOW (gtk_window_get_transient_for (dialog)), address);
  gtk_widget_destroy (GTK_WIDGET (dialog));
}

static void
ask_for_address (HecWindow *window, HecDocument *document)
{
  GtkDialog *dialog = GTK_DIALOG (gtk_dialog_new_with_buttons (
      _ ("Connect to a Program"), GTK_WINDOW (window),
      GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT | GTK_DIALOG_USE_HEADER_BAR, _ ("_Cancel"),
      GTK_RESPONSE_CANCEL, _ ("C_onnect"), GTK_RESPONSE_ACCEPT, NULL));
  GtkWidget *content = gtk_dialog_get_content_area (dialog);
  GtkLabel *hint = hec_paragraph_new (_ ("Give the address at which eventlog-socket serves its "
                                         "log: HOST:PORT, or the path of a Unix socket."),
                                      NULL);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "visible", TRUE, "activates-default", TRUE,
                                   "placeholder-text", "localhost:4242", NULL);

  gtk_label_set_max_width_chars (hint, 50);
  atk_object_set_name (gtk_widget_get_accessible (entry), _ ("Address"));
  g_object_set (content, "margin", 18, "spacing", 12, NULL);
  hec_container_add (content, hint);
  hec_container_add (content, entry);
  gtk_dialog_set_default_response (dialog, GTK_RESPONSE_ACCEPT);
  g_signal_connect (dialog, "response", G_CALLBACK (on_response), entry);
  gtk_window_present (GTK_WINDOW (dialog));
}

static gboolean
can_take_census (HecDocument *document)
{
  return hec_log_can_take_census (hec_document_get_log (document));
}

static void
take_census (HecWindow *window, HecDocument *document)
{
  g_autoptr (GError) error = NULL;

  if (hec_log_take_census (hec_document_get_log (document), &error))
    hec_document_notify (document, _ ("A census was asked for. It comes only if the program has a "
                                      "-h flag and takes commands."));
  else
    hec_document_report_failure (document, error->message);
}

void
hec_socket_actions_install (HecWindow *window)
{
  static const HecAction actions[] = {
    { "connect", ask_for_address },
    { "take-census", take_census, can_take_census },
  };

  hec_actions_add (window, actions, G_N_ELEMENTS (actions));
}
