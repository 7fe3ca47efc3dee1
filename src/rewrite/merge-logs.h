/* Several logs as one, in which each is a process with capabilities and ids of its own. */
#pragma once

#include "model/log.h"

/* With @align, times follow the wall clocks, and 0 is the start of the earliest log. Adds a
 * translated sentence to @warnings, which may be %NULL, for each thing that was left out. */
gboolean hec_merge_logs (HecLog *const *logs,
                         guint n_logs,
                         const char *path,
                         gboolean align,
                         GPtrArray *warnings,
                         HecMonitor *monitor,
                         GError **error);

/* Returns: whether the file at @path is a log that no merge wrote, and that cannot be made again */
gboolean hec_is_recording (const char *path);
