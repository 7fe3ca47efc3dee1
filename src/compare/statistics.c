/* The rank test puts the values of both sides in one order, and adds up the ranks of one side. If
 * the sides were alike, any choice of that many ranks would be as likely as any other, so p is the
 * share of all choices whose sum lies at least as far from the mean.
 *
 * For {10, 11} against {12, 15} the first side has ranks 1 and 2, with a sum of 3 against a mean of
 * 5. Of the six ways to choose two of four ranks, two are as far out (3 and 7), so p is 1/3.
 *
 * Equal values share the mean of their ranks, and all ranks are doubled to keep them whole. */

#include "compare/statistics.h"

#include "base/basics.h"

#include <math.h>

/* Counting takes time in the fourth power of the values. Beyond this many, the sums are as good as
 * normally distributed. */
#define MAX_COUNTED 30

typedef struct
{
  gint64 value;
  gboolean is_first;
  guint rank; /* Doubled. */
} Ranked;

/* It also orders Ranked, which begins with its value. */
static gint
compare_values (gconstpointer a, gconstpointer b)
{
  gint64 one = *(const gint64 *) a, other = *(const gint64 *) b;

  return (one > other) - (one < other);
}

gint64
hec_median (const GArray *values)
{
  if (values->len == 0)
    return HEC_NONE;

  g_autoptr (GArray) sorted = g_array_copy ((GArray *) values);

  g_array_sort (sorted, compare_values);

  gint64 low = g_array_index (sorted, gint64, (sorted->len - 1) / 2);
  gint64 high = g_array_index (sorted, gint64, sorted->len / 2);

  return low + (high - low + 1) / 2;
}

gint64
hec_median_deviation (const GArray *values)
{
  g_autoptr (GArray) distances = g_array_copy ((GArray *) values);
  gint64 median = hec_median (values);

  for (guint i = 0; i < values->len; i++)
    g_array_index (distances, gint64, i) = ABS (g_array_index (values, gint64, i) - median);
  return hec_median (distances);
}

gint64
hec_spread (const GArray *values)
{
  gint64 least = G_MAXINT64, most = 0;

  for (guint i = 0; i < values->len; i++)
    {
      least = MIN (least, g_array_index (values, gint64, i));
      most = MAX (most, g_array_index (values, gint64, i));
    }
  return values->len > 0 ? most - least : 0;
}

static GArray *
rank_together (const GArray *one, const GArray *other)
{
  GArray *all = g_array_new (FALSE, FALSE, sizeof (Ranked));

  for (guint i = 0; i < one->len; i++)
    g_array_append_val (all, ((Ranked){ g_array_index (one, gint64, i), TRUE }));
  for (guint i = 0; i < other->len; i++)
    g_array_append_val (all, ((Ranked){ g_array_index (other, gint64, i), FALSE }));
  g_array_sort (all, compare_values);

  Ranked *items = (Ranked *) (gpointer) all->data;

  for (guint first = 0, end = 0; first < all->len; first = end)
    {
      while (end < all->len && items[end].value == items[first].value)
        end++;
      for (guint i = first; i < end; i++)
        items[i].rank = first + 1 + end;
    }
  return all;
}

gboolean
hec_values_lie_apart (const GArray *one, const GArray *other)
{
  g_autoptr (GArray) all = rank_together (one, other);
  guint n_crossings = 0;

  for (guint i = 1; i < all->len; i++)
    {
      const Ranked *item = &g_array_index (all, Ranked, i);

      if (item[0].is_first != item[-1].is_first)
        n_crossings += item[0].value == item[-1].value ? 2 : 1;
    }
  return n_crossings == 1;
}

/* ways[k][sum] counts the choices of k of the ranks so far that add up to sum. */
static double
count_choices (const GArray *all, guint n_chosen, double distance)
{
  gsize width = (gsize) all->len * (all->len + 1) + 1;
  g_autofree double *ways = g_new0 (double, (n_chosen + 1) * width);
  double mean = (double) n_chosen * (all->len + 1), far = 0, total = 0;
  gsize most = 0;

  ways[0] = 1;
  for (guint i = 0; i < all->len; i++)
    {
      guint rank = g_array_index (all, Ranked, i).rank;

      for (guint k = MIN (i + 1, n_chosen); k > 0; k--)
        for (gsize sum = 0; sum <= most; sum++)
          ways[k * width + sum + rank] += ways[(k - 1) * width + sum];
      most += rank;
    }

  for (gsize sum = 0; sum < width; sum++)
    {
      total += ways[n_chosen * width + sum];
      if (fabs ((double) sum - mean) >= distance)
        far += ways[n_chosen * width + sum];
    }
  return far / total;
}

double
hec_rank_test (const GArray *one, const GArray *other)
{
  g_autoptr (GArray) all = rank_together (one, other);
  double n = all->len, excess = 0, squares = 0;

  for (guint i = 0; i < all->len; i++)
    {
      const Ranked *item = &g_array_index (all, Ranked, i);
      double from_mean = item->rank - (n + 1);

      excess += item->is_first ? from_mean : 0;
      squares += from_mean * from_mean;
    }

  if (excess == 0)
    return 1;
  if (all->len <= MAX_COUNTED)
    return count_choices (all, MIN (one->len, other->len), fabs (excess));

  double variance = squares * one->len * other->len / (n * (n - 1));

  return erfc ((fabs (excess) - 1) / sqrt (2 * variance));
}

double
hec_rank_test_least (guint n_one, guint n_other)
{
  double p = 2;

  for (guint i = 1; i <= n_one; i++)
    p *= (double) i / (n_other + i);
  return MIN (p, 1);
}
