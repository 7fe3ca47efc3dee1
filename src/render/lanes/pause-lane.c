/* The stops of one process's world: a bar each while they can be told apart, then their share. */
#include "config.h"

#include "analysis/gc/last-to-stop.h"
#include "analysis/gc/pauses.h"
#include "output/units.h"
#include "render/lanes/default-lanes.h"
#include "render/timeline/states.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Pauses closer together than this, on average, are not drawn one by one. */
#define PIXELS_PER_BAR 4

/* The least height of a column with any pause in it, in logical pixels. */
#define MIN_MARK 2.0F

typedef enum
{
  PART_MAJOR,
  PART_MINOR,
  PART_SYNC,
  PART_LOST, /* Only among shares. */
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
  if (log->n_events > 0 && log->collections->len == 0 && !hec_log_records (log, HEC_CLASS_GC) &&
      hec_log_can_record (log, HEC_CLASS_GC))
    self->not_recorded = hec_not_recorded_message (log, HEC_CLASS_GC);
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

static void
label_pause (const PauseLane *self, HecDrawing *drawing, HecRect rect, const HecCollection *pause)
{
  HecCanvas *canvas = drawing->canvas;
  HecRect sync = hec_drawing_bar (drawing, rect, (HecRange){ pause->request, pause->start });
  HecRect bar = hec_drawing_bar (drawing, rect, (HecRange){ pause->start, pause->end });

  if (hec_canvas_bar_fits_label (canvas, sync))
    {
      HecText length = hec_format_duration (pause->start - pause->request);
      g_autofree char *label = g_strdup_printf (_ ("sync · %s"), length.text);

      hec_canvas_label_bar (canvas,
                            hec_canvas_bar_fits_text (canvas, sync, label) ? label : _ ("sync"),
                            sync, drawing->theme->sync);
    }
  if (hec_canvas_bar_fits_label (canvas, bar))
    {
      g_autofree char *label = hec_collection_describe (pause);
      HecText length = hec_format_duration (pause->end - pause->start);
      gboolean roomy =
          bar.width > 6 * canvas->line && hec_canvas_bar_fits_text (canvas, bar, label);

      hec_canvas_label_bar (canvas, roomy ? label : length.text, bar,
                            part_color (drawing->theme, get_part (self, pause)));
    }
}

static void
draw_bars (const PauseLane *self, HecDrawing *drawing, HecRect rect, guint first, guint end)
{
  static const Part order[] = { PART_MINOR, PART_SYNC, PART_MAJOR };

  hec_canvas_fill (drawing->canvas, rect, drawing->theme->trough, 1);
  for (guint layer = 0; layer < G_N_ELEMENTS (order); layer++)
    {
      Part part = order[layer];

      for (guint i = first; i < end; i++)
        {
          const HecCollection *pause = get_pause (self, i);
          HecRange range = part == PART_SYNC ? (HecRange){ pause->request, pause->start }
                                             : (HecRange){ pause->start, pause->end };
          HecRect bar = hec_drawing_bar (drawing, rect, range);

          /* A pause always gets a pixel; its sync only when it has earned one. */
          if (part == PART_SYNC ? bar.width * drawing->canvas->scale >= 0.5
                                : part == get_part (self, pause) &&
                                      range.from < hec_viewport_range (drawing->view).to)
            hec_canvas_rectangle (drawing->canvas, bar);
        }
      hec_canvas_set_color (drawing->canvas, part_color (drawing->theme, part), 1);
      cairo_fill (drawing->canvas->cr);
    }
}

/* Sets every N_PARTS-th of @shares to the part of a column that @set covers. */
static void
sample_set (const HecRangeSet *set, const HecColumns *columns, float *shares)
{
  hec_range_set_sample (set, columns->edges, columns->n, shares, N_PARTS);
}

static void
draw_shares (const PauseLane *self, HecDrawing *drawing, HecRect rect)
{
  const HecColumns *columns = &drawing->columns;
  float *values = hec_drawing_values (drawing, columns->n, N_PARTS);
  HecFill fills[N_PARTS];
  HecStack stack = { columns->n, N_PARTS, fills, values, 1, drawing->theme->trough };
  float least = MIN_MARK / (float) rect.height;

  for (Part part = 0; part < PART_LOST; part++)
    fills[part] = hec_fill_solid (part_color (drawing->theme, part));
  fills[PART_LOST] = hec_state_fill (drawing->theme, HEC_STATE_UNKNOWN);
  sample_set (get_process (self)->blind, columns, values + PART_LOST);
  sample_set (self->majors, columns, values + PART_MAJOR);
  sample_set (self->syncs, columns, values + PART_SYNC);
  sample_set (get_process (self)->pauses, columns, values + PART_MINOR);

  for (guint i = 0; i < columns->n; i++, values += N_PARTS)
    {
      float paused = values[PART_MINOR];

      if (values[PART_MAJOR] > 0)
        values[PART_MAJOR] = fmaxf (values[PART_MAJOR], least);
      if (paused > 0)
        values[PART_MINOR] =
            fmaxf (fmaxf (paused, least) - values[PART_MAJOR] - values[PART_SYNC], 0);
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
  HecRange range = hec_viewport_range (drawing->view);
  guint first = find_pause (self, range.from);
  guint end = find_pause (self, range.to);

  if (self->not_recorded != NULL)
    {
      hec_canvas_set_fill (drawing->canvas, hec_state_fill (drawing->theme, HEC_STATE_UNKNOWN));
      hec_canvas_rectangle (drawing->canvas, rect);
      cairo_fill (drawing->canvas->cr);
      hec_drawing_draw_note (drawing, rect, self->not_recorded);
      return;
    }

  if (end < self->indices->len && get_pause (self, end)->request < range.to)
    end++;

  /* A pause whose leader is lost has no bar, but it has a share. */
  if (end <= first + rect.width / PIXELS_PER_BAR &&
      hec_range_set_overlap (get_process (self)->blind, range) == 0)
    draw_bars (self, drawing, rect, first, end);
  else
    draw_shares (self, drawing, rect);
  if (!drawing->options->hide_labels)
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

static void
pause_legend (HecLane *lane, const HecTheme *theme, HecLegend *legend)
{
  const PauseLane *self = (PauseLane *) lane;

  if (self->indices->len > self->majors->items->len)
    hec_legend_add (legend, hec_fill_solid (theme->pause), _ ("GC pause"),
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
  .size = { 1.5, 2, 2.5 },
  .instance_size = sizeof (PauseLane),
  .update = pause_update,
  .draw = pause_draw,
  .hit = pause_hit,
  .legend = pause_legend,
  .finalize = pause_finalize,
};
