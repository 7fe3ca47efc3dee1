/* What is drawn over the timeline's picture: the selection, the cursor, and what the pointer or the
 * keyboard is on. */
#include "config.h"

#include "render/timeline/ruler.h"
#include "render/timeline/timeline-private.h"

#include <math.h>

/* Returns: the part of @row that @range covers, with its ends just outside if they are out of view
 */
static HecRect
get_extent (const HecViewport *view, HecRange range, HecRect row)
{
  double left = fmax (hec_viewport_x_of (view, range.from), view->left - 4);
  double right = fmin (hec_viewport_x_of (view, range.to), view->left + view->width + 4);

  return (HecRect){ left, row.y, right - left, row.height };
}

static HecRect
grow (HecRect rect, double by)
{
  return (HecRect){ rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by };
}

static void
draw_hover (HecTimeline *self, const HecViewport *view, const HecHit *hover)
{
  HecRect extent =
      get_extent (view, hover->range, (HecRect){ .y = hover->y, .height = hover->height });

  hec_canvas_push_clip (self->canvas, hec_timeline_get_lane_area (self));
  if (extent.width >= 0)
    hec_canvas_outline (self->canvas, grow (extent, 1), 1, self->canvas->theme->text);
  cairo_restore (self->canvas->cr);
}

/* A thin wash lets the lanes keep their colours. In a file, only the edges go across them. */
static void
draw_range (HecTimeline *self, const HecViewport *view, HecRange range, HecRect area)
{
  HecCanvas *canvas = self->canvas;
  HecRect extent = get_extent (view, range, area);
  HecColor accent = canvas->theme->accent;

  hec_canvas_fill (canvas, extent, accent, canvas->unhurried ? 0.05 : 0.09);
  hec_canvas_fill (canvas, (HecRect){ extent.x, area.y, 1, area.height }, accent, 0.8);
  hec_canvas_fill (canvas, (HecRect){ extent.x + extent.width - 1, area.y, 1, area.height }, accent,
                   0.8);
  if (self->top > 0)
    hec_canvas_tag (canvas, hec_format_duration (hec_range_length (range)).text,
                    extent.x + extent.width / 2, hec_ruler_get_tag_row (canvas, view), accent);
}

static void
outline_selected (HecTimeline *self, const HecViewport *view, const HecPlace *place)
{
  for (guint i = 0; i < self->rows->len; i++)
    {
      const HecRow *row = hec_timeline_row (self, i);
      HecRect rect = hec_timeline_get_row_rect (self, row);

      if (row->lane == NULL || row->lane->klass->locate == NULL ||
          !row->lane->klass->locate (row->lane, place, &rect))
        continue;
      if (place->kind != HEC_PLACE_THREAD)
        rect = get_extent (view, place->range, rect);
      else
        rect = grow (rect, -1);
      hec_timeline_clip_to_row (self, row);
      if (rect.width >= 0)
        hec_canvas_outline (self->canvas, grow (rect, 2), 2, self->canvas->theme->accent);
      cairo_restore (self->canvas->cr);
    }
}

static void
draw_cursor (HecTimeline *self, const HecViewport *view, const HecOverlay *overlay, HecRect area)
{
  HecCanvas *canvas = self->canvas;
  double x = fmin (hec_viewport_x_of (view, overlay->cursor), view->left + view->width - 1);
  HecText time = hec_format_time (overlay->cursor, hec_viewport_resolution (view));

  hec_canvas_fill (canvas, (HecRect){ x, area.y, 1, area.height }, canvas->theme->accent, 1);
  if (hec_range_overlap (overlay->selected.range, hec_viewport_range (view)) <= 0 && self->top > 0)
    hec_canvas_tag (canvas, time.text, x, hec_ruler_get_tag_row (canvas, view),
                    canvas->theme->accent);
}

/* The header under the pointer shows that it can be handled: a menu, and an edge to drag. */
static void
draw_handles (HecTimeline *self, guint index)
{
  HecCanvas *canvas = self->canvas;
  HecRect header = hec_timeline_get_group_rect (self, index);
  HecRect button = hec_timeline_get_group_button (self, index);

  header.width = self->left - 1;
  hec_canvas_fill (canvas, header, canvas->theme->text, 0.06);
  if (!hec_timeline_group (self, index)->is_folded)
    hec_canvas_fill (canvas,
                     (HecRect){ header.width / 2 - 12, header.y + header.height - 3, 24, 2 },
                     canvas->theme->dim_text, 0.6);
  hec_canvas_fill_rounded (canvas, button, canvas->theme->grid, 1);
  for (int dot = -1; dot <= 1; dot++)
    hec_canvas_fill (canvas,
                     (HecRect){ button.x + button.width / 2 - 1,
                                button.y + button.height / 2 - 1 + 4 * dot, 2, 2 },
                     canvas->theme->text, 1);
}

static void
draw_over_headers (HecTimeline *self, const HecOverlay *overlay)
{
  HecCanvas *canvas = self->canvas;

  hec_canvas_push_clip (canvas, (HecRect){ 0, self->top, self->width, self->height - self->top });
  if (overlay->hover != NULL && overlay->hover->header != HEC_NONE)
    draw_handles (self, overlay->hover->header);
  if (overlay->focus.height > 0)
    hec_canvas_outline (canvas, overlay->focus, 1, canvas->theme->accent);
  if (overlay->drop_y > 0)
    hec_canvas_fill (canvas, (HecRect){ 0, overlay->drop_y - 1, self->width, 3 },
                     canvas->theme->accent, 1);
  cairo_restore (canvas->cr);
}

void
hec_timeline_draw_overlay (HecTimeline *self,
                           cairo_t *cr,
                           const HecViewport *view,
                           const HecOverlay *overlay)
{
  HecCanvas *canvas = self->canvas;
  HecRange range = hec_viewport_range (view);
  HecRect lanes = hec_timeline_get_filled_area (self);
  double top = self->top > 0 ? hec_ruler_get_tag_row (canvas, view).y : 0;
  HecRect area = { lanes.x - 2, top, lanes.width + 4, lanes.y + lanes.height - top + 2 };

  hec_canvas_begin (canvas, cr, canvas->scale);
  draw_over_headers (self, overlay);
  hec_canvas_rectangle (canvas, area);
  cairo_clip (cr);
  area.height -= 2;
  if (overlay->hover != NULL && overlay->hover->is_thing && overlay->hover->lane != NULL)
    draw_hover (self, view, overlay->hover);
  hec_timeline_clip_to_lanes (self, area);
  if (overlay->cursor >= range.from && overlay->cursor <= range.to)
    draw_cursor (self, view, overlay, area);
  if (hec_range_overlap (overlay->selected.range, range) > 0)
    draw_range (self, view, overlay->selected.range, area);
  cairo_restore (cr);
  outline_selected (self, view, &overlay->selected);
  hec_canvas_end (canvas);
}
