/* The key to the colours of a timeline's visible lanes. It wraps to the width it is given. */
#pragma once

#include "render/timeline/timeline.h"

int hec_legend_get_height (HecTimeline *timeline, int width);

/* Draws from the origin, on whatever background is there. */
void hec_legend_draw (HecTimeline *timeline, cairo_t *cr, int width);

/* Returns: (transfer full) (nullable): plain text about the entry at a position */
char *hec_legend_tooltip (HecTimeline *timeline, int width, double x, double y);
