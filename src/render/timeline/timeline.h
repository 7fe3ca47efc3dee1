/* The picture of a log: a ruler above lanes, with their names to the left.
 *
 * Positions are logical pixels from its top left corner. A timeline belongs to one thread. */
#pragma once

#include "model/log.h"
#include "render/canvas/canvas.h"
#include "render/timeline/viewport.h"
#include "table/table.h"

#include <cairo.h>

typedef struct HecTimeline HecTimeline;
typedef struct HecLane HecLane;
typedef struct HecLaneSource HecLaneSource;

typedef enum
{
  HEC_ROWS_NONE,
  HEC_ROWS_THREADS,
  HEC_ROWS_LABELS, /* A row for all the threads that have the same label. */
} HecThreadRows;

/* The names are "none", "threads" and "labels". */
const char *hec_thread_rows_name (HecThreadRows rows);
gboolean hec_thread_rows_parse (const char *name, HecThreadRows *rows);

typedef struct
{
  gboolean hide_labels;      /* On bars and markers. */
  gint64 highlighted_thread; /* or HEC_NONE */

  HecThreadRows thread_rows; /* For whoever makes the lanes: see HecLaneWishes. */

  /* Timelines that are stacked on one axis need only one ruler, and the same left edge. */
  gboolean hide_ruler;
  int gutter; /* Where the plot begins, or 0 to fit the names. */
} HecTimelineOptions;

/* What lies under the pointer. */
typedef struct
{
  char *tooltip;       /* Plain text, not markup, on one or more lines. */
  HecRange range;      /* The thing's extent, to zoom to; empty for an instant. */
  gboolean is_thing;   /* %FALSE where @range is only the time that the pixel covers. */
  gint capability;     /* or HEC_NONE */
  gint64 thread;       /* or HEC_NONE */
  const HecLane *lane; /* nullable; for comparison only */
  double y;            /* The row that holds it. */
  double height;
  gint header; /* The group whose header it is, or HEC_NONE. */

  /*< private >*/
  HecPlace place; /* Set for a pause, a span, a phase or a band. */
} HecHit;

/* Returns: what a click there selects, which is an empty range if there is nothing */
HecPlace hec_hit_get_place (const HecHit *self);

void hec_hit_clear (HecHit *self);

/* What changes too often to be part of the cached picture. */
typedef struct
{
  HecTime cursor;      /* or HEC_NONE */
  HecPlace selected;   /* An empty range for nothing. */
  const HecHit *hover; /* nullable */
  HecRect focus;       /* The row that the keyboard is on; empty for none. */
  double drop_y;       /* Where a group that is being dragged would go, or 0. */
} HecOverlay;

/* A kind of lane that people can show or hide. The strings last as long as the program. */
typedef struct
{
  const char *id; /* "activity", "pauses", "capabilities", "heap", "spark-pool"... */
  const char *title;
  gboolean visible;
} HecLaneKind;

/* How much of a log has been given lanes. It starts at zero. */
typedef struct
{
  guint logs;
  guint processes;
  guint capabilities;
} HecLaneCoverage;

/* Appends to @lanes those for whatever in @log is not yet @covered. */
typedef void (*HecLaneAdder) (const HecLog *log, HecLaneCoverage *covered, GPtrArray *lanes);

/* @add_lanes is called now, and whenever the log grows. Most callers want hec_timeline_new(). */
HecTimeline *hec_timeline_new_full (HecLog *log, const HecTheme *theme, HecLaneAdder add_lanes);

/* For drawing into a file: a timeline with the same lanes and choices, but a layout of its own. It
 * may be used only until the lanes of @original change, and gets none of its own. @theme may be
 * %NULL for the same one. */
HecTimeline *hec_timeline_new_twin (const HecTimeline *original, const HecTheme *theme);

void hec_timeline_free (HecTimeline *self);
HecLog *hec_timeline_get_log (const HecTimeline *self);

/* After any change in this group, lay out and draw again. */
void hec_timeline_set_theme (HecTimeline *self, const HecTheme *theme);
void hec_timeline_set_options (HecTimeline *self, const HecTimelineOptions *options);
void hec_timeline_set_kind_visible (HecTimeline *self, const char *id, gboolean visible);
void hec_timeline_add_lane (HecTimeline *self, HecLane *lane); /* Takes @lane: see lane.h. */
void hec_timeline_remove_lane (HecTimeline *self, HecLane *lane);
void hec_timeline_log_extended (HecTimeline *self);

/* Hides every kind of lane that it has, but for those in the %NULL-terminated @ids. */
void hec_timeline_show_only (HecTimeline *self, const char *const *ids);

/* Shows and unfolds the lanes of a kind, and scrolls to them. */
void hec_timeline_reveal (HecTimeline *self, const char *kind);

/* Folds, for the time being, every group but those of the %NULL-terminated @kinds, which it
 * reveals. With %NULL it opens what it folded, and leaves what the user folded. */
void hec_timeline_focus_on (HecTimeline *self, const char *const *kinds);

/* Carries over which lanes are hidden, folded, pinned, resized and moved. */
void hec_timeline_copy_choices (const HecTimeline *from, HecTimeline *to);

/* Takes the lanes out of @lanes, and puts them in place of those that @source gave before. */
void hec_timeline_replace_lanes (HecTimeline *self, const HecLaneSource *source, GPtrArray *lanes);

/* Returns: whether a visible lane of @source is too coarse for @view, and should be made again */
gboolean
hec_timeline_needs_detail (HecTimeline *self, const HecLaneSource *source, const HecViewport *view);

const HecTheme *hec_timeline_get_theme (const HecTimeline *self);
const HecTimelineOptions *hec_timeline_get_options (const HecTimeline *self);

/* Returns: (transfer full) (element-type HecLaneKind): the kinds with anything to show, in order */
GArray *hec_timeline_list_kinds (HecTimeline *self);

/* Returns: the height at which every lane is comfortable, at the width last laid out */
int hec_timeline_get_natural_height (HecTimeline *self);

/* Returns: the height below which it scrolls */
int hec_timeline_get_least_height (HecTimeline *self);

/* Shares out @height, and sets the left edge and width of @view to those of the plot. */
void hec_timeline_layout (HecTimeline *self, int width, int height, HecViewport *view);

/* Lanes that do not fit scroll under the ruler, by an offset from 0 to the maximum. */
int hec_timeline_get_max_scroll (const HecTimeline *self);
int hec_timeline_get_scroll (const HecTimeline *self);
void hec_timeline_set_scroll (HecTimeline *self, int offset);
void hec_timeline_scroll_to_lane (HecTimeline *self, const HecLane *lane);
void hec_timeline_scroll_to_capability (HecTimeline *self, guint capability);

/* Scrolls to the first lane of the static @kind, and to the group that it follows where both fit.
 * It stays in sight as other lanes come and go, until something else is scrolled to or handled. */
void hec_timeline_keep_in_sight (HecTimeline *self, const char *kind);

/* Paints every pixel of the area laid out. @scale is device pixels to a logical one; @cr should
 * already work in logical pixels. It is fastest on an image surface. */
void hec_timeline_draw (HecTimeline *self, cairo_t *cr, const HecViewport *view, double scale);
void hec_timeline_draw_overlay (HecTimeline *self,
                                cairo_t *cr,
                                const HecViewport *view,
                                const HecOverlay *overlay);

/* Always fills @hit, which must be cleared afterwards. Returns: whether it has a tooltip */
gboolean
hec_timeline_hit (HecTimeline *self, const HecViewport *view, double x, double y, HecHit *hit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecTimeline, hec_timeline_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HecHit, hec_hit_clear)
