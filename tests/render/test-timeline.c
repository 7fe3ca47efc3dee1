#include "render/lanes/lane-list.h"
#include "render/timeline/lane.h"
#include "support/test-support.h"
#include "synthetic-log.h"

#include <hecscope-writer.h>

#define WIDTH 1000
#define HEIGHT 700

/* The sample's longest collection. */
static const HecRange longest_gc = { 334704118, 384837702 };

typedef struct
{
  HecTheme theme;
  HecTimeline *timeline;
  HecViewport view;
  cairo_surface_t *image;
} Scene;

static void
scene_clear (Scene *self)
{
  g_clear_pointer (&self->timeline, hec_timeline_free);
  g_clear_pointer (&self->image, cairo_surface_destroy);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scene, scene_clear)

/* Takes @log. */
static void
scene_init (Scene *self, HecLog *log)
{
  hec_theme_init (&self->theme, HEC_THEME_LIGHT);
  self->timeline = hec_timeline_new (log, &self->theme);
  self->image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  hec_timeline_set_options (self->timeline, &(HecTimelineOptions){ TRUE, HEC_NONE });
  hec_viewport_init (&self->view, log->range, WIDTH);
  hec_timeline_layout (self->timeline, WIDTH, HEIGHT, &self->view);
  hec_log_unref (log);
}

static HecLog *
load_synthetic (guint n_capabilities, guint n_rounds)
{
  g_autofree char *path = test_temp_path ("synthetic.eventlog");

  synthetic_log_write (path, n_capabilities, n_rounds, "a <b>\nc");
  return test_load (path);
}

static void
draw (Scene *self)
{
  cairo_t *cr = cairo_create (self->image);

  hec_timeline_draw (self->timeline, cr, &self->view, 1);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_flush (self->image);
}

/* Returns: the part of @rect that has exactly @color */
static double
share_of (const Scene *self, HecRect rect, HecColor color)
{
  const guint32 *pixels = (guint32 *) cairo_image_surface_get_data (self->image);
  int count = 0;

  for (int y = (int) rect.y; y < rect.y + rect.height; y++)
    for (int x = (int) rect.x; x < rect.x + rect.width; x++)
      count += (pixels[y * WIDTH + x] & 0xffffff) == color;
  return count / (rect.width * rect.height);
}

static HecRect
capability_rect (const Scene *self, guint capability)
{
  HecRect rect;

  g_assert_true (hec_timeline_get_capability_rect (self->timeline, capability, &rect));
  return rect;
}

static HecRect
lane_rect (const Scene *self, const char *id)
{
  const HecLane *lane = hec_timeline_find_lane (self->timeline, id);
  HecRect rect;

  g_assert_nonnull (lane);
  g_assert_true (hec_timeline_get_lane_rect (self->timeline, lane, &rect));
  return rect;
}

static double
state_share (const Scene *self, guint capability, HecState state)
{
  return share_of (self, capability_rect (self, capability), self->theme.states[state]);
}

static void
test_inside_a_pause (void)
{
  g_auto (Scene) scene = { 0 };

  scene_init (&scene, test_load_sample ());
  hec_viewport_show (&scene.view, (HecRange){ longest_gc.from + HEC_MS, longest_gc.to - HEC_MS });
  draw (&scene);
  g_assert_cmpfloat (share_of (&scene, lane_rect (&scene, "pauses"), scene.theme.major_pause), ==,
                     1);
  for (guint i = 0; i < 2; i++)
    {
      g_assert_cmpfloat (state_share (&scene, i, HEC_STATE_RUNNING), ==, 0);
      g_assert_cmpfloat (state_share (&scene, i, HEC_STATE_IDLE), ==, 0);
      g_assert_cmpfloat (state_share (&scene, i, HEC_STATE_GC_WORK) +
                             state_share (&scene, i, HEC_STATE_GC_IDLE) +
                             state_share (&scene, i, HEC_STATE_GC_WAIT),
                         >, 0.99);
    }
}

