#include "config.h"

#include "analysis/summary/info.h"
#include "app/tabs/tabs.h"
#include "app/widgets/fact-sheet.h"
#include "app/widgets/table-view.h"

#include <glib/gi18n-lib.h>

struct _HecInfoTab
{
  HecTab parent_instance;

  GtkStack *pages;
  GtkFlowBox *sheet;
  HecTableView *environment;
  GtkToggleButton *toggle;
  HecTimeline *shown_for; /* For comparison only. A log that merely grows keeps its timeline. */
};

G_DEFINE_FINAL_TYPE (HecInfoTab, hec_info_tab, HEC_TYPE_TAB)

static gpointer
hec_info_tab_compute (HecLog *log, HecRange range, GCancellable *cancellable)
{
  return hec_info_facts (log);
}

static void
hec_info_tab_show_result (HecTab *tab, gpointer facts)
{
  hec_fact_sheet_fill (HEC_INFO_TAB (tab)->sheet, facts);
}

/* Until it is asked for, no widget holds the environment. */
static void
on_toggled (HecInfoTab *self)
{
  HecDocument *document = hec_tab_get_document (HEC_TAB (self));
  gboolean shown = gtk_toggle_button_get_active (self->toggle);
  g_autoptr (GArray) variables =
      shown ? hec_environment_facts (hec_document_get_log (document)) : hec_facts_new ();
  g_autoptr (HecTable) table = hec_facts_table_new (variables);

  self->shown_for = hec_document_get_timeline (document);
  hec_table_view_set_table (self->environment, table);
  gtk_widget_set_visible (hec_table_view_get_filter_bar (self->environment), shown);
  gtk_stack_set_visible_child_name (self->pages, shown ? "environment" : "facts");
}

static void
hec_info_tab_log_changed (HecTab *tab)
{
  HecInfoTab *self = HEC_INFO_TAB (tab);

  if (self->shown_for != hec_document_get_timeline (hec_tab_get_document (tab)))
    gtk_toggle_button_set_active (self->toggle, FALSE);
}

static void
hec_info_tab_constructed (GObject *object)
{
  HecInfoTab *self = HEC_INFO_TAB (object);
  HecTab *tab = HEC_TAB (object);

  G_OBJECT_CLASS (hec_info_tab_parent_class)->constructed (object);

  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "visible", TRUE,
                                      "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
  gtk_style_context_add_class (gtk_widget_get_style_context (scroller), "summary");
  self->sheet = hec_fact_sheet_new ();
  gtk_container_add (GTK_CONTAINER (scroller), GTK_WIDGET (self->sheet));

  self->environment = hec_table_view_new (hec_tab_get_document (tab), _ ("Environment"));
  hec_table_view_set_placeholder (self->environment, _ ("The environment was not recorded"));
  self->pages = g_object_new (GTK_TYPE_STACK, "visible", TRUE, NULL);
  gtk_stack_add_named (self->pages, scroller, "facts");
  gtk_stack_add_named (self->pages, GTK_WIDGET (self->environment), "environment");
  gtk_box_pack_start (GTK_BOX (self), GTK_WIDGET (self->pages), TRUE, TRUE, 0);

  self->toggle = g_object_new (
      GTK_TYPE_TOGGLE_BUTTON, "visible", TRUE, "label", _ ("Show Environment"), "tooltip-text",
      _ ("The environment can hold secrets"), "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_hide (hec_table_view_get_filter_bar (self->environment));
  gtk_container_add (hec_tab_get_controls (tab), hec_table_view_get_filter_bar (self->environment));
  gtk_container_add (hec_tab_get_controls (tab), GTK_WIDGET (self->toggle));
  g_signal_connect_object (self->toggle, "toggled", G_CALLBACK (on_toggled), self,
                           G_CONNECT_SWAPPED);
}

static void
hec_info_tab_class_init (HecInfoTabClass *klass)
{
  HecTabClass *tab_class = HEC_TAB_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = hec_info_tab_constructed;
  tab_class->title = _ ("Info");
  tab_class->log_changed = hec_info_tab_log_changed;
  tab_class->compute = hec_info_tab_compute;
  tab_class->free_result = (GDestroyNotify) g_array_unref;
  tab_class->show_result = hec_info_tab_show_result;
}

static void
hec_info_tab_init (HecInfoTab *self)
{
}
