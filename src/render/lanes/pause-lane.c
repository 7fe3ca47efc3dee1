/* The stops of one process's world: each column is filled as far as it was stopped. */
#include "config.h"

#include "analysis/gc/last-to-stop.h"
#include "analysis/gc/pauses.h"
#include "output/units.h"
#include "render/lanes/default-lanes.h"
#include "render/timeline/states.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A pause too short to see is given a mark. The marks together may add only this much to the share
 * of the lane that is filled, so that a few stand tall, and thousands still look like what they
 * cost. */
#define MARKS_SHARE 0.01F
#define MAX_MARK 0.5F

typedef enum
{
  PART_MAJOR,
  PART_MINOR,
  PART_SYNC,
  PART_LOST,
  N_PARTS,
} Part;

typedef struct
{
  HecLane lane;
  GArray *indices; /* guint: this process's collections */
  HecRangeSet *majors;
  HecRangeSet *syncs;
  char *not_recorded;
} PauseLane;

static const HecProcess *
get_process (const PauseLane *self)
{
  return hec_log_process (self->lane.log, self->lane.process);
}

static const HecCollection *
get_pause (const PauseLane *self, guint position)
{
  return hec_log_collection (self->lane.log, g_array_index (self->indices, guint, position));
}

/* Returns: the position of the first pause that ends after @time */
static guint
find_pause (const PauseLane *self, HecTime time)
{
  guint low = 0;
  guint high = self->indices->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (get_pause (self, middle)->end > time)
        high = middle;
      else
        low = middle + 1;
    }
  return low;
}

/* Only the oldest generation's collections measure what is live. */
static gboolean
is_major (const HecProcess *process, const HecCollection *pause)
{
  if (process->n_generations > 1)
    return pause->generation == process->n_generations - 1;
  return pause->live != HEC_NONE;
}

static void
pause_finalize (HecLane *lane)
{
  PauseLane *self = (PauseLane *) lane;

  g_clear_pointer (&self->indices, g_array_unref);
  g_clear_pointer (&self->majors, hec_range_set_free);
  g_clear_pointer (&self->syncs, hec_range_set_free);
  g_clear_pointer (&self->not_recorded, g_free);
}

static gboolean
pause_update (HecLane *lane)
{
  PauseLane *self = (PauseLane *) lane;
  const HecLog *log = lane->log;
  const HecProcess *process = hec_log_process (log, lane->process);

  pause_finalize (lane);
  self->indices = g_array_new (FALSE, FALSE, sizeof (guint));
  self->majors = hec_range_set_new ();
  self->syncs = hec_range_set_new ();
  for (guint i = 0; i < log->collections->len; i++)
    {
      const HecCollection *pause = hec_log_collection (log, i);

      if (hec_log_process_of (log, pause) != process)
        continue;
      g_array_append_val (self->indices, i);
      if (pause->start > pause->request)
        hec_range_set_add (self->syncs, (HecRange){ pause->request, pause->start });
      if (is_major (process, pause))
        hec_range_set_add (self->majors, (HecRange){ pause->start, pause->end });
    }
  if (log->capabilities->len > 0 && log->collections->len == 0 &&
      !hec_log_records (log, HEC_CLASS_GC) && hec_log_can_record (log, HEC_CLASS_GC))
    self->not_recorded = hec_not_recorded_message (log, HEC_CLASS_GC);
  lane->size = self->not_recorded != NULL ? HEC_NOTE_LANE_SIZE : lane->klass->size;
  return self->indices->len > 0 || process->pauses->items->len > 0 || self->not_recorded != NULL;
}

static Part
get_part (const PauseLane *self, const HecCollection *pause)
{
  return is_major (get_process (self), pause) ? PART_MAJOR : PART_MINOR;
}

static HecColor
part_color (const HecTheme *theme, Part part)
{
  const HecColor colors[] = { theme->major_pause, theme->pause, theme->sync };

  return colors[part];
}

/* Each part is labelled with its own length. Their sum is in the tooltip. */
static void
label_pause (const PauseLane *self, HecDrawing *drawing, HecRect rect, const HecCollection *pause)
{
  HecRect sync = hec_drawing_bar (drawing, rect, (HecRange){ pause->request, pause->start });
  HecRect bar = hec_drawing_bar (drawing, rect, (HecRange){ pause->start, pause->end });

  if (hec_drawing_wants_label (drawing, sync))
    {
      HecText length = hec_format_duration (pause->start - pause->request);
      g_autofree char *label = g_strdup_printf (_ ("sync · %s"), length.text);

      hec_drawing_label_bar (drawing, sync, drawing->theme->sync,
                             (const char *[]){ label, length.text, NULL });
    }
  if (hec_drawing_wants_label (drawing, bar))
    {
      HecCollection alone = *pause;
      HecText length = hec_format_duration (pause->end - pause->start);

      alone.request = alone.start;

      g_autofree char *longer = hec_collection_describe (&alone);
      alone.copied = HEC_NONE;

      g_autofree char *shorter = hec_collection_describe (&alone);
      hec_drawing_label_bar (drawing, bar, part_color (drawing->theme, get_part (self, pause)),
                             (const char *[]){ longer, shorter, length.text, NULL });
    }
}

