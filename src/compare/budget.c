#include "config.h"

#include "compare/budget.h"

#include "analysis/summary/gc-load.h"
#include "analysis/summary/info.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const char *suffix;
  double factor;
} Unit;

static gboolean
parse_quantity (const char *text, const Unit *units, double *value)
{
  gsize length = strspn (text, "0123456789.");
  g_autofree char *digits = g_strndup (text, length);
  char *end;
  double number = g_ascii_strtod (digits, &end);
  const char *suffix = text + length + (text[length] == ' ');

  for (const Unit *unit = units; length > 0 && *end == '\0' && unit->suffix != NULL; unit++)
    if (g_ascii_strcasecmp (suffix, unit->suffix) == 0)
      {
        *value = number * unit->factor;
        return *value < 0x1p62;
      }
  return FALSE;
}

static gboolean
parse_duration (const char *text, double *limit, GError **error)
{
  HecTime time;

  if (!hec_parse_time (text, &time, error))
    return FALSE;
  *limit = (double) time;
  return TRUE;
}

gboolean
hec_parse_percent (const char *text, double *percent)
{
  static const Unit units[] = { { "", 1 }, { "%", 1 }, { NULL } };

  return parse_quantity (text, units, percent);
}

static gboolean
parse_percent (const char *text, double *limit, GError **error)
{
  if (hec_parse_percent (text, limit) && *limit <= 100)
    return TRUE;
  g_set_error_literal (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
                       _ ("Give a percentage from 0 to 100, such as 12.5"));
  return FALSE;
}

/* A lone letter is a power of 1,024, as it is to GHC's own flags. */
static gboolean
parse_size (const char *text, double *limit, GError **error)
{
  static const Unit units[] = {
    { "", 1 },       { "B", 1 },        { "kB", 1e3 },     { "MB", 1e6 },     { "GB", 1e9 },
    { "TB", 1e12 },  { "KiB", 0x1p10 }, { "MiB", 0x1p20 }, { "GiB", 0x1p30 }, { "TiB", 0x1p40 },
    { "K", 0x1p10 }, { "M", 0x1p20 },   { "G", 0x1p30 },   { "T", 0x1p40 },   { NULL },
  };

  if (parse_quantity (text, units, limit))
    {
      *limit = (double) (gint64) (*limit + 0.5);
      return TRUE;
    }
  g_set_error_literal (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
                       _ ("Give a size such as 200MB or 1.5GiB"));
  return FALSE;
}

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

/* A pause that reaches into the range counts whole, since that is what the program felt. */
static void
measure_pause (const HecLog *log, const HecSummary *summary, HecVerdict *verdict)
{
  HecRange counting = hec_log_counting_range (log, summary->range);
  gsize end = hec_log_count_collections_before (log, counting.to);

  verdict->value = 0;
  for (gsize i = 0; i < end; i++)
    {
      HecRange pause = hec_collection_pause (hec_log_collection (log, i));

      if (pause.to > counting.from && (double) hec_range_length (pause) > verdict->value)
        {
          verdict->value = (double) hec_range_length (pause);
          verdict->range = pause;
        }
    }
}

static void
measure_gc (const HecLog *log, const HecSummary *summary, HecVerdict *verdict)
{
  HecGcLoad worst = hec_gc_load_find_worst (log, summary->range, FALSE, 0);

  if (hec_range_length (summary->range) > 0)
    verdict->value = 100 * (double) worst.time / worst.elapsed;
}

static void
measure_live (const HecLog *log, const HecSummary *summary, HecVerdict *verdict)
{
  HecRange counting = hec_log_counting_range (log, summary->range);

  for (guint p = 0; p < log->processes->len; p++)
    {
      const HecProcess *process = hec_log_process (log, p);
      const HecSeries *live = process->heap[HEC_HEAP_LIVE];
      gsize n_points;
      const HecPoint *points = hec_series_points (live, &n_points);

      for (gsize i = hec_series_count_before (live, counting.from);
           i < n_points && points[i].time < counting.to; i++)
        if ((double) points[i].value > verdict->value)
          {
            /* It grew to this since it was last measured. */
            verdict->value = (double) points[i].value;
            verdict->range =
                (HecRange){ MAX (i > 0 ? points[i - 1].time : 0, counting.from), points[i].time };
          }
    }
}

