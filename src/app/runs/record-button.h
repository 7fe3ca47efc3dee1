/* Runs a program with logging on, and turns into a Stop button meanwhile. Signals:
 *   "log-started" (path)   the program has begun to write its log, which should now be followed */
#pragma once

#include "app/document/document.h"

#include <gtk/gtk.h>

#define HEC_TYPE_RECORD_BUTTON (hec_record_button_get_type ())
G_DECLARE_FINAL_TYPE (HecRecordButton, hec_record_button, HEC, RECORD_BUTTON, GtkButton)

/* What goes wrong is reported to @document. */
HecRecordButton *hec_record_button_new (HecDocument *document);

/* Runs @argv without asking, in the current folder and with our standard input and output. */
void hec_record_button_start (HecRecordButton *self, const char *const *argv);

gboolean hec_record_button_is_recording (HecRecordButton *self);
