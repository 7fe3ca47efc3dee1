/* The picture of a comparison: each side's typical run on one time axis, the bars of their losses,
 * and the speed-up where they differ in capabilities.
 *
 * Positions are logical pixels from its top left corner. A picture belongs to one thread. */
#pragma once

#include "compare/comparison.h"
#include "render/export/export.h"

typedef struct HecComparisonPicture HecComparisonPicture;

/* Every side must have had hec_side_open_typical(). It reads no log. */
HecComparisonPicture *hec_comparison_picture_new (HecComparison *comparison, const HecTheme *theme);
void hec_comparison_picture_free (HecComparisonPicture *self);

/* Returns: its height */
int hec_comparison_picture_layout (HecComparisonPicture *self, int width);

/* Returns: (transfer none): the axis, on which every run starts at 0, to be zoomed and panned */
HecViewport *hec_comparison_picture_get_view (HecComparisonPicture *self);

/* Paints every pixel of the area laid out. @scale is device pixels to a logical one. */
void hec_comparison_picture_draw (HecComparisonPicture *self, cairo_t *cr, double scale);

/* Returns: (transfer full) (nullable): plain text about what is at a position */
char *hec_comparison_picture_get_tooltip (HecComparisonPicture *self, double x, double y);

/* Returns: @self as a picture to export, which borrows it, and leaves it laid out for @width */
HecPicture hec_comparison_picture_for_export (HecComparisonPicture *self, int width);

/* Writes the picture with the table of differences below it, whole or not at all, and never over a
 * log. @options are as for a timeline, but must have a theme. */
gboolean hec_export_comparison (HecComparison *comparison,
                                const char *path,
                                const HecExportOptions *options,
                                GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecComparisonPicture, hec_comparison_picture_free)
