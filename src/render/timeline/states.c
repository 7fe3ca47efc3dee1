#include "config.h"

#include "render/timeline/states.h"

#include "analysis/causes/losses.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

/* The layers of a column are numbered from the bottom up. */
enum
{
  FLUSH_LAYER = 5,
  FOREIGN_LAYER,
  IDLE_LAYER,
  N_LAYERS = HEC_N_STATES + HEC_N_SIDE_WORKS,
};

static const struct
{
  HecState state;
  guint position;
  const char *meaning;
} layers[HEC_N_STATES] = {
  { HEC_STATE_RUNNING, 0, N_ ("Running the program’s own code") },
  { HEC_STATE_OVERHEAD, 1, N_ ("Doing the runtime’s own work") },
  { HEC_STATE_GC_WORK, 2, N_ ("Collecting garbage") },
  { HEC_STATE_GC_IDLE, 3, N_ ("Taking part in a collection, but out of work") },
  { HEC_STATE_GC_WAIT, 4, N_ ("Stopped, waiting for a collection to start or finish") },
  { HEC_STATE_IDLE, IDLE_LAYER, N_ ("Free to run, with nothing to do") },
  { HEC_STATE_UNKNOWN, IDLE_LAYER + 1, NULL },
  { HEC_STATE_DISABLED, IDLE_LAYER + 2, N_ ("Switched off, or not yet created") },
};

static const HecLoss side_losses[HEC_N_SIDE_WORKS] = { HEC_LOSS_FOREIGN, HEC_LOSS_FLUSH };

HecFill
hec_state_fill (const HecTheme *theme, HecState state)
{
  HecFill fill = hec_fill_solid (theme->states[state]);

  if (state == HEC_STATE_UNKNOWN)
    fill.pattern = HEC_PATTERN_HATCHED;
  else if (state == HEC_STATE_DISABLED)
    fill.pattern = HEC_PATTERN_DOTTED;
  return fill;
}

HecFill
hec_side_work_fill (const HecTheme *theme, HecSideWork work)
{
  return hec_fill_for_key (theme, hec_loss_name (side_losses[work]));
}

const char *
hec_side_work_name (HecSideWork work)
{
  return hec_loss_title (side_losses[work]);
}

/* Returns: (transfer full) (nullable): the share of each column in which @capability did @work */
static float *
sample_side_work (HecDrawing *drawing, guint capability, HecSideWork work)
{
  const HecColumns *columns = &drawing->capability_columns;
  const HecRangeSet *set = hec_timeline_get_side_work (drawing->timeline, capability, work);

  if (set == NULL || hec_range_set_overlap (set, hec_viewport_range (drawing->view)) == 0)
    return NULL;

  float *shares = g_new0 (float, columns->n);
  hec_range_set_sample (set, columns->edges, columns->n, shares, 1);
  return shares;
}

static void
move_share (float *column, guint from, guint to, float share)
{
  share = MIN (share, column[from]);
  column[from] -= share;
  column[to] += share;
}

/* Writing the log interrupts whatever the capability was doing, and so takes its share of each of
 * that capability's states. A foreign call leaves the capability free for other threads, and so
 * shows only where it is idle. @own is the capability's sample, or %NULL to take it if need be. */
static void
add_side_work (HecDrawing *drawing, guint capability, const HecStateTimes *own, float *values)
{
  const HecColumns *columns = &drawing->capability_columns;
  g_autofree float *foreign = sample_side_work (drawing, capability, HEC_SIDE_FOREIGN);
  g_autofree float *flush = sample_side_work (drawing, capability, HEC_SIDE_FLUSH);

  if (foreign == NULL && flush == NULL)
    return;
  if (own == NULL)
    own = hec_drawing_sample_capability (drawing, capability);

  for (guint i = 0; i < columns->n; i++, values += N_LAYERS)
    {
      float length = (float) (columns->edges[i + 1] - columns->edges[i]);
      float flushing = flush != NULL ? flush[i] : 0;

      for (guint j = 0; flushing > 0 && j < HEC_N_STATES; j++)
        move_share (values, layers[j].position, FLUSH_LAYER,
                    flushing * (float) own[i].time[layers[j].state] / length);
      if (foreign != NULL && foreign[i] > 0)
        move_share (
            values, IDLE_LAYER, FOREIGN_LAYER,
            MIN (foreign[i], (1 - flushing) * (float) own[i].time[HEC_STATE_IDLE] / length));
    }
}

void
hec_states_draw (HecDrawing *drawing, HecRect rect, const HecStateTimes *columns, gint capability)
{
  const HecTime *edges = drawing->capability_columns.edges;
  guint n_columns = drawing->capability_columns.n;
  guint n_capabilities = drawing->log->capabilities->len;
  float *values = hec_drawing_values (drawing, n_columns, N_LAYERS);
  guint full = capability == HEC_NONE ? MAX (n_capabilities, 1) : 1;
  HecFill fills[N_LAYERS];
  HecStack stack = { n_columns, N_LAYERS, fills, values, full, drawing->theme->trough };

  for (guint i = 0; i < HEC_N_STATES; i++)
    fills[layers[i].position] = hec_state_fill (drawing->theme, layers[i].state);
  fills[FOREIGN_LAYER] = hec_side_work_fill (drawing->theme, HEC_SIDE_FOREIGN);
  fills[FLUSH_LAYER] = hec_side_work_fill (drawing->theme, HEC_SIDE_FLUSH);

  for (gsize i = 0; i < n_columns; i++)
    {
      float per_nanosecond = 1 / (float) (edges[i + 1] - edges[i]);

      for (guint j = 0; j < HEC_N_STATES; j++)
        values[i * N_LAYERS + layers[j].position] =
            (float) columns[i].time[layers[j].state] * per_nanosecond;
    }

  if (capability != HEC_NONE)
    add_side_work (drawing, capability, columns, values);
  for (guint id = 0; capability == HEC_NONE && id < n_capabilities; id++)
    add_side_work (drawing, id, NULL, values);
  hec_canvas_stack (drawing->canvas, rect, &stack);
}

