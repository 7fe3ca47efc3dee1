/* Explains spans from all over a log whose answers are cached, as clicks in the window would, and
 * prints the seconds that the slowest took. Usage: explain-bench LOG */
#include "config.h"

#include "answers/answers.h"
#include "load/load.h"

#define N_SAMPLES 21

static gboolean
measure (const char *path, gint64 *worst_us, GError **error)
{
  g_autoptr (HecLog) log = hec_log_load (path, NULL, error);
  if (log == NULL)
    return FALSE;

  g_autoptr (HecAnswers) answers = hec_answers_new (log);
  const HecSpans *spans = hec_answers_get (answers, &hec_spans_answer, NULL, error);
  if (spans == NULL || hec_answers_get (answers, &hec_threads_answer, NULL, error) == NULL)
    return FALSE;

  gsize n_spans = hec_spans_get_count (spans);
  for (gsize i = 0; i < MIN (N_SAMPLES, n_spans); i++)
    {
      HecPlace place = { .kind = HEC_PLACE_SPAN, .index = n_spans * (2 * i + 1) / (2 * N_SAMPLES) };
      gint64 start = g_get_monotonic_time ();
      g_autoptr (HecPath) found = hec_answers_explain (answers, &place, NULL, error);
      gint64 taken = g_get_monotonic_time () - start;

      if (found == NULL)
        return FALSE;
      *worst_us = MAX (*worst_us, taken);
    }
  return TRUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  gint64 worst_us = 0;

  if (argc != 2 || !measure (argv[1], &worst_us, &error))
    {
      g_printerr ("%s\n", error != NULL ? error->message : "Usage: explain-bench LOG");
      return 1;
    }
  g_print ("%f\n", (double) worst_us / G_USEC_PER_SEC);
  return 0;
}
