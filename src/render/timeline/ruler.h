/* The times along the top of the timeline, and the program's markers below them. */
#pragma once

#include "render/timeline/lane.h"

int hec_ruler_get_height (const HecCanvas *canvas);

/* Returns: the row below the ticks, where markers are and tags may go */
HecRect hec_ruler_get_tag_row (const HecCanvas *canvas, const HecViewport *view);

void hec_ruler_draw (HecDrawing *drawing);
void hec_ruler_draw_marker_lines (HecDrawing *drawing, HecRect lanes);
void hec_ruler_hit (const HecLog *log, const HecCanvas *canvas, const HecProbe *probe, HecHit *hit);
