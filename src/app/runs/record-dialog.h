/* Asks what to record. It keeps its contents when it is hidden, so that recording again is quick.
 */
#pragma once

#include <gtk/gtk.h>

#define HEC_TYPE_RECORD_DIALOG (hec_record_dialog_get_type ())
G_DECLARE_FINAL_TYPE (HecRecordDialog, hec_record_dialog, HEC, RECORD_DIALOG, GtkDialog)

typedef struct
{
  GStrv argv;
  char *folder; /* nullable */
  GStrv flags;  /* nullable */
  gboolean heap;
} HecRecordRequest;

void hec_record_request_clear (HecRecordRequest *self);

/* It responds with GTK_RESPONSE_ACCEPT to record. */
HecRecordDialog *hec_record_dialog_new (GtkWindow *parent);

void hec_record_dialog_set_command (HecRecordDialog *self, const char *const *argv);

/* Fills in @request, unless the command has unmatched quotes or is empty. */
gboolean hec_record_dialog_read (HecRecordDialog *self, HecRecordRequest *request, GError **error);

/* Shows @message below the fields, or nothing if it is %NULL. */
void hec_record_dialog_set_problem (HecRecordDialog *self, const char *message);
