/* The spans are found as soon as there is a log, whether or not this tab is open, for their lanes.
 */
#include "config.h"

#include "app/tabs/tabs.h"
#include "render/lanes/span-lane.h"

#include <glib/gi18n-lib.h>

enum
{
  BY_LABEL = 1 << 0,
  UNFINISHED = 1 << 1,
};

struct _HecSpansTab
{
  HecSurveyTab parent_instance;
};

G_DEFINE_FINAL_TYPE (HecSpansTab, hec_spans_tab, HEC_TYPE_SURVEY_TAB)

static HecTable *
hec_spans_tab_tabulate (
    gpointer whole, HecRange range, guint choices, HecMonitor *monitor, GError **error)
{
  HecSpans *spans = ((HecSpanLayout *) whole)->spans;

  if (choices & BY_LABEL)
    return hec_spans_by_label_table_new (spans, range);
  return choices & UNFINISHED ? hec_spans_unfinished_table_new (spans, range)
                              : hec_spans_table_new (spans, range);
}

static void
show_lanes (HecSurveyTab *self, HecSurvey *source)
{
  HecDocument *document = hec_tab_get_document (HEC_TAB (self));
  HecSpanLayout *layout = hec_tab_applies (HEC_TAB (self), hec_document_get_log (document))
                              ? hec_survey_get (source)
                              : NULL;

  if (layout == NULL)
    return;
  hec_table_view_set_placeholder (hec_survey_tab_get_view (self),
                                  hec_spans_explain_none (layout->spans));
  hec_timeline_set_spans (hec_document_get_timeline (document), layout);
  hec_document_lanes_changed (document);
}

static GtkWidget *
add_mode (GtkWidget *box, GtkWidget *group, const char *label)
{
  GtkWidget *button = gtk_radio_button_new_with_label_from_widget (GTK_RADIO_BUTTON (group), label);

  gtk_toggle_button_set_mode (GTK_TOGGLE_BUTTON (button), FALSE);
  gtk_container_add (GTK_CONTAINER (box), button);
  return button;
}

static void
hec_spans_tab_constructed (GObject *object)
{
  HecSurveyTab *self = HEC_SURVEY_TAB (object);
  GtkWidget *modes = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *slowest = add_mode (modes, NULL, _ ("Slowest"));

  G_OBJECT_CLASS (hec_spans_tab_parent_class)->constructed (object);

  hec_survey_tab_add_choice (self, add_mode (modes, slowest, _ ("By label")), BY_LABEL);
  hec_survey_tab_add_choice (self, add_mode (modes, slowest, _ ("Unfinished")), UNFINISHED);
  gtk_style_context_add_class (gtk_widget_get_style_context (modes), GTK_STYLE_CLASS_LINKED);
  gtk_widget_set_valign (modes, GTK_ALIGN_CENTER);
  gtk_widget_show_all (modes);
  gtk_container_add (hec_tab_get_controls (HEC_TAB (self)), modes);

  g_signal_connect_swapped (hec_survey_tab_get_source (self), "changed", G_CALLBACK (show_lanes),
                            self);
  show_lanes (self, hec_survey_tab_get_source (self));
}

static void
hec_spans_tab_class_init (HecSpansTabClass *klass)
{
  HecSurveyTabClass *survey_class = HEC_SURVEY_TAB_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = hec_spans_tab_constructed;
  HEC_TAB_CLASS (klass)->title = _ ("Spans");
  HEC_TAB_CLASS (klass)->applies = hec_log_may_have_spans;
  survey_class->kind = &hec_survey_spans;
  survey_class->ref = (GBoxedCopyFunc) hec_span_layout_ref;
  survey_class->tabulate = hec_spans_tab_tabulate;
}

static void
hec_spans_tab_init (HecSpansTab *self)
{
}
