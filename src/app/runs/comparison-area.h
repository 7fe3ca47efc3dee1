/* Shows the picture of a comparison. Its time axis zooms and pans for all the runs at once. */
#pragma once

#include "compare/comparison.h"

#include <gtk/gtk.h>

#define HEC_TYPE_COMPARISON_AREA (hec_comparison_area_get_type ())
G_DECLARE_FINAL_TYPE (HecComparisonArea, hec_comparison_area, HEC, COMPARISON_AREA, GtkDrawingArea)

HecComparisonArea *hec_comparison_area_new (void);

/* @comparison may be %NULL. */
void hec_comparison_area_set_comparison (HecComparisonArea *self, HecComparison *comparison);

/* Returns: the stretch of the axis that is in view. It must have a comparison. */
HecRange hec_comparison_area_get_range (HecComparisonArea *self);
