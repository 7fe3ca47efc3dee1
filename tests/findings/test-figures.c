/* Percentiles, utilisation and sparks, against brute force and other tools. */
#include "analysis/gc/pauses.h"
#include "analysis/gc/utilisation.h"
#include "analysis/sparks/sparks.h"
#include "scene.h"

#include <stdlib.h>

static int
compare_times (const void *a, const void *b)
{
  return (*(const HecTime *) a > *(const HecTime *) b) -
         (*(const HecTime *) a < *(const HecTime *) b);
}

static void
check_distribution (HecTime *values, gsize n)
{
  static const gsize permille[] = { 500, 900, 990, 999, 1000 };
  HecDistribution distribution;

  hec_distribution_init (&distribution, values, n);
  qsort (values, n, sizeof *values, compare_times);
  for (guint i = 0; i < HEC_N_PERCENTILES; i++)
    {
      gsize rank = 1;

      while (rank * 1000 < n * permille[i])
        rank++;
      g_assert_cmpint (distribution.percentiles[i], ==, values[rank - 1]);
    }
  for (guint bin = 0; bin < HEC_N_BINS; bin++)
    {
      HecRange range = hec_bin_range (bin);
      gint64 count = 0;

      for (gsize i = 0; i < n; i++)
        count += values[i] >= range.from && values[i] < range.to;
      g_assert_cmpint (distribution.bins[bin].count, ==, count);
      g_assert_true (count == 0 || (bin >= distribution.first_bin && bin < distribution.end_bin));
    }
}

static void
test_distribution (void)
{
  for (guint round = 0; round < 100; round++)
    {
      gsize n = g_test_rand_int_range (1, round % 2 == 0 ? 1500 : 9000);
      g_autofree HecTime *values = g_new (HecTime, n);

      for (gsize i = 0; i < n; i++)
        values[i] = (HecTime) g_test_rand_int_range (0, 1000)
                    << g_test_rand_int_range (0, 1 + (int) round % 52);
      check_distribution (values, n);
    }
  check_distribution ((HecTime[]){ 0 }, 1);
  check_distribution ((HecTime[]){ HEC_TIME_MAX, HEC_TIME_MAX, HEC_TIME_MAX }, 3);
}

static HecTime
count_paused (const guint8 *paused, HecTime from, HecTime length)
{
  HecTime sum = 0;

  for (HecTime time = from; time < from + length; time++)
    sum += paused[time];
  return sum;
}

static void
test_worst_window (void)
{
  enum
  {
    END = 120
  };

  for (guint round = 0; round < 2000; round++)
    {
      g_autoptr (HecRangeSet) pauses = hec_range_set_new ();
      guint8 paused[2 * END] = { 0 };
      HecRange range = { g_test_rand_int_range (0, END / 2), g_test_rand_int_range (END / 2, END) };
      HecTime length = g_test_rand_int_range (1, (int) hec_range_length (range) + 1);
      HecTime most = 0;

      for (HecTime time = g_test_rand_int_range (0, 30); time < END;
           time += g_test_rand_int_range (0, 25))
        {
          HecTime pause = g_test_rand_int_range (1, 15);

          hec_range_set_add (pauses, (HecRange){ time, time + pause });
          memset (paused + time, 1, pause);
          time += pause;
        }
      for (HecTime from = range.from; from + length <= range.to; from++)
        most = MAX (most, count_paused (paused, from, length));

      HecUtilisation worst = hec_worst_window (pauses, range, length);
      g_assert_cmpint (worst.paused, ==, most);
      g_assert_cmpint (hec_range_length (worst.window), ==, length);
      g_assert_cmpint (hec_range_overlap (worst.window, range), ==, length);
      g_assert_cmpint (count_paused (paused, worst.window.from, length), ==, most);
    }
}

