/* The ruler and the lanes. It goes in a GtkScrolledWindow, which scrolls the lanes up and down. */
#pragma once

#include "app/widgets/canvas-area.h"

#define HEC_TYPE_TIMELINE_VIEW (hec_timeline_view_get_type ())
G_DECLARE_FINAL_TYPE (HecTimelineView, hec_timeline_view, HEC, TIMELINE_VIEW, HecCanvasArea)

GtkWidget *hec_timeline_view_new (HecDocument *document);

/* Marks what lies at a position, until it is called with a negative @x. */
void hec_timeline_view_hover (HecTimelineView *self, double x, double y);
void hec_timeline_view_scroll_by (HecTimelineView *self, double pixels);
