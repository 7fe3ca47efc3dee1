/* An analysis of a document's whole log, made in the background when it is first asked for, and
 * shared by all who need it. It emits "changed" when the result arrives, and when the log changes.
 */
#pragma once

#include "app/document/document.h"

typedef struct
{
  const char *name; /* Unique. */
  gpointer (*compute) (HecLog *log, HecMonitor *monitor, GError **error);
  GDestroyNotify unref;
} HecSurveyKind;

extern const HecSurveyKind hec_survey_threads; /* HecThreads */
extern const HecSurveyKind hec_survey_spans;   /* HecSpanLayout */

#define HEC_TYPE_SURVEY (hec_survey_get_type ())
G_DECLARE_FINAL_TYPE (HecSurvey, hec_survey, HEC, SURVEY, GObject)

/* Returns: (transfer full): the one of @kind for @document */
HecSurvey *hec_survey_obtain (HecDocument *document, const HecSurveyKind *kind);

/* Starts the work if need be. Returns: (transfer none) (nullable): the result, if it is ready */
gpointer hec_survey_get (HecSurvey *self);
gboolean hec_survey_is_working (HecSurvey *self);
