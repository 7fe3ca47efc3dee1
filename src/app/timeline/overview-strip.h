/* The whole run, above the timeline. Dragging its frame pans, and dragging an edge zooms. */
#pragma once

#include "app/widgets/canvas-area.h"

#define HEC_TYPE_OVERVIEW_STRIP (hec_overview_strip_get_type ())
G_DECLARE_FINAL_TYPE (HecOverviewStrip, hec_overview_strip, HEC, OVERVIEW_STRIP, HecCanvasArea)

GtkWidget *hec_overview_strip_new (HecDocument *document);
