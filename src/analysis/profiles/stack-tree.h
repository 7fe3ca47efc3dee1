/* Builds the stacks of a HecTimeProfile, for each of its sources. */
#pragma once

#include "analysis/profiles/time-profile.h"

typedef struct
{
  HecTimeProfile *profile;
  HecInterner *edges; /* A parent and a cost centre, numbered as the stacks are. */
} HecStackTree;

/* Returns: the stack that is the cost centre with the index @centre on top of @parent */
guint hec_stack_tree_push (HecStackTree *self, guint parent, guint centre);

/* Adds the samples of ghc-stack-profiler. */
gboolean hec_stack_tree_read_stack_samples (HecStackTree *self,
                                            const HecLog *log,
                                            HecMonitor *monitor,
                                            GError **error);
