/* The figures that people read off the timeline. Each is checked against what the program itself
 * reported, in its .stats or .slow file, or against a log whose every moment was written here. */
#include "config.h"

#include "analysis/causes/choose-span.h"
#include "cli/runner.h"
#include "reading.h"
#include "render/charts/chart.h"
#include "render/export/callouts.h"
#include "synthetic-log.h"
#include "threads/script.h"

#define assert_near(value, expected, tolerance)                                                    \
  g_assert_cmpfloat_with_epsilon (value, expected, (tolerance) * (expected))

/* Thread 2 serves a request from 100 to 900 ns. It waits for thread 1, which holds a lock. */
#define REQUEST_SCRIPT                                                                             \
  "0 0 create 1; 0 0 label 1 holder; 0 1 create 2; 0 1 label 2 server; 0 0 run 1; 0 1 run 2;"      \
  "100 1 say START 5 request; 200 1 stop 2 7; 600 0 wake 2 1; 600 1 wake 2 1; 650 1 run 2;"        \
  "900 1 say STOP 5 request; 1000 1 stop 2 5; 1000 0 stop 1 5"

static HecLog *
load_synthetic (guint n_rounds)
{
  g_autofree char *path = test_temp_path ("synthetic.eventlog");

  synthetic_log_write (path, 2, n_rounds, "worker");
  return test_load (path);
}

/* Reads such as "1.25 ms", without the product's help. */
static double
read_nanoseconds (const char *label)
{
  g_auto (GStrv) parts = g_strsplit (label, ",", -1);
  g_autofree char *text = g_strjoinv ("", parts);
  char *unit;
  double number = g_ascii_strtod (text, &unit);

  return number * (g_str_has_suffix (unit, "ns")   ? 1
                   : g_str_has_suffix (unit, "µs") ? 1e3
                   : g_str_has_suffix (unit, "ms") ? 1e6
                                                   : 1e9);
}

static void
test_ruler (void)
{
  g_auto (Reading) reading = { 0 };

  reading_init (&reading, test_load_sample (), NULL);
  for (HecTime span = 600 * HEC_MS; span > 100; span /= 17)
    {
      guint n_labels = 0;

      hec_viewport_show (&reading.view, (HecRange){ 33 * HEC_MS, 33 * HEC_MS + span });

      g_autoptr (GArray) words = reading_list_words (&reading);
      for (guint i = 0; i < words->len; i++)
        {
          const Word *word = &g_array_index (words, Word, i);
          double along = (read_nanoseconds (word->text) - 33e6) / (double) span;

          /* A label at the very end is moved in, to fit. */
          if (word->y > 20 || word->x > READING_WIDTH - 60)
            continue;
          g_assert_cmpfloat_with_epsilon (word->x, reading.view.left + along * reading.view.width,
                                          2);
          n_labels++;
        }
      g_assert_cmpuint (n_labels, >=, 3);
    }
}

static void
test_pause (void)
{
  g_auto (Reading) reading = { 0 };

  reading_init (&reading, load_synthetic (3), NULL);
  hec_viewport_show (&reading.view, (HecRange){ 75 * HEC_US, 105 * HEC_US });
  reading_assert_tooltip (&reading, "pauses", 90 * HEC_US, "Sync: 5.00 µs");
  reading_assert_tooltip (&reading, "pauses", 90 * HEC_US, "GC time: 15.0 µs");
  reading_assert_shows (&reading, "pauses", "sync · 5.00 µs");
  reading_assert_shows (&reading, "pauses", "gen 0 · 15.0 µs · 1.00 kB copied");
  assert_near (reading_measure (&reading, "pauses", reading.theme.pause).area, 15e-6, 0.01);
  assert_near (reading_measure (&reading, "pauses", reading.theme.sync).area, 5e-6, 0.01);
}

/* The runtime timed its generations at 0.205 s and 0.196 s. The marks of short pauses add a little.
 */
static void
test_pauses_fill_their_share (void)
{
  g_auto (Reading) reading = { 0 };

  reading_init (&reading, test_load_reference ("ghc-9.0/gc-heavy.eventlog"), NULL);
  assert_near (reading_measure (&reading, "pauses", reading.theme.pause).area, 0.205, 0.05);
  assert_near (reading_measure (&reading, "pauses", reading.theme.major_pause).area, 0.196, 0.05);
}

