/* The threads, with a button that pins those that are selected. */
#include "config.h"

#include "app/tabs/tabs.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

struct _HecThreadsTab
{
  HecReportTab parent_instance;

  GtkWidget *pin_button;
};

G_DEFINE_FINAL_TYPE (HecThreadsTab, hec_threads_tab, HEC_TYPE_REPORT_TAB)

static void
hec_threads_tab_log_changed (HecTab *tab, HecLogChange change)
{
  HEC_TAB_CLASS (hec_threads_tab_parent_class)->log_changed (tab, change);
  gtk_widget_set_tooltip_text (
      HEC_THREADS_TAB (tab)->pin_button,
      hec_word (hec_document_get_log (hec_tab_get_document (tab)),
                N_ ("Give the picked thread a lane of its own, or take it away (T)")));
}

static void
hec_threads_tab_build (HecTab *tab)
{
  HEC_TAB_CLASS (hec_threads_tab_parent_class)->build (tab);
  HEC_THREADS_TAB (tab)->pin_button = hec_report_tab_add_button (
      HEC_REPORT_TAB (tab), "view-pin-symbolic", _ ("Pin or unpin the thread"), "win.pin-thread");
}

static void
hec_threads_tab_class_init (HecThreadsTabClass *klass)
{
  HEC_TAB_CLASS (klass)->build = hec_threads_tab_build;
  HEC_TAB_CLASS (klass)->log_changed = hec_threads_tab_log_changed;
}

static void
hec_threads_tab_init (HecThreadsTab *self)
{
}
