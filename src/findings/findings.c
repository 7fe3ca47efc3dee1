#include "config.h"

#include "analysis/summary/info.h"
#include "findings/rule.h"
#include "model/counters.h"

#include <glib/gi18n-lib.h>

/* One fault shows in many ways. So a rule that looks for a cause comes before those that would see
 * its symptoms, and they keep quiet about what it has explained. */
static HecRule *const rules[] = {
  hec_find_thread_leak,  hec_find_heap_growth, hec_find_wasted_sparks, hec_find_slow_sync,
  hec_find_needless_gc,  hec_find_gc_time,     hec_find_long_pause,    hec_find_contention,
  hec_find_idle_workers, hec_find_imbalance,   hec_find_foreign_calls, hec_find_hot_spot,
  hec_find_slow_spans,   hec_find_overhead,    hec_find_not_recorded,
};

static void
finding_clear (gpointer data)
{
  HecFinding *finding = data;

  g_free (finding->message);
  g_free (finding->advice);
  g_free (finding->subject);
  g_strfreev (finding->flags);
}

static int
compare_costs (gconstpointer a, gconstpointer b)
{
  double first = ((const HecFinding *) a)->cost;
  double second = ((const HecFinding *) b)->cost;

  return (first < second) - (first > second);
}

static void
add_item (GString *list, const char *separator, const char *item)
{
  g_string_append_printf (list, "%s%s", list->len > 0 ? separator : "", item);
}

/* Silence means little unless it says what was looked for. */
static void
list_checks (HecDiagnosis *self, HecCase *about)
{
  const HecLog *log = about->log;
  const HecSpans *spans = hec_case_get_answer (about, &hec_spans_answer);
  gboolean has_gc = hec_log_records (log, HEC_CLASS_GC);
  gboolean has_censuses = hec_log_records (log, HEC_CLASS_HEAP_PROFILE);
  const struct
  {
    gboolean is_checked;
    const char *what;
    const char *otherwise;
  } checks[] = {
    { has_gc, _ ("GC time and pauses"), _ ("GC (+RTS -l)") },
    { has_gc || has_censuses, _ ("heap growth") },
    { hec_log_records (log, HEC_CLASS_SCHEDULER), _ ("locks, load balance and thread leaks"),
      _ ("threads (+RTS -l)") },
    { hec_sparks_total (about->summary->sparks) > 0, _ ("sparks") },
    { spans != NULL && hec_spans_get_count (spans) > 0, _ ("slow spans"),
      _ ("slow requests (mark them with traceEventIO \"START name\" and \"STOP name\")") },
    { has_censuses, _ ("what the heap holds"), _ ("what the heap holds (+RTS -hT)") },
    { hec_log_records (log, HEC_CLASS_TIME_PROFILE), _ ("hot spots"),
      _ ("which functions take the time (build with -prof, and run with +RTS -p)") },
  };
  g_autoptr (GString) checked = g_string_new (NULL);
  g_autoptr (GString) unchecked = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (checks); i++)
    if (checks[i].is_checked)
      add_item (checked, "; ", checks[i].what);
    else if (checks[i].otherwise != NULL && hec_log_is_ghc (log))
      add_item (unchecked, "; ", checks[i].otherwise);

  if (checked->len > 0)
    self->checked = g_strdup_printf (_ ("Checked: %s."), checked->str);
  if (unchecked->len > 0)
    self->unchecked = g_strdup_printf (_ ("Not in this log, so not checked: %s."), unchecked->str);
}

static HecDiagnosis *
diagnose (HecAnswers *answers, HecRange range, HecMonitor *monitor, GError **error)
{
  const HecLog *log = hec_answers_get_log (answers);
  HecThreads *whole = hec_answers_get (answers, &hec_threads_answer, monitor, error);
  g_autoptr (HecThreads) threads =
      whole != NULL ? hec_threads_narrow (whole, range, monitor, error) : NULL;

  if (threads == NULL)
    return NULL;

  g_autoptr (HecSummary) summary = hec_summary_new (log, range);
  g_autoptr (HecDiagnosis) self = g_new0 (HecDiagnosis, 1);
  HecCase about = {
    .answers = answers,
    .log = log,
    .summary = summary,
    .whole = whole,
    .threads = threads,
    .range = summary->range,
    .elapsed = (double) MAX (hec_range_length (summary->range), 1),
    .findings = self->findings = g_array_new (FALSE, FALSE, sizeof (HecFinding)),
    .monitor = monitor,
  };

  g_array_set_clear_func (self->findings, finding_clear);
  hec_gc_facts_init (&about.gc, log, about.range);
  for (guint i = 0; i < G_N_ELEMENTS (rules) && about.error == NULL; i++)
    if (hec_monitor_report (monitor, i, G_N_ELEMENTS (rules), &about.error))
      rules[i](&about);
  hec_gc_facts_clear (&about.gc);
  if (about.error != NULL)
    {
      g_propagate_error (error, about.error);
      return NULL;
    }

  /* Spans that cannot be paired only count as not checked. */
  list_checks (self, &about);
  g_clear_error (&about.error);
  g_array_sort (self->findings, compare_costs);
  return g_steal_pointer (&self);
}

static gpointer
diagnose_whole_run (HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  return diagnose (answers, (HecRange){ 0, HEC_TIME_MAX }, monitor, error);
}

/* That of the whole run is kept, so that it can still be compared once a new run has overwritten
 * the log. */
HecDiagnosis *
hec_diagnosis_new (HecAnswers *answers, HecRange range, HecMonitor *monitor, GError **error)
{
  static const HecAnswerKind whole_run = { diagnose_whole_run,
                                           (GDestroyNotify) hec_diagnosis_free };
  HecRange run = hec_answers_get_log (answers)->range;

  if (range.from > run.from || range.to < run.to)
    return diagnose (answers, range, monitor, error);

  const HecDiagnosis *kept = hec_answers_get (answers, &whole_run, monitor, error);
  if (kept == NULL)
    return NULL;

  HecDiagnosis copy = { g_array_ref (kept->findings), g_strdup (kept->checked),
                        g_strdup (kept->unchecked) };

  return g_memdup2 (&copy, sizeof copy);
}

void
hec_diagnosis_free (HecDiagnosis *self)
{
  g_array_unref (self->findings);
  g_free (self->checked);
  g_free (self->unchecked);
  g_free (self);
}