static void
test_steady_allocation (void)
{
  g_autofree char *path = test_temp_path ("steady.eventlog");
  HecscopeWriter *writer = script_open (path, 1);
  HecscopeCap *cap = hecscope_writer_get_cap (writer, 0);
  g_auto (Reading) reading = { 0 };

  hecscope_thread_run (cap, 1);
  for (guint64 ms = 0; ms <= 100; ms++)
    {
      hecscope_writer_set_time (writer, ms * HEC_MS);
      hecscope_heap_allocated (cap, ms * 370000);
      hecscope_heap_size (cap, 8000000);
      hecscope_heap_live (cap, 3000000);
    }
  hecscope_thread_stop (cap, 1, HECSCOPE_STOP_FINISHED);
  g_assert_no_errno (-hecscope_writer_close (writer));

  reading_init (&reading, test_load (path), NULL);
  hec_viewport_show (&reading.view, (HecRange){ 10 * HEC_MS, 90 * HEC_MS });
  reading_assert_tooltip (&reading, "allocation", 50 * HEC_MS, "Allocation: 370 MB/s");
  reading_assert_shows (&reading, "allocation", "400 MB/s");
  reading_assert_tooltip (&reading, "heap", 50 * HEC_MS, "Heap size: 8.00 MB");
  reading_assert_tooltip (&reading, "heap", 50 * HEC_MS, "Live data: 3.00 MB");
  reading_assert_shows (&reading, "heap", "8.00 MB");
}

/* These figures are the runtime's own. */
static void
test_same_in_every_output (void)
{
  g_auto (Reading) reading = { 0 };

  cli_copy_reference ("ghc-9.0/gc-heavy.eventlog", "log");
  reading_init (&reading, test_load_reference ("ghc-9.0/gc-heavy.eventlog"), NULL);

  g_autoptr (JsonNode) json = cli_json ("cli summary --json log");
  g_autofree char *text = cli_output ("cli summary log | tr -s ' '");

  g_assert_cmpint (cli_json_int (json, "heap.max_live_bytes"), ==, 39707384);
  cli_assert_contains (text, "Maximum live 39.7 MB");
  cli_assert_contains (text, "Maximum slop 179 kB");
  assert_near (reading_measure (&reading, "heap", reading.theme.heap_live).peak, 39707384, 1e-6);

  g_assert_cmpint (cli_json_int (json, "heap.allocated_bytes"), ==, 329985384);
  cli_assert_contains (text, "Allocated 330 MB");
  assert_near (reading_measure (&reading, "allocation", reading.theme.allocation).area, 329985384,
               0.002);
}

static void
test_sparks (void)
{
  static const struct
  {
    const char *lane;
    HecSparkCounter counter;
    double count;
    const char *key;
  } expected[] = {
    { "spark-creation", HEC_SPARKS_CREATED, 80000 - 6220, "Created: 73,780" },
    { "spark-creation", HEC_SPARKS_OVERFLOWED, 6220, "Overflowed: 6,220" },
    { "spark-conversion", HEC_SPARKS_CONVERTED, 48969, "Converted: 48,969" },
    { "spark-conversion", HEC_SPARKS_FIZZLED, 1083, "Fizzled: 1,083" },
    { "spark-conversion", HEC_SPARKS_GCD, 15536, "GC’d: 15,536" },
  };
  g_auto (Reading) reading = { 0 };

  reading_init (&reading, test_load_reference ("ghc-9.0/sparks-fine.eventlog"), NULL);
  reading_assert_shows (&reading, "spark-creation", "Spark creation");
  reading_assert_shows (&reading, "spark-conversion", "Spark outcomes");
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      HecColor color = reading.theme.sparks[expected[i].counter];

      reading_assert_shows (&reading, expected[i].lane, expected[i].key);
      assert_near (reading_measure (&reading, expected[i].lane, color).area, expected[i].count,
                   0.002);
    }
}

