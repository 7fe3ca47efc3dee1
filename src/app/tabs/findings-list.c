#include "config.h"

#include "app/tabs/findings-list.h"

#include "app/widgets/labels.h"

#include <glib/gi18n-lib.h>

struct _HecFindingsList
{
  GtkBox parent_instance;

  GtkLabel *scope; /* It is shown while the findings cover something else than their tab does. */
  GtkListBox *rows;
  GtkSizeGroup *titles;
  GtkLabel *status;
  GtkLabel *checks;

  HecTab *tab;
  HecDocument *document;
  HecFeed *feed;
  HecRange range;
  GArray *findings; /* HecFinding, one for each row; nullable. */
};

G_DEFINE_FINAL_TYPE (HecFindingsList, hec_findings_list, GTK_TYPE_BOX)

static HecFindingsList *
get_list (GtkListBoxRow *row)
{
  return HEC_FINDINGS_LIST (gtk_widget_get_ancestor (GTK_WIDGET (row), HEC_TYPE_FINDINGS_LIST));
}

static const HecFinding *
get_finding (GtkListBoxRow *row)
{
  return &g_array_index (get_list (row)->findings, HecFinding, gtk_list_box_row_get_index (row));
}

static void
show_evidence (GtkListBoxRow *row)
{
  hec_document_show_finding (get_list (row)->document, get_finding (row), row);
}

static void
on_row_activated (GtkListBox *rows, GtkListBoxRow *row, gpointer unused)
{
  show_evidence (row);
}

static void
copy_finding (GtkListBoxRow *row)
{
  const HecFinding *finding = get_finding (row);
  g_autofree char *text =
      g_strdup_printf ("%s\n%s\n→ %s\n", finding->title, finding->message, finding->advice);

  gtk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (row), GDK_SELECTION_CLIPBOARD),
                          text, -1);
  hec_document_notify (get_list (row)->document, _ ("The finding was copied"));
}

static GtkBox *
heading_new (const HecFinding *finding)
{
  GtkBox *box = hec_box_new (GTK_ORIENTATION_VERTICAL, 0);

  hec_container_add (box, hec_label_new (finding->title, "section-title"));
  if (finding->lost == HEC_NONE)
    return box;

  g_autofree char *text =
      g_strdup_printf (_ ("costs about %s"), hec_format_duration (finding->lost).text);
  GtkLabel *cost = hec_label_new (text, "dim-label");

  gtk_widget_set_tooltip_text (GTK_WIDGET (cost),
                               _ ("An estimate of what a fix would save. For spans, it is the sum "
                                  "of their delays, which can be longer than the run."));
  hec_container_add (box, cost);
  return box;
}

static GtkBox *
buttons_new (GtkWidget *row)
{
  GtkBox *box = hec_box_new (GTK_ORIENTATION_HORIZONTAL, 2);
  GtkWidget *copy = hec_icon_button_new ("edit-copy-symbolic", _ ("Copy the finding"));
  GtkWidget *show = g_object_new (
      GTK_TYPE_BUTTON, "visible", TRUE, "label", _ ("Show Evidence"), "can-focus", FALSE,
      "tooltip-text", _ ("Select what proves it, and show only the lanes that matter"), NULL);

  gtk_widget_set_margin_top (GTK_WIDGET (box), 3);
  hec_container_add (box, show);
  hec_container_add (box, copy);
  g_signal_connect_swapped (show, "clicked", G_CALLBACK (show_evidence), row);
  g_signal_connect_swapped (copy, "clicked", G_CALLBACK (copy_finding), row);
  return box;
}

static void
add_row (HecFindingsList *self, const HecFinding *finding)
{
  GtkBox *line = hec_box_new (GTK_ORIENTATION_HORIZONTAL, 16);
  GtkBox *heading = heading_new (finding);
  GtkBox *text = hec_box_new (GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "visible", TRUE, "child", line, NULL);
  g_autofree char *advice = g_strconcat ("→ ", finding->advice, NULL);

  gtk_size_group_add_widget (self->titles, GTK_WIDGET (heading));
  hec_container_add (text, hec_paragraph_new (finding->message, NULL));
  hec_container_add (text, hec_paragraph_new (advice, "advice"));
  hec_container_add (line, heading);
  gtk_box_pack_start (line, GTK_WIDGET (text), TRUE, TRUE, 0);
  hec_container_add (heading, buttons_new (row));
  atk_object_set_name (gtk_widget_get_accessible (row), finding->title);
  atk_object_set_description (gtk_widget_get_accessible (row), finding->message);
  hec_container_add (self->rows, row);
}

static void
mark_shown_finding (HecFindingsList *self)
{
  for (guint i = 0; self->findings != NULL && i < self->findings->len; i++)
    hec_widget_set_class (gtk_list_box_get_row_at_index (self->rows, (int) i), "shown",
                          (gint) g_array_index (self->findings, HecFinding, i).cause ==
                              hec_document_get_cause (self->document));
}

