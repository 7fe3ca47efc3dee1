/* What machines did, written out. The words that scripts look for are those of ghc-events, and are
 * not translated. */
#pragma once

#include "events/validate/simulation.h"
#include "output/json-writer.h"
#include "output/sink.h"

typedef enum
{
  HEC_TRACE_TRANSITIONS, /* Each transition. */
  HEC_TRACE_PROFILE,     /* Each stay in a state; for the threads and sparks machines. */
  HEC_TRACE_SPARKS_CSV,  /* Each spark that was evaluated; for the sparks machine. */
} HecTraceKind;

/* Runs the machine of @verdict, and writes a line for each thing that happens within @range. */
gboolean hec_trace_write (const HecLog *log,
                          HecTraceKind kind,
                          HecRange range,
                          HecVerdict *verdict,
                          HecSink *sink,
                          HecMonitor *monitor,
                          GError **error);

void hec_verdict_write_text (const HecVerdict *self, GString *out);
void hec_verdict_write_json (const HecVerdict *self, HecJson *json);