static void
measure_utilisation (const HecLog *log, const HecSummary *summary, HecVerdict *verdict)
{
  verdict->value = summary->running_share;
}

static const struct
{
  const char *name;
  const char *title;
  HecEventClass needs;
  gboolean (*parse) (const char *text, double *limit, GError **error);
  HecText (*format) (double value);
  void (*measure) (const HecLog *log, const HecSummary *summary, HecVerdict *verdict);
  gboolean is_peak; /* Lost events cannot bring it back within its limit. */
} budgets[HEC_N_BUDGETS] = {
  { "max-pause", N_ ("The longest pause"), HEC_CLASS_GC, parse_duration, format_duration,
    measure_pause, TRUE },
  { "max-gc", N_ ("GC time"), HEC_CLASS_GC, parse_percent, hec_format_percent, measure_gc, FALSE },
  { "max-live", N_ ("Live data"), HEC_CLASS_GC, parse_size, format_size, measure_live, TRUE },
  { "min-utilisation", N_ ("Utilisation"), HEC_CLASS_SCHEDULER, parse_percent, hec_format_percent,
    measure_utilisation, FALSE },
};

const char *
hec_budget_name (HecBudget budget)
{
  return budgets[budget].name;
}

gboolean
hec_budget_parse (HecBudget budget, const char *text, double *limit, GError **error)
{
  return budgets[budget].parse (text, limit, error);
}

static char *
describe_value (const HecVerdict *self)
{
  HecText (*format) (double) = budgets[self->budget].format;
  g_autofree char *range = hec_range_describe (self->range);

  /* Translators: what was measured, its value, the limit, and "334 ms to 385 ms". */
  return g_strdup_printf (_ ("%s is %s against a limit of %s, from %s"),
                          _ (budgets[self->budget].title), format (self->value).text,
                          format (self->limit).text, range);
}

/* One part of a merged log may lack what the others record. */
static gboolean
all_record (const HecLog *log, HecEventClass needed)
{
  for (guint id = 0; id < log->capabilities->len; id++)
    if (!(hec_log_capability (log, id)->process->classes & needed))
      return FALSE;
  return hec_log_records (log, needed);
}

void
hec_budget_check (
    const HecLog *log, HecRange range, HecBudget budget, double limit, HecVerdict *verdict)
{
  g_autoptr (HecSummary) summary = hec_summary_new (log, range);
  const HecProblem *loss = hec_log_find_loss (log, range);
  gboolean recorded = hec_log_records (log, budgets[budget].needs);

  *verdict = (HecVerdict){ budget, HEC_BUDGET_UNKNOWN, limit, HEC_NONE, summary->range };
  if (recorded)
    budgets[budget].measure (log, summary, verdict);

  gboolean broken =
      budget == HEC_BUDGET_MIN_UTILISATION ? verdict->value < limit : verdict->value > limit;
  gboolean is_proven = broken && budgets[budget].is_peak;

  if (loss != NULL && !is_proven)
    {
      g_autofree char *problem = hec_problem_describe (loss);

      verdict->message = g_strdup_printf (_ ("Events may be missing. %s"), problem);
    }
  else if (!all_record (log, budgets[budget].needs) && !is_proven)
    verdict->message = hec_not_recorded_message (log, budgets[budget].needs);
  else if (verdict->value < 0)
    verdict->message =
        g_strdup_printf (_ ("%s was not measured in this range"), _ (budgets[budget].title));
  else
    {
      verdict->status = broken ? HEC_BUDGET_BROKEN : HEC_BUDGET_PASSED;
      verdict->message = describe_value (verdict);
    }
}
