/* Builds a log's index. It only appends, so loading a log and following one are the same. */
#pragma once

#include "model/log.h"

HecBuilder *hec_builder_new (HecLog *log);
void hec_builder_free (HecBuilder *self);

/* Indexes all that the log's source holds and has not been indexed. After a failure the log is
 * still sound, and holds what was read. */
gboolean hec_builder_run (HecBuilder *self, HecMonitor *monitor, GError **error);

/* The last step of a run. Returns: %FALSE if a problem is past a limit */
gboolean hec_builder_list_problems (HecBuilder *self, GError **error);
