/* The pages of the manual that a user of the window needs, which are built into the program. */
#pragma once

#include <gtk/gtk.h>

#define HEC_TYPE_HELP_WINDOW (hec_help_window_get_type ())
G_DECLARE_FINAL_TYPE (HecHelpWindow, hec_help_window, HEC, HELP_WINDOW, GtkApplicationWindow)

/* Opens @target, such as "glossary.md#sparks", in the one help window of @application.
 * Returns: (transfer none): that window */
HecHelpWindow *hec_help_window_show (GtkApplication *application, const char *target);