/* Both are nullable. */
static void
show_status (HecFindingsList *self, const char *status, const char *checks)
{
  hec_container_clear (self->rows);
  g_clear_pointer (&self->findings, g_array_unref);
  gtk_widget_set_visible (GTK_WIDGET (self->rows), status == NULL);
  hec_label_show_text (self->status, status);
  hec_label_show_text (self->checks, checks);
  hec_label_keep_options_whole (self->checks);
}

static void
show_result (gpointer owner, const HecResult *result, const GError *error)
{
  HecFindingsList *self = owner;
  const HecDiagnosis *diagnosis = result != NULL ? result->data : NULL;

  if (diagnosis == NULL)
    show_status (self, error->message, NULL);
  else if (diagnosis->findings->len == 0)
    {
      g_autofree char *checks = diagnosis->checked != NULL ? g_strjoin ("\n", diagnosis->checked,
                                                                        diagnosis->unchecked, NULL)
                                                           : g_strdup (diagnosis->unchecked);

      show_status (self, _ ("No findings"), checks);
    }
  else
    {
      show_status (self, NULL, NULL);
      self->findings = g_array_ref (diagnosis->findings);
      for (guint i = 0; i < self->findings->len; i++)
        add_row (self, &g_array_index (self->findings, HecFinding, i));
      mark_shown_finding (self);
    }
}

static void
on_range_changed (HecFindingsList *self)
{
  HecPlaceKind kind = hec_document_get_selected (self->document)->kind;
  HecRange range = hec_tab_get_range (self->tab);

  if (kind == HEC_PLACE_RANGE || kind == HEC_PLACE_PHASE)
    {
      const char *name = hec_tab_get_range_name (self->tab);
      g_autofree char *scope = name != NULL ? g_strdup_printf (_ ("Findings for %s"), name)
                                            : g_strdup (_ ("Findings for the whole run"));

      self->range = range;
      gtk_label_set_text (self->scope, scope);
      hec_feed_set_range (self->feed, range);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->scope),
                          range.from != self->range.from || range.to != self->range.to);
}

/* The places of another log's findings would lead astray. */
static void
on_log_changed (HecFindingsList *self, HecLogChange change)
{
  if (change != HEC_LOG_GREW)
    show_status (self, _ ("Looking for causes…"), NULL);
}

HecFindingsList *
hec_findings_list_new (HecTab *tab, GtkSpinner *spinner)
{
  HecFindingsList *self = g_object_new (HEC_TYPE_FINDINGS_LIST, "visible", TRUE, "orientation",
                                        GTK_ORIENTATION_VERTICAL, "spacing", 2, NULL);

  self->tab = tab;
  self->document = g_object_ref (hec_tab_get_document (tab));
  self->feed = hec_feed_new (self->document, GTK_WIDGET (self), show_result, self);
  hec_feed_set_spinner (self->feed, spinner);
  hec_feed_set_report (self->feed, &hec_report_findings, NULL);
  hec_document_connect (self->document, "log-changed", on_log_changed, self);
  hec_document_connect (self->document, "finding-changed", mark_shown_finding, self);
  g_signal_connect_object (tab, "range-changed", G_CALLBACK (on_range_changed), self,
                           G_CONNECT_SWAPPED);
  on_log_changed (self, HEC_LOG_OPENED);
  return self;
}

static void
hec_findings_list_dispose (GObject *object)
{
  HecFindingsList *self = HEC_FINDINGS_LIST (object);

  g_clear_pointer (&self->feed, hec_feed_free);
  g_clear_pointer (&self->findings, g_array_unref);
  g_clear_object (&self->titles);
  hec_document_release (&self->document, self);

  G_OBJECT_CLASS (hec_findings_list_parent_class)->dispose (object);
}

static void
hec_findings_list_class_init (HecFindingsListClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hec_findings_list_dispose;
}

static void
hec_findings_list_init (HecFindingsList *self)
{
  self->scope = hec_label_new (_ ("Findings for the whole run"), "dim-label");
  self->rows = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  self->titles = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  self->status = hec_paragraph_new ("", "section-title");
  self->checks = hec_paragraph_new ("", "dim-label");

  gtk_label_set_ellipsize (self->scope, PANGO_ELLIPSIZE_END);
  hec_container_add (self, self->scope);
  hec_container_add (self, self->rows);
  hec_container_add (self, self->status);
  hec_container_add (self, self->checks);
  hec_widget_add_class (self, "findings");
  atk_object_set_name (gtk_widget_get_accessible (GTK_WIDGET (self->rows)), _ ("Findings"));
  g_signal_connect (self->rows, "row-activated", G_CALLBACK (on_row_activated), NULL);
}
