/* A row of the timeline.
 *
 * A new kind of lane is a struct that starts with a HecLane, a HecLaneClass, and a line in
 * lanes/lane-list.c. */
#pragma once

#include "render/timeline/drawing.h"
#include "render/timeline/legend.h"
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

/* For a lane that only says why it has nothing to show. */
#define HEC_NOTE_LANE_SIZE ((HecLaneSize){ 1.4, 1.4, 1.4 })

/* Where the pointer is. */
typedef struct
{
  HecTimeline *timeline;
  const HecViewport *view;
  HecRect rect; /* As the lane was last given to draw in. */
  double x;
  double y;
  HecTime time;
  HecRange pixel;  /* The time that the pixel covers; never empty. */
  HecRange nearby; /* A few pixels either way, for things too thin to point at. */
} HecProbe;

/* Its rectangle is that of all the lanes. */
HecProbe hec_probe_make (HecTimeline *timeline, const HecViewport *view, double x, double y);

/* What a capability's own states do not show. */
typedef enum
{
  HEC_SIDE_FOREIGN, /* A thread that left it is in a foreign call. */
  HEC_SIDE_FLUSH,   /* It is writing the log. */
  HEC_N_SIDE_WORKS,
} HecSideWork;

/* Any of the functions may be %NULL. Drawing must take time in proportion to the pixels. */
typedef struct
{
  const char *id;          /* The kind, by which lanes are shown and hidden. */
  const char *title;       /* Untranslated, as is the next. */
  const char *description; /* The tooltip of the lane's name. */
  int order;
  HecLaneSize size;
  gsize instance_size; /* 0 for a bare HecLane */
  gboolean has_scale;  /* It is a graph, whose scale stands where its title otherwise could. */

  /* The lanes of a kind make one group, unless one of these says otherwise. */
  gboolean stands_alone; /* Each is a group, with its name for a title. */
  const char *joins;     /* They belong to the group of this other kind. */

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
  gboolean (*hit_across) (HecLane *self, const HecProbe *probe, HecHit *hit);

  /* Returns: whether it shows the selected @place, having narrowed @rect to the row that does */
  gboolean (*locate) (HecLane *self, const HecPlace *place, HecRect *rect);

  /* For the one kind that adds to the capabilities' lanes. Returns: (nullable) */
  const HecRangeSet *(*get_side_work) (HecLane *self, guint capability, HecSideWork work);

  /* Returns: whether it would be sharper in @view if it were made again with more detail */
  gboolean (*needs_detail) (HecLane *self, const HecViewport *view);

  void (*legend) (HecLane *self, const HecTimeline *timeline, HecLegend *legend);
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
  gboolean has_scale;
  guint n_rows;  /* Of equal height, for the keyboard to move among; at first 1. */
  char *follows; /* Owned and nullable: the id of a group that it is to be just below. */

  /*< private >*/
  char *group;
  double order;
  const HecLaneSource *source; /* nullable */
  gboolean has_content;
};

/* Returns: (transfer full): a lane whose own fields are zero */
gpointer hec_lane_new (const HecLaneClass *klass, const HecLog *log);
void hec_lane_free (HecLane *self);

/* Returns: (transfer full): an empty array that frees its lanes */
GPtrArray *hec_lane_array_new (void);

/* Returns: (transfer full): the id of the group of a lane that stands alone */
char *hec_lane_group_id (const HecLaneClass *klass, const char *name);

/* Returns: (transfer full): a thread's name, with its number even if it has a label */
char *hec_thread_lane_name (const HecLog *log, guint32 thread);

/* Takes @name. */
void hec_lane_take_name (HecLane *self, char *name);

/* Returns: (transfer none): the canvas that lasts until the theme changes */
HecCanvas *hec_timeline_get_canvas (HecTimeline *self);

/* Returns: (nullable): when @capability did @work, if it ever did and that is to be shown */
const HecRangeSet *
hec_timeline_get_side_work (const HecTimeline *self, guint capability, HecSideWork work);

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

/* Says which pause, span or phase the hit is, once its range and thread are set. */
void hec_hit_set_place (HecHit *self, HecPlaceKind kind, gsize index);
