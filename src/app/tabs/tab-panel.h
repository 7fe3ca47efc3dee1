/* The notebook under the timeline. */
#pragma once

#include "app/document/document.h"

#include <gtk/gtk.h>

/* Returns: a notebook of every kind of tab, which shows those that apply to the document's log */
GtkWidget *hec_tab_panel_new (HecDocument *document);
