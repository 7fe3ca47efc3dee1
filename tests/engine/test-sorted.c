/* The shortcuts for large arrays, against the plain way. */

#include "config.h"

#include "containers/series.h"
#include "containers/sorted.h"
#include "engine/checks.h"

#define N_ROUNDS 200
#define N_COLUMNS 9

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return (int) (((const HecPoint *) a)->time - ((const HecPoint *) b)->time);
}

/* In runs of about @run_length, with ties. The values tell the points apart. */
static GArray *
random_points (gint32 run_length)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (HecPoint));
  HecPoint point = { 0, g_test_rand_int_range (0, 70) };

  while (point.value-- > 0)
    {
      if (g_test_rand_int_range (0, run_length) == 0)
        point.time = 0;
      point.time += g_test_rand_int_range (0, 4);
      g_array_append_val (points, point);
    }
  return points;
}

static void
random_edges (HecTime *edges)
{
  edges[0] = g_test_rand_int_range (-5, 60);
  for (int i = 0; i < N_COLUMNS; i++)
    edges[i + 1] = edges[i] + g_test_rand_int_range (1, 15);
}

static void
test_merge_runs (void)
{
  for (int round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (GArray) merged = random_points (2 + round % 30);
      g_autoptr (GArray) sorted = g_array_copy (merged);

      hec_merge_runs (merged, sizeof (HecPoint), compare_times);
      g_array_sort (sorted, compare_times);
      g_assert_cmpmem (merged->data, merged->len * sizeof (HecPoint), sorted->data,
                       sorted->len * sizeof (HecPoint));
    }
}

static void
test_count_before_each (void)
{
  for (int round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (GArray) points = random_points (G_MAXINT32);
      HecTime edges[N_COLUMNS + 1];

      random_edges (edges);
      g_autofree guint *counts =
          HEC_ARRAY_COUNT_BEFORE_EACH (points, HecPoint, time, edges, N_COLUMNS + 1);
      for (int i = 0; i <= N_COLUMNS; i++)
        {
          guint expected = 0;

          for (guint p = 0; p < points->len; p++)
            expected += g_array_index (points, HecPoint, p).time < edges[i];
          g_assert_cmpuint (counts[i], ==, expected);
        }
    }
}

static void
test_range_set_sample (void)
{
  for (int round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (HecRangeSet) set = hec_range_set_new ();
      HecTime edges[N_COLUMNS + 1];
      gboolean covered[120] = { FALSE };
      float shares[N_COLUMNS];

      for (HecTime time = 0; round > 0 && time < (HecTime) G_N_ELEMENTS (covered); time++)
        {
          covered[time] = g_test_rand_bit ();
          hec_range_set_add (set, (HecRange){ time, time + covered[time] });
        }
      random_edges (edges);
      hec_range_set_sample (set, edges, N_COLUMNS, shares, 1);
      for (int i = 0; i < N_COLUMNS; i++)
        {
          int length = 0;

          for (HecTime time = MAX (edges[i], 0);
               time < MIN (edges[i + 1], (HecTime) G_N_ELEMENTS (covered)); time++)
            length += covered[time];
          g_assert_cmpfloat_with_epsilon (shares[i] * (float) (edges[i + 1] - edges[i]),
                                          (float) length, 0.001);
        }
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/sorted/merge-runs", test_merge_runs);
  g_test_add_func ("/sorted/count-before-each", test_count_before_each);
  g_test_add_func ("/sorted/range-set-sample", test_range_set_sample);
  return g_test_run ();
}
