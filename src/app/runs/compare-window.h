/* A window that puts runs side by side: their picture, and the table of differences. */
#pragma once

#include "app/document/document.h"

#include <gtk/gtk.h>

#define HEC_TYPE_COMPARE_WINDOW (hec_compare_window_get_type ())
G_DECLARE_FINAL_TYPE (
    HecCompareWindow, hec_compare_window, HEC, COMPARE_WINDOW, GtkApplicationWindow)

/* Returns: (transfer none): a window with no sides yet, which the caller presents */
HecCompareWindow *hec_compare_window_new (GtkApplication *application);

/* Each adds a side, in the background. The first side is "before". @path is a log, or a folder of
 * repeated runs. */
void hec_compare_window_add_path (HecCompareWindow *self, const char *path);

/* The same for a log that is open, even if its file has been replaced since. */
void hec_compare_window_add_open_log (HecCompareWindow *self, HecAnswers *answers);

gboolean hec_compare_window_is_loading (HecCompareWindow *self);
