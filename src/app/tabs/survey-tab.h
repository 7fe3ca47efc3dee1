/* A tab that makes its table from a HecSurvey, the selection and a few toggles. */
#pragma once

#include "app/document/survey.h"
#include "app/tabs/tab.h"
#include "app/widgets/table-view.h"

#define HEC_TYPE_SURVEY_TAB (hec_survey_tab_get_type ())
G_DECLARE_DERIVABLE_TYPE (HecSurveyTab, hec_survey_tab, HEC, SURVEY_TAB, HecTab)

struct _HecSurveyTabClass
{
  HecTabClass parent_class;

  const HecSurveyKind *kind;
  GBoxedCopyFunc ref; /* For the kind's result. */

  /* Runs on another thread. @choices has the flag of each toggle that is on. */
  HecTable *(*tabulate) (
      gpointer whole, HecRange range, guint choices, HecMonitor *monitor, GError **error);
};

HecSurvey *hec_survey_tab_get_source (HecSurveyTab *self);
HecTableView *hec_survey_tab_get_view (HecSurveyTab *self);

/* Has the table follow @toggle, which the caller places. */
void hec_survey_tab_add_choice (HecSurveyTab *self, GtkWidget *toggle, guint flag);
