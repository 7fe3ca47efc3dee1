/* Shows a bar of shares, as high as its key needs. Where parts can be picked, a click or the arrow
 * keys pick one, and emit "picked". */
#pragma once

#include "app/widgets/canvas-area.h"
#include "render/charts/shares-bar.h"

#define HEC_TYPE_SHARES_AREA (hec_shares_area_get_type ())
G_DECLARE_FINAL_TYPE (HecSharesArea, hec_shares_area, HEC, SHARES_AREA, HecCanvasArea)

/* Returns: a sentence about the part @index, for its tooltip */
typedef const char *(*HecPartHelpFunc) (guint index);

/* @name is what a screen reader calls it. Parts can be picked if there is @help. */
HecSharesArea *hec_shares_area_new (HecDocument *document, const char *name, HecPartHelpFunc help);

/* Copies @parts, whose amounts are times, but not their strings. The pick stays. */
void hec_shares_area_set_parts (HecSharesArea *self,
                                const HecBarPart *parts,
                                guint n_parts,
                                gboolean with_key);

/* Returns: the index of the part that is picked, or HEC_NONE */
gint hec_shares_area_get_picked (HecSharesArea *self);

/* Does as the user would. */
void hec_shares_area_pick (HecSharesArea *self, gint index);
