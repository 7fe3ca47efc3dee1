/* Shows a chart. A click or the arrow keys pick an item, and emit "picked". */
#pragma once

#include "app/widgets/canvas-area.h"
#include "render/charts/chart.h"

#define HEC_TYPE_CHART_AREA (hec_chart_area_get_type ())
G_DECLARE_FINAL_TYPE (HecChartArea, hec_chart_area, HEC, CHART_AREA, HecCanvasArea)

/* @name is what a screen reader calls it. */
HecChartArea *hec_chart_area_new (HecDocument *document, const char *name);

/* Takes @chart. */
void hec_chart_area_set_chart (HecChartArea *self, HecChart *chart);

/* Returns: the item that is picked, or HEC_NONE */
gint hec_chart_area_get_picked (HecChartArea *self);

/* Does as the user would. */
void hec_chart_area_pick (HecChartArea *self, gint item);
