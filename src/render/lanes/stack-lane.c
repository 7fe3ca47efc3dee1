/* The sampled stacks of one thread or capability along time, with callers above their callees.
 *
 * A deep stack does not fit, so the frames that all the stacks share are left out, and the last row
 * always has the innermost frame. Each cell of a few pixels shows the sample at its middle. */
#include "config.h"

#include "analysis/profiles/sample-tracks.h"
#include "answers/profiles.h"
#include "render/charts/flame.h"
#include "render/lanes/profile-lanes.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_ROWS 8
#define MAX_TOOLTIP_FRAMES 12

/* In logical pixels. */
#define CELL_WIDTH 2.0
#define MIN_BAR_WIDTH 8

#define NO_FRAME G_MAXUINT

typedef struct
{
  HecLane lane;
  HecTimeProfile *profile;
  GArray *tracks;
  const HecSampleTrack *track;
  guint n_hidden; /* Outer frames that have no row. */
  guint n_left_out;
} StackLane;

typedef struct
{
  guint frames[MAX_ROWS]; /* For each row, a stack of the profile or NO_FRAME. */
  gboolean is_waiting;
} Cell;

static const HecTimeSample *
get_sample (const StackLane *self, gint index)
{
  return &g_array_index (self->track->samples, HecTimeSample, index);
}

/* @index is that of a sample, or HEC_NONE. */
static Cell
make_cell (const StackLane *self, gint index)
{
  Cell cell = { .is_waiting = index != HEC_NONE && get_sample (self, index)->is_running == 0 };

  for (guint row = 0; row < MAX_ROWS; row++)
    cell.frames[row] = NO_FRAME;
  if (index == HEC_NONE)
    return cell;

  guint stack = get_sample (self, index)->stack;
  const HecStackNode *node = hec_time_profile_stack (self->profile, stack);
  guint n_hidden = node->is_runtime ? 0 : self->n_hidden;
  guint last = CLAMP (node->depth, n_hidden + 1, n_hidden + self->lane.n_rows) - n_hidden - 1;

  cell.frames[last] = stack;
  while (last > 0 && node->depth > n_hidden + 1)
    {
      stack = node->parent;
      node = hec_time_profile_stack (self->profile, stack);
      if (node->depth <= n_hidden + last)
        cell.frames[node->depth - n_hidden - 1] = stack;
    }
  return cell;
}

static HecColor
get_color (const StackLane *self, const HecTheme *theme, const Cell *cell, guint row)
{
  if (cell->frames[row] == NO_FRAME)
    return theme->trough;
  if (cell->is_waiting)
    return theme->waiting;
  if (hec_time_profile_stack (self->profile, cell->frames[row])->is_runtime)
    return theme->grid;
  return hec_cost_centre_color (hec_time_profile_centre (self->profile, cell->frames[row]), theme);
}

/* Returns: (transfer full) */
static char *
name_frame (const StackLane *self, guint stack)
{
  g_autoptr (GString) name = g_string_new (NULL);

  hec_cost_centre_append_name (hec_time_profile_centre (self->profile, stack), name);
  return hec_printable_brief (name->str);
}

static gboolean
is_same_bar (const Cell *a, const Cell *b, guint row)
{
  return a->frames[row] == b->frames[row] && a->is_waiting == b->is_waiting;
}

static void
label_row (const StackLane *self, HecDrawing *drawing, HecRect rect, const GArray *cells, guint row)
{
  const Cell *first = (const Cell *) cells->data;
  double width = rect.width / cells->len;

  for (guint from = 0, to = 0; from < cells->len; from = to)
    {
      while (to < cells->len && is_same_bar (first + from, first + to, row))
        to++;

      HecRect bar = { rect.x + from * width, rect.y, (to - from) * width, rect.height };

      if (first[from].frames[row] == NO_FRAME || bar.width < MIN_BAR_WIDTH)
        continue;
      hec_drawing_draw_edge (drawing, bar);
      if (!hec_drawing_wants_label (drawing, bar))
        continue;

      g_autofree char *name = name_frame (self, first[from].frames[row]);

      hec_drawing_label_bar (drawing, bar, get_color (self, drawing->theme, first + from, row),
                             (const char *[]){ name, NULL });
    }
}

