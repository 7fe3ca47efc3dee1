#include "render/timeline/drawing.h"
#include "support/test-support.h"

#include <math.h>

static void
assert_valid (const HecViewport *view)
{
  g_auto (HecColumns) columns = { 0 };

  g_assert_cmpint (view->span, >=, HEC_VIEWPORT_MIN_SPAN);
  g_assert_cmpint (view->from, >=, view->bounds.from);
  g_assert_cmpint (view->from + view->span, <=, view->bounds.to);
  g_assert_cmpfloat (fabs (hec_viewport_x_of (view, view->bounds.from)), <, 1e6);
  g_assert_cmpfloat (fabs (hec_viewport_x_of (view, view->bounds.to)), <, 1e6);

  hec_columns_init (&columns, view, 97);
  g_assert_cmpint (columns.edges[0], ==, view->from);
  g_assert_cmpint (columns.edges[columns.n], ==, view->from + view->span);
  for (guint i = 0; i < columns.n; i++)
    g_assert_cmpint (columns.edges[i], <, columns.edges[i + 1]);
}

static void
test_stays_in_bounds (void)
{
  static const HecTime lengths[] = { 0, 11, HEC_MS, 3600 * HEC_SECOND, HEC_TIME_MAX };

  for (guint i = 0; i < G_N_ELEMENTS (lengths); i++)
    {
      HecViewport view;

      hec_viewport_init (&view, (HecRange){ 0, lengths[i] }, 1000);
      for (int step = 0; step < 500; step++)
        {
          HecTime time = (HecTime) (g_test_rand_double () * (double) lengths[i]);

          hec_viewport_zoom (&view, pow (10, g_test_rand_double_range (-6, 6)),
                             g_test_rand_int_range (-100, 1100));
          assert_valid (&view);
          hec_viewport_pan (&view, g_test_rand_double_range (-1e4, 1e4));
          assert_valid (&view);
          hec_viewport_center (&view, time);
          g_assert_cmpint (time, >=, view.from);
          g_assert_cmpint (time, <=, view.from + view.span);
          if (step % 10 == 0)
            hec_viewport_frame (&view, (HecRange){ time / 2, time });
          assert_valid (&view);
        }
    }
}

static void
test_zoom_keeps_anchor (void)
{
  for (int round = 0; round < 50; round++)
    {
      double x = g_test_rand_int_range (80, 1080);
      HecViewport view;

      hec_viewport_init (&view, (HecRange){ 0, 3600 * HEC_SECOND }, 1000);
      view.left = 80;
      while (view.span > HEC_VIEWPORT_MIN_SPAN)
        {
          HecTime before = hec_viewport_time_at (&view, x);

          hec_viewport_zoom (&view, g_test_rand_double_range (1.01, 3), x);
          g_assert_cmpint (ABS (hec_viewport_time_at (&view, x) - before), <=, 1);
        }
    }
}

static void
test_small_steps_move (void)
{
  HecViewport view;

  hec_viewport_init (&view, (HecRange){ 0, HEC_SECOND }, 1000);
  hec_viewport_show (&view, (HecRange){ 500, 500 });
  g_assert_cmpint (view.from, ==, 495);
  hec_viewport_pan (&view, 0.1);
  g_assert_cmpint (view.from, ==, 496);
  hec_viewport_zoom (&view, 0.999, 0);
  g_assert_cmpint (view.span, ==, HEC_VIEWPORT_MIN_SPAN + 1);
}

static void
test_history (void)
{
  g_autoptr (HecHistory) history = hec_history_new ();
  HecViewport view;

  hec_viewport_init (&view, (HecRange){ 0, 1000 }, 100);
  g_assert_false (hec_history_back (history, &view));
  hec_history_push (history, &view);
  hec_history_push (history, &view);
  hec_viewport_show (&view, (HecRange){ 100, 200 });

  g_assert_true (hec_history_back (history, &view));
  g_assert_cmpint (view.span, ==, 1000);
  g_assert_false (hec_history_can_go_back (history));
  g_assert_true (hec_history_forward (history, &view));
  g_assert_cmpint (view.from, ==, 100);

  hec_history_back (history, &view);
  hec_history_push (history, &view);
  g_assert_false (hec_history_can_go_forward (history));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/viewport/stays-in-bounds", test_stays_in_bounds);
  g_test_add_func ("/viewport/zoom-keeps-anchor", test_zoom_keeps_anchor);
  g_test_add_func ("/viewport/small-steps-move", test_small_steps_move);
  g_test_add_func ("/viewport/history", test_history);
  return g_test_run ();
}
