/* What has changed in a log that has grown, so that an analysis can keep the rest of its work. Each
 * capability's events arrive in blocks of their own, so a change can lie well before the old end.
 */
#pragma once

#include "model/log.h"

/* The earliest times that one extension of the log affected, or HEC_TIME_MAX. */
typedef struct
{
  HecTime index;         /* Tracks, pauses, and the events of any capability. */
  HecTime global_events; /* Those of no capability, which are often written long after. */
  gsize n_labelled;      /* The length of the labels' history after it. */
} HecRevision;

/* Returns: a number that goes up each time that @self is extended */
guint hec_log_get_revision (const HecLog *self);

/* @kinds has a boolean for each kind of event. Labels and what is known of processes can change at
 * any time, and are not counted.
 * Returns: the time before which the index and the events of @kinds are as they were at @revision
 */
HecTime hec_log_find_change (const HecLog *self, guint revision, const guint8 *kinds);

/* Returns: (transfer full) (element-type guint32): the threads that were labelled since @revision
 */
GArray *hec_log_list_relabelled (const HecLog *self, guint revision);
