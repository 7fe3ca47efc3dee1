#include "config.h"

#include "render/timeline/drawing.h"

#include "base/parallel.h"
#include "eventlog/event.h"
#include "render/timeline/lane.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Columns times capabilities: what can be sampled in the time of a frame. */
#define MAX_SAMPLES (20 * 2048)

/* Past either, sampling mostly waits for memory, and is shared among the processors. */
#define MANY_CAPABILITIES 32
#define MANY_EVENTS 10000000

/* A column with so many of one lane's things, or so many events, shows only their average. */
#define CROWDED_COLUMN 8
#define CROWDED_EVENTS 250

/* A label is cut short only in a bar at least this many lines of text wide. */
#define MIN_SHORTENED_LINES 8

#define AXIS_GAP 6.0
#define LABEL_PADDING 5.0
#define ARROW_HEAD 7.0

void
hec_columns_init (HecColumns *self, const HecViewport *view, double wanted)
{
  HecTime n = CLAMP (llround (wanted), 1, view->span);
  HecTime whole = view->span / n;
  HecTime rest = view->span % n;

  self->n = (guint) n;
  self->edges = g_new (HecTime, n + 1);
  for (HecTime i = 0; i <= n; i++)
    self->edges[i] = view->from + whole * i + rest * i / n;
}

void
hec_columns_clear (HecColumns *self)
{
  g_clear_pointer (&self->edges, g_free);
}

void
hec_drawing_init (HecDrawing *self, HecTimeline *timeline, const HecViewport *view)
{
  const HecLog *log = hec_timeline_get_log (timeline);
  HecCanvas *canvas = hec_timeline_get_canvas (timeline);
  double pixels = view->width * canvas->scale;
  double widening = ceil (pixels * MAX (log->capabilities->len, 1) /
                          (canvas->unhurried ? 16 * MAX_SAMPLES : MAX_SAMPLES));

  double share_in_view = (double) view->span / (double) MAX (hec_range_length (log->range), 1);

  if (!canvas->unhurried && (double) log->n_events * share_in_view > CROWDED_EVENTS * pixels)
    widening = fmax (widening, 2);

  *self = (HecDrawing){ timeline,      log,    hec_timeline_get_options (timeline),
                        canvas->theme, canvas, view };
  hec_columns_init (&self->columns, view, pixels);
  hec_columns_init (&self->capability_columns, view, pixels / widening);
  hec_columns_init (&self->wide_columns, view, pixels / 2);
  self->sample = g_new (HecStateTimes, self->capability_columns.n);
  self->sum = g_new0 (HecStateTimes, self->capability_columns.n);
  self->summed = g_new0 (guint8, log->capabilities->len);
  self->values = g_array_new (FALSE, TRUE, sizeof (float));
}

void
hec_drawing_clear (HecDrawing *self)
{
  hec_columns_clear (&self->columns);
  hec_columns_clear (&self->capability_columns);
  hec_columns_clear (&self->wide_columns);
  g_clear_pointer (&self->sample, g_free);
  g_clear_pointer (&self->samples, g_free);
  g_clear_pointer (&self->sum, g_free);
  g_clear_pointer (&self->summed, g_free);
  g_clear_pointer (&self->values, g_array_unref);
}

const HecColumns *
hec_drawing_get_columns (const HecDrawing *self, gsize n_things)
{
  return n_things / CROWDED_COLUMN > self->columns.n && !self->canvas->unhurried
             ? &self->wide_columns
             : &self->columns;
}

float *
hec_drawing_values (HecDrawing *self, guint n_columns, guint n_layers)
{
  g_array_set_size (self->values, 0);
  g_array_set_size (self->values, n_columns * n_layers);
  return (float *) self->values->data;
}

static void
add_columns (HecStateTimes *restrict sum, const HecStateTimes *restrict sample, guint n_columns)
{
  for (guint i = 0; i < n_columns; i++)
    for (guint state = 0; state < HEC_N_STATES; state++)
      hec_time_add (&sum[i].time[state], sample[i].time[state]);
}

static void
sample_into (const HecDrawing *self, guint capability, HecStateTimes *sample)
{
  const HecColumns *columns = &self->capability_columns;

  hec_track_sample (hec_log_capability (self->log, capability)->track, columns->edges, columns->n,
                    self->view->span / columns->n / 2, sample);
}

static void
sample_ahead (guint capability, gpointer user_data)
{
  const HecDrawing *self = user_data;

  sample_into (self, capability, self->samples + (gsize) capability * self->capability_columns.n);
}

