/* Runs a program again and again with different flags, and measures each run from outside. */
#pragma once

#include "record/candidates.h"
#include "record/program.h"

/* It is called about ten times a second during a run, and may cancel the bench's monitor. */
typedef void (*HecBenchTick) (gpointer user_data);

typedef struct
{
  const HecProgram *program;
  const char *input; /* nullable */
  HecGoal goal;
  HecMonitor *monitor;
  HecBenchTick tick;
  gpointer user_data;
} HecBenchOptions;

typedef struct
{
  HecTime elapsed;
  gint64 value;    /* What the goal is about: nanoseconds or bytes. */
  gint64 max_size; /* The most memory that the runtime held, or HEC_NONE */
} HecMeasurement;

typedef struct HecBench HecBench;

/* It borrows all that @options point to. */
HecBench *hec_bench_new (const HecBenchOptions *options, GError **error);
void hec_bench_free (HecBench *self);

/* Makes one run, which is killed with all that it started if it takes longer than @limit. Only a
 * run that @wants_size or has memory as its goal asks the runtime for statistics, and only one that
 * has pauses as its goal writes a log, since both take time.
 * Returns: %FALSE with G_IO_ERROR_TIMED_OUT, G_IO_ERROR_CANCELLED or why the run failed */
gboolean hec_bench_measure (HecBench *self,
                            const char *const *flags,
                            HecTime limit,
                            gboolean wants_size,
                            HecMeasurement *measurement,
                            GError **error);

/* Makes one run with a full log, and fails in the same ways. Returns: (transfer full): the log */
HecLog *hec_bench_record (HecBench *self, const char *const *flags, HecTime limit, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecBench, hec_bench_free)
