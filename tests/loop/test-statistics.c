/* The rank test, and how often a comparison of unchanged runs raises an alarm. */
#include "compare/comparison.h"
#include "compare/statistics.h"
#include "support/test-support.h"

#include <math.h>

static GArray *
values_new (const gint64 *values, guint n)
{
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (gint64)), values, n);
}

/* Returns: twice how far the Mann-Whitney U of the values chosen by @mask lies from its mean */
static int
count_imbalance (const gint64 *values, guint n, guint mask)
{
  int imbalance = 0;

  for (guint i = 0; i < n; i++)
    for (guint j = 0; j < n; j++)
      if ((mask >> i & 1) && !(mask >> j & 1))
        imbalance += (values[i] > values[j]) - (values[i] < values[j]);
  return ABS (imbalance);
}

static void
test_against_brute_force (void)
{
  for (guint trial = 0; trial < 100; trial++)
    {
      guint n_one = g_test_rand_int_range (1, 7), n = n_one + g_test_rand_int_range (1, 6);
      guint n_far = 0, n_choices = 0;
      gint64 values[12] = { 0 };

      for (guint i = 0; i < n; i++)
        values[i] = g_test_rand_int_range (0, trial % 2 ? 4 : 1000);

      int observed = count_imbalance (values, n, (1U << n_one) - 1);

      for (guint mask = 0; mask < 1U << n; mask++)
        if ((guint) __builtin_popcount (mask) == n_one)
          {
            n_choices++;
            n_far += count_imbalance (values, n, mask) >= observed;
          }

      g_autoptr (GArray) one = values_new (values, n_one);
      g_autoptr (GArray) other = values_new (values + n_one, n - n_one);

      g_assert_cmpfloat_with_epsilon (hec_rank_test (one, other), (double) n_far / n_choices, 1e-9);
    }
}

/* The published tables give U = 127 as the most that is significant at 0.05 for 20 values a side.
 */
static void
test_many_values (void)
{
  for (guint u = 127; u <= 128; u++)
    {
      g_autoptr (GArray) one = values_new (NULL, 0);
      g_autoptr (GArray) other = values_new (NULL, 0);

      for (gint64 i = 0, left = u; i < 20; i++)
        {
          gint64 n_below = MIN (left, 20), first = 1000 * n_below + i, second = 1000 * i + 500;

          left -= n_below;
          g_array_append_val (one, first);
          g_array_append_val (other, second);
        }
      g_assert_cmpint (hec_rank_test (one, other) <= 0.05, ==, u == 127);
    }
}

static HecChangeVerdict
judge (HecMetric metric, guint n_runs, gint64 before, gint64 after)
{
  g_autoptr (GArray) old = values_new (NULL, 0);
  g_autoptr (GArray) new = values_new (NULL, 0);

  for (guint i = 0; i < n_runs; i++, before++, after++)
    {
      g_array_append_val (old, before);
      g_array_append_val (new, after);
    }
  return hec_metric_judge (metric, old, new, 1).verdict;
}

static void
test_verdicts (void)
{
  g_assert_cmpint (judge (HEC_METRIC_ELAPSED, 1, HEC_SECOND, 9 * HEC_SECOND), ==,
                   HEC_CHANGE_UNSURE);
  g_assert_cmpint (judge (HEC_METRIC_ELAPSED, 3, HEC_SECOND, 9 * HEC_SECOND), ==,
                   HEC_CHANGE_UNSURE);
  g_assert_cmpint (judge (HEC_METRIC_ELAPSED, 4, HEC_SECOND, 2 * HEC_SECOND), ==, HEC_CHANGE_WORSE);
  g_assert_cmpint (judge (HEC_METRIC_ELAPSED, 5, HEC_SECOND, 900 * HEC_MS), ==, HEC_CHANGE_BETTER);
  g_assert_cmpint (judge (HEC_METRIC_ELAPSED, 50, HEC_SECOND, 1010 * HEC_MS), ==, HEC_CHANGE_SAME);
  g_assert_cmpint (judge (HEC_METRIC_MAX_PAUSE, 50, 10 * HEC_US, 90 * HEC_US), ==, HEC_CHANGE_SAME);
  for (guint n_runs = 1; n_runs <= 6; n_runs++)
    g_assert_cmpint (judge (HEC_METRIC_ALLOCATED, n_runs, 100000000, 102000000), ==,
                     HEC_CHANGE_WORSE);
  g_assert_cmpint (judge (HEC_METRIC_ALLOCATED, 1, 100000000, 100200000), ==, HEC_CHANGE_SAME);
}

