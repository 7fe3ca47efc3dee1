/* A log in another format. */
#pragma once

#include "model/log.h"

/* Writes @range in the Trace Event format, which Perfetto and Chrome open. */
gboolean hec_convert_to_trace_events (
    HecLog *log, HecRange range, const char *path, HecMonitor *monitor, GError **error);

/* Writes the eventlog that @log was decompressed or translated to, or else a copy of it. */
gboolean
hec_convert_to_eventlog (const HecLog *log, const char *path, HecMonitor *monitor, GError **error);
