#include "render/timeline/lane-samples.h"

#include "render/timeline/timeline-private.h"

/* Each lane is drawn this many pixels high, which is enough for any of its rows to be labelled. */
#define HEIGHT 1024

typedef struct
{
  HecRecorder recorder;
  HecDrawing *drawing;
  HecLane *lane;
  HecRect rect;
  HecLaneSample *sample;
} Sampler;

static void
record_stack (HecRecorder *recorder, HecRect rect, const HecStack *stack)
{
  HecStackSample sample = { rect.y / HEIGHT, rect.height / HEIGHT, *stack };

  sample.stack.fills = g_memdup2 (stack->fills, stack->n_layers * sizeof *stack->fills);
  sample.stack.values =
      g_memdup2 (stack->values, sizeof (float) * stack->n_columns * stack->n_layers);
  g_array_append_val (((Sampler *) recorder)->sample->stacks, sample);
}

static void
record_bar (HecRecorder *recorder, HecRect bar, HecColor color, const char *label)
{
  Sampler *self = (Sampler *) recorder;
  const HecViewport *view = self->drawing->view;
  HecRange range = { hec_viewport_time_at (view, bar.x),
                     hec_viewport_time_at (view, bar.x + bar.width) };
  HecProbe probe =
      hec_probe_make (self->drawing->timeline, view, bar.x + bar.width / 2, bar.y + bar.height / 2);
  HecHit hit = { .range = probe.pixel, .capability = self->lane->capability, .thread = HEC_NONE };

  probe.rect = self->rect;
  if (self->lane->klass->hit != NULL)
    self->lane->klass->hit (self->lane, &probe, &hit);

  HecBarSample sample = { bar.y / HEIGHT, bar.height / HEIGHT, range,
                          color,          g_strdup (label),    hit.tooltip };
  g_array_append_val (self->sample->bars, sample);
}

static void
record_unit (HecRecorder *recorder, HecUnit unit)
{
  ((Sampler *) recorder)->sample->unit = unit;
}

static void
record_note (HecRecorder *recorder, const char *note)
{
  HecLaneSample *sample = ((Sampler *) recorder)->sample;

  g_free (sample->note);
  sample->note = g_strdup (note);
}

static void
sample_clear (gpointer data)
{
  HecLaneSample *self = data;

  for (guint i = 0; i < self->stacks->len; i++)
    {
      g_free ((gpointer) g_array_index (self->stacks, HecStackSample, i).stack.fills);
      g_free ((gpointer) g_array_index (self->stacks, HecStackSample, i).stack.values);
    }
  for (guint i = 0; i < self->bars->len; i++)
    {
      g_free (g_array_index (self->bars, HecBarSample, i).label);
      g_free (g_array_index (self->bars, HecBarSample, i).tooltip);
    }
  g_array_unref (self->stacks);
  g_array_unref (self->bars);
  g_free (self->note);
}

GArray *
hec_timeline_sample (HecTimeline *timeline, HecRange range, guint n_columns)
{
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (HecLaneSample));
  cairo_surface_t *nowhere = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 0, 0);
  cairo_t *cr = cairo_create (nowhere);
  HecCanvas *canvas = timeline->canvas;
  g_auto (HecDrawing) drawing = { 0 };
  Sampler sampler = { { record_stack, record_bar, record_unit, record_note },
                      &drawing,
                      .rect = { 0, 0, n_columns, HEIGHT } };
  HecViewport view;

  g_array_set_clear_func (samples, sample_clear);
  hec_viewport_init (&view, timeline->log->range, (int) n_columns);
  hec_viewport_show (&view, range);
  canvas->unhurried = TRUE;
  canvas->recorder = &sampler.recorder;
  hec_canvas_begin (canvas, cr, 1);
  hec_drawing_init (&drawing, timeline, &view);
  for (guint i = 0; i < timeline->rows->len; i++)
    {
      const HecRow *row = hec_timeline_row (timeline, i);

      if (row->lane == NULL)
        continue;

      const HecLaneGroup *group = hec_timeline_group (timeline, row->group);
      HecLaneSample sample = { row->lane,
                               group->title,
                               group->lane == row->lane,
                               &group->legend,
                               .stacks = g_array_new (FALSE, FALSE, sizeof (HecStackSample)),
                               .bars = g_array_new (FALSE, FALSE, sizeof (HecBarSample)) };

      sampler.lane = row->lane;
      sampler.sample = &sample;
      row->lane->klass->draw (row->lane, &drawing, sampler.rect);
      g_array_append_val (samples, sample);
    }
  hec_canvas_end (canvas);
  canvas->recorder = NULL;
  cairo_destroy (cr);
  cairo_surface_destroy (nowhere);
  return samples;
}
