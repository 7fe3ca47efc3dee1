/* The findings for a document's selection. Those that the index gives come at once, and the rest
 * when the raw events have been read. */
#pragma once

#include "app/document/document.h"

#include <gtk/gtk.h>

#define HEC_TYPE_FINDINGS_LIST (hec_findings_list_get_type ())
G_DECLARE_FINAL_TYPE (HecFindingsList, hec_findings_list, HEC, FINDINGS_LIST, GtkBox)

HecFindingsList *hec_findings_list_new (HecDocument *document);

/* Looks again, in the background. */
void hec_findings_list_refresh (HecFindingsList *self);
