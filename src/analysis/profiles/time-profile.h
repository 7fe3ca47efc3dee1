/* A time profile: stacks of cost centres, and the samples or the totals of each.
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
  guint32 thread;    /* 0 for one of GHC's ticks, which names none. */
  gint16 capability; /* or HEC_NONE */
  gint8 is_running;  /* 0 if its thread was waiting; HEC_NONE if that cannot be told. */
} HecTimeSample;

typedef enum
{
  HEC_SOURCE_TICKS,         /* GHC's own samples, from +RTS -p -l. */
  HEC_SOURCE_REPORT,        /* A .prof file, which has totals in place of samples. */
  HEC_SOURCE_STACK_SAMPLES, /* From ghc-stack-profiler. Its cost centres are functions. */
} HecProfileSource;

/* What a .prof file says of one stack, without its callees. */
typedef struct
{
  gint64 ticks;
  gint64 bytes;
  gint64 entries;
} HecReportedCosts;

typedef struct
{
  HecCostCentres *centres;
  GArray *stacks;   /* HecStackNode */
  GArray *samples;  /* HecTimeSample, by time */
  guint cut_stack;  /* The stack that all those which were cut short are put under, or the root. */
  HecTime interval; /* Between ticks, or HEC_NONE */
  HecProfileSource source;

  /* For a report. */
  GArray *reported; /* HecReportedCosts, for each stack */
  gboolean is_estimated;

  /* For stack samples. */
  gboolean knows_running;
  guint n_bare_addresses; /* Frames whose info table the log lacks. */
  guint n_damaged;        /* Samples that are left out. */
} HecTimeProfile;

/* What the costs of a profile can be counted in. */
typedef enum
{
  HEC_MEASURE_SAMPLES,
  HEC_MEASURE_BYTES,
  HEC_MEASURE_RUNNING, /* These two divide the samples between them. */
  HEC_MEASURE_WAITING,
  HEC_N_MEASURES,
} HecMeasure;

/* Returns: a sentence on what it takes for a profile to have @measure */
const char *hec_measure_explain_absence (HecMeasure measure);

/* Returns: (transfer full): the profile, which is empty if @log has none; %NULL on failure */
HecTimeProfile *hec_time_profile_load (const HecLog *log, HecMonitor *monitor, GError **error);
HecTimeProfile *hec_time_profile_ref (HecTimeProfile *self);
void hec_time_profile_unref (HecTimeProfile *self);

gboolean hec_time_profile_has_measure (const HecTimeProfile *self, HecMeasure measure);

/* Returns: whether it is the report of a run that ended before its first tick */
gboolean hec_time_profile_has_only_bytes (const HecTimeProfile *self);

/* Returns: the measure that best shows where the processor's time went */
HecMeasure hec_time_profile_best_measure (const HecTimeProfile *self);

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

/* Returns: (transfer none): the @n samples in @range */
const HecTimeSample *
hec_time_profile_find_samples (const HecTimeProfile *self, HecRange range, gsize *n);

/* Returns: the time that @sample stands for */
static inline HecRange
hec_time_profile_tick (const HecTimeProfile *self, const HecTimeSample *sample)
{
  return (HecRange){ MAX (sample->time - MAX (self->interval, 1), 0), sample->time };
}

/* Widens @seen to hold @other. Either is all zeros while nothing has been seen. */
static inline void
hec_seen_include (HecRange *seen, HecRange other)
{
  if (seen->to == 0)
    *seen = other;
  else if (other.to > 0)
    *seen = (HecRange){ MIN (seen->from, other.from), MAX (seen->to, other.to) };
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecTimeProfile, hec_time_profile_unref)
