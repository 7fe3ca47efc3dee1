/* A row of the timeline.
 *
 * A new kind of lane is a struct that starts with a HecLane, a HecLaneClass, and a line in
 * lanes/lane-list.c. */
#pragma once

#include "render/timeline/drawing.h"
#include "words/names.h"

/* Lanes are sorted by these, or by any numbers between them. */
enum
{
  HEC_ORDER_ACTIVITY = 100,
  HEC_ORDER_PAUSES = 200,
  HEC_ORDER_CAPABILITIES = 300,
  HEC_ORDER_THREADS = 400,
  HEC_ORDER_SPANS = 500,
  HEC_ORDER_HEAP = 600,
  HEC_ORDER_SPARKS = 700,
  HEC_ORDER_COUNTERS = 800,
};

/* Heights in lines of text. A lane with none has no row, and only draws across the others. */
typedef struct
{
  double min;
  double natural;
  double max;
} HecLaneSize;

/* Where the pointer is. */
typedef struct
{
  const HecViewport *view;
  HecRect rect; /* As the lane was last given to draw in. */
  double x;
  double y;
  HecTime time;
  HecRange pixel;  /* The time that the pixel covers; never empty. */
  HecRange nearby; /* A few pixels either way, for things too thin to point at. */
} HecProbe;

/* The key to the colours, as it is gathered. */
typedef struct HecLegend HecLegend;

/* Copies the strings. An entry whose label is already there is dropped. */
void hec_legend_add (HecLegend *self, HecFill fill, const char *label, const char *tooltip);

/* Any of the functions may be %NULL. Drawing must take time in proportion to the pixels. */
typedef struct
{
  const char *id;          /* The kind, by which lanes are shown and hidden. */
  const char *title;       /* Untranslated, as is the next. */
  const char *description; /* The tooltip of the lane's name. */
  int order;
  HecLaneSize size;
  gsize instance_size; /* 0 for a bare HecLane */

  /* Called when the lane is added, and when the log has grown. It may change the name and size.
   * Returns: whether there is anything to show */
  gboolean (*update) (HecLane *self);

  /* Paints all of @rect, which lies under the view. */
  void (*draw) (HecLane *self, HecDrawing *drawing, HecRect rect);

  /* Draws over all the lanes, within @area, even if this one is scrolled out of sight. */
  void (*draw_across) (HecLane *self, HecDrawing *drawing, HecRect area);

  /* @hit starts as the pixel's, with no tooltip. */
  void (*hit) (HecLane *self, const HecProbe *probe, HecHit *hit);

  /* Asked first, wherever the pointer is. Returns: whether it is on what draw_across() drew */
  gboolean (*hit_across) (HecLane *self, HecTimeline *timeline, const HecProbe *probe, HecHit *hit);

  /* Returns: whether it would be sharper in @view if it were made again with more detail */
  gboolean (*needs_detail) (HecLane *self, const HecViewport *view);

  void (*legend) (HecLane *self, const HecTheme *theme, HecLegend *legend);
  void (*finalize) (HecLane *self);
} HecLaneClass;

struct HecLane
{
  const HecLaneClass *klass;
  const HecLog *log;
  gint process;    /* The index of the one it is grouped under, or HEC_NONE */
  gint capability; /* The one whose row it is, or HEC_NONE */
  char *name;      /* Owned; at first the class's title. */
  HecLaneSize size;

  /*< private >*/
  const HecLaneSource *source; /* nullable */
  gboolean has_content;
};

/* Returns: (transfer full): a lane whose own fields are zero */
gpointer hec_lane_new (const HecLaneClass *klass, const HecLog *log);
void hec_lane_free (HecLane *self);

/* Returns: (transfer full): an empty array that frees its lanes */
GPtrArray *hec_lane_array_new (void);

/* Takes @name. */
void hec_lane_take_name (HecLane *self, char *name);

/* Returns: (transfer none): the canvas that lasts until the theme changes */
HecCanvas *hec_timeline_get_canvas (HecTimeline *self);

/* These give where a lane is drawn, which may be scrolled out of sight.
 * Returns: whether it has a row */
gboolean hec_timeline_get_lane_rect (const HecTimeline *self, const HecLane *lane, HecRect *rect);
gboolean
hec_timeline_get_capability_rect (const HecTimeline *self, guint capability, HecRect *rect);

/* Returns: (transfer none) (nullable): the first lane of the kind @id that has a row */
HecLane *hec_timeline_find_lane (const HecTimeline *self, const char *id);

/* Adds a line to a hit's tooltip. */
void hec_hit_add_line (HecHit *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Adds "Name: value". */
void hec_hit_add_value (HecHit *self, const char *name, const char *value);

/* Makes the hit a thing that lasts for @range, and adds a line that says when. */
void hec_hit_set_thing (HecHit *self, HecRange range);
