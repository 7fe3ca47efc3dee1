#include "config.h"

#include "app/tabs/report-tab.h"

#include "app/tabs/report-chooser.h"
#include "app/widgets/labels.h"

#include <glib/gi18n-lib.h>

/* A pane is first shared out by its children's least widths. */
#define MIN_TABLE_WIDTH 190
#define MAX_WARNING_CHARS 1000

typedef struct
{
  HecReportChooser *chooser;
  GtkLabel *caption;
  GtkLabel *no_picture;
  GtkLabel *warnings;
  GtkPaned *panes;
  HecTableView *view;

  HecFeed *feed;
  const HecReport *report;
} HecReportTabPrivate;

G_DEFINE_TYPE_WITH_PRIVATE (HecReportTab, hec_report_tab, HEC_TYPE_TAB)

static void
show_caption (HecReportTabPrivate *priv, const char *text)
{
  g_autofree char *line = g_strdelimit (g_strdup (text != NULL ? text : ""), "\n", ' ');

  gtk_label_set_text (priv->caption, line);
  gtk_widget_set_tooltip_text (GTK_WIDGET (priv->caption), text);
}

/* @result may be %NULL. */
static void
show_warnings (HecReportTabPrivate *priv, const HecResult *result)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; result != NULL && i < result->warnings->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " " : "", (char *) result->warnings->pdata[i]);
  hec_shorten (text, 0, MAX_WARNING_CHARS);
  hec_label_show_text (priv->warnings, text->len > 0 ? text->str : NULL);
  gtk_widget_set_tooltip_text (GTK_WIDGET (priv->warnings), text->str);
}

static void
show_result (gpointer self, const HecResult *result, const GError *error)
{
  HecReportTabPrivate *priv = hec_report_tab_get_instance_private (self);
  const HecReportTabClass *klass = HEC_REPORT_TAB_GET_CLASS (self);

  if (result != NULL && result->not_recorded != NULL &&
      hec_report_chooser_skip_view (priv->chooser))
    return;

  show_warnings (priv, result);
  if (result == NULL || result->not_recorded != NULL)
    {
      show_caption (priv, NULL);
      hec_table_view_show_message (priv->view,
                                   result != NULL ? result->not_recorded : error->message);
    }
  else
    {
      show_caption (priv, result->caption);
      hec_table_view_set_placeholder (priv->view, result->if_empty);
      hec_table_view_set_table (priv->view, result->table);
    }
  if (result != NULL && klass->result_shown != NULL)
    klass->result_shown (self, priv->report, result);
}

static void
ask (HecReportTab *self)
{
  HecReportTabPrivate *priv = hec_report_tab_get_instance_private (self);
  HecReportValue values[HEC_MAX_REPORT_OPTIONS];

  priv->report = hec_report_chooser_get (priv->chooser, values);
  hec_tab_kind_imply (hec_tab_get_kind (HEC_TAB (self)), priv->report, values);
  hec_feed_set_report (priv->feed, priv->report, values);
}

static void
hec_report_tab_log_changed (HecTab *tab, HecLogChange change)
{
  HecReportTabPrivate *priv = hec_report_tab_get_instance_private (HEC_REPORT_TAB (tab));

  /* Another log's rows would lead nowhere. A log that has only grown keeps its own meanwhile. */
  if (change != HEC_LOG_GREW)
    {
      show_caption (priv, NULL);
      show_warnings (priv, NULL);
      hec_table_view_show_message (priv->view, _ ("Reading…"));
    }
  hec_report_chooser_set_log (priv->chooser, hec_document_get_log (hec_tab_get_document (tab)),
                              change == HEC_LOG_OPENED);
}

