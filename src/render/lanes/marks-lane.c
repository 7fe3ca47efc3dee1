#include "config.h"

#include "render/lanes/marks-lane.h"

#include "output/units.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_LISTED 4
#define MAX_LINE_CHARS 100
#define MARK_WIDTH 2

/* How strongly a lone event is marked. More in one pixel are stronger, up to the most in view. */
#define LONE_STRENGTH 0.55

static HecRange
get_range (const HecEventIndex *index)
{
  return hec_event_index_get_query (index)->selection.range;
}

/* Returns: (nullable): the finest index that has all of @view */
static const HecEventIndex *
choose_index (const HecMarksLane *self, const HecViewport *view)
{
  HecRange shown = hec_viewport_range (view);

  if (self->whole != NULL && self->detail != NULL &&
      hec_range_overlap (get_range (self->detail), shown) ==
          hec_range_overlap (get_range (self->whole), shown))
    return self->detail;
  return self->whole;
}

gboolean
hec_marks_lane_needs_detail (const HecMarksLane *self, const HecViewport *view, HecRange *range)
{
  const HecEventIndex *index = choose_index (self, view);

  if (index == NULL || hec_event_index_get_resolution (index) <= hec_viewport_resolution (view))
    return FALSE;
  range->from = MAX (view->from - view->span, get_range (self->whole).from);
  range->to = MIN (view->from + 2 * view->span, get_range (self->whole).to);
  return range->from < range->to;
}

static HecColor
get_color (const HecLane *lane, const HecTheme *theme)
{
  return lane->klass == &hec_matches_lane_class ? theme->match : theme->dim_text;
}

static void
marks_draw (HecLane *lane, HecDrawing *drawing, HecRect rect)
{
  const HecEventIndex *index = choose_index ((HecMarksLane *) lane, drawing->view);
  const HecColumns *columns = &drawing->columns;
  float *counts = hec_drawing_values (drawing, columns->n, 1), most = 2;
  gboolean ends_run = columns->edges[columns->n] >= lane->log->range.to;
  guint64 before;

  if (index == NULL)
    {
      hec_canvas_fill (drawing->canvas, rect, drawing->theme->trough, 1);
      return;
    }

  before = hec_event_index_estimate_before (index, columns->edges[0]);
  for (guint i = 1; i <= columns->n; i++)
    {
      guint64 after = hec_event_index_estimate_before (index, columns->edges[i] +
                                                                  (ends_run && i == columns->n));

      counts[i - 1] = (float) (after - before);
      most = MAX (most, counts[i - 1]);
      before = after;
    }

  if (drawing->canvas->recorder != NULL)
    {
      HecFill fill = hec_fill_solid (get_color (lane, drawing->theme));

      drawing->canvas->recorder->unit (drawing->canvas->recorder, HEC_UNIT_COUNT);
      hec_canvas_stack (drawing->canvas, rect,
                        &(HecStack){ columns->n, 1, &fill, counts, 1, drawing->theme->trough });
      return;
    }

  g_autofree HecTick *ticks = g_new (HecTick, columns->n);
  guint n_ticks = 0;

  for (guint i = 0; i < columns->n; i++)
    if (counts[i] > 0)
      {
        double strength = LONE_STRENGTH + (1 - LONE_STRENGTH) * logf (counts[i]) / logf (most);

        ticks[n_ticks++] = (HecTick){ MIN (rect.width * i / columns->n, rect.width - MARK_WIDTH),
                                      hec_color_mix (drawing->theme->trough,
                                                     get_color (lane, drawing->theme), strength) };
      }
  hec_canvas_ticks (drawing->canvas, rect, ticks, n_ticks, MARK_WIDTH, drawing->theme->trough);
}

static gboolean
add_event_line (const HecEvent *event, gint64 thread, gpointer user_data)
{
  g_autoptr (HecFormatter) formatter = hec_formatter_new (TRUE);
  g_autoptr (GString) text = g_string_new (NULL);
  HecHit *hit = user_data;

  hec_formatter_describe_briefly (formatter, event, MAX_LINE_CHARS, text);
  hec_hit_add_value (hit, hec_format_time (event->time, HEC_US).text, text->str);
  return TRUE;
}