/* Six runs that all lie above six others do so by chance once in 462 times. */
static void
test_many_labels (void)
{
  g_autoptr (GArray) before =
      values_new ((gint64[]){ 100000, 101000, 102000, 103000, 104000, 105000 }, 6);
  g_autoptr (GArray) near =
      values_new ((gint64[]){ 110000, 111000, 112000, 113000, 114000, 115000 }, 6);
  g_autoptr (GArray) far =
      values_new ((gint64[]){ 140000, 141000, 142000, 143000, 144000, 145000 }, 6);

  g_assert_cmpint (hec_metric_judge (HEC_METRIC_SPAN_P50, before, near, 3).verdict, ==,
                   HEC_CHANGE_WORSE);
  g_assert_cmpint (hec_metric_judge (HEC_METRIC_SPAN_P50, before, near, 500).verdict, ==,
                   HEC_CHANGE_UNSURE);
  g_assert_cmpint (hec_metric_judge (HEC_METRIC_SPAN_P50, before, far, 500).verdict, ==,
                   HEC_CHANGE_WORSE);
}

/* Returns: whether any figure is better or worse between the first two sets of @n_runs in @runs */
static gboolean
raises_alarm (const GPtrArray *runs, guint n_runs)
{
  g_autoptr (GPtrArray) sides = g_ptr_array_new_with_free_func ((GDestroyNotify) hec_side_unref);

  for (guint i = 0; i < 2 * n_runs; i++)
    {
      if (i % n_runs == 0)
        g_ptr_array_add (sides, hec_side_new (i == 0 ? "one" : "other"));

      HecSide *side = sides->pdata[i / n_runs];

      g_ptr_array_set_free_func (side->runs, NULL);
      g_ptr_array_add (side->runs, runs->pdata[i]);
    }

  g_autoptr (HecComparison) comparison = hec_comparison_new (sides);
  g_autoptr (GPtrArray) ranked = hec_comparison_rank (comparison, 1);

  return ((const HecDifference *) ranked->pdata[0])->change.verdict <= HEC_CHANGE_BETTER;
}

/* Returns: the percentage of @n_shuffles that raise an alarm */
static double
shuffle (GPtrArray *runs, guint n_runs, guint n_shuffles)
{
  guint n_alarms = 0;

  for (guint round = 0; round < n_shuffles; round++)
    {
      for (guint i = runs->len; i > 1; i--)
        g_ptr_array_insert (runs, (gint) i - 1,
                            g_ptr_array_steal_index (runs, g_test_rand_int_range (0, (gint) i)));
      n_alarms += raises_alarm (runs, n_runs);
    }

  g_test_message ("%u runs a side: %u false alarms in %u shuffles", n_runs, n_alarms, n_shuffles);
  return 100.0 * n_alarms / n_shuffles;
}

/* $HECSCOPE_UNCHANGED_RUNS may name a folder of any program's runs, to measure in their place. */
static void
test_false_alarms (void)
{
  const char *own = g_getenv ("HECSCOPE_UNCHANGED_RUNS");
  g_autofree char *a = test_source_path ("tests/logs/diagnosis/compare-a");
  g_autofree char *b = test_source_path ("tests/logs/diagnosis/compare-b");
  g_autoptr (HecSide) one = hec_side_load (own != NULL ? own : a, NULL, NULL);
  g_autoptr (HecSide) other = own != NULL ? hec_side_new ("none") : hec_side_load (b, NULL, NULL);

  g_ptr_array_extend_and_steal (one->runs, g_steal_pointer (&other->runs));
  other->runs = g_ptr_array_new ();
  for (guint n_runs = 1; n_runs <= one->runs->len / 2; n_runs++)
    if (shuffle (one->runs, n_runs, g_test_thorough () ? 1000 : 100) > 5)
      g_test_fail ();
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/statistics/against-brute-force", test_against_brute_force);
  g_test_add_func ("/statistics/many-values", test_many_values);
  g_test_add_func ("/statistics/verdicts", test_verdicts);
  g_test_add_func ("/statistics/many-labels", test_many_labels);
  g_test_add_func ("/statistics/false-alarms", test_false_alarms);
  return g_test_run ();
}
