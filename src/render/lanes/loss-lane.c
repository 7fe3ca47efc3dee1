/* One part of `losses` over time. The other lanes are veiled wherever there is little of it. */
#include "config.h"

#include "render/lanes/bins.h"
#include "render/lanes/cause-lanes.h"

#include <glib/gi18n-lib.h>

#define VEIL 0.7

/* A column with less than this part of the most in view is veiled. */
#define LEAST_SHOWN 0.1

typedef struct
{
  HecLane lane;
  HecLoss loss;
  HecBins bins;
} LossLane;

/* The colour of having no work is that of an empty lane, in which it could not be seen. */
static HecFill
get_fill (const LossLane *self, const HecTheme *theme)
{
  return self->loss == HEC_LOSS_NO_WORK ? hec_fill_solid (theme->dim_text)
                                        : hec_fill_for_key (theme, hec_loss_name (self->loss));
}

static void
loss_draw (HecLane *lane, HecDrawing *drawing, HecRect rect)
{
  const LossLane *self = (LossLane *) lane;
  float *values = hec_drawing_values (drawing, drawing->columns.n, 1);
  HecFill fill = get_fill (self, drawing->theme);
  double full = lane->log->capabilities->len;

  hec_bins_sample (&self->bins, &drawing->columns, values);
  hec_canvas_stack (
      drawing->canvas, rect,
      &(HecStack){ drawing->columns.n, 1, &fill, values, full, drawing->theme->trough });
  hec_drawing_draw_axis (drawing, rect, full, HEC_UNIT_COUNT);
}

static void
loss_draw_across (HecLane *lane, HecDrawing *drawing, HecRect area)
{
  guint n = drawing->columns.n;
  float *values = hec_drawing_values (drawing, n, 1);
  double least =
      LEAST_SHOWN * hec_bins_sample (&((LossLane *) lane)->bins, &drawing->columns, values);
  HecRect own;

  if (!hec_timeline_get_lane_rect (drawing->timeline, lane, &own))
    return;
  area.height += area.y - (own.y + own.height);
  area.y = own.y + own.height;
  for (guint from = 0, to; from < n; from = to + 1)
    {
      for (to = from; to < n && values[to] <= least;)
        to++;
      if (to > from)
        hec_canvas_rectangle (drawing->canvas,
                              (HecRect){ area.x + area.width * from / n, area.y,
                                         area.width * (to - from) / n, area.height });
    }
  hec_canvas_set_color (drawing->canvas, drawing->theme->background, VEIL);
  cairo_fill (drawing->canvas->cr);
}

static void
loss_hit (HecLane *lane, const HecProbe *probe, HecHit *hit)
{
  const LossLane *self = (LossLane *) lane;
  g_autofree char *when = hec_range_describe (probe->pixel);
  double all = (double) hec_range_length (probe->pixel) * lane->log->capabilities->len;

  hec_hit_add_line (hit, "%s", when);
  hec_hit_add_value (
      hit, hec_loss_title (self->loss),
      hec_format_percent (100 * hec_bins_measure (&self->bins, 0, probe->pixel) / all).text);
}

static gboolean
loss_needs_detail (HecLane *lane, const HecViewport *view)
{
  return !hec_bins_suit (&((LossLane *) lane)->bins, lane->log, view);
}

static void
loss_legend (HecLane *lane, const HecTimeline *timeline, HecLegend *legend)
{
  const LossLane *self = (LossLane *) lane;

  hec_legend_add (legend, get_fill (self, hec_timeline_get_theme (timeline)),
                  hec_loss_title (self->loss), NULL);
  hec_legend_add_note (legend, hec_loss_describe (self->loss), NULL);
}

static void
loss_finalize (HecLane *lane)
{
  hec_bins_clear (&((LossLane *) lane)->bins);
}

static const HecLaneClass loss_lane_class = {
  .id = "highlight",
  .title = N_ ("Highlighted"),
  .description = N_ ("How many of the program’s processors spent their time in this way"),
  .order = HEC_ORDER_ACTIVITY - 20,
  .size = { 1.75, 2.5, 4 },
  .instance_size = sizeof (LossLane),
  .has_scale = TRUE,
  .draw = loss_draw,
  .draw_across = loss_draw_across,
  .hit = loss_hit,
  .needs_detail = loss_needs_detail,
  .legend = loss_legend,
  .finalize = loss_finalize,
};

static gboolean
loss_applies (const HecLog *log, const HecLaneWishes *wishes)
{
  return wishes->highlighted_part != NULL && log->capabilities->len > 0;
}

static gboolean
loss_make (HecAnswers *answers,
           const HecLaneWishes *wishes,
           GPtrArray *lanes,
           HecMonitor *monitor,
           GError **error)
{
  HecAccounts *accounts = hec_answers_get (answers, &hec_accounts_answer, monitor, error);
  HecLoss loss = 0;

  while (loss < HEC_N_LOSSES && !g_str_equal (hec_loss_name (loss), wishes->highlighted_part))
    loss++;
  if (accounts == NULL || loss == HEC_N_LOSSES)
    return accounts != NULL;

  LossLane *self = hec_lane_new (&loss_lane_class, hec_answers_get_log (answers));
  HecBins *bins = &self->bins;

  self->loss = loss;
  hec_bins_init (bins, self->lane.log, wishes->detail, 1);
  g_ptr_array_add (lanes, self);

  g_autofree HecTime *edges = g_new (HecTime, bins->n_bins + 1);
  g_autofree HecLosses *losses = g_new0 (HecLosses, bins->n_bins);

  for (guint i = 0; i <= bins->n_bins; i++)
    edges[i] = hec_bins_get_edge (bins, i);
  if (!hec_accounts_sample (accounts, edges, bins->n_bins, losses, monitor, error))
    return FALSE;
  for (guint i = 0; i < bins->n_bins; i++)
    hec_bins_add_time (bins, 0, i, losses[i].time[loss]);
  hec_bins_finish (bins);
  return TRUE;
}

const HecLaneSource hec_loss_lanes = { loss_applies, loss_make, .follows = HEC_WISH_HIGHLIGHT,
                                       .reveals = "highlight" };
