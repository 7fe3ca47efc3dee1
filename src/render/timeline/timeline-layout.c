/* Where each lane goes. */
#include "render/timeline/ruler.h"
#include "render/timeline/timeline-private.h"

#include <math.h>

/* In lines of text. A longer title than the widest gets a heading, where there is room for it. */
#define PROCESS_HEIGHT 1.5
#define MIN_GUTTER 6.0
#define MAX_GUTTER 11.0
#define MAX_INLINE_TITLE 7.0

/* In logical pixels. */
#define BOTTOM_PADDING 2
#define HEADING_PADDING 2
#define KEY_GAP 16
#define MAX_GAP 4

/* Pinned lanes that would take more of the height than this scroll like the rest. */
#define MAX_PINNED_SHARE 0.7

static double
title_width (const HecTimeline *self, const HecLaneGroup *group)
{
  return hec_canvas_text_width (self->canvas, group->title, HEC_FONT_BOLD);
}

static gboolean
needs_heading (const HecTimeline *self, const HecLaneGroup *group)
{
  return group->is_folded || group->n_lanes > 1 || group->lane->has_scale ||
         group->legend.entries->len > 0 || !g_str_equal (group->title, group->lane->name) ||
         title_width (self, group) > MAX_INLINE_TITLE * self->canvas->line;
}

/* Returns: the width of all that is left of the plot */
static int
measure_gutter (HecTimeline *self)
{
  double line = self->canvas->line;
  double widest = MIN_GUTTER * line;

  for (guint i = 0; i < self->rows->len; i++)
    {
      const HecRow *row = hec_timeline_row (self, i);
      const HecLane *next = i + 1 < self->rows->len ? hec_timeline_row (self, i + 1)->lane : NULL;
      const HecLaneGroup *group =
          row->group != HEC_NONE ? hec_timeline_group (self, row->group) : NULL;
      double width = 0;

      /* Of a run of capabilities, the last has the longest number. */
      if (row->lane == NULL && group != NULL)
        width =
            title_width (self, group) <= MAX_INLINE_TITLE * line ? title_width (self, group) : 0;
      else if (row->lane != NULL && !g_str_equal (row->lane->name, group->title) &&
               (row->lane->capability == HEC_NONE || next == NULL ||
                next->klass != row->lane->klass))
        width = hec_canvas_text_width (self->canvas, row->lane->name, HEC_FONT_SMALL);
      widest = fmax (widest, HEC_TITLE_LEFT + width + HEC_MARGIN);
    }
  return (int) fmin (widest, fmin (MAX_GUTTER * line, self->width / 3.0));
}

static void
measure_headings (HecTimeline *self)
{
  for (guint i = 0; i < self->groups->len; i++)
    {
      HecLaneGroup *group = hec_timeline_group (self, i);
      double after_title = HEC_TITLE_LEFT + title_width (self, group) + KEY_GAP;

      group->key_left = after_title - KEY_GAP + HEC_MARGIN <= self->left
                            ? self->left
                            : (int) fmin (after_title, self->width / 2.0);

      double room = self->width > 0 ? self->width - HEC_MARGIN - group->key_left : G_MAXINT;
      int n_lines = hec_legend_layout (&group->legend, self->canvas, room);
      group->heading_height =
          needs_heading (self, group) ? n_lines * self->canvas->line + HEADING_PADDING : 0;
    }
}

/* @stretch is 0 for the least height, 1 for the natural one and 2 for the greatest. */
static int
row_height (const HecTimeline *self, const HecRow *row, double stretch)
{
  if (row->group == HEC_NONE)
    return (int) (PROCESS_HEIGHT * self->canvas->line);

  const HecLaneGroup *group = hec_timeline_group (self, row->group);
  if (row->lane == NULL)
    return group->heading_height;

  HecLaneSize size = row->lane->size;
  double lines = group->is_resized ? size.natural * group->scale
                 : stretch < 1     ? size.min + (size.natural - size.min) * stretch
                                   : size.natural + (size.max - size.natural) * (stretch - 1);
  return MAX ((int) (lines * self->canvas->line + 0.01), 1);
}

/* Returns: the height of the whole timeline */
static int
total_height (const HecTimeline *self, double stretch)
{
  int total = self->top + BOTTOM_PADDING;

  for (guint i = 0; i < self->rows->len; i++)
    total += row_height (self, hec_timeline_row (self, i), stretch);
  return total;
}

