/* The times along the top of the timeline, and the program's markers below them. */
#pragma once

#include "render/timeline/lane.h"

int hec_ruler_get_height (const HecLog *log, const HecCanvas *canvas);

/* Draws above @lanes, and draws the markers' lines across them. */
void hec_ruler_draw (HecDrawing *drawing, HecRect lanes);
void hec_ruler_hit (const HecLog *log, const HecCanvas *canvas, const HecProbe *probe, HecHit *hit);
