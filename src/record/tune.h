/* Finds RTS flags for a program by measuring it. */
#pragma once

#include "compare/metric.h"
#include "record/bench.h"
#include "table/table.h"

#define HEC_DEFAULT_TUNING_BUDGET (120 * HEC_SECOND)

/* One set of flags, and how it fared against the default. */
typedef struct
{
  GStrv flags;          /* Empty for the default. */
  GArray *values;       /* gint64: for each run, what the goal is about */
  GArray *elapsed;      /* HecTime: for each run */
  gint64 max_size;      /* The most memory that the runtime held, or HEC_NONE */
  char *failure;        /* nullable: how a run failed, or that it took too long */
  gboolean is_finalist; /* It led the search, and then had fresh runs against the default. */
  HecChange change;
} HecTrial;

typedef enum
{
  HEC_TUNING_FOUND,
  HEC_TUNING_NOTHING_BETTER,
  HEC_TUNING_UNCONFIRMED, /* Some flags led the search, but their fresh runs might be noise. */
  HEC_TUNING_OUT_OF_TIME, /* The budget allows too few runs to tell. */
} HecTuningOutcome;

/* Once there is a finalist, it and the default have only their fresh runs. */
typedef struct
{
  HecGoal goal;
  HecTuningOutcome outcome;
  GPtrArray *trials;      /* HecTrial; the default is the first */
  const HecTrial *winner; /* %NULL unless the outcome is HEC_TUNING_FOUND */
  HecTime advised_budget; /* For an outcome that more time could change; otherwise HEC_NONE. */
} HecTuning;

typedef struct
{
  const char *stage;        /* Translated, such as "Round 2: 4 sets of flags". */
  const char *const *flags; /* Those of the run that is under way. */
  HecTime spent;
} HecTuningProgress;

typedef struct
{
  HecGoal goal;
  HecTime budget;
  const char *input; /* A file for each run's standard input; nullable. */

  /* It is called about ten times a second, and may cancel the monitor. */
  void (*report) (const HecTuningProgress *progress, gpointer user_data);
  gpointer user_data;
} HecTuneOptions;

/* Blocks for up to the budget. It fails if the program does with its default flags. */
HecTuning *hec_tune (const HecProgram *program,
                     const HecTuneOptions *options,
                     HecMonitor *monitor,
                     GError **error);
void hec_tuning_free (HecTuning *self);

/* Returns: the metric whose rules judge @goal, and in whose units it is */
HecMetric hec_goal_get_metric (HecGoal goal);

/* The rest is in tune-words.c. */

/* Returns: the untranslated name, such as "time" */
const char *hec_goal_name (HecGoal goal);

/* Returns: (transfer full): a row for each trial, for people */
HecTable *hec_tuning_table_new (const HecTuning *self);

/* Returns: (transfer full): lines that say what to do, what it gains and what it costs */
GStrv hec_tuning_explain (const HecTuning *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecTuning, hec_tuning_free)
