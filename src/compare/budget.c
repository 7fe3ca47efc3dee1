#include "config.h"

#include "compare/budget.h"

#include "analysis/gc/triggers.h"
#include "analysis/summary/gc-load.h"
#include "analysis/summary/info.h"
#include "compare/longest-pause.h"
#include "compare/needs.h"
#include "findings/findings.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

/* Leaving out less of a run than this needs no remark. */
#define NOTABLE_SHARE 0.01

/* One budget, as it is checked. */
typedef struct
{
  const HecBudget *budget;
  HecAnswers *answers;
  const HecLog *log;
  const HecSummary *summary;
  HecMonitor *monitor;
  HecBudgetResult *result;
  char *remark; /* Nullable: a sentence that says more than the value does. */
} Check;

static HecText
format_duration (double value)
{
  return hec_format_duration ((HecTime) value);
}

static HecText
format_size (double value)
{
  return hec_format_bytes ((gint64) value);
}

static gboolean
measure_pause (Check *self, GError **error)
{
  HecRange pause = hec_find_longest_pause (self->log, self->summary->range);

  self->result->value = (double) hec_range_length (pause);
  if (hec_range_length (pause) > 0)
    self->result->range = pause;
  return TRUE;
}

/* Returns: the GC time of @process within @range that is spent at its exit or on censuses */
static HecTime
measure_left_out (const HecLog *log, const HecProcess *process, HecRange range)
{
  g_autoptr (HecTriggers) triggers = hec_triggers_new (log);
  gboolean has_censuses = hec_log_records (log, HEC_CLASS_HEAP_PROFILE);
  gsize end = hec_log_count_collections_before (log, hec_log_counting_range (log, range).to);
  HecTime total = 0;

  for (gsize i = 0; i < end; i++)
    {
      const HecCollection *collection = hec_log_collection (log, i);
      HecTime time = hec_range_overlap ((HecRange){ collection->start, collection->end }, range);

      if (time > 0 && hec_log_process_of (log, collection) == process &&
          (hec_collection_is_at_exit (log, collection) ||
           (has_censuses && hec_triggers_get (triggers, collection, NULL) == HEC_TRIGGER_CENSUS)))
        hec_time_add (&total, time);
    }
  return total;
}

static gboolean
measure_gc (Check *self, GError **error)
{
  HecRange range = self->summary->range;
  HecGcLoad worst = hec_gc_load_find_worst (self->log, range, FALSE, 0);
  HecTime left_out = MIN (measure_left_out (self->log, worst.process, range), worst.time);

  if (hec_range_length (range) > 0)
    self->result->value =
        100 * (double) (worst.time - left_out) / MAX (worst.elapsed - (double) left_out, 1);
  if ((double) left_out >= NOTABLE_SHARE * worst.elapsed)
    self->remark = g_strdup_printf (_ ("That leaves out %s of GC at exit or for heap censuses."),
                                    hec_format_duration (left_out).text);
  return TRUE;
}

static gboolean
measure_live (Check *self, GError **error)
{
  HecRange counting = hec_log_counting_range (self->log, self->summary->range);

  for (guint p = 0; p < self->log->processes->len; p++)
    {
      const HecProcess *process = hec_log_process (self->log, p);
      const HecSeries *live = process->heap[HEC_HEAP_LIVE];
      gsize n_points;
      const HecPoint *points = hec_series_points (live, &n_points);

      for (gsize i = hec_series_count_before (live, counting.from);
           i < n_points && points[i].time < counting.to; i++)
        if ((double) points[i].value > self->result->value)
          {
            /* It grew to this since it was last measured. */
            self->result->value = (double) points[i].value;
            self->result->range =
                (HecRange){ MAX (i > 0 ? points[i - 1].time : 0, counting.from), points[i].time };
          }
    }
  return TRUE;
}

static gboolean
measure_utilisation (Check *self, GError **error)
{
  self->result->value = self->summary->running_share;
  return TRUE;
}

