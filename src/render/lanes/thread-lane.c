/* One thread's states, with arrows from whoever woke it and between the capabilities it moves over.
 */
#include "config.h"

#include "render/lanes/thread-lane.h"

#include "render/lanes/thread-looks.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

/* In logical pixels. */
#define MIN_BAR_WIDTH 8
#define MIN_ARROW_SPACING 24

/* Arrows are looked for only among so many stretches. */
#define MAX_SCANNED 4096

typedef struct
{
  HecLane lane;
  HecThreadHistory *history;
  HecRangeSet *looks[HEC_N_LOOKS];
} ThreadLane;

static char *
capitalise (char *text)
{
  text[0] = g_ascii_toupper (text[0]);
  return text;
}

/* Returns: (transfer full) */
static char *
describe_state (const HecLog *log, const HecStretch *stretch)
{
  if (hec_look_of (stretch) == HEC_LOOK_WAITING)
    return g_strdup (stretch->wait == HEC_WAIT_SLEEP ? _ ("Asleep") : _ ("Waiting for I/O"));
  if (hec_look_of (stretch) != HEC_LOOK_BLOCKED)
    return g_strdup (hec_look_name (hec_look_of (stretch)));
  if (stretch->reason != HEC_STOP_BLACK_HOLE || stretch->cause == HEC_NONE)
    return capitalise (hec_stop_reason_describe (stretch->reason));

  g_autofree char *owner = hec_thread_name (log, stretch->cause);
  return g_strdup_printf (_ ("Blocked on a black hole owned by %s"), owner);
}

static void
label_bar (HecDrawing *drawing, HecRect bar, const HecStretch *stretch, const HecFill *fills)
{
  HecLook look = hec_look_of (stretch);

  if (look == HEC_LOOK_UNKNOWN || !hec_drawing_wants_label (drawing, bar))
    return;

  g_autofree char *label = describe_state (drawing->log, stretch);
  hec_drawing_label_bar (drawing, bar, fills[look].color,
                         (const char *[]){ label, hec_look_name (look), NULL });
}

static void
decorate (const HecThreadHistory *history, HecDrawing *drawing, HecRect rect, const HecFill *fills)
{
  HecTime step = MIN_BAR_WIDTH * hec_viewport_resolution (drawing->view);
  HecRange view = hec_viewport_range (drawing->view);
  gsize index;

  for (HecTime time = view.from; time < view.to && (index = hec_thread_history_find (
                                                        history, time)) < history->stretches->len;)
    {
      const HecStretch *stretch = hec_thread_history_stretch (history, index);
      HecRect bar = hec_drawing_bar (drawing, rect, stretch->range);

      if (bar.width >= MIN_BAR_WIDTH)
        {
          hec_drawing_draw_edge (drawing, bar);
          label_bar (drawing, bar, stretch, fills);
        }
      time = MAX (time + step, stretch->range.to);
    }
}

static void
thread_draw (HecLane *lane, HecDrawing *drawing, HecRect rect)
{
  const HecThreadHistory *history = ((ThreadLane *) lane)->history;
  HecFill fills[HEC_N_LOOKS];

  hec_looks_get_fills (drawing->theme, fills);
  hec_drawing_draw_sets (drawing, rect, ((ThreadLane *) lane)->looks, fills, HEC_N_LOOKS, 0);
  decorate (history, drawing, rect, fills);
  if (history->stretches->len == 0)
    hec_drawing_draw_note (drawing, rect, hec_word (lane->log, N_ ("This log has no such thread")));
}

/* Returns: whether @capability has a row, whose middle is then in @y */
static gboolean
find_middle (const HecDrawing *drawing, gint capability, double *y)
{
  HecRect rect;

  if (capability == HEC_NONE ||
      !hec_timeline_get_capability_rect (drawing->timeline, capability, &rect))
    return FALSE;
  *y = rect.y + rect.height / 2;
  return TRUE;
}

