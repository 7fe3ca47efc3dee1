/* The sheet on which a picture of a document's view is composed. It is hidden between uses, and so
 * keeps its choices. It responds with GTK_RESPONSE_ACCEPT when the user wants a file. */
#pragma once

#include "app/document/document.h"

#include <gtk/gtk.h>

#define HEC_TYPE_EXPORT_SHEET (hec_export_sheet_get_type ())
G_DECLARE_FINAL_TYPE (HecExportSheet, hec_export_sheet, HEC, EXPORT_SHEET, GtkDialog)

/* It is destroyed with @parent. */
HecExportSheet *hec_export_sheet_new (GtkWindow *parent, HecDocument *document);

/* Shows it, with the lanes that the window shows. */
void hec_export_sheet_present (HecExportSheet *self);

/* These tell the document where the picture went, or why it did not. The second copies the view as
 * it is, in the size and style last chosen, as soon as its callouts are ready. */
void hec_export_sheet_save (HecExportSheet *self, const char *path);
void hec_export_sheet_copy_view (HecExportSheet *self);

/* Tells @document that a picture was written to @path, or with an @error that it was not. */
void hec_export_announce (HecDocument *document, const char *path, const GError *error);
