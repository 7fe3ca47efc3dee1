#include "config.h"

#include "analysis/capabilities.h"
#include "app/table-view.h"
#include "app/tabs.h"

#include <glib/gi18n-lib.h>

struct _HecSummaryTab
{
  HecTab parent_instance;

  GtkContainer *sections;
  GtkContainer *capabilities_slot;
  HecTableView *capabilities;
};

G_DEFINE_FINAL_TYPE (HecSummaryTab, hec_summary_tab, HEC_TYPE_TAB)

typedef struct
{
  GArray *facts;
  HecTable *capabilities;
} Result;

static void
result_free (gpointer data)
{
  Result *result = data;

  g_array_unref (result->facts);
  hec_table_unref (result->capabilities);
  g_free (result);
}

static gpointer
hec_summary_tab_compute (HecLog *log, HecRange range, GCancellable *cancellable)
{
  g_autoptr (HecSummary) summary = hec_summary_new (log, range);
  Result *result = g_new (Result, 1);

  result->facts = hec_summary_facts (summary, log);
  result->capabilities = hec_capabilities_table_new (log, summary);
  return result;
}

static GtkWidget *
label_new (const char *text, const char *style_class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "visible", TRUE, "label", text, "xalign", 0.0,
                                   "yalign", 0.0, NULL);

  gtk_style_context_add_class (gtk_widget_get_style_context (label), style_class);
  return label;
}

static GtkGrid *
add_section (HecSummaryTab *self, const char *title)
{
  GtkGrid *grid =
      g_object_new (GTK_TYPE_GRID, "visible", TRUE, "column-spacing", 12, "row-spacing", 2, NULL);

  gtk_grid_attach (grid, label_new (title, "section-title"), 0, 0, 2, 1);
  gtk_container_add (self->sections, GTK_WIDGET (grid));
  gtk_widget_set_can_focus (gtk_widget_get_parent (GTK_WIDGET (grid)), FALSE);
  return grid;
}

static void
add_fact (GtkGrid *grid, int row, const HecFact *fact)
{
  GtkWidget *value = label_new (fact->value, "numeric");

  g_object_set (value, "selectable", TRUE, "wrap", TRUE, "max-width-chars", 40, NULL);
  gtk_grid_attach (grid, label_new (fact->name, "dim-label"), 0, row, 1, 1);
  gtk_grid_attach (grid, value, 1, row, 1, 1);
}

static void
hec_summary_tab_show_result (HecTab *tab, gpointer data)
{
  HecSummaryTab *self = HEC_SUMMARY_TAB (tab);
  const Result *result = data;
  const char *section = NULL;
  GtkGrid *grid = NULL;
  int row = 0;

  g_autoptr (GList) old = gtk_container_get_children (self->sections);
  for (GList *l = old; l != NULL; l = l->next)
    gtk_widget_destroy (l->data);

  for (guint i = 0; i < result->facts->len; i++)
    {
      const HecFact *fact = &g_array_index (result->facts, HecFact, i);

      if (grid == NULL || fact->section != section)
        {
          section = fact->section;
          grid = add_section (self, section);
          row = 0;
        }
      add_fact (grid, ++row, fact);
    }
  hec_table_view_set_table (self->capabilities, result->capabilities);
}

static void
hec_summary_tab_constructed (GObject *object)
{
  HecSummaryTab *self = HEC_SUMMARY_TAB (object);

  G_OBJECT_CLASS (hec_summary_tab_parent_class)->constructed (object);

  self->capabilities =
      hec_table_view_new (hec_tab_get_document (HEC_TAB (self)), _("Capabilities"));
  hec_table_view_set_placeholder (self->capabilities, _("No capabilities are recorded"));
  gtk_container_add (self->capabilities_slot, GTK_WIDGET (self->capabilities));
}

static void
hec_summary_tab_class_init (HecSummaryTabClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  HecTabClass *tab_class = HEC_TAB_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = hec_summary_tab_constructed;
  tab_class->title = _("Summary");
  tab_class->compute = hec_summary_tab_compute;
  tab_class->free_result = result_free;
  tab_class->show_result = hec_summary_tab_show_result;

  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/summary-tab.ui");
  gtk_widget_class_bind_template_child (widget_class, HecSummaryTab, sections);
  gtk_widget_class_bind_template_child (widget_class, HecSummaryTab, capabilities_slot);
}

static void
hec_summary_tab_init (HecSummaryTab *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
