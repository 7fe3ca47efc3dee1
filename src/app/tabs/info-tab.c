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
  HecFactSheet *sheet;
  HecTableView *environment;
  GtkToggleButton *toggle;
};

G_DEFINE_FINAL_TYPE (HecInfoTab, hec_info_tab, HEC_TYPE_TAB)

static gboolean
list_facts (const HecRequest *request, HecResult *result, GError **error)
{
  result->data = hec_info_facts (hec_request_get_log (request));
  result->free_data = (GDestroyNotify) g_array_unref;
  return TRUE;
}

static void
show_facts (gpointer self, const HecResult *result, const GError *error)
{
  hec_fact_sheet_fill (HEC_INFO_TAB (self)->sheet, result->data);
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

  hec_table_view_set_table (self->environment, table);
  gtk_widget_set_visible (hec_table_view_get_filter_bar (self->environment), shown);
  gtk_stack_set_visible_child_name (self->pages, shown ? "environment" : "facts");
}

static void
hec_info_tab_log_changed (HecTab *tab, HecLogChange change)
{
  if (change != HEC_LOG_GREW)
    gtk_toggle_button_set_active (HEC_INFO_TAB (tab)->toggle, FALSE);
}

static void
hec_info_tab_build (HecTab *tab)
{
  static const HecReport facts = { "facts", .run = list_facts };
  HecInfoTab *self = HEC_INFO_TAB (tab);
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "visible", TRUE,
                                      "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
  gtk_style_context_add_class (gtk_widget_get_style_context (scroller), "summary");
  self->sheet = hec_fact_sheet_new ();
  g_object_set (self->sheet, "margin", 12, NULL);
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
  gtk_box_pack_start (hec_tab_get_controls (tab), GTK_WIDGET (self->toggle), FALSE, FALSE, 0);
  gtk_box_pack_end (hec_tab_get_controls (tab), hec_table_view_get_filter_bar (self->environment),
                    FALSE, FALSE, 0);
  hec_feed_set_report (hec_tab_add_feed (tab, tab, show_facts), &facts, NULL);
  g_signal_connect_object (self->toggle, "toggled", G_CALLBACK (on_toggled), self,
                           G_CONNECT_SWAPPED);
}

static void
hec_info_tab_class_init (HecInfoTabClass *klass)
{
  HecTabClass *tab_class = HEC_TAB_CLASS (klass);

  tab_class->ignores_selection = TRUE;
  tab_class->build = hec_info_tab_build;
  tab_class->log_changed = hec_info_tab_log_changed;
}

static void
hec_info_tab_init (HecInfoTab *self)
{
}
