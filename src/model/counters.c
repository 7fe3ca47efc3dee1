/* A runtime reads its counters at collections, which can be seconds apart. Allocation and sparks
 * come only from running code, so what a counter gained between two readings is shared out over the
 * time for which its capability ran between them.
 *
 * Say that the total is 100 at 0 s and 400 at 10 s, and the capability runs from 1 s to 4 s. The
 * total is then taken to be 100 at 1 s, 200 at 2 s, and 400 from 4 s on. If it never ran in
 * between, all of the gain belongs to the instant of the second reading. */

#include "model/counters.h"

#include "base/parallel.h"
#include "containers/sorted.h"
#include "model/track-private.h"

/* Fewer capabilities than this are not worth a thread. */
#define CAPABILITIES_PER_JOB 32

const HecSeries *
hec_capability_counter (const HecCapability *self, guint counter)
{
  return counter == HEC_COUNTER_ALLOCATED ? self->allocated : self->sparks[counter];
}

/* Where events are lost, it may have been running. */
static HecTime
time_at_work (const HecCapability *capability, const HecStateTimes *states)
{
  gboolean hides_idleness =
      capability->track->rest_state == HEC_STATE_UNKNOWN && capability->track->running > 0;

  return states->time[HEC_STATE_RUNNING] + (hides_idleness ? 0 : states->time[HEC_STATE_UNKNOWN]);
}

/* The readings on either side of some time. */
typedef struct
{
  HecPoint last;
  HecPoint next;
} Step;

/* @n_before readings are before the time. A log that was joined in mid-run counts from its first.
 */
static Step
find_step (const HecLog *log, const HecPoint *points, gsize n_points, gsize n_before)
{
  HecPoint next = points[MIN (n_before, n_points - 1)];

  if (n_before > 0)
    return (Step){ points[n_before - 1], next };

  return (Step){ { MIN (log->is_excerpt ? 0 : log->range.from, next.time),
                   log->is_joined_late ? next.value : 0 },
                 next };
}

static gint64
share_out (Step step, HecTime done, HecTime whole)
{
  gint64 gain = step.next.value - step.last.value;

  return step.last.value + (done >= whole
                                ? (whole > 0 ? gain : 0)
                                : (gint64) ((double) gain * ((double) done / (double) whole)));
}

/* Gives the total at each of @n ascending @times. A step shorter than @tolerance is spread evenly.
 */
static void
find_totals (const HecLog *log,
             const HecCapability *capability,
             guint counter,
             const HecTime *times,
             guint n,
             HecTime tolerance,
             gint64 *totals)
{
  const HecSeries *series = hec_capability_counter (capability, counter);
  gboolean is_exact = counter != HEC_COUNTER_ALLOCATED && !capability->has_spark_counters;
  g_autofree guint *n_before = hec_series_count_before_each (series, times, n);
  g_autofree HecTime *asked = g_new (HecTime, 3 * (gsize) n);
  g_autofree guint *places = g_new0 (guint, n);
  g_autofree HecTime *work = NULL;
  gsize n_points, n_asked = 0;
  const HecPoint *points = hec_series_points (series, &n_points);

  /* The track is asked once, for each long step's start, the times within it, and its end. */
  for (guint i = 0; i < n; i++)
    {
      Step step = find_step (log, points, n_points, n_before[i]);

      totals[i] = step.last.value;
      if (is_exact || step.next.value <= step.last.value || times[i] <= step.last.time)
        continue;
      if (step.next.time - step.last.time <= tolerance)
        {
          totals[i] = share_out (step, times[i] - step.last.time, step.next.time - step.last.time);
          continue;
        }

      if (i > 0 && places[i - 1] > 0 && n_before[i - 1] == n_before[i])
        n_asked--;
      else
        asked[n_asked++] = step.last.time;

      places[i] = n_asked;
      asked[n_asked++] = times[i];
      asked[n_asked++] = step.next.time;
    }
  if (n_asked == 0)
    return;

  g_autofree HecStateTimes *states = g_new (HecStateTimes, n_asked);

  hec_track_sample (capability->track, asked, n_asked - 1, tolerance / 2, states);
  work = g_new0 (HecTime, n_asked);
  for (gsize i = 1; i < n_asked; i++)
    work[i] = work[i - 1] + time_at_work (capability, &states[i - 1]);

  for (guint first = 0, end; first < n; first = end)
    {
      for (end = first + 1; places[first] > 0 && end < n && places[end] == places[end - 1] + 1;)
        end++;

      for (guint i = first; i < end && places[first] > 0; i++)
        totals[i] = share_out (find_step (log, points, n_points, n_before[i]),
                               work[places[i]] - work[places[first] - 1],
                               work[places[end - 1] + 1] - work[places[first] - 1]);
    }
}

