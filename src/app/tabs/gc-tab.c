#include "config.h"

#include "analysis/gc/pauses.h"
#include "analysis/gc/utilisation.h"
#include "app/document/worker.h"
#include "app/tabs/tabs.h"
#include "app/widgets/chart-area.h"
#include "app/widgets/table-view.h"

#include <glib/gi18n-lib.h>

struct _HecGcTab
{
  HecTab parent_instance;

  HecTableView *view;
  HecChartArea *histogram;
  HecChartArea *utilisation;

  HecWorker *filterer;
  HecTable *pauses;
  GArray *curve;
  guint first_bin;
};

G_DEFINE_FINAL_TYPE (HecGcTab, hec_gc_tab, HEC_TYPE_TAB)

typedef struct
{
  HecTable *pauses;
  GArray *curve;
  HecDistribution lengths;
} Result;

static void
result_free (gpointer data)
{
  Result *result = data;

  hec_table_unref (result->pauses);
  g_array_unref (result->curve);
  g_free (result);
}

typedef struct
{
  HecTable *pauses;
  gint bin; /* or HEC_NONE */
} Filter;

static void
filter_free (gpointer data)
{
  hec_table_unref (((Filter *) data)->pauses);
  g_free (data);
}

static gpointer
filter_in_thread (gpointer data, GCancellable *cancellable)
{
  const Filter *filter = data;

  if (filter->bin == HEC_NONE)
    return hec_table_ref (filter->pauses);

  HecRange lengths = hec_bin_range (filter->bin);
  return hec_table_filter_between (filter->pauses,
                                   hec_table_find_column (filter->pauses, "pause_ns"), lengths.from,
                                   lengths.to, cancellable);
}

static void
show_filtered (gpointer owner, gpointer table)
{
  hec_table_view_set_table (HEC_GC_TAB (owner)->view, table);
}

static gint
get_picked_bin (HecGcTab *self)
{
  gint item = hec_chart_area_get_picked (self->histogram);

  return item != HEC_NONE ? (gint) self->first_bin + item : HEC_NONE;
}

static void
filter_by_bar (HecGcTab *self)
{
  Filter filter = { hec_table_ref (self->pauses), get_picked_bin (self) };

  hec_table_view_set_placeholder (self->view, filter.bin == HEC_NONE
                                                  ? _ ("No pause begins in the selection")
                                                  : _ ("No pause is of this length"));
  hec_worker_submit (self->filterer, g_memdup2 (&filter, sizeof filter));
}

static void
show_worst_window (HecGcTab *self)
{
  gint item = hec_chart_area_get_picked (self->utilisation);

  if (item != HEC_NONE)
    hec_document_show_place (hec_tab_get_document (HEC_TAB (self)),
                             &(HecPlace){ g_array_index (self->curve, HecUtilisation, item).window,
                                          HEC_NONE, HEC_NONE });
}

static gboolean
hec_gc_tab_applies (const HecLog *log)
{
  return log->collections->len > 0;
}

static gpointer
hec_gc_tab_compute (HecLog *log, HecRange range, GCancellable *cancellable)
{
  GArray *curve = hec_utilisation_curve (log, range, cancellable);

  if (curve == NULL)
    return NULL;

  Result *result = g_new (Result, 1);
  result->curve = curve;
  result->pauses = hec_pauses_table_new (log, range);
  hec_pauses_distribution (log, range, &result->lengths);
  return result;
}