static void
hec_report_tab_build (HecTab *tab)
{
  HecReportTabPrivate *priv = hec_report_tab_get_instance_private (HEC_REPORT_TAB (tab));
  const HecTabKind *kind = hec_tab_get_kind (tab);
  GtkBox *controls = hec_tab_get_controls (tab);
  GtkSpinner *spinner = g_object_new (GTK_TYPE_SPINNER, "visible", TRUE, NULL);

  priv->chooser = hec_report_chooser_new (kind);
  priv->caption = hec_label_new ("", "dim-label");
  priv->no_picture = hec_label_new ("", "dim-label");
  priv->warnings = hec_label_new ("", "tab-warning");
  priv->view = hec_table_view_new (hec_tab_get_document (tab), _ (kind->title));
  priv->panes = g_object_new (GTK_TYPE_PANED, "visible", TRUE, NULL);
  priv->feed = hec_tab_add_feed (tab, tab, show_result);
  hec_feed_set_spinner (priv->feed, spinner);

  g_object_set (priv->caption, "ellipsize", PANGO_ELLIPSIZE_END, "yalign", 0.5, NULL);
  gtk_widget_set_size_request (GTK_WIDGET (priv->view), MIN_TABLE_WIDTH, -1);
  gtk_box_pack_start (controls, GTK_WIDGET (priv->chooser), FALSE, FALSE, 0);
  gtk_box_pack_start (controls, GTK_WIDGET (priv->caption), TRUE, TRUE, 0);
  g_object_set (priv->no_picture, "ellipsize", PANGO_ELLIPSIZE_END, "yalign", 0.5, "visible", FALSE,
                NULL);
  gtk_box_pack_start (controls, GTK_WIDGET (priv->no_picture), FALSE, FALSE, 0);
  gtk_box_pack_start (controls, GTK_WIDGET (spinner), FALSE, FALSE, 0);
  gtk_box_pack_end (controls, hec_table_view_get_filter_bar (priv->view), FALSE, FALSE, 0);
  gtk_paned_pack1 (priv->panes, GTK_WIDGET (priv->view), TRUE, FALSE);
  gtk_label_set_ellipsize (priv->warnings, PANGO_ELLIPSIZE_END);
  hec_container_add (tab, priv->warnings);
  gtk_box_pack_start (GTK_BOX (tab), GTK_WIDGET (priv->panes), TRUE, TRUE, 0);
  g_signal_connect_swapped (priv->chooser, "changed", G_CALLBACK (ask), tab);
}

HecTableView *
hec_report_tab_get_view (HecReportTab *self)
{
  HecReportTabPrivate *priv = hec_report_tab_get_instance_private (self);
  return priv->view;
}

void
hec_report_tab_add_picture (HecReportTab *self, GtkWidget *picture, gboolean leads)
{
  HecReportTabPrivate *priv = hec_report_tab_get_instance_private (self);
  g_autoptr (GtkWidget) table = GTK_WIDGET (g_object_ref (priv->view));

  if (leads)
    {
      gtk_container_remove (GTK_CONTAINER (priv->panes), table);
      gtk_paned_pack1 (priv->panes, picture, TRUE, FALSE);
    }
  gtk_paned_pack2 (priv->panes, leads ? table : picture, leads, FALSE);
}

void
hec_report_tab_withhold_picture (HecReportTab *self, const char *why)
{
  HecReportTabPrivate *priv = hec_report_tab_get_instance_private (self);

  gtk_widget_set_visible (gtk_paned_get_child2 (priv->panes), why == NULL);
  hec_label_show_text (priv->no_picture, why);
}

GtkWidget *
hec_report_tab_add_button (HecReportTab *self,
                           const char *icon,
                           const char *name,
                           const char *action)
{
  GtkWidget *button = hec_icon_button_new (icon, name);

  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  gtk_container_add (GTK_CONTAINER (hec_tab_get_controls (HEC_TAB (self))), button);
  return button;
}

static void
hec_report_tab_class_init (HecReportTabClass *klass)
{
  HEC_TAB_CLASS (klass)->build = hec_report_tab_build;
  HEC_TAB_CLASS (klass)->log_changed = hec_report_tab_log_changed;
}

static void
hec_report_tab_init (HecReportTab *self)
{
}