/* One pixel of a column is lost to blending at each boundary between states. */
static void
test_true_shares (void)
{
  g_auto (Scene) scene = { 0 };

  scene_init (&scene, load_synthetic (2, 20000));
  draw (&scene);
  g_assert_cmpfloat_with_epsilon (state_share (&scene, 1, HEC_STATE_RUNNING), 0.5, 0.03);
  g_assert_cmpfloat_with_epsilon (state_share (&scene, 1, HEC_STATE_GC_WAIT), 0.2, 0.03);
  g_assert_cmpfloat_with_epsilon (state_share (&scene, 0, HEC_STATE_GC_WORK), 0.15, 0.03);
  g_assert_cmpfloat_with_epsilon (
      share_of (&scene, lane_rect (&scene, "pauses"), scene.theme.pause), 0.15, 0.04);
}

static void
test_sync_and_highlight (void)
{
  g_auto (Scene) scene = { 0 };

  scene_init (&scene, load_synthetic (2, 3));
  hec_viewport_show (&scene.view, (HecRange){ SYNTHETIC_REQUEST, SYNTHETIC_ROUND - HEC_US * 10 });
  draw (&scene);
  g_assert_cmpfloat_with_epsilon (share_of (&scene, lane_rect (&scene, "pauses"), scene.theme.sync),
                                  0.5, 0.01);

  hec_timeline_set_options (scene.timeline, &(HecTimelineOptions){ TRUE, 2 });
  hec_viewport_show (&scene.view, (HecRange){ 5000, 5010 });
  draw (&scene);
  g_assert_cmpfloat (state_share (&scene, 0, HEC_STATE_RUNNING), ==, 1);
  g_assert_cmpfloat (share_of (&scene, capability_rect (&scene, 1), scene.theme.accent), ==, 1);
}

static void
test_not_recorded (gconstpointer name)
{
  HecLog *log = test_load_reference (name);
  g_auto (Scene) scene = { 0 };
  g_auto (HecHit) hit = { 0 };

  if (log == NULL)
    return;
  scene_init (&scene, log);
  draw (&scene);
  if (hec_log_records (log, HEC_CLASS_GC))
    {
      g_assert_cmpfloat (state_share (&scene, 0, HEC_STATE_IDLE), <, 0.001);
      g_assert_cmpfloat (state_share (&scene, 0, HEC_STATE_UNKNOWN), >, 0.01);
    }
  else
    {
      /* One line says so, where a hatched lane for each capability would say no more. */
      g_assert_null (hec_timeline_find_lane (scene.timeline, "capabilities"));
      g_assert_cmpfloat (lane_rect (&scene, "activity").height, <, 30);
    }
  g_assert_true (hec_timeline_hit (scene.timeline, &scene.view,
                                   scene.view.left + scene.view.width - 1,
                                   lane_rect (&scene, "activity").y, &hit));
  g_assert_nonnull (strstr (hit.tooltip, "+RTS -l"));
}

/* Even one column's total over the capabilities is more than a HecTime holds. */
static void
test_years_on_many_capabilities (void)
{
  g_autofree char *path = test_temp_path ("years.eventlog");
  HecscopeWriter *writer = hecscope_writer_new (HECSCOPE_NO_PROCESS_EVENTS);
  g_auto (Scene) scene = { 0 };

  hecscope_writer_set_time (writer, 0);
  g_assert_no_errno (-hecscope_writer_start_path (writer, path));
  for (guint i = 0; i < 2048; i++)
    {
      HecscopeCap *cap = hecscope_writer_add_cap (writer);

      hecscope_writer_set_time (writer, 0);
      hecscope_thread_run (cap, i + 1);
      hecscope_writer_set_time (writer, (guint64) 1 << 58);
      hecscope_thread_stop (cap, i + 1, HECSCOPE_STOP_YIELDING);
      hecscope_writer_set_time (writer, 0);
    }
  hecscope_writer_set_time (writer, (guint64) 1 << 58);
  g_assert_no_errno (-hecscope_writer_close (writer));

  scene_init (&scene, test_load (path));
  draw (&scene);
  g_assert_cmpfloat (
      share_of (&scene, lane_rect (&scene, "activity"), scene.theme.states[HEC_STATE_RUNNING]), >,
      0);
}