/* The runtime reads its counters only now and then, which a lane and a table must treat alike. */
static void
test_lane_agrees_with_table (void)
{
  g_auto (Reading) reading = { 0 };

  cli_copy_reference ("ghc-9.0/sparks-fine.eventlog", "log");
  reading_init (&reading, test_load_reference ("ghc-9.0/sparks-fine.eventlog"), NULL);
  hec_viewport_show (&reading.view, (HecRange){ 50 * HEC_MS, 100 * HEC_MS });

  g_autoptr (JsonNode) json = cli_json ("cli summary --json --from 50ms --to 100ms log");

  assert_near (
      reading_measure (&reading, "spark-conversion", reading.theme.sparks[HEC_SPARKS_CONVERTED])
          .area,
      (double) cli_json_int (json, "sparks.converted"), 0.005);
  assert_near (reading_measure (&reading, "allocation", reading.theme.allocation).area,
               (double) cli_json_int (json, "heap.allocated_bytes"), 0.005);
}

static void
test_span (void)
{
  g_auto (Reading) reading = { 0 };

  reading_init (&reading, script_load (REQUEST_SCRIPT), NULL);
  reading_assert_shows (&reading, "spans:request", "request 5 · 800 ns");
  reading_assert_tooltip (&reading, "spans", 500, "Running: 350 ns");
  reading_assert_tooltip (&reading, "spans", 500, "Blocked: 400 ns");
  reading_assert_tooltip (&reading, "spans", 500, "Runnable: 50 ns");
  reading_assert_tooltip (&reading, "spans", 500, "Thread: server");
}

static void
test_spans_left_out (void)
{
  g_autoptr (GString) steps = g_string_new ("1 0 run 1");
  g_auto (Reading) reading = { 0 };

  for (guint i = 0; i < 22; i++)
    g_string_append_printf (steps, ";%u 0 say %s %u x", 10 + i, i < 11 ? "START" : "STOP", i % 11);
  reading_init (&reading, script_load (steps->str), NULL);
  reading_assert_shows (&reading, "spans:x", "3 shorter spans of the run are left out");
}

static void
test_capabilities (void)
{
  g_auto (Reading) reading = { 0 };

  reading_init (&reading, script_load (REQUEST_SCRIPT), NULL);
  reading_assert_tooltip (&reading, "activity", 400, "Running: 50.0%");
  reading_assert_tooltip (&reading, "activity", 800, "Running: 100.0%");
  reading_assert_tooltip (&reading, "capabilities", 400, "Cap 0: holder (1)");
  reading_assert_shows (&reading, "activity", "2");
  reading_assert_shows (&reading, "capabilities", "server");
  assert_near (reading_measure (&reading, "activity", reading.theme.states[HEC_STATE_RUNNING]).area,
               1550e-9, 1e-4);
}

static void
test_narrow_bar_has_number (void)
{
  g_auto (Reading) reading = { 0 };

  reading_init (&reading,
                script_load ("0 0 label 7 worker; 500 0 run 7; 515 0 stop 7 5; 1000 0 mark end"),
                NULL);
  reading_assert_shows (&reading, "capabilities", "7");
}

static void
test_thread_rows (void)
{
  g_auto (Reading) reading = { 0 };

  reading_init (&reading, script_load (REQUEST_SCRIPT),
                &(HecLaneWishes){ .thread_rows = HEC_ROWS_THREADS });
  reading_assert_shows (&reading, "thread-rows", "holder (1)");
  reading_assert_shows (&reading, "thread-rows", "server (2)");
  reading_assert_tooltip (&reading, "thread-rows", 400, "Running: 100.0%");
  assert_near (reading_measure (&reading, "thread-rows", reading.theme.blocked).area, 400e-9, 1e-4);
  assert_near (reading_measure (&reading, "thread-rows", reading.theme.runnable).area, 50e-9, 1e-4);
}

static void
test_label_rows (void)
{
  g_auto (Reading) reading = { 0 };

  reading_init (&reading, load_synthetic (3), &(HecLaneWishes){ .thread_rows = HEC_ROWS_LABELS });
  reading_assert_shows (&reading, "thread-rows", "2 × worker");
  reading_assert_tooltip (&reading, "thread-rows", 110 * HEC_US, "Running: 2");
}

