/* Shows a flame graph. A click or the arrow keys zoom to a stack, and a double click or Enter shows
 * its samples on the timeline. */
#pragma once

#include "app/widgets/canvas-area.h"
#include "render/charts/flame.h"

#define HEC_TYPE_FLAME_AREA (hec_flame_area_get_type ())
G_DECLARE_FINAL_TYPE (HecFlameArea, hec_flame_area, HEC, FLAME_AREA, HecCanvasArea)

HecFlameArea *hec_flame_area_new (HecDocument *document);

/* Returns: (transfer none): for the owner to place beside it */
GtkWidget *hec_flame_area_get_scrollbar (HecFlameArea *self);

/* The zoom carries over within one profile, as far as the stack has samples. */
void hec_flame_area_set_costs (HecFlameArea *self, HecCosts *costs);

/* Zooms out, and marks every bar of @centre. */
void hec_flame_area_highlight (HecFlameArea *self, gint centre);

/* Returns: (transfer none): what is shown; it has no costs until they are set */
const HecFlame *hec_flame_area_get_flame (HecFlameArea *self);
