#include "config.h"

#include "render/timeline/overview.h"

#include "render/timeline/states.h"
#include "render/timeline/timeline-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* In logical pixels. */
#define PADDING 6
#define COLUMN_WIDTH 4 /* Wide enough to show the trend, not each collection. */
#define MIN_FRAME_WIDTH 6.0

int
hec_overview_get_height (const HecTimeline *timeline)
{
  return timeline->canvas->line * 5 / 4 + 2 * PADDING;
}

HecViewport
hec_overview_viewport (const HecViewport *view)
{
  HecViewport whole = *view;

  hec_viewport_show (&whole, view->bounds);
  return whole;
}

static HecRect
get_strip (const HecTimeline *timeline, const HecViewport *view)
{
  return (HecRect){ view->left, PADDING, view->width,
                    hec_overview_get_height (timeline) - 2 * PADDING };
}

void
hec_overview_draw (HecTimeline *timeline, cairo_t *cr, const HecViewport *view, double scale)
{
  HecCanvas *canvas = timeline->canvas;
  HecViewport whole = hec_overview_viewport (view);
  HecRect strip = get_strip (timeline, view);
  HecRect all = { 0, 0, strip.x + strip.width + HEC_MARGIN, hec_overview_get_height (timeline) };
  HecRect name = { 0, strip.y, strip.x - PADDING, strip.height };
  g_auto (HecDrawing) drawing = { 0 };

  hec_canvas_begin (canvas, cr, scale);
  whole.width = MAX (whole.width / COLUMN_WIDTH, 1);
  hec_drawing_init (&drawing, timeline, &whole);
  hec_canvas_fill (canvas, all, canvas->theme->background, 1);
  hec_canvas_text (canvas, _ ("Whole run"), name, HEC_FONT_SMALL, HEC_ALIGN_END,
                   canvas->theme->dim_text);
  hec_states_draw (&drawing, strip, hec_drawing_sample_all (&drawing), HEC_NONE);
  whole.width = view->width;
  hec_timeline_blank_past_end (timeline, &whole, strip);
  hec_canvas_end (canvas);
}

static HecRect
get_part (HecRect strip, const HecViewport *whole, HecRange range, double min_width)
{
  double left = hec_viewport_x_of (whole, range.from);
  double right = hec_viewport_x_of (whole, range.to);
  double width = fmin (fmax (right - left, min_width), strip.width);

  left = CLAMP ((left + right - width) / 2, strip.x, strip.x + strip.width - width);
  return (HecRect){ left, strip.y, width, strip.height };
}

static void
draw_frame (HecCanvas *canvas, HecRect strip, HecRect part)
{
  double right = part.x + part.width;
  HecRect before = { strip.x, strip.y, part.x - strip.x, strip.height };
  HecRect after = { right, strip.y, strip.x + strip.width - right, strip.height };

  hec_canvas_fill (canvas, before, canvas->theme->background, 0.6);
  hec_canvas_fill (canvas, after, canvas->theme->background, 0.6);
  hec_canvas_outline (canvas, (HecRect){ part.x - 1, part.y - 2, part.width + 2, part.height + 4 },
                      2, canvas->theme->accent);
}

void
hec_overview_draw_overlay (HecTimeline *timeline,
                           cairo_t *cr,
                           const HecViewport *view,
                           const HecOverlay *overlay)
{
  HecCanvas *canvas = timeline->canvas;
  HecViewport whole = hec_overview_viewport (view);
  HecRect strip = get_strip (timeline, view);

  hec_canvas_begin (canvas, cr, canvas->scale);
  if (view->span < whole.span)
    draw_frame (canvas, strip,
                get_part (strip, &whole, hec_viewport_range (view), MIN_FRAME_WIDTH));
  if (overlay != NULL && hec_range_length (overlay->selected.range) > 0)
    hec_canvas_fill (canvas, get_part (strip, &whole, overlay->selected.range, 1),
                     canvas->theme->accent, 0.35);
  if (overlay != NULL && overlay->cursor != HEC_NONE)
    hec_canvas_fill (canvas,
                     get_part (strip, &whole, (HecRange){ overlay->cursor, overlay->cursor }, 1),
                     canvas->theme->accent, 1);
  hec_canvas_end (canvas);
}

char *
hec_overview_tooltip (HecTimeline *timeline, const HecViewport *view, double x)
{
  HecViewport whole = hec_overview_viewport (view);
  HecTime time = hec_viewport_time_at (&whole, x);
  HecHit hit = { .range = { time, time + hec_viewport_resolution (&whole) },
                 .capability = HEC_NONE };

  if (x >= view->left && x < view->left + view->width)
    hec_states_describe (timeline, &hit);
  hec_hit_add_line (&hit, "%s", _ ("The whole run: drag to move the view"));
  return hit.tooltip;
}
