/* The page of one run. */
#include "config.h"

#include "page/page.h"

#include "load/load.h"
#include "page/sections.h"
#include "rewrite/anonymise.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

static void
add_remarks (HecPageRun *run, gboolean is_anonymised)
{
  const HecLog *log = hec_request_get_log (&run->request);

  if (hec_range_length (run->request.range) < hec_range_length (log->range))
    {
      g_autofree char *range = hec_range_describe (run->request.range);
      g_autofree char *remark = g_strdup_printf (_ ("This report covers only %s."), range);

      hec_html_add_paragraph (run->html, "remark", remark);
    }
  if (is_anonymised)
    hec_html_add_paragraph (run->html, "remark", hec_page_describe_anonymity ());
  hec_html_add_paragraph (run->html, "remark", hec_log_describe_format (log));
  hec_page_add_problems (run);
}

static gboolean
add_later_sections (HecPageRun *run, GError **error)
{
  HecHtml *html = run->html;

  /* The timeline's detail comes last, when every place that leads to it is known. */
  g_autoptr (HecPageTimeline) timeline = NULL;
  if (run->timeline != HEC_NONE)
    {
      if ((timeline = hec_page_timeline_new (run, error)) == NULL)
        return FALSE;
      hec_html_begin_section (html, "timeline", _ ("Timeline"));
      hec_page_timeline_add_lanes (timeline, hec_range_length (run->request.range));
    }

  hec_page_focus_on_pauses (run);
  if (!hec_page_add_paths (run, error))
    return FALSE;
  hec_page_add_summary (run);
  if (timeline != NULL)
    hec_page_timeline_add_heap (timeline);
  if (!hec_page_add_reports (run, error))
    return FALSE;
  hec_page_add_info (run);

  return timeline == NULL || hec_page_timeline_add_data (timeline, HEC_PAGE_BUDGET, error);
}

/* The answers keep what this works out. If it fails, their section says why. */
static gpointer
prepare_losses (gpointer request)
{
  g_autoptr (HecResult) result = hec_report_run (&hec_report_losses, request, NULL);

  return GINT_TO_POINTER (result != NULL);
}

/* The losses are worked out on the cores that the later sections leave idle. So they are written
 * after those, and then moved up. */
static gboolean
add_losses_and_later_sections (HecPageRun *run, GError **error)
{
  GString *body = run->html->body;
  HecRequest request = run->request;
  GThread *helper = g_thread_try_new ("losses", prepare_losses, &request, NULL);
  gsize place = body->len;
  gboolean ok = add_later_sections (run, error);
  gsize end = body->len;

  g_clear_pointer (&helper, g_thread_join);
  if (!ok || !hec_page_add_losses (run, 0, error))
    return FALSE;

  g_autofree char *losses = g_strdup (body->str + end);

  g_string_insert (g_string_truncate (body, end), (gssize) place, losses);
  return TRUE;
}

static gboolean
add_sections (HecPageRun *run, GError **error)
{
  hec_html_begin_section (run->html, "findings", _ (hec_report_findings.title));
  if (!hec_page_add_findings (run, error))
    return FALSE;
  if (!hec_report_applies_to (&hec_report_losses, hec_request_get_log (&run->request)))
    return add_later_sections (run, error);

  hec_html_begin_section (run->html, "losses", _ (hec_report_losses.title));
  return add_losses_and_later_sections (run, error);
}

static HecAnswers *
anonymise (const HecLog *log, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecPseudonyms) pseudonyms = hec_pseudonyms_new ();
  g_autoptr (HecLog) copy = hec_log_anonymise (log, pseudonyms, monitor, error);

  return copy != NULL ? hec_answers_new (copy) : NULL;
}

gboolean
hec_page_write (HecAnswers *answers,
                const HecPageOptions *options,
                const char *path,
                HecMonitor *monitor,
                GError **error)
{
  const HecLog *original = hec_answers_get_log (answers);
  g_autoptr (HecSink) sink = hec_sink_open (path, hec_log_inputs (original), error);

  if (sink == NULL)
    return FALSE;

  g_autoptr (HecAnswers) shown =
      options->anonymise ? anonymise (original, monitor, error) : hec_answers_ref (answers);
  if (shown == NULL)
    return FALSE;

  const HecLog *log = hec_answers_get_log (shown);
  g_autoptr (HecHtml) html = hec_html_new ();
  g_autofree char *description = hec_log_describe (log);
  g_auto (HecPageRun) run = hec_page_run_make (
      html, shown, options->range.to > 0 ? options->range : log->range, 0, monitor);

  add_remarks (&run, options->anonymise);
  return add_sections (&run, error) && hec_html_finish (html, log->name, description, sink, error);
}
