/* The one list of the lanes that a log has, for the window, exported pictures and the web page.
 *
 * A timeline starts with the lanes that the log's index is enough for. Every other lane comes from
 * a source in this list, which may have to read the log, and so can run on another thread. */
#pragma once

#include "answers/answers.h"
#include "events/search/query.h"
#include "findings/causes.h"
#include "render/timeline/timeline.h"

/* What the user has asked to see. All zeroes asks for nothing beyond the log's usual lanes. */
typedef struct
{
  HecPlace selected;
  HecRange detail; /* Lanes that keep only a summary are sharp within this range. */
  HecThreadRows thread_rows;
  const char *highlighted_part; /* Of `losses`, by its name in JSON; nullable. */

  /* These are borrowed, and nullable. */
  const GArray *threads; /* guint32: the ids of those to pin */
  GArray *bookmarks;     /* HecBookmark */
  const HecQuery *search;
  const char *const *kinds; /* If only these will be shown, costly lanes of others are not made. */
} HecLaneWishes;

typedef enum
{
  HEC_WISH_ROWS = 1 << 0,
  HEC_WISH_HIGHLIGHT = 1 << 1,
} HecWish;

struct HecLaneSource
{
  /* Reads nothing. Returns: %FALSE if it is plain that there would be no lane */
  gboolean (*applies) (const HecLog *log, const HecLaneWishes *wishes);

  /* Appends to @lanes. */
  gboolean (*make) (HecAnswers *answers,
                    const HecLaneWishes *wishes,
                    GPtrArray *lanes,
                    HecMonitor *monitor,
                    GError **error);

  /* Bit n is set if selecting a HecPlaceKind n changes its lanes. */
  guint selections;
  HecWish follows;     /* The other wishes that change them. */
  const char *reveals; /* Nullable: a kind of lane to scroll to whenever it has made one. */
  const char *costly;  /* Nullable: the one kind that it makes, if that reads the whole log. */
};

/* Returns: (array zero-terminated=1) */
const HecLaneSource *const *hec_lane_sources (void);

/* Returns: (transfer full): a timeline with the lanes that need no source. It holds a reference to
 * @log. */
HecTimeline *hec_timeline_new (HecLog *log, const HecTheme *theme);

/* Folds every lane that has no bearing on @evidence. With 0 it opens them again. */
void hec_timeline_show_evidence (HecTimeline *timeline, HecEvidence evidence);

/* Any thread may call this.
 * Returns: (transfer full) (element-type HecLane): lanes for hec_timeline_replace_lanes(), or %NULL
 * with @error set */
GPtrArray *hec_lane_source_make (const HecLaneSource *self,
                                 HecAnswers *answers,
                                 const HecLaneWishes *wishes,
                                 HecMonitor *monitor,
                                 GError **error);

/* Gives @timeline the lanes of every source, and blocks meanwhile. @wishes may be %NULL. A source
 * that fails costs only its own lanes. Returns: %FALSE, with the first error, if any did */
gboolean hec_timeline_add_all_lanes (HecTimeline *timeline,
                                     HecAnswers *answers,
                                     const HecLaneWishes *wishes,
                                     HecMonitor *monitor,
                                     GError **error);