static void
draw_arrows (HecDrawing *drawing, const HecStretch *stretch, gint old_capability, double top)
{
  HecTime time = stretch->range.from;
  double from, to;

  if (find_middle (drawing, stretch->cause_capability, &from))
    hec_drawing_draw_arrow (drawing, stretch->cause_time, from, time, top, drawing->theme->text);
  if (stretch->migrated && old_capability != stretch->capability &&
      find_middle (drawing, old_capability, &from) &&
      find_middle (drawing, stretch->capability, &to))
    hec_drawing_draw_arrow (drawing, time, from, time, to, drawing->theme->dim_text);
}

/* They are left out where there would be too many to follow. */
static void
thread_draw_across (HecLane *lane, HecDrawing *drawing, HecRect area)
{
  const HecThreadHistory *history = ((ThreadLane *) lane)->history;
  HecRange view = hec_viewport_range (drawing->view);
  gsize first = hec_thread_history_find (history, view.from - 1);
  gsize end = MIN (hec_thread_history_find (history, view.to) + 1, history->stretches->len);
  int n_arrows = 0;
  HecRect rect;

  if (end > first + MAX_SCANNED || !hec_timeline_get_lane_rect (drawing->timeline, lane, &rect))
    return;
  for (gsize i = first; i < end; i++)
    n_arrows += hec_thread_history_stretch (history, i)->migrated ||
                hec_thread_history_stretch (history, i)->cause_capability != HEC_NONE;
  for (gsize i = first; i < end && n_arrows * MIN_ARROW_SPACING <= drawing->view->width; i++)
    draw_arrows (drawing, hec_thread_history_stretch (history, i),
                 i > 0 ? hec_thread_history_stretch (history, i - 1)->capability : HEC_NONE,
                 rect.y);
}

static void
describe_waker (const HecLog *log, const HecStretch *wakeup, HecHit *hit)
{
  g_autofree char *thread = wakeup->cause != HEC_NONE ? hec_thread_name (log, wakeup->cause) : NULL;

  hec_hit_add_value (hit, wakeup->reason != 0 ? _ ("Woken by") : _ ("Created by"),
                     thread != NULL ? thread : _ ("the runtime"));
}

static void
describe_stretch (const HecLane *lane, gsize index, HecHit *hit)
{
  const HecThreadHistory *history = ((const ThreadLane *) lane)->history;
  const HecStretch *stretch = hec_thread_history_stretch (history, index);
  const HecStretch *wakeup =
      stretch->state == HEC_THREAD_BLOCKED && index + 1 < history->stretches->len ? stretch + 1
                                                                                  : stretch;
  g_autofree char *state = describe_state (lane->log, stretch);

  hec_hit_add_value (hit, lane->name, state);
  hec_hit_set_thing (hit, stretch->range);
  if (stretch->capability != HEC_NONE)
    {
      g_autofree char *capability = hec_capability_name (lane->log, stretch->capability);
      hec_hit_add_value (hit, stretch->migrated ? _ ("Migrated to") : _ ("On"), capability);
    }
  if (wakeup->cause_capability != HEC_NONE)
    describe_waker (lane->log, wakeup, hit);
}

static void
describe_pixel (const HecLane *lane, HecRange pixel, HecHit *hit)
{
  hec_hit_add_line (hit, "%s", lane->name);
  for (HecLook look = 0; look < HEC_N_LOOKS; look++)
    {
      HecTime time = hec_range_set_overlap (((const ThreadLane *) lane)->looks[look], pixel);

      if (time > 0)
        hec_hit_add_value (
            hit, hec_look_name (look),
            hec_format_percent (100.0 * (double) time / (double) hec_range_length (pixel)).text);
    }
}

