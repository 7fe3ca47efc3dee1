#include "render/timeline/viewport.h"

#include <math.h>

/* Cairo's coordinates wrap at eight million. */
#define OFF_SCREEN 10000.0
#define MAX_HISTORY 200

static HecTime
to_time (double nanoseconds)
{
  const HecTime limit = HEC_TIME_MAX;

  return llround (fmax (fmin (nanoseconds, (double) limit), (double) -limit));
}

static HecTime
allowed_span (const HecViewport *self, HecTime span)
{
  return CLAMP (span, HEC_VIEWPORT_MIN_SPAN, hec_range_length (self->bounds));
}

static void
place (HecViewport *self, HecTime from, HecTime span)
{
  self->span = allowed_span (self, span);
  self->from = CLAMP (from, self->bounds.from, self->bounds.to - self->span);
}

static double
time_per_pixel (const HecViewport *self)
{
  return (double) self->span / MAX (self->width, 1);
}

void
hec_viewport_init (HecViewport *self, HecRange bounds, int width)
{
  *self = (HecViewport){ .span = HEC_TIME_MAX, .width = MAX (width, 1) };
  hec_viewport_set_bounds (self, bounds);
}

void
hec_viewport_set_bounds (HecViewport *self, HecRange bounds)
{
  self->bounds = (HecRange){ bounds.from, MAX (bounds.to, bounds.from + HEC_VIEWPORT_MIN_SPAN) };
  place (self, self->from, self->span);
}

void
hec_viewport_show (HecViewport *self, HecRange range)
{
  HecTime lacking = HEC_VIEWPORT_MIN_SPAN - hec_range_length (range);

  place (self, range.from - MAX (lacking, 0) / 2, hec_range_length (range));
}

void
hec_viewport_frame (HecViewport *self, HecRange range)
{
  HecTime room = hec_range_length (range) / 20;

  hec_viewport_show (self, (HecRange){ range.from - room, range.to + room });
}

void
hec_viewport_zoom (HecViewport *self, double factor, double x)
{
  if (!(factor > 0) || factor == 1)
    return;

  double anchor = CLAMP ((x - self->left) / MAX (self->width, 1), 0, 1);
  HecTime span = to_time ((double) self->span / factor);

  /* Rounding must not swallow a small step at the closest zooms. */
  if (span == self->span)
    span += factor > 1 ? -1 : 1;
  span = allowed_span (self, span);
  place (self, self->from + to_time (anchor * (double) (self->span - span)), span);
}

void
hec_viewport_pan (HecViewport *self, double pixels)
{
  HecTime shift = to_time (pixels * time_per_pixel (self));

  if (shift == 0)
    shift = (pixels > 0) - (pixels < 0);
  place (self, self->from + shift, self->span);
}

void
hec_viewport_center (HecViewport *self, HecTime time)
{
  place (self, time - self->span / 2, self->span);
}

HecTime
hec_viewport_time_at (const HecViewport *self, double x)
{
  HecTime time = self->from + to_time (floor ((x - self->left) * time_per_pixel (self) + 1e-6));

  return CLAMP (time, self->bounds.from, self->bounds.to);
}

double
hec_viewport_x_of (const HecViewport *self, HecTime time)
{
  double x = (double) (time - self->from) / time_per_pixel (self);

  return self->left + CLAMP (x, -OFF_SCREEN, self->width + OFF_SCREEN);
}

HecTime
hec_viewport_resolution (const HecViewport *self)
{
  return MAX (self->span / MAX (self->width, 1), 1);
}

struct HecHistory
{
  GArray *back; /* HecRange, the nearest last */
  GArray *forward;
};

HecHistory *
hec_history_new (void)
{
  HecHistory *self = g_new (HecHistory, 1);

  self->back = g_array_new (FALSE, FALSE, sizeof (HecRange));
  self->forward = g_array_new (FALSE, FALSE, sizeof (HecRange));
  return self;
}

void
hec_history_free (HecHistory *self)
{
  g_array_unref (self->back);
  g_array_unref (self->forward);
  g_free (self);
}

static gboolean
ends_with (const GArray *stack, HecRange range)
{
  if (stack->len == 0)
    return FALSE;

  HecRange last = g_array_index (stack, HecRange, stack->len - 1);
  return last.from == range.from && last.to == range.to;
}

void
hec_history_push (HecHistory *self, const HecViewport *view)
{
  HecRange range = hec_viewport_range (view);

  g_array_set_size (self->forward, 0);
  if (!ends_with (self->back, range))
    g_array_append_val (self->back, range);
  if (self->back->len > MAX_HISTORY)
    g_array_remove_index (self->back, 0);
}

static gboolean
step (GArray *towards, GArray *away, HecViewport *view)
{
  HecRange here = hec_viewport_range (view);

  while (ends_with (towards, here))
    g_array_set_size (towards, towards->len - 1);
  if (towards->len == 0)
    return FALSE;

  g_array_append_val (away, here);
  hec_viewport_show (view, g_array_index (towards, HecRange, towards->len - 1));
  g_array_set_size (towards, towards->len - 1);
  return TRUE;
}

gboolean
hec_history_back (HecHistory *self, HecViewport *view)
{
  return step (self->back, self->forward, view);
}

gboolean
hec_history_forward (HecHistory *self, HecViewport *view)
{
  return step (self->forward, self->back, view);
}

gboolean
hec_history_can_go_back (const HecHistory *self)
{
  return self->back->len > 0;
}

gboolean
hec_history_can_go_forward (const HecHistory *self)
{
  return self->forward->len > 0;
}
