/* The summary, and the top of every report in the list. */
#include "config.h"

#include "page/sections.h"

#include "analysis/summary/capabilities.h"
#include "analysis/summary/info.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

#define N_ROWS 20
#define N_SERIES_ROWS 64
#define MAX_FACT_CHARACTERS 1000

static void
add_facts (HecHtml *html, const GArray *facts)
{
  const char *section = NULL;

  hec_html_add (html, "<div class=\"facts\">\n");
  for (guint i = 0; i < facts->len; i++)
    {
      const HecFact *fact = &g_array_index (facts, HecFact, i);

      if (fact->in_losses)
        continue;
      if (fact->section != section && section != NULL)
        hec_html_add (html, "</dl></div>\n");
      if (fact->section != section)
        hec_html_add (html, "<div><h3>%s</h3><dl>\n", section = fact->section);

      g_autoptr (GString) value = g_string_new (fact->value);
      hec_shorten (value, 0, MAX_FACT_CHARACTERS);
      hec_html_add (html, "<div><dt title=\"%s\">%s</dt><dd>%s</dd></div>\n",
                    fact->help != NULL ? fact->help : "", fact->name, value->str);
    }
  hec_html_add (html, section != NULL ? "</dl></div></div>\n" : "</div>\n");
}

void
hec_page_add_summary (HecPageRun *self)
{
  HecLog *log = hec_request_get_log (&self->request);

  if (log->capabilities->len == 0)
    return;

  g_autoptr (HecSummary) summary = hec_summary_new (log, self->request.range);
  g_autoptr (GArray) facts = hec_summary_facts (summary, log);
  g_autoptr (HecTable) capabilities = hec_capabilities_table_new (log, summary);

  hec_html_begin_section (self->html, "summary", _ ("Summary"));
  add_facts (self->html, facts);
  if (hec_table_get_n_rows (capabilities) > 0)
    hec_html_add_table (self->html, capabilities, N_SERIES_ROWS, HEC_NONE);
}

void
hec_page_add_info (HecPageRun *self)
{
  g_autoptr (GArray) facts = hec_info_facts (hec_request_get_log (&self->request));

  hec_html_begin_section (self->html, "info", _ ("Info"));
  add_facts (self->html, facts);
}

/* @view is the index of an option, or HEC_NONE for the report's usual table. @has_section says
 * whether an earlier view began the report's section. */
static gboolean
add_view (
    HecPageRun *self, const HecReport *report, gint view, gboolean *has_section, GError **error)
{
  const HecLog *log = hec_request_get_log (&self->request);
  const char *title = view != HEC_NONE ? report->options[view].title : report->usual_view;
  HecRequest request = self->request;
  g_autoptr (GError) failure = NULL;

  if (view != HEC_NONE)
    request.values[view].given = TRUE;

  g_autoptr (HecResult) result = hec_report_run (report, &request, &failure);
  if (result != NULL && (result->not_recorded != NULL || hec_table_get_n_rows (result->table) == 0))
    return TRUE;

  if (!*has_section)
    hec_html_begin_section (self->html, report->name, hec_word (log, report->title));
  *has_section = TRUE;
  if (result == NULL)
    return hec_page_excuse (self->html, failure, error);

  g_autoptr (HecTable) table = hec_wording_apply_to_table (hec_log_wording (log), result->table);
  if (title != NULL)
    hec_html_add (self->html, "<h3>%s</h3>\n", hec_word (log, title));
  hec_html_add_paragraph (self->html, "dim", result->caption);
  if (report == &hec_report_costs)
    hec_page_add_flame (self->html, result->data);
  hec_html_add_table (self->html, table, result->is_series ? N_SERIES_ROWS : N_ROWS,
                      self->timeline);
  return TRUE;
}

static gboolean
is_offered (const HecReportOption *option, const HecLog *log)
{
  return option->type == HEC_REPORT_OPTION_VIEW && option->title != NULL &&
         (option->applies == NULL || option->applies (log));
}

gboolean
hec_page_add_reports (HecPageRun *self, GError **error)
{
  const HecLog *log = hec_request_get_log (&self->request);

  for (const HecReport *const *next = hec_report_list (); *next != NULL; next++)
    {
      const HecReport *report = *next;
      gboolean has_section = FALSE;

      if (report == &hec_report_findings || report == &hec_report_losses ||
          (report->flags & HEC_REPORT_ON_DEMAND) || !hec_report_applies_to (report, log))
        continue;

      for (gint view = HEC_NONE; view < (gint) report->n_options; view++)
        if ((view == HEC_NONE || is_offered (&report->options[view], log)) &&
            !add_view (self, report, view, &has_section, error))
          return FALSE;
    }
  return TRUE;
}
