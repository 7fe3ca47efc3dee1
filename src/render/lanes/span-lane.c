/* One band of spans. Each row is painted from how much of every column is covered; the spans that
 * are wide enough to see are then given their own colours, edges and labels. */
#include "config.h"

#include "render/lanes/span-lane.h"

#include "base/parallel.h"
#include "render/timeline/lane.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* In logical pixels. */
#define MIN_BAR_WIDTH 4
#define MIN_SPACED_HEIGHT 5

/* However crowded the timeline, so many rows stay high enough for labels. */
#define MAX_LABELLED_ROWS 3

/* The least that is painted of a column with any span in it. */
#define MIN_SHARE 0.35F

#define MAX_TOOLTIP_TAGS 8

typedef struct
{
  HecLane lane;
  HecSpanLayout *layout;
  const HecSpanBand *band;
  guint index; /* Of the band. */
} SpanLane;

static guint
find_band (const HecSpanLayout *layout, guint label_number)
{
  guint band = 0;

  while (band + 1 < layout->bands->len &&
         g_array_index (layout->bands, HecSpanBand, band).label_number != (gint) label_number)
    band++;
  return band;
}

static HecColor
band_color (const SpanLane *self, const HecTheme *theme)
{
  if (self->band->label_number == HEC_NONE)
    return hec_color_mix (theme->dim_text, theme->trough, 0.25);
  return theme->categories[self->index];
}

/* Labels that share the last band have the colours that the bands before it leave. */
static HecColor
label_color (const SpanLane *self, const HecTheme *theme, guint label_number)
{
  if (self->band->label_number != HEC_NONE)
    return band_color (self, theme);
  return theme->categories[self->index + label_number % (HEC_N_CATEGORY_COLORS - self->index)];
}

/* Returns: (transfer full): such as "request 137" */
static char *
span_name (const HecSpan *span)
{
  g_autofree char *label = hec_printable (span->label, -1);

  if (span->id < 0)
    return g_steal_pointer (&label);
  return g_strdup_printf ("%s %" G_GINT64_FORMAT, label, span->id);
}

static void
draw_bar (const SpanLane *self, HecDrawing *drawing, HecRect bar, const HecSpan *span)
{
  const HecTheme *theme = drawing->theme;
  gboolean is_picked =
      span->thread != HEC_NONE && span->thread == drawing->options->highlighted_thread;
  HecColor color = label_color (self, theme, span->label_number);

  if (!span->finished)
    color = hec_color_mix (color, theme->trough, 0.6);
  hec_canvas_fill (drawing->canvas, bar, color, 1);
  hec_drawing_draw_edge (drawing, bar);
  if (span->has_error)
    hec_canvas_outline (drawing->canvas, bar, 1, theme->text);
  if (is_picked)
    hec_canvas_fill (drawing->canvas, (HecRect){ bar.x, bar.y + bar.height - 1, bar.width, 1 },
                     theme->accent, 1);
  if (!hec_drawing_wants_label (drawing, bar))
    return;

  /* Where the lane's title gives the label, the length says more than a part of the name would. */
  HecText length = hec_format_duration (hec_range_length (span->range));
  const char *outcome = span->finished ? length.text : _ ("unfinished");
  g_autofree char *name = span_name (span);
  g_autofree char *both =
      g_strjoin (" · ", name, outcome, span->has_error ? _ ("error") : NULL, NULL);
  const char *last = self->band->label_number != HEC_NONE ? outcome : span->label;

  hec_drawing_label_bar (
      drawing, bar, color,
      (const char *[]){ both, self->band->label_number != HEC_NONE ? outcome : name, last, NULL });
}

/* Returns: whether @column is among @length in a row that are wholly covered */
static gboolean
is_in_full_run (const float *shares, guint n_columns, guint column, guint length)
{
  guint from = column, to = column;

  while (to < n_columns && to - from < length && shares[to] >= 1)
    to++;
  while (to > column && from > 0 && to - from < length && shares[from - 1] >= 1)
    from--;
  return to - from >= length;
}

static void
draw_bars (const SpanLane *self,
           HecDrawing *drawing,
           HecRect rect,
           const HecSpanTrack *row,
           const HecColumns *columns,
           const float *shares)
{
  guint step = MAX ((guint) (MIN_BAR_WIDTH / 2.0 * columns->n / rect.width), 1);
  HecTime least = (HecTime) ((double) drawing->view->span / rect.width * (MIN_BAR_WIDTH - 1));
  HecTime done = 0;
  HecSpan span;

  for (guint i = 0; i < columns->n; i += step)
    if (is_in_full_run (shares, columns->n, i, 2 * step - 1) && columns->edges[i] >= done &&
        hec_span_layout_find (self->layout, row, columns->edges[i], least, &span))
      {
        HecRect bar = hec_drawing_bar (drawing, rect, span.range);

        if (bar.width >= MIN_BAR_WIDTH && span.range.from < columns->edges[columns->n])
          draw_bar (self, drawing, bar, &span);
        done = span.range.to;
      }
}

typedef struct
{
  const HecSpanBand *band;
  const HecColumns *columns;
  float *shares; /* Row after row. */
} Sampling;

