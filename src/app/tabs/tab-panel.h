/* The notebook under the timeline. */
#pragma once

#include "app/document/document.h"

#include <gtk/gtk.h>

#define HEC_TYPE_TAB_PANEL (hec_tab_panel_get_type ())
G_DECLARE_FINAL_TYPE (HecTabPanel, hec_tab_panel, HEC, TAB_PANEL, GtkNotebook)

/* Returns: a notebook of the tabs that apply to the document's log */
GtkWidget *hec_tab_panel_new (HecDocument *document);

/* Brings the tab of @type to the front, if it applies. Returns: (transfer none): the front tab */
gpointer hec_tab_panel_show_tab (HecTabPanel *self, GType type);
