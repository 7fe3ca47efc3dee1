#include "config.h"

#include "analysis/threads/threads.h"
#include "app/tabs/tabs.h"

#include <glib/gi18n-lib.h>

enum
{
  BY_LABEL = 1 << 0,
  WITH_SYSTEM = 1 << 1,
};

struct _HecThreadsTab
{
  HecSurveyTab parent_instance;
};

G_DEFINE_FINAL_TYPE (HecThreadsTab, hec_threads_tab, HEC_TYPE_SURVEY_TAB)

static gboolean
hec_threads_tab_applies (const HecLog *log)
{
  return hec_log_records (log, HEC_CLASS_SCHEDULER);
}

static HecTable *
hec_threads_tab_tabulate (
    gpointer whole, HecRange range, guint choices, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecThreads) threads = hec_threads_narrow (whole, range, monitor, error);
  gboolean with_system = (choices & WITH_SYSTEM) != 0;

  if (threads == NULL)
    return NULL;
  return choices & BY_LABEL ? hec_threads_by_label_table_new (threads, with_system)
                            : hec_threads_table_new (threads, with_system);
}

static GtkWidget *
add_control (HecTab *tab, GtkWidget *control, const char *tooltip)
{
  gtk_widget_set_tooltip_text (control, tooltip);
  gtk_widget_set_valign (control, GTK_ALIGN_CENTER);
  gtk_widget_show (control);
  gtk_container_add (hec_tab_get_controls (tab), control);
  return control;
}

static void
hec_threads_tab_constructed (GObject *object)
{
  HecSurveyTab *self = HEC_SURVEY_TAB (object);
  HecTab *tab = HEC_TAB (object);
  GtkWidget *pin = gtk_button_new_from_icon_name ("view-pin-symbolic", GTK_ICON_SIZE_BUTTON);

  G_OBJECT_CLASS (hec_threads_tab_parent_class)->constructed (object);

  hec_table_view_set_placeholder (hec_survey_tab_get_view (self),
                                  _ ("No thread is alive in the selection"));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (pin), "win.pin-thread");
  atk_object_set_name (gtk_widget_get_accessible (pin), _ ("Pin or unpin the thread"));
  add_control (tab, pin, _ ("Give the picked thread a lane of its own, or take it away (T)"));
  hec_survey_tab_add_choice (self,
                             add_control (tab, gtk_check_button_new_with_label (_ ("By label")),
                                          _ ("Add up the threads that share a label")),
                             BY_LABEL);
  hec_survey_tab_add_choice (self,
                             add_control (tab, gtk_check_button_new_with_label (_ ("System")),
                                          _ ("List the runtime’s own threads too")),
                             WITH_SYSTEM);
}

static void
hec_threads_tab_class_init (HecThreadsTabClass *klass)
{
  HecSurveyTabClass *survey_class = HEC_SURVEY_TAB_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = hec_threads_tab_constructed;
  HEC_TAB_CLASS (klass)->title = _ ("Threads");
  HEC_TAB_CLASS (klass)->applies = hec_threads_tab_applies;
  survey_class->kind = &hec_survey_threads;
  survey_class->ref = (GBoxedCopyFunc) hec_threads_ref;
  survey_class->tabulate = hec_threads_tab_tabulate;
}

static void
hec_threads_tab_init (HecThreadsTab *self)
{
}