static void
thread_hit (HecLane *lane, const HecProbe *probe, HecHit *hit)
{
  const HecThreadHistory *history = ((ThreadLane *) lane)->history;
  gsize index = hec_thread_history_find (history, probe->time);
  HecRange range = index < history->stretches->len
                       ? hec_thread_history_stretch (history, index)->range
                       : (HecRange){ 0 };

  hit->thread = history->thread;
  if (range.from <= probe->time && hec_range_length (range) >= hec_range_length (probe->pixel))
    describe_stretch (lane, index, hit);
  else
    describe_pixel (lane, probe->pixel, hit);
}

static gboolean
thread_locate (HecLane *lane, const HecPlace *place, HecRect *rect)
{
  return place->kind == HEC_PLACE_THREAD && place->thread == ((ThreadLane *) lane)->history->thread;
}

static void
thread_legend (HecLane *lane, const HecTimeline *timeline, HecLegend *legend)
{
  for (HecLook look = 0; look < HEC_N_LOOKS; look++)
    if (((ThreadLane *) lane)->looks[look]->items->len > 0)
      hec_look_add_to_legend (look, timeline, legend);
}

static void
thread_finalize (HecLane *lane)
{
  hec_thread_history_unref (((ThreadLane *) lane)->history);
  for (HecLook look = 0; look < HEC_N_LOOKS; look++)
    hec_range_set_free (((ThreadLane *) lane)->looks[look]);
}

static const HecLaneClass thread_lane_class = {
  .id = "threads",
  .title = N_ ("Pinned threads"),
  .description = N_ ("A pinned thread. Zoomed in, arrows show who woke it and where it migrated"),
  .order = HEC_ORDER_THREADS,
  .size = { 1.25, 1.8, 2.4 },
  .instance_size = sizeof (ThreadLane),
  .draw = thread_draw,
  .draw_across = thread_draw_across,
  .hit = thread_hit,
  .locate = thread_locate,
  .legend = thread_legend,
  .finalize = thread_finalize,
};

static HecLane *
thread_lane_new (const HecLog *log, HecThreadHistory *history)
{
  ThreadLane *self = hec_lane_new (&thread_lane_class, log);

  self->history = hec_thread_history_ref (history);
  hec_lane_take_name (&self->lane, hec_thread_lane_name (log, history->thread));
  for (HecLook look = 0; look < HEC_N_LOOKS; look++)
    self->looks[look] = hec_range_set_new ();
  for (gsize i = 0; i < history->stretches->len; i++)
    {
      const HecStretch *stretch = hec_thread_history_stretch (history, i);

      hec_range_set_add (self->looks[hec_look_of (stretch)], stretch->range);
    }
  return &self->lane;
}

static gboolean
pinned_applies (const HecLog *log, const HecLaneWishes *wishes)
{
  return wishes->threads != NULL;
}

static gboolean
pinned_make (HecAnswers *answers,
             const HecLaneWishes *wishes,
             GPtrArray *lanes,
             HecMonitor *monitor,
             GError **error)
{
  HecThreads *threads = hec_answers_get (answers, &hec_threads_answer, monitor, error);

  for (guint i = 0; threads != NULL && i < wishes->threads->len; i++)
    {
      g_autoptr (HecThreadHistory) history = hec_thread_history_new (
          threads, g_array_index (wishes->threads, guint32, i), monitor, error);

      if (history == NULL)
        return FALSE;
      g_ptr_array_add (lanes, thread_lane_new (hec_answers_get_log (answers), history));
    }
  return threads != NULL;
}

const HecLaneSource hec_pinned_lanes = { pinned_applies, pinned_make };

void
hec_timeline_set_pinned (HecTimeline *timeline, const GPtrArray *histories)
{
  g_autoptr (GPtrArray) lanes = hec_lane_array_new ();

  for (guint i = 0; i < histories->len; i++)
    g_ptr_array_add (
        lanes, thread_lane_new (hec_timeline_get_log (timeline), g_ptr_array_index (histories, i)));
  hec_timeline_replace_lanes (timeline, &hec_pinned_lanes, lanes);
}
