/* One drawing of a timeline: what lanes are given to draw with. */
#pragma once

#include "output/units.h"
#include "render/canvas/canvas.h"
#include "render/timeline/timeline.h"

/* The view cut into equal stretches of time, none shorter than a nanosecond. */
typedef struct
{
  guint n;
  HecTime *edges; /* One more than @n. */
} HecColumns;

/* Makes @wanted columns, or as many as there can be. */
void hec_columns_init (HecColumns *self, const HecViewport *view, double wanted);
void hec_columns_clear (HecColumns *self);

typedef struct
{
  HecTimeline *timeline;
  const HecLog *log;
  const HecTimelineOptions *options;
  const HecTheme *theme;
  HecCanvas *canvas;
  const HecViewport *view;
  HecColumns columns; /* One for each device pixel. */

  /* For what is sampled on every capability: the same, but wider where there are very many. */
  HecColumns capability_columns;

  /*< private >*/
  HecColumns wide_columns;
  HecStateTimes *sample;
  HecStateTimes *samples; /* Of every capability in turn; nullable */
  HecStateTimes *sum;
  guint8 *summed;
  GArray *values;
} HecDrawing;

/* The timeline's canvas must have begun. */
void hec_drawing_init (HecDrawing *self, HecTimeline *timeline, const HecViewport *view);
void hec_drawing_clear (HecDrawing *self);

/* Finding a column's edge among very many things mostly waits for memory, and one pixel says no
 * more of them than two. Returns: the columns for a lane that has @n_things in view */
const HecColumns *hec_drawing_get_columns (const HecDrawing *self, gsize n_things);

/* Returns: (transfer none): zeroed room for a HecStack's values, until the next call */
float *hec_drawing_values (HecDrawing *self, guint n_columns, guint n_layers);

/* Returns: (transfer none): the states in each of @capability_columns, until the next call */
const HecStateTimes *hec_drawing_sample_capability (HecDrawing *self, guint capability);

/* The same, summed over all capabilities. Those already sampled in this frame cost nothing. */
const HecStateTimes *hec_drawing_sample_all (HecDrawing *self);

/* Returns: the part of the row @rect that @range covers in the view */
HecRect hec_drawing_bar (const HecDrawing *self, HecRect rect, HecRange range);

/* Paints all of @rect with the share of each column that each of @sets covers. A set that is in a
 * column at all is given at least the share @least. */
void hec_drawing_draw_sets (HecDrawing *self,
                            HecRect rect,
                            HecRangeSet *const *sets,
                            const HecFill *fills,
                            guint n_sets,
                            float least);

/* Parts @bar from the one before it. */
void hec_drawing_draw_edge (HecDrawing *self, HecRect bar);

/* Ask this before going to the trouble of making labels. */
gboolean hec_drawing_wants_label (const HecDrawing *self, HecRect bar);

/* Draws the first of @labels that fits whole, if any does. They end with %NULL. */
void
hec_drawing_label_bar (HecDrawing *self, HecRect bar, HecColor fill, const char *const *labels);

/* Labels the top and bottom of a graph that has been drawn in @rect. Its lane must have a scale. */
void hec_drawing_draw_axis (HecDrawing *self, HecRect rect, double top, HecUnit unit);

/* Hatches @rect, and says @why. */
void hec_drawing_draw_not_recorded (HecDrawing *self, HecRect rect, const char *why);

/* Draws a remark, such as why @rect is hatched, in the middle of it. */
void hec_drawing_draw_note (HecDrawing *self, HecRect rect, const char *text);

typedef struct
{
  double from_x;
  double from_y;
  double to_x;
  double to_y;
} HecArrow;

/* Returns: the part of an arrow that is in or near @view, with the slope of the whole */
HecArrow
hec_arrow_place (const HecViewport *view, HecTime from, double from_y, HecTime to, double to_y);
double hec_arrow_distance (HecArrow self, double x, double y);

/* Draws an arrow between two times, each at a height such as the middle of a lane. */
void hec_drawing_draw_arrow (
    HecDrawing *self, HecTime from, double from_y, HecTime to, double to_y, HecColor color);

/* Returns: a short form of @value, such as "1.25M", with 2 or 3 significant @digits from 1000 on */
HecText hec_format_rounded (double value, int digits);

/* Returns: such as "250k/s". Every rate is by the second, so that lanes can be compared. */
HecText hec_format_in_unit (double value, HecUnit unit);

/* Returns: a round number for the top of an axis, no less than @value or 1 */
double hec_axis_top (double value);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HecColumns, hec_columns_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HecDrawing, hec_drawing_clear)
