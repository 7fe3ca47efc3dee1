/* The non-moving collector, ticky and heap counters, and the lanes. */
#include "analysis/gc/nonmoving.h"
#include "analysis/profiles/heap-layers.h"
#include "analysis/profiles/heap-tables.h"
#include "analysis/profiles/ticky.h"
#include "profiles/fixture.h"
#include "render/lanes/lane-list.h"
#include "render/timeline/lane.h"

#define EVERYTHING ((HecRange){ 0, HEC_TIME_MAX })

static void
test_syncs_equal_stats (void)
{
  g_auto (GStrv) lines = fixture_reference_lines ("ghc-9.0/nonmoving.stats");
  const char *line = NULL;
  char *next;

  if (lines == NULL)
    return;
  for (guint i = 0; line == NULL && lines[i] != NULL; i++)
    line = strstr (lines[i], "syncs,");
  g_assert_nonnull (line);

  /* The total, mean and maximum, in seconds. */
  double total = g_ascii_strtod (line + strlen ("syncs,"), &next);
  g_ascii_strtod (next + 1, &next);
  double longest = g_ascii_strtod (next + 1, NULL);

  g_autoptr (HecLog) log = test_load_reference ("ghc-9.0/nonmoving.eventlog");
  g_autoptr (HecNonmoving) nonmoving = hec_nonmoving_load (log, NULL, NULL);
  g_autoptr (HecTable) table = hec_nonmoving_phases_table_new (nonmoving, EVERYTHING);
  g_assert_cmpfloat_with_epsilon ((double) fixture_cell (table, "sync", "time_ns").number / 1e9,
                                  total, 0.0005);
  g_assert_cmpfloat_with_epsilon ((double) fixture_cell (table, "sync", "max_ns").number / 1e9,
                                  longest, 0.00005);
}

static HecLog *
make_nonmoving_log (void)
{
  HecscopeWriter *writer = fixture_start ();

  /* GHC 9.0 writes each end of a sync twice. The sweep never ends. */
  fixture_event (writer, HECSCOPE_GLOBAL, 100, 200, "");
  fixture_event (writer, HECSCOPE_GLOBAL, 400, 201, "4", 7);
  fixture_event (writer, HECSCOPE_GLOBAL, 400, 202, "");
  fixture_event (writer, HECSCOPE_GLOBAL, 410, 202, "");
  fixture_event (writer, HECSCOPE_GLOBAL, 420, 200, "");
  fixture_event (writer, HECSCOPE_GLOBAL, 430, 201, "4", 1);
  fixture_event (writer, HECSCOPE_GLOBAL, 440, 203, "");
  fixture_event (writer, HECSCOPE_GLOBAL, 450, 203, "");
  fixture_event (writer, HECSCOPE_GLOBAL, 500, 207, "2444", 32, 1, 2, 100);
  fixture_event (writer, HECSCOPE_GLOBAL, 600, 204, "");
  fixture_event (writer, HECSCOPE_GLOBAL, 700, 208, "44", 3, 4);
  fixture_event (writer, HECSCOPE_GLOBAL, 1000, 207, "2444", 32, 3, 4, 10);
  return fixture_finish (writer);
}

static gint64
first_row (const HecTable *table, const char *key)
{
  return hec_table_get_cell (table, 0, hec_table_find_column (table, key)).number;
}

static void
test_nonmoving (void)
{
  g_autoptr (HecLog) log = make_nonmoving_log ();
  g_autoptr (HecNonmoving) nonmoving = hec_nonmoving_load (log, NULL, NULL);
  g_autoptr (HecTable) phases = hec_nonmoving_phases_table_new (nonmoving, EVERYTHING);
  g_autoptr (HecTable) census = hec_nonmoving_census_table_new (nonmoving, EVERYTHING);
  g_autoptr (HecTable) between = hec_nonmoving_census_table_new (nonmoving, (HecRange){ 600, 700 });
  g_autofree char *description = hec_nonmoving_describe (nonmoving, EVERYTHING);

  g_assert_cmpint (fixture_cell (phases, "sync", "time_ns").number, ==, 50);
  g_assert_cmpint (fixture_cell (phases, "mark", "time_ns").number, ==, 300);
  g_assert_cmpint (fixture_cell (phases, "sweep", "time_ns").number, ==, 400);
  g_assert_cmpint (first_row (census, "live_bytes"), ==, 320);
  g_assert_cmpint (first_row (census, "peak_live_bytes"), ==, 3200);
  g_assert_cmpint (first_row (between, "filled_segments"), ==, 2);
  g_assert_nonnull (strstr (description, "pruned: 3"));
}

static void
test_ticky (void)
{
  HecscopeWriter *writer = fixture_start ();

  fixture_event (writer, HECSCOPE_GLOBAL, 10, 211, "8888", 5, 1, 80, 8);
  fixture_event (writer, HECSCOPE_GLOBAL, 20, 211, "8888", 5, 2, 160, 0);
  fixture_event (writer, HECSCOPE_GLOBAL, 20, 211, "8888", 255, 9, 0, 0);
  fixture_event (writer, HECSCOPE_GLOBAL, 30, 210, "82ss", 5, 1, "M", "go");
  fixture_event (writer, HECSCOPE_GLOBAL, 30, 210, "82ss", 6, 0, "", "unused");

  g_autoptr (HecLog) log = fixture_finish (writer);
  g_autoptr (HecTicky) ticky = hec_ticky_load (log, NULL, NULL);
  g_autoptr (HecTable) all = hec_ticky_table_new (ticky, EVERYTHING);
  g_autoptr (HecTable) late = hec_ticky_table_new (ticky, (HecRange){ 15, 40 });
  g_assert_cmpint (fixture_cell (all, "go", "entries").number, ==, 3);
  g_assert_cmpint (fixture_cell (all, "go", "allocated_bytes").number, ==, 240);
  g_assert_cmpint (fixture_cell (late, "go", "entries").number, ==, 2);
  g_assert_cmpint (fixture_cell (all, "0xff", "entries").number, ==, 9);
  g_assert_true (fixture_cell (all, "unused", "entries").known);
}