static void
sample_row (guint row, gpointer user_data)
{
  const Sampling *self = user_data;
  const HecColumns *columns = self->columns;
  float *shares = self->shares + (gsize) row * columns->n;

  hec_range_set_sample (self->band->rows[row].covered, columns->edges, columns->n, shares, 1);
  for (guint i = 0; i < columns->n; i++)
    shares[i] = shares[i] > 0 ? MAX (shares[i], MIN_SHARE) : 0;
}

static void
draw_row (const SpanLane *self,
          HecDrawing *drawing,
          HecRect rect,
          const HecSpanTrack *row,
          const HecColumns *columns,
          const float *shares)
{
  HecFill fill = hec_fill_solid (band_color (self, drawing->theme));

  hec_canvas_stack (drawing->canvas, rect,
                    &(HecStack){ columns->n, 1, &fill, shares, 1, drawing->theme->trough });
  draw_bars (self, drawing, rect, row, columns, shares);
}

static void
span_draw (HecLane *lane, HecDrawing *drawing, HecRect rect)
{
  const SpanLane *self = (SpanLane *) lane;
  double height = rect.height / self->band->n_rows;
  HecRange view = hec_viewport_range (drawing->view);
  const HecColumns *columns = hec_drawing_get_columns (
      drawing, hec_spans_count_before (self->layout->spans, view.to) -
                   hec_spans_count_before (self->layout->spans, view.from));
  Sampling sampling = { self->band, columns,
                        hec_drawing_values (drawing, columns->n, self->band->n_rows) };

  hec_parallel_for (self->band->n_rows, sample_row, &sampling);
  hec_canvas_fill (drawing->canvas, rect, drawing->theme->trough, 1);
  for (guint i = 0; i < self->band->n_rows; i++)
    {
      double top = hec_canvas_snap (drawing->canvas, rect.y + i * height);
      double bottom = hec_canvas_snap (drawing->canvas, rect.y + (i + 1) * height);
      double gap = height >= MIN_SPACED_HEIGHT && i + 1 < self->band->n_rows;

      draw_row (self, drawing, (HecRect){ rect.x, top, rect.width, bottom - top - gap },
                &self->band->rows[i], columns, sampling.shares + (gsize) i * columns->n);
    }
}

/* Returns: the index of the first span of @row that ends after @time, which must be one */
static gsize
find_index (const SpanLane *self, const HecSpanTrack *row, HecTime time)
{
  guint low = 0, high = row->spans->len - 1;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (hec_spans_get (self->layout->spans, g_array_index (row->spans, guint32, middle))
              .range.to > time)
        high = middle;
      else
        low = middle + 1;
    }
  return g_array_index (row->spans, guint32, low);
}

static void
describe_span (const HecLog *log, const HecSpan *span, HecHit *hit)
{
  g_autofree char *name = span_name (span);

  hec_hit_add_line (hit, "%s", name);
  hec_hit_set_thing (hit, span->range);
  if (!span->finished)
    hec_hit_add_line (hit, "%s", _ ("It never finishes"));
  if (span->thread != HEC_NONE)
    {
      g_autofree char *thread = hec_thread_name (log, span->thread);

      hit->thread = span->thread;
      hec_hit_add_value (hit, hec_word (log, N_ ("Thread")), thread);
    }
  hec_hit_add_value (hit, _ ("Running"), hec_format_duration (span->running).text);
  hec_hit_add_value (hit, _ ("Runnable"), hec_format_duration (span->runnable).text);
  hec_hit_add_value (hit, _ ("Blocked"), hec_format_duration (span->blocked).text);
  hec_hit_add_value (hit, _ ("GC"), hec_format_duration (span->gc).text);
}

static void
describe_tags (const HecSpans *spans, gsize index, HecHit *hit)
{
  g_autoptr (GArray) tags = hec_spans_list_tags (spans, index);

  for (guint i = 0; i < MIN (tags->len, MAX_TOOLTIP_TAGS); i++)
    {
      g_autofree char *key = hec_printable_brief (g_array_index (tags, HecSpanNote, i).key);
      g_autofree char *value = hec_printable_brief (g_array_index (tags, HecSpanNote, i).value);

      hec_hit_add_value (hit, key, value);
    }
}

static void
span_hit (HecLane *lane, const HecProbe *probe, HecHit *hit)
{
  const SpanLane *self = (SpanLane *) lane;
  guint n_rows = self->band->n_rows;
  double row =
      CLAMP (floor ((probe->y - probe->rect.y) / probe->rect.height * n_rows), 0, n_rows - 1);
  const HecSpanTrack *track = &self->band->rows[(guint) row];
  HecSpan span;

  if ((hec_span_layout_find (self->layout, track, probe->time, 0, &span) &&
       span.range.from <= probe->time) ||
      (hec_span_layout_find (self->layout, track, probe->nearby.from, 0, &span) &&
       span.range.from < probe->nearby.to))
    {
      describe_span (lane->log, &span, hit);
      hec_hit_set_place (hit, HEC_PLACE_SPAN, find_index (self, track, span.range.to - 1));
      describe_tags (self->layout->spans, hit->place.index, hit);
      hit->height = probe->rect.height / n_rows;
      hit->y = probe->rect.y + row * hit->height;
      return;
    }
  hec_hit_add_line (hit, "%s", lane->name);
}

