/* The Profile tab, which has a flame graph beside the table of cost centres. */
#include "config.h"

#include "app/tabs/tabs.h"
#include "app/widgets/flame-area.h"

#include <glib/gi18n-lib.h>

struct _HecCostsTab
{
  HecReportTab parent_instance;

  GtkWidget *picture;
  HecFlameArea *flame;
  GtkWidget *export_button;
};

G_DEFINE_FINAL_TYPE (HecCostsTab, hec_costs_tab, HEC_TYPE_REPORT_TAB)

gboolean
hec_costs_tab_export (HecCostsTab *self, const char *path, GError **error)
{
  HecDocument *document = hec_tab_get_document (HEC_TAB (self));
  HecRange range = hec_tab_get_range (HEC_TAB (self));
  HecExportOptions options = {
    .width = MAX (hec_document_get_width (document), HEC_EXPORT_MIN_WIDTH),
    .scale = gtk_widget_get_scale_factor (GTK_WIDGET (self)),
    .range = hec_range_length (range) > 0 ? range : hec_document_get_log (document)->range,
    .theme = hec_timeline_get_theme (hec_document_get_timeline (document)),
  };

  return hec_flame_export (hec_flame_area_get_flame (self->flame), hec_document_get_log (document),
                           path, &options, error);
}

static void
on_row_activated (HecCostsTab *self, guint64 row, HecTableRows *rows)
{
  if (gtk_widget_get_visible (self->picture))
    hec_flame_area_highlight (
        self->flame, (gint) hec_costs_table_get_centre (hec_table_rows_get_table (rows), row));
}

static void
show_picture (HecCostsTab *self, gboolean shown)
{
  gtk_widget_set_visible (self->picture, shown);
  gtk_widget_set_visible (self->export_button, shown);
}

static void
hec_costs_tab_result_shown (HecReportTab *tab, const HecReport *report, const HecResult *result)
{
  HecCostsTab *self = HEC_COSTS_TAB (tab);
  HecCosts *costs =
      report == &hec_report_costs && result->not_recorded == NULL ? result->data : NULL;

  if (costs != NULL)
    hec_flame_area_set_costs (self->flame, costs);
  show_picture (self, costs != NULL);
}

static void
hec_costs_tab_log_changed (HecTab *tab, HecLogChange change)
{
  HEC_TAB_CLASS (hec_costs_tab_parent_class)->log_changed (tab, change);
  if (change != HEC_LOG_GREW)
    show_picture (HEC_COSTS_TAB (tab), FALSE);
}

static void
hec_costs_tab_build (HecTab *tab)
{
  HecCostsTab *self = HEC_COSTS_TAB (tab);
  HecReportTab *base = HEC_REPORT_TAB (tab);

  HEC_TAB_CLASS (hec_costs_tab_parent_class)->build (tab);

  self->picture = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  self->flame = hec_flame_area_new (hec_tab_get_document (tab));
  self->export_button = hec_report_tab_add_button (
      base, "document-save-symbolic", _ ("Export the flame graph"), "win.export-flame");
  gtk_box_pack_start (GTK_BOX (self->picture), GTK_WIDGET (self->flame), TRUE, TRUE, 0);
  gtk_container_add (GTK_CONTAINER (self->picture), hec_flame_area_get_scrollbar (self->flame));
  hec_report_tab_add_picture (base, self->picture, TRUE);
  g_signal_connect_swapped (hec_table_view_get_rows (hec_report_tab_get_view (base)),
                            "row-activated", G_CALLBACK (on_row_activated), self);
}

static void
hec_costs_tab_class_init (HecCostsTabClass *klass)
{
  HEC_TAB_CLASS (klass)->build = hec_costs_tab_build;
  HEC_TAB_CLASS (klass)->log_changed = hec_costs_tab_log_changed;
  HEC_REPORT_TAB_CLASS (klass)->result_shown = hec_costs_tab_result_shown;
}

static void
hec_costs_tab_init (HecCostsTab *self)
{
}
