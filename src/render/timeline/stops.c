#include "render/timeline/stops.h"

#include "render/timeline/timeline-private.h"

guint
hec_timeline_count_stops (const HecTimeline *self, guint group)
{
  guint n_stops = 0;

  for (guint i = 0; i < self->rows->len; i++)
    if (hec_timeline_row (self, i)->group == (gint) group && hec_timeline_row (self, i)->lane)
      n_stops += hec_timeline_row (self, i)->lane->n_rows;
  return MAX (n_stops, 1);
}

/* Returns: (nullable): the row that holds @stop, which is then numbered within that row */
static const HecRow *
find_row (const HecTimeline *self, guint group, guint *stop)
{
  for (guint i = 0; i < self->rows->len; i++)
    {
      const HecRow *row = hec_timeline_row (self, i);

      if (row->group != (gint) group || row->lane == NULL)
        continue;
      if (*stop < row->lane->n_rows)
        return row;
      *stop -= row->lane->n_rows;
    }
  return NULL;
}

HecRect
hec_timeline_get_stop_rect (const HecTimeline *self, guint group, guint stop)
{
  const HecRow *row = find_row (self, group, &stop);

  if (row == NULL)
    return hec_timeline_get_group_rect (self, group);

  HecRect rect = hec_timeline_get_row_rect (self, row);
  double height = rect.height / row->lane->n_rows;

  return (HecRect){ 0, rect.y + stop * height, self->width, height };
}

void
hec_timeline_scroll_to_stop (HecTimeline *self, guint group, guint stop)
{
  const HecRow *row = find_row (self, group, &stop);

  if (row != NULL)
    hec_timeline_scroll_to_lane (self, row->lane);
  else
    hec_timeline_scroll_to_group (self, group);
}

/* A capability's idle and collecting stretches are passed over, on the way to its next thread. */
static gboolean
can_be_selected (const HecHit *hit)
{
  return hec_hit_get_place (hit).kind != HEC_PLACE_RANGE ||
         (hit->is_thing && hit->capability == HEC_NONE);
}

gboolean
hec_timeline_find_thing (
    HecTimeline *self, const HecViewport *view, double y, HecTime time, int direction, HecHit *hit)
{
  int start = (int) hec_viewport_x_of (view, time);
  int end = view->left + view->width;

  for (int x = CLAMP (start, view->left, end - 1); x >= view->left && x < end;
       x += direction < 0 ? -1 : 1)
    {
      hec_timeline_hit (self, view, x, y, hit);
      if (can_be_selected (hit) && (direction < 0   ? hit->range.from < time
                                    : direction > 0 ? hit->range.from > time
                                                    : hit->range.to > time))
        return TRUE;
      hec_hit_clear (hit);
    }
  return FALSE;
}