/* Sets every N_PARTS-th of @shares to the part of a column that @set covers. */
static void
sample_set (const HecRangeSet *set, const HecColumns *columns, float *shares)
{
  hec_range_set_sample (set, columns->edges, columns->n, shares, N_PARTS);
}

/* The column before @column has been split into its parts, and the one after it has not. */
static gboolean
is_beside_bar (const HecStack *stack, guint column)
{
  const float *values = stack->values + (gsize) column * N_PARTS;

  return (column > 0 && values[PART_MAJOR - N_PARTS] + values[PART_MINOR - N_PARTS] +
                                values[PART_SYNC - N_PARTS] >
                            0.99F) ||
         (column + 1 < stack->n_columns && values[PART_MINOR + N_PARTS] > 0.99F);
}

static void
draw_shares (const PauseLane *self, HecDrawing *drawing, HecRect rect)
{
  HecRange view = hec_viewport_range (drawing->view);
  const HecColumns *columns =
      hec_drawing_get_columns (drawing, find_pause (self, view.to) - find_pause (self, view.from));
  float *values = hec_drawing_values (drawing, columns->n, N_PARTS);
  HecFill fills[N_PARTS];
  HecStack stack = { columns->n, N_PARTS, fills, values, 1, drawing->theme->trough };
  guint n_paused = 0, n_major = 0;

  for (Part part = 0; part < PART_LOST; part++)
    fills[part] = hec_fill_solid (part_color (drawing->theme, part));
  fills[PART_LOST] = hec_state_fill (drawing->theme, HEC_STATE_UNKNOWN);
  sample_set (get_process (self)->blind, columns, values + PART_LOST);
  sample_set (self->majors, columns, values + PART_MAJOR);
  sample_set (self->syncs, columns, values + PART_SYNC);
  sample_set (get_process (self)->pauses, columns, values + PART_MINOR);

  for (gsize i = 0; i < columns->n; i++)
    {
      n_paused += values[i * N_PARTS + PART_MINOR] > 0;
      n_major += values[i * N_PARTS + PART_MAJOR] > 0;
    }

  float least = fminf (MARKS_SHARE * (float) columns->n / (float) MAX (n_paused, 1), MAX_MARK);
  float least_major = fminf (MARKS_SHARE * (float) columns->n / (float) MAX (n_major, 1), MAX_MARK);

  for (guint i = 0; i < columns->n; i++, values += N_PARTS)
    {
      float paused = values[PART_MINOR];
      float minor = paused - values[PART_MAJOR] - values[PART_SYNC];

      /* The end of a bar needs no mark, as it is seen already. */
      if (paused > 0 && !is_beside_bar (&stack, i))
        {
          if (values[PART_MAJOR] > 0)
            values[PART_MAJOR] += fmaxf (least_major - paused, 0);
          else
            minor += fmaxf (least - paused, 0);
        }
      values[PART_MINOR] = minor > 1e-4F ? minor : 0;
      values[PART_LOST] *=
          fmaxf (1 - values[PART_MAJOR] - values[PART_MINOR] - values[PART_SYNC], 0);
    }
  hec_canvas_stack (drawing->canvas, rect, &stack);
}

/* Looks a label's width apart, and so finds every pause that can hold one. */
static void
draw_labels (const PauseLane *self, HecDrawing *drawing, HecRect rect)
{
  guint previous = G_MAXUINT;

  for (int x = 0; x < drawing->view->width; x += 2 * drawing->canvas->line)
    {
      guint position = find_pause (self, hec_viewport_time_at (drawing->view, rect.x + x));

      if (position != previous && position < self->indices->len)
        label_pause (self, drawing, rect, get_pause (self, position));
      previous = position;
    }
}

static void
pause_draw (HecLane *lane, HecDrawing *drawing, HecRect rect)
{
  const PauseLane *self = (PauseLane *) lane;

  if (self->not_recorded != NULL)
    {
      hec_drawing_draw_not_recorded (drawing, rect, self->not_recorded);
      return;
    }
  draw_shares (self, drawing, rect);
  draw_labels (self, drawing, rect);
}

