#include "config.h"

#include "app/tabs/tab-panel.h"

#include "app/tabs/profiles-tab.h"
#include "app/tabs/runtime-tabs.h"
#include "app/tabs/tabs.h"
#include "words/names.h"

static GType (*const tab_types[]) (void) = {
  hec_summary_tab_get_type,  hec_gc_tab_get_type,       hec_threads_tab_get_type,
  hec_spans_tab_get_type,    hec_sparks_tab_get_type,   hec_engines_tab_get_type,
  hec_futures_tab_get_type,  hec_machines_tab_get_type, hec_processes_tab_get_type,
  hec_messages_tab_get_type, hec_counters_tab_get_type, hec_memory_tab_get_type,
  hec_costs_tab_get_type,    hec_events_tab_get_type,   hec_info_tab_get_type,
};

struct _HecTabPanel
{
  GtkNotebook parent_instance;

  HecDocument *document;
  GtkStack *controls;
  gboolean is_made[G_N_ELEMENTS (tab_types)];
};

G_DEFINE_FINAL_TYPE (HecTabPanel, hec_tab_panel, GTK_TYPE_NOTEBOOK)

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

  if (notebook == NULL)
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
add_tab (HecTabPanel *self, GType type, int position)
{
  HecTab *tab = hec_tab_new (type, self->document);

  gtk_container_add (GTK_CONTAINER (self->controls), GTK_WIDGET (hec_tab_get_controls (tab)));
  gtk_notebook_insert_page (GTK_NOTEBOOK (self), GTK_WIDGET (tab),
                            gtk_label_new (HEC_TAB_GET_CLASS (tab)->title), position);
  hec_document_connect (self->document, "log-changed", show_if_applies, tab);
  show_if_applies (tab);
}

static void
add_missing_tabs (HecTabPanel *self)
{
  int position = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (tab_types); i++)
    {
      g_autoptr (GTypeClass) klass = g_type_class_ref (tab_types[i]());

      if (!self->is_made[i] &&
          hec_tab_class_applies (HEC_TAB_CLASS (klass), hec_document_get_log (self->document)))
        {
          self->is_made[i] = TRUE;
          add_tab (self, tab_types[i](), position);
        }
      position += self->is_made[i];
    }
}

/* A tab has nothing to show while jobs are held, and making it would delay the first frame. */
static void
add_tabs_unless_held (HecTabPanel *self)
{
  if (!hec_document_holds_jobs (self->document))
    add_missing_tabs (self);
}

static void
on_switch_page (HecTabPanel *self, GtkWidget *page)
{
  if (!gtk_widget_in_destruction (GTK_WIDGET (self)))
    gtk_stack_set_visible_child (self->controls,
                                 GTK_WIDGET (hec_tab_get_controls (HEC_TAB (page))));
}

GtkWidget *
hec_tab_panel_new (HecDocument *document)
{
  HecTabPanel *self = g_object_new (HEC_TYPE_TAB_PANEL, "visible", TRUE, "show-border", FALSE,
                                    "scrollable", TRUE, NULL);

  self->document = g_object_ref (document);
  hec_document_connect (document, "log-changed", add_tabs_unless_held, self);
  hec_document_connect (document, "jobs-released", add_tabs_unless_held, self);
  return GTK_WIDGET (self);
}

gpointer
hec_tab_panel_show_tab (HecTabPanel *self, GType type)
{
  GtkNotebook *notebook = GTK_NOTEBOOK (self);

  add_missing_tabs (self);
  gtk_widget_show (GTK_WIDGET (self));
  for (int i = 0; i < gtk_notebook_get_n_pages (notebook); i++)
    if (G_OBJECT_TYPE (gtk_notebook_get_nth_page (notebook, i)) == type)
      gtk_notebook_set_current_page (notebook, i);
  return gtk_notebook_get_nth_page (notebook, gtk_notebook_get_current_page (notebook));
}

static void
hec_tab_panel_destroy (GtkWidget *widget)
{
  hec_document_release (&HEC_TAB_PANEL (widget)->document, widget);

  GTK_WIDGET_CLASS (hec_tab_panel_parent_class)->destroy (widget);
}

static void
hec_tab_panel_class_init (HecTabPanelClass *klass)
{
  GTK_WIDGET_CLASS (klass)->destroy = hec_tab_panel_destroy;
}

static void
hec_tab_panel_init (HecTabPanel *self)
{
  GtkWidget *controls = g_object_new (GTK_TYPE_STACK, "visible", TRUE, "hhomogeneous", FALSE, NULL);

  self->controls = GTK_STACK (controls);
  gtk_style_context_add_class (gtk_widget_get_style_context (GTK_WIDGET (self)), "tab-panel");
  gtk_style_context_add_class (gtk_widget_get_style_context (controls), "tab-controls");
  gtk_notebook_set_action_widget (GTK_NOTEBOOK (self), controls, GTK_PACK_END);
  g_signal_connect (self, "switch-page", G_CALLBACK (on_switch_page), NULL);
}
