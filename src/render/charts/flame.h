/* The flame graph of a call tree: each caller is a bar, with its callees side by side below it. */
#pragma once

#include "analysis/profiles/costs.h"
#include "render/canvas/canvas.h"
#include "render/export/export.h"

/* A plain value, which borrows @costs. Positions are logical pixels from its top left corner. */
typedef struct
{
  const HecCosts *costs;
  guint focus;      /* The stack that takes the whole width. */
  gint highlighted; /* The index of a cost centre, or HEC_NONE */
} HecFlame;

int hec_flame_get_row_height (const HecCanvas *canvas);

/* Returns: the height of all the rows under the focus, and of its callers */
int hec_flame_get_height (const HecFlame *self, const HecCanvas *canvas);

/* Draws the rows that are within the clip, in time proportional to the pixels. */
void hec_flame_draw (const HecFlame *self, HecCanvas *canvas, int width);

HecColor hec_flame_get_color (const HecFlame *self, const HecTheme *theme, guint stack);

/* Returns: the stack at a position, or HEC_NONE */
gint hec_flame_hit (const HecFlame *self, const HecCanvas *canvas, int width, double x, double y);

/* Returns: (transfer full): a few lines of plain text on @stack */
char *hec_flame_describe (const HecFlame *self, guint stack);

/* As hec_export_timeline(), but @options must have a theme, and its range is only for the subtitle.
 */
gboolean hec_flame_export (const HecFlame *self,
                           const HecLog *log,
                           const char *path,
                           const HecExportOptions *options,
                           GError **error);

/* A module keeps its hue, and a function its shade, from one picture to the next. */
HecColor hec_cost_centre_color (const HecCostCentre *centre, const HecTheme *theme);
