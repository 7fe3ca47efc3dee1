/* What lies under the pointer. */
#include "config.h"

#include "render/timeline/ruler.h"
#include "render/timeline/timeline-private.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* How near to a thin thing is near enough, in logical pixels. */
#define REACH 4

static HecRange
range_between (const HecViewport *view, double left, double right)
{
  HecTime from = MIN (hec_viewport_time_at (view, left), view->bounds.to - 1);
  HecTime to = hec_viewport_time_at (view, right);

  return (HecRange){ from, MAX (to, from + 1) };
}

HecProbe
hec_probe_make (HecTimeline *timeline, const HecViewport *view, double x, double y)
{
  return (HecProbe){
    .timeline = timeline,
    .view = view,
    .rect = hec_timeline_get_lane_area (timeline),
    .x = x,
    .y = y,
    .time = hec_viewport_time_at (view, x),
    .pixel = range_between (view, floor (x), floor (x) + 1),
    .nearby = range_between (view, x - REACH, x + REACH),
  };
}

static gboolean
hit_across (HecTimeline *self, const HecProbe *probe, HecHit *hit)
{
  for (guint i = 0; i < self->lanes->len; i++)
    {
      HecLane *lane = g_ptr_array_index (self->lanes, i);

      if (lane->klass->hit_across != NULL && hec_timeline_shows_lane (self, lane) &&
          lane->klass->hit_across (lane, probe, hit))
        return TRUE;
    }
  return FALSE;
}

static void
hit_header (HecTimeline *self, const HecRow *row, const HecProbe *probe, HecHit *hit)
{
  const HecLaneGroup *group = hec_timeline_group (self, row->group);
  const HecLane *lane = row->lane != NULL ? row->lane : group->lane;
  HecRect key = hec_timeline_get_key_rect (self, row);
  const HecLegendEntry *entry =
      row->lane == NULL ? hec_legend_find (&group->legend, probe->x - key.x, probe->y - key.y)
                        : NULL;
  const char *name = row->lane != NULL ? lane->name : group->title;

  if (entry != NULL)
    {
      hec_hit_add_line (hit, "%s", entry->tooltip != NULL ? entry->tooltip : entry->label);
      hit->place = entry->place;
      return;
    }
  if (probe->x < (row->lane != NULL ? self->left : key.x) || group->is_folded)
    hit->header = row->group;
  if (*name != '\0')
    hec_hit_add_line (hit, "%s", name);
  if (lane->klass->description != NULL)
    hec_hit_add_line (hit, "%s", hec_word (self->log, lane->klass->description));
}

static void
hit_row (HecTimeline *self, const HecRow *row, HecProbe *probe, HecHit *hit)
{
  HecLane *lane = row->lane;

  probe->rect = hec_timeline_get_row_rect (self, row);
  hit->y = probe->rect.y;
  hit->height = probe->rect.height;
  hit->lane = lane;
  hit->capability = lane != NULL ? lane->capability : HEC_NONE;
  if (row->group == HEC_NONE)
    hit->tooltip = hec_process_name (self->log, row->process);
  else if (lane == NULL || probe->x < self->left)
    hit_header (self, row, probe, hit);
  else if (lane->klass->hit != NULL)
    lane->klass->hit (lane, probe, hit);
}

gboolean
hec_timeline_hit (HecTimeline *self, const HecViewport *view, double x, double y, HecHit *hit)
{
  HecProbe probe = hec_probe_make (self, view, x, y);
  const HecRow *row = hec_timeline_find_row (self, y);
  gboolean on_plot = x >= self->left;

  *hit = (HecHit){
    .range = probe.pixel, .capability = HEC_NONE, .thread = HEC_NONE, .header = HEC_NONE
  };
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

/* Whatever has a thread but is no thing of its own kind, such as one run, stands for the thread. */
HecPlace
hec_hit_get_place (const HecHit *self)
{
  if (self->place.kind != HEC_PLACE_RANGE)
    return self->place;
  return (HecPlace){ .capability = self->capability,
                     .thread = self->thread,
                     .range = self->is_thing ? self->range : (HecRange){ 0 },
                     .kind = self->thread != HEC_NONE ? HEC_PLACE_THREAD : HEC_PLACE_RANGE };
}
