#include "config.h"

#include "analysis/sparks/sparks.h"
#include "app/tabs/tabs.h"
#include "app/widgets/chart-area.h"
#include "app/widgets/table-view.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

struct _HecSparksTab
{
  HecTab parent_instance;

  HecTableView *outcomes;
  HecChartArea *sizes;
};

G_DEFINE_FINAL_TYPE (HecSparksTab, hec_sparks_tab, HEC_TYPE_TAB)

typedef struct
{
  HecTable *outcomes;
  HecDistribution sizes;
  char *if_empty;
} Result;

static void
result_free (gpointer data)
{
  Result *result = data;

  hec_table_unref (result->outcomes);
  g_free (result->if_empty);
  g_free (result);
}

static gpointer
hec_sparks_tab_compute (HecLog *log, HecRange range, GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;
  Result result = { 0 };

  if (!hec_spark_sizes (log, range, &result.sizes, &(HecMonitor){ cancellable }, &error))
    {
      if (g_cancellable_is_cancelled (cancellable))
        return NULL;
      result.if_empty = g_strdup (error->message);
    }
  else if (hec_spark_sizes_lack (log) != HEC_CLASS_NONE)
    result.if_empty = hec_not_recorded_message (log, hec_spark_sizes_lack (log));
  else
    result.if_empty = g_strdup (_ ("No spark begins to run in the selection"));

  g_autoptr (HecSummary) summary = hec_summary_new (log, range);
  result.outcomes = hec_sparks_table_new (log, summary);
  return g_memdup2 (&result, sizeof result);
}

static void
hec_sparks_tab_show_result (HecTab *tab, gpointer data)
{
  HecSparksTab *self = HEC_SPARKS_TAB (tab);
  const Result *result = data;

  hec_table_view_set_table (self->outcomes, result->outcomes);
  hec_chart_area_set_chart (self->sizes,
                            hec_histogram_new (_ ("Sparks by running time"), &result->sizes,
                                               HEC_STATE_RUNNING, result->if_empty));
}

static void
hec_sparks_tab_constructed (GObject *object)
{
  HecSparksTab *self = HEC_SPARKS_TAB (object);
  HecTab *tab = HEC_TAB (object);

  G_OBJECT_CLASS (hec_sparks_tab_parent_class)->constructed (object);

  self->outcomes = hec_table_view_new (hec_tab_get_document (tab), _ ("Outcomes of sparks"));
  self->sizes = hec_chart_area_new (hec_tab_get_document (tab), _ ("Sparks by running time"));
  hec_tab_split (tab, GTK_WIDGET (self->outcomes), GTK_WIDGET (self->sizes));
  gtk_container_add (hec_tab_get_controls (tab), hec_table_view_get_filter_bar (self->outcomes));
}

static void
hec_sparks_tab_class_init (HecSparksTabClass *klass)
{
  HecTabClass *tab_class = HEC_TAB_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = hec_sparks_tab_constructed;
  tab_class->title = _ ("Sparks");
  tab_class->applies = hec_log_has_sparks;
  tab_class->compute = hec_sparks_tab_compute;
  tab_class->free_result = result_free;
  tab_class->show_result = hec_sparks_tab_show_result;
}

static void
hec_sparks_tab_init (HecSparksTab *self)
{
}
