/* Reads a timeline as a person would: its words, its tooltips, and the heights of its graphs. */
#pragma once

#include "render/lanes/lane-list.h"
#include "render/timeline/groups.h"
#include "render/timeline/lane.h"
#include "support/test-support.h"

#define READING_WIDTH 1400
#define READING_HEIGHT 1000

typedef struct
{
  char *text;
  double x; /* Of its middle. */
  double y; /* Of its baseline. */
} Word;

typedef struct
{
  HecLog *log;
  HecTheme theme;
  HecTimeline *timeline;
  HecViewport view;
} Reading;

/* Takes @log, and gives it every lane. @wishes may be %NULL. */
void reading_init (Reading *self, HecLog *log, const HecLaneWishes *wishes);
void reading_clear (Reading *self);

/* Returns: where the first lane of the kind @id is */
HecRect reading_lane_rect (const Reading *self, const char *id);

/* Both return: (transfer full) (element-type Word): each text that is drawn, on @cr from now on or
 * by the timeline */
GArray *reading_listen (cairo_t *cr);
GArray *reading_list_words (Reading *self);

/* Looks for exactly @text among what is drawn for the group @id, with its key and its scale. */
void reading_assert_shows (Reading *self, const char *id, const char *text);

/* Looks for the whole @line in the tooltip of the first lane of the kind @id, in its top row. */
void reading_assert_tooltip (Reading *self, const char *id, HecTime time, const char *line);

/* What is drawn in @color in the view, by the lanes of the kind @id. */
typedef struct
{
  double area; /* Its height in the lane's unit, times seconds. */
  double peak;
} Amount;

#define READING_ANY_COLOR G_MAXUINT32

Amount reading_measure (Reading *self, const char *id, HecColor color);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reading, reading_clear)
