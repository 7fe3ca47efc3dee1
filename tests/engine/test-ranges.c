/* Every query over a range, against a sum taken a nanosecond or a point at a time. */

#include "config.h"

#include "engine/checks.h"
#include "engine/random-run.h"

#define N_RUNS 40
#define N_QUERIES 40
#define N_COLUMNS 16

static HecRange
random_range (void)
{
  gint32 from = g_test_rand_int_range (0, RANDOM_RUN_LENGTH);
  gint32 longest = g_test_rand_bit () ? 60 : RANDOM_RUN_LENGTH;
  gint32 to = from + g_test_rand_int_range (1, longest);

  return (HecRange){ from, MIN (to, RANDOM_RUN_LENGTH) };
}

static void
assert_totals (const guint8 *states, HecRange range, const HecStateTimes *found, HecTime tolerance)
{
  HecStateTimes expected = { 0 };

  for (HecTime time = range.from; time < range.to; time++)
    expected.time[states[time]]++;
  for (int state = 0; state < HEC_N_STATES; state++)
    g_assert_cmpint (ABS (found->time[state] - expected.time[state]), <=, tolerance);
}

static void
check_columns (const HecTrack *track, const guint8 *states, HecRange range, HecTime tolerance)
{
  HecStateTimes columns[N_COLUMNS];
  HecTime edges[N_COLUMNS + 1];

  for (int i = 0; i <= N_COLUMNS; i++)
    edges[i] = range.from + hec_range_length (range) * i / N_COLUMNS;
  hec_track_sample (track, edges, N_COLUMNS, tolerance, columns);
  for (int i = 0; i < N_COLUMNS; i++)
    assert_totals (states, (HecRange){ edges[i], edges[i + 1] }, &columns[i], tolerance);
}

typedef struct
{
  const guint8 *states;
  const guint32 *threads;
  HecTime covered;
  gboolean first;
} Listing;

static gboolean
check_interval (const HecInterval *interval, gpointer user_data)
{
  Listing *listing = user_data;
  HecRange range = interval->range;

  g_assert_cmpint (listing->first ? MAX (range.from, listing->covered) : range.from, ==,
                   listing->covered);
  for (HecTime time = range.from; time < range.to; time++)
    {
      g_assert_cmpint (listing->states[time], ==, interval->state);
      if (interval->state == HEC_STATE_RUNNING)
        g_assert_cmpint (listing->threads[time], ==, interval->thread);
    }

  /* Only a run that took no time may divide one of these. */
  if (interval->state != HEC_STATE_RUNNING && interval->state != HEC_STATE_IDLE &&
      interval->state != HEC_STATE_GC_WAIT && range.to < RANDOM_RUN_LENGTH)
    g_assert_cmpint (listing->states[range.to], !=, interval->state);
  listing->covered = range.to;
  listing->first = FALSE;
  return TRUE;
}

static void
check_last_run (const HecTrack *track, const guint8 *states, HecRange range)
{
  HecTime end = HEC_NONE;
  HecInterval run;

  for (HecTime time = MAX (range.from, 1); time <= MIN (range.to, RANDOM_RUN_LENGTH - 1); time++)
    if (states[time - 1] == HEC_STATE_RUNNING && states[time] != HEC_STATE_RUNNING)
      end = time;
  if (hec_track_last_run (track, range, &run))
    g_assert_true (run.range.to >= MAX (end, range.from) && run.range.to <= range.to);
  else
    g_assert_cmpint (end, ==, HEC_NONE);
}

static void
test_tracks (gconstpointer with_stats)
{
  for (int i = 0; i < N_RUNS; i++)
    {
      g_autoptr (RandomRun) run = random_run_new (with_stats != NULL);
      g_autoptr (HecLog) log = raw_load (run->bytes);

      g_assert_cmpuint (log->problems->len, ==, 0);
      g_assert_cmpuint (log->collections->len, ==, run->n_collections);
      for (int query = 0; query < N_QUERIES; query++)
        {
          guint id = g_test_rand_int_range (0, (gint32) run->n_capabilities);
          const HecTrack *track = hec_log_capability (log, id)->track;
          HecRange range = random_range ();
          Listing listing = { run->states[id], run->threads[id], range.from, TRUE };
          HecStateTimes totals;

          hec_track_totals (track, range, &totals);
          assert_totals (run->states[id], range, &totals, 0);
          check_columns (track, run->states[id], range, 0);
          check_columns (track, run->states[id], range, 400);
          check_last_run (track, run->states[id], range);
          hec_track_foreach (track, range, check_interval, &listing);
          g_assert_cmpint (listing.covered, >=, range.to);
        }
    }
}

