/* The page of a comparison: what changed, and then each side's typical run on the same scales. */
#include "config.h"

#include "page/page.h"

#include "load/load.h"
#include "page/sections.h"
#include "rewrite/anonymise.h"

#include <glib/gi18n-lib.h>

#define N_DIFFERENCES 100

/* Returns: (transfer full): the log of @run, with its words replaced */
static HecAnswers *
anonymise_run (const HecSide *side,
               const HecRun *run,
               HecPseudonyms *pseudonyms,
               HecMonitor *monitor,
               GError **error)
{
  /* A log that came from a pipe cannot be read again, but it is always the only one of its side. */
  g_autoptr (HecLog) log = side->answers != NULL && run == hec_side_get_typical (side)
                               ? hec_log_ref (hec_answers_get_log (side->answers))
                               : hec_log_load (run->path, monitor, error);
  g_autoptr (HecLog) copy =
      log != NULL ? hec_log_anonymise (log, pseudonyms, monitor, error) : NULL;

  return copy != NULL ? hec_answers_new (copy) : NULL;
}

static HecSide *
anonymise_side (const HecSide *side,
                guint index,
                HecPseudonyms *pseudonyms,
                HecMonitor *monitor,
                GError **error)
{
  g_autofree char *name = g_strdup_printf (_ ("Side %u"), index + 1);
  g_autoptr (HecSide) copy = hec_side_new (name);
  g_autoptr (HecAnswers) typical = NULL;

  for (guint i = 0; i < side->runs->len; i++)
    {
      const HecRun *run = g_ptr_array_index (side->runs, i);
      g_autoptr (HecAnswers) answers = anonymise_run (side, run, pseudonyms, monitor, error);

      if (answers == NULL || !hec_side_add (copy, answers, run->range, monitor, error))
        return NULL;
      if (run == hec_side_get_typical (side))
        typical = g_steal_pointer (&answers);
    }

  g_clear_pointer (&copy->answers, hec_answers_unref);
  copy->answers = g_steal_pointer (&typical);
  return g_steal_pointer (&copy);
}

/* All the logs share their pseudonyms, so that labels still match between sides. */
static HecComparison *
anonymise_comparison (const HecComparison *comparison, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecPseudonyms) pseudonyms = hec_pseudonyms_new ();
  g_autoptr (GPtrArray) sides = g_ptr_array_new_with_free_func ((GDestroyNotify) hec_side_unref);

  for (guint i = 0; i < comparison->sides->len; i++)
    {
      HecSide *side =
          anonymise_side (hec_comparison_side (comparison, i), i, pseudonyms, monitor, error);

      if (side == NULL)
        return NULL;
      g_ptr_array_add (sides, side);
    }
  return hec_comparison_new (sides);
}

static void
add_changes (HecHtml *html, HecComparison *comparison)
{
  g_auto (GStrv) sentences = hec_comparison_explain (comparison);
  g_autoptr (HecTable) sides = hec_comparison_sides_table_new (comparison);
  g_autoptr (HecTable) differences = hec_comparison_table_new (comparison, HEC_ROWS_MEASURED);

  hec_html_begin_section (html, "changes", _ ("What changed"));
  for (char **sentence = sentences; *sentence != NULL; sentence++)
    hec_html_add_paragraph (html, "evidence", *sentence);
  hec_html_add_table (html, sides, comparison->sides->len, HEC_NONE);
  hec_html_add_table (html, differences, N_DIFFERENCES, HEC_NONE);
}

static HecPageRun *
begin_side (const HecComparison *comparison, GArray *runs, guint index)
{
  HecPageRun *run = &g_array_index (runs, HecPageRun, index);

  hec_html_add (run->html, "<h3 class=\"side\">%s · %s</h3>\n",
                index == 0 ? _ ("Before") : _ ("After"), comparison->titles[index]);
  return run;
}

static gboolean
add_timeline (HecPageRun *run, HecTime axis, gsize budget, GError **error)
{
  g_autoptr (HecPageTimeline) timeline = hec_page_timeline_new (run, error);

  if (timeline == NULL)
    return FALSE;
  hec_page_focus_on_pauses (run);
  hec_page_timeline_add_lanes (timeline, axis);
  return hec_page_timeline_add_data (timeline, budget, error);
}

static gboolean
add_sides (HecHtml *html, const HecComparison *comparison, GArray *runs, GError **error)
{
  HecTime longest = 0, most_time = 0;

  hec_html_begin_section (html, "findings", _ (hec_report_findings.title));
  for (guint i = 0; i < runs->len; i++)
    {
      HecPageRun *run = begin_side (comparison, runs, i);
      HecTime length = run->timeline != HEC_NONE ? hec_range_length (run->request.range) : 0;
      guint n_capabilities = hec_request_get_log (&run->request)->capabilities->len;

      longest = MAX (longest, length);
      most_time =
          MAX (most_time, MIN (length, HEC_TIME_MAX / (n_capabilities + 1)) * n_capabilities);
      hec_page_add_problems (run);
      if (!hec_page_add_findings (run, error))
        return FALSE;
    }

  if (most_time > 0)
    hec_html_begin_section (html, "losses", _ (hec_report_losses.title));
  for (guint i = 0; i < runs->len && most_time > 0; i++)
    if (!hec_page_add_losses (begin_side (comparison, runs, i), most_time, error))
      return FALSE;

  if (longest > 0)
    hec_html_begin_section (html, "timeline", _ ("Timeline"));
  for (guint i = 0; i < runs->len; i++)
    if (g_array_index (runs, HecPageRun, i).timeline != HEC_NONE &&
        !add_timeline (begin_side (comparison, runs, i), longest, HEC_PAGE_BUDGET / runs->len,
                       error))
      return FALSE;
  return TRUE;
}

gboolean
hec_page_write_comparison (HecComparison *comparison,
                           gboolean anonymise,
                           const char *path,
                           HecMonitor *monitor,
                           GError **error)
{
  g_auto (GStrv) inputs = hec_comparison_list_inputs (comparison);
  g_autoptr (HecSink) sink = hec_sink_open (path, (const char *const *) inputs, error);

  if (sink == NULL)
    return FALSE;

  g_autoptr (HecComparison) shown = anonymise ? anonymise_comparison (comparison, monitor, error)
                                              : hec_comparison_ref (comparison);
  if (shown == NULL)
    return FALSE;

  g_autoptr (HecHtml) html = hec_html_new ();
  g_autoptr (GArray) runs = g_array_new (FALSE, FALSE, sizeof (HecPageRun));
  g_autofree char *titles = g_strjoinv (" · ", shown->titles);

  g_array_set_clear_func (runs, (GDestroyNotify) hec_page_run_clear);
  for (guint i = 0; i < shown->sides->len; i++)
    {
      HecSide *side = hec_comparison_side (shown, i);

      if (!hec_side_open_typical (side, monitor, error))
        return FALSE;

      HecPageRun run =
          hec_page_run_make (html, side->answers, hec_side_get_typical (side)->range, i, monitor);
      g_array_append_val (runs, run);
    }

  if (anonymise)
    hec_html_add_paragraph (html, "remark", hec_page_describe_anonymity ());
  add_changes (html, shown);
  return add_sides (html, shown, runs, error) &&
         hec_html_finish (html, _ ("Comparison of runs"), titles, sink, error);
}