/* Returns: the time spent on @work within @range, on one capability or on all */
static HecTime
total_side_work (const HecTimeline *timeline, gint capability, HecSideWork work, HecRange range)
{
  guint end = capability == HEC_NONE ? hec_timeline_get_log (timeline)->capabilities->len
                                     : (guint) capability + 1;
  HecTime total = 0;

  for (guint id = MAX (capability, 0); id < end; id++)
    {
      const HecRangeSet *set = hec_timeline_get_side_work (timeline, id, work);

      hec_time_add (&total, set != NULL ? hec_range_set_overlap (set, range) : 0);
    }
  return total;
}

/* The time in each state within @range, on one capability or, for HEC_NONE, on all. */
static void
total_states (const HecLog *log, gint capability, HecRange range, HecStateTimes *totals)
{
  guint first = MAX (capability, 0);
  guint end = capability == HEC_NONE ? log->capabilities->len : first + 1;

  *totals = (HecStateTimes){ 0 };
  for (guint i = first; i < end; i++)
    {
      HecStateTimes times;

      hec_track_totals (hec_log_capability (log, i)->track, hec_log_clip (log, range), &times);
      for (guint state = 0; state < HEC_N_STATES; state++)
        hec_time_add (&totals->time[state], times.time[state]);
    }
}

static double
add_up (const HecStateTimes *totals)
{
  double all = 0;

  for (guint state = 0; state < HEC_N_STATES; state++)
    all += (double) totals->time[state];
  return all;
}

void
hec_states_describe (const HecTimeline *timeline, HecHit *hit)
{
  const HecLog *log = hec_timeline_get_log (timeline);
  g_autofree char *when = hec_range_describe (hit->range);
  HecTime foreign = total_side_work (timeline, hit->capability, HEC_SIDE_FOREIGN, hit->range);
  HecTime flush = total_side_work (timeline, hit->capability, HEC_SIDE_FLUSH, hit->range);
  HecStateTimes totals;

  total_states (log, hit->capability, hit->range, &totals);

  double all = add_up (&totals);
  foreign = MIN (foreign, totals.time[HEC_STATE_IDLE]);
  totals.time[HEC_STATE_IDLE] -= foreign;
  hec_hit_add_line (hit, "%s", when);
  for (guint layer = 0; layer < HEC_N_STATES; layer++)
    {
      HecState state = layers[layer].state;

      if (totals.time[state] > 0)
        hec_hit_add_value (hit, hec_state_name (log, state),
                           hec_format_percent (100 * (double) totals.time[state] / all).text);
    }
  if (foreign > 0)
    hec_hit_add_value (hit, hec_side_work_name (HEC_SIDE_FOREIGN),
                       hec_format_percent (100 * (double) foreign / all).text);
  if (flush > 0 && all > 0)
    hec_hit_add_line (hit, _ ("%s of this time went on writing the log"),
                      hec_format_percent (100 * (double) flush / all).text);
  if (totals.time[HEC_STATE_UNKNOWN] > 0)
    {
      g_autofree char *why = hec_states_explain_unknown (log);
      hec_hit_add_line (hit, "%s", why);
    }
}

void
hec_states_add_to_legend (const HecTimeline *timeline, HecLegend *legend)
{
  const HecLog *log = hec_timeline_get_log (timeline);
  const HecTheme *theme = hec_timeline_get_theme (timeline);
  HecStateTimes totals;

  total_states (log, HEC_NONE, log->range, &totals);

  double all = add_up (&totals);
  for (guint layer = 0; layer < HEC_N_STATES; layer++)
    {
      HecState state = layers[layer].state;

      /* Every capability is disabled for a moment, before it is created. */
      if ((double) totals.time[state] <= (state == HEC_STATE_DISABLED ? all / 50 : 0))
        continue;

      g_autofree char *why = state == HEC_STATE_UNKNOWN ? hec_states_explain_unknown (log) : NULL;
      hec_legend_add (legend, hec_state_fill (theme, state), hec_state_name (log, state),
                      why != NULL ? why : _ (layers[layer].meaning));
    }

  /* Nearly every run has a trace of both. What can be seen only when zoomed in is labelled. */
  for (HecSideWork work = 0; work < HEC_N_SIDE_WORKS; work++)
    if ((double) total_side_work (timeline, HEC_NONE, work, log->range) > all / 1000)
      hec_legend_add (legend, hec_side_work_fill (theme, work), hec_side_work_name (work),
                      hec_loss_describe (side_losses[work]));
}

gboolean
hec_states_are_recorded (const HecLog *log)
{
  return hec_log_records (log, HEC_CLASS_SCHEDULER | HEC_CLASS_GC);
}

char *
hec_states_explain_unknown (const HecLog *log)
{
  if (log->n_events > 0 && !hec_log_records (log, HEC_CLASS_SCHEDULER))
    return hec_not_recorded_message (log, HEC_CLASS_SCHEDULER);
  return g_strdup (_ ("The log does not say what happened here"));
}