static void
test_series (void)
{
  g_autoptr (HecSeries) series = hec_series_new ();
  gint64 values[RANDOM_RUN_LENGTH];

  for (int time = 0; time < RANDOM_RUN_LENGTH; time++)
    values[time] = HEC_NONE;

  /* In batches that overlap, as the blocks of several capabilities do. */
  for (int batch = 0; batch < 3; batch++)
    {
      g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (HecPoint));

      for (HecTime time = batch * 1000; time < RANDOM_RUN_LENGTH; time += 3)
        {
          HecPoint point = { time, values[time] = g_test_rand_int_range (0, 1000000) };
          g_array_append_val (points, point);
        }
      hec_series_insert (series, (const HecPoint *) points->data, points->len);
    }

  for (int query = 0; query < 500; query++)
    {
      HecRange range = random_range ();
      gint64 max = HEC_NONE, held = HEC_NONE, before = HEC_NONE, column;

      for (HecTime time = 0; time < range.to; time++)
        {
          before = time < range.from && values[time] != HEC_NONE ? values[time] : before;
          max = time >= range.from ? MAX (max, values[time]) : max;
        }
      held = values[range.from] != HEC_NONE ? max : MAX (max, before);
      hec_series_sample_max (series, (HecTime[]){ range.from, range.to }, 1, &column);
      g_assert_cmpint (hec_series_max (series, range), ==, max);
      g_assert_cmpint (hec_series_value_before (series, range.from), ==, before);
      g_assert_cmpint (column, ==, held);
    }
}

static void
test_growth (void)
{
  g_autoptr (HecSeries) series = hec_series_new ();
  const HecTime edges[] = { 0, 125, 200, 300, 350, 1000 };
  const double expected[] = { 10, 30, 0, 30, 30 };
  double sums[5] = { 0 };

  hec_series_append (series, 100, 0);
  hec_series_append (series, 200, 40);
  hec_series_append (series, 250, 40);
  hec_series_append (series, 300, 40);
  hec_series_append (series, 400, 100);
  hec_series_add_growth (series, edges, 5, sums);
  for (int i = 0; i < 5; i++)
    g_assert_cmpfloat_with_epsilon (sums[i], expected[i], 1e-9);
}

static void
test_events_in_range (void)
{
  g_autoptr (HecLog) log = test_load_sample ();
  g_autoptr (GArray) all = list_events (log, NULL);

  g_assert_cmpuint (all->len, ==, 4693);
  for (guint i = 1; i < all->len; i++)
    {
      const HecEvent *event = &g_array_index (all, HecEvent, i);
      g_assert_true (event[-1].time < event->time ||
                     (event[-1].time == event->time && event[-1].offset < event->offset));
    }

  for (int query = 0; query < 100; query++)
    {
      static const HecEventKind kinds[] = { HEC_EVENT_GC_END, HEC_EVENT_GC_STATS,
                                            HEC_EVENT_RUN_THREAD };
      gint32 first = g_test_rand_int_range (0, (gint32) all->len);
      gint32 last = g_test_rand_int_range (first, (gint32) all->len);
      g_autoptr (GArray) some = NULL;
      HecSelection selection;
      guint n = 0;

      hec_selection_init_kinds (&selection, kinds, G_N_ELEMENTS (kinds));
      selection.range = (HecRange){ g_array_index (all, HecEvent, first).time,
                                    g_array_index (all, HecEvent, last).time };
      some = list_events (log, &selection);
      for (const HecEvent *event = (HecEvent *) all->data; event->time < selection.range.to;
           event++)
        if (event->time >= selection.range.from && selection.kinds[event->kind])
          g_assert_cmpint (g_array_index (some, HecEvent, n++).offset, ==, event->offset);
      g_assert_cmpuint (n, ==, some->len);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/ranges/tracks/with-stats", "yes", test_tracks);
  g_test_add_data_func ("/ranges/tracks/without-stats", NULL, test_tracks);
  g_test_add_func ("/ranges/series", test_series);
  g_test_add_func ("/ranges/growth", test_growth);
  g_test_add_func ("/ranges/events", test_events_in_range);
  return g_test_run ();
}