static void
test_highlight (void)
{
  g_auto (Reading) reading = { 0 };

  reading_init (&reading, script_load (REQUEST_SCRIPT),
                &(HecLaneWishes){ .highlighted_part = "blocked" });
  assert_near (reading_measure (&reading, "highlight", reading.theme.blocked).area, 400e-9, 1e-4);
  reading_assert_tooltip (&reading, "highlight", 400, "Blocked: 50.0%");
}

/* The program noted that request 152 waited 112.47 ms for reload 151. */
static void
test_path (void)
{
  HecLog *log = test_load_reference ("diagnosis/slow-lock-sleep.eventlog");
  g_autoptr (HecSpans) spans = hec_spans_new (log, NULL, NULL);
  g_auto (Reading) reading = { 0 };
  HecLaneWishes wishes = { 0 };

  g_assert_true (hec_choose_span (spans, "GET /item", 152, log->range, &wishes.selected, NULL));
  reading_init (&reading, log, &wishes);
  hec_viewport_frame (&reading.view, wishes.selected.range);

  g_assert_cmpint (hec_timeline_find_group (reading.timeline, "path"), ==,
                   hec_timeline_find_group (reading.timeline, "spans:GET /item") + 1);
  reading_assert_tooltip (&reading, "path", wishes.selected.range.from + 50 * HEC_MS,
                          "GET /reload 151: asleep");
  assert_near (reading_measure (&reading, "path", reading.theme.waiting).area, 0.11247, 0.02);
}

static void
test_path_labels_and_callout (void)
{
  HecLaneWishes wishes = { .selected = { { 100, 900 }, HEC_NONE, 2, HEC_PLACE_SPAN, 0 } };
  g_auto (Reading) reading = { 0 };

  reading_init (&reading, script_load (REQUEST_SCRIPT), &wishes);
  reading_assert_shows (&reading, "path", "holder: running · 400 ns");
  reading_assert_shows (&reading, "path", "runnable 50 ns");

  g_autoptr (HecAnswers) answers = hec_answers_new (reading.log);
  HecPlace range = { { 200, 600 }, HEC_NONE, HEC_NONE };
  g_autoptr (GArray) of_span =
      hec_callouts_new (answers, &wishes.selected, (HecRange){ 0 }, NULL, NULL);
  g_autoptr (GArray) of_range = hec_callouts_new (answers, &range, (HecRange){ 0 }, NULL, NULL);

  g_assert_cmpstr (g_array_index (of_span, HecCallout, 0).title, ==, "“request” 5");
  cli_assert_contains (g_array_index (of_span, HecCallout, 0).text, "400 ns");
  cli_assert_contains (g_array_index (of_span, HecCallout, 0).text, "“holder”");
  g_assert_cmpstr (g_array_index (of_range, HecCallout, 0).text, ==,
                   "Running: 50.0% · Blocked: 50.0%");
}

/* Every bar has its count, and the tallest too. */
static void
test_histogram (void)
{
  static const HecTime values[] = { 1100, 1200, 1300, 1400, 1500, 3000, 3100, 70000 };
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 400, 200);
  cairo_t *cr = cairo_create (image);
  g_autoptr (GArray) words = reading_listen (cr);
  g_autoptr (GString) counts = g_string_new (NULL);
  HecDistribution distribution;
  HecTheme theme;

  hec_theme_init (&theme, HEC_THEME_LIGHT);
  hec_distribution_init (&distribution, values, G_N_ELEMENTS (values));

  g_autoptr (HecChart) chart =
      hec_histogram_new ("Pauses", &distribution, HEC_HISTOGRAM_OF_PAUSES, "");
  g_autoptr (HecCanvas) canvas = hec_canvas_new (&theme);

  hec_canvas_begin (canvas, cr, 1);
  hec_chart_draw (chart, canvas, (HecRect){ 0, 0, 400, 200 });
  hec_canvas_end (canvas);
  for (guint i = 0; i < words->len; i++)
    if (g_ascii_string_to_unsigned (g_array_index (words, Word, i).text, 10, 0, 100, NULL, NULL))
      g_string_append_printf (counts, "%s ", g_array_index (words, Word, i).text);
  g_assert_cmpstr (counts->str, ==, "5 2 1 ");
  cairo_destroy (cr);
  cairo_surface_destroy (image);
}

