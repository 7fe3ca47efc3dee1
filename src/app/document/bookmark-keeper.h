/* Keeps a document's bookmarks in step with their file and with its timeline. It emits "changed",
 * and reports failures through the document. */
#pragma once

#include "app/document/document.h"
#include "bookmarks/bookmarks.h"

#define HEC_TYPE_BOOKMARK_KEEPER (hec_bookmark_keeper_get_type ())
G_DECLARE_FINAL_TYPE (HecBookmarkKeeper, hec_bookmark_keeper, HEC, BOOKMARK_KEEPER, GObject)

HecBookmarkKeeper *hec_bookmark_keeper_new (HecDocument *document);

/* Returns: (transfer none) (element-type HecBookmark): by time; valid until "changed" */
const GArray *hec_bookmark_keeper_list (HecBookmarkKeeper *self);

/* Adds or renames the bookmark at the start of @range, or removes it if @name is %NULL. */
void hec_bookmark_keeper_set (HecBookmarkKeeper *self, HecRange range, const char *name);
