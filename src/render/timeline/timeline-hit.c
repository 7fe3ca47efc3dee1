/* What lies under the pointer. */
#include "config.h"

#include "render/timeline/ruler.h"
#include "render/timeline/timeline-private.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* How near to a thin thing is near enough, in logical pixels. */
#define REACH 4

static const HecRow *
find_row (const HecTimeline *self, double y)
{
  double offset = y - self->top + self->scroll;

  for (guint i = 0; i < self->rows->len; i++)
    {
      const HecRow *row = &g_array_index (self->rows, HecRow, i);

      if (offset >= row->y && offset < row->y + row->height)
        return row;
    }
  return NULL;
}

static HecRange
range_between (const HecViewport *view, double left, double right)
{
  HecTime from = MIN (hec_viewport_time_at (view, left), view->bounds.to - 1);
  HecTime to = hec_viewport_time_at (view, right);

  return (HecRange){ from, MAX (to, from + 1) };
}

static gboolean
hit_across (HecTimeline *self, const HecProbe *probe, HecHit *hit)
{
  for (guint i = 0; i < self->lanes->len; i++)
    {
      HecLane *lane = g_ptr_array_index (self->lanes, i);

      if (lane->klass->hit_across != NULL && hec_timeline_shows_lane (self, lane) &&
          lane->klass->hit_across (lane, self, probe, hit))
        return TRUE;
    }
  return FALSE;
}

static void
hit_row (HecTimeline *self, const HecRow *row, HecProbe *probe, HecHit *hit)
{
  HecLane *lane = row->lane;

  probe->rect = hec_timeline_get_row_rect (self, row);
  hit->y = probe->rect.y;
  hit->height = probe->rect.height;
  if (lane == NULL)
    {
      hit->tooltip = hec_process_name (self->log, row->process);
      return;
    }

  hit->lane = lane;
  hit->capability = lane->capability;
  if (probe->x < self->left)
    {
      if (*lane->name != '\0')
        hec_hit_add_line (hit, "%s", lane->name);
      if (lane->klass->description != NULL)
        hec_hit_add_line (hit, "%s", hec_reword (self->log, _ (lane->klass->description)));
    }
  else if (lane->klass->hit != NULL)
    lane->klass->hit (lane, probe, hit);
}

gboolean
hec_timeline_hit (HecTimeline *self, const HecViewport *view, double x, double y, HecHit *hit)
{
  HecProbe probe = {
    .view = view,
    .rect = hec_timeline_get_lane_area (self),
    .x = x,
    .y = y,
    .time = hec_viewport_time_at (view, x),
    .pixel = range_between (view, floor (x), floor (x) + 1),
    .nearby = range_between (view, x - REACH, x + REACH),
  };
  const HecRow *row = find_row (self, y);
  gboolean on_plot = x >= self->left;

  *hit = (HecHit){ .range = probe.pixel, .capability = HEC_NONE, .thread = HEC_NONE };
  if (x < 0 || x >= view->left + view->width || y < 0 || y >= self->height)
    return FALSE;

  if (y < self->top)
    {
      hit->height = self->top;
      if (on_plot)
        hec_ruler_hit (self->log, self->canvas, &probe, hit);
    }
  else if (!(on_plot && hit_across (self, &probe, hit)) && row != NULL)
    hit_row (self, row, &probe, hit);
  return hit->tooltip != NULL;
}
