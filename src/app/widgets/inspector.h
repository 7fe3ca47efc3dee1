/* The panel beside the timeline, which explains what is selected and leads on to who is to blame.
 */
#pragma once

#include "app/document/document.h"

#include <gtk/gtk.h>

#define HEC_TYPE_INSPECTOR (hec_inspector_get_type ())
G_DECLARE_FINAL_TYPE (HecInspector, hec_inspector, HEC, INSPECTOR, GtkBox)

HecInspector *hec_inspector_new (HecDocument *document);

/* Both show the inspector if it is hidden, and wait for it to be up to date. The first selects the
 * next thing of the same kind, or with a @direction of -1 the previous. */
void hec_inspector_step (HecInspector *self, int direction);
void hec_inspector_copy (HecInspector *self);
