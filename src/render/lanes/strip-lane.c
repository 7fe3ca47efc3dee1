/* A thin row under a capability, with its phases as true shares and its marks as ticks. */
#include "config.h"

#include "output/units.h"
#include "render/lanes/lanes.h"

#include <glib/gi18n-lib.h>

/* The lines of text that many strips share, before each is made thinner. */
#define SHARED_LINES 12.0

/* In logical pixels. */
#define MARK_WIDTH 2
#define MARK_PITCH 3
#define MAX_PHASE_LABELS 24

#define MAX_TERMS_IN_LEGEND 8

static gsize
count_marks_before (const HecStrip *strip, HecTime time)
{
  return HEC_ARRAY_COUNT_BEFORE (strip->marks, HecMark, time, time);
}

static gboolean
strip_update (HecLane *lane)
{
  double share = SHARED_LINES / lane->log->capabilities->len;

  hec_lane_take_name (lane, g_strdup (""));
  lane->size.min = CLAMP (share / 4, 0.125, lane->klass->size.min);
  lane->size.natural = CLAMP (share, 0.125, lane->klass->size.natural);
  return TRUE;
}

static void
draw_phases (const HecStrip *strip, HecDrawing *drawing, HecRect rect)
{
  const HecColumns *columns = &drawing->capability_columns;
  float *values = hec_drawing_values (drawing, columns->n, strip->n_phases);
  HecFill fills[HEC_MAX_PHASES];
  HecStack stack = { columns->n, strip->n_phases, fills, values, 1, drawing->theme->trough };

  for (guint p = 0; p < strip->n_phases; p++)
    {
      gsize hint = 0;
      HecTime before =
          hec_range_set_length_before (strip->phases[p].ranges, columns->edges[0], &hint);

      fills[p] = hec_fill_solid (hec_theme_category (drawing->theme, strip->phases[p].term->color));
      for (guint i = 0; i < columns->n; i++)
        {
          HecTime after =
              hec_range_set_length_before (strip->phases[p].ranges, columns->edges[i + 1], &hint);

          values[i * strip->n_phases + p] =
              (float) (after - before) / (float) (columns->edges[i + 1] - columns->edges[i]);
          before = after;
        }
    }
  hec_canvas_stack (drawing->canvas, rect, &stack);
}

/* Whatever is wide enough for a label is found at one of a few steps across the view. */
static void
label_phase (const HecPhase *phase, HecDrawing *drawing, HecRect rect)
{
  const GArray *items = phase->ranges->items;
  HecRange view = hec_viewport_range (drawing->view);
  gsize index = 0;

  for (HecTime time = view.from; time < view.to;)
    {
      if ((index = hec_range_set_find (phase->ranges, time, index)) >= items->len)
        return;

      HecRange range = g_array_index (items, HecRangeSetItem, index).range;
      HecRect bar = hec_drawing_bar (drawing, rect, range);
      hec_drawing_label_bar (drawing, bar, hec_theme_category (drawing->theme, phase->term->color),
                             (const char *[]){ phase->term->name, NULL });
      time = MAX (range.to, time + drawing->view->span / MAX_PHASE_LABELS + 1);
    }
}

/* Of marks that would touch, the first stands for all. */
static void
draw_marks (const HecStrip *strip, HecDrawing *drawing, HecRect rect)
{
  HecRange view = hec_viewport_range (drawing->view);
  HecTime step = MAX (drawing->view->span / MAX (drawing->view->width / MARK_PITCH, 1),
                      drawing->view->span / drawing->capability_columns.n);

  rect.height *= strip->n_phases > 0 ? 0.6 : 1;
  for (gsize i = count_marks_before (strip, view.from); i < strip->marks->len;)
    {
      const HecMark *mark = &g_array_index (strip->marks, HecMark, i);
      HecRect tick = hec_drawing_bar (drawing, rect, (HecRange){ mark->time, mark->time });

      if (mark->time > view.to)
        break;
      tick.x = MIN (tick.x, rect.x + rect.width - MARK_WIDTH);
      tick.width = MARK_WIDTH;
      hec_canvas_fill (drawing->canvas, tick,
                       hec_theme_category (drawing->theme, mark->term->color), 1);
      i = count_marks_before (strip, (mark->time / step + 1) * step);
    }
}

