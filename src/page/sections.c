#include "config.h"

#include "page/sections.h"

#include <glib/gi18n-lib.h>

HecPageRun
hec_page_run_make (
    HecHtml *html, HecAnswers *answers, HecRange range, guint number, HecMonitor *monitor)
{
  const HecLog *log = hec_answers_get_log (answers);
  HecRange clipped = hec_log_clip (log, range);
  gboolean has_timeline = hec_log_has_time_axis (log) && hec_range_length (clipped) > 0;

  return (HecPageRun){
    .html = html,
    .request = { .answers = answers, .range = clipped, .monitor = monitor },
    .timeline = has_timeline ? (gint) number : HEC_NONE,
    .foci = g_array_new (FALSE, FALSE, sizeof (HecRange)),
  };
}

void
hec_page_run_clear (HecPageRun *self)
{
  g_clear_pointer (&self->foci, g_array_unref);
}

gboolean
hec_page_excuse (HecHtml *html, const GError *failure, GError **error)
{
  if (!g_error_matches (failure, HEC_ERROR, HEC_ERROR_LIMIT))
    {
      g_propagate_error (error, g_error_copy (failure));
      return FALSE;
    }
  hec_html_add_paragraph (html, "problem", failure->message);
  return TRUE;
}

void
hec_page_add_problems (HecPageRun *self)
{
  const GArray *problems = hec_request_get_log (&self->request)->problems;

  for (guint i = 0; i < problems->len; i++)
    {
      g_autofree char *problem = hec_problem_describe (&g_array_index (problems, HecProblem, i));

      hec_html_add_paragraph (self->html, "problem", problem);
    }
}

const char *
hec_page_describe_anonymity (void)
{
  return _ ("Arguments, labels, messages and paths have been replaced with made-up words.");
}
