/* What is wrong with the run and why: the findings, the losses and the critical paths. */
#include "config.h"

#include "page/sections.h"

#include "analysis/causes/mention.h"
#include "analysis/gc/pauses.h"
#include "findings/findings.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

#define N_PAUSES 5
#define N_PATHS 5
#define N_CANDIDATES 200
#define N_SHARES 5

/* A step narrower than this part of its path is drawn together with those next to it. */
#define MIN_STEP 0.004

static void
add_place (HecPageRun *self, const HecPlace *place)
{
  if (self->timeline == HEC_NONE)
    return;

  g_autofree char *range = hec_range_describe (place->range);
  g_autofree char *text = g_strdup_printf (_ ("Show on the timeline: %s"), range);

  g_array_append_val (self->foci, place->range);
  hec_html_add (self->html, "<p class=\"place\">");
  hec_html_begin_link (self->html, self->timeline, place);
  hec_html_add (self->html, "%s</a></p>\n", text);
}

static void
add_finding (HecPageRun *self, const HecFinding *finding)
{
  HecHtml *html = self->html;

  hec_html_add (html, "<article class=\"finding\">\n<header><h3>%s</h3>", finding->title);
  if (finding->cause != HEC_CAUSE_UNKNOWN)
    hec_html_add (html, " <code>%s</code>", hec_cause_name (finding->cause));
  if (finding->lost != HEC_NONE)
    {
      g_autofree char *cost =
          g_strdup_printf (_ ("costs about %s"), hec_format_duration (finding->lost).text);

      hec_html_add (html, " <b>%s</b>", cost);
    }
  hec_html_add (html, "</header>\n");
  hec_html_add_paragraph (html, "evidence", finding->message);
  hec_html_add_paragraph (html, "advice", finding->advice);
  add_place (self, &finding->place);
  hec_html_add (html, "</article>\n");
}

gboolean
hec_page_add_findings (HecPageRun *self, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (HecDiagnosis) diagnosis = hec_diagnosis_new (
      self->request.answers, self->request.range, self->request.monitor, &failure);

  if (diagnosis == NULL)
    return hec_page_excuse (self->html, failure, error);

  for (guint i = 0; i < diagnosis->findings->len; i++)
    add_finding (self, &g_array_index (diagnosis->findings, HecFinding, i));
  if (diagnosis->findings->len == 0)
    {
      hec_html_add_paragraph (self->html, "evidence", _ ("No findings."));
      hec_html_add_paragraph (self->html, "dim", diagnosis->checked);
    }
  hec_html_add_paragraph (self->html, "dim", diagnosis->unchecked);
  return TRUE;
}

void
hec_page_focus_on_pauses (HecPageRun *self)
{
  g_autoptr (HecTable) all =
      hec_pauses_table_new (hec_request_get_log (&self->request), self->request.range);
  g_autoptr (HecTable) longest = hec_table_worst (all, N_PAUSES, NULL);
  HecPlace place;

  for (gsize row = 0; row < hec_table_get_n_rows (longest); row++)
    if (hec_table_get_place (longest, row, &place))
      g_array_append_val (self->foci, place.range);
}

/* @key is that of a part of the losses, or of a state of a path. */
static guint
use_fill (HecHtml *html, const char *key)
{
  return hec_html_use_fill (html, hec_fill_for_key (&html->light, key),
                            hec_fill_for_key (&html->dark, key));
}

static void
add_part (HecHtml *html, const char *key, HecTime time, const char *label, const char *tooltip)
{
  hec_html_add (
      html, "<span class=\"f%u\" style=\"flex:%" G_GINT64_FORMAT "\" title=\"%s\"><i>%s</i></span>",
      use_fill (html, key), time, tooltip, label);
}

gboolean
hec_page_add_losses (HecPageRun *self, HecTime full, GError **error)
{
  HecHtml *html = self->html;
  g_autoptr (GError) failure = NULL;
  g_autoptr (HecResult) result = hec_report_run (&hec_report_losses, &self->request, &failure);

  if (result == NULL)
    return hec_page_excuse (html, failure, error);

  const HecLosses *losses = result->data;
  HecTime total = hec_losses_total (losses);

  hec_html_add (html, "<div class=\"bar\" aria-hidden=\"true\">");
  for (HecLoss loss = 0; loss < HEC_N_LOSSES; loss++)
    if (losses->time[loss] > 0)
      add_part (html, hec_loss_name (loss), losses->time[loss], hec_loss_title (loss),
                hec_loss_describe (loss));
  hec_html_add (html, "<b style=\"flex:%" G_GINT64_FORMAT "\"></b></div>\n<ul class=\"key\">\n",
                MAX (full - total, 0));

  for (HecLoss loss = 0; loss < HEC_N_LOSSES; loss++)
    if (losses->time[loss] > 0)
      hec_html_add (html, "<li title=\"%s\"><span class=\"f%u\"></span>%s <b>%s</b> %s</li>\n",
                    hec_loss_describe (loss), use_fill (html, hec_loss_name (loss)),
                    hec_loss_title (loss),
                    hec_format_percent (100 * (double) losses->time[loss] / (double) total).text,
                    hec_format_duration (losses->time[loss]).text);
  hec_html_add (html, "</ul>\n");
  return TRUE;
}

