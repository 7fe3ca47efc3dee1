/* The pauses and their histogram, to which this adds the curve of minimum mutator utilisation. */
#include "config.h"

#include "analysis/gc/utilisation.h"
#include "app/document/places.h"
#include "app/tabs/tabs.h"
#include "app/widgets/chart-area.h"

#include <glib/gi18n-lib.h>

struct _HecGcTab
{
  HecHistogramTab parent_instance;

  HecChartArea *utilisation;
  GArray *curve;
};

G_DEFINE_FINAL_TYPE (HecGcTab, hec_gc_tab, HEC_TYPE_HISTOGRAM_TAB)

static void
show_curve (gpointer owner, const HecResult *result, const GError *error)
{
  HecGcTab *self = owner;

  if (result == NULL)
    return;
  g_clear_pointer (&self->curve, g_array_unref);
  self->curve = g_array_ref (result->data);
  hec_chart_area_set_chart (self->utilisation, hec_utilisation_chart_new (self->curve));
}

static void
show_worst_window (HecGcTab *self)
{
  gint item = hec_chart_area_get_picked (self->utilisation);

  if (item == HEC_NONE)
    return;

  HecPlace place = hec_range_place (g_array_index (self->curve, HecUtilisation, item).window);
  hec_document_show_place_from (hec_tab_get_document (HEC_TAB (self)), &place, self->utilisation);
}

static void
hec_gc_tab_build (HecTab *tab)
{
  HecGcTab *self = HEC_GC_TAB (tab);

  HEC_TAB_CLASS (hec_gc_tab_parent_class)->build (tab);

  GtkStack *charts = hec_histogram_tab_get_charts (HEC_HISTOGRAM_TAB (tab));

  self->utilisation =
      hec_chart_area_new (hec_tab_get_document (tab), _ ("Minimum mutator utilisation"));
  gtk_stack_add_titled (charts, GTK_WIDGET (self->utilisation), "utilisation", _ ("Utilisation"));
  gtk_container_add (GTK_CONTAINER (hec_tab_get_controls (tab)),
                     g_object_new (GTK_TYPE_STACK_SWITCHER, "visible", TRUE, "stack", charts,
                                   "valign", GTK_ALIGN_CENTER, NULL));
  g_signal_connect_swapped (self->utilisation, "picked", G_CALLBACK (show_worst_window), self);
  hec_feed_set_report (hec_tab_add_feed (tab, self->utilisation, show_curve),
                       &hec_report_utilisation, NULL);
}

static void
hec_gc_tab_finalize (GObject *object)
{
  g_clear_pointer (&HEC_GC_TAB (object)->curve, g_array_unref);

  G_OBJECT_CLASS (hec_gc_tab_parent_class)->finalize (object);
}

static void
hec_gc_tab_class_init (HecGcTabClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hec_gc_tab_finalize;
  HEC_TAB_CLASS (klass)->build = hec_gc_tab_build;
}

static void
hec_gc_tab_init (HecGcTab *self)
{
}