static gboolean
measure_allocation (Check *self, GError **error)
{
  self->result->value = (double) self->summary->heap.allocated;
  return TRUE;
}

static void
read_span_row (Check *self, const HecTable *table, gsize row)
{
  g_autofree char *key = g_strconcat (self->budget->statistic, "_ns", NULL);
  gint64 n_unfinished =
      hec_table_get_cell (table, row, hec_table_find_column (table, "unfinished")).number;
  HecPlace longest;

  self->result->value =
      (double) hec_table_get_cell (table, row, hec_table_find_column (table, key)).number;
  if (g_str_equal (self->budget->statistic, "max") && hec_table_get_place (table, row, &longest))
    self->result->range = longest.range;
  if (n_unfinished > 0)
    self->remark =
        g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s span never ends, and is not counted.",
                                      "%s spans never end, and are not counted.", n_unfinished),
                         hec_format_count (n_unfinished).text);
}

static gboolean
measure_span (Check *self, GError **error)
{
  HecSpans *spans = hec_answers_get (self->answers, &hec_spans_answer, self->monitor, error);

  if (spans == NULL)
    return FALSE;

  g_autoptr (HecTable) table = hec_spans_by_label_table_new (spans, self->summary->range);
  gint column = hec_table_find_column (table, "label");

  for (gsize row = 0; row < hec_table_get_n_rows (table); row++)
    if (g_str_equal (hec_table_get_cell (table, row, column).text, self->budget->label))
      {
        read_span_row (self, table, row);
        return TRUE;
      }

  self->remark = g_strdup (_ ("No span has that label; “spans --by-label” lists those there are."));
  return TRUE;
}

static gboolean
count_findings (Check *self, GError **error)
{
  g_autoptr (HecDiagnosis) diagnosis =
      hec_diagnosis_new (self->answers, self->summary->range, self->monitor, error);

  if (diagnosis == NULL)
    return FALSE;

  self->result->value = 0;
  for (guint i = 0; i < diagnosis->findings->len; i++)
    {
      const HecFinding *finding = &g_array_index (diagnosis->findings, HecFinding, i);

      if (self->budget->cause != HEC_CAUSE_UNKNOWN && finding->cause != self->budget->cause)
        continue;

      self->result->value++;
      if (self->remark == NULL)
        {
          self->remark = g_strdup_printf ("%s: %s", finding->title, finding->message);
          self->result->range = finding->place.range;
        }
    }
  return TRUE;
}

static const struct
{
  const char *name;
  const char *title;
  HecEventClass needs;
  HecText (*format) (double value);
  gboolean (*measure) (Check *self, GError **error);
} kinds[HEC_N_BUDGET_KINDS] = {
  { "max-pause", N_ ("The longest pause"), HEC_CLASS_GC, format_duration, measure_pause },
  { "max-gc", N_ ("GC time"), HEC_CLASS_GC, hec_format_percent, measure_gc },
  { "max-live", N_ ("Live data"), HEC_CLASS_GC, format_size, measure_live },
  { "min-utilisation", N_ ("Utilisation"), HEC_CLASS_SCHEDULER, hec_format_percent,
    measure_utilisation },
  { "max-span", NULL, HEC_CLASS_NONE, format_duration, measure_span },
  { "max-allocated", N_ ("Allocation"), HEC_CLASS_GC, format_size, measure_allocation },
  { "fail-on", NULL, HEC_CLASS_NONE, NULL, count_findings },
};

const char *
hec_budget_name (HecBudgetKind kind)
{
  return kinds[kind].name;
}

/* Returns: whether lost events could not bring the value back within its limit */
static gboolean
only_grows (const HecBudget *self)
{
  if (self->kind == HEC_BUDGET_MAX_SPAN)
    return g_str_equal (self->statistic, "max");
  return self->kind != HEC_BUDGET_MAX_GC && self->kind != HEC_BUDGET_MIN_UTILISATION;
}

