/* What the windows share: the style sheet, and the actions that concern them all. */
#pragma once

#include "app/window/window.h"

#define HEC_TYPE_APPLICATION (hec_application_get_type ())
G_DECLARE_FINAL_TYPE (HecApplication, hec_application, HEC, APPLICATION, GtkApplication)

/* Each launch is a process of its own, so that it reads its own pipes and standard input. */
GtkApplication *hec_application_new (void);

/* Call once it has started. Until then, or if @settings is %NULL, nothing is remembered. */
void hec_application_use_settings (HecApplication *self, GSettings *settings);

/* Returns: (transfer none): a window on the start page, which is not yet shown */
HecWindow *hec_application_new_window (HecApplication *self);
