/* What is remembered from one run to the next. Wherever @settings is %NULL, nothing is. */
#pragma once

#include "app/document/document.h"

#include <gtk/gtk.h>

/* Returns: (transfer full) (nullable): %NULL, with a message, if the schema is not installed */
GSettings *hec_settings_new (void);

/* Each of these applies what is stored, and stores what the user changes. */
void hec_settings_keep_style (GSettings *settings, GActionMap *application);
void hec_settings_keep_layout (GSettings *settings, GtkWindow *window, GtkPaned *panes);

void hec_settings_store_lane (GSettings *settings, const char *kind, gboolean visible);
void hec_settings_restore_lanes (GSettings *settings, HecDocument *document);
