#include "config.h"

#include "render/timeline/ruler.h"

#include "output/units.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* In logical pixels. */
#define TICK 6
#define LABEL_GAP 32
#define FLAG 4.0
#define PIXELS_PER_MARKER_LINE 40

#define MAX_MARKERS_IN_TOOLTIP 6
#define MAX_TOOLTIP_CHARACTERS 200

static int
scale_height (const HecCanvas *canvas)
{
  return canvas->line + 1 + TICK;
}

int
hec_ruler_get_height (const HecCanvas *canvas)
{
  return scale_height (canvas) + canvas->line + 1;
}

HecRect
hec_ruler_get_tag_row (const HecCanvas *canvas, const HecViewport *view)
{
  return (HecRect){ view->left, scale_height (canvas), view->width, canvas->line };
}

static const HecMarker *
get_marker (const HecLog *log, gsize index)
{
  return &g_array_index (log->markers, HecMarker, index);
}

/* Returns: 1, 2 or 5 times a power of ten, at which the labels have room. Sets @parts to the
 * number of small ticks that it divides into. */
static HecTime
choose_step (const HecDrawing *drawing, int *parts)
{
  static const int digits[] = { 1, 2, 5 };
  const HecViewport *view = drawing->view;

  for (HecTime power = 1;; power *= 10)
    for (guint i = 0; i < G_N_ELEMENTS (digits); i++)
      {
        HecTime step = power * digits[i];
        double room = (double) step / (double) view->span * view->width - LABEL_GAP;
        HecTime last = (view->from + view->span) / step * step;

        *parts = digits[i] == 2 ? 4 : 5;
        if (step >= view->span ||
            (room > LABEL_GAP &&
             room >= hec_canvas_text_width (drawing->canvas, hec_format_time (last, step).text,
                                            HEC_FONT_SMALL)))
          return step;
      }
}

static void
draw_scale (HecDrawing *drawing)
{
  HecCanvas *canvas = drawing->canvas;
  const HecViewport *view = drawing->view;
  double base = scale_height (canvas);
  double right = view->left + view->width;
  int parts;
  HecTime step = choose_step (drawing, &parts);
  HecTime small = step % parts == 0 ? step / parts : step;

  hec_canvas_fill (canvas, (HecRect){ view->left, base - 1, view->width, 1 }, drawing->theme->grid,
                   1);
  for (HecTime time = (view->from + small - 1) / small * small; time <= view->from + view->span;
       time += small)
    {
      double x = fmin (hec_viewport_x_of (view, time), right - 1);

      if (time % step != 0)
        {
          hec_canvas_fill (canvas, (HecRect){ x, base - 4, 1, 3 }, drawing->theme->grid, 1);
          continue;
        }

      HecText label = hec_format_time (time, step);
      double width = hec_canvas_text_width (canvas, label.text, HEC_FONT_SMALL);
      HecRect box = { fmin (x - width / 2, right + 8 - width), 0, width, canvas->line };

      hec_canvas_fill (canvas, (HecRect){ x, base - TICK - 1, 1, TICK }, drawing->theme->dim_text,
                       1);
      hec_canvas_text (canvas, label.text, box, HEC_FONT_SMALL, HEC_ALIGN_START,
                       drawing->theme->dim_text);
    }
}

static void
draw_flag (HecCanvas *canvas, double x, double y)
{
  hec_canvas_set_color (canvas, canvas->theme->marker, 1);
  cairo_move_to (canvas->cr, x - FLAG, y - FLAG);
  cairo_line_to (canvas->cr, x + FLAG, y - FLAG);
  cairo_line_to (canvas->cr, x, y + FLAG);
  cairo_fill (canvas->cr);
}

/* Labels @index's marker from @left up to the next flag. */
static void
draw_marker_label (HecDrawing *drawing, gsize index, double left, HecRect row)
{
  const HecLog *log = drawing->log;
  double right = row.x + row.width;

  if (index + 1 < log->markers->len)
    right = fmin (right,
                  hec_viewport_x_of (drawing->view, get_marker (log, index + 1)->time) - 2 * FLAG);
  if (!drawing->options->hide_labels && right - left > drawing->canvas->line)
    hec_canvas_text (drawing->canvas, get_marker (log, index)->label,
                     (HecRect){ left, row.y, right - left, row.height }, HEC_FONT_SMALL,
                     HEC_ALIGN_START, drawing->theme->marker);
}

