/* Where each lane goes. */
#include "render/timeline/ruler.h"
#include "render/timeline/timeline-private.h"

#include <math.h>

/* In lines of text. */
#define HEADING_HEIGHT 1.5
#define MIN_NAME_WIDTH 4.5
#define MAX_NAME_WIDTH 11.0

/* Below the last row, in logical pixels. */
#define BOTTOM_PADDING 2

static HecRow *
get_row (const HecTimeline *self, guint index)
{
  return &g_array_index (self->rows, HecRow, index);
}

static void
list_rows (HecTimeline *self)
{
  gint process = HEC_NONE;

  g_array_set_size (self->rows, 0);
  g_array_set_size (self->capability_rows, 0);
  g_array_set_size (self->capability_rows, self->log->capabilities->len);
  for (guint i = 0; i < self->lanes->len; i++)
    {
      HecLane *lane = g_ptr_array_index (self->lanes, i);
      HecRow heading = { NULL, lane->process };
      HecRow row = { lane, lane->process };

      if (!hec_timeline_shows_lane (self, lane) || lane->size.max == 0)
        continue;
      if (self->log->processes->len > 1 && lane->process != process && lane->process != HEC_NONE)
        g_array_append_val (self->rows, heading);
      process = lane->process;
      g_array_append_val (self->rows, row);
      if (lane->capability != HEC_NONE && lane->source == NULL)
        g_array_index (self->capability_rows, guint, lane->capability) = self->rows->len;
    }
}

/* @stretch is 0 for the least height, 1 for the natural one and 2 for the greatest. */
static int
row_height (const HecTimeline *self, const HecRow *row, double stretch)
{
  double lines = HEADING_HEIGHT;

  if (row->lane != NULL)
    {
      HecLaneSize size = row->lane->size;

      lines = stretch < 1 ? size.min + (size.natural - size.min) * stretch
                          : size.natural + (size.max - size.natural) * (stretch - 1);
    }
  return MAX ((int) (lines * self->canvas->line), 1);
}

/* Returns: the height of the whole timeline */
static int
total_height (const HecTimeline *self, double stretch)
{
  int total = self->top + BOTTOM_PADDING;

  for (guint i = 0; i < self->rows->len; i++)
    total += row_height (self, get_row (self, i), stretch);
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

  for (guint i = 0; i < self->rows->len; i++)
    {
      HecRow *row = get_row (self, i);

      row->y = y;
      row->height = row_height (self, row, stretch);

      /* Capabilities stay equal, which can leave much over for the other lanes. */
      if (spare > 0 && row->lane != NULL && row->lane->capability == HEC_NONE)
        {
          int extra = MIN (spare, row_height (self, row, stretch < 1 ? 1 : 2) - row->height);

          row->height += extra;
          spare -= extra;
        }
      y += row->height;
    }
}

static int
measure_names (HecTimeline *self)
{
  double line = self->canvas->line;
  double widest = MIN_NAME_WIDTH * line;

  for (guint i = 0; i < self->rows->len; i++)
    {
      const HecLane *lane = get_row (self, i)->lane;
      const HecLane *next = i + 1 < self->rows->len ? get_row (self, i + 1)->lane : NULL;

      /* Of a run of capabilities, the last has the longest number. */
      if (lane != NULL &&
          (lane->capability == HEC_NONE || next == NULL || next->klass != lane->klass))
        widest = fmax (widest, hec_canvas_text_width (self->canvas, lane->name, HEC_FONT_NORMAL));
    }
  return (int) fmin (widest, fmin (MAX_NAME_WIDTH * line, self->width / 3.0));
}

void
hec_timeline_arrange (HecTimeline *self)
{
  self->top = hec_ruler_get_height (self->log, self->canvas);
  list_rows (self);
  if (self->width == 0)
    return;

  self->left = HEC_MARGIN + measure_names (self) + HEC_MARGIN;
  share_height (self);
  hec_timeline_set_scroll (self, self->scroll);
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

  self->scroll = CLAMP (offset, 0, max);
}

void
hec_timeline_scroll_to_capability (HecTimeline *self, guint capability)
{
  HecRect area = hec_timeline_get_lane_area (self);
  HecRect rect;

  if (hec_timeline_get_capability_rect (self, capability, &rect) &&
      (rect.y < area.y || rect.y + rect.height > area.y + area.height))
    hec_timeline_set_scroll (self, self->scroll +
                                       (int) (rect.y - area.y - (area.height - rect.height) / 2));
}

HecRect
hec_timeline_get_lane_area (const HecTimeline *self)
{
  return (HecRect){ self->left, self->top, MAX (self->width - self->left - HEC_MARGIN, 1),
                    MAX (self->height - self->top, 0) };
}

HecRect
hec_timeline_get_row_rect (const HecTimeline *self, const HecRow *row)
{
  HecRect rect = hec_timeline_get_lane_area (self);
  int gap = row->height < 6 ? 0 : MIN ((row->height + 2) / 6, 6);

  rect.y += row->y - self->scroll;
  rect.height = row->height - gap;
  return rect;
}

gboolean
hec_timeline_get_lane_rect (const HecTimeline *self, const HecLane *lane, HecRect *rect)
{
  for (guint i = 0; i < self->rows->len; i++)
    if (get_row (self, i)->lane == lane)
      {
        *rect = hec_timeline_get_row_rect (self, get_row (self, i));
        return TRUE;
      }
  return FALSE;
}

gboolean
hec_timeline_get_capability_rect (const HecTimeline *self, guint capability, HecRect *rect)
{
  guint place = capability < self->capability_rows->len
                    ? g_array_index (self->capability_rows, guint, capability)
                    : 0;

  if (place > 0)
    *rect = hec_timeline_get_row_rect (self, get_row (self, place - 1));
  return place > 0;
}

HecLane *
hec_timeline_find_lane (const HecTimeline *self, const char *id)
{
  for (guint i = 0; i < self->rows->len; i++)
    {
      HecLane *lane = get_row (self, i)->lane;

      if (lane != NULL && g_str_equal (lane->klass->id, id))
        return lane;
    }
  return NULL;
}
