/* Which stretch of time is in view, and where it lies on screen. Positions are logical pixels. */
#pragma once

#include "base/basics.h"

/* The closest zoom. */
#define HEC_VIEWPORT_MIN_SPAN ((HecTime) 10)

/* A plain value: copy it freely. Every function keeps the view within @bounds. */
typedef struct
{
  HecRange bounds; /* The whole run; never shorter than HEC_VIEWPORT_MIN_SPAN. */
  HecTime from;
  HecTime span;
  int left; /* Where @from lies. hec_timeline_layout() sets this and @width. */
  int width;
} HecViewport;

/* Shows all of @bounds. */
void hec_viewport_init (HecViewport *self, HecRange bounds, int width);

/* For a log that has grown or been reloaded: keeps the view where it can. */
void hec_viewport_set_bounds (HecViewport *self, HecRange bounds);

/* Shows exactly @range, or the nearest view there is. */
void hec_viewport_show (HecViewport *self, HecRange range);

/* Shows @range with a little room on either side. */
void hec_viewport_frame (HecViewport *self, HecRange range);

/* Zooms in by @factor, or out if it is below 1, keeping the time under @x in place. */
void hec_viewport_zoom (HecViewport *self, double factor, double x);

/* Moves to later times, or earlier if @pixels is negative, by at least a nanosecond. */
void hec_viewport_pan (HecViewport *self, double pixels);
void hec_viewport_center (HecViewport *self, HecTime time);

/* Returns: the time under @x, within the bounds */
HecTime hec_viewport_time_at (const HecViewport *self, double x);

/* Returns: the position of @time, held near enough to the screen to be safe for cairo */
double hec_viewport_x_of (const HecViewport *self, HecTime time);

/* Returns: the time that one pixel covers, at least 1 */
HecTime hec_viewport_resolution (const HecViewport *self);

static inline HecRange
hec_viewport_range (const HecViewport *self)
{
  return (HecRange){ self->from, self->from + self->span };
}

/* Back and forward through views. */
typedef struct HecHistory HecHistory;

HecHistory *hec_history_new (void);
void hec_history_free (HecHistory *self);

/* Call with the view that is about to be left. */
void hec_history_push (HecHistory *self, const HecViewport *view);

/* These move @view. Returns: whether there was somewhere to go */
gboolean hec_history_back (HecHistory *self, HecViewport *view);
gboolean hec_history_forward (HecHistory *self, HecViewport *view);
gboolean hec_history_can_go_back (const HecHistory *self);
gboolean hec_history_can_go_forward (const HecHistory *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecHistory, hec_history_free)
