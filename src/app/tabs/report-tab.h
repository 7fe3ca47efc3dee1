/* The tab of any report, or of a few that belong together: its controls, caption and table. */
#pragma once

#include "app/tabs/tab.h"
#include "app/widgets/table-view.h"

#define HEC_TYPE_REPORT_TAB (hec_report_tab_get_type ())
G_DECLARE_DERIVABLE_TYPE (HecReportTab, hec_report_tab, HEC, REPORT_TAB, HecTab)

struct _HecReportTabClass
{
  HecTabClass parent_class;

  /* Nullable. It is called as the table of @result, which it borrows, is shown. */
  void (*result_shown) (HecReportTab *self, const HecReport *report, const HecResult *result);
};

HecTableView *hec_report_tab_get_view (HecReportTab *self);

/* Hides the picture that does not lead, and says @why in the caption's place. %NULL shows it. */
void hec_report_tab_withhold_picture (HecReportTab *self, const char *why);

/* Puts @picture beside the table, beyond a handle. One that @leads comes first, and grows with the
 * window as the table does. */
void hec_report_tab_add_picture (HecReportTab *self, GtkWidget *picture, gboolean leads);

/* Returns: (transfer none): a button in the row of controls, which activates @action */
GtkWidget *hec_report_tab_add_button (HecReportTab *self,
                                      const char *icon,
                                      const char *name,
                                      const char *action);
