/* Progress and Cancel. It stays blank for a moment, so that a quick load does not flash. */
#pragma once

#include "app/document/loader.h"

#include <gtk/gtk.h>

#define HEC_TYPE_LOADING_PAGE (hec_loading_page_get_type ())
G_DECLARE_FINAL_TYPE (HecLoadingPage, hec_loading_page, HEC, LOADING_PAGE, GtkBox)

void hec_loading_page_watch (HecLoadingPage *self, HecLoader *loader);