static char *
name_value (const HecBudget *self)
{
  if (self->kind != HEC_BUDGET_MAX_SPAN)
    return g_strdup (_ (kinds[self->kind].title));

  g_autofree char *label = hec_printable_brief (self->label);

  /* Translators: such as "The p99 of “request”". */
  return g_strdup_printf (_ ("The %s of “%s”"), self->statistic, label);
}

static char *
describe_findings (const Check *self)
{
  if (self->remark != NULL)
    return hec_printable (self->remark, -1);
  if (self->budget->cause == HEC_CAUSE_UNKNOWN)
    return g_strdup (_ ("There are no findings"));
  return g_strdup_printf (_ ("No finding has the cause %s"), hec_cause_name (self->budget->cause));
}

static char *
describe_value (const Check *self)
{
  HecText (*format) (double) = kinds[self->budget->kind].format;
  g_autofree char *name = name_value (self->budget);
  g_autofree char *range = hec_range_describe (self->result->range);
  g_autofree char *sentence = NULL;

  if (self->result->value < 0)
    sentence = g_strdup_printf (_ ("%s was not measured in this range"), name);
  else
    /* Translators: what was measured, its value, the limit, and "334 ms to 385 ms". */
    sentence = g_strdup_printf (_ ("%s is %s against a limit of %s, from %s"), name,
                                format (self->result->value).text,
                                format (self->budget->limit).text, range);

  return g_strjoin (". ", sentence, self->remark, NULL);
}

static void
judge (const Check *self, HecRange range, HecEventClass missing)
{
  const HecBudget *budget = self->budget;
  HecBudgetResult *result = self->result;
  const HecProblem *loss = hec_log_find_loss (self->log, range);
  gboolean is_broken = budget->kind == HEC_BUDGET_MIN_UTILISATION ? result->value < budget->limit
                                                                  : result->value > budget->limit;
  gboolean is_proven = is_broken && only_grows (budget);

  if (loss != NULL && !is_proven)
    {
      g_autofree char *problem = hec_problem_describe (loss);

      result->message = g_strdup_printf (_ ("Events may be missing. %s"), problem);
    }
  else if (missing != HEC_CLASS_NONE && !is_proven)
    result->message = hec_not_recorded_message (self->log, missing);
  else
    {
      if (result->value >= 0)
        result->status = is_broken ? HEC_BUDGET_BROKEN : HEC_BUDGET_PASSED;
      result->message =
          budget->kind == HEC_BUDGET_FAIL_ON ? describe_findings (self) : describe_value (self);
    }

  /* That a finding could not be looked for does not mean that there are none. */
  if (budget->kind == HEC_BUDGET_FAIL_ON && result->status == HEC_BUDGET_UNKNOWN)
    result->value = HEC_NONE;
}

gboolean
hec_budget_check (const HecBudget *self,
                  HecAnswers *answers,
                  HecRange range,
                  HecBudgetResult *result,
                  HecMonitor *monitor,
                  GError **error)
{
  const HecLog *log = hec_answers_get_log (answers);
  g_autoptr (HecSummary) summary = hec_summary_new (log, range);

  /* A .prof file has no GC events, but gives the total that was allocated. */
  gboolean is_given = self->kind == HEC_BUDGET_MAX_ALLOCATED && log->format == HEC_FORMAT_PROF;
  HecEventClass needs = is_given ? HEC_CLASS_NONE : kinds[self->kind].needs;
  Check check = { self, answers, log, summary, monitor, result };

  *result = (HecBudgetResult){ HEC_BUDGET_UNKNOWN, HEC_NONE, summary->range };
  if ((needs == HEC_CLASS_NONE || hec_log_records (log, needs)) &&
      !kinds[self->kind].measure (&check, error))
    return FALSE;

  if (self->kind == HEC_BUDGET_FAIL_ON)
    needs = hec_cause_list_needs (self->cause, log);
  judge (&check, range, hec_find_missing_class (log, needs));
  g_free (check.remark);
  return TRUE;
}
