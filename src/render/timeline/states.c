#include "config.h"

#include "render/timeline/states.h"

#include "output/units.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

/* From the bottom of a column up. */
static const struct
{
  HecState state;
  const char *meaning;
} layers[HEC_N_STATES] = {
  { HEC_STATE_RUNNING, N_ ("Running the program’s own code") },
  { HEC_STATE_OVERHEAD, N_ ("Doing the runtime’s own work") },
  { HEC_STATE_GC_WORK, N_ ("Collecting garbage") },
  { HEC_STATE_GC_IDLE, N_ ("Taking part in a collection, but out of work") },
  { HEC_STATE_GC_WAIT, N_ ("Stopped, waiting for a collection to start or finish") },
  { HEC_STATE_IDLE, N_ ("Free to run, with nothing to do") },
  { HEC_STATE_UNKNOWN, NULL },
  { HEC_STATE_DISABLED, N_ ("Switched off, or not yet created") },
};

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

void
hec_states_draw (HecDrawing *drawing,
                 HecRect rect,
                 const HecStateTimes *columns,
                 guint n_capabilities)
{
  const HecTime *edges = drawing->capability_columns.edges;
  guint n_columns = drawing->capability_columns.n;
  float *values = hec_drawing_values (drawing, n_columns, HEC_N_STATES);
  HecFill fills[HEC_N_STATES];
  HecStack stack = {
    n_columns, HEC_N_STATES, fills, values, MAX (n_capabilities, 1), drawing->theme->trough
  };

  for (guint layer = 0; layer < HEC_N_STATES; layer++)
    fills[layer] = hec_state_fill (drawing->theme, layers[layer].state);
  for (guint i = 0; i < n_columns; i++)
    {
      float per_nanosecond = 1 / (float) (edges[i + 1] - edges[i]);

      for (guint layer = 0; layer < HEC_N_STATES; layer++)
        *values++ = (float) columns[i].time[layers[layer].state] * per_nanosecond;
    }
  hec_canvas_stack (drawing->canvas, rect, &stack);
}

void
hec_states_total (const HecLog *log, gint capability, HecRange range, HecStateTimes *totals)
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

void
hec_states_describe (const HecLog *log, HecHit *hit)
{
  g_autofree char *when = hec_range_describe (hit->range);
  HecStateTimes totals;
  double all = 0;

  hec_states_total (log, hit->capability, hit->range, &totals);
  for (guint state = 0; state < HEC_N_STATES; state++)
    all += (double) totals.time[state];

  hec_hit_add_line (hit, "%s", when);
  for (guint layer = 0; layer < HEC_N_STATES; layer++)
    {
      HecState state = layers[layer].state;

      if (totals.time[state] > 0)
        hec_hit_add_value (hit, hec_state_name (log, state),
                           hec_format_percent (100 * (double) totals.time[state] / all).text);
    }
  if (totals.time[HEC_STATE_UNKNOWN] > 0)
    {
      g_autofree char *why = hec_states_explain_unknown (log);
      hec_hit_add_line (hit, "%s", why);
    }
}

void
hec_states_add_to_legend (const HecLog *log,
                          const HecStateTimes *totals,
                          const HecTheme *theme,
                          HecLegend *legend)
{
  for (guint layer = 0; layer < HEC_N_STATES; layer++)
    {
      HecState state = layers[layer].state;

      if (totals->time[state] == 0)
        continue;

      g_autofree char *why = state == HEC_STATE_UNKNOWN ? hec_states_explain_unknown (log) : NULL;
      hec_legend_add (legend, hec_state_fill (theme, state), hec_state_name (log, state),
                      why != NULL ? why : _ (layers[layer].meaning));
    }
}

char *
hec_states_explain_unknown (const HecLog *log)
{
  if (log->n_events > 0 && !hec_log_records (log, HEC_CLASS_SCHEDULER))
    return hec_not_recorded_message (log, HEC_CLASS_SCHEDULER);
  return g_strdup (_ ("The log does not say what happened here"));
}
