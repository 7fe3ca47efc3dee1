/* Folding, resizing, moving and pinning lanes. */
#include "reading.h"
#include "render/timeline/stops.h"
#include "synthetic-log.h"

static void
open_synthetic (Reading *reading, guint n_capabilities)
{
  g_autofree char *path = test_temp_path ("synthetic.eventlog");

  synthetic_log_write (path, n_capabilities, 3, "worker");
  reading_init (reading, test_load (path), NULL);
}

/* Each group is named by its id, in brackets if it is folded. */
static void
assert_groups (const HecTimeline *timeline, const char *expected)
{
  g_autoptr (GString) ids = g_string_new (NULL);

  for (guint i = 0; i < hec_timeline_count_groups (timeline); i++)
    {
      const HecLaneGroup *group = hec_timeline_get_group (timeline, i);

      g_string_append_printf (ids, group->is_folded ? "(%s) " : "%s ", group->id);
    }
  g_assert_cmpstr (g_strchomp (ids->str), ==, expected);
}

static void
test_fold_and_move (void)
{
  g_auto (Reading) reading = { 0 };

  reading_init (&reading, test_load_reference ("ghc-9.0/gc-only.eventlog"), NULL);
  hec_timeline_fold_group (reading.timeline, "capabilities", TRUE);
  hec_timeline_move_group (reading.timeline, 3, 0);
  hec_timeline_move_group (reading.timeline, 1, 5);
  assert_groups (reading.timeline, "heap pauses (capabilities) allocation activity");

  /* A picture has the same order, and nothing of what is folded. */
  g_autoptr (HecTimeline) twin = hec_timeline_new_twin (reading.timeline, NULL);
  assert_groups (twin, "heap pauses allocation activity");

  hec_timeline_log_extended (reading.timeline);
  assert_groups (reading.timeline, "heap pauses (capabilities) allocation activity");
  hec_timeline_reset_groups (reading.timeline);
  assert_groups (reading.timeline, "activity pauses capabilities heap allocation");
}

static void
test_evidence_leaves_the_users_choices (void)
{
  g_auto (Reading) reading = { 0 };

  reading_init (&reading, test_load_reference ("ghc-9.0/gc-only.eventlog"), NULL);
  hec_timeline_fold_group (reading.timeline, "activity", TRUE);
  hec_timeline_show_evidence (reading.timeline, HEC_EVIDENCE_PAUSES | HEC_EVIDENCE_HEAP);
  assert_groups (reading.timeline, "(activity) pauses (capabilities) heap (allocation)");
  hec_timeline_show_evidence (reading.timeline, 0);
  assert_groups (reading.timeline, "(activity) pauses capabilities heap allocation");
}

static void
test_many_capabilities_can_be_enlarged (void)
{
  g_auto (Reading) reading = { 0 };

  open_synthetic (&reading, 64);
  hec_timeline_layout (reading.timeline, READING_WIDTH, 400, &reading.view);
  g_assert_cmpfloat (reading_lane_rect (&reading, "capabilities").height, <, 6);

  hec_timeline_resize_group (reading.timeline, 2, 64 * 26);
  g_assert_cmpfloat (reading_lane_rect (&reading, "capabilities").height, >=, 20);
  reading_assert_shows (&reading, "capabilities", "Cap 1");
  g_assert_cmpint (hec_timeline_get_max_scroll (reading.timeline), >, 1000);

  hec_timeline_resize_group (reading.timeline, 2, 0);
  g_assert_cmpint (hec_timeline_get_max_scroll (reading.timeline), ==, 0);
}

static void
test_pinned_stays_while_the_rest_scroll (void)
{
  g_auto (Reading) reading = { 0 };

  open_synthetic (&reading, 64);
  hec_timeline_resize_group (reading.timeline, 2, 64 * 26);
  hec_timeline_pin_group (reading.timeline, "pauses", TRUE);
  assert_groups (reading.timeline, "pauses activity capabilities heap");

  HecRect pauses = reading_lane_rect (&reading, "pauses");
  HecRect activity = reading_lane_rect (&reading, "activity");

  hec_timeline_set_scroll (reading.timeline, 300);
  g_assert_cmpfloat (reading_lane_rect (&reading, "pauses").y, ==, pauses.y);
  g_assert_cmpfloat (reading_lane_rect (&reading, "activity").y, ==, activity.y - 300);
  reading_assert_tooltip (&reading, "pauses", 90 * HEC_US, "GC time: 15.0 µs");
}

static void
test_kept_in_sight (void)
{
  g_auto (Reading) reading = { 0 };

  open_synthetic (&reading, 2);
  hec_timeline_keep_in_sight (reading.timeline, "heap");
  hec_timeline_layout (reading.timeline, READING_WIDTH, 120, &reading.view);

  HecRect heap = reading_lane_rect (&reading, "heap");

  g_assert_cmpfloat (heap.y + heap.height, <=, 120);
  hec_timeline_set_scroll (reading.timeline, 0);
  hec_timeline_layout (reading.timeline, READING_WIDTH, 120, &reading.view);
  g_assert_cmpint (hec_timeline_get_scroll (reading.timeline), ==, 0);
}

static void
test_next_and_previous_bar (void)
{
  static const struct
  {
    HecTime from;
    int direction;
    gint64 pause;
  } steps[] = {
    { 0, 1, 0 },
    { SYNTHETIC_GC_START, 0, 0 },
    { SYNTHETIC_REQUEST, 1, 1 },
    { 2 * SYNTHETIC_ROUND + SYNTHETIC_REQUEST, -1, 1 },
    { SYNTHETIC_REQUEST, -1, HEC_NONE },
  };
  g_auto (Reading) reading = { 0 };

  open_synthetic (&reading, 2);
  g_assert_cmpuint (hec_timeline_count_stops (reading.timeline, 2), ==, 2);
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_auto (HecHit) hit = { 0 };
      gboolean found = hec_timeline_find_thing (
          reading.timeline, &reading.view, hec_timeline_get_stop_rect (reading.timeline, 1, 0).y,
          steps[i].from, steps[i].direction, &hit);

      g_assert_cmpint (found ? hec_hit_get_place (&hit).index : HEC_NONE, ==, steps[i].pause);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/groups/fold-and-move", test_fold_and_move);
  g_test_add_func ("/groups/evidence-leaves-the-users-choices",
                   test_evidence_leaves_the_users_choices);
  g_test_add_func ("/groups/many-capabilities-can-be-enlarged",
                   test_many_capabilities_can_be_enlarged);
  g_test_add_func ("/groups/pinned-stays-while-the-rest-scroll",
                   test_pinned_stays_while_the_rest_scroll);
  g_test_add_func ("/groups/kept-in-sight", test_kept_in_sight);
  g_test_add_func ("/groups/next-and-previous-bar", test_next_and_previous_bar);
  return g_test_run ();
}
