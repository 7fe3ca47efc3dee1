#include "config.h"

#include "render/comparison/comparison-picture.h"

#include "render/charts/shares-bar.h"
#include "render/comparison/speed-up-chart.h"
#include "render/lanes/lane-list.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

/* In logical pixels. */
#define MARGIN 12
#define GAP 6

#define CHART_LINES 13
#define CHART_SHARE 0.36

/* One side's part of the picture. */
typedef struct
{
  const HecSide *side;
  const char *title;
  char *description;
  HecTimeline *original;
  HecTimeline *timeline; /* Its twin, which draws no controls, since none would work here. */
  HecBarPart parts[HEC_N_LOSSES];
  HecSharesBar bar;
  char *bar_title;

  HecRect heading;
  HecRect lanes;
  HecRect bar_heading;
  HecRect bar_rect;
} Strip;

struct HecComparisonPicture
{
  HecComparison *comparison;
  HecCanvas *canvas;
  Strip *strips;
  guint n_strips;
  HecChart *chart; /* nullable */
  HecViewport view;

  HecRect area;
  HecRect losses_heading;
  HecRect chart_rect;
};

static char *
describe_side (const HecSide *side, const char *title)
{
  g_autoptr (GPtrArray) runs = hec_side_list_runs (side);
  g_autofree char *base = g_path_get_basename (side->name);
  g_autofree char *run = hec_log_describe (hec_answers_get_log (side->answers));
  GString *text = g_string_new (NULL);

  if (strstr (title, base) == NULL)
    g_string_append_printf (text, "%s · ", base);
  if (runs->len > 1)
    g_string_append_printf (text, _ ("the median of %u runs · "), runs->len);
  return g_string_free (g_string_append (text, run), FALSE);
}

static void
init_strip (Strip *self, const HecSide *side, const char *title, const HecTheme *theme)
{
  static const char *const lanes[] = { "activity", "pauses", "heap", NULL };
  HecTime total = hec_losses_total (&side->losses);

  self->side = side;
  self->title = title;
  self->description = describe_side (side, title);
  self->original = hec_timeline_new (hec_answers_get_log (side->answers), theme);
  hec_timeline_show_only (self->original, lanes);
  self->timeline = hec_timeline_new_twin (self->original, NULL);

  for (HecLoss loss = 0; loss < HEC_N_LOSSES; loss++)
    self->parts[loss] = (HecBarPart){ hec_loss_name (loss), hec_loss_title (loss),
                                      (double) side->losses.time[loss] };
  self->bar = (HecSharesBar){ self->parts, HEC_N_LOSSES, HEC_NONE };
  self->bar_title = total > 0 ? g_strdup_printf (_ ("%s of the capabilities’ time"),
                                                 hec_format_duration (total).text)
                              : g_strdup (_ ("not known for this run"));
}

HecComparisonPicture *
hec_comparison_picture_new (HecComparison *comparison, const HecTheme *theme)
{
  HecComparisonPicture *self = g_new0 (HecComparisonPicture, 1);
  HecTime longest = 0, most = 0;

  self->comparison = hec_comparison_ref (comparison);
  self->canvas = hec_canvas_new (theme);
  self->n_strips = comparison->sides->len;
  self->strips = g_new0 (Strip, self->n_strips);
  for (guint i = 0; i < self->n_strips; i++)
    {
      const HecSide *side = hec_comparison_side (comparison, i);

      init_strip (&self->strips[i], side, comparison->titles[i], theme);
      longest = MAX (longest, hec_range_length (hec_answers_get_log (side->answers)->range));
      most = MAX (most, hec_losses_total (&side->losses));
    }

  for (guint i = 0; i < self->n_strips; i++)
    self->strips[i].bar.full = (double) most;
  if (comparison->speed_ups->len > 0)
    self->chart = hec_speed_up_chart_new (comparison);
  hec_viewport_init (&self->view, (HecRange){ 0, longest }, 1);
  return self;
}

void
hec_comparison_picture_free (HecComparisonPicture *self)
{
  for (Strip *strip = self->strips; strip < self->strips + self->n_strips; strip++)
    {
      hec_timeline_free (strip->timeline);
      hec_timeline_free (strip->original);
      g_free (strip->description);
      g_free (strip->bar_title);
    }

  g_free (self->strips);
  g_clear_pointer (&self->chart, hec_chart_free);
  hec_canvas_free (self->canvas);
  hec_comparison_unref (self->comparison);
  g_free (self);
}

HecViewport *
hec_comparison_picture_get_view (HecComparisonPicture *self)
{
  return &self->view;
}

/* Returns: a row of @height at @y, which is moved past it */
static HecRect
take_row (double *y, double x, double width, double height)
{
  *y += height;
  return (HecRect){ x, *y - height, width, height };
}

/* Every plot must start at the same place, or equal times would not lie above each other. */
static void
lay_out_runs (HecComparisonPicture *self, double *y)
{
  int width = (int) self->area.width, gutter = 0;

  for (Strip *strip = self->strips; strip < self->strips + self->n_strips; strip++)
    {
      hec_timeline_layout (strip->timeline, width, 1, &self->view);
      gutter = MAX (gutter, self->view.left);
    }

  for (Strip *strip = self->strips; strip < self->strips + self->n_strips; strip++)
    {
      HecTimelineOptions options = *hec_timeline_get_options (strip->timeline);

      options.gutter = gutter;
      hec_timeline_set_options (strip->timeline, &options);
      strip->heading = take_row (y, MARGIN, width - 2 * MARGIN, self->canvas->line + 2 * GAP);
      strip->lanes = take_row (y, 0, width, hec_timeline_get_least_height (strip->timeline));
      hec_timeline_layout (strip->timeline, width, (int) strip->lanes.height, &self->view);
    }
}

