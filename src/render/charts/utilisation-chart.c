#include "config.h"

#include "analysis/gc/utilisation.h"
#include "render/charts/chart.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>
#include <math.h>

typedef struct
{
  HecChart chart;
  HecUtilisation points[];
} Curve;

static HecTime
window_of (const Curve *self, guint item)
{
  return hec_range_length (self->points[item].window);
}

/* The axis is logarithmic. */
static double
position_of (const Curve *self, HecTime window)
{
  double least = (double) window_of (self, 0);
  double span = log ((double) window_of (self, self->chart.n_items - 1) / least);

  return span > 0 ? log ((double) window / least) / span : 0.5;
}

static double
curve_position (const HecChart *chart, guint item)
{
  return position_of ((const Curve *) chart, window_of ((const Curve *) chart, item));
}

static void
draw_axes (const Curve *self, HecCanvas *canvas, HecRect plot)
{
  HecTime least = window_of (self, 0);
  HecTime greatest = window_of (self, self->chart.n_items - 1);
  double used = 0;

  for (int percent = 50; percent <= 100; percent += 50)
    {
      double y = plot.y + plot.height * (100 - percent) / 100;

      hec_canvas_fill (canvas, (HecRect){ plot.x, y, plot.width, 1 }, canvas->theme->grid, 1);
      hec_canvas_text (canvas, hec_format_percent (percent).text,
                       (HecRect){ plot.x, y, plot.width, canvas->line }, HEC_FONT_SMALL,
                       HEC_ALIGN_START, canvas->theme->dim_text);
    }
  for (guint bin = 1; bin<HEC_N_BINS; bin += greatest / least> 200 ? 3 : 1)
    {
      HecTime window = hec_bin_range (bin).from;

      if (window >= least && window <= greatest)
        hec_chart_label_axis (canvas, plot, plot.x + plot.width * position_of (self, window),
                              window, &used);
    }
}

static void
locate (const Curve *self, HecRect plot, guint item, double *x, double *y)
{
  *x = plot.x + plot.width * curve_position (&self->chart, item);
  *y = plot.y + plot.height * (1 - hec_utilisation_percent (&self->points[item]) / 100);
}

static void
curve_draw (const HecChart *chart, HecCanvas *canvas, HecRect plot)
{
  const Curve *self = (const Curve *) chart;
  const HecTheme *theme = canvas->theme;
  double x, y;

  draw_axes (self, canvas, plot);
  cairo_new_path (canvas->cr);
  for (guint i = 0; i < chart->n_items; i++)
    {
      locate (self, plot, i, &x, &y);
      cairo_line_to (canvas->cr, x, y);
    }
  hec_canvas_set_color (canvas, theme->states[HEC_STATE_RUNNING], 1);
  cairo_set_line_width (canvas->cr, 2);
  cairo_stroke (canvas->cr);

  for (guint i = 0; i < chart->n_items; i++)
    {
      gboolean picked = chart->picked == (gint) i;

      locate (self, plot, i, &x, &y);
      hec_canvas_set_color (canvas, picked ? theme->accent : theme->states[HEC_STATE_RUNNING], 1);
      cairo_arc (canvas->cr, x, y, picked ? 5 : 2.5, 0, 2 * G_PI);
      cairo_fill (canvas->cr);
    }
}

static char *
curve_describe (const HecChart *chart, guint item)
{
  const HecUtilisation *point = &((const Curve *) chart)->points[item];
  g_autofree char *range = hec_range_describe (point->window);

  /* Translators: a duration, a percentage, and "334 ms to 385 ms". */
  return g_strdup_printf (_ ("The worst %s leaves %s to the program: %s"),
                          hec_format_duration (hec_range_length (point->window)).text,
                          hec_format_percent (hec_utilisation_percent (point)).text, range);
}

HecChart *
hec_utilisation_chart_new (const GArray *curve)
{
  static const HecChartClass klass = { curve_draw, curve_position, curve_describe };
  Curve *self = g_malloc (sizeof *self + curve->len * sizeof *self->points);

  self->chart =
      (HecChart){ &klass, _ ("Minimum mutator utilisation"),
                  g_strdup (_ ("By length of window. Pick a point to see its worst window.")),
                  curve->len, HEC_NONE };
  for (guint i = 0; i < curve->len; i++)
    self->points[i] = g_array_index (curve, HecUtilisation, i);
  return &self->chart;
}