gint64
hec_counter_total_at (const HecLog *log,
                      const HecCapability *capability,
                      guint counter,
                      HecTime time)
{
  gint64 total = HEC_NONE;

  if (!hec_series_is_empty (hec_capability_counter (capability, counter)))
    find_totals (log, capability, counter, &time, 1, 0, &total);

  return total;
}

gint64
hec_counter_growth (const HecLog *log,
                    const HecCapability *capability,
                    guint counter,
                    HecRange range)
{
  gint64 before = hec_counter_total_at (log, capability, counter, range.from);
  gint64 after = hec_counter_total_at (log, capability, counter, range.to);

  return before != HEC_NONE ? MAX (after - before, 0) : HEC_NONE;
}

typedef struct
{
  const HecLog *log;
  const HecProcess *process;
  guint counter;
  const HecTime *edges;
  gsize n_columns;
  double *sums; /* A row for each job. */
} Sampling;

static void
sample_group (guint job, gpointer user_data)
{
  const Sampling *self = user_data;
  guint end = MIN ((job + 1) * CAPABILITIES_PER_JOB, self->log->capabilities->len);
  HecTime width = (self->edges[self->n_columns] - self->edges[0]) / (HecTime) self->n_columns;
  g_autofree gint64 *values = g_new (gint64, self->n_columns + 1);
  double *sums = self->sums + job * self->n_columns;
  gboolean is_gauge = self->counter == HEC_SPARKS_REMAINING;

  for (guint id = job * CAPABILITIES_PER_JOB; id < end; id++)
    {
      const HecCapability *capability = hec_log_capability (self->log, id);
      const HecSeries *series = hec_capability_counter (capability, self->counter);

      if ((self->process != NULL && capability->process != self->process) ||
          hec_series_last_value (series) < (is_gauge ? 0 : 1))
        continue;

      if (is_gauge)
        hec_series_sample_max (series, self->edges, self->n_columns, values);
      else
        find_totals (self->log, capability, self->counter, self->edges, self->n_columns + 1,
                     self->n_columns > 1 ? 2 * width : 0, values);

      for (gsize i = 0; i < self->n_columns; i++)
        sums[i] += (double) MAX (is_gauge ? values[i] : values[i + 1] - values[i], 0);
    }
}

double *
hec_counter_sample (const HecLog *log,
                    const HecProcess *process,
                    guint counter,
                    const HecTime *edges,
                    guint n_columns)
{
  gsize n_jobs = (MAX (log->capabilities->len, 1) - 1) / CAPABILITIES_PER_JOB + 1;
  Sampling self = { log,   process,   counter,
                    edges, n_columns, g_malloc0_n (n_jobs, n_columns * sizeof (double)) };

  hec_parallel_for (n_jobs, sample_group, &self);
  for (gsize job = 1; job < n_jobs; job++)
    for (gsize i = 0; i < n_columns; i++)
      self.sums[i] += self.sums[job * n_columns + i];

  return self.sums;
}

static gint64
addend (gint64 count)
{
  return CLAMP (count, 0, G_MAXINT64 / HEC_N_SPARK_COUNTERS);
}

gint64
hec_sparks_total (const gint64 counters[HEC_N_SPARK_COUNTERS])
{
  if (counters[HEC_SPARKS_CREATED] == HEC_NONE)
    return HEC_NONE;
  return addend (counters[HEC_SPARKS_CREATED]) + addend (counters[HEC_SPARKS_DUD]) +
         addend (counters[HEC_SPARKS_OVERFLOWED]);
}

double
hec_sparks_share (const gint64 counters[HEC_N_SPARK_COUNTERS], gint64 count)
{
  gint64 total = hec_sparks_total (counters);

  return total > 0 && count != HEC_NONE && count <= total ? 100 * (double) count / (double) total
                                                          : HEC_NONE;
}
