/* A file in the Trace Event format, as it is written. */
#pragma once

#include "answers/answers.h"
#include "output/json-writer.h"
#include "output/sink.h"

typedef struct
{
  guint pid;
  gint64 tid;
} HecTraceTrack;

typedef struct
{
  HecAnswers *answers;
  HecLog *log;
  HecRange range;    /* For lengths of time... */
  HecRange counting; /* ...and for instants. */
  HecSink *sink;
  HecJson json;
  HecMonitor *monitor;
  gboolean stopped; /* It was cancelled, or a write failed. */
  guint capability; /* The one being written. */
} HecTrace;

/* An event is these three calls. Its own keys go after the first, and its arguments after the
 * second. */
void hec_trace_begin_event (HecTrace *self,
                            const char *phase,
                            const char *category,
                            const char *name,
                            HecTraceTrack track,
                            HecTime time);
void hec_trace_begin_arguments (HecTrace *self);
void hec_trace_end_event (HecTrace *self);

/* Goes as far as its arguments. Returns: %FALSE, having written nothing, if it is out of range */
gboolean hec_trace_begin_slice (
    HecTrace *self, const char *category, const char *name, HecTraceTrack track, HecRange range);

/* @what is "process_name" or "thread_name". */
void hec_trace_write_name (HecTrace *self, const char *what, HecTraceTrack track, const char *name);

/* Each process of the log has this pid and the next. */
static inline guint
hec_trace_pid (guint process)
{
  return 2 * process + 1;
}

/* These are in trace-profiles.c. */
gboolean hec_trace_write_bands (HecTrace *self, GError **error);
gboolean hec_trace_write_samples (HecTrace *self, GError **error);
