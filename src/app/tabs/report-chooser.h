/* The controls by which a tab's question is chosen: a button for each view of its reports, and a
 * check box, a list or an entry for each other option that has a title. It emits "changed". */
#pragma once

#include "app/tabs/tab.h"

#define HEC_TYPE_REPORT_CHOOSER (hec_report_chooser_get_type ())
G_DECLARE_FINAL_TYPE (HecReportChooser, hec_report_chooser, HEC, REPORT_CHOOSER, GtkBox)

HecReportChooser *hec_report_chooser_new (const HecTabKind *kind);

/* Offers what applies to @log, in its runtime's words. With @reset it goes back to the first view.
 */
void hec_report_chooser_set_log (HecReportChooser *self, const HecLog *log, gboolean reset);

/* Fills in HEC_MAX_REPORT_OPTIONS @values, whose texts last until "changed".
 * Returns: the report that is chosen */
const HecReport *hec_report_chooser_get (HecReportChooser *self, HecReportValue *values);

/* Moves on from a view that was not recorded, unless the user chose it or it is the last.
 * Returns: whether it did */
gboolean hec_report_chooser_skip_view (HecReportChooser *self);
