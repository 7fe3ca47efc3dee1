/* The bars under the header: the document's last failure, its log's problems, and news of its file.
 */
#pragma once

#include "app/document/document.h"

#include <gtk/gtk.h>

#define HEC_TYPE_NOTICES (hec_notices_get_type ())
G_DECLARE_FINAL_TYPE (HecNotices, hec_notices, HEC, NOTICES, GtkBox)

HecNotices *hec_notices_new (HecDocument *document);
void hec_notices_clear_failure (HecNotices *self);

/* Offers Reload or Follow, as @state calls for. */
void hec_notices_show_source (HecNotices *self, HecSourceState state);