static void
strip_draw (HecLane *lane, HecDrawing *drawing, HecRect rect)
{
  const HecStrip *strip = hec_annotation_lane_subject (lane);

  if (strip->n_phases > 0)
    draw_phases (strip, drawing, rect);
  else
    hec_canvas_fill (drawing->canvas, rect, drawing->theme->trough, 1);
  for (guint p = 0; p < strip->n_phases && !drawing->options->hide_labels; p++)
    label_phase (&strip->phases[p], drawing, rect);
  draw_marks (strip, drawing, rect);
}

static void
hit_marks (const HecStrip *strip, const HecProbe *probe, HecHit *hit)
{
  gsize first = count_marks_before (strip, probe->nearby.from);
  gsize end = count_marks_before (strip, probe->nearby.to + 1);
  gsize under = count_marks_before (strip, probe->pixel.from);

  if (first == end)
    return;

  const HecMark *mark = &g_array_index (strip->marks, HecMark, CLAMP (under, first, end - 1));
  gsize others = end - first - 1;

  hec_hit_add_value (hit, mark->term->name,
                     hec_format_time (mark->time, hec_range_length (probe->pixel)).text);
  if (others > 0)
    hec_hit_add_line (
        hit, g_dngettext (GETTEXT_PACKAGE, "%s more mark nearby", "%s more marks nearby", others),
        hec_format_count ((gint64) others).text);
  hit->range = (HecRange){ mark->time, mark->time };
  hit->is_thing = TRUE;
}

static void
hit_phase (const HecPhase *phase, const HecProbe *probe, HecHit *hit)
{
  HecTime time = hec_range_set_overlap (phase->ranges, probe->pixel);
  HecTime whole = hec_range_length (probe->pixel);

  if (time == whole && !hit->is_thing)
    {
      gsize index = hec_range_set_find (phase->ranges, probe->pixel.from, 0);

      hec_hit_add_line (hit, "%s", phase->term->name);
      hec_hit_set_thing (hit, g_array_index (phase->ranges->items, HecRangeSetItem, index).range);
    }
  else if (time > 0)
    hec_hit_add_value (hit, phase->term->name,
                       hec_format_percent (100.0 * (double) time / (double) whole).text);
}

static void
strip_hit (HecLane *lane, const HecProbe *probe, HecHit *hit)
{
  const HecStrip *strip = hec_annotation_lane_subject (lane);
  g_autofree char *name = strip->capability != HEC_NONE
                              ? hec_capability_name (lane->log, strip->capability)
                              : g_strdup (lane->name);

  hec_hit_add_line (hit, "%s", name);
  hit_marks (strip, probe, hit);
  for (guint p = 0; p < strip->n_phases; p++)
    hit_phase (&strip->phases[p], probe, hit);
}

static void
strip_legend (HecLane *lane, const HecTimeline *timeline, HecLegend *legend)
{
  const HecTheme *theme = hec_timeline_get_theme (timeline);
  const GPtrArray *terms = ((HecAnnotationLane *) lane)->annotations->terms;

  for (guint i = 0, n = 0; i < terms->len && n < MAX_TERMS_IN_LEGEND; i++)
    {
      const HecTerm *term = g_ptr_array_index (terms, i);

      if (term->is_used)
        hec_legend_add (legend, hec_fill_solid (hec_theme_category (theme, term->color)),
                        term->name, term->meaning);
      n += term->is_used;
    }
}

const HecLaneClass hec_strip_lane_class = {
  .id = "strips",
  .title = N_ ("Phases and marks"),
  .description = N_ ("What else the runtime recorded of the row above"),
  .order = HEC_ORDER_CAPABILITIES,
  .size = { 0.5, 1.25, 1.5 },
  .instance_size = sizeof (HecAnnotationLane),
  .joins = "capabilities",
  .update = strip_update,
  .draw = strip_draw,
  .hit = strip_hit,
  .legend = strip_legend,
  .finalize = hec_annotation_lane_finalize,
};

const HecLaneClass hec_stray_lane_class = {
  .id = "other-marks",
  .title = N_ ("Other marks"),
  .description = N_ ("Marks that the log ties to none of the rows above"),
  .order = HEC_ORDER_COUNTERS - 1,
  .size = { 1.25, 1.25, 1.5 },
  .instance_size = sizeof (HecAnnotationLane),
  .draw = strip_draw,
  .hit = strip_hit,
  .legend = strip_legend,
  .finalize = hec_annotation_lane_finalize,
};
