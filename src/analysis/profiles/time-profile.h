/* A time profile: the stack of cost centres that each capability was in at each tick.
 *
 * It never changes and keeps nothing of the log, so any thread may use it for as long as it likes.
 */
#pragma once

#include "analysis/profiles/cost-centres.h"

/* A stack, as its innermost cost centre on top of another stack. */
typedef struct
{
  guint parent; /* Always earlier in the array. The root is its own. */
  guint centre;
  guint16 depth;
  guint8 is_recursive; /* Its cost centre is also further out. */
  guint8 is_runtime;   /* Its outermost cost centre is the runtime's. */
} HecStackNode;

#define HEC_STACK_ROOT 0

typedef struct
{
  HecTime time;
  guint stack;
} HecTimeSample;

typedef struct
{
  HecCostCentres *centres;
  GArray *stacks;   /* HecStackNode */
  GArray *samples;  /* HecTimeSample, by time */
  guint cut_stack;  /* The stack that all those which GHC cut short are put under, or the root. */
  HecTime interval; /* Between ticks, or HEC_NONE */
} HecTimeProfile;

/* Returns: (transfer full): the profile, which is empty if @log has none; %NULL on failure */
HecTimeProfile *hec_time_profile_load (const HecLog *log, HecMonitor *monitor, GError **error);
HecTimeProfile *hec_time_profile_ref (HecTimeProfile *self);
void hec_time_profile_unref (HecTimeProfile *self);

static inline const HecStackNode *
hec_time_profile_stack (const HecTimeProfile *self, guint index)
{
  return &g_array_index (self->stacks, HecStackNode, index);
}

/* Returns: the innermost cost centre of @stack */
static inline const HecCostCentre *
hec_time_profile_centre (const HecTimeProfile *self, guint stack)
{
  return hec_cost_centre (self->centres, hec_time_profile_stack (self, stack)->centre);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecTimeProfile, hec_time_profile_unref)