/* Markers whose flags would overlap share one, which bears the last of their labels. */
static void
draw_markers (HecDrawing *drawing)
{
  const HecLog *log = drawing->log;
  const HecViewport *view = drawing->view;
  HecCanvas *canvas = drawing->canvas;
  gsize index = hec_log_count_markers_before (log, view->from);
  gsize end = hec_log_count_markers_before (log, view->from + view->span + 1);
  HecRect row = hec_ruler_get_tag_row (canvas, view);
  double middle = row.y + row.height / 2 + 1;

  /* The phase that the view begins in. */
  if (index > 0)
    draw_marker_label (drawing, index - 1, row.x, row);
  while (index < end)
    {
      double x = hec_canvas_snap (canvas, hec_viewport_x_of (view, get_marker (log, index)->time));
      gsize next =
          hec_log_count_markers_before (log, hec_viewport_time_at (view, x + 2 * FLAG) + 1);

      index = CLAMP (next, index + 1, end);
      draw_flag (canvas, x + 0.5, middle);
      draw_marker_label (drawing, index - 1, x + FLAG + 4, row);
    }
}

void
hec_ruler_draw (HecDrawing *drawing)
{
  draw_scale (drawing);
  draw_markers (drawing);
}

void
hec_ruler_draw_marker_lines (HecDrawing *drawing, HecRect lanes)
{
  const HecViewport *view = drawing->view;
  gsize first = hec_log_count_markers_before (drawing->log, view->from);
  gsize end = hec_log_count_markers_before (drawing->log, view->from + view->span + 1);

  if ((end - first) * PIXELS_PER_MARKER_LINE > (gsize) view->width)
    return;
  for (gsize i = first; i < end; i++)
    hec_canvas_fill (drawing->canvas,
                     (HecRect){ hec_viewport_x_of (view, get_marker (drawing->log, i)->time),
                                lanes.y, 1, lanes.height },
                     drawing->theme->marker, 0.45);
}

static void
describe_markers (const HecLog *log, gsize first, gsize end, HecTime resolution, HecHit *hit)
{
  for (gsize i = first; i < MIN (end, first + MAX_MARKERS_IN_TOOLTIP); i++)
    {
      const HecMarker *marker = get_marker (log, i);
      g_autofree char *label = hec_printable (marker->label, -1);
      gboolean is_long = g_utf8_strlen (label, -1) > MAX_TOOLTIP_CHARACTERS;

      if (is_long)
        *g_utf8_offset_to_pointer (label, MAX_TOOLTIP_CHARACTERS) = '\0';
      hec_hit_add_line (hit, "%s · %s%s", hec_format_time (marker->time, resolution).text, label,
                        is_long ? "…" : "");
    }
  if (end > first + MAX_MARKERS_IN_TOOLTIP)
    {
      gsize rest = end - first - MAX_MARKERS_IN_TOOLTIP;

      hec_hit_add_line (
          hit, g_dngettext (GETTEXT_PACKAGE, "and %s more marker", "and %s more markers", rest),
          hec_format_count ((gint64) rest).text);
    }
  hit->range = (HecRange){ get_marker (log, first)->time, get_marker (log, end - 1)->time };
  hit->capability = get_marker (log, first)->capability;
  hit->is_thing = TRUE;
}

void
hec_ruler_hit (const HecLog *log, const HecCanvas *canvas, const HecProbe *probe, HecHit *hit)
{
  HecTime resolution = hec_viewport_resolution (probe->view);
  gsize first = hec_log_count_markers_before (log, probe->nearby.from);
  gsize end = hec_log_count_markers_before (log, probe->nearby.to + 1);

  if (probe->y < scale_height (canvas) || end == 0)
    hec_hit_add_line (hit, "%s", hec_format_time (probe->time, resolution).text);
  else
    {
      /* A marker begins a phase, which lasts until the next. */
      HecRange phase = { get_marker (log, end - 1)->time,
                         end < log->markers->len ? get_marker (log, end)->time : log->range.to };

      describe_markers (log, MIN (first, end - 1), end, resolution, hit);
      if (first == end)
        hec_hit_set_thing (hit, phase);
      hit->place = (HecPlace){ phase, HEC_NONE, HEC_NONE, HEC_PLACE_PHASE, (gint64) end - 1 };
    }
}
