/* Shows each of a document's "done" messages for a few seconds, over the window's content. */
#pragma once

#include "app/document/document.h"

#include <gtk/gtk.h>

#define HEC_TYPE_TOAST (hec_toast_get_type ())
G_DECLARE_FINAL_TYPE (HecToast, hec_toast, HEC, TOAST, GtkRevealer)

HecToast *hec_toast_new (HecDocument *document);
