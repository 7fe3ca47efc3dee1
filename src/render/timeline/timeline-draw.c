/* The timeline's picture: its ruler, headings and lanes. */
#include "config.h"

#include "render/timeline/ruler.h"
#include "render/timeline/timeline-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* In logical pixels. */
#define ARROW 3.5
#define NAME_GAP 6

static void
draw_process (HecTimeline *self, const HecRow *row, HecRect rect)
{
  g_autofree char *text = hec_process_name (self->log, row->process);
  HecRect box = { HEC_MARGIN, rect.y + 3, self->width - 2 * HEC_MARGIN, rect.height - 5 };

  hec_canvas_fill_rounded (self->canvas, box, self->canvas->theme->grid, 0.5);
  box.x = HEC_TITLE_LEFT;
  hec_canvas_text (self->canvas, text, box, HEC_FONT_BOLD, HEC_ALIGN_START,
                   self->canvas->theme->text);
}

static void
draw_fold_arrow (HecCanvas *canvas, double y, gboolean is_folded)
{
  cairo_t *cr = canvas->cr;

  cairo_save (cr);
  cairo_translate (cr, HEC_TITLE_LEFT / 2.0 + 1, y);
  cairo_rotate (cr, is_folded ? -G_PI_2 : 0);
  cairo_move_to (cr, -ARROW, -ARROW / 2);
  cairo_line_to (cr, 0, ARROW / 2);
  cairo_line_to (cr, ARROW, -ARROW / 2);
  cairo_set_line_width (cr, 1.5);
  hec_canvas_set_color (canvas, canvas->theme->dim_text, 1);
  cairo_stroke (cr);
  cairo_restore (cr);
}

/* Draws half way up @box, as far as its left edge. An exported picture has nothing to click. */
static void
draw_title (HecTimeline *self, const HecLaneGroup *group, HecRect box)
{
  HecCanvas *canvas = self->canvas;
  gboolean has_arrow = !canvas->unhurried;
  double left = has_arrow ? HEC_TITLE_LEFT : HEC_MARGIN;

  if (has_arrow)
    draw_fold_arrow (canvas, box.y + box.height / 2, group->is_folded);
  hec_canvas_text (canvas, group->title,
                   (HecRect){ left, box.y, box.x - left - NAME_GAP, box.height }, HEC_FONT_BOLD,
                   HEC_ALIGN_START,
                   group->is_folded ? canvas->theme->dim_text : canvas->theme->text);
}

static void
draw_heading (HecTimeline *self, const HecRow *row)
{
  const HecLaneGroup *group = hec_timeline_group (self, row->group);
  HecRect key = hec_timeline_get_key_rect (self, row);
  HecRect title = key;

  if (group->legend.entries->len == 0 && !group->is_folded)
    title.x = self->width - HEC_MARGIN;
  draw_title (self, group, title);
  hec_legend_draw (&group->legend, self->canvas, key.x, key.y);
  if (group->is_folded)
    hec_canvas_fill (self->canvas,
                     (HecRect){ key.x, key.y + key.height / 2, key.width - HEC_MARGIN, 1 },
                     self->canvas->theme->grid, 1);
}

static void
draw_name (HecTimeline *self, const HecRow *row, HecRect rect)
{
  HecCanvas *canvas = self->canvas;
  const HecLaneGroup *group = hec_timeline_group (self, row->group);
  HecRect box = { HEC_MARGIN, rect.y, self->left - HEC_MARGIN - NAME_GAP, rect.height };
  int every = 1;

  if (group->heading_height == 0)
    draw_title (self, group, rect);
  if (g_str_equal (row->lane->name, group->title))
    return;

  /* Rows thinner than their names are named at every second, fourth, eighth... */
  while (every * row->height < canvas->line - 3)
    every *= 2;
  if (every > 1)
    {
      gint capability = row->lane->capability;

      if (capability % every != 0 || capability + every > (gint) self->log->capabilities->len)
        return;
      box.height = canvas->line - 4;
    }
  hec_canvas_text (canvas, row->lane->name, box, HEC_FONT_SMALL, HEC_ALIGN_END,
                   canvas->theme->text);
}

void
hec_timeline_blank_past_end (HecTimeline *self, const HecViewport *view, HecRect rect)
{
  double end = fmax (hec_viewport_x_of (view, self->log->range.to), rect.x);

  if (end + 1 < rect.x + rect.width && hec_range_length (self->log->range) >= HEC_VIEWPORT_MIN_SPAN)
    hec_canvas_fill (self->canvas, (HecRect){ end, rect.y, rect.x + rect.width - end, rect.height },
                     self->canvas->theme->background, 1);
}

