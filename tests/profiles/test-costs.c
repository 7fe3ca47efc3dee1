#include "profiles/fixture.h"
#include "render/charts/flame.h"

#define EVERYTHING ((HecRange){ 0, HEC_TIME_MAX })

/* Takes @log. */
static HecCosts *
measure (HecLog *log, HecRange range)
{
  g_autoptr (HecTimeProfile) profile = hec_time_profile_load (log, NULL, NULL);

  hec_log_unref (log);
  return hec_costs_new (profile, range);
}

static void
test_shares_equal_prof (void)
{
  g_auto (GStrv) lines = fixture_reference_lines ("ghc-9.0/prof.prof");
  g_autoptr (GRegex) regex = g_regex_new ("^(\\w+) +Main +\\S+ +([0-9.]+) +[0-9.]+$", 0, 0, NULL);
  guint n_checked = 0;

  if (lines == NULL)
    return;

  g_autoptr (HecCosts) costs = measure (test_load_reference ("ghc-9.0/prof.eventlog"), EVERYTHING);
  g_autoptr (HecTable) table = hec_costs_table_new (costs);
  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) parts = g_regex_split (regex, *line, 0);

      if (strstr (*line, "total time") != NULL)
        g_assert_cmpint (costs->calls[HEC_STACK_ROOT].total, ==,
                         g_ascii_strtoll (strchr (*line, '(') + 1, NULL, 10));
      if (g_strv_length (parts) < 3)
        continue;
      g_assert_cmpfloat_with_epsilon (fixture_cell (table, parts[1], "self_percent").real,
                                      g_ascii_strtod (parts[2], NULL), 0.1);
      n_checked++;
    }
  g_assert_cmpuint (n_checked, ==, 6);
}

/* Stacks of a few cost centres, so that most are recursive. */
static void
test_totals_against_brute_force (void)
{
  enum
  {
    N_SAMPLES = 400,
    FROM = 50,
    TO = 300
  };
  HecscopeWriter *writer = fixture_start ();
  gint64 self[5] = { 0 }, total[5] = { 0 };

  for (int time = 0; time < N_SAMPLES; time++)
    {
      char stack[8] = "";

      for (int depth = g_test_rand_int_range (0, 8); depth-- > 0;)
        stack[depth] = (char) ('0' + g_test_rand_int_range (1, 5));
      fixture_samples (writer, time, stack, 1);
      for (int id = 1; id < 5 && time >= FROM && time < TO; id++)
        {
          self[id] += stack[0] == '0' + id;
          total[id] += strchr (stack, '0' + id) != NULL;
        }
    }

  g_autoptr (HecCosts) costs = measure (fixture_finish (writer), (HecRange){ FROM, TO });
  g_autoptr (HecTable) table = hec_costs_table_new (costs);
  for (int id = 1; id < 5; id++)
    {
      const char label[] = { '#', (char) ('0' + id), 0 };

      g_assert_cmpint (fixture_cell (table, label, "self_samples").number, ==, self[id]);
      g_assert_cmpint (fixture_cell (table, label, "total_samples").number, ==, total[id]);
    }
  g_assert_cmpint (fixture_cell (table, "MAIN", "total_samples").number, ==, TO - FROM);
}

static HecCosts *
make_awkward_costs (void)
{
  HecscopeWriter *writer = fixture_start ();

  fixture_samples (writer, 0, "21", 10);
  fixture_samples (writer, 100, "31", 20);
  fixture_samples (writer, 200, "41", 10);
  fixture_samples (writer, 300, "9", 60);
  hecscope_cost_centre (writer, 1, "main", "M", "M.hs:1");
  hecscope_cost_centre (writer, 2, "go", "M", "M.hs:2");
  hecscope_cost_centre (writer, 3, "go", "M", "M.hs:3");
  hecscope_cost_centre (writer, 4, "a;b\nc", "M", "M.hs:4");
  hecscope_cost_centre (writer, 9, "IDLE", "IDLE", "<built-in>");
  return measure (fixture_finish (writer), EVERYTHING);
}

static void
test_runtime_is_apart (void)
{
  g_autoptr (HecCosts) costs = make_awkward_costs ();
  g_autoptr (HecTable) table = hec_costs_table_new (costs);

  g_assert_cmpuint (hec_table_get_n_rows (table), ==, 6);
  g_assert_cmpstr (hec_table_get_cell (table, 5, 0).text, ==, "IDLE");
  g_assert_false (fixture_cell (table, "IDLE", "self_percent").known);
  g_assert_cmpfloat (fixture_cell (table, "go", "self_percent").real, ==, 50);
}

static void
test_folded (void)
{
  g_autoptr (HecCosts) costs = make_awkward_costs ();
  g_autoptr (HecSink) sink = hec_sink_new_in_memory ();

  hec_costs_write_folded (costs, sink);
  g_assert_cmpstr (sink->text->str, ==,
                   "MAIN;M.main;M.go (M.hs:2) 10\n"
                   "MAIN;M.main;M.go (M.hs:3) 20\n"
                   "MAIN;M.main;M.a:b\\nc 10\n"
                   "IDLE 60\n");
}

static const char *
location_at (const HecFlame *flame, const HecCanvas *canvas, double x, int row)
{
  gint stack =
      hec_flame_hit (flame, canvas, 1000, x, (row + 0.5) * hec_flame_get_row_height (canvas));
  return stack != HEC_NONE ? hec_time_profile_centre (flame->costs->profile, stack)->location
                           : NULL;
}

static void
test_flame_layout (void)
{
  g_autoptr (HecCosts) costs = make_awkward_costs ();
  HecFlame flame = { costs, HEC_STACK_ROOT, HEC_NONE };
  HecTheme theme;

  hec_theme_init (&theme, HEC_THEME_LIGHT);
  g_autoptr (HecCanvas) canvas = hec_canvas_new (&theme);
  g_assert_cmpstr (location_at (&flame, canvas, 900, 1), ==, "M.hs:1");
  g_assert_cmpstr (location_at (&flame, canvas, 490, 2), ==, "M.hs:3");
  g_assert_cmpstr (location_at (&flame, canvas, 510, 2), ==, "M.hs:2");
  g_assert_cmpstr (location_at (&flame, canvas, 900, 2), ==, "M.hs:4");
  g_assert_null (location_at (&flame, canvas, 900, 3));

  flame.focus = hec_flame_hit (&flame, canvas, 1000, 900, 2.5 * hec_flame_get_row_height (canvas));
  g_assert_cmpstr (location_at (&flame, canvas, 20, 2), ==, "M.hs:4");
  g_assert_cmpstr (location_at (&flame, canvas, 20, 1), ==, "M.hs:1");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/costs/prof", test_shares_equal_prof);
  g_test_add_func ("/costs/totals", test_totals_against_brute_force);
  g_test_add_func ("/costs/runtime", test_runtime_is_apart);
  g_test_add_func ("/costs/folded", test_folded);
  g_test_add_func ("/costs/flame", test_flame_layout);
  return g_test_run ();
}
