#include "rewrite/trace.h"

/* The format counts in microseconds. */
static void
write_time (HecTrace *self, const char *key, HecTime time)
{
  const char fraction[] = { '.', (char) ('0' + time / 100 % 10), (char) ('0' + time / 10 % 10),
                            (char) ('0' + time % 10) };

  hec_json_integer (&self->json, key, time / HEC_US);
  g_string_append_len (self->json.out, fraction, sizeof fraction);
}

void
hec_trace_begin_event (HecTrace *self,
                       const char *phase,
                       const char *category,
                       const char *name,
                       HecTraceTrack track,
                       HecTime time)
{
  hec_json_begin_object (&self->json, NULL);
  hec_json_string (&self->json, "ph", phase);
  hec_json_string (&self->json, "cat", category);
  hec_json_string (&self->json, "name", name);
  hec_json_integer (&self->json, "pid", track.pid);
  hec_json_integer (&self->json, "tid", track.tid);
  write_time (self, "ts", time);
}

void
hec_trace_begin_arguments (HecTrace *self)
{
  hec_json_begin_object (&self->json, "args");
}

void
hec_trace_end_event (HecTrace *self)
{
  hec_json_end_object (&self->json);
  hec_json_end_object (&self->json);
  self->stopped |= !hec_sink_drain (self->sink) || !hec_monitor_report (self->monitor, 0, 0, NULL);
}

gboolean
hec_trace_begin_slice (
    HecTrace *self, const char *category, const char *name, HecTraceTrack track, HecRange range)
{
  HecTime length = hec_range_overlap (range, self->range);

  if (length == 0 && (range.from < self->counting.from || range.from >= self->counting.to))
    return FALSE;
  hec_trace_begin_event (self, "X", category, name, track, MAX (range.from, self->range.from));
  write_time (self, "dur", length);
  hec_trace_begin_arguments (self);
  return TRUE;
}

void
hec_trace_write_name (HecTrace *self, const char *what, HecTraceTrack track, const char *name)
{
  hec_trace_begin_event (self, "M", "__metadata", what, track, 0);
  hec_trace_begin_arguments (self);
  hec_json_string (&self->json, "name", name);
  hec_trace_end_event (self);
}
