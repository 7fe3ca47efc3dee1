/* An open log: the overview, timeline, legend and readout, above the tabs. */
#pragma once

#include "app/document/document.h"

#include <gtk/gtk.h>

#define HEC_TYPE_LOG_PAGE (hec_log_page_get_type ())
G_DECLARE_FINAL_TYPE (HecLogPage, hec_log_page, HEC, LOG_PAGE, GtkPaned)

/* @context_menu is the timeline's. */
HecLogPage *hec_log_page_new (HecDocument *document, GMenuModel *context_menu);
GtkWidget *hec_log_page_get_timeline_view (HecLogPage *self);
GtkWidget *hec_log_page_get_tab_panel (HecLogPage *self);
