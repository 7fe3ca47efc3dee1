#include "config.h"

#include "render/comparison/speed-up-chart.h"

#include <glib/gi18n-lib.h>

#define POINT_RADIUS 3.5

typedef struct
{
  HecChart chart;
  const HecComparison *comparison;
  double top; /* The speed-up at the top of the plot. */
} Curve;

static const HecSpeedUp *
get_point (const Curve *self, guint item)
{
  return &g_array_index (self->comparison->speed_ups, HecSpeedUp, item);
}

static double
curve_position (const HecChart *chart, guint item)
{
  const Curve *self = (const Curve *) chart;

  return (get_point (self, item)->ideal - 1) / (get_point (self, chart->n_items - 1)->ideal - 1);
}

static void
locate (const Curve *self, HecRect plot, guint item, gboolean ideal, double *x, double *y)
{
  const HecSpeedUp *point = get_point (self, item);

  *x = plot.x + plot.width * curve_position (&self->chart, item);
  *y = plot.y + plot.height * (1 - (ideal ? point->ideal : point->speed_up) / self->top);
}

static void
draw_line (const Curve *self, HecCanvas *canvas, HecRect plot, gboolean ideal)
{
  const HecTheme *theme = canvas->theme;
  double x, y;

  cairo_save (canvas->cr);
  cairo_new_path (canvas->cr);
  for (guint i = 0; i < self->chart.n_items; i++)
    {
      locate (self, plot, i, ideal, &x, &y);
      cairo_line_to (canvas->cr, x, y);
    }
  hec_canvas_set_color (canvas, ideal ? theme->dim_text : theme->states[HEC_STATE_RUNNING], 1);
  cairo_set_line_width (canvas->cr, ideal ? 1 : 2);
  cairo_set_dash (canvas->cr, (const double[]){ 4, 4 }, ideal ? 2 : 0, 0);
  cairo_stroke (canvas->cr);
  cairo_restore (canvas->cr);
}

static void
draw_label (HecCanvas *canvas, const char *text, double x, double y, HecColor color)
{
  double width = hec_canvas_text_width (canvas, text, HEC_FONT_SMALL);

  hec_canvas_text (canvas, text, (HecRect){ x - width / 2, y, width + 1, canvas->line },
                   HEC_FONT_SMALL, HEC_ALIGN_START, color);
}

static void
curve_draw (const HecChart *chart, HecCanvas *canvas, HecRect plot)
{
  const Curve *self = (const Curve *) chart;
  const HecTheme *theme = canvas->theme;
  double x, y, labelled = -G_MAXDOUBLE;

  draw_line (self, canvas, plot, TRUE);
  draw_line (self, canvas, plot, FALSE);
  for (guint i = 0; i < chart->n_items; i++)
    {
      g_autofree char *count = g_strdup_printf ("%u", get_point (self, i)->n_capabilities);
      g_autofree char *gain = g_strdup_printf ("%.2f×", get_point (self, i)->speed_up);

      locate (self, plot, i, FALSE, &x, &y);
      hec_canvas_set_color (canvas, theme->states[HEC_STATE_RUNNING], 1);
      cairo_new_path (canvas->cr);
      cairo_arc (canvas->cr, x, y, POINT_RADIUS, 0, 2 * G_PI);
      cairo_fill (canvas->cr);

      if (x - labelled < hec_canvas_text_width (canvas, gain, HEC_FONT_SMALL) + POINT_RADIUS)
        continue;
      labelled = x;
      draw_label (canvas, count, x, plot.y + plot.height + POINT_RADIUS, theme->dim_text);
      draw_label (canvas, gain, x, y - POINT_RADIUS - canvas->line, theme->text);
    }
}

static char *
curve_describe (const HecChart *chart, guint item)
{
  const Curve *self = (const Curve *) chart;
  const HecSpeedUp *point = get_point (self, item);

  return g_strdup_printf (_ ("%s: %.2f times as fast, where %.3g times would be ideal"),
                          self->comparison->titles[point->side], point->speed_up, point->ideal);
}

HecChart *
hec_speed_up_chart_new (const HecComparison *comparison)
{
  static const HecChartClass klass = { curve_draw, curve_position, curve_describe };
  Curve *self = g_new0 (Curve, 1);

  self->comparison = comparison;
  self->chart =
      (HecChart){ &klass, _ ("Speed-up"),
                  g_strdup (_ ("By number of capabilities. The dashed line is the ideal.")),
                  comparison->speed_ups->len, HEC_NONE };

  /* The highest point has its label above it. */
  for (guint i = 0; i < self->chart.n_items; i++)
    self->top =
        MAX (self->top, MAX (get_point (self, i)->ideal, 1.15 * get_point (self, i)->speed_up));
  return &self->chart;
}
