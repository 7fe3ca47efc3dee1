/* How much faster more capabilities made a program, against how much they could have. */
#pragma once

#include "compare/comparison.h"
#include "render/charts/chart.h"

/* The items are the comparison's speed-ups, of which there must be some. @comparison must outlast
 * the chart. */
HecChart *hec_speed_up_chart_new (const HecComparison *comparison);
