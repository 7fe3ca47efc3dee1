/* The losses, the findings, the figures of `+RTS -s` and each capability's time, in that order.
 * Each has a feed of its own, so that the figures need not wait for the log to be replayed. */
#include "config.h"

#include "analysis/summary/capabilities.h"
#include "app/tabs/findings-list.h"
#include "app/tabs/losses-panel.h"
#include "app/tabs/tabs.h"
#include "app/widgets/fact-sheet.h"
#include "app/widgets/labels.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

#define MAX_CAPABILITY_ROWS 16

struct _HecSummaryTab
{
  HecTab parent_instance;

  HecLossesPanel *losses;
  HecFactSheet *sheet;
  HecTableView *capabilities;
};

G_DEFINE_FINAL_TYPE (HecSummaryTab, hec_summary_tab, HEC_TYPE_TAB)

/* The table is that of the capabilities, and the data is the facts that the bar does not show. */
static gboolean
list_figures (const HecRequest *request, HecResult *result, GError **error)
{
  HecLog *log = hec_request_get_log (request);
  g_autoptr (HecSummary) summary = hec_summary_new (log, request->range);
  GArray *facts = hec_summary_facts (summary, log);

  for (guint i = facts->len; i > 0; i--)
    if (g_array_index (facts, HecFact, i - 1).in_losses)
      g_array_remove_index (facts, i - 1);

  result->table = hec_capabilities_table_new (log, summary);
  result->data = facts;
  result->free_data = (GDestroyNotify) g_array_unref;
  return TRUE;
}

static void
show_figures (gpointer owner, const HecResult *result, const GError *error)
{
  HecSummaryTab *self = owner;

  hec_fact_sheet_fill (self->sheet, result->data);
  hec_table_view_set_table (self->capabilities, result->table);
}

static void
show_losses (gpointer self, const HecResult *result, const GError *error)
{
  hec_losses_panel_show (HEC_SUMMARY_TAB (self)->losses, result != NULL ? result->data : NULL,
                         result != NULL ? result->not_recorded : error->message);
}

static void
hec_summary_tab_log_changed (HecTab *tab, HecLogChange change)
{
  HecSummaryTab *self = HEC_SUMMARY_TAB (tab);
  const HecLog *log = hec_document_get_log (hec_tab_get_document (tab));
  gboolean has_capabilities = hec_report_applies_to (&hec_report_losses, log);

  gtk_widget_set_visible (GTK_WIDGET (self->sheet),
                          log->format != HEC_FORMAT_HP && log->format != HEC_FORMAT_PROF);
  gtk_widget_set_visible (GTK_WIDGET (self->losses), has_capabilities);
  gtk_widget_set_visible (GTK_WIDGET (self->capabilities), has_capabilities);
  if (change != HEC_LOG_GREW)
    hec_losses_panel_show (self->losses, NULL, _ ("Accounting for the time…"));
}

static void
hec_summary_tab_build (HecTab *tab)
{
  static const HecReport figures = { "figures", .run = list_figures };
  HecSummaryTab *self = HEC_SUMMARY_TAB (tab);
  HecDocument *document = hec_tab_get_document (tab);
  GtkBox *column = hec_box_new (GTK_ORIENTATION_VERTICAL, 12);
  GtkSpinner *spinner = g_object_new (GTK_TYPE_SPINNER, "visible", TRUE, "halign", GTK_ALIGN_END,
                                      "valign", GTK_ALIGN_START, "margin", 8, NULL);
  GtkOverlay *overlay = g_object_new (GTK_TYPE_OVERLAY, "visible", TRUE, "child", column, NULL);
  GtkBox *figures_row = hec_box_new (GTK_ORIENTATION_HORIZONTAL, 24);
  GtkWidget *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "visible", TRUE, "hscrollbar-policy",
                    GTK_POLICY_NEVER, "overlay-scrolling", FALSE, "child", overlay, NULL);

  self->losses = hec_losses_panel_new (document);
  self->sheet = hec_fact_sheet_new ();
  self->capabilities = hec_table_view_new (document, _ ("Capabilities"));
  hec_table_view_fit_height (self->capabilities, MAX_CAPABILITY_ROWS);

  gtk_overlay_add_overlay (overlay, GTK_WIDGET (spinner));
  hec_widget_add_class (scroller, "summary");
  hec_widget_add_class (column, "summary-column");
  hec_container_add (column, self->losses);
  hec_container_add (column, hec_findings_list_new (tab, spinner));
  hec_container_add (column, figures_row);
  gtk_box_pack_start (figures_row, GTK_WIDGET (self->sheet), TRUE, TRUE, 0);
  hec_container_add (figures_row, self->capabilities);
  gtk_box_pack_start (GTK_BOX (self), scroller, TRUE, TRUE, 0);

  hec_feed_set_report (hec_tab_add_feed (tab, tab, show_figures), &figures, NULL);
  hec_feed_set_report (hec_tab_add_feed (tab, self->losses, show_losses), &hec_report_losses, NULL);
}

static void
hec_summary_tab_class_init (HecSummaryTabClass *klass)
{
  HEC_TAB_CLASS (klass)->build = hec_summary_tab_build;
  HEC_TAB_CLASS (klass)->log_changed = hec_summary_tab_log_changed;
}

static void
hec_summary_tab_init (HecSummaryTab *self)
{
}
