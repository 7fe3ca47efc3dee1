/* Which RTS flags are worth trying next, judged from a log of the program. */
#pragma once

#include "answers/answers.h"

typedef enum
{
  HEC_GOAL_TIME,
  HEC_GOAL_PAUSE,
  HEC_GOAL_MEMORY,
  HEC_N_GOALS,
} HecGoal;

/* The log is of a run with the flags @base. What its findings advise comes first, and then what its
 * figures leave room for.
 * Returns: (transfer full) (element-type GStrv): sets of flags, each of which is @base changed */
GPtrArray *hec_list_candidates (HecAnswers *answers,
                                HecGoal goal,
                                const char *const *base,
                                guint n_cores,
                                HecMonitor *monitor,
                                GError **error);
