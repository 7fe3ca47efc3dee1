/* The key to the timeline's colours. It grows taller as it gets narrower. */
#pragma once

#include "app/widgets/canvas-area.h"

#define HEC_TYPE_LEGEND_STRIP (hec_legend_strip_get_type ())
G_DECLARE_FINAL_TYPE (HecLegendStrip, hec_legend_strip, HEC, LEGEND_STRIP, HecCanvasArea)

GtkWidget *hec_legend_strip_new (HecDocument *document);
