/* The timeline's picture, and what is drawn over it. */
#include "config.h"

#include "output/units.h"
#include "render/timeline/ruler.h"
#include "render/timeline/timeline-private.h"
#include "words/names.h"

#include <math.h>

static void
draw_heading (HecTimeline *self, const HecRow *row, HecRect rect)
{
  g_autofree char *text = hec_process_name (self->log, row->process);
  HecRect box = { HEC_MARGIN, rect.y + 2, self->width - 2 * HEC_MARGIN, rect.height };

  hec_canvas_text (self->canvas, text, box, HEC_FONT_BOLD, HEC_ALIGN_START,
                   self->canvas->theme->text);
}

static void
draw_name (HecTimeline *self, const HecRow *row, HecRect rect)
{
  HecCanvas *canvas = self->canvas;
  HecRect box = { HEC_MARGIN, rect.y, self->left - 2 * HEC_MARGIN, rect.height };
  int every = 1;

  /* Rows thinner than their names are named at every second, fourth, eighth... */
  while (every * row->height < canvas->line - 2)
    every *= 2;
  if (every > 1)
    {
      gint capability = row->lane->capability;

      if (capability % every != 0 || capability + every > (gint) self->log->capabilities->len)
        return;
      box.height = canvas->line - 4;
    }
  hec_canvas_text (canvas, row->lane->name, box, every > 1 ? HEC_FONT_SMALL : HEC_FONT_NORMAL,
                   HEC_ALIGN_START, canvas->theme->text);
}

/* From the bottom up, so that the activity graph finds the capabilities already sampled. */
static void
draw_rows (HecTimeline *self, HecDrawing *drawing)
{
  for (guint i = self->rows->len; i-- > 0;)
    {
      const HecRow *row = &g_array_index (self->rows, HecRow, i);
      HecRect rect = hec_timeline_get_row_rect (self, row);

      if (rect.y >= self->height || rect.y + rect.height <= self->top)
        continue;
      if (row->lane == NULL)
        {
          draw_heading (self, row, rect);
          continue;
        }
      if (row->lane->klass->draw != NULL)
        row->lane->klass->draw (row->lane, drawing, rect);
      draw_name (self, row, rect);
    }
}

/* Returns: the lane area, down to the last row */
static HecRect
get_filled_area (const HecTimeline *self)
{
  HecRect area = hec_timeline_get_lane_area (self);

  if (self->rows->len > 0)
    {
      HecRect last = hec_timeline_get_row_rect (
          self, &g_array_index (self->rows, HecRow, self->rows->len - 1));

      area.height = fmin (area.height, last.y + last.height - area.y);
    }
  return area;
}

static void
draw_across (HecTimeline *self, HecDrawing *drawing)
{
  HecRect area = get_filled_area (self);

  hec_canvas_push_clip (self->canvas, area);
  for (guint i = 0; i < self->lanes->len; i++)
    {
      HecLane *lane = g_ptr_array_index (self->lanes, i);

      if (lane->klass->draw_across != NULL && hec_timeline_shows_lane (self, lane))
        lane->klass->draw_across (lane, drawing, area);
    }
  hec_drawing_finish_axes (drawing);
  cairo_restore (self->canvas->cr);
}

void
hec_timeline_draw (HecTimeline *self, cairo_t *cr, const HecViewport *view, double scale)
{
  HecCanvas *canvas = self->canvas;
  HecRect whole = { 0, 0, self->width, self->height };
  g_auto (HecDrawing) drawing = { 0 };

  hec_canvas_begin (canvas, cr, scale);
  hec_drawing_init (&drawing, self, view);
  hec_canvas_fill (canvas, whole, canvas->theme->background, 1);

  hec_canvas_push_clip (canvas, (HecRect){ 0, self->top, self->width, self->height - self->top });
  draw_rows (self, &drawing);
  cairo_restore (cr);

  hec_canvas_push_clip (canvas, whole);
  hec_ruler_draw (&drawing, get_filled_area (self));
  draw_across (self, &drawing);
  cairo_restore (cr);
  hec_canvas_end (canvas);
}

static void
draw_hover (HecCanvas *canvas, const HecViewport *view, const HecHit *hover, HecRect area)
{
  double left = fmax (hec_viewport_x_of (view, hover->range.from), area.x - 2);
  double right = fmin (hec_viewport_x_of (view, hover->range.to), area.x + area.width + 2);

  hec_canvas_push_clip (canvas, area);
  if (right >= left)
    hec_canvas_outline (canvas, (HecRect){ left - 1, hover->y, right - left + 2, hover->height }, 1,
                        canvas->theme->text);
  cairo_restore (canvas->cr);
}

static void
draw_selection (
    HecCanvas *canvas, const HecViewport *view, HecRange selection, HecRect area, HecRect tags)
{
  double left = fmax (hec_viewport_x_of (view, selection.from), area.x - 2);
  double right = fmin (hec_viewport_x_of (view, selection.to), area.x + area.width + 2);
  HecColor accent = canvas->theme->accent;

  hec_canvas_fill (canvas, (HecRect){ left, area.y, right - left, area.height }, accent, 0.12);
  hec_canvas_fill (canvas, (HecRect){ left, area.y, 1, area.height }, accent, 1);
  hec_canvas_fill (canvas, (HecRect){ right - 1, area.y, 1, area.height }, accent, 1);
  hec_canvas_tag (canvas, hec_format_duration (hec_range_length (selection)).text,
                  (left + right) / 2, tags, accent);
}

void
hec_timeline_draw_overlay (HecTimeline *self,
                           cairo_t *cr,
                           const HecViewport *view,
                           const HecOverlay *overlay)
{
  HecCanvas *canvas = self->canvas;
  HecRange range = hec_viewport_range (view);
  HecRect lanes = get_filled_area (self);
  HecRect area = { lanes.x, 0, lanes.width, lanes.y + lanes.height };
  HecRect tags = { lanes.x, 0, lanes.width, canvas->line + 4 };

  hec_canvas_begin (canvas, cr, canvas->scale);
  hec_canvas_rectangle (canvas, area);
  cairo_clip (cr);
  if (overlay->hover != NULL && overlay->hover->is_thing && overlay->hover->lane != NULL)
    draw_hover (canvas, view, overlay->hover, lanes);
  if (hec_range_overlap (overlay->selection, range) > 0)
    draw_selection (canvas, view, overlay->selection, area, tags);
  if (overlay->cursor >= range.from && overlay->cursor <= range.to)
    {
      double x = fmin (hec_viewport_x_of (view, overlay->cursor), area.x + area.width - 1);
      HecText time = hec_format_time (overlay->cursor, hec_viewport_resolution (view));

      hec_canvas_fill (canvas, (HecRect){ x, 0, 1, area.height }, canvas->theme->accent, 1);
      if (hec_range_length (overlay->selection) <= 0)
        hec_canvas_tag (canvas, time.text, x, tags, canvas->theme->accent);
    }
  hec_canvas_end (canvas);
}
