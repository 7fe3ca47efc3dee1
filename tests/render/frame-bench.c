/* Prints what a frame costs, over a sweep of zooms and positions.
 *
 *   frame-bench LOG
 *   frame-bench LOG CAPABILITIES ROUNDS    first writes a synthetic LOG, which must not exist
 *
 * Times are by the wall clock, since a frame may use several threads. On a busy machine, set
 * FRAME_BENCH_CPU for their CPU time. */
#include "load/load.h"
#include "render/lanes/lane-list.h"
#include "synthetic-log.h"

#include <stdlib.h>
#include <time.h>

#define WIDTH 1920
#define HEIGHT 800
#define POSITIONS 5

static double
milliseconds (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* Each position is new to the timeline, and the median leaves out a frame that was disturbed. */
static double
time_zoom (HecTimeline *timeline, cairo_t *cr, HecViewport view, clockid_t clock)
{
  double times[POSITIONS];

  for (int i = 0; i < POSITIONS; i++)
    {
      hec_viewport_center (&view, view.bounds.from +
                                      hec_range_length (view.bounds) / (POSITIONS + 1) * (i + 1));
      times[i] = -milliseconds (clock);
      hec_timeline_draw (timeline, cr, &view, 1);
      times[i] += milliseconds (clock);
    }
  qsort (times, POSITIONS, sizeof *times, compare_doubles);
  return times[POSITIONS / 2];
}

static void
sweep (HecLog *log, clockid_t clock)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (surface);
  HecViewport view;
  HecTheme theme;
  HecTime worst_span = 0;
  double worst = 0;

  hec_theme_init (&theme, HEC_THEME_LIGHT);
  g_autoptr (HecTimeline) timeline = hec_timeline_new (log, &theme);
  g_autoptr (HecAnswers) answers = hec_answers_new (log);

  hec_timeline_add_all_lanes (timeline, answers, NULL, NULL, NULL);
  hec_viewport_init (&view, log->range, WIDTH);
  hec_timeline_layout (timeline, WIDTH, HEIGHT, &view);

  for (HecTime previous = 0; view.span != previous; hec_viewport_zoom (&view, 2, WIDTH / 2.0))
    {
      double time = time_zoom (timeline, cr, view, clock);

      g_print ("%15" G_GINT64_FORMAT " ns %7.2f ms\n", view.span, time);
      if (time > worst)
        {
          worst = time;
          worst_span = view.span;
        }
      previous = view.span;
    }
  g_print ("worst frame: %.2f ms, at a span of %" G_GINT64_FORMAT " ns\n", worst, worst_span);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  if (argc == 4 && !g_file_test (argv[1], G_FILE_TEST_EXISTS))
    synthetic_log_write (argv[1], g_ascii_strtoull (argv[2], NULL, 10),
                         g_ascii_strtoull (argv[3], NULL, 10), "worker");
  else if (argc != 2)
    {
      g_printerr ("Usage: frame-bench LOG\n       frame-bench NEW-LOG CAPABILITIES ROUNDS\n");
      return 2;
    }

  g_autoptr (HecLog) log = hec_log_load (argv[1], NULL, &error);
  if (log == NULL)
    {
      g_printerr ("%s\n", error->message);
      return 1;
    }
  sweep (log, g_getenv ("FRAME_BENCH_CPU") != NULL ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC);
  return 0;
}