/* Two calls compute in C for 1.66 s. */
static void
test_foreign_calls (void)
{
  g_auto (Reading) reading = { 0 };

  reading_init (&reading, test_load_reference ("faults/foreign-busy.eventlog"), NULL);
  assert_near (reading_measure (&reading, "activity", reading.theme.foreign).area, 1.66, 0.01);
  assert_near (reading_measure (&reading, "capabilities", reading.theme.foreign).area, 1.66, 0.01);
  reading_assert_tooltip (&reading, "activity", HEC_SECOND, "In C: 50.0%");
}

/* There is a gap of 9,108,634 ns between two blocks of the one capability that is busy. */
static void
test_flush (void)
{
  g_auto (Reading) reading = { 0 };

  reading_init (&reading, test_load_reference ("faults/flush-time.eventlog"), NULL);
  assert_near (reading_measure (&reading, "capabilities", reading.theme.flush).area, 9108634e-9,
               0.01);

  hec_viewport_show (&reading.view, (HecRange){ 149 * HEC_MS, 157 * HEC_MS });
  assert_near (reading_measure (&reading, "activity", reading.theme.flush).area, 0.008, 0.001);
  g_assert_cmpfloat (
      reading_measure (&reading, "activity", reading.theme.states[HEC_STATE_RUNNING]).peak, <,
      1e-3);
}

/* The program calls leafA under main and outer, and after the marker "beta" it calls leafB. */
static void
test_stacks (void)
{
  g_auto (Reading) reading = { 0 };

  reading_init (&reading, test_load_reference ("ecosystem/stack-profiler-0.4.eventlog"), NULL);
  reading_assert_shows (&reading, "stacks", "outer");
  reading_assert_shows (&reading, "stacks", "leafA");
  reading_assert_tooltip (&reading, "stacks", 250 * HEC_MS, "▸ main");
  reading_assert_tooltip (&reading, "stacks", 250 * HEC_MS, "leafA");
  reading_assert_tooltip (&reading, "stacks", 380 * HEC_MS, "leafB");
}

/* Each stack has hundreds of frames, of which a lane has rows for only a few. */
static void
test_deep_stacks (void)
{
  g_auto (Reading) reading = { 0 };

  reading_init (&reading, test_load_reference ("faults/deep-stack-9.10.eventlog"), NULL);
  g_array_unref (reading_list_words (&reading));
  g_assert_cmpuint (hec_timeline_find_lane (reading.timeline, "stacks")->n_rows, ==, 8);
}

/* The program has at most three requests in flight, and counts twelve in all. */
static void
test_metrics (void)
{
  g_auto (Reading) reading = { 0 };

  reading_init (&reading, test_load_reference ("ecosystem/opentelemetry.eventlog"), NULL);
  reading_assert_shows (&reading, "counters:in flight", "3");
  reading_assert_tooltip (&reading, "counters", 60 * HEC_MS, "in flight: 1");
  reading_assert_tooltip (&reading, "counters", 99 * HEC_MS, "in flight: 0");

  hec_timeline_fold_group (reading.timeline, "counters:in flight", TRUE);
  hec_timeline_fold_group (reading.timeline, "counters:reply bytes", TRUE);
  assert_near (reading_measure (&reading, "counters", READING_ANY_COLOR).area, 12, 0.001);
}

static void
test_heap_profile (void)
{
  g_auto (Reading) pinned = { 0 };
  g_auto (Reading) thunks = { 0 };

  /* Its censuses find under 6 MB. */
  reading_init (&pinned, test_load_reference ("diagnosis/pinned.eventlog"), NULL);
  reading_assert_shows (&pinned, "heap-profile", "Live, but not in the census");
  g_assert_cmpfloat_with_epsilon (
      reading_measure (&pinned, "heap-profile", pinned.theme.heap_live).peak,
      reading_measure (&pinned, "heap", pinned.theme.heap_live).peak, 6e6);

  reading_init (&thunks, test_load_reference ("diagnosis/leak-hi.eventlog"), NULL);
  reading_assert_shows (&thunks, "heap-profile", "Thunks");
  g_assert_cmpfloat (reading_measure (&thunks, "heap-profile", thunks.theme.heap_live).peak, ==, 0);
}

