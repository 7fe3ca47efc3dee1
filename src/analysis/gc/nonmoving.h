/* The non-moving collector: its phases, and the censuses of its segments.
 *
 * It never changes and keeps nothing of the log, so any thread may use it for as long as it likes.
 */
#pragma once

#include "model/log.h"
#include "table/table.h"

typedef enum
{
  HEC_PHASE_SYNC, /* The only one that stops the program. Some marking is done within it. */
  HEC_PHASE_MARK,
  HEC_PHASE_SWEEP,
  HEC_N_PHASES,
} HecNonmovingPhase;

typedef struct
{
  HecRangeSet *phases[HEC_N_PHASES]; /* They do not overlap: marking within a sync is sync. */
  HecSeries *marked;                 /* A running total of objects. */
  GArray *censuses;
  GArray *prunings;
} HecNonmovingProcess;

typedef struct
{
  guint n_processes;
  HecNonmovingProcess *processes;
} HecNonmoving;

/* Returns: whether the non-moving collector left any trace in @log, without reading it */
gboolean hec_nonmoving_is_recorded (const HecLog *log);

/* Returns: whether its marking, syncs and sweeping were recorded, and not just its segments */
gboolean hec_nonmoving_has_phases (const HecLog *log);

/* Returns: (transfer full): what it did, which may be nothing; %NULL on failure */
HecNonmoving *hec_nonmoving_load (const HecLog *log, HecMonitor *monitor, GError **error);
HecNonmoving *hec_nonmoving_ref (HecNonmoving *self);
void hec_nonmoving_unref (HecNonmoving *self);

/* Returns: such as "Concurrent mark", translated */
const char *hec_nonmoving_phase_name (HecNonmovingPhase phase);

/* For both tables, @range is as hec_log_counting_range() gives it.
 * Returns: (transfer full): a row for each phase, with its count, total time and longest */
HecTable *hec_nonmoving_phases_table_new (const HecNonmoving *self, HecRange range);

/* Returns: (transfer full): a row for each size of block, as of the last census before the end of
 * @range, with its peak within @range */
HecTable *hec_nonmoving_census_table_new (const HecNonmoving *self, HecRange range);

/* Returns: (transfer full): the time in each phase and the segments pruned, on one line */
char *hec_nonmoving_describe (const HecNonmoving *self, HecRange range);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecNonmoving, hec_nonmoving_unref)