static void
test_hits (void)
{
  g_auto (Scene) scene = { 0 };
  g_auto (HecHit) run = { 0 };
  g_auto (HecHit) pause = { 0 };

  scene_init (&scene, load_synthetic (2, 3));
  hec_timeline_hit (scene.timeline, &scene.view,
                    hec_viewport_x_of (&scene.view, SYNTHETIC_ROUND + 10 * HEC_US),
                    capability_rect (&scene, 1).y, &run);
  g_assert_true (run.is_thing);
  g_assert_cmpint (run.capability, ==, 1);
  g_assert_cmpint (run.thread, ==, 2);
  g_assert_cmpint (run.range.from, ==, SYNTHETIC_ROUND);
  g_assert_nonnull (strstr (run.tooltip, "a <b>\\nc"));

  hec_timeline_hit (scene.timeline, &scene.view, hec_viewport_x_of (&scene.view, 90 * HEC_US),
                    lane_rect (&scene, "pauses").y, &pause);
  g_assert_cmpint (pause.range.from, ==, SYNTHETIC_REQUEST);
  g_assert_cmpint (pause.range.to, ==, SYNTHETIC_ROUND);
}

static void
test_tooltips_everywhere (void)
{
  g_auto (Scene) scene = { 0 };

  scene_init (&scene, test_load_sample ());
  HecRect heap = lane_rect (&scene, "heap");

  for (int y = 0; y < heap.y + heap.height; y += 7)
    for (int x = scene.view.left; x < scene.view.left + scene.view.width; x += 37)
      {
        g_auto (HecHit) hit = { 0 };

        g_assert_true (hec_timeline_hit (scene.timeline, &scene.view, x, y, &hit));
      }
}

static void
test_layout (void)
{
  static const guint counts[] = { 1, 8, 64, 192, 1000 };

  for (guint i = 0; i < G_N_ELEMENTS (counts); i++)
    {
      g_auto (Scene) scene = { 0 };
      guint last = counts[i] - 1;

      scene_init (&scene, load_synthetic (counts[i], 2));
      g_assert_cmpint (hec_timeline_get_max_scroll (scene.timeline) > 0, ==, counts[i] > 192);
      g_assert_null (hec_timeline_find_lane (scene.timeline, "spark-pool"));
      g_assert_cmpfloat (capability_rect (&scene, last).height, ==,
                         capability_rect (&scene, 0).height);

      hec_timeline_scroll_to_capability (scene.timeline, last);
      g_assert_cmpfloat (capability_rect (&scene, last).y, <, HEIGHT - 1);
      draw (&scene);
      g_assert_cmpfloat (state_share (&scene, last, HEC_STATE_RUNNING), >, 0.25);
    }
}

/* Two processes of one capability each, of which only the second collects. The first ends halfway.
 */
