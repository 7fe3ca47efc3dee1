#include "config.h"

#include "app/tabs/runtime-tabs.h"

#include "analysis/runtimes/reports.h"
#include "app/tabs/survey-tab.h"
#include "render/lanes/lanes.h"

#include <glib/gi18n-lib.h>

static gpointer
compute_annotations (HecLog *log, HecMonitor *monitor, GError **error)
{
  return hec_annotations_new (log, monitor, error);
}

static const HecSurveyKind annotations_kind = { "hec-annotations", compute_annotations,
                                                (GDestroyNotify) hec_annotations_unref };

static void
show_lanes (HecSurvey *survey, HecDocument *document)
{
  const HecLog *log = hec_document_get_log (document);
  HecAnnotations *annotations =
      log != NULL && hec_log_has_annotations (log) ? hec_survey_get (survey) : NULL;

  if (annotations != NULL)
    {
      hec_timeline_set_annotations (hec_document_get_timeline (document), annotations);
      hec_document_lanes_changed (document);
    }
}

void
hec_runtime_lanes_install (HecDocument *document, GObject *owner)
{
  HecSurvey *survey = hec_survey_obtain (document, &annotations_kind);

  g_object_set_data_full (owner, annotations_kind.name, survey, g_object_unref);
  g_signal_connect (survey, "changed", G_CALLBACK (show_lanes), document);
  show_lanes (survey, document);
}

static void
report_tab_class_init (HecSurveyTabClass *klass, const HecReport *report)
{
  HEC_TAB_CLASS (klass)->title = _ (report->title);
  klass->kind = &annotations_kind;
  klass->ref = (GBoxedCopyFunc) hec_annotations_ref;
}

/* A tab's title and functions belong to its class, so each report has one. */
#define DEFINE_REPORT_TAB(Type, name)                                                              \
  typedef HecSurveyTab Type;                                                                       \
  typedef HecSurveyTabClass Type##Class;                                                           \
  G_DEFINE_FINAL_TYPE (Type, hec_##name##_tab, HEC_TYPE_SURVEY_TAB)                                \
  static gboolean name##_applies (const HecLog *log)                                               \
  {                                                                                                \
    return hec_report_applies (hec_report_find (#name), log);                                      \
  }                                                                                                \
  static HecTable *name##_tabulate (gpointer whole, HecRange range, guint choices,                 \
                                    HecMonitor *monitor, GError **error)                           \
  {                                                                                                \
    return hec_report_table_new (hec_report_find (#name), whole, range);                           \
  }                                                                                                \
  static void hec_##name##_tab_class_init (HecSurveyTabClass *klass)                               \
  {                                                                                                \
    report_tab_class_init (klass, hec_report_find (#name));                                        \
    HEC_TAB_CLASS (klass)->applies = name##_applies;                                               \
    klass->tabulate = name##_tabulate;                                                             \
  }                                                                                                \
  static void hec_##name##_tab_init (HecSurveyTab *self) {}

DEFINE_REPORT_TAB (HecEnginesTab, engines)
DEFINE_REPORT_TAB (HecFuturesTab, futures)
DEFINE_REPORT_TAB (HecMachinesTab, machines)
DEFINE_REPORT_TAB (HecProcessesTab, processes)
DEFINE_REPORT_TAB (HecMessagesTab, messages)
DEFINE_REPORT_TAB (HecCountersTab, counters)