static double
find_stretch (const HecTimeline *self)
{
  double fits = 0;

  for (int halvings = 0; halvings < 12; halvings++)
    if (total_height (self, fits + ldexp (1, -halvings)) <= self->height)
      fits += ldexp (1, -halvings);
  return fits;
}

static void
share_height (HecTimeline *self)
{
  double stretch = find_stretch (self);
  int spare = self->height - total_height (self, stretch);
  int y = 0;

  self->pinned_height = 0;
  for (guint i = 0; i < self->rows->len; i++)
    {
      HecRow *row = hec_timeline_row (self, i);
      HecLaneGroup *group = row->group != HEC_NONE ? hec_timeline_group (self, row->group) : NULL;

      row->y = y;
      row->height = row_height (self, row, stretch);

      /* The lanes of a group stay equal, which can leave much over for those that are alone. */
      if (spare > 0 && group != NULL && row->lane != NULL && group->n_lanes == 1)
        {
          int extra = MIN (spare, row_height (self, row, stretch < 1 ? 1 : 2) - row->height);

          row->height += extra;
          spare -= extra;
        }
      y += row->height;
      if (group == NULL)
        continue;
      if (row->lane == NULL)
        group->y = row->y;
      group->height = y - group->y;
      if (group->is_pinned && y <= MAX_PINNED_SHARE * (self->height - self->top))
        self->pinned_height = y;
    }
}

void
hec_timeline_arrange (HecTimeline *self)
{
  self->top = self->options.hide_ruler ? 0 : hec_ruler_get_height (self->canvas);
  hec_timeline_list_rows (self);
  self->left = self->options.gutter > 0 ? self->options.gutter : measure_gutter (self);
  measure_headings (self);
  if (self->width == 0)
    return;

  share_height (self);
  hec_timeline_set_scroll (self, self->scroll);
  if (self->kept_in_sight != NULL)
    hec_timeline_keep_in_sight (self, self->kept_in_sight);
}

int
hec_timeline_get_natural_height (HecTimeline *self)
{
  return total_height (self, 1);
}

int
hec_timeline_get_least_height (HecTimeline *self)
{
  return total_height (self, 0);
}

void
hec_timeline_layout (HecTimeline *self, int width, int height, HecViewport *view)
{
  self->width = MAX (width, 1);
  self->height = MAX (height, 1);
  hec_timeline_arrange (self);
  view->left = self->left;
  view->width = (int) hec_timeline_get_lane_area (self).width;
}

int
hec_timeline_get_max_scroll (const HecTimeline *self)
{
  return self->width > 0 ? MAX (total_height (self, 0) - self->height, 0) : 0;
}

int
hec_timeline_get_scroll (const HecTimeline *self)
{
  return self->scroll;
}

void
hec_timeline_set_scroll (HecTimeline *self, int offset)
{
  int max = hec_timeline_get_max_scroll (self);

  if (offset != self->scroll)
    self->kept_in_sight = NULL;
  self->scroll = CLAMP (offset, 0, max);
}

/* Returns: where the row or group at @y is drawn */
static int
place (const HecTimeline *self, int y)
{
  return self->top + y - (y < self->pinned_height ? 0 : self->scroll);
}

/* Scrolls as little as shows all of a stretch of rows, or else its top. */
static void
scroll_to (HecTimeline *self, int y, int height)
{
  int offset = MAX (self->scroll, y + height - (self->height - self->top));

  self->kept_in_sight = NULL;
  if (y >= self->pinned_height)
    hec_timeline_set_scroll (self, MIN (offset, y - self->pinned_height));
}

void
hec_timeline_scroll_to_group (HecTimeline *self, guint index)
{
  scroll_to (self, hec_timeline_group (self, index)->y, hec_timeline_group (self, index)->height);
}

void
hec_timeline_scroll_to_lane (HecTimeline *self, const HecLane *lane)
{
  for (guint i = 0; i < self->rows->len; i++)
    if (hec_timeline_row (self, i)->lane == lane)
      {
        const HecRow *row = hec_timeline_row (self, i);
        const HecLaneGroup *group = hec_timeline_group (self, row->group);
        int y = group->lane == lane ? group->y : row->y;

        scroll_to (self, y, row->y + row->height - y);
      }
}

void
hec_timeline_keep_in_sight (HecTimeline *self, const char *kind)
{
  const HecLane *lane = hec_timeline_find_lane (self, kind);

  if (lane == NULL)
    return;

  gint above = lane->follows != NULL ? hec_timeline_find_group (self, lane->follows) : HEC_NONE;

  if (above != HEC_NONE)
    hec_timeline_scroll_to_group (self, above);
  hec_timeline_scroll_to_lane (self, lane);
  self->kept_in_sight = kind;
}

