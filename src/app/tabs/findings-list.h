/* The findings, costliest first, or else what was checked. Activating one shows its evidence.
 *
 * They are for the range or the phase that was last selected. A pause, a span or a thread is where
 * a finding leads, so selecting one leaves them as they are. */
#pragma once

#include "app/tabs/tab.h"

#define HEC_TYPE_FINDINGS_LIST (hec_findings_list_get_type ())
G_DECLARE_FINAL_TYPE (HecFindingsList, hec_findings_list, HEC, FINDINGS_LIST, GtkBox)

/* @tab is the one that will hold it. @spinner turns while the findings are out of date. */
HecFindingsList *hec_findings_list_new (HecTab *tab, GtkSpinner *spinner);