/* Steps too narrow to see are gathered until they are not, and the longest stands for them. */
static void
add_steps (HecHtml *html, const HecPath *path)
{
  double least = MIN_STEP * (double) hec_range_length (path->range);
  const HecPathStep *longest = NULL;
  HecTime gathered = 0;

  hec_html_add (html, "<div class=\"bar\" aria-hidden=\"true\">");
  for (guint i = 0; i < path->steps->len; i++)
    {
      const HecPathStep *step = &g_array_index (path->steps, HecPathStep, i);

      gathered += hec_range_length (step->range);
      if (longest == NULL || hec_range_length (step->range) > hec_range_length (longest->range))
        longest = step;
      if ((double) gathered < least && i + 1 < path->steps->len)
        continue;

      g_autofree char *name = hec_path_name_step (path, longest);
      g_autofree char *description = hec_path_describe_step (path, longest);
      g_autofree char *label =
          longest->state == HEC_PATH_GC && longest->thread == HEC_NONE
              ? g_strdup (name)
              : g_strjoin (" · ", name, hec_path_state_title (longest->state), NULL);

      add_part (html, hec_path_state_name (longest->state), gathered, label, description);
      longest = NULL;
      gathered = 0;
    }
  hec_html_add (html, "</div>\n");
}

static gboolean
add_path (HecPageRun *self, const HecPlace *place, GError **error)
{
  g_autoptr (HecPath) path =
      hec_answers_explain (self->request.answers, place, self->request.monitor, error);

  if (path == NULL)
    return FALSE;

  HecSpan span = hec_spans_get (path->spans, place->index);
  g_autofree char *name = hec_mention_span (&span);
  g_autoptr (HecTable) shares = hec_path_shares_table_new (path);
  g_autoptr (HecTable) largest = hec_table_worst (shares, N_SHARES, NULL);

  hec_html_add (self->html, "<article class=\"path\">\n<header><h3>%s</h3></header>\n", name);
  hec_html_add_paragraph (self->html, "evidence", path->message);
  add_steps (self->html, path);
  hec_html_add_table (self->html, largest, N_SHARES, HEC_NONE);
  add_place (self, place);
  hec_html_add (self->html, "</article>\n");
  return TRUE;
}

/* The path of a span is part of that of the span around it. */
static gboolean
is_within_any (const HecPlace *span, const HecPlace *others, guint n_others)
{
  for (const HecPlace *other = others; other < others + n_others; other++)
    if (other->thread == span->thread && other->range.from <= span->range.from &&
        other->range.to >= span->range.to)
      return TRUE;
  return FALSE;
}

gboolean
hec_page_add_paths (HecPageRun *self, GError **error)
{
  const HecLog *log = hec_request_get_log (&self->request);

  if (!hec_log_records (log, HEC_CLASS_SCHEDULER) ||
      !hec_report_applies_to (&hec_report_spans, log))
    return TRUE;

  /* If this fails, the section of the spans themselves says why. */
  g_autoptr (HecResult) spans = hec_report_run (&hec_report_spans, &self->request, NULL);
  if (spans == NULL)
    return TRUE;

  g_autoptr (HecTable) slowest = hec_table_worst (spans->table, N_CANDIDATES, NULL);
  HecPlace shown[N_PATHS], place;
  guint n_shown = 0;

  for (gsize row = 0; row < hec_table_get_n_rows (slowest) && n_shown < N_PATHS; row++)
    if (hec_table_get_place (slowest, row, &place) && !is_within_any (&place, shown, n_shown))
      shown[n_shown++] = place;

  if (n_shown > 0)
    hec_html_begin_section (self->html, "paths", _ ("Critical paths"));
  for (guint i = 0; i < n_shown; i++)
    if (!add_path (self, &shown[i], error))
      return FALSE;
  return TRUE;
}
