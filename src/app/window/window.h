/* A window: the start page, a log being loaded, or a log. */
#pragma once

#include "app/document/document.h"
#include "app/document/loader.h"
#include "app/document/pins.h"
#include "app/runs/record-button.h"
#include "app/window/bookmark-button.h"
#include "app/window/log-page.h"

#include <gtk/gtk.h>

#define HEC_TYPE_WINDOW (hec_window_get_type ())
G_DECLARE_FINAL_TYPE (HecWindow, hec_window, HEC, WINDOW, GtkApplicationWindow)

#define HEC_WHOLE_RUN ((HecRange){ 0, HEC_TIME_MAX })

/* With no @settings, nothing is remembered. */
HecWindow *hec_window_new (GtkApplication *application, GSettings *settings);
GSettings *hec_window_get_settings (HecWindow *self);
HecDocument *hec_window_get_document (HecWindow *self);
HecBookmarkButton *hec_window_get_bookmarks (HecWindow *self);
HecRecordButton *hec_window_get_record_button (HecWindow *self);
HecPins *hec_window_get_pins (HecWindow *self);
HecLogPage *hec_window_get_log_page (HecWindow *self);
HecTabPanel *hec_window_get_tabs (HecWindow *self);

/* These load in the background. A log that is already open stays if the new one fails. */
void hec_window_open (HecWindow *self, const char *path);
void hec_window_open_loader (HecWindow *self, HecLoader *loader, HecRange first_view);
void hec_window_reload (HecWindow *self);

/* Opens the first of the %NULL-terminated @uris here, and each of the rest in a new window. */
void hec_window_open_uris (HecWindow *self, const char *const *uris);

gboolean hec_window_is_loading (HecWindow *self);
void hec_window_cancel_loading (HecWindow *self);

/* Shows @chooser and owns it until it is answered. @accept is called if a file is chosen. */
typedef void (*HecChosenFunc) (HecWindow *self, GtkFileChooser *chooser);
void hec_window_run_chooser (HecWindow *self, GtkFileChooserNative *chooser, HecChosenFunc accept);

/* Returns: (transfer none): the section of the lane menu that lists the kinds of lane */
GMenu *hec_window_get_lane_kinds_menu (HecWindow *self);
