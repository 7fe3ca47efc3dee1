#include "config.h"

#include "render/charts/chart.h"

#include <math.h>

/* In logical pixels. */
#define MARGIN 6
#define SIDE_MARGIN 24
#define LABEL_GAP 8

void
hec_chart_free (HecChart *self)
{
  g_free (self->caption);
  g_free (self);
}

void
hec_chart_draw (const HecChart *self, HecCanvas *canvas, HecRect area)
{
  const HecTheme *theme = canvas->theme;
  HecRect line = { area.x + 2 * MARGIN, area.y + MARGIN, area.width - 4 * MARGIN, canvas->line };
  double top = line.y + 2 * canvas->line + MARGIN;
  HecRect plot = { area.x + SIDE_MARGIN, top, area.width - 2 * SIDE_MARGIN,
                   area.y + area.height - MARGIN - canvas->line - top };

  hec_canvas_fill (canvas, area, theme->background, 1);
  hec_canvas_text (canvas, self->title, line, HEC_FONT_BOLD, HEC_ALIGN_START, theme->text);
  line.y += canvas->line;
  if (self->caption != NULL)
    hec_canvas_text (canvas, self->caption, line, HEC_FONT_SMALL, HEC_ALIGN_START, theme->dim_text);
  if (self->n_items == 0 || plot.width <= 0 || plot.height <= canvas->line)
    return;

  hec_canvas_fill (canvas, (HecRect){ plot.x, plot.y + plot.height, plot.width, 1 }, theme->grid,
                   1);
  self->klass->draw (self, canvas, plot);
}

gint
hec_chart_item_at (const HecChart *self, HecRect area, double x)
{
  double position = (x - area.x - SIDE_MARGIN) / fmax (area.width - 2 * SIDE_MARGIN, 1);
  double least = G_MAXDOUBLE;
  gint nearest = HEC_NONE;

  for (guint item = 0; item < self->n_items; item++)
    {
      double distance = fabs (self->klass->position (self, item) - position);

      if (distance < least)
        {
          least = distance;
          nearest = (gint) item;
        }
    }
  return nearest;
}

void
hec_chart_label_axis (HecCanvas *canvas, HecRect plot, double x, HecTime duration, double *used)
{
  HecText label = hec_format_time (duration, MAX (duration, 1));
  double width = hec_canvas_text_width (canvas, label.text, HEC_FONT_SMALL);
  HecRect box = { x - width / 2, plot.y + plot.height + 3, width, canvas->line };

  if (box.x < *used)
    return;
  hec_canvas_fill (canvas, (HecRect){ x, plot.y + plot.height, 1, 4 }, canvas->theme->dim_text, 1);
  hec_canvas_text (canvas, label.text, box, HEC_FONT_SMALL, HEC_ALIGN_START,
                   canvas->theme->dim_text);
  *used = box.x + width + LABEL_GAP;
}