const HecStateTimes *
hec_drawing_sample_capability (HecDrawing *self, guint capability)
{
  gsize n_capabilities = self->log->capabilities->len, n_columns = self->capability_columns.n;
  HecStateTimes *sample = self->sample;

  if (self->samples == NULL && !self->canvas->unhurried &&
      (n_capabilities >= MANY_CAPABILITIES || self->log->n_events >= MANY_EVENTS))
    {
      self->samples = g_new (HecStateTimes, n_capabilities * n_columns);
      hec_parallel_for (n_capabilities, sample_ahead, self);
    }
  if (self->samples != NULL)
    sample = self->samples + capability * n_columns;
  else
    sample_into (self, capability, sample);

  if (!self->summed[capability])
    add_columns (self->sum, sample, n_columns);
  self->summed[capability] = TRUE;
  return sample;
}

const HecStateTimes *
hec_drawing_sample_all (HecDrawing *self)
{
  for (guint i = 0; i < self->log->capabilities->len; i++)
    if (!self->summed[i])
      hec_drawing_sample_capability (self, i);

  /* With no capability to speak for it, the time is unaccounted for, not idle. */
  for (guint i = 0; self->log->capabilities->len == 0 && i < self->capability_columns.n; i++)
    self->sum[i].time[HEC_STATE_UNKNOWN] =
        self->capability_columns.edges[i + 1] - self->capability_columns.edges[i];
  return self->sum;
}

HecRect
hec_drawing_bar (const HecDrawing *self, HecRect rect, HecRange range)
{
  double end = rect.x + rect.width;
  double left = hec_viewport_x_of (self->view, range.from);
  double right = hec_viewport_x_of (self->view, range.to);

  left = CLAMP (left, rect.x, end - 1 / self->canvas->scale);
  return (HecRect){ left, rect.y, CLAMP (right, left, end) - left, rect.height };
}

void
hec_drawing_draw_sets (HecDrawing *self,
                       HecRect rect,
                       HecRangeSet *const *sets,
                       const HecFill *fills,
                       guint n_sets,
                       float least)
{
  const HecColumns *columns = &self->columns;
  float *values = hec_drawing_values (self, columns->n, n_sets);

  for (guint i = 0; i < n_sets; i++)
    hec_range_set_sample (sets[i], columns->edges, columns->n, values + i, n_sets);
  for (gsize i = 0; least > 0 && i < (gsize) columns->n * n_sets; i++)
    values[i] = values[i] > 0 ? MAX (values[i], least) : 0;
  hec_canvas_stack (self->canvas, rect,
                    &(HecStack){ columns->n, n_sets, fills, values, 1, self->theme->trough });
}

void
hec_drawing_draw_edge (HecDrawing *self, HecRect bar)
{
  if (bar.x > self->view->left)
    hec_canvas_fill (self->canvas, (HecRect){ bar.x, bar.y, 1, bar.height },
                     self->theme->background, 0.5);
}

gboolean
hec_drawing_wants_label (const HecDrawing *self, HecRect bar)
{
  return !self->options->hide_labels && bar.height >= self->canvas->line - 3 &&
         bar.width >= self->canvas->line * (self->canvas->recorder != NULL ? 0.25 : 0.6);
}

/* The last label, such as a thread's number, may fill its bar to the edges. */
void
hec_drawing_label_bar (HecDrawing *self, HecRect bar, HecColor fill, const char *const *labels)
{
  HecCanvas *canvas = self->canvas;

  if (!hec_drawing_wants_label (self, bar))
    return;
  if (canvas->recorder != NULL)
    {
      canvas->recorder->bar (canvas->recorder, bar, fill, labels[0]);
      return;
    }
  while (labels[1] != NULL &&
         (bar.width < 2 * canvas->line || !hec_canvas_bar_fits_text (canvas, bar, labels[0])))
    labels++;

  double width = hec_canvas_text_width (canvas, labels[0], HEC_FONT_SMALL);
  double padding = fmin ((bar.width - width) / 2, LABEL_PADDING);

  if (padding >= 1)
    hec_canvas_text (canvas, labels[0], (HecRect){ bar.x + padding, bar.y, width, bar.height },
                     HEC_FONT_SMALL, HEC_ALIGN_START, hec_color_contrasting (fill));
  else if (bar.width >= MIN_SHORTENED_LINES * canvas->line)
    hec_canvas_label_bar (canvas, labels[0], bar, fill);
}

void
hec_drawing_draw_axis (HecDrawing *self, HecRect rect, double top, HecUnit unit)
{
  HecCanvas *canvas = self->canvas;
  double line = canvas->line - 4;
  HecRect box = { 0, rect.y, rect.x - AXIS_GAP, line };

  if (canvas->recorder != NULL)
    canvas->recorder->unit (canvas->recorder, unit);
  hec_canvas_text (canvas, hec_format_in_unit (top, unit).text, box, HEC_FONT_SMALL, HEC_ALIGN_END,
                   self->theme->dim_text);
  hec_canvas_fill (canvas, (HecRect){ rect.x - 3, rect.y, 3, 1 }, self->theme->dim_text, 1);
  if (rect.height < 2 * line + 2)
    return;
  box.y = rect.y + rect.height - line;
  hec_canvas_text (canvas, "0", box, HEC_FONT_SMALL, HEC_ALIGN_END, self->theme->dim_text);
}

