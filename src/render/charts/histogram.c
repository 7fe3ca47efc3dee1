#include "config.h"

#include "render/charts/chart.h"
#include "render/timeline/drawing.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* In logical pixels. The rare, long things are the ones that matter, so no bar is lower. */
#define LEAST_HEIGHT 2

typedef struct
{
  HecChart chart;
  HecDistribution distribution;
  HecHistogramOf subject;
} Histogram;

static void
draw_bar (const Histogram *self, HecCanvas *canvas, HecRect column, guint item, double tallest)
{
  const HecTheme *theme = canvas->theme;
  gint64 count = self->distribution.bins[self->distribution.first_bin + item].count;
  double height = fmax ((column.height - canvas->line) * (double) count / tallest, LEAST_HEIGHT);
  HecRect bar = { column.x + 1, column.y + column.height - height, column.width - 2, height };
  HecRect above = { column.x - 2, bar.y - canvas->line, column.width + 4, canvas->line };
  gboolean picked = self->chart.picked == (gint) item;
  HecText label = hec_format_count (count);

  if (picked)
    hec_canvas_fill (canvas, column, theme->accent, 0.2);
  if (count == 0)
    return;

  hec_canvas_fill (canvas, bar,
                   self->subject == HEC_HISTOGRAM_OF_PAUSES  ? theme->pause
                   : self->subject == HEC_HISTOGRAM_OF_SPANS ? theme->categories[0]
                                                             : theme->sparks[HEC_SPARKS_CONVERTED],
                   picked || self->chart.picked == HEC_NONE ? 1 : 0.4);

  /* A count is rounded to fit. The tallest bar's may overhang, as nothing is beside it. */
  if (hec_canvas_text_width (canvas, label.text, HEC_FONT_SMALL) > above.width)
    label = hec_format_rounded ((double) count, 2);
  if ((double) count == tallest)
    above = (HecRect){ above.x - above.width, above.y, 3 * above.width, above.height };
  if (hec_canvas_text_width (canvas, label.text, HEC_FONT_SMALL) <= above.width)
    hec_canvas_text (canvas, label.text, above, HEC_FONT_SMALL, HEC_ALIGN_CENTER, theme->text);
}

static void
histogram_draw (const HecChart *chart, HecCanvas *canvas, HecRect plot)
{
  const Histogram *self = (const Histogram *) chart;
  guint first = self->distribution.first_bin;
  double width = plot.width / chart->n_items;
  double tallest = 1;
  double used = 0;

  for (guint bin = 0; bin < HEC_N_BINS; bin++)
    tallest = fmax (tallest, (double) self->distribution.bins[bin].count);
  for (guint i = 0; i < chart->n_items; i++)
    draw_bar (self, canvas, (HecRect){ plot.x + i * width, plot.y, width, plot.height }, i,
              tallest);

  /* Every third edge is a power of ten. */
  for (guint i = 0; i <= chart->n_items && first + i < HEC_N_BINS; i++)
    if (chart->n_items < 7 || (first + i) % 3 == 1)
      hec_chart_label_axis (canvas, plot, plot.x + i * width, hec_bin_range (first + i).from,
                            &used);
}

static double
histogram_position (const HecChart *chart, guint item)
{
  return (item + 0.5) / chart->n_items;
}

static char *
histogram_describe (const HecChart *chart, guint item)
{
  const HecDistribution *distribution = &((const Histogram *) chart)->distribution;
  const HecBin *bin = &distribution->bins[distribution->first_bin + item];
  HecRange range = hec_bin_range (distribution->first_bin + item);

  /* Translators: the bounds of a histogram's bar, then its count, share and total time. */
  return g_strdup_printf (
      _ ("%s to %s: %s (%s), taking %s"), hec_format_duration (range.from).text,
      hec_format_duration (range.to).text, hec_format_count (bin->count).text,
      hec_format_percent (100 * (double) bin->count / (double) distribution->all.count).text,
      hec_format_duration (bin->total).text);
}

HecChart *
hec_histogram_new (const char *title,
                   const HecDistribution *distribution,
                   HecHistogramOf subject,
                   const char *if_empty)
{
  static const HecChartClass klass = { histogram_draw, histogram_position, histogram_describe };
  Histogram *self = g_new (Histogram, 1);
  guint n_bins = distribution->end_bin - distribution->first_bin;

  self->chart =
      (HecChart){ &klass, title,
                  n_bins > 0 ? hec_distribution_describe (distribution) : g_strdup (if_empty),
                  n_bins, HEC_NONE };
  self->distribution = *distribution;
  self->subject = subject;
  return &self->chart;
}
