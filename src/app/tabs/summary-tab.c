#include "config.h"

#include "analysis/summary/capabilities.h"
#include "app/tabs/findings-list.h"
#include "app/tabs/tabs.h"
#include "app/widgets/fact-sheet.h"
#include "app/widgets/table-view.h"

#include <glib/gi18n-lib.h>

struct _HecSummaryTab
{
  HecTab parent_instance;

  GtkContainer *column;
  HecFindingsList *findings;
  GtkFlowBox *sheet;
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

static void
hec_summary_tab_show_result (HecTab *tab, gpointer data)
{
  HecSummaryTab *self = HEC_SUMMARY_TAB (tab);
  const Result *result = data;

  hec_findings_list_refresh (self->findings);
  hec_fact_sheet_fill (self->sheet, result->facts);
  hec_table_view_set_table (self->capabilities, result->capabilities);
}

static void
hec_summary_tab_constructed (GObject *object)
{
  HecSummaryTab *self = HEC_SUMMARY_TAB (object);

  G_OBJECT_CLASS (hec_summary_tab_parent_class)->constructed (object);

  self->findings = hec_findings_list_new (hec_tab_get_document (HEC_TAB (self)));
  self->sheet = hec_fact_sheet_new ();
  gtk_container_add (self->column, GTK_WIDGET (self->findings));
  gtk_container_add (self->column, GTK_WIDGET (self->sheet));

  self->capabilities =
      hec_table_view_new (hec_tab_get_document (HEC_TAB (self)), _ ("Capabilities"));
  hec_table_view_set_placeholder (self->capabilities, _ ("No capabilities are recorded"));
  gtk_container_add (self->capabilities_slot, GTK_WIDGET (self->capabilities));
}

static void
hec_summary_tab_class_init (HecSummaryTabClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  HecTabClass *tab_class = HEC_TAB_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = hec_summary_tab_constructed;
  tab_class->title = _ ("Summary");
  tab_class->compute = hec_summary_tab_compute;
  tab_class->free_result = result_free;
  tab_class->show_result = hec_summary_tab_show_result;

  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/summary-tab.ui");
  gtk_widget_class_bind_template_child (widget_class, HecSummaryTab, column);
  gtk_widget_class_bind_template_child (widget_class, HecSummaryTab, capabilities_slot);
}

static void
hec_summary_tab_init (HecSummaryTab *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