static void
draw_lane (HecTimeline *self, const HecRow *row, HecDrawing *drawing, HecRect rect)
{
  if (row->lane->klass->draw != NULL)
    row->lane->klass->draw (row->lane, drawing, rect);
  hec_timeline_blank_past_end (self, drawing->view, rect);
  draw_name (self, row, rect);
}

/* From the bottom up, so that the activity graph finds the capabilities already sampled. */
static void
draw_rows (HecTimeline *self, HecDrawing *drawing)
{
  for (guint i = self->rows->len; i-- > 0;)
    {
      const HecRow *row = hec_timeline_row (self, i);
      HecRect rect = hec_timeline_get_row_rect (self, row);

      if (rect.y >= self->height || rect.y + rect.height <= self->top || row->height == 0)
        continue;
      hec_timeline_clip_to_row (self, row);
      if (row->lane != NULL)
        draw_lane (self, row, drawing, rect);
      else if (row->group != HEC_NONE)
        draw_heading (self, row);
      else
        draw_process (self, row, rect);
      cairo_restore (self->canvas->cr);
    }
}

void
hec_timeline_clip_to_lanes (HecTimeline *self, HecRect area)
{
  cairo_t *cr = self->canvas->cr;

  hec_canvas_push_clip (self->canvas, area);
  hec_canvas_rectangle (self->canvas, area);
  for (guint i = 0; i < self->rows->len; i++)
    {
      const HecRow *row = hec_timeline_row (self, i);
      const GArray *entries = row->lane == NULL && row->group != HEC_NONE
                                  ? hec_timeline_group (self, row->group)->legend.entries
                                  : NULL;

      if (entries == NULL ||
          (row->y >= self->pinned_height && row->y - self->scroll < self->pinned_height))
        continue;

      HecRect key = hec_timeline_get_key_rect (self, row);
      for (guint j = 0; j < entries->len; j++)
        {
          HecRect box = g_array_index (entries, HecLegendEntry, j).rect;

          hec_canvas_rectangle (self->canvas, (HecRect){ key.x + box.x - 2, key.y + box.y,
                                                         box.width + 4, box.height });
        }
    }
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_clip (cr);
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_WINDING);
}

static void
draw_across (HecTimeline *self, HecDrawing *drawing)
{
  HecRect area = hec_timeline_get_filled_area (self);

  hec_timeline_clip_to_lanes (self, area);
  hec_ruler_draw_marker_lines (drawing, area);
  for (guint i = 0; i < self->lanes->len; i++)
    {
      HecLane *lane = g_ptr_array_index (self->lanes, i);

      if (lane->klass->draw_across != NULL && hec_timeline_shows_lane (self, lane))
        lane->klass->draw_across (lane, drawing, area);
    }
  cairo_restore (self->canvas->cr);
}

/* Scrollbars may be hidden until they are used, so lanes that are cut off are counted. */
static void
draw_scroll_signs (HecTimeline *self)
{
  HecCanvas *canvas = self->canvas;
  guint n_below = 0;

  if (self->pinned_height > 0 || self->scroll > 0)
    hec_canvas_fill (canvas, (HecRect){ 0, self->top + self->pinned_height - 1, self->width, 1 },
                     canvas->theme->dim_text, 0.7);
  for (guint i = 0; i < self->rows->len; i++)
    {
      HecRect rect = hec_timeline_get_row_rect (self, hec_timeline_row (self, i));

      n_below += hec_timeline_row (self, i)->lane != NULL && rect.y + rect.height > self->height;
    }
  if (n_below == 0)
    return;

  g_autofree char *text =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "↓ %s more lane", "↓ %s more lanes", n_below),
                       hec_format_count (n_below).text);
  hec_canvas_tag (
      canvas, text, self->width,
      (HecRect){ 0, self->height - canvas->line - 4, self->width - HEC_MARGIN, canvas->line + 2 },
      canvas->theme->dim_text);
}

void
hec_timeline_draw (HecTimeline *self, cairo_t *cr, const HecViewport *view, double scale)
{
  HecCanvas *canvas = self->canvas;
  HecRect whole = { 0, 0, self->width, self->height };
  g_auto (HecDrawing) drawing = { 0 };

  hec_canvas_begin (canvas, cr, scale);
  hec_drawing_init (&drawing, self, view);
  hec_canvas_rectangle (canvas, whole);
  cairo_clip (cr);
  hec_canvas_fill (canvas, whole, canvas->theme->background, 1);
  draw_rows (self, &drawing);
  if (!self->options.hide_ruler)
    hec_ruler_draw (&drawing);
  draw_across (self, &drawing);
  draw_scroll_signs (self);
  hec_canvas_end (canvas);
}
