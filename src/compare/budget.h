/* Whether a run keeps within a limit. */
#pragma once

#include "answers/answers.h"
#include "findings/causes.h"

typedef enum
{
  HEC_BUDGET_MAX_PAUSE,       /* Nanoseconds. */
  HEC_BUDGET_MAX_GC,          /* GC time, as a percentage of the time elapsed. */
  HEC_BUDGET_MAX_LIVE,        /* Bytes. */
  HEC_BUDGET_MIN_UTILISATION, /* The percentage of enabled capabilities' time spent running. */
  HEC_BUDGET_MAX_SPAN,        /* Nanoseconds. */
  HEC_BUDGET_MAX_ALLOCATED,   /* Bytes. */
  HEC_BUDGET_FAIL_ON,         /* The number of findings with a cause, of which 0 is the limit. */
  HEC_N_BUDGET_KINDS,
} HecBudgetKind;

typedef struct
{
  HecBudgetKind kind;
  double limit;

  /* These two are of a span's budget, and otherwise %NULL. */
  char *label;
  const char *statistic; /* "p50", "p90", "p99" or "max" */

  HecCause cause; /* HEC_CAUSE_UNKNOWN stands for any. */
} HecBudget;

typedef enum
{
  HEC_BUDGET_PASSED,
  HEC_BUDGET_BROKEN,
  HEC_BUDGET_UNKNOWN, /* The log cannot answer. */
} HecBudgetStatus;

typedef struct
{
  HecBudgetStatus status;
  double value;   /* or HEC_NONE */
  HecRange range; /* Where @value was measured. */
  char *message;
} HecBudgetResult;

/* Returns: the untranslated name, such as "max-pause" */
const char *hec_budget_name (HecBudgetKind kind);

/* Fills in @result, whose message the caller frees. It fails only if the log cannot be read. */
gboolean hec_budget_check (const HecBudget *self,
                           HecAnswers *answers,
                           HecRange range,
                           HecBudgetResult *result,
                           HecMonitor *monitor,
                           GError **error);

/* The rest is in budget-parser.c, and works in any locale. */

/* Returns: (transfer full) (element-type HecBudget): an empty list, which owns its labels */
GArray *hec_budgets_new (void);

/* Adds those that @text gives, such as "50ms", "12.5%", "1GiB", "request:p99=20ms" or "leak,lock".
 */
gboolean hec_budgets_parse (GArray *budgets, HecBudgetKind kind, const char *text, GError **error);

/* Reads "10" or "12.5%". */
gboolean hec_parse_percent (const char *text, double *percent);