static void
describe_pause (const HecLog *log, const HecCollection *pause, HecHit *hit)
{
  g_autofree char *description = hec_collection_describe (pause);
  HecInterval run;
  gint last = hec_find_last_to_stop (log, pause, &run);

  hec_hit_add_line (hit, "%s", description);
  hec_hit_set_thing (hit, hec_collection_pause (pause));
  hec_hit_set_place (hit, HEC_PLACE_PAUSE, pause - hec_log_collection (log, 0));
  if (pause->start > pause->request)
    hec_hit_add_value (hit, _ ("Sync"), hec_format_duration (pause->start - pause->request).text);
  hec_hit_add_value (hit, _ ("GC time"), hec_format_duration (pause->end - pause->start).text);
  if (pause->live != HEC_NONE)
    hec_hit_add_value (hit, _ ("Live data"), hec_format_bytes (pause->live).text);
  if (last != HEC_NONE && run.thread != HEC_NONE)
    {
      g_autofree char *thread = hec_thread_name (log, run.thread);
      g_autofree char *capability = hec_capability_name (log, last);

      /* Translators: a thread, then a capability. */
      hec_hit_add_line (hit, _ ("Last to stop: %s on %s"), thread, capability);
    }
}

/* Returns: (nullable): the pause under the pointer, or else the longest of a few near it */
static const HecCollection *
pick_pause (const PauseLane *self, const HecProbe *probe)
{
  const HecCollection *best = NULL;
  guint under = find_pause (self, probe->time);
  guint first = find_pause (self, probe->nearby.from);

  if (under < self->indices->len)
    {
      best = get_pause (self, under);
      if (best->request <= probe->time &&
          best->end - best->request >= hec_range_length (probe->pixel))
        return best;
    }
  if (find_pause (self, probe->nearby.to) > first + 16)
    return NULL;

  best = NULL;
  for (guint i = first; i < self->indices->len && get_pause (self, i)->request < probe->nearby.to;
       i++)
    {
      const HecCollection *pause = get_pause (self, i);

      if (best == NULL || pause->end - pause->request > best->end - best->request)
        best = pause;
    }
  return best;
}

static void
pause_hit (HecLane *lane, const HecProbe *probe, HecHit *hit)
{
  const PauseLane *self = (PauseLane *) lane;
  const HecCollection *pause = pick_pause (self, probe);

  if (self->not_recorded != NULL)
    hec_hit_add_line (hit, "%s", self->not_recorded);
  else if (pause != NULL)
    describe_pause (lane->log, pause, hit);
  else
    {
      g_autofree char *when = hec_range_describe (probe->pixel);
      guint count = find_pause (self, probe->pixel.to) - find_pause (self, probe->pixel.from);
      HecTime paused = hec_range_set_overlap (get_process (self)->pauses, probe->pixel);

      hec_hit_add_line (hit, "%s", when);
      if (hec_range_set_overlap (get_process (self)->blind, probe->pixel) > 0)
        hec_hit_add_line (hit, "%s", _ ("Events are lost here, and collections may be too"));
      else
        hec_hit_add_value (hit, _ ("Pauses"), hec_format_count (count).text);
      if (paused > 0)
        hec_hit_add_value (hit, _ ("Time paused"), hec_format_duration (paused).text);
    }
}

static gboolean
pause_locate (HecLane *lane, const HecPlace *place, HecRect *rect)
{
  return place->kind == HEC_PLACE_PAUSE && place->index < lane->log->collections->len &&
         hec_log_process_of (lane->log, hec_log_collection (lane->log, place->index)) ==
             get_process ((PauseLane *) lane);
}

static void
pause_legend (HecLane *lane, const HecTimeline *timeline, HecLegend *legend)
{
  const HecTheme *theme = hec_timeline_get_theme (timeline);
  const PauseLane *self = (PauseLane *) lane;

  if (self->indices->len > self->majors->items->len)
    hec_legend_add (legend, hec_fill_solid (theme->pause),
                    self->majors->items->len > 0 ? _ ("Minor GC") : _ ("GC pause"),
                    _ ("The program is stopped for a collection"));
  if (self->majors->items->len > 0)
    hec_legend_add (legend, hec_fill_solid (theme->major_pause), _ ("Major GC"),
                    _ ("The program is stopped while the oldest generation is collected"));
  if (self->syncs->items->len > 0)
    hec_legend_add (legend, hec_fill_solid (theme->sync), _ ("Sync"),
                    _ ("The wait for everything to stop, before a collection can start"));
}

const HecLaneClass hec_pause_lane_class = {
  .id = "pauses",
  .title = N_ ("GC pauses"),
  .description = N_ ("When the whole program was stopped for garbage collection"),
  .order = HEC_ORDER_PAUSES,
  .size = { 1.4, 2, 2.5 },
  .instance_size = sizeof (PauseLane),
  .update = pause_update,
  .draw = pause_draw,
  .hit = pause_hit,
  .locate = pause_locate,
  .legend = pause_legend,
  .finalize = pause_finalize,
};