static HecLog *
load_two_processes (void)
{
  enum
  {
    CAPSET_CREATE = 25,
    OS_PROCESS = 2
  };
  g_autofree char *path = test_temp_path ("two.eventlog");
  HecscopeWriter *writer = hecscope_writer_new (HECSCOPE_NO_AUTOMATIC_EVENTS);
  HecscopeCap *first = NULL;
  HecscopeCap *cap = NULL;

  hecscope_writer_set_time (writer, 0);
  hecscope_writer_start_path (writer, path);
  for (guint8 i = 0; i < 2; i++)
    {
      const guint8 capset[] = { 0, 0, 0, i, 0, OS_PROCESS };

      cap = hecscope_writer_add_cap (writer);
      hecscope_event (hecscope_writer_get_cap (writer, HECSCOPE_GLOBAL), CAPSET_CREATE, capset,
                      sizeof capset);
      hecscope_capset_assign (cap, i);
      hecscope_thread_run (cap, i + 1);
      if (i == 0)
        hecscope_heap_size (first = cap, 1000000);
    }
  hecscope_thread_stop (cap, 2, HECSCOPE_STOP_HEAP_OVERFLOW);
  hecscope_gc_request (cap, false);
  hecscope_gc_start (cap);
  hecscope_writer_set_time (writer, HEC_MS / 2);
  hecscope_thread_stop (first, 1, HECSCOPE_STOP_FINISHED);
  hecscope_cap_set_enabled (first, false);
  hecscope_writer_set_time (writer, HEC_MS);
  hecscope_gc_stats (cap, &(HecscopeGcStats){ .threads = 1 });
  hecscope_gc_end (cap);
  g_assert_cmpint (hecscope_writer_close (writer), ==, 0);
  return test_load (path);
}

static void
test_processes (void)
{
  g_auto (Scene) scene = { 0 };
  g_auto (HecHit) heading = { 0 };

  scene_init (&scene, load_two_processes ());
  draw (&scene);
  HecRect pauses = lane_rect (&scene, "pauses");

  g_assert_cmpfloat (capability_rect (&scene, 0).y, <, pauses.y);
  g_assert_cmpfloat (capability_rect (&scene, 1).y, >, pauses.y);
  g_assert_cmpfloat (share_of (&scene, pauses, scene.theme.pause), ==, 1);
  hec_timeline_hit (scene.timeline, &scene.view, 20, pauses.y - 25, &heading);
  g_assert_cmpstr (heading.tooltip, ==, "Process 2");
  g_assert_cmpfloat_with_epsilon (
      share_of (&scene, lane_rect (&scene, "heap"), scene.theme.heap_size), 0.5, 0.02);
}

static void
fill_capability (HecLane *lane, HecDrawing *drawing, HecRect area)
{
  HecRect rect;

  if (hec_timeline_get_capability_rect (drawing->timeline, 1, &rect))
    hec_canvas_fill (drawing->canvas, rect, 0x123456, 1);
}

static void
test_added_lane (void)
{
  static const HecLaneClass klass = { .id = "test",
                                      .title = "Test",
                                      .draw_across = fill_capability };
  g_auto (Scene) scene = { 0 };

  scene_init (&scene, test_load_sample ());
  HecLane *lane = hec_lane_new (&klass, hec_timeline_get_log (scene.timeline));

  hec_timeline_add_lane (scene.timeline, lane);
  draw (&scene);
  g_assert_cmpfloat (share_of (&scene, capability_rect (&scene, 1), 0x123456), ==, 1);
  hec_timeline_set_kind_visible (scene.timeline, "test", FALSE);
  draw (&scene);
  g_assert_cmpfloat (share_of (&scene, capability_rect (&scene, 1), 0x123456), ==, 0);
  hec_timeline_remove_lane (scene.timeline, lane);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/timeline/inside-a-pause", test_inside_a_pause);
  g_test_add_func ("/timeline/true-shares", test_true_shares);
  g_test_add_func ("/timeline/sync-and-highlight", test_sync_and_highlight);
  g_test_add_data_func ("/timeline/gc-only", "ghc-9.0/gc-only.eventlog", test_not_recorded);
  g_test_add_data_func ("/timeline/user-only", "ghc-9.0/user-only.eventlog", test_not_recorded);
  g_test_add_func ("/timeline/years-on-many-capabilities", test_years_on_many_capabilities);
  g_test_add_func ("/timeline/hits", test_hits);
  g_test_add_func ("/timeline/tooltips-everywhere", test_tooltips_everywhere);
  g_test_add_func ("/timeline/layout", test_layout);
  g_test_add_func ("/timeline/processes", test_processes);
  g_test_add_func ("/timeline/added-lane", test_added_lane);
  return g_test_run ();
}
