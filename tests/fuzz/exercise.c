#include "config.h"

#include "fuzz/exercise.h"

#include "cli/cli.h"
#include "eventlog/merge.h"
#include "load/load.h"
#include "render/lanes/lane-list.h"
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

/* These run their operand as a program, and do not read it as a log. */
static const char *const runners[] = { "record", "tune", NULL };

/* Every command is run with the log alone, and then with each of its rows here, in which @ stands
 * for the log's path. */
static const char *const variants[] = {
  "summary --json",
  "pauses --histogram",
  "sparks --histogram",
  "threads --json --from 1us --to 2ms",
  "threads --by-label",
  "spans --csv",
  "spans --json --overlapping --from 2us --to 2ms",
  "spans --by-module",
  "spans --by-tag k",
  "spans --histogram --label a",
  "explain --span a",
  "check --max-pause 1ms --max-gc 5 --max-live 1MB --min-utilisation 50",
  "convert -o @.json",
  "convert -o @.eventlog",
  "costs --folded",
  "costs --by allocation -o @.svg",
  "costs --by running --json",
  "cut -o @.eventlog --from 2us --to 3ms",
  "export -o @.png --width 320 --spans --thread 1",
  "heap --counters",
  "heap --by module",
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
  for (char **word = cli.argv; *word != NULL; word++)
    if (g_str_equal (*word, "-o"))
      output = g_strdup (word[1]);

  g_assert_true (command->run (&cli, &error) == (error == NULL));
  if (output != NULL)
    unlink (output);
  hec_cli_clear (&cli);
}

static void
run_commands (const char *path, gsize share)
{
  g_autoptr (GArray) commands = hec_cli_list_commands ();

  for (gsize i = share; i < commands->len; i += N_SHARES)
    {
      const HecCommand *command = &g_array_index (commands, HecCommand, i);
      g_autofree char *prefix = g_strconcat (command->name, " ", NULL);

      if (g_strv_contains (runners, command->name))
        continue;
      run_command (command, command->name, path);
      for (gsize v = 0; v < G_N_ELEMENTS (variants); v++)
        if (g_str_has_prefix (variants[v], prefix))
          run_command (command, variants[v], path);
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
  g_autoptr (HecAnswers) answers = hec_answers_new (log);
  g_autoptr (GArray) threads = g_array_new (FALSE, FALSE, sizeof (guint32));

  g_array_append_vals (threads, &(guint32){ 2 }, 1);
  hec_timeline_add_all_lanes (timeline, answers, &(HecLaneWishes){ .threads = threads }, NULL,
                              NULL);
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

void
fuzz_exercise_bytes (const char *prefix, const uint8_t *data, size_t size)
{
  g_autofree char *path = NULL;
  int fd = g_file_open_tmp ("fuzz-XXXXXX", &path, NULL);

  g_assert_cmpint (write (fd, prefix, strlen (prefix)), ==, (gssize) strlen (prefix));
  g_assert_cmpint (write (fd, data, size), ==, (gssize) size);
  close (fd);
  fuzz_exercise (path);
  unlink (path);
}