/* A page that draws the lane itself gets only which cells have a frame, under the wide bars. */
static void
record_row (HecDrawing *drawing, HecRect rect, const GArray *cells, guint row)
{
  float *values = hec_drawing_values (drawing, cells->len, 1);
  HecFill fill = hec_fill_solid (drawing->theme->grid);

  for (guint i = 0; i < cells->len; i++)
    values[i] = g_array_index (cells, Cell, i).frames[row] != NO_FRAME ? 1 : 0;
  hec_canvas_stack (drawing->canvas, rect,
                    &(HecStack){ cells->len, 1, &fill, values, 1, drawing->theme->trough });
}

static void
paint_row (const StackLane *self, HecDrawing *drawing, HecRect rect, const GArray *cells, guint row)
{
  const Cell *first = (const Cell *) cells->data;
  g_autofree HecTick *ticks = g_new (HecTick, cells->len);
  double width = rect.width / cells->len;
  guint n_ticks = 0;

  for (guint i = 0; i < cells->len; i++)
    if (first[i].frames[row] != NO_FRAME)
      {
        HecColor color = i > 0 && is_same_bar (first + i - 1, first + i, row)
                             ? ticks[n_ticks - 1].color
                             : get_color (self, drawing->theme, first + i, row);

        ticks[n_ticks++] = (HecTick){ i * width, color };
      }
  hec_canvas_ticks (drawing->canvas, rect, ticks, n_ticks, width, drawing->theme->trough);
}

static void
stack_draw (HecLane *lane, HecDrawing *drawing, HecRect rect)
{
  const StackLane *self = (StackLane *) lane;
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (Cell));
  g_auto (HecColumns) columns = { 0 };
  double height = rect.height / lane->n_rows;
  gint previous = HEC_NONE;
  Cell cell = make_cell (self, previous);

  hec_columns_init (&columns, drawing->view, rect.width / CELL_WIDTH);
  for (guint i = 0; i < columns.n; i++)
    {
      HecTime middle = columns.edges[i] + (columns.edges[i + 1] - columns.edges[i]) / 2;
      gint index = hec_sample_track_find (self->track, middle);

      if (index == HEC_NONE)
        index = hec_sample_track_find (self->track, columns.edges[i]);
      if (index != previous)
        cell = make_cell (self, previous = index);
      g_array_append_val (cells, cell);
    }

  hec_canvas_fill (drawing->canvas, rect, drawing->theme->trough, 1);
  for (guint row = 0; row < lane->n_rows; row++)
    {
      double top = hec_canvas_snap (drawing->canvas, rect.y + row * height);
      double bottom = hec_canvas_snap (drawing->canvas, rect.y + (row + 1) * height);
      HecRect box = { rect.x, top, rect.width, bottom - top - (height > MIN_BAR_WIDTH) };

      if (drawing->canvas->recorder != NULL)
        record_row (drawing, box, cells, row);
      else
        paint_row (self, drawing, box, cells, row);
      label_row (self, drawing, box, cells, row);
    }
}

/* The tooltip has the whole stack from the innermost frame out, and marks the one pointed at. */
static void
stack_hit (HecLane *lane, const HecProbe *probe, HecHit *hit)
{
  const StackLane *self = (StackLane *) lane;
  gint index = hec_sample_track_find (self->track, probe->time);
  double row = floor ((probe->y - probe->rect.y) / probe->rect.height * lane->n_rows);
  guint pointed = make_cell (self, index).frames[(guint) CLAMP (row, 0, lane->n_rows - 1)];

  if (index == HEC_NONE)
    {
      hec_hit_add_value (hit, lane->name, _ ("no sample here"));
      return;
    }

  const HecTimeSample *sample = get_sample (self, index);
  guint stack = sample->stack, n_frames = 0;

  hit->thread = sample->thread != 0 ? (gint64) sample->thread : HEC_NONE;
  hec_hit_add_line (hit,
                    sample->is_running == 0 ? _ ("%s, waiting at %s") : _ ("%s, sampled at %s"),
                    lane->name, hec_format_time (sample->time, HEC_US).text);
  do
    {
      g_autofree char *name = name_frame (self, stack);

      if (++n_frames <= MAX_TOOLTIP_FRAMES || stack == pointed)
        hec_hit_add_line (hit, "%s%s", stack == pointed ? "▸ " : "", name);
      else if (n_frames == MAX_TOOLTIP_FRAMES + 1)
        hec_hit_add_line (hit, "…");
      stack = hec_time_profile_stack (self->profile, stack)->parent;
    }
  while (stack != HEC_STACK_ROOT);
}

