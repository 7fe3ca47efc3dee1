/* The whole run in a strip as wide as the timeline, with a frame around what is in view. */
#pragma once

#include "render/timeline/timeline.h"

int hec_overview_get_height (const HecTimeline *timeline);

/* Returns: the strip's own viewport, to turn positions on it into times */
HecViewport hec_overview_viewport (const HecViewport *view);

/* Paints every pixel. The picture does not change as @view zooms and pans, so it can be cached. */
void hec_overview_draw (HecTimeline *timeline, cairo_t *cr, const HecViewport *view, double scale);

/* Draws the frame, and the cursor and selection of @overlay, which may be %NULL. */
void hec_overview_draw_overlay (HecTimeline *timeline,
                                cairo_t *cr,
                                const HecViewport *view,
                                const HecOverlay *overlay);

/* Returns: (transfer full): plain text for the position @x */
char *hec_overview_tooltip (HecTimeline *timeline, const HecViewport *view, double x);
