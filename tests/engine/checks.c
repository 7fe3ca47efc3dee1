#include "config.h"

#include "engine/checks.h"

#include "load/load.h"

#define N_SLICES 37

HecTime
time_in_state (const HecLog *log, gint capability, HecState state)
{
  HecTime sum = 0;

  for (guint id = 0; id < log->capabilities->len; id++)
    {
      HecStateTimes totals;

      hec_track_totals (hec_log_capability (log, id)->track, log->range, &totals);
      sum += capability == HEC_NONE || capability == (gint) id ? totals.time[state] : 0;
    }
  return sum;
}

GArray *
list_events (const HecLog *log, const HecSelection *selection)
{
  g_autoptr (HecMerge) merge = hec_merge_new (log->reader, selection, NULL);
  GArray *events = g_array_new (FALSE, FALSE, sizeof (HecEvent));

  for (const HecEvent *event; (event = hec_merge_next (merge)) != NULL;)
    {
      g_array_append_vals (events, event, 1);
      g_array_index (events, HecEvent, events->len - 1).payload = NULL;
    }
  g_assert_true (hec_merge_check (merge, NULL));
  return events;
}

const HecProblem *
only_problem (const HecLog *log, HecProblemKind kind)
{
  g_assert_cmpuint (log->problems->len, ==, 1);
  g_assert_cmpint (g_array_index (log->problems, HecProblem, 0).kind, ==, kind);
  return &g_array_index (log->problems, HecProblem, 0);
}

void
assert_refused (const char *path, const char *words)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HecLog) log = hec_log_load (path, NULL, &error);
  g_autofree char *name = g_filename_display_basename (path);

  g_assert_null (log);
  if (strstr (error->message, words) == NULL || strstr (error->message, name) == NULL)
    g_error ("“%s” lacks “%s” or the file’s name", error->message, words);
}

static void
assert_same_series (const HecSeries *a, const HecSeries *b)
{
  gsize n_a, n_b;
  const HecPoint *points_a = hec_series_points (a, &n_a), *points_b = hec_series_points (b, &n_b);

  g_assert_cmpmem (points_a, n_a * sizeof (HecPoint), points_b, n_b * sizeof (HecPoint));
}

static void
assert_same_capability (const HecCapability *a, const HecCapability *b, HecRange range)
{
  HecStateTimes columns_a[N_SLICES], columns_b[N_SLICES];
  HecTime edges[N_SLICES + 1];

  for (int i = 0; i <= N_SLICES; i++)
    edges[i] = range.from + hec_range_length (range) * i / N_SLICES;
  hec_track_sample (a->track, edges, N_SLICES, 0, columns_a);
  hec_track_sample (b->track, edges, N_SLICES, 0, columns_b);
  for (int i = 0; i < N_SLICES; i++)
    for (int state = 0; state < HEC_N_STATES; state++)
      g_assert_cmpint (columns_a[i].time[state], ==, columns_b[i].time[state]);

  assert_same_series (a->allocated, b->allocated);
  for (int counter = 0; counter < HEC_N_SPARK_COUNTERS; counter++)
    assert_same_series (a->sparks[counter], b->sparks[counter]);
}

void
assert_same_log (const HecLog *a, const HecLog *b)
{
  g_assert_cmpuint (a->n_events, ==, b->n_events);
  g_assert_cmpint (a->range.from, ==, b->range.from);
  g_assert_cmpint (a->range.to, ==, b->range.to);
  g_assert_cmpint (a->classes, ==, b->classes);
  g_assert_cmpuint (a->markers->len, ==, b->markers->len);

  g_assert_cmpuint (a->problems->len, ==, b->problems->len);
  for (guint i = 0; i < a->problems->len; i++)
    {
      g_autofree char *one = hec_problem_describe (&g_array_index (a->problems, HecProblem, i));
      g_autofree char *other = hec_problem_describe (&g_array_index (b->problems, HecProblem, i));

      g_assert_cmpstr (one, ==, other);
    }

  g_assert_cmpuint (a->collections->len, ==, b->collections->len);
  for (guint i = 0; i < a->collections->len; i++)
    g_assert_cmpmem (hec_log_collection (a, i), offsetof (HecCollection, concurrent_sync),
                     hec_log_collection (b, i), offsetof (HecCollection, concurrent_sync));

  g_assert_cmpuint (a->capabilities->len, ==, b->capabilities->len);
  for (guint id = 0; id < a->capabilities->len; id++)
    assert_same_capability (hec_log_capability (a, id), hec_log_capability (b, id), a->range);
  g_assert_cmpint (hec_range_set_overlap (hec_log_process (a, 0)->blind, a->range), ==,
                   hec_range_set_overlap (hec_log_process (b, 0)->blind, b->range));
  for (int gauge = 0; gauge < HEC_N_HEAP_GAUGES; gauge++)
    assert_same_series (hec_log_process (a, 0)->heap[gauge], hec_log_process (b, 0)->heap[gauge]);
}