void
hec_drawing_draw_not_recorded (HecDrawing *self, HecRect rect, const char *why)
{
  hec_canvas_set_fill (self->canvas, (HecFill){ self->theme->grid, HEC_PATTERN_HATCHED });
  hec_canvas_rectangle (self->canvas, rect);
  cairo_fill (self->canvas->cr);
  hec_drawing_draw_note (self, rect, why);
}

void
hec_drawing_draw_note (HecDrawing *self, HecRect rect, const char *text)
{
  if (self->canvas->recorder != NULL && rect.width >= self->view->width)
    self->canvas->recorder->note (self->canvas->recorder, text);
  else if (rect.height >= self->canvas->line)
    hec_canvas_tag (self->canvas, text, rect.x + rect.width / 2, rect, self->theme->background);
}

/* Returns: the height of the line at @time, which lies between its ends */
static double
height_at (HecTime time, HecTime from, double from_y, HecTime to, double to_y)
{
  return from_y + (to_y - from_y) * ((double) (time - from) / (double) (to - from));
}

HecArrow
hec_arrow_place (const HecViewport *view, HecTime from, double from_y, HecTime to, double to_y)
{
  HecTime margin = view->span / 8 + 1;
  HecTime left = view->from - margin, right = view->from + view->span + margin;
  HecTime tail = CLAMP (from, left, right), head = CLAMP (to, left, right);

  return (HecArrow){
    hec_viewport_x_of (view, tail),
    tail == head ? from_y : height_at (tail, from, from_y, to, to_y),
    hec_viewport_x_of (view, head),
    tail == head ? to_y : height_at (head, from, from_y, to, to_y),
  };
}

double
hec_arrow_distance (HecArrow self, double x, double y)
{
  double dx = self.to_x - self.from_x, dy = self.to_y - self.from_y;
  double along = ((x - self.from_x) * dx + (y - self.from_y) * dy) / fmax (dx * dx + dy * dy, 1e-9);

  along = CLAMP (along, 0, 1);
  return hypot (self.from_x + along * dx - x, self.from_y + along * dy - y);
}

void
hec_drawing_draw_arrow (
    HecDrawing *self, HecTime from, double from_y, HecTime to, double to_y, HecColor color)
{
  cairo_t *cr = self->canvas->cr;
  HecArrow arrow = hec_arrow_place (self->view, from, from_y, to, to_y);

  cairo_save (cr);
  hec_canvas_set_color (self->canvas, color, 1);
  cairo_set_line_width (cr, 1.25);
  cairo_move_to (cr, arrow.from_x, arrow.from_y);
  cairo_line_to (cr, arrow.to_x, arrow.to_y);
  cairo_stroke (cr);

  cairo_translate (cr, arrow.to_x, arrow.to_y);
  cairo_rotate (cr, atan2 (arrow.to_y - arrow.from_y, arrow.to_x - arrow.from_x));
  cairo_move_to (cr, 0, 0);
  cairo_line_to (cr, -ARROW_HEAD, ARROW_HEAD * 0.4);
  cairo_line_to (cr, -ARROW_HEAD, -ARROW_HEAD * 0.4);
  cairo_fill (cr);
  cairo_restore (cr);
}

HecText
hec_format_rounded (double value, int digits)
{
  const char *prefix = " kMGTPE";
  HecText result;

  for (; value >= 999.5 && prefix[1] != '\0'; prefix++)
    value /= 1000;
  g_snprintf (result.text, sizeof result.text, "%.*g%.*s", value < 99.5 ? digits : 3,
              round (value * 100) / 100, *prefix != ' ', prefix);
  return result;
}

HecText
hec_format_in_unit (double value, HecUnit unit)
{
  gint64 whole = llround (fmin (value, (double) HEC_QUANTITY_MAX));
  HecText number = unit == HEC_UNIT_BYTES || unit == HEC_UNIT_BYTE_RATE ? hec_format_bytes (whole)
                   : unit == HEC_UNIT_SHARE ? hec_format_percent (100 * value)
                   : unit == HEC_UNIT_COUNT && whole < 1000000 && value == (double) whole
                       ? hec_format_count (whole)
                       : hec_format_rounded (value, 3);
  HecText rate;

  if (unit != HEC_UNIT_RATE && unit != HEC_UNIT_BYTE_RATE)
    return number;

  /* Translators: a rate, such as "1.2 GB/s". */
  g_snprintf (rate.text, sizeof rate.text, _ ("%s/s"), number.text);
  return rate;
}

double
hec_axis_top (double value)
{
  if (value <= 1)
    return 1;

  double power = pow (10, floor (log10 (value)));
  double step = value < 3 * power && power > 1 ? power / 2 : power;

  return ceil (value / step) * step;
}
