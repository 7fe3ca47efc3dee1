/* One bar that is split among the parts of a whole, as those of `losses` or of a critical path,
 * with a key below it for the parts that are too narrow to bear their names. */
#pragma once

#include "render/canvas/canvas.h"

typedef struct
{
  const char *key;  /* Gives the colour: see hec_fill_for_key(). */
  const char *name; /* What people read. */
  double amount;
} HecBarPart;

/* A plain value, which borrows @parts. */
typedef struct
{
  const HecBarPart *parts;
  guint n_parts;
  gint picked; /* or HEC_NONE */

  /* The amount that would fill the width, so that several bars can share a scale; or 0. */
  double full;
  gboolean hide_key;
} HecSharesBar;

/* Returns: the height that it wants at @width. If it is given more, the bar gets thicker. */
int hec_shares_bar_get_height (const HecSharesBar *self, HecCanvas *canvas, double width);

/* Draws on whatever background is there. */
void hec_shares_bar_draw (const HecSharesBar *self, HecCanvas *canvas, HecRect rect);

/* Returns: the part whose stretch of the bar or entry in the key is at a position, or HEC_NONE */
gint
hec_shares_bar_hit (const HecSharesBar *self, HecCanvas *canvas, HecRect rect, double x, double y);
