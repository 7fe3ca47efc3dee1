/* A log in another format. */
#pragma once

#include "answers/answers.h"

/* Writes @range in the Trace Event format, which Perfetto and Chrome open. */
gboolean hec_convert_to_trace_events (
    HecAnswers *answers, HecRange range, const char *path, HecMonitor *monitor, GError **error);

/* Writes an SQLite database of @range: a table for each report, and the intervals behind them. */
gboolean hec_convert_to_sqlite (
    HecAnswers *answers, HecRange range, const char *path, HecMonitor *monitor, GError **error);

/* Writes the eventlog that @log was decompressed or translated to, or else a copy of it. */
gboolean
hec_convert_to_eventlog (const HecLog *log, const char *path, HecMonitor *monitor, GError **error);
