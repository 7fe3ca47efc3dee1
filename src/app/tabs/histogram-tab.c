#include "config.h"

#include "app/tabs/histogram-tab.h"

#include "app/widgets/chart-area.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const HecReport *report;
  const char *title;
  const char *column; /* The key of the lengths in the report's table; nullable. */
  HecHistogramOf color;
} Subject;

static const Subject subjects[] = {
  { &hec_report_pauses, N_ ("Pauses by length"), "pause_ns", HEC_HISTOGRAM_OF_PAUSES },
  { &hec_report_spans, N_ ("Spans by length"), "duration_ns", HEC_HISTOGRAM_OF_SPANS },
  { &hec_report_sparks, N_ ("Sparks by running time"), NULL, HEC_HISTOGRAM_OF_SPARKS },
};

typedef struct
{
  const Subject *subject;
  GtkStack *charts;
  HecChartArea *histogram;
  guint first_bin;
  HecEventClass classes; /* Those that the log recorded when it last changed. */
} HecHistogramTabPrivate;

G_DEFINE_TYPE_WITH_PRIVATE (HecHistogramTab, hec_histogram_tab, HEC_TYPE_REPORT_TAB)

static gint
get_picked_bin (HecHistogramTabPrivate *priv)
{
  gint item = hec_chart_area_get_picked (priv->histogram);

  return item != HEC_NONE ? (gint) priv->first_bin + item : HEC_NONE;
}

static void
filter_by_bar (HecHistogramTab *self)
{
  HecHistogramTabPrivate *priv = hec_histogram_tab_get_instance_private (self);
  gint bin = get_picked_bin (priv);

  hec_table_view_set_limits (hec_report_tab_get_view (HEC_REPORT_TAB (self)),
                             bin != HEC_NONE ? priv->subject->column : NULL,
                             bin != HEC_NONE ? hec_bin_range (bin) : (HecRange){ 0 });
}

static void
show_histogram (gpointer self, const HecResult *result, const GError *error)
{
  HecHistogramTabPrivate *priv = hec_histogram_tab_get_instance_private (self);
  const HecDistribution *lengths =
      result != NULL && result->data != NULL ? result->data : &(HecDistribution){ 0 };
  const char *if_empty = result == NULL ? error->message : result->if_empty;
  HecChart *chart =
      hec_histogram_new (_ (priv->subject->title), lengths, priv->subject->color, if_empty);
  gint bin = get_picked_bin (priv);

  if (result != NULL && result->not_recorded != NULL)
    hec_report_tab_withhold_picture (self, result->not_recorded);
  priv->first_bin = lengths->first_bin;
  if (bin != HEC_NONE && lengths->bins[bin].count > 0)
    chart->picked = bin - (gint) lengths->first_bin;
  hec_chart_area_set_chart (priv->histogram, chart);
  filter_by_bar (self);
}

/* A filter that cannot be seen, or that was meant for another log, would mislead. */
static void
unpick_bar (HecHistogramTab *self)
{
  HecHistogramTabPrivate *priv = hec_histogram_tab_get_instance_private (self);

  if (!gtk_widget_in_destruction (GTK_WIDGET (self)) && get_picked_bin (priv) != HEC_NONE)
    hec_chart_area_pick (priv->histogram, HEC_NONE);
}

static void
hec_histogram_tab_log_changed (HecTab *tab, HecLogChange change)
{
  HecHistogramTabPrivate *priv = hec_histogram_tab_get_instance_private (HEC_HISTOGRAM_TAB (tab));
  HecEventClass classes = hec_document_get_log (hec_tab_get_document (tab))->classes;

  HEC_TAB_CLASS (hec_histogram_tab_parent_class)->log_changed (tab, change);

  /* A chart that is withheld is asked again only if the log may now have something for it. */
  if (change != HEC_LOG_GREW || classes != priv->classes)
    hec_report_tab_withhold_picture (HEC_REPORT_TAB (tab), NULL);
  priv->classes = classes;
  if (change == HEC_LOG_OPENED)
    unpick_bar (HEC_HISTOGRAM_TAB (tab));
}

static void
hec_histogram_tab_build (HecTab *tab)
{
  HecHistogramTabPrivate *priv = hec_histogram_tab_get_instance_private (HEC_HISTOGRAM_TAB (tab));
  const HecReport *report = hec_tab_get_kind (tab)->reports[0];
  gint option = hec_report_find_option (report, "histogram");
  HecReportValue values[HEC_MAX_REPORT_OPTIONS] = { 0 };

  HEC_TAB_CLASS (hec_histogram_tab_parent_class)->build (tab);

  for (gsize i = 0; i < G_N_ELEMENTS (subjects); i++)
    if (subjects[i].report == report)
      priv->subject = &subjects[i];
  g_return_if_fail (priv->subject != NULL && option != HEC_NONE);

  priv->histogram = hec_chart_area_new (hec_tab_get_document (tab), _ (priv->subject->title));
  priv->charts = g_object_new (GTK_TYPE_STACK, "visible", TRUE, NULL);
  gtk_stack_add_titled (priv->charts, GTK_WIDGET (priv->histogram), "lengths", _ ("Lengths"));
  hec_report_tab_add_picture (HEC_REPORT_TAB (tab), GTK_WIDGET (priv->charts), FALSE);
  g_signal_connect_swapped (priv->histogram, "picked", G_CALLBACK (filter_by_bar), tab);
  g_signal_connect_swapped (priv->charts, "notify::visible-child", G_CALLBACK (unpick_bar), tab);

  values[option].given = TRUE;
  hec_tab_kind_imply (hec_tab_get_kind (tab), report, values);
  hec_feed_set_report (hec_tab_add_feed (tab, priv->histogram, show_histogram), report, values);
}

GtkStack *
hec_histogram_tab_get_charts (HecHistogramTab *self)
{
  HecHistogramTabPrivate *priv = hec_histogram_tab_get_instance_private (self);
  return priv->charts;
}

static void
hec_histogram_tab_class_init (HecHistogramTabClass *klass)
{
  HEC_TAB_CLASS (klass)->build = hec_histogram_tab_build;
  HEC_TAB_CLASS (klass)->log_changed = hec_histogram_tab_log_changed;
}

static void
hec_histogram_tab_init (HecHistogramTab *self)
{
}
