/* One reading of wheels and touchpads, which GDK reports in two ways. */
#pragma once

#include <gtk/gtk.h>
#include <math.h>

/* How far one notch pans. */
#define HEC_SCROLL_PIXELS 80

/* Gives the movement of @event in notches of a wheel: positive to the right and downwards. */
static inline void
hec_scroll_get_deltas (const GdkEventScroll *event, double *dx, double *dy)
{
  if (gdk_event_get_scroll_deltas ((const GdkEvent *) event, dx, dy))
    return;
  *dx = (event->direction == GDK_SCROLL_RIGHT) - (event->direction == GDK_SCROLL_LEFT);
  *dy = (event->direction == GDK_SCROLL_DOWN) - (event->direction == GDK_SCROLL_UP);
}

/* Returns: the zoom for @dy notches; upwards zooms in */
static inline double
hec_scroll_zoom_factor (double dy)
{
  return pow (1.4, -dy);
}
