/* Numbers all of a log's events in time order, reading only a little of each stream. */
#pragma once

#include "eventlog/reader.h"

/* Returns: whether the streams are in time order, as the others need them to be */
gboolean hec_events_can_be_numbered (const HecReader *reader);

gboolean
hec_events_count_before (const HecReader *reader, HecTime time, guint64 *count, GError **error);

/* Finds a @time within @range from which reading soon comes to the event numbered @number, and the
 * @count of those before that time. No more than @number may be before @range. */
gboolean hec_events_seek (const HecReader *reader,
                          HecRange range,
                          guint64 number,
                          HecTime *time,
                          guint64 *count,
                          GError **error);
