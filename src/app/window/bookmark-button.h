/* The header bar's list of bookmarks, in which they are named, removed and jumped to. */
#pragma once

#include "app/document/document.h"

#include <gtk/gtk.h>

#define HEC_TYPE_BOOKMARK_BUTTON (hec_bookmark_button_get_type ())
G_DECLARE_FINAL_TYPE (HecBookmarkButton, hec_bookmark_button, HEC, BOOKMARK_BUTTON, GtkMenuButton)

HecBookmarkButton *hec_bookmark_button_new (HecDocument *document);

/* Bookmarks the selected range, or else the cursor if it is in view, or else the middle of the
 * view. Then it asks for a name. */
void hec_bookmark_button_add (HecBookmarkButton *self);

/* Jumps to the next bookmark after that place, or with a negative @direction the one before. */
void hec_bookmark_button_step (HecBookmarkButton *self, int direction);
