/* The places where the keyboard stops in a timeline: each row of each lane, and each folded group.
 */
#pragma once

#include "render/timeline/groups.h"

/* Stops are numbered within their group, from the top down. Every group has at least one. */
guint hec_timeline_count_stops (const HecTimeline *self, guint group);

/* Returns: where the stop is drawn, across the whole width */
HecRect hec_timeline_get_stop_rect (const HecTimeline *self, guint group, guint stop);
void hec_timeline_scroll_to_stop (HecTimeline *self, guint group, guint stop);

/* Looks along the height @y for the first thing in view that can be selected and that begins after
 * @time, or with a @direction of -1 before it. With 0, it may also be one that is going on at
 * @time. Returns: whether there is one; @hit must be cleared either way */
gboolean hec_timeline_find_thing (
    HecTimeline *self, const HecViewport *view, double y, HecTime time, int direction, HecHit *hit);