static void
hec_gc_tab_show_result (HecTab *tab, gpointer data)
{
  HecGcTab *self = HEC_GC_TAB (tab);
  const Result *result = data;
  gint bin = get_picked_bin (self);
  HecChart *histogram =
      hec_histogram_new (_ ("Pauses by length"), &result->lengths, HEC_STATE_GC_WORK, NULL);

  g_clear_pointer (&self->pauses, hec_table_unref);
  g_clear_pointer (&self->curve, g_array_unref);
  self->pauses = hec_table_ref (result->pauses);
  self->curve = g_array_ref (result->curve);
  self->first_bin = result->lengths.first_bin;

  if (bin != HEC_NONE && result->lengths.bins[bin].count > 0)
    histogram->picked = bin - (gint) self->first_bin;
  hec_chart_area_set_chart (self->histogram, histogram);
  hec_chart_area_set_chart (self->utilisation, hec_utilisation_chart_new (self->curve));
  filter_by_bar (self);
}

/* A filter that cannot be seen, or that was meant for another log, would mislead. */
static void
unpick_bar (HecGcTab *self)
{
  if (self->pauses != NULL && get_picked_bin (self) != HEC_NONE)
    hec_chart_area_pick (self->histogram, HEC_NONE);
}

static GtkWidget *
charts_new (HecGcTab *self, HecDocument *document)
{
  GtkStack *stack = g_object_new (GTK_TYPE_STACK, "visible", TRUE, NULL);

  self->histogram = hec_chart_area_new (document, _ ("Pauses by length"));
  self->utilisation = hec_chart_area_new (document, _ ("Minimum mutator utilisation"));
  gtk_stack_add_titled (stack, GTK_WIDGET (self->histogram), "lengths", _ ("Lengths"));
  gtk_stack_add_titled (stack, GTK_WIDGET (self->utilisation), "utilisation", _ ("Utilisation"));
  g_signal_connect_swapped (self->histogram, "picked", G_CALLBACK (filter_by_bar), self);
  g_signal_connect_swapped (self->utilisation, "picked", G_CALLBACK (show_worst_window), self);
  g_signal_connect_swapped (stack, "notify::visible-child", G_CALLBACK (unpick_bar), self);
  return GTK_WIDGET (stack);
}

static void
hec_gc_tab_constructed (GObject *object)
{
  static const HecWorkerFuncs filtering = { filter_in_thread, show_filtered, filter_free,
                                            (GDestroyNotify) hec_table_unref };
  HecGcTab *self = HEC_GC_TAB (object);
  HecTab *tab = HEC_TAB (object);

  G_OBJECT_CLASS (hec_gc_tab_parent_class)->constructed (object);

  HecDocument *document = hec_tab_get_document (tab);
  GtkWidget *charts = charts_new (self, document);

  self->filterer = hec_worker_new (document, &filtering, self);
  self->view = hec_table_view_new (document, _ ("GC pauses"));
  hec_tab_split (tab, GTK_WIDGET (self->view), charts);
  gtk_container_add (hec_tab_get_controls (tab),
                     g_object_new (GTK_TYPE_STACK_SWITCHER, "visible", TRUE, "stack", charts,
                                   "valign", GTK_ALIGN_CENTER, NULL));
  gtk_container_add (hec_tab_get_controls (tab), hec_table_view_get_filter_bar (self->view));
}

static void
hec_gc_tab_dispose (GObject *object)
{
  HecGcTab *self = HEC_GC_TAB (object);

  g_clear_pointer (&self->filterer, hec_worker_free);
  g_clear_pointer (&self->pauses, hec_table_unref);
  g_clear_pointer (&self->curve, g_array_unref);

  G_OBJECT_CLASS (hec_gc_tab_parent_class)->dispose (object);
}

static void
hec_gc_tab_class_init (HecGcTabClass *klass)
{
  HecTabClass *tab_class = HEC_TAB_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = hec_gc_tab_constructed;
  G_OBJECT_CLASS (klass)->dispose = hec_gc_tab_dispose;
  tab_class->title = _ ("GC");
  tab_class->applies = hec_gc_tab_applies;
  tab_class->compute = hec_gc_tab_compute;
  tab_class->free_result = result_free;
  tab_class->show_result = hec_gc_tab_show_result;
}

static void
hec_gc_tab_init (HecGcTab *self)
{
}
