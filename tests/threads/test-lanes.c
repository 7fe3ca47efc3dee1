#include "config.h"

#include "render/lanes/span-lane.h"
#include "render/lanes/thread-lane.h"
#include "render/timeline/lane.h"
#include "script.h"

#define WIDTH 1000
#define HEIGHT 600

typedef struct
{
  HecColor color;
  HecHit hit;
} Sight;

/* Returns: what is drawn and told at @time, near the top of the first lane of the kind @id */
static Sight
look (HecTimeline *timeline, const char *id, HecTime time)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (surface);
  HecViewport view;
  HecRect rect;
  Sight sight;

  hec_viewport_init (&view, hec_timeline_get_log (timeline)->range, WIDTH);
  hec_timeline_layout (timeline, WIDTH, HEIGHT, &view);
  hec_timeline_draw (timeline, cr, &view, 1);
  cairo_surface_flush (surface);
  g_assert_true (
      hec_timeline_get_lane_rect (timeline, hec_timeline_find_lane (timeline, id), &rect));

  int x = (int) hec_viewport_x_of (&view, time), y = (int) rect.y + 2;
  sight.color =
      ((const guint32 *) cairo_image_surface_get_data (surface))[y * WIDTH + x] & 0xffffff;
  g_assert_true (hec_timeline_hit (timeline, &view, x, y, &sight.hit));
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return sight;
}

static void
test_lanes (void)
{
  g_autoptr (HecLog) log = script_load ("0 0 create 1; 0 0 label 1 <i>waker</i>; 0 1 create 2; 0 0 "
                                        "run 1; 100 1 run 2; 200 1 say START 5 <b>;"
                                        "300 1 stop 2 7; 600 0 wake 2 1; 610 1 wake 2 1; 700 1 run "
                                        "2; 800 1 say STOP 5 <b>; 1000 1 stop 2 5");
  g_autoptr (HecAnswers) answers = hec_answers_new (log);
  g_autoptr (HecThreads) threads = hec_threads_new (log, log->range, NULL, NULL);
  g_autoptr (HecThreadHistory) history = hec_thread_history_new (threads, 2, NULL, NULL);
  g_autoptr (GPtrArray) pinned = g_ptr_array_new ();
  HecTheme theme;

  hec_theme_init (&theme, HEC_THEME_LIGHT);
  g_autoptr (HecTimeline) timeline = hec_timeline_new (log, &theme);
  g_ptr_array_add (pinned, history);
  g_assert_true (hec_timeline_add_all_lanes (timeline, answers, NULL, NULL, NULL));
  hec_timeline_set_pinned (timeline, pinned);

  Sight sights[] = { look (timeline, "spans", 750), look (timeline, "spans", 900),
                     look (timeline, "threads", 550), look (timeline, "threads", 950) };
  g_assert_cmphex (sights[0].color, ==, theme.categories[0]);
  g_assert_true (g_str_has_prefix (sights[0].hit.tooltip, "<b> 5\n"));
  g_assert_cmpint (sights[0].hit.range.from, ==, 200);
  g_assert_cmpint (sights[0].hit.thread, ==, 2);
  g_assert_cmphex (sights[1].color, ==, theme.trough);
  g_assert_false (sights[1].hit.is_thing);
  g_assert_nonnull (strstr (sights[2].hit.tooltip, "Blocked on an MVar"));
  g_assert_nonnull (strstr (sights[2].hit.tooltip, "Woken by: <i>waker</i>"));
  g_assert_cmphex (sights[3].color, ==, theme.states[HEC_STATE_RUNNING]);
  for (gsize i = 0; i < G_N_ELEMENTS (sights); i++)
    hec_hit_clear (&sights[i].hit);

  g_ptr_array_set_size (pinned, 0);
  hec_timeline_set_pinned (timeline, pinned);
  g_assert_null (hec_timeline_find_lane (timeline, "threads"));
}

static void
test_longest_is_kept (void)
{
  g_autoptr (GString) steps = g_string_new ("1 0 run 1");

  for (guint i = 0; i < 20; i++)
    g_string_append_printf (steps, ";%u 0 say START %u x", 10 + i, i);
  for (guint i = 0; i < 20; i++)
    g_string_append_printf (steps, ";%u 0 say STOP %u x", i < 19 ? 100 + i : 900, i);

  g_autoptr (HecLog) log = script_load (steps->str);
  g_autoptr (HecSpans) spans = hec_spans_new (log, NULL, NULL);
  g_autoptr (HecSpanLayout) layout = hec_span_layout_new (spans, NULL);
  const HecSpanBand *band = &g_array_index (layout->bands, HecSpanBand, 0);
  HecSpan span = { 0 };

  g_assert_cmpuint (band->n_left_out, ==, 20 - HEC_MAX_SPAN_ROWS);
  for (guint row = 0; row < band->n_rows; row++)
    hec_span_layout_find (layout, &band->rows[row], 500, 0, &span);
  g_assert_cmpint (span.id, ==, 19);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/lanes/drawn-and-told", test_lanes);
  g_test_add_func ("/lanes/longest-is-kept", test_longest_is_kept);
  return g_test_run ();
}