static void
test_lost_censuses (void)
{
  g_auto (Reading) reading = { 0 };

  reading_init (&reading, test_load_reference ("faults/torn-plateau.eventlog"), NULL);
  reading_assert_shows (&reading, "heap-profile", "Not recorded");
  reading_assert_tooltip (&reading, "heap-profile", 2450 * HEC_MS, "The censuses here are lost");
}

static gint
compare_colors (gconstpointer a, gconstpointer b)
{
  return (gint) * (const HecColor *) a - (gint) * (const HecColor *) b;
}

static void
test_a_color_means_one_thing (void)
{
  for (HecThemeKind kind = 0; kind < HEC_THEME_PRINT; kind++)
    {
      g_autoptr (GArray) colors = g_array_new (FALSE, FALSE, sizeof (HecColor));
      HecTheme theme;

      hec_theme_init (&theme, kind);

      const HecColor single[] = { theme.accent,      theme.foreign,   theme.flush,
                                  theme.runnable,    theme.blocked,   theme.waiting,
                                  theme.pause,       theme.sync,      theme.heap_size,
                                  theme.major_pause, theme.heap_live, theme.allocation };

      g_array_append_vals (colors, single, G_N_ELEMENTS (single));
      g_array_append_vals (colors, theme.states, HEC_STATE_IDLE + 1);
      g_array_append_vals (colors, theme.nonmoving, G_N_ELEMENTS (theme.nonmoving));
      g_array_append_vals (colors, theme.sparks, HEC_N_SPARK_COUNTERS);
      g_array_append_vals (colors, theme.categories, HEC_N_CATEGORY_COLORS);
      g_array_append_vals (colors, theme.bands, HEC_N_CATEGORY_COLORS);
      g_array_sort (colors, compare_colors);
      for (guint i = 1; i < colors->len; i++)
        g_assert_cmphex (g_array_index (colors, HecColor, i - 1), !=,
                         g_array_index (colors, HecColor, i));
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/values/ruler", test_ruler);
  g_test_add_func ("/values/pause", test_pause);
  g_test_add_func ("/values/pauses-fill-their-share", test_pauses_fill_their_share);
  g_test_add_func ("/values/steady-allocation", test_steady_allocation);
  g_test_add_func ("/values/same-in-every-output", test_same_in_every_output);
  g_test_add_func ("/values/sparks", test_sparks);
  g_test_add_func ("/values/lane-agrees-with-table", test_lane_agrees_with_table);
  g_test_add_func ("/values/span", test_span);
  g_test_add_func ("/values/spans-left-out", test_spans_left_out);
  g_test_add_func ("/values/capabilities", test_capabilities);
  g_test_add_func ("/values/narrow-bar-has-number", test_narrow_bar_has_number);
  g_test_add_func ("/values/thread-rows", test_thread_rows);
  g_test_add_func ("/values/label-rows", test_label_rows);
  g_test_add_func ("/values/highlight", test_highlight);
  g_test_add_func ("/values/path", test_path);
  g_test_add_func ("/values/path-labels-and-callout", test_path_labels_and_callout);
  g_test_add_func ("/values/histogram", test_histogram);
  g_test_add_func ("/values/foreign-calls", test_foreign_calls);
  g_test_add_func ("/values/flush", test_flush);
  g_test_add_func ("/values/stacks", test_stacks);
  g_test_add_func ("/values/deep-stacks", test_deep_stacks);
  g_test_add_func ("/values/metrics", test_metrics);
  g_test_add_func ("/values/heap-profile", test_heap_profile);
  g_test_add_func ("/values/lost-censuses", test_lost_censuses);
  g_test_add_func ("/values/a-color-means-one-thing", test_a_color_means_one_thing);
  return g_test_run ();
}