static const HecRow *
find_capability (const HecTimeline *self, guint capability)
{
  guint place = capability < self->capability_rows->len
                    ? g_array_index (self->capability_rows, guint, capability)
                    : 0;

  return place > 0 ? hec_timeline_row (self, place - 1) : NULL;
}

void
hec_timeline_scroll_to_capability (HecTimeline *self, guint capability)
{
  const HecRow *row = find_capability (self, capability);

  if (row != NULL)
    hec_timeline_scroll_to_lane (self, row->lane);
}

HecRect
hec_timeline_get_lane_area (const HecTimeline *self)
{
  return (HecRect){ self->left, self->top, MAX (self->width - self->left - HEC_MARGIN, 1),
                    MAX (self->height - self->top, 0) };
}

HecRect
hec_timeline_get_filled_area (const HecTimeline *self)
{
  HecRect area = hec_timeline_get_lane_area (self);

  if (self->rows->len > 0)
    {
      HecRect last = hec_timeline_get_row_rect (self, hec_timeline_row (self, self->rows->len - 1));

      area.height = fmin (area.height, last.y + last.height - area.y);
    }
  return area;
}

HecRect
hec_timeline_get_row_rect (const HecTimeline *self, const HecRow *row)
{
  HecRect rect = hec_timeline_get_lane_area (self);
  int gap = row->height < 6 || row->lane == NULL ? 0 : MIN ((row->height + 2) / 8, MAX_GAP);

  rect.y = place (self, row->y);
  rect.height = row->height - gap;
  return rect;
}

HecRect
hec_timeline_get_key_rect (const HecTimeline *self, const HecRow *row)
{
  int left = hec_timeline_group (self, row->group)->key_left;

  return (HecRect){ left, place (self, row->y) + HEADING_PADDING / 2.0, self->width - left,
                    self->canvas->line };
}

HecRect
hec_timeline_get_group_rect (const HecTimeline *self, guint index)
{
  const HecLaneGroup *group = hec_timeline_group (self, index);

  return (HecRect){ 0, place (self, group->y), self->width, group->height };
}

HecRect
hec_timeline_get_group_button (const HecTimeline *self, guint index)
{
  const HecLaneGroup *group = hec_timeline_group (self, index);
  int size = self->canvas->line;
  double room = group->heading_height > 0 ? size + HEADING_PADDING : group->height - 2;

  return (HecRect){ self->left - size - 2, place (self, group->y) + (room - size) / 2, size, size };
}

const HecRow *
hec_timeline_find_row (const HecTimeline *self, double y)
{
  double offset = y - self->top + (y - self->top < self->pinned_height ? 0 : self->scroll);

  for (guint i = 0; y >= self->top && i < self->rows->len; i++)
    if (offset < hec_timeline_row (self, i)->y + hec_timeline_row (self, i)->height)
      return hec_timeline_row (self, i);
  return NULL;
}

gint
hec_timeline_find_group_at (const HecTimeline *self, double y)
{
  const HecRow *row = hec_timeline_find_row (self, y);

  return row != NULL ? row->group : HEC_NONE;
}

void
hec_timeline_clip_to_row (const HecTimeline *self, const HecRow *row)
{
  int top = self->top + (row->y < self->pinned_height ? 0 : self->pinned_height);

  hec_canvas_push_clip (self->canvas, (HecRect){ 0, top, self->width, self->height - top });
}

gboolean
hec_timeline_get_lane_rect (const HecTimeline *self, const HecLane *lane, HecRect *rect)
{
  for (guint i = 0; i < self->rows->len; i++)
    if (hec_timeline_row (self, i)->lane == lane && lane != NULL)
      {
        *rect = hec_timeline_get_row_rect (self, hec_timeline_row (self, i));
        return TRUE;
      }
  return FALSE;
}

gboolean
hec_timeline_get_capability_rect (const HecTimeline *self, guint capability, HecRect *rect)
{
  const HecRow *row = find_capability (self, capability);

  if (row != NULL)
    *rect = hec_timeline_get_row_rect (self, row);
  return row != NULL;
}

HecLane *
hec_timeline_find_lane (const HecTimeline *self, const char *id)
{
  for (guint i = 0; i < self->rows->len; i++)
    {
      HecLane *lane = hec_timeline_row (self, i)->lane;

      if (lane != NULL && g_str_equal (lane->klass->id, id))
        return lane;
    }
  return NULL;
}
