/* The events that a query wants, counted and numbered in time order. They stay on disk, so the
 * memory is the same whether one matches or all do. Any thread may use an index. */
#pragma once

#include "events/search/query.h"

typedef struct HecEventIndex HecEventIndex;

/* Reads the query's range of @log, on all processors. Keeps @log and a copy of @query. */
HecEventIndex *
hec_event_index_new (HecLog *log, const HecQuery *query, HecMonitor *monitor, GError **error);

/* These two read next to nothing, unless the log is out of order. The first is of all the events in
 * @range, and its resolution may be no finer than that. The second is of the instants, and
 * @earlier is nullable: one from before the log grew. */
HecEventIndex *
hec_event_index_new_of_all (HecLog *log, HecRange range, HecMonitor *monitor, GError **error);
HecEventIndex *hec_event_index_new_of_instants (HecLog *log,
                                                const HecEventIndex *earlier,
                                                HecMonitor *monitor,
                                                GError **error);

/* Returns: the number of messages and the like. See model/instants.h. */
guint64 hec_log_count_instants (const HecLog *log);

/* An index for the query of @earlier, whose log has grown. Unless that is for one thread, it reads
 * no more than the new events. */
HecEventIndex *
hec_event_index_new_after (const HecEventIndex *earlier, HecMonitor *monitor, GError **error);

HecEventIndex *hec_event_index_ref (HecEventIndex *self);
void hec_event_index_unref (HecEventIndex *self);

HecLog *hec_event_index_get_log (const HecEventIndex *self);
const HecQuery *hec_event_index_get_query (const HecEventIndex *self);
guint64 hec_event_index_get_count (const HecEventIndex *self);

/* Returns: how many events are left out because the regular expression gave up on them */
guint64 hec_event_index_count_undecided (const HecEventIndex *self);

/* Returns: how many are before @time, without reading the file. It may take in some that are later,
 * by less than the resolution. */
guint64 hec_event_index_estimate_before (const HecEventIndex *self, HecTime time);
HecTime hec_event_index_get_resolution (const HecEventIndex *self);

/* The rest read a little of the file, and fail if it has changed. */
gboolean hec_event_index_count_before (const HecEventIndex *self,
                                       HecTime time,
                                       guint64 *count,
                                       GError **error);

/* @thread is the one that @event belongs to, or HEC_NONE. Returns: %FALSE to stop */
typedef gboolean (*HecEventFunc) (const HecEvent *event, gint64 thread, gpointer user_data);

/* Calls @func for up to @n events, from the one numbered @first. */
gboolean hec_event_index_read (const HecEventIndex *self,
                               guint64 first,
                               guint64 n,
                               HecEventFunc func,
                               gpointer user_data,
                               GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecEventIndex, hec_event_index_unref)