static void
marks_hit (HecLane *lane, const HecProbe *probe, HecHit *hit)
{
  const HecEventIndex *index = choose_index ((HecMarksLane *) lane, probe->view);
  g_autoptr (GError) error = NULL;
  guint64 first, count;

  if (index == NULL)
    return;
  first = hec_event_index_estimate_before (index, probe->nearby.from);
  count = hec_event_index_estimate_before (index, probe->nearby.to + 1) - first;
  if (!hec_event_index_read (index, first, MIN (count, MAX_LISTED), add_event_line, hit, &error))
    hec_hit_add_line (hit, "%s", error->message);
  else if (count > MAX_LISTED)
    hec_hit_add_line (hit,
                      g_dngettext (GETTEXT_PACKAGE, "and %s more event", "and %s more events",
                                   count - MAX_LISTED),
                      hec_format_count ((gint64) count - MAX_LISTED).text);
}

static gboolean
marks_needs_detail (HecLane *lane, const HecViewport *view)
{
  HecRange range;

  return hec_marks_lane_needs_detail ((HecMarksLane *) lane, view, &range);
}

static void
marks_finalize (HecLane *lane)
{
  HecMarksLane *self = (HecMarksLane *) lane;

  g_clear_pointer (&self->whole, hec_event_index_unref);
  g_clear_pointer (&self->detail, hec_event_index_unref);
}

const HecLaneClass hec_instants_lane_class = {
  .id = "messages",
  .title = N_ ("Messages"),
  .description = N_ ("Messages from the program and its runtime, and events of the program's own"),
  .order = HEC_ORDER_SPANS - 10,
  .size = { 1.15, 1.15, 1.25 },
  .instance_size = sizeof (HecMarksLane),
  .needs_detail = marks_needs_detail,
  .draw = marks_draw,
  .hit = marks_hit,
  .finalize = marks_finalize,
};

const HecLaneClass hec_matches_lane_class = {
  .id = "matches",
  .title = N_ ("Matches"),
  .description = N_ ("The events that match the search"),
  .order = HEC_ORDER_ACTIVITY - 10,
  .size = { 1.15, 1.15, 1.25 },
  .instance_size = sizeof (HecMarksLane),
  .draw = marks_draw,
  .hit = marks_hit,
  .finalize = marks_finalize,
};

/* Takes a reference to @whole, and indexes @detail again unless it is empty. */
static gboolean
add_lane (const HecLaneClass *klass,
          HecEventIndex *whole,
          HecRange detail,
          GPtrArray *lanes,
          HecMonitor *monitor,
          GError **error)
{
  HecLog *log = hec_event_index_get_log (whole);
  HecMarksLane *self = hec_lane_new (klass, log);
  HecQuery query = *hec_event_index_get_query (whole);

  self->whole = hec_event_index_ref (whole);
  g_ptr_array_add (lanes, self);
  if (hec_range_length (detail) <= 0)
    return TRUE;
  query.selection.range = detail;
  self->detail = hec_event_index_new (log, &query, monitor, error);
  return self->detail != NULL;
}

static gpointer index_messages (HecAnswers *answers, HecMonitor *monitor, GError **error);

static const HecAnswerKind messages_answer = { index_messages,
                                               (GDestroyNotify) hec_event_index_unref,
                                               (GBoxedCopyFunc) hec_event_index_ref };

static gpointer
index_messages (HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  return hec_event_index_new_of_instants (hec_answers_get_log (answers),
                                          hec_answers_get_outdated (answers, &messages_answer),
                                          monitor, error);
}

static gboolean
messages_apply (const HecLog *log, const HecLaneWishes *wishes)
{
  return hec_log_count_instants (log) > 0;
}

static gboolean
messages_make (HecAnswers *answers,
               const HecLaneWishes *wishes,
               GPtrArray *lanes,
               HecMonitor *monitor,
               GError **error)
{
  HecEventIndex *whole = hec_answers_get (answers, &messages_answer, monitor, error);

  return whole != NULL &&
         add_lane (&hec_instants_lane_class, whole, wishes->detail, lanes, monitor, error);
}

const HecLaneSource hec_message_lanes = { messages_apply, messages_make };

static gboolean
matches_apply (const HecLog *log, const HecLaneWishes *wishes)
{
  return wishes->search != NULL;
}

static gboolean
matches_make (HecAnswers *answers,
              const HecLaneWishes *wishes,
              GPtrArray *lanes,
              HecMonitor *monitor,
              GError **error)
{
  g_autoptr (HecEventIndex) whole =
      hec_event_index_new (hec_answers_get_log (answers), wishes->search, monitor, error);

  return whole != NULL &&
         add_lane (&hec_matches_lane_class, whole, wishes->detail, lanes, monitor, error);
}

const HecLaneSource hec_match_lanes = { matches_apply, matches_make };