static void
test_sample_pauses (void)
{
  const HecTime longest = 10255 + 50133584;
  g_autoptr (HecLog) log = test_load_sample ();
  g_autoptr (GArray) curve = hec_utilisation_curve (log, SCENE_WHOLE, NULL);
  HecDistribution lengths;
  gboolean has_knee = FALSE;

  hec_pauses_distribution (log, SCENE_WHOLE, &lengths);
  g_assert_cmpint (lengths.all.count, ==, 183);
  g_assert_cmpint (lengths.percentiles[HEC_P100], ==, longest);

  for (guint i = 0; i < curve->len; i++)
    {
      const HecUtilisation *point = &g_array_index (curve, HecUtilisation, i);

      g_assert_cmpint (hec_utilisation_percent (point) == 0, ==,
                       hec_range_length (point->window) <= longest);
      has_knee = has_knee || (point->window.from == 334693863 && point->paused == longest);
    }
  g_assert_true (has_knee);
  g_assert_cmpint (g_array_index (curve, HecUtilisation, curve->len - 1).paused, ==,
                   lengths.all.total);
}

static void
assert_sizes (const HecLog *log, HecRange range, gint64 count, HecTime total)
{
  HecDistribution sizes;

  g_assert_true (hec_spark_sizes (log, range, &sizes, NULL, NULL));
  g_assert_cmpint (sizes.all.count, ==, count);
  g_assert_cmpint (sizes.all.total, ==, total);
}

/* The first spark runs for 100. The second runs for 50, is stopped, and runs for 250 elsewhere. */
static void
test_spark_sizes (void)
{
  Scene scene = scene_begin (SCENE_GHC, 2);

  hecscope_thread_run (scene_at (&scene, 0, 1000), 1);
  hecscope_spark (scene_at (&scene, 0, 1100), HECSCOPE_SPARK_RUN);
  hecscope_spark_steal (scene_at (&scene, 0, 1200), 1);
  hecscope_thread_stop (scene_at (&scene, 0, 1250), 1, HECSCOPE_STOP_YIELDING);
  hecscope_spark (scene_at (&scene, 0, 1300), HECSCOPE_SPARK_FIZZLED);
  scene_run (&scene, 0, 2, (HecRange){ 2000, 4000 }, HECSCOPE_STOP_FINISHED);
  scene_run (&scene, 1, 1, (HecRange){ 5000, 5250 }, HECSCOPE_STOP_FINISHED);

  g_autoptr (HecLog) log = scene_end (&scene);
  assert_sizes (log, SCENE_WHOLE, 2, 400);
  assert_sizes (log, (HecRange){ 0, 1150 }, 1, 100);
  assert_sizes (log, (HecRange){ 1150, 1210 }, 1, 300);
  assert_sizes (log, (HecRange){ 1210, 6000 }, 0, 0);
}

static gint64
number_at (HecTable *table, gsize row, const char *key)
{
  return hec_table_get_cell (table, row, hec_table_find_column (table, key)).number;
}

static void
test_sparks_fine (void)
{
  static const char *const keys[] = { "total", "converted", "overflowed", "gcd", "fizzled" };
  static const gint64 expected[] = { 80000, 48969, 6220, 15536, 1083 };
  g_autoptr (HecLog) log = test_load_reference ("ghc-9.0/sparks-fine.eventlog");
  HecDistribution sizes;

  if (log == NULL)
    return;

  g_autoptr (HecSummary) summary = hec_summary_new (log, SCENE_WHOLE);
  g_autoptr (HecTable) table = hec_sparks_table_new (log, summary);
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      gint64 sum = 0;

      for (gsize row = 1; row < hec_table_get_n_rows (table); row++)
        sum += number_at (table, row, keys[i]);
      g_assert_cmpint (number_at (table, 0, keys[i]), ==, expected[i]);
      g_assert_cmpint (sum, ==, expected[i]);
    }

  g_assert_true (hec_spark_sizes (log, SCENE_WHOLE, &sizes, NULL, NULL));
  g_assert_cmpint (sizes.all.count, ==, 48969);
  g_assert_cmpint (sizes.percentiles[HEC_P90], <, 8 * HEC_US);

  /* By `ghc-events profile sparks`, which adds the search for the next spark to each. */
  g_assert_cmpfloat_with_epsilon ((double) sizes.percentiles[HEC_P50], 3004, 30);
  g_assert_cmpfloat_with_epsilon ((double) sizes.all.total, 184717190, 100000);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/figures/distribution", test_distribution);
  g_test_add_func ("/figures/worst-window", test_worst_window);
  g_test_add_func ("/figures/sample-pauses", test_sample_pauses);
  g_test_add_func ("/figures/spark-sizes", test_spark_sizes);
  g_test_add_func ("/figures/sparks-fine", test_sparks_fine);
  return g_test_run ();
}