static void
stack_legend (HecLane *lane, const HecTimeline *timeline, HecLegend *legend)
{
  const StackLane *self = (StackLane *) lane;
  const HecTheme *theme = hec_timeline_get_theme (timeline);
  g_autofree char *note =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s more row is left out",
                                    "%s more rows are left out", self->n_left_out),
                       hec_format_count (self->n_left_out).text);

  if (self->profile->knows_running)
    hec_legend_add (legend, hec_fill_solid (theme->waiting), _ ("Not running"),
                    _ ("The thread was sampled while it waited"));
  if (self->n_left_out > 0)
    hec_legend_add_note (legend, note, _ ("The busiest are drawn"));
}

static void
stack_finalize (HecLane *lane)
{
  g_array_unref (((StackLane *) lane)->tracks);
  hec_time_profile_unref (((StackLane *) lane)->profile);
}

static const HecLaneClass stack_lane_class = {
  .id = "stacks",
  .title = N_ ("Stacks"),
  .description =
      N_ ("The sampled stacks, with callers above. The last row has the innermost frame"),
  .order = HEC_ORDER_SPANS + 20,
  .instance_size = sizeof (StackLane),
  .draw = stack_draw,
  .hit = stack_hit,
  .legend = stack_legend,
  .finalize = stack_finalize,
};

static HecLane *
stack_lane_new (const HecLog *log, HecTimeProfile *profile, GArray *tracks, guint index)
{
  StackLane *self = hec_lane_new (&stack_lane_class, log);
  const HecSampleTrack *track = &g_array_index (tracks, HecSampleTrack, index);
  guint n_rows = CLAMP (track->max_depth, 1, MAX_ROWS);

  self->profile = hec_time_profile_ref (profile);
  self->tracks = g_array_ref (tracks);
  self->track = track;
  self->n_hidden = MIN (MAX (track->max_depth, n_rows) - n_rows, MAX (track->shared_depth, 1) - 1);
  self->lane.n_rows = n_rows;
  self->lane.size = (HecLaneSize){ fmax (0.4 * n_rows, 1.25), 0.25 + n_rows, 0.25 + 1.25 * n_rows };
  if (track->thread != 0)
    hec_lane_take_name (&self->lane, hec_thread_lane_name (log, track->thread));
  else if ((guint) track->capability < log->capabilities->len)
    hec_lane_take_name (&self->lane, hec_capability_name (log, track->capability));
  return &self->lane;
}

static gboolean
stacks_apply (const HecLog *log, const HecLaneWishes *wishes)
{
  return hec_log_records (log, HEC_CLASS_TIME_PROFILE);
}

static gboolean
stacks_make (HecAnswers *answers,
             const HecLaneWishes *wishes,
             GPtrArray *lanes,
             HecMonitor *monitor,
             GError **error)
{
  HecTimeProfile *profile = hec_answers_get (answers, &hec_time_profile_answer, monitor, error);
  guint n_left_out;

  if (profile == NULL)
    return FALSE;

  g_autoptr (GArray) tracks = hec_sample_tracks_new (profile, &n_left_out);
  for (guint i = 0; i < tracks->len; i++)
    {
      HecLane *lane = stack_lane_new (hec_answers_get_log (answers), profile, tracks, i);

      ((StackLane *) lane)->n_left_out = n_left_out;
      g_ptr_array_add (lanes, lane);
    }
  return TRUE;
}

const HecLaneSource hec_stack_lanes = { stacks_apply, stacks_make };