static void
test_counters (void)
{
  HecscopeWriter *writer = fixture_start ();

  for (int i = 1; i <= 4; i++)
    {
      fixture_event (writer, 0, i * HEC_MS, 49, "48", 0, 1000 * i);
      fixture_event (writer, 0, i * HEC_MS, 90, "4444", 0, 9, 8, 1);
      fixture_event (writer, 0, i * HEC_MS, 91, "48", 0, 500 - i);
    }

  g_autoptr (HecLog) log = fixture_finish (writer);
  g_autoptr (HecTable) table = hec_heap_counters_table_new (log, EVERYTHING);
  g_assert_cmpint (fixture_cell (table, "allocated", "total_bytes").number, ==, 4000);
  g_assert_cmpint (fixture_cell (table, "allocated", "bytes_per_second").number, ==, 1000000);
  g_assert_cmpint (fixture_cell (table, "returned", "total_bytes").number, ==, 4 << 20);
  g_assert_cmpint (fixture_cell (table, "blocks", "peak_bytes").number, ==, 499);
  g_assert_cmpint (fixture_cell (table, "blocks", "last_bytes").number, ==, 496);
  g_assert_false (fixture_cell (table, "live", "peak_bytes").known);
}

/* Draws the log, and asserts what the lane @id says half way up at @time. */
static void
assert_tooltip (HecLog *log, const char *id, HecTime time, const char *expected)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 800, 600);
  cairo_t *cr = cairo_create (surface);
  g_auto (HecHit) hit = { 0 };
  HecViewport view;
  HecTheme theme;
  HecRect rect;

  hec_theme_init (&theme, HEC_THEME_LIGHT);
  g_autoptr (HecTimeline) timeline = hec_timeline_new (log, &theme);
  g_autoptr (HecAnswers) answers = hec_answers_new (log);
  g_assert_true (hec_timeline_add_all_lanes (timeline, answers, &(HecLaneWishes){ 0 }, NULL, NULL));
  hec_viewport_init (&view, log->range, 800);
  hec_timeline_layout (timeline, 800, 600, &view);
  hec_timeline_draw (timeline, cr, &view, 1);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);

  g_assert_true (
      hec_timeline_get_lane_rect (timeline, hec_timeline_find_lane (timeline, id), &rect));
  g_assert_true (hec_timeline_hit (timeline, &view, hec_viewport_x_of (&view, time),
                                   rect.y + rect.height / 2, &hit));
  if (strstr (hit.tooltip, expected) == NULL)
    g_test_fail_printf ("“%s” is not in “%s”", expected, hit.tooltip);
}

static void
test_nonmoving_lane (void)
{
  g_autoptr (HecLog) log = make_nonmoving_log ();

  assert_tooltip (log, "nonmoving", 200, "Objects marked: 7");
  assert_tooltip (log, "nonmoving", 425, "sync");
  assert_tooltip (log, "nonmoving", 550, "at rest");
}

/* Of the many censuses in a pixel, the fullest is shown. */
static void
test_heap_profile_lane (void)
{
  HecscopeWriter *writer = fixture_start ();

  for (int time = 10000; time < 20000; time++)
    fixture_census (writer, time, time % 5 == 0 ? "spike" : "calm", time % 5 == 0 ? 900 : 10, NULL);

  g_autoptr (HecLog) log = fixture_finish (writer);
  assert_tooltip (log, "heap-profile", 15001, "▸ spike: 900 B");
  assert_tooltip (log, "heap-profile", 5000, "The first census");
}

static void
test_layers (void)
{
  HecscopeWriter *writer = fixture_start ();

  hecscope_census_begin (writer);
  for (int i = 1; i <= 12; i++)
    hecscope_census_label (writer, (char[]){ (char) ('a' + i), 0 }, i);
  hecscope_census_end (writer);

  g_autoptr (HecLog) log = fixture_finish (writer);
  g_autoptr (HecHeapProfile) profile = hec_heap_profile_load (log, NULL, NULL);
  g_autoptr (HecHeapLayers) plain = hec_heap_layers_new (profile, 0, HEC_NONE);
  g_autoptr (HecHeapLayers) picked = hec_heap_layers_new (profile, 0, 1);
  const gint64 in_plain[] = { 12, 11, 10, 9, 8, 7, 6, 5, 4 + 3 + 2 + 1 };
  const gint64 in_picked[] = { 2, 12, 11, 10, 9, 8, 7, 6, 5, 4 + 3 + 1 };

  g_assert_cmpmem (hec_heap_layers_get (plain, 0), (plain->n_bands + 1) * sizeof (gint64), in_plain,
                   sizeof in_plain);
  g_assert_cmpmem (hec_heap_layers_get (picked, 0), (picked->n_bands + 1) * sizeof (gint64),
                   in_picked, sizeof in_picked);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/memory/syncs-equal-stats", test_syncs_equal_stats);
  g_test_add_func ("/memory/nonmoving", test_nonmoving);
  g_test_add_func ("/memory/ticky", test_ticky);
  g_test_add_func ("/memory/counters", test_counters);
  g_test_add_func ("/memory/nonmoving-lane", test_nonmoving_lane);
  g_test_add_func ("/memory/heap-profile-lane", test_heap_profile_lane);
  g_test_add_func ("/memory/layers", test_layers);
  return g_test_run ();
}
