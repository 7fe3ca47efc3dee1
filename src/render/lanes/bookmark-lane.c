#include "config.h"

#include "render/lanes/bookmark-lane.h"

#include "bookmarks/bookmarks.h"
#include "output/units.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* In logical pixels, on each side of a name. */
#define PADDING 5

typedef struct
{
  HecLane lane;
  GArray *bookmarks;
} BookmarkLane;

static const HecBookmark *
get_bookmark (const HecLane *lane, gsize index)
{
  return &g_array_index (((const BookmarkLane *) lane)->bookmarks, HecBookmark, index);
}

static gsize
count_before (const HecLane *lane, HecTime time)
{
  return HEC_ARRAY_COUNT_BEFORE (((const BookmarkLane *) lane)->bookmarks, HecBookmark, time, time);
}

static gboolean
bookmark_lane_update (HecLane *lane)
{
  return ((BookmarkLane *) lane)->bookmarks->len > 0;
}

/* A name hangs to the right of its line, or to the left where there is more room for it. */
static void
bookmark_lane_draw (HecLane *lane, HecDrawing *drawing, HecRect rect)
{
  HecCanvas *canvas = drawing->canvas;
  HecColor color = drawing->theme->bookmark;
  const HecViewport *view = drawing->view;
  gsize end = count_before (lane, view->from + view->span + 1);
  double used = rect.x;

  hec_canvas_fill (canvas, rect, drawing->theme->background, 1);
  for (gsize i = count_before (lane, view->from); i < end; i++)
    {
      g_autofree char *name = hec_bookmark_describe (get_bookmark (lane, i));
      double x = hec_viewport_x_of (view, get_bookmark (lane, i)->time);
      double next = i + 1 < end ? hec_viewport_x_of (view, get_bookmark (lane, i + 1)->time) - 2
                                : rect.x + rect.width;
      double wanted = ceil (hec_canvas_text_width (canvas, name, HEC_FONT_SMALL)) + 2 * PADDING;
      gboolean leftwards = next - x < wanted && x - used > next - x;
      double width = fmax (fmin (wanted, leftwards ? x - used : next - x), 2);
      HecRect flag = { leftwards ? x + 1 - width : x, rect.y, width, rect.height };

      hec_canvas_fill (canvas, flag, color, 1);
      hec_canvas_text (canvas, name,
                       (HecRect){ flag.x + PADDING, flag.y, width - 2 * PADDING, flag.height },
                       HEC_FONT_SMALL, HEC_ALIGN_START, hec_color_contrasting (color));
      used = flag.x + width + 2;
    }
}

static void
bookmark_lane_draw_across (HecLane *lane, HecDrawing *drawing, HecRect area)
{
  const HecViewport *view = drawing->view;
  gsize end = count_before (lane, view->from + view->span + 1);

  for (gsize i = count_before (lane, view->from); i < end; i++)
    hec_canvas_fill (
        drawing->canvas,
        (HecRect){ hec_viewport_x_of (view, get_bookmark (lane, i)->time), area.y, 1, area.height },
        drawing->theme->bookmark, 0.8);
}

static void
bookmark_lane_hit (HecLane *lane, const HecProbe *probe, HecHit *hit)
{
  /* Before the first one, it is that one whose name may be under the pointer. */
  const HecBookmark *bookmark =
      get_bookmark (lane, MAX (count_before (lane, probe->nearby.to + 1), 1) - 1);
  g_autofree char *name = hec_bookmark_describe (bookmark);

  hec_hit_add_line (hit, "%s · %s",
                    hec_format_time (bookmark->time, hec_viewport_resolution (probe->view)).text,
                    name);
}

static void
bookmark_lane_finalize (HecLane *lane)
{
  g_array_unref (((BookmarkLane *) lane)->bookmarks);
}

HecLane *
hec_bookmark_lane_new (const HecLog *log, GArray *bookmarks)
{
  static const HecLaneClass klass = {
    .id = "bookmarks",
    .title = N_ ("Bookmarks"),
    .description = N_ ("Places that you have marked"),
    .order = HEC_ORDER_ACTIVITY / 2,
    .size = { 1.1, 1.1, 1.1 },
    .instance_size = sizeof (BookmarkLane),
    .update = bookmark_lane_update,
    .draw = bookmark_lane_draw,
    .draw_across = bookmark_lane_draw_across,
    .hit = bookmark_lane_hit,
    .finalize = bookmark_lane_finalize,
  };
  BookmarkLane *self = hec_lane_new (&klass, log);

  self->bookmarks = g_array_ref (bookmarks);
  return &self->lane;
}

static gboolean
bookmarks_apply (const HecLog *log, const HecLaneWishes *wishes)
{
  return wishes->bookmarks != NULL;
}

static gboolean
bookmarks_make (HecAnswers *answers,
                const HecLaneWishes *wishes,
                GPtrArray *lanes,
                HecMonitor *monitor,
                GError **error)
{
  g_ptr_array_add (lanes, hec_bookmark_lane_new (hec_answers_get_log (answers), wishes->bookmarks));
  return TRUE;
}

const HecLaneSource hec_bookmark_lanes = { bookmarks_apply, bookmarks_make };
