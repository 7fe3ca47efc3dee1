/* A small graph of things that can be pointed at and picked: bars, or the points of a curve. */
#pragma once

#include "render/canvas/canvas.h"
#include "table/distribution.h"

typedef struct HecChart HecChart;

/* A kind of chart is a struct that starts with a HecChart, and one of these. */
typedef struct
{
  /* There is a line of room below @plot, for labels. */
  void (*draw) (const HecChart *self, HecCanvas *canvas, HecRect plot);

  /* Returns: where the middle of @item lies, from 0 at the left to 1 */
  double (*position) (const HecChart *self, guint item);

  /* Returns: (transfer full): plain text */
  char *(*describe) (const HecChart *self, guint item);
} HecChartClass;

struct HecChart
{
  const HecChartClass *klass;
  const char *title;
  char *caption; /* Owned and nullable: a line under the title, or why there are no items. */
  guint n_items;
  gint picked; /* or HEC_NONE */
};

void hec_chart_free (HecChart *self);

/* Paints all of @area. */
void hec_chart_draw (const HecChart *self, HecCanvas *canvas, HecRect area);

/* Returns: the item nearest to @x, or HEC_NONE if there is none */
gint hec_chart_item_at (const HecChart *self, HecRect area, double x);

/* What is counted, which gives the bars their colour. */
typedef enum
{
  HEC_HISTOGRAM_OF_SPARKS,
  HEC_HISTOGRAM_OF_PAUSES,
  HEC_HISTOGRAM_OF_SPANS,
} HecHistogramOf;

/* Item 0 is @distribution's first bin. @title must outlast the chart, and @if_empty is copied. */
HecChart *hec_histogram_new (const char *title,
                             const HecDistribution *distribution,
                             HecHistogramOf subject,
                             const char *if_empty);

/* The items are the points of @curve, an array of HecUtilisation. */
HecChart *hec_utilisation_chart_new (const GArray *curve);

/* For kinds of chart: labels @x on the axis below @plot, unless that would touch what was drawn
 * up to @used, which is moved on. */
void
hec_chart_label_axis (HecCanvas *canvas, HecRect plot, double x, HecTime duration, double *used);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecChart, hec_chart_free)
