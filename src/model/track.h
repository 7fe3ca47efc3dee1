/* One capability's states over the whole run. No query costs more as the log grows. */
#pragma once

#include "model/state.h"

typedef struct HecTrack HecTrack;

/* The exact time in each state within @range, which should lie within the log's. */
void hec_track_totals (const HecTrack *self, HecRange range, HecStateTimes *totals);

/* The time in each state for each of @n_columns columns, which lie between @n_columns + 1 ascending
 * @edges. Where transitions are so dense that dozens fall within @tolerance of an edge, they are
 * taken as evenly spread instead of being decoded: a column is then wrong by less than @tolerance.
 * With 0 the result is exact. */
void hec_track_sample (const HecTrack *self,
                       const HecTime *edges,
                       guint n_columns,
                       HecTime tolerance,
                       HecStateTimes *columns);

/* Returns: roughly how many intervals lie in @range, to choose between bars and columns. It errs
 * upwards, by up to 200. */
guint64 hec_track_estimate_intervals (const HecTrack *self, HecRange range);

/* Returns: %FALSE to stop */
typedef gboolean (*HecIntervalFunc) (const HecInterval *interval, gpointer user_data);

/* Calls @func in time order for each interval that overlaps @range, whole and not clipped to it.
 * Runs that took no time are included. */
void
hec_track_foreach (const HecTrack *self, HecRange range, HecIntervalFunc func, gpointer user_data);

/* The same, but a pause is idle time where the capability itself logged nothing of it. This takes
 * time in proportion to its own events, however many pauses there are. */
void hec_track_foreach_logged (const HecTrack *self,
                               HecRange range,
                               HecIntervalFunc func,
                               gpointer user_data);

/* The same for runs alone, and several times as fast. */
void hec_track_foreach_run (const HecTrack *self,
                            HecRange range,
                            HecIntervalFunc func,
                            gpointer user_data);

/* Returns: whether an interval holds @time */
gboolean hec_track_interval_at (const HecTrack *self, HecTime time, HecInterval *interval);

/* Finds the last run to end within @range, both of whose ends count. */
gboolean hec_track_last_run (const HecTrack *self, HecRange range, HecInterval *run);
