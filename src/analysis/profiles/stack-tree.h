/* Builds the stacks of a HecTimeProfile, for each of its sources. */
#pragma once

#include "analysis/profiles/time-profile.h"

typedef struct
{
  HecTimeProfile *profile;

  /* A hash table of the stacks, by parent and cost centre. A profile can have a stack for each four
   * bytes of its log, so a slot is only the stack's index, with the root's for an empty one. */
  guint *slots;
  guint shift;  /* There are 2^(64 - @shift) slots. */
  guint64 seed; /* Random and odd, so that no choice of stacks makes it slow. */
} HecStackTree;

/* Returns: the stack that is the cost centre with the index @centre on top of @parent */
guint hec_stack_tree_push (HecStackTree *self, guint parent, guint centre);

/* Adds the samples of ghc-stack-profiler. */
gboolean hec_stack_tree_read_stack_samples (HecStackTree *tree,
                                            const HecLog *log,
                                            HecMonitor *monitor,
                                            GError **error);
