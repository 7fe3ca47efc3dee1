/* The key to the colours of one group of lanes, which stands in its heading. */
#pragma once

#include "render/canvas/canvas.h"
#include "table/table.h"

typedef struct
{
  HecFill fill;
  gboolean is_note; /* It is a remark, and has no colour. */
  char *label;
  char *tooltip;  /* nullable */
  HecPlace place; /* What a click on it selects; an empty range for nothing. */
  HecRect rect;   /* From the key's own corner; empty if there is no room for it. */
} HecLegendEntry;

typedef struct
{
  GArray *entries; /* HecLegendEntry */
} HecLegend;

void hec_legend_init (HecLegend *self);
void hec_legend_clear (HecLegend *self);

/* These copy the strings. An entry whose label is already there is dropped. */
void hec_legend_add (HecLegend *self, HecFill fill, const char *label, const char *tooltip);
void hec_legend_add_note (HecLegend *self, const char *label, const char *tooltip);

/* Lets a click on the entry that was added last select @place. */
void hec_legend_link (HecLegend *self, HecPlace place);

/* Wraps the entries to @width. Returns: the number of lines, at least 1 */
int hec_legend_layout (HecLegend *self, HecCanvas *canvas, double width);
void hec_legend_draw (const HecLegend *self, HecCanvas *canvas, double x, double y);

/* Returns: (nullable): the entry at a position */
const HecLegendEntry *hec_legend_find (const HecLegend *self, double x, double y);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HecLegend, hec_legend_clear)
