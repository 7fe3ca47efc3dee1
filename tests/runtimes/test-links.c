#include "render/timeline/drawing.h"
#include "runtimes/support.h"

#define N_LINKS 20000

static void
count_link (const HecLink *link, gpointer user_data)
{
  ++*(guint *) user_data;
}

static void
test_sample (void)
{
  g_autofree HecLink *all = g_new (HecLink, N_LINKS);
  HecLinks *links = hec_links_new ();

  for (guint i = 0; i < N_LINKS; i++)
    {
      HecTime from = g_test_rand_int_range (1 << 20, 1 << 26);
      int reach = 1 << g_test_rand_int_range (0, 20);

      all[i] = (HecLink){ from, from + g_test_rand_int_range (-reach, reach) };
      hec_links_add (links, &all[i]);
    }
  hec_links_finish (links);

  for (guint round = 0; round < 200; round++)
    {
      HecTime from = g_test_rand_int_range (0, 1 << 26);
      HecRange range = { from, from + (1 << g_test_rand_int_range (0, 27)) };
      guint expected = 0, found = 0, sampled = 0;

      for (guint i = 0; i < N_LINKS; i++)
        expected +=
            MIN (all[i].from, all[i].to) <= range.to && MAX (all[i].from, all[i].to) >= range.from;
      g_assert_true (hec_links_sample (links, range, N_LINKS, count_link, &found));
      g_assert_cmpuint (found, ==, expected);

      if (hec_links_sample (links, range, 100, count_link, &sampled))
        g_assert_cmpuint (sampled, ==, expected);
      g_assert_cmpuint (sampled, <=, 100 + 3 * 21);
      g_assert_true (sampled > 0 || expected < 100);
    }
  hec_links_free (links);
}

/* Deep within a long arrow, it is where the whole of it would pass. */
static void
test_slope (void)
{
  HecViewport view;

  hec_viewport_init (&view, (HecRange){ 0, HEC_SECOND }, 1000);
  hec_viewport_show (&view, (HecRange){ 250 * HEC_MS, 250 * HEC_MS + 1000 });

  HecArrow arrow = hec_arrow_place (&view, 0, 100, HEC_SECOND, 500);
  g_assert_cmpfloat_with_epsilon (hec_arrow_distance (arrow, 500, 200), 0, 0.01);
  g_assert_cmpfloat_with_epsilon (hec_arrow_distance (arrow, 500, 300), 100, 0.01);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/links/sample", test_sample);
  g_test_add_func ("/links/slope", test_slope);
  return g_test_run ();
}
