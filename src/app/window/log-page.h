/* An open log: the overview and the timeline beside the inspector, and the tabs below them.
 *
 * While the property "tabs-expanded" is set, or if the log has no time axis, the tabs have the
 * whole page. */
#pragma once

#include "app/tabs/tab-panel.h"
#include "app/widgets/inspector.h"

#define HEC_TYPE_LOG_PAGE (hec_log_page_get_type ())
G_DECLARE_FINAL_TYPE (HecLogPage, hec_log_page, HEC, LOG_PAGE, GtkPaned)

/* @context_menu is the timeline's. */
HecLogPage *hec_log_page_new (HecDocument *document, GMenuModel *context_menu);
GtkWidget *hec_log_page_get_timeline_view (HecLogPage *self);
HecInspector *hec_log_page_get_inspector (HecLogPage *self);
HecTabPanel *hec_log_page_get_tabs (HecLogPage *self);

/* Moves the focus on from the timeline to the inspector and the open tab, or with a @direction of
 * -1 the other way round. */
void hec_log_page_cycle_focus (HecLogPage *self, int direction);
