#include "config.h"

#include "fuzz/exercise.h"

#include "cli/cli.h"
#include "eventlog/merge.h"
#include "load/load.h"
#include "render/lanes/lanes.h"
#include "render/lanes/span-lane.h"
#include "render/lanes/thread-lane.h"
#include "render/timeline/overview.h"

#define WIDTH 400
#define HEIGHT 400
#define N_PROBES 20

/* One changed byte can name thousands, and they would take most of a fuzzer's time. */
#define MAX_CAPABILITIES 64

/* A fuzzer gets further by trying a share of the commands on each input, chosen by its size. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define N_SHARES 7
#else
#define N_SHARES 1
#endif

static const HecCommand *const commands[] = {
#define HEC_COMMAND(id) &hec_command_##id,
#include "cli/commands.def"
#undef HEC_COMMAND
};

/* Every command is run with the log alone, and then with each of its rows here, in which @ stands
 * for the log's path. */
static const char *const variants[] = {
  "summary --json",
  "pauses --histogram",
  "sparks --histogram",
  "threads --json --from 1us --to 2ms",
  "threads --by-label",
  "spans --csv",
  "check --max-pause 1ms --max-gc 5 --max-live 1MB --min-utilisation 50",
  "convert -o @.json",
  "convert -o @.eventlog",
  "costs --folded",
  "cut -o @.eventlog --from 2us --to 3ms",
  "export -o @.png --width 320 --spans --thread 1",
  "heap --counters",
  "heap --json --from 1us --to 2ms",
  "nonmoving --phases",
  "merge /dev/null",
  "profile sparks",
  "profile threads",
  "show --json",
  "show --grep a.c --thread 1",
  "show caps",
  "show threads",
  "simulate threads",
};

static void
run_command (const HecCommand *command, const char *arguments, const char *path)
{
  g_autoptr (GString) line = g_string_new (arguments);
  g_autoptr (HecSink) out = hec_sink_open ("/dev/null", NULL, NULL);
  HecCli cli = { .command = command, .out = out };
  g_autoptr (GError) error = NULL;
  g_autofree char *output = NULL;

  g_string_append (line, " @");
  g_string_replace (line, "@", path, 0);
  cli.argv = g_strsplit (line->str, " ", -1);
  output = g_strcmp0 (cli.argv[1], "-o") == 0 ? g_strdup (cli.argv[2]) : NULL;

  g_assert_true (command->run (&cli, &error) == (error == NULL));
  if (output != NULL)
    unlink (output);
  g_strfreev (cli.argv);
  g_strfreev (cli.operands);
}

static void
run_commands (const char *path, gsize share)
{
  for (gsize i = share; i < G_N_ELEMENTS (commands); i += N_SHARES)
    {
      g_autofree char *prefix = g_strconcat (commands[i]->name, " ", NULL);

      run_command (commands[i], commands[i]->name, path);
      for (gsize v = 0; v < G_N_ELEMENTS (variants); v++)
        if (g_str_has_prefix (variants[v], prefix))
          run_command (commands[i], variants[v], path);
    }
}

static void
check_index (const HecLog *log)
{
  g_autoptr (HecMerge) merge = hec_merge_new (log->reader, NULL, NULL);
  guint64 n_events = 0;

  while (hec_merge_next (merge) != NULL)
    n_events++;
  g_assert_cmpuint (n_events, ==, log->n_events);

  for (guint id = 0; id < log->capabilities->len; id++)
    {
      HecStateTimes totals;
      HecTime sum = 0;

      hec_track_totals (hec_log_capability (log, id)->track, log->range, &totals);
      for (int state = 0; state < HEC_N_STATES; state++)
        {
          g_assert_cmpint (totals.time[state], >=, 0);
          sum += totals.time[state];
        }
      g_assert_cmpint (sum, ==, hec_range_length (log->range));
    }
}

static void
add_lanes (HecTimeline *timeline, HecLog *log)
{
  g_autoptr (HecSpans) spans = hec_spans_new (log, NULL, NULL);
  g_autoptr (HecSpanLayout) layout = hec_span_layout_new (spans);
  g_autoptr (HecThreads) threads = hec_threads_new (log, log->range, NULL, NULL);
  g_autoptr (HecThreadHistory) history = hec_thread_history_new (threads, 2, NULL, NULL);
  g_autoptr (HecAnnotations) annotations = hec_annotations_new (log, NULL, NULL);
  g_autoptr (GPtrArray) pinned = g_ptr_array_new ();

  g_ptr_array_add (pinned, history);
  hec_timeline_set_annotations (timeline, annotations);
  hec_timeline_set_spans (timeline, layout);
  hec_timeline_set_pinned (timeline, pinned);
}

static void
draw_frame (HecLog *log)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (surface);
  g_autoptr (HecTimeline) timeline = NULL;
  HecViewport view;
  HecTheme theme;

  hec_theme_init (&theme, HEC_THEME_LIGHT);
  timeline = hec_timeline_new (log, &theme);
  add_lanes (timeline, log);
  hec_viewport_init (&view, log->range, WIDTH);
  hec_timeline_layout (timeline, WIDTH, HEIGHT, &view);
  hec_overview_draw (timeline, cr, &view, 1);
  hec_timeline_draw (timeline, cr, &view, 1);
  for (int i = 0; i < N_PROBES; i++)
    {
      g_auto (HecHit) hit = { 0 };
      hec_timeline_hit (timeline, &view, WIDTH * 0.7, (double) i * HEIGHT / N_PROBES, &hit);
    }

  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

void
fuzz_exercise (const char *path)
{
  g_autoptr (HecLog) log = hec_log_load (path, NULL, NULL);

  if (log == NULL)
    return;
  check_index (log);
  if (log->capabilities->len > MAX_CAPABILITIES)
    return;
  draw_frame (log);
  run_commands (path, log->reader->source->size % N_SHARES);
}