int
hec_comparison_picture_layout (HecComparisonPicture *self, int width)
{
  double line = self->canvas->line, y = 0;
  double chart_width = self->chart != NULL ? (int) (width * CHART_SHARE) : 0;
  double bar_width = width - chart_width - 2 * MARGIN;

  self->area.width = width;
  lay_out_runs (self, &y);

  y += MARGIN;
  self->chart_rect = (HecRect){ width - chart_width, y, chart_width,
                                self->chart != NULL ? CHART_LINES * line : 0 };
  self->losses_heading = take_row (&y, MARGIN, bar_width, line + 2 * GAP);
  for (Strip *strip = self->strips; strip < self->strips + self->n_strips; strip++)
    {
      strip->bar_heading = take_row (&y, MARGIN, bar_width, line + GAP);
      strip->bar_rect = take_row (&y, MARGIN, bar_width,
                                  hec_shares_bar_get_height (&strip->bar, self->canvas, bar_width));
      y += GAP;
    }

  self->area.height = (int) (MAX (y, self->chart_rect.y + self->chart_rect.height) + GAP);
  return (int) self->area.height;
}

/* Returns: the shared axis, in the times of the run's own log */
static HecViewport
get_own_view (const HecComparisonPicture *self, const Strip *strip)
{
  HecTime start = hec_timeline_get_log (strip->timeline)->range.from;
  HecViewport view = self->view;

  view.bounds = (HecRange){ start, start + view.bounds.to };
  view.from += start;
  return view;
}

static void
draw_heading (HecCanvas *canvas, HecRect box, const char *title, HecFont font, const char *detail)
{
  double used =
      MARGIN + hec_canvas_text (canvas, title, box, font, HEC_ALIGN_START, canvas->theme->text);

  box.x += used;
  box.width -= used;
  hec_canvas_text (canvas, detail, box, HEC_FONT_SMALL, HEC_ALIGN_START, canvas->theme->dim_text);
}

static void
draw_on_canvas (HecComparisonPicture *self, HecCanvas *canvas)
{
  hec_canvas_fill (canvas, self->area, canvas->theme->background, 1);
  draw_heading (canvas, self->losses_heading, _ ("Where the time went"), HEC_FONT_BOLD,
                _ ("The bars share one scale."));
  if (self->chart != NULL)
    hec_chart_draw (self->chart, canvas, self->chart_rect);

  for (const Strip *strip = self->strips; strip < self->strips + self->n_strips; strip++)
    {
      HecViewport view = get_own_view (self, strip);

      draw_heading (canvas, strip->heading, strip->title, HEC_FONT_BOLD, strip->description);
      draw_heading (canvas, strip->bar_heading, strip->title, HEC_FONT_NORMAL, strip->bar_title);
      hec_shares_bar_draw (&strip->bar, canvas, strip->bar_rect);

      hec_canvas_push_clip (canvas, strip->lanes);
      cairo_translate (canvas->cr, 0, strip->lanes.y);
      hec_timeline_draw (strip->timeline, canvas->cr, &view, canvas->scale);
      cairo_restore (canvas->cr);
    }
}

void
hec_comparison_picture_draw (HecComparisonPicture *self, cairo_t *cr, double scale)
{
  hec_canvas_begin (self->canvas, cr, scale);
  draw_on_canvas (self, self->canvas);
  hec_canvas_end (self->canvas);
}

static gboolean
holds (HecRect rect, double x, double y)
{
  return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

static char *
describe_loss (const HecLosses *losses, HecLoss loss)
{
  double percent = 100 * (double) losses->time[loss] / (double) hec_losses_total (losses);

  return g_strdup_printf ("%s · %s · %s\n%s", hec_loss_title (loss),
                          hec_format_duration (losses->time[loss]).text,
                          hec_format_percent (percent).text, hec_loss_describe (loss));
}

char *
hec_comparison_picture_get_tooltip (HecComparisonPicture *self, double x, double y)
{
  if (self->chart != NULL && holds (self->chart_rect, x, y))
    return self->chart->klass->describe (self->chart,
                                         hec_chart_item_at (self->chart, self->chart_rect, x));

  for (const Strip *strip = self->strips; strip < self->strips + self->n_strips; strip++)
    {
      HecViewport view = get_own_view (self, strip);
      gint loss = holds (strip->bar_rect, x, y)
                      ? hec_shares_bar_hit (&strip->bar, self->canvas, strip->bar_rect, x, y)
                      : HEC_NONE;

      if (loss != HEC_NONE)
        return describe_loss (&strip->side->losses, loss);
      if (holds (strip->lanes, x, y))
        {
          g_auto (HecHit) hit = { NULL };

          hec_timeline_hit (strip->timeline, &view, x, y - strip->lanes.y, &hit);

          /* The axis goes on past the end of all runs but the longest. */
          if (hit.range.from > hec_timeline_get_log (strip->timeline)->range.to)
            return NULL;
          return g_steal_pointer (&hit.tooltip);
        }
    }
  return NULL;
}

static void
draw_for_export (HecCanvas *canvas, int width, int height, gpointer data)
{
  draw_on_canvas (data, canvas);
}

HecPicture
hec_comparison_picture_for_export (HecComparisonPicture *self, int width)
{
  return (HecPicture){
    .theme = self->canvas->theme,
    .title = _ ("Comparison of runs"),
    .width = width,
    .height = hec_comparison_picture_layout (self, width),
    .draw = draw_for_export,
    .user_data = self,
  };
}
