/* Whether a run keeps within a limit. */
#pragma once

#include "analysis/summary/summary.h"
#include "table/table.h"

typedef enum
{
  HEC_BUDGET_MAX_PAUSE,       /* Nanoseconds. */
  HEC_BUDGET_MAX_GC,          /* GC time, as a percentage of the time elapsed. */
  HEC_BUDGET_MAX_LIVE,        /* Bytes. */
  HEC_BUDGET_MIN_UTILISATION, /* The percentage of enabled capabilities' time spent running. */
  HEC_N_BUDGETS,
} HecBudget;

typedef enum
{
  HEC_BUDGET_PASSED,
  HEC_BUDGET_BROKEN,
  HEC_BUDGET_UNKNOWN, /* The log cannot answer. */
} HecBudgetStatus;

typedef struct
{
  HecBudget budget;
  HecBudgetStatus status;
  double limit;
  double value;   /* or HEC_NONE */
  HecRange range; /* Where @value was measured. */
  char *message;
} HecVerdict;

/* Fills in @verdict, whose message the caller frees. */
void hec_budget_check (
    const HecLog *log, HecRange range, HecBudget budget, double limit, HecVerdict *verdict);

/* Returns: the untranslated name, such as "max-pause" */
const char *hec_budget_name (HecBudget budget);

/* Reads a limit such as "50ms", "10", "12.5%", "200MB" or "1GiB", in any locale. */
gboolean hec_budget_parse (HecBudget budget, const char *text, double *limit, GError **error);

/* Reads "10" or "12.5%", in any locale. */
gboolean hec_parse_percent (const char *text, double *percent);
