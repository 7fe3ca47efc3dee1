#include "config.h"

#include "app/tabs/tab-panel.h"

#include "analysis/names.h"
#include "app/profiles/profiles-tab.h"
#include "app/tabs/runtime-tabs.h"
#include "app/tabs/tabs.h"
#include "app/threads/tabs.h"

static GType (*const tab_types[]) (void) = {
  hec_summary_tab_get_type,  hec_gc_tab_get_type,       hec_threads_tab_get_type,
  hec_spans_tab_get_type,    hec_sparks_tab_get_type,   hec_engines_tab_get_type,
  hec_futures_tab_get_type,  hec_machines_tab_get_type, hec_processes_tab_get_type,
  hec_messages_tab_get_type, hec_counters_tab_get_type, hec_memory_tab_get_type,
  hec_costs_tab_get_type,    hec_events_tab_get_type,   hec_info_tab_get_type,
};

static void
reword_tooltip (GtkWidget *control, gpointer log)
{
  if (g_object_get_data (G_OBJECT (control), "usual-tooltip") == NULL)
    g_object_set_data_full (G_OBJECT (control), "usual-tooltip",
                            gtk_widget_get_tooltip_text (control), g_free);

  const char *usual = g_object_get_data (G_OBJECT (control), "usual-tooltip");
  if (usual != NULL)
    gtk_widget_set_tooltip_text (control, hec_reword (log, usual));
}

static void
use_runtime_words (HecTab *tab)
{
  HecLog *log = hec_document_get_log (hec_tab_get_document (tab));
  GtkNotebook *notebook = GTK_NOTEBOOK (gtk_widget_get_parent (GTK_WIDGET (tab)));

  if (log == NULL || notebook == NULL)
    return;
  gtk_label_set_text (GTK_LABEL (gtk_notebook_get_tab_label (notebook, GTK_WIDGET (tab))),
                      hec_reword (log, HEC_TAB_GET_CLASS (tab)->title));
  gtk_container_foreach (hec_tab_get_controls (tab), reword_tooltip, log);
}

static void
show_if_applies (HecTab *tab)
{
  const HecLog *log = hec_document_get_log (hec_tab_get_document (tab));

  gtk_widget_set_visible (GTK_WIDGET (tab), hec_tab_applies (tab, log));
  use_runtime_words (tab);
}

static void
on_switch_page (GtkNotebook *notebook, GtkWidget *page, guint index, GtkStack *controls)
{
  if (!gtk_widget_in_destruction (GTK_WIDGET (notebook)))
    gtk_stack_set_visible_child (controls, GTK_WIDGET (hec_tab_get_controls (HEC_TAB (page))));
}

GtkWidget *
hec_tab_panel_new (HecDocument *document)
{
  GtkNotebook *notebook = g_object_new (GTK_TYPE_NOTEBOOK, "visible", TRUE, "show-border", FALSE,
                                        "scrollable", TRUE, NULL);
  GtkWidget *controls = g_object_new (GTK_TYPE_STACK, "visible", TRUE, "hhomogeneous", FALSE, NULL);

  gtk_style_context_add_class (gtk_widget_get_style_context (GTK_WIDGET (notebook)), "tab-panel");
  gtk_style_context_add_class (gtk_widget_get_style_context (controls), "tab-controls");
  gtk_notebook_set_action_widget (notebook, controls, GTK_PACK_END);
  g_signal_connect_object (notebook, "switch-page", G_CALLBACK (on_switch_page), controls, 0);

  for (gsize i = 0; i < G_N_ELEMENTS (tab_types); i++)
    {
      HecTab *tab = hec_tab_new (tab_types[i](), document);

      gtk_container_add (GTK_CONTAINER (controls), GTK_WIDGET (hec_tab_get_controls (tab)));
      gtk_notebook_append_page (notebook, GTK_WIDGET (tab),
                                gtk_label_new (HEC_TAB_GET_CLASS (tab)->title));
      hec_document_connect (document, "log-changed", show_if_applies, tab);
      show_if_applies (tab);
    }
  return GTK_WIDGET (notebook);
}