static gboolean
span_locate (HecLane *lane, const HecPlace *place, HecRect *rect)
{
  const SpanLane *self = (SpanLane *) lane;

  for (guint i = 0; place->kind == HEC_PLACE_SPAN && i < self->band->n_rows; i++)
    if (self->band->rows[i].spans->len > 0 &&
        find_index (self, &self->band->rows[i], place->range.to - 1) == (gsize) place->index)
      {
        rect->height /= self->band->n_rows;
        rect->y += i * rect->height;
        return TRUE;
      }
  return FALSE;
}

/* The labels that share a band have a key if each can have a colour of its own. */
static void
add_labels_to_legend (const SpanLane *self, const HecTheme *theme, HecLegend *legend)
{
  guint n_labels = hec_spans_get_n_labels (self->layout->spans);

  if (self->band->label_number != HEC_NONE || n_labels > HEC_N_CATEGORY_COLORS - self->index)
    return;
  for (guint label = 0; label < n_labels; label++)
    if (find_band (self->layout, label) == self->index)
      {
        g_autofree char *name =
            hec_printable_brief (hec_spans_get_label (self->layout->spans, label));

        hec_legend_add (legend, hec_fill_solid (label_color (self, theme, label)), name, NULL);
      }
  hec_legend_add (legend, hec_fill_solid (band_color (self, theme)), _ ("Too short to tell"),
                  _ ("Zoom in to see which spans these are"));
}

static void
span_legend (HecLane *lane, const HecTimeline *timeline, HecLegend *legend)
{
  gsize n = ((SpanLane *) lane)->band->n_left_out;
  g_autofree char *note =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s shorter span of the run is left out",
                                    "%s shorter spans of the run are left out", n),
                       hec_format_count ((gint64) n).text);

  add_labels_to_legend ((SpanLane *) lane, hec_timeline_get_theme (timeline), legend);
  if (n > 0)
    hec_legend_add_note (legend, note,
                         _ ("More spans overlap than there are rows, so the longest are drawn. The "
                            "Spans tab lists them all"));
}

static void
span_finalize (HecLane *lane)
{
  hec_span_layout_unref (((SpanLane *) lane)->layout);
}

static const HecLaneClass span_lane_class = {
  .id = "spans",
  .title = N_ ("Spans"),
  .description =
      N_ ("Work that the program marked out. Where many spans overlap, the longest are drawn"),
  .order = HEC_ORDER_SPANS,
  .instance_size = sizeof (SpanLane),
  .stands_alone = TRUE,
  .draw = span_draw,
  .hit = span_hit,
  .locate = span_locate,
  .legend = span_legend,
  .finalize = span_finalize,
};

static char *
name_band (const HecSpanLayout *layout, guint index)
{
  gint label_number = g_array_index (layout->bands, HecSpanBand, index).label_number;

  if (label_number != HEC_NONE)
    return hec_printable (hec_spans_get_label (layout->spans, label_number), -1);
  return g_strdup (index > 0 ? _ ("Other spans") : _ ("Spans"));
}

char *
hec_span_lanes_find_group (const HecSpanLayout *layout, gsize index)
{
  g_autofree char *name =
      name_band (layout, find_band (layout, hec_spans_get (layout->spans, index).label_number));

  return hec_lane_group_id (&span_lane_class, name);
}

static void
add_lanes (const HecLog *log, HecSpanLayout *layout, GPtrArray *lanes)
{
  for (guint i = 0; i < layout->bands->len; i++)
    {
      SpanLane *self = hec_lane_new (&span_lane_class, log);
      const HecSpanBand *band = &g_array_index (layout->bands, HecSpanBand, i);

      self->layout = hec_span_layout_ref (layout);
      self->band = band;
      self->index = i;
      self->lane.size =
          (HecLaneSize){ fmax (0.25 * band->n_rows, 0.25 + MIN (band->n_rows, MAX_LABELLED_ROWS)),
                         0.25 + 1.15 * band->n_rows, 0.25 + 1.4 * band->n_rows };
      self->lane.n_rows = band->n_rows;
      hec_lane_take_name (&self->lane, name_band (layout, i));
      g_ptr_array_add (lanes, self);
    }
}

static gboolean
spans_apply (const HecLog *log, const HecLaneWishes *wishes)
{
  return hec_log_may_have_spans (log);
}

static gboolean
spans_make (HecAnswers *answers,
            const HecLaneWishes *wishes,
            GPtrArray *lanes,
            HecMonitor *monitor,
            GError **error)
{
  HecSpanLayout *layout = hec_answers_get (answers, &hec_span_layout_answer, monitor, error);

  if (layout != NULL)
    add_lanes (hec_answers_get_log (answers), layout, lanes);
  return layout != NULL;
}

const HecLaneSource hec_span_lanes = { spans_apply, spans_make, .costly = "spans" };
